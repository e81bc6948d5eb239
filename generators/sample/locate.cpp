// A batch's coordinates to points, or straight to addressed positions on level 0.
#include "generators/base/kernel_generator.h"
#include "generators/math/level_fields.h"
#include "generators/math/points.h"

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
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Output<Func> positions{"positions", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto common = params.define(positions(i), {AddressMode::wrap, AddressMode::clamp},
                                          [&](const Axis &x, const Axis &y) {
                                              return Tuple(locate(u(i), q16, x, params.bilinear()),
                                                           locate(v(i), q16, y, params.bilinear()));
                                          });
        declare_dense(fields, u, v);
        arrange_tuple(positions, Int(32), common, {{"u", 4}, {"v", 4}});
    }
};

// The same for one sample, with its tap's offset, in every lane of a block. Scalars spare a caller
// the wait that follows when it fills a vector piece by piece.
class LocateOne : public KernelGenerator<LocateOne> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> rule{"rule"};
    Input<int32_t> u{"u"};
    Input<int32_t> v{"v"};
    Output<Func> located{"located", {Int(32), Int(32), UInt(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto common =
            params.define(located(i), {AddressMode::wrap, AddressMode::clamp},
                          [&](const Axis &across, const Axis &down) {
                              const Expr x = locate(u, false, across, params.bilinear());
                              const Expr y = locate(v, false, down, params.bilinear());
                              return Tuple(x, y, tap_offset(rule, x, y, true));
                          });
        declare_dense(fields, rule);
        Func(located).output_buffers().front().dim(0).set_extent(block_samples);
        arrange_tuple(located, Int(32), common);
    }
};

// Float texel coordinates on level 0, moved by the shifts.
class LocateTexels : public KernelGenerator<LocateTexels> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<int32_t[2]> shifts{"shift"};
    Output<Func> positions{"positions", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto common = params.define(
            positions(i), {AddressMode::wrap, AddressMode::clamp, AddressMode::border},
            [&](const Axis &x, const Axis &y) {
                return Tuple(locate_texels(u(i), shifts[0], x, params.bilinear(), get_target()),
                             locate_texels(v(i), shifts[1], y, params.bilinear(), get_target()));
            });
        declare_dense(fields, u, v);
        arrange_tuple(positions, Int(32), common, {{"u", 4}, {"v", 4}});
    }
};

class BatchPoints : public KernelGenerator<BatchPoints> {
  public:
    GeneratorParam<bool> q16{"q16", false};
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<bool> normalised{"normalised"};
    Input<Buffer<double, 1>> to_texels{"to_texels"}; // a stretch and a shift for each axis
    Output<Func> points{"points", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const Point point = point_of_batch({u(i), v(i)}, q16, normalised, to_texels, params.axes());
        points(i) = {point[0], point[1]};
        declare_dense(fields, u, v, to_texels);
        arrange_tuple(points, Float(64), {normalised}, {{"u", 4}, {"v", 4}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Locate, locate)
HALIDE_REGISTER_GENERATOR(texq::LocateOne, locate_one)
HALIDE_REGISTER_GENERATOR(texq::LocateTexels, locate_texels)
HALIDE_REGISTER_GENERATOR(texq::BatchPoints, batch_points)
