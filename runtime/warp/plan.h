// A warp or a remap that is worked out once, for any number of textures of one size.
#pragma once

#include "runtime/warp/warp.h"

namespace texq {

class Plan {
  public:
    Plan(Context &context, Size source, const texq_sampler &settings, const double *matrix,
         const texq_warp_options &options, Size destination);
    Plan(Context &context, Size source, const texq_sampler &settings, const Image &map);
    Plan(const Plan &) = delete;
    Plan &operator=(const Plan &) = delete;

    // A null `border` stands for its own.
    void apply(const Texture &texture, const float *border, const Image &destination) const;

    // That it keeps for its pixels.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

  private:
    Plan(Context &context, Size source, const texq_sampler &settings, Size destination);

    void record(Drawing &drawing);

    Context &context_;
    texq_sampler settings_;
    Locator locator_;
    Size destination_;
    std::optional<Warp> warp_;
    std::optional<Drawing> drawing_; // on a CPU
    Image map_;                      // on a GPU
    Block storage_;
    std::size_t bytes_ = 0;
};

} // namespace texq
