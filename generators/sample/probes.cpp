// Points to taps, on any level. A probe is one bilinear or nearest lookup.
#include "generators/base/kernel_generator.h"
#include "generators/math/level_fields.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// One probe on level 0.
class LocatePoints : public KernelGenerator<LocatePoints> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto locate = [&](const Expr &point, const Axis &axis) {
            return locate_point(point, u(i), axis, params.bilinear());
        };
        const auto common =
            params.define(located(i), 0, 0, {AddressMode::wrap, AddressMode::border},
                          params.bilinear(), [&](const Axis &x, const Axis &y) {
                              return params.with_offset(locate(u(i), x), locate(v(i), y));
                          });
        declare_dense(fields, u, v);
        arrange_tuple(located, Int(32), common);
    }
};

// What a sample's probes share on the finer or the coarser of its two levels: its centre, half the
// step between probes, the level, the level's share out of 256, and the bits that positions keep.
// A LOD of last_finer + 1 lies wholly on its coarser level.
class Place : public KernelGenerator<Place> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Input<Buffer<int32_t, 1>> filters{"filters"};
    Input<Buffer<float, 1>> step_u{"step_u"};
    Input<Buffer<float, 1>> step_v{"step_v"};
    Input<bool> coarser{"coarser"};
    Input<int32_t> last_finer{"last_finer"};
    Input<int32_t> last_coarser{"last_coarser"};
    Output<Func> placed{"placed", std::vector<Type>(7, Int(32)), 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const Expr finer = min(lods(i) >> 8, last_finer);
        const Expr level = min(finer + select(coarser, 1, 0), last_coarser);
        const Expr g = lods(i) - finer * 256;
        const Expr bilinear = filters(i) != static_cast<int>(TexelFilter::nearest);
        placed(i) = {probe_centre(u(i), u(i), params.x(level), bilinear),
                     probe_centre(v(i), u(i), params.y(level), bilinear),
                     probe_step(step_u(i), params.x(level)),
                     probe_step(step_v(i), params.y(level)),
                     level,
                     select(coarser, g, 256 - g),
                     kept_bits_for(bilinear)};
        declare_dense(fields, u, v, lods, filters, step_u, step_v);
        arrange_tuple(placed, Int(32));
    }
};

// Positions, offset and share of each sample's probe number `probe`. A sample that has fewer probes
// repeats its last with no share, so that its result never depends on its neighbours.
class LocateProbe : public KernelGenerator<LocateProbe> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> step_x{"step_x"};
    Input<Buffer<int32_t, 1>> step_y{"step_y"};
    Input<Buffer<int32_t, 1>> level{"level"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<int32_t, 1>> kept_bits{"kept_bits"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Input<int32_t> probe{"probe"};
    Input<bool> one_level{"one_level"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto locate = [&](const Expr &centre, const Expr &step, const Axis &axis) {
            return locate_position(move_to_probe(centre, step, probe, probes(i)) & kept_bits(i),
                                   u(i), axis);
        };
        std::vector<Expr> common = params.define(
            located(i), level(select(one_level, 0, i)), level(0),
            {AddressMode::wrap, AddressMode::border}, one_level,
            [&](const Axis &across, const Axis &down) {
                const Tuple at = params.with_offset(locate(x(i), step_x(i), across),
                                                    locate(y(i), step_y(i), down));
                return Tuple(at[0], at[1], at[2], select(probe < probes(i), share(i), 0));
            });
        common.push_back(one_level);
        declare_dense(fields, u, x, y, step_x, step_y, level, share, kept_bits, probes);
        arrange_tuple(located, Int(32), common);
    }
};

// The texel that lies `across` and `down`, each from -1 to 2, from a centre's first tap.
class LocateNeighbour : public KernelGenerator<LocateNeighbour> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<int32_t> across{"across"};
    Input<int32_t> down{"down"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        located(i) = params.with_offset(
            locate_position(neighbour(x(i), across, params.x()), u(i), params.x()),
            locate_position(neighbour(y(i), down, params.y()), u(i), params.y()));
        declare_dense(fields, u, x, y);
        arrange_tuple(located);
    }
};

// Column and row. `flipped` says that positions count rows from the bottom.
class TexelIndex : public KernelGenerator<TexelIndex> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<bool> flipped{"flipped"};
    Output<Buffer<int32_t, 2>> indices{"indices"};

    void generate() {
        const LevelFields params(fields);
        const Var c("c");
        const Var i("i");
        indices(c, i) =
            mux(c, {addressed_index(x(i), params.x()), addressed_row(y(i), params.y(), flipped)});
        declare_dense(fields, x, y);
        declare_interleaved(2, indices);
        arrange({{{indices, Work::planar, Int(32), 2}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::LocatePoints, locate_points)
HALIDE_REGISTER_GENERATOR(texq::Place, place)
HALIDE_REGISTER_GENERATOR(texq::LocateProbe, locate_probe)
HALIDE_REGISTER_GENERATOR(texq::LocateNeighbour, locate_neighbour)
HALIDE_REGISTER_GENERATOR(texq::TexelIndex, texel_index)
