// Interpolation in a volume, which goes along each axis in turn, and the filters before and after
// it.
#include "generators/base/words.h"
#include "generators/volume/voxel_generator.h"

#include <numeric>

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Of each tap but the one at or before the position. Two taps are a line, and four a cubic
// B-spline.
Exprs weights_at(const Expr &f, int taps) {
    if (taps == 2) {
        return {f};
    }
    const auto constant = [&](double value) { return Internal::make_const(f.type(), value); };
    const Expr g = 1 - f;
    return {g * g * (g * constant(1.0 / 6)), g * g * (g * constant(0.5) - 1) + constant(2.0 / 3),
            f * f * (f * constant(1.0 / 6))};
}

// Differences are summed, so that a flat region stays exactly flat.
Expr interpolated(const Exprs &taps, const Exprs &weights) {
    if (taps.size() == 2) {
        return taps[0] + weights[0] * (taps[1] - taps[0]);
    }
    return taps[1] + ((weights[0] * (taps[0] - taps[1]) + weights[1] * (taps[2] - taps[1])) +
                      weights[2] * (taps[3] - taps[1]));
}

// Along the last so many axes, from first taps at `offsets`. Gaps count bytes. With one axis, each
// row of sums is of the next line of taps. With more, it takes hints.
class SumVoxels : public VoxelGenerator<SumVoxels> {
  public:
    GeneratorParam<int> taps{"taps", 2};
    GeneratorParam<int> axes{"axes", 3};
    Input<Buffer<uint8_t, 1>> numbers{"numbers"};
    Input<int64_t> plane{"plane"};
    Input<int64_t> pitch{"pitch"};
    Input<Buffer<uint64_t, 1>> hints{"hints"};
    Input<Buffer<int32_t, 1>> offsets{"offsets"};
    Input<Buffer<void, 1>[3]> fractions{"fractions"};
    Output<Func> sums{"sums", 2};

    void configure() {
        fractions.set_type(number());
        sums.set_type(number());
    }

    void generate() {
        Exprs line;
        if (axes == 1) {
            line = line_at(pitch * row);
        } else {
            line = taps == 2 ? blend_pairs() : blend_fours();
        }
        const Expr sum = interpolated(line, weights_at(fractions[2](i), taps));
        sums(row, i) =
            axes == 1 ? sum : with_hints(address_of(hints), voxel_hints_per_block, i, 1, sum);
        declare_dense(offsets, ImageParam(fractions[0]), ImageParam(fractions[1]),
                      ImageParam(fractions[2]));
        declare_rows(sums);
        if (axes > 1) {
            Func(sums).output_buffer().dim(0).set_extent(1);
        }
        stages_.push_back({sums, Work::rows, Float(64)});
        arrange({stages_});
    }

  private:
    Place place_at(const Expr &start) {
        return {address_of(numbers) + reinterpret<uint64_t>(start), offsets(i)};
    }

    Exprs line_at(const Expr &start) {
        Exprs line;
        if (wide) {
            for (int tap = 0; tap < taps; ++tap) {
                line.push_back(load_value(number(), place_at(start + 8 * tap)));
            }
            return line;
        }
        Picks bytes(std::size_t{4} * taps);
        std::iota(bytes.begin(), bytes.end(), 0);
        for (const Expr &word : load_words(place_at(start), 4 * taps, bytes)) {
            line.push_back(reinterpret<float>(word));
        }
        return line;
    }

    // Through the planes and then down, of the values that start so many bytes on.
    Expr blend(const std::function<Expr(const Expr &)> &value_at,
               const std::function<Exprs(int)> &weights_along) {
        Exprs rows;
        for (int down = 0; down < taps; ++down) {
            Exprs planes;
            for (int deep = 0; deep < (axes == 3 ? taps : 1); ++deep) {
                planes.push_back(value_at(pitch * down + plane * deep));
            }
            rows.push_back(axes == 3 ? interpolated(planes, weights_along(0)) : planes[0]);
        }
        return interpolated(rows, weights_along(1));
    }

    Exprs blend_pairs() {
        const auto column = [&](int tap) {
            return blend([&](const Expr &start) { return line_at(start)[tap]; },
                         [&](int axis) { return weights_at(fractions[axis](i), taps); });
        };
        return {column(0), column(1)};
    }

