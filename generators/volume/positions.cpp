// A tile's positions in a volume, as first taps and fractions. Rows count through the tile's
// planes, each of which has 2^height_bits of them, and `corner` is the index of its first voxel.
#include "generators/base/groups.h"
#include "generators/math/level_fields.h"
#include "generators/volume/voxel_generator.h"

#include <bit>

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// A field of a struct that a kernel receives as an array of doubles.
Expr term_at(const Func &fields, std::size_t offset, int later = 0) {
    return fields(static_cast<int>(offset / sizeof(double)) + later);
}

// By one of an array of PositionTerms.
Expr position_at(const Func &terms, int which, const Func &corner, const Expr &height_bits,
                 const Var &row, const Expr &column) {
    const std::size_t first = which * sizeof(PositionTerms);
    const auto term = [&](int axis, const Expr &index) {
        return (corner(axis) + f64(index) +
                term_at(terms, first + offsetof(PositionTerms, origins), axis)) *
               term_at(terms, first + offsetof(PositionTerms, steps), axis);
    };
    Func start("start");
    start(row) = term_at(terms, first + offsetof(PositionTerms, offset)) +
                 term(0, row >> height_bits) + term(1, row & ((1 << height_bits) - 1));
    keep_for_lines(start, tile_voxels / block_samples, block_samples / 2);
    return start(row) + term(2, column);
}

// A position's voxel, as int32, and its fraction.
std::pair<Expr, Expr> split_position(const Expr &position, Type number) {
    const auto word = [biased = position + Expr(position_bias)](int which) {
        return vectorwise(UInt(32), {biased}, [which](const Vectors &given) {
            return Internal::Shuffle::make_slice(groups::viewed_as(UInt(32), given.whole[0]), which,
                                                 2, given.lanes);
        });
    };
    const auto zero = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(position_bias) >> 32);
    return {reinterpret<int32_t>(word(1) - Expr(zero)),
            number.bits() == 64 ? f64(word(0)) * Expr(0x1p-32)
                                : f32(reinterpret<int32_t>(word(0) >> 8)) * 0x1p-24F};
}

// Of a VoxelOffsetRule. It wraps, since only the whole sum need fit.
Expr offset_of(const Func &rule, const std::array<Expr, 3> &indices) {
    Expr offset = u32(0);
    Expr first = u32(0);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto field = [&](std::size_t start) {
            return reinterpret<uint32_t>(field_at(rule, start + axis * sizeof(int32_t)));
        };
        offset += reinterpret<uint32_t>(indices[axis]) * field(offsetof(VoxelOffsetRule, strides));
        first +=
            field(offsetof(VoxelOffsetRule, first)) * field(offsetof(VoxelOffsetRule, strides));
    }
    return offset - first;
}

// Along one axis, under any BoundaryRules. `outside` adds to what other axes have found `before`.
class LocateVoxels : public VoxelGenerator<LocateVoxels> {
  public:
    GeneratorParam<bool> given{"given", false};
    Input<Buffer<double, 1>> terms{"terms"};
    Input<Buffer<double, 1>> rules{"rules"};
    Input<Buffer<double, 1>> corner{"corner"};
    Input<uint32_t> height_bits{"height_bits"};
    Input<Buffer<double, 1>> coordinates{"coordinates"};
    Input<Buffer<int32_t, 1>> before{"before"};
    Output<Func> located{"located", 2};

    void configure() { located.set_type({Int(32), number(), Int(32)}); }

    void generate() {
        const Expr entry = row * Func(located).output_buffers().front().dim(1).extent() + i;
        const Expr raw =
            given ? coordinates(entry) : position_at(terms, 0, corner, height_bits, row, i);
        const Expr last = rule(offsetof(BoundaryRules, last));
        const Expr outside =
            is_nan(raw) || (rule(offsetof(BoundaryRules, fills)) != 0 && (raw < 0 || raw > last));
        const Expr least = rule(offsetof(BoundaryRules, least));
        const Expr most = rule(offsetof(BoundaryRules, most));
        const Expr above = select(raw > least, raw, least);
        const Expr limited = select(above < most, above, most);
        const Expr stays = rule(offsetof(BoundaryRules, period)) == 0;
        const Expr position = select(stays, limited, folded(limited));
        const Expr is_nearest = rule(offsetof(BoundaryRules, nearest)) != 0;
        const Expr moved = position + Expr(0.5);
        const Expr nearest = i32(moved) - select(f64(i32(moved)) > moved, 1, 0);
        const auto [voxel, fraction] = split_position(position, number());
        located(row, i) = {select(is_nearest, nearest, voxel) +
                               i32(rule(offsetof(BoundaryRules, shift))),
                           fraction, select(outside, 1, before(entry))};
        declare_dense(terms, rules, corner, coordinates, before);
        arrange_rows(located);
        Func(located).specialize(stays).specialize(is_nearest);
    }

  private:
    Expr rule(std::size_t offset) { return term_at(rules, offset); }

    Expr folded(const Expr &position) {
        const Expr last = rule(offsetof(BoundaryRules, last));
        const Expr period = rule(offsetof(BoundaryRules, period));
        const Expr doubled = rule(offsetof(BoundaryRules, doubled));
        const Expr mirrors = rule(offsetof(BoundaryRules, mirrors)) != 0;
        const Expr rest = position - period * f64(i32(position / period));
        const Expr from_before =
            select(mirrors && rest >= 0 - (last + doubled), (0 - doubled) - rest, rest + period);
        const Expr from_after =
            select(mirrors && rest >= last + 1, (period - rest) - doubled, rest);
        return select(position<0, from_before, position> last, from_after, position);
    }
};

// Along all three, for positions that lie between the outer centres. It gives their offsets.
class LocateInside : public VoxelGenerator<LocateInside> {
  public:
    Input<Buffer<double, 1>> terms{"terms"};
    Input<Buffer<double, 1>> corner{"corner"};
    Input<uint32_t> height_bits{"height_bits"};
    Input<Buffer<int32_t, 1>> rule{"rule"};
    Output<Func> located{"located", 2};

    void configure() { located.set_type({UInt(32), number(), number(), number()}); }

    void generate() {
        std::array<Expr, 3> indices;
        std::array<Expr, 3> fractions;
        for (int axis = 0; axis < 3; ++axis) {
            std::tie(indices[axis], fractions[axis]) =
                split_position(position_at(terms, axis, corner, height_bits, row, i), number());
        }
        located(row, i) = {offset_of(rule, indices), fractions[0], fractions[1], fractions[2]};
        declare_dense(terms, corner, rule);
        arrange_rows(located);
    }
};

class VoxelOffsets : public KernelGenerator<VoxelOffsets> {
  public:
    Input<Buffer<int32_t, 1>> rule{"rule"};
    Input<Buffer<int32_t, 1>[3]> indices{"indices"};
    Output<Buffer<uint32_t, 1>> offsets{"offsets"};

    void generate() {
        const Var i("i");
        offsets(i) = offset_of(rule, {indices[0](i), indices[1](i), indices[2](i)});
        declare_dense(rule, ImageParam(indices[0]), ImageParam(indices[1]), ImageParam(indices[2]));
        arrange_tuple(offsets);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::LocateVoxels, locate_voxels)
HALIDE_REGISTER_GENERATOR(texq::LocateInside, locate_inside)
HALIDE_REGISTER_GENERATOR(texq::VoxelOffsets, voxel_offsets)
