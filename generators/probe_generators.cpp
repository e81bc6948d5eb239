// Points to taps, on any level. A probe is one bilinear or nearest lookup.
#include "grid_fields.h"
#include "schedule.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Steps between probes have four more fraction bits than positions.
constexpr int step_bits = 4;

// One probe on level 0.
class LocatePoints : public Generator<LocatePoints> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<double, 1>> u{"u"};
    Input<Buffer<double, 1>> v{"v"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const auto locate = [&](const Expr &point, const Axis &axis) {
            return locate_placed(place_point(point, axis, grid.bilinear()), 0,
                                 kept_bits_for(grid.bilinear()), axis);
        };
        located(i) = grid.with_offset(locate(u(i), grid.x()), locate(v(i), grid.y()));
        declare_dense(fields, u, v);
        schedule_tuple(located, get_target(), Float(64));
    }
};

// What a sample's probes share on the finer or the coarser of its two levels: its centre, half the
// step between probes, the level, the level's share out of 256, and the bits that positions keep.
class Place : public Generator<Place> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<double, 1>> u{"u"};
    Input<Buffer<double, 1>> v{"v"};
    Input<Buffer<int16_t, 1>> lods{"lods"};
    Input<Buffer<int16_t, 1>> filters{"filters"};
    Input<Buffer<float, 1>> step_u{"step_u"};
    Input<Buffer<float, 1>> step_v{"step_v"};
    Input<bool> coarser{"coarser"};
    Output<Func> placed{"placed", std::vector<Type>(7, Int(32)), 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const Expr lod = i32(lods(i));
        const Expr level = (lod + select(coarser, 255, 0)) >> 8;
        const Expr bilinear = i32(filters(i)) != static_cast<int>(TexelFilter::nearest);
        const auto step = [](const Expr &textures, const Axis &axis) {
            return i32(round(textures * f32(axis.size * (subtexels << step_bits))));
        };
        placed(i) = {place_point(u(i), grid.x(level), bilinear),
                     place_point(v(i), grid.y(level), bilinear),
                     step(step_u(i), grid.x(level)),
                     step(step_v(i), grid.y(level)),
                     level,
                     select(coarser, lod & 255, 256 - (lod & 255)),
                     kept_bits_for(bilinear)};
        declare_dense(fields, u, v, lods, filters, step_u, step_v);
        schedule_tuple(placed, get_target(), Float(64));
    }
};

// Positions, offset and share of each sample's probe number `probe`. A sample that has fewer probes
// repeats its last with no share, so that its result never depends on its neighbours.
class LocateProbe : public Generator<LocateProbe> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> step_x{"step_x"};
    Input<Buffer<int32_t, 1>> step_y{"step_y"};
    Input<Buffer<int32_t, 1>> level{"level"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<int32_t, 1>> kept_bits{"kept_bits"};
    Input<Buffer<int16_t, 1>> probes{"probes"};
    Input<int32_t> probe{"probe"};
    Input<bool> one_level{"one_level"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const Expr last = i32(probes(i)) - 1;
        const Expr half_steps = 2 * min(probe, last) - last;
        const Expr own_level = level(select(one_level, 0, i));
        const auto locate = [&](const Expr &centre, const Expr &step, const Axis &axis) {
            const Expr move = (half_steps * step + (1 << (step_bits - 1))) >> step_bits;
            return locate_placed(centre, move, kept_bits(i), axis);
        };
        const Tuple at = grid.with_offset(locate(x(i), step_x(i), grid.x(own_level)),
                                          locate(y(i), step_y(i), grid.y(own_level)));
        located(i) = {at[0], at[1], at[2], select(probe > last, 0, share(i))};
        declare_dense(fields, x, y, step_x, step_y, level, share, kept_bits, probes);
        schedule_tuple(located, get_target(), Float(64));
        located.specialize(one_level);
    }
};

// The texel that lies `across` and `down`, each from -1 to 2, from a centre's first tap.
class LocateNeighbour : public Generator<LocateNeighbour> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<int32_t> across{"across"};
    Input<int32_t> down{"down"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        located(i) = grid.with_offset(locate_placed(x(i), across * subtexels, -subtexels, grid.x()),
                                      locate_placed(y(i), down * subtexels, -subtexels, grid.y()));
        declare_dense(fields, x, y);
        schedule_tuple(located, get_target());
    }
};

// Column and row. `flipped` says that positions count rows from the bottom.
class TexelIndex : public Generator<TexelIndex> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<bool> flipped{"flipped"};
    Output<Buffer<int32_t, 2>> indices{"indices"};

    void generate() {
        const GridFields grid(fields);
        const Var c("c");
        const Var i("i");
        const Expr row = addressed_index(y(i), grid.y());
        indices(c, i) = mux(c, {addressed_index(x(i), grid.x()),
                                select(flipped && row >= 0, grid.y().size - 1 - row, row)});
        declare_dense(fields, x, y);
        declare_interleaved(2, indices);
        schedule({{{indices, Work::planar, Int(32), 2}}}, get_target());
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::LocatePoints, locate_points)
HALIDE_REGISTER_GENERATOR(texq::Place, place)
HALIDE_REGISTER_GENERATOR(texq::LocateProbe, locate_probe)
HALIDE_REGISTER_GENERATOR(texq::LocateNeighbour, locate_neighbour)
HALIDE_REGISTER_GENERATOR(texq::TexelIndex, texel_index)
