// Positions on level 0 under an affine map, by integer additions from each tile's first pixel.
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
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<uint32_t> width_bits{"width_bits"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Func> steps{"steps", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const Var i("i");
        const Expr across = 2 * (i & ((1 << width_bits) - 1));
        const Expr down = 2 * min(i >> width_bits, tile_height - 1);
        const SplitPosition x = split_step(affine_distance(map, 0, across, down));
        const SplitPosition y = split_step(affine_distance(map, 1, across, down));
        steps(i) = {x.position, x.rest, y.position, y.rest};
        declare_dense(map);
        arrange_tuple(steps, Int(64));
    }
};

// The AffineStart of the tile whose first pixel is (left, top).
class AffineStarts : public KernelGenerator<AffineStarts> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Output<Buffer<int32_t, 2>> start{"start"};

    void generate() {
        const LevelFields params(fields);
        const auto along = [&](int axis) {
            return tile_start(affine_place(map, axis, left, top), params.axes()[axis],
                              params.bilinear());
        };
        const Var c("c");
        const Var i("i");
        constexpr int count = sizeof(AffineStart) / sizeof(int32_t);
        start(c, i) = mux(c, {along(0).position, along(0).rest, along(1).position, along(1).rest});
        declare_dense(fields, map);
        declare_interleaved(count, start);
        start.dim(1).set_extent(1);
        arrange({{{start, Work::scalar, Int(64), count}}, Extent::any});
    }
};

// The pixels of one tile, before addressing. `steps` holds the four spans of AffineSteps.
class LocateAffine : public KernelGenerator<LocateAffine> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> start{"start"};
    Input<Buffer<int32_t, 1>> steps{"steps"};
    Output<Func> positions{"positions", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto along = [&](int first) {
            return after_step({start(first), start(first + 1)},
                              {steps(first * simple_span_samples + i),
                               steps((first + 1) * simple_span_samples + i)},
                              params.bilinear());
        };
        positions(i) = {along(0), along(2)};
        declare_dense(fields, start, steps);
        arrange_tuple(positions, Int(32), {params.bilinear()});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AffineSteps, affine_steps)
HALIDE_REGISTER_GENERATOR(texq::AffineStarts, affine_starts)
HALIDE_REGISTER_GENERATOR(texq::LocateAffine, locate_affine)
