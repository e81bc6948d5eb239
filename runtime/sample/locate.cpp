#include "runtime/sample/locate.h"

#include "runtime/sample/footprints.h"

namespace texq {

Positions locate_points(const Locator &locator, TexelFilter kind, const std::int32_t *u,
                        const std::int32_t *v, int count, PositionSpan &to) {
    const LevelParams params = locator.params(kind);
    locator.kernels().locate_points(Arg(&params), Arg(u), Arg(v), Arg(to.x, count), Arg(to.y));
    return measured(locator.kernels(), to.x.data(), to.y.data(), count);
}

Positions locate_coordinates(const Locator &locator, int coordinate_type, TexelFilter kind,
                             const void *u, const void *v, int count, PositionSpan &to) {
    const Kernels &kernels = locator.kernels();
    const LevelParams params = locator.params(kind);
    const auto &to_texels = locator.settings().to_texels;
    if (locator.settings().normalised && !is_wide(kind)) {
        kernels.locate[coordinate_type](Arg(&params), Arg(u), Arg(v), Arg(to.x, count), Arg(to.y));
    } else if (!is_wide(kind) && coordinate_type == TEXQ_COORDINATES_FLOAT && to_texels[0] == 1 &&
               to_texels[2] == 1 &&
               std::min(params.width, params.height) >= shortest_side_for_texels) {
        const auto shift = [&](int axis) {
            return static_cast<int>(to_texels[2 * axis + 1] * texel_steps);
        };
        kernels.locate_texels(Arg(&params), Arg(u), Arg(v), shift(0), shift(1), Arg(to.x, count),
                              Arg(to.y));
    } else {
        Points points;
        points_from_coordinates(locator, coordinate_type, u, v, count, points);
        return locate_points(locator, kind, points.u.data(), points.v.data(), count, to);
    }
    return measured(kernels, to.x.data(), to.y.data(), count, true);
}

} // namespace texq
