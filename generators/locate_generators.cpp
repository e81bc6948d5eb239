// The short ways to level 0's taps: from normalised coordinates, and from an affine map.
#include "grid_fields.h"
#include "kernel_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

Expr locate(const Expr &coordinate, bool q16, const Axis &axis, const Expr &bilinear) {
    const Expr normalised =
        q16 ? normalised_from_q16(coordinate, axis) : normalised_from_float(coordinate, axis);
    return locate_normalised(normalised, axis, bilinear);
}

// Normalised coordinates on level 0.
class Locate : public KernelGenerator<Locate> {
  public:
    GeneratorParam<bool> q16{"q16", false};
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const auto common =
            grid.define(located(i), 0, 0, {AddressMode::wrap, AddressMode::clamp}, grid.bilinear(),
                        [&](const Axis &x, const Axis &y) {
                            return grid.with_offset(locate(u(i), q16, x, grid.bilinear()),
                                                    locate(v(i), q16, y, grid.bilinear()));
                        });
        declare_dense(fields, u, v);
        arrange_tuple(located, Int(32), common, {{"u", 4}, {"v", 4}});
    }
};

// An affine map is six int64: for source x and then y, the change per half pixel across, the
// change per half pixel down, and the constant.
Expr affine_distance(const Func &map, int axis, const Expr &halves_across,
                     const Expr &halves_down) {
    return map(3 * axis) * i64(halves_across) + map(3 * axis + 1) * i64(halves_down);
}

// How far each pixel of a tile is from the tile's first, in the source. All tiles share this.
class AffineSteps : public KernelGenerator<AffineSteps> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<int32_t> tile_width{"tile_width"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Func> steps{"steps", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const Expr across = 2 * (i % tile_width);
        const Expr down = 2 * min(i / tile_width, tile_height - 1);
        const SplitPosition x = split_distance(affine_distance(map, 0, across, down), grid.x());
        const SplitPosition y = split_distance(affine_distance(map, 1, across, down), grid.y());
        steps(i) = {x.position, x.rest, y.position, y.rest};
        declare_dense(fields, map);
        arrange({{{steps, Work::scalar, Int(64)}}, Extent::any});
    }
};

// The pixels of the tile whose first pixel is (left, top).
class LocateAffine : public KernelGenerator<LocateAffine> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<Buffer<int32_t, 1>> x_step{"x_step"};
    Input<Buffer<int32_t, 1>> x_rest{"x_rest"};
    Input<Buffer<int32_t, 1>> y_step{"y_step"};
    Input<Buffer<int32_t, 1>> y_rest{"y_rest"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<int32_t> tile_width{"tile_width"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const auto origin = [&](int axis) {
            return affine_distance(map, axis, 2 * left + 1, 2 * top + 1) + map(3 * axis + 2);
        };
        const auto is_interior = [&](const SteppedAxis &stepped, int axis) {
            const Expr across = affine_distance(map, axis, 2 * (tile_width - 1), 0);
            const Expr down = affine_distance(map, axis, 0, 2 * (tile_height - 1));
            return stepped.is_interior(min(across, 0) + min(down, 0),
                                       max(across, 0) + max(down, 0));
        };
        const SteppedAxis across(origin(0), grid.x(), grid.bilinear());
        const SteppedAxis down(origin(1), grid.y(), grid.bilinear());
        const SplitPosition step_x{x_step(i), x_rest(i)};
        const SplitPosition step_y{y_step(i), y_rest(i)};

        // The same for the whole tile, so the compiler branches on it outside the loop.
        const Expr interior = is_interior(across, 0) && is_interior(down, 1) && grid.has_offsets();
        const Expr x = across.locate_interior(step_x);
        const Expr y = down.locate_interior(step_y);
        located(i) = select(interior, Tuple(x, y, grid.offset(x, y)),
                            grid.with_offset(across.locate(step_x), down.locate(step_y)));
        declare_dense(fields, map, x_step, x_rest, y_step, y_rest);
        arrange_tuple(located, Int(32), {interior});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Locate, locate)
HALIDE_REGISTER_GENERATOR(texq::AffineSteps, affine_steps)
HALIDE_REGISTER_GENERATOR(texq::LocateAffine, locate_affine)