    // A line's four taps share a vector, so that only their sums need to be taken apart.
    Exprs blend_fours() {
        const Var slot("slot");
        std::array weights{Func("deep"), Func("down")};
        for (int axis = 3 - axes; axis < 2; ++axis) {
            weights[axis](i) = Tuple(weights_at(fractions[axis](i), taps));
            stages_.push_back({weights[axis], Work::planar, Float(64)});
        }
        Func line("line");
        line(slot, i) =
            blend([&](const Expr &start) { return load_slot(number(), place_at(start), slot); },
                  [&](int axis) { return Tuple(weights[axis](i)).as_vector(); });
        stages_.push_back({line, Work::interleaved, Float(64), 4});
        return {line(0, i), line(1, i), line(2, i), line(3, i)};
    }

    std::vector<Stage> stages_;
};

// Each row is between lines that are `gap` numbers apart, of which the first has the index `first`.
class BlendLines : public VoxelGenerator<BlendLines> {
  public:
    GeneratorParam<int> taps{"taps", 2};
    Input<Buffer<void, 1>> lines{"lines"};
    Input<int32_t> gap{"gap"};
    Input<Buffer<int32_t, 1>> indices{"indices"};
    Input<int32_t> first{"first"};
    Input<Buffer<void, 1>> fractions{"fractions"};
    Output<Func> blended{"blended", 2};

    void configure() {
        lines.set_type(number());
        fractions.set_type(number());
        blended.set_type(number());
    }

    void generate() {
        Exprs column;
        for (int tap = 0; tap < taps; ++tap) {
            const Expr start = (indices(row) - first + tap) * gap;
            column.push_back(lines(unsafe_promise_clamped(start, 0, 1 << 30) + i));
        }
        blended(row, i) = interpolated(column, weights_at(fractions(row), taps));
        declare_dense(lines, indices, fractions);
        arrange_lines(blended);
    }
};

// Adds `count` weighted numbers that are `gap` apart to each sum, in binary64.
class WeighLines : public VoxelGenerator<WeighLines> {
  public:
    Input<Buffer<void, 1>> lines{"lines"};
    Input<int32_t> pitch{"pitch"};
    Input<int32_t> step{"step"};
    Input<int32_t> gap{"gap"};
    Input<Buffer<double, 1>> weights{"weights"};
    Input<int32_t> count{"count"};
    Input<Buffer<double, 1>> before{"before"};
    Output<Func> after{"after", Float(64), 2};

    void configure() { lines.set_type(number()); }

    void generate() {
        const RDom tap(0, count);
        Func sum("sum");
        sum(i, row) = before(row * Func(after).output_buffer().dim(0).stride() + i);
        sum(i, row) += weights(tap) * f64(lines(row * pitch + tap * gap + i * step));
        after(row, i) = sum(i, row);
        declare_dense(lines, weights, before);
        keep_as_vector(sum, arrange_lines(after));
        sum.update().specialize(step == 1);
    }
};

// The cubic B-spline's coefficients down each column, but for the first row and the last. They are
// the numbers less a filter of their second differences, so that a flat region stays exactly flat.
class SplineLines : public VoxelGenerator<SplineLines> {
  public:
    Input<Buffer<void, 1>> lines{"lines"};
    Output<Func> made{"made", 2};

    void configure() {
        lines.set_type(number());
        made.set_type(number());
    }

    void generate() {
        const OutputImageParam shape = Func(made).output_buffer();
        const Expr last = shape.dim(0).extent() - 1;
        const auto given = [&](const Expr &at) { return lines(at * shape.dim(1).extent() + i); };
        const Expr pole = constant(spline_pole);
        const RDom on(1, last - 1);
        const Expr back = last - on;
        made(row, i) = undef(number());
        made(0, i) = constant(0);
        made(last, i) = constant(0);
        made(on, i) =
            ((given(on - 1) - given(on)) + (given(on + 1) - given(on))) + pole * made(on - 1, i);
        made(back, i) = pole * (made(back + 1, i) - made(back, i));
        made(on, i) = given(on) - made(on, i);
        declare_dense(lines);
        declare_rows(made);
        schedule_scans(made, block_samples);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::SumVoxels, sum_voxels)
HALIDE_REGISTER_GENERATOR(texq::BlendLines, blend_lines)
HALIDE_REGISTER_GENERATOR(texq::WeighLines, weigh_lines)
HALIDE_REGISTER_GENERATOR(texq::SplineLines, spline_lines)
