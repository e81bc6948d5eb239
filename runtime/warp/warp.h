#pragma once

#include "runtime/resize/scaling.h"
#include "runtime/warp/draw.h"
#include "runtime/warp/matrix.h"

namespace texq {

// A checked matrix and region.
struct Warp {
    Warp(const Locator &locator, const double *matrix, const texq_warp_options &options);

    void draw(Sampler &sampler, const Image &destination) const;
    [[nodiscard]] Drawing drawing(const Locator &locator, Size destination) const;
    // Whether positions come straight from the matrix, which bicubic ones never do.
    [[nodiscard]] bool is_exact() const {
        return simple && simple != TexelFilter::bicubic && is_affine(to_source);
    }
    // For an exact warp, which it refuses if that reaches too far.
    [[nodiscard]] AffineMap exact_map(Size destination) const {
        return affine_map(to_source, std::abs(origin.left) + destination.width,
                          std::abs(origin.top) + destination.height);
    }

    Matrix to_source{};
    Projection terms{};
    Corner origin{};
    // The filter, if every pixel is known to be one such probe on level 0.
    std::optional<TexelFilter> simple;
    // The resize, if it is a sharp warp that only scales and shifts.
    std::optional<Scaling> scaling;
};

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination);

} // namespace texq
