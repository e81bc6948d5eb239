// Interpolation in a volume, which goes along each axis in turn, and the filters before and after
// it.
#include "generators/base/words.h"
#include "generators/volume/voxel_generator.h"

#include <numeric>

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Two taps are a line, and four a cubic B-spline. Differences are summed, so that a flat region
// stays exactly flat.
Expr interpolated(const Exprs &taps, const Expr &f) {
    if (taps.size() == 2) {
        return taps[0] + f * (taps[1] - taps[0]);
    }
    const auto constant = [&](double value) { return Internal::make_const(f.type(), value); };
    const Expr g = 1 - f;
    const Expr before = g * g * (g * constant(1.0 / 6));
    const Expr after = g * g * (g * constant(0.5) - 1) + constant(2.0 / 3);
    const Expr beyond = f * f * (f * constant(1.0 / 6));
    return taps[1] + ((before * (taps[0] - taps[1]) + after * (taps[2] - taps[1])) +
                      beyond * (taps[3] - taps[1]));
}

// Along the last so many axes, from first taps at `offsets`. Gaps count bytes. With one axis, each
// row of sums is of the next line of taps.
class SumVoxels : public VoxelGenerator<SumVoxels> {
  public:
    GeneratorParam<int> taps{"taps", 2};
    GeneratorParam<int> axes{"axes", 3};
    Input<Buffer<uint8_t, 1>> numbers{"numbers"};
    Input<int64_t> plane{"plane"};
    Input<int64_t> pitch{"pitch"};
    Input<Buffer<int32_t, 1>> offsets{"offsets"};
    Input<Buffer<void, 1>[3]> fractions{"fractions"};
    Output<Func> sums{"sums", 2};

    void configure() {
        fractions.set_type(number());
        sums.set_type(number());
    }

    void generate() {
        const auto through_planes = [&](const Expr &start) {
            return axes < 3 ? line_at(start)
                            : blend(0, [&](int tap) { return line_at(start + plane * tap); });
        };
        const Exprs line = axes == 1
                               ? line_at(pitch * row)
                               : blend(1, [&](int tap) { return through_planes(pitch * tap); });
        sums(row, i) = interpolated(line, fractions[2](i));
        declare_dense(offsets, ImageParam(fractions[0]), ImageParam(fractions[1]),
                      ImageParam(fractions[2]));
        declare_rows(sums);
        if (axes > 1) {
            Func(sums).output_buffer().dim(0).set_extent(1);
        }
        arrange({{{sums, Work::rows, Float(64)}}});
    }

  private:
    Exprs line_at(const Expr &start) {
        const Expr address = address_of(numbers) + reinterpret<uint64_t>(start);
        Exprs line;
        if (wide) {
            for (int tap = 0; tap < taps; ++tap) {
                line.push_back(load_value(number(), {address + 8 * tap, offsets(i)}));
            }
            return line;
        }
        Picks bytes(std::size_t{4} * taps);
        std::iota(bytes.begin(), bytes.end(), 0);
        for (const Expr &word : load_words({address, offsets(i)}, 4 * taps, bytes)) {
            line.push_back(reinterpret<float>(word));
        }
        return line;
    }

    Exprs blend(int axis, const std::function<Exprs(int)> &line_of) {
        std::vector<Exprs> columns(taps);
        for (int tap = 0; tap < taps; ++tap) {
            for (int column = 0; const Expr &value : line_of(tap)) {
                columns[column++].push_back(value);
            }
        }
        Exprs line;
        for (const Exprs &column : columns) {
            line.push_back(interpolated(column, fractions[axis](i)));
        }
        return line;
    }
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
        blended(row, i) = interpolated(column, fractions(row));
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
