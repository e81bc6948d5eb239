// A texture that shows every direction, as small patches of known solid angle.
#pragma once

#include "runtime/sample/sampler.h"

#include <functional>

namespace texq {

class Sky {
  public:
    // Refuses a texture that is not one.
    explicit Sky(const Texture &texture);

    // Takes a kernel's arguments up to `count`.
    using Add =
        std::function<void(Kernels::In directions, Kernels::In colours, double scale, int count)>;
    // Cuts each texel into enough patches for about `steps` of them round the horizon.
    void for_each_span(int steps, int filter, const Add &add) const;

    // How many texels lie round the horizon and round the poles, and the greater of those.
    [[nodiscard]] std::array<int, 2> girths() const;
    [[nodiscard]] int girth() const;
    [[nodiscard]] const Texture &texture() const { return copy_ ? *copy_ : given_; }

  private:
    [[nodiscard]] std::array<int, 2> counted_sides() const;

    const Texture &given_;
    Block downloaded_;
    std::optional<Texture> copy_; // of one on a GPU
};

} // namespace texq
