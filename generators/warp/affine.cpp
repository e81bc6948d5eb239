// Level 0's taps under an affine map, by integer additions from each tile's first pixel.
#include "generators/base/kernel_generator.h"
#include "generators/math/level_fields.h"
#include "generators/math/points.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// How far each pixel of a tile is from the tile's first, in the source. All tiles share this.
class AffineSteps : public KernelGenerator<AffineSteps> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<int32_t> tile_width{"tile_width"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Func> steps{"steps", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const Expr across = 2 * (i % tile_width);
        const Expr down = 2 * min(i / tile_width, tile_height - 1);
        const SplitPosition x = split_distance(affine_distance(map, 0, across, down), params.x());
        const SplitPosition y = split_distance(affine_distance(map, 1, across, down), params.y());
        steps(i) = {x.position, x.rest, y.position, y.rest};
        declare_dense(fields, map);
        arrange({{{steps, Work::scalar, Int(64)}}, Extent::any});
    }
};

// An AffineStart for each tile of a row, whose first pixel is (left, top).
class AffineStarts : public KernelGenerator<AffineStarts> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<int32_t> tile_width{"tile_width"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Buffer<int32_t, 2>> starts{"starts"};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const std::array axes{params.x(), params.y()};
        std::array<SplitPosition, 2> start;
        Expr interior = params.has_offsets();
        for (int axis = 0; axis < 2; ++axis) {
            const Expr origin = affine_place(map, axis, left + i * tile_width, top);
            start[axis] = tile_start(origin, axes[axis], params.bilinear());
            const Expr across = affine_distance(map, axis, 2 * (tile_width - 1), 0);
            const Expr down = affine_distance(map, axis, 0, 2 * (tile_height - 1));
            interior = interior && stays_inside(in_first_period(start[axis].position, axes[axis]),
                                                min(across, 0) + min(down, 0),
                                                max(across, 0) + max(down, 0), axes[axis]);
        }
        const auto position = [&](int axis) {
            return select(interior, in_first_period(start[axis].position, axes[axis]),
                          start[axis].position);
        };
        const Var c("c");
        constexpr int count = sizeof(AffineStart) / sizeof(int32_t);
        starts(c, i) =
            mux(c, {position(0), start[0].rest, position(1), start[1].rest, i32(interior)});
        declare_dense(fields, map);
        declare_interleaved(count, starts);
        arrange({{{starts, Work::scalar, Int(64), count}}, Extent::any});
    }
};

// The pixels of one tile. `steps` holds the four spans of AffineSteps.
class LocateAffine : public KernelGenerator<LocateAffine> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> start{"start"};
    Input<Buffer<int32_t, 1>> steps{"steps"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto along = [&](int first) {
            return after_step(
                {start(first), start(first + 1)},
                {steps(first * span_samples + i), steps((first + 1) * span_samples + i)},
                params.bilinear());
        };
        const Expr x = along(0);
        const Expr y = along(2);
        const Expr interior =
            start(static_cast<int>(offsetof(AffineStart, interior) / sizeof(int32_t))) != 0;
        located(i) = select(interior, Tuple(x, y, params.offset(x, y)),
                            params.with_offset(address(x, params.x()), address(y, params.y())));
        declare_dense(fields, start, steps);
        arrange_tuple(located, Int(32), {interior});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AffineSteps, affine_steps)
HALIDE_REGISTER_GENERATOR(texq::AffineStarts, affine_starts)
HALIDE_REGISTER_GENERATOR(texq::LocateAffine, locate_affine)
