// A warp, a remap or a reprojection that is worked out once, for any number of textures of one
// size.
#pragma once

#include "runtime/warp/reprojection.h"
#include "runtime/warp/warp.h"

namespace texq {

class Plan {
  public:
    Plan(Context &context, Size source, const texq_sampler &settings, const double *matrix,
         const texq_warp_options &options, Size destination);
    Plan(Context &context, Size source, const texq_sampler &settings, const Image &map);
    Plan(Context &context, Size source, const texq_texture_options &arrangement,
         const texq_sampler &settings, const texq_reproject_options &options, Size destination);
    Plan(const Plan &) = delete;
    Plan &operator=(const Plan &) = delete;

    // A null `border` stands for its own.
    void apply(const Texture &texture, const float *border, const Image &destination) const;

    // That it keeps for its pixels.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

  private:
    Plan(Context &context, Size source, const texq_sampler &settings, Size destination,
         const texq_texture_options *arrangement = nullptr);

    void record(Drawing &drawing);

    Context &context_;
    texq_sampler settings_;
    Arrangement arrangement_; // of a reprojection's source
    Locator locator_;
    Size destination_;
    std::optional<Warp> warp_;
    std::optional<Reprojection> reprojection_;
    std::optional<Drawing> drawing_; // on a CPU
    Image map_;                      // on a GPU
    Block storage_;
    std::size_t bytes_ = 0;
};

} // namespace texq
