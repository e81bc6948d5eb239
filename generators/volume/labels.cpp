// The vote between labels. Labels and their weights have a row for each tap.
#include "generators/base/kernel_generator.h"
#include "generators/schedule/resampling.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Of the eight taps round a position, in reading order.
class LabelWeights : public KernelGenerator<LabelWeights> {
  public:
    Input<Buffer<double, 1>[3]> fractions{"fractions"};
    Output<Func> weights{"weights", Float(64), 2};

    void generate() {
        const Var tap("tap");
        const Var i("i");
        const auto along = [&](int axis) {
            declare_dense(ImageParam(fractions[axis]));
            return select((tap & (4 >> axis)) == 0, 1 - fractions[axis](i), fractions[axis](i));
        };
        weights(tap, i) = along(0) * along(1) * along(2);
        arrange_rows(weights);
    }
};

// Adds up each voxel's weights for one candidate, and keeps it if it has the `most` so far. The
// next candidate is the least greater label, or else the same one.
class TallyLabel : public KernelGenerator<TallyLabel> {
  public:
    Input<Buffer<uint64_t, 1>> labels{"labels"};
    Input<Buffer<double, 1>> weights{"weights"};
    Input<int32_t> pitch{"pitch"};
    Input<int32_t> count{"count"};
    Input<Buffer<uint64_t, 1>> candidates{"candidates"};
    Input<Buffer<uint64_t, 1>> best{"best"};
    Input<Buffer<double, 1>> most{"most"};
    Output<Func> after{"after", {UInt(64), UInt(64), Float(64)}, 2};

    void generate() {
        const Var row("row");
        const Var i("i");
        const RDom tap(0, count);
        const Expr label = labels(tap * pitch + i);
        // Labels that are not greater wrap round, to beyond all that are.
        const Expr beyond = candidates(i) + 1;
        Func tally("tally");
        tally(i, row) = {f64(0), UInt(64).max()};
        tally(i, row) = {tally(i, row)[0] +
                             select(label == candidates(i), weights(tap * pitch + i), f64(0)),
                         min(tally(i, row)[1], label - beyond)};
        const Expr wins = tally(i, row)[0] > most(i);
        after(row, i) = {max(tally(i, row)[1] + beyond, candidates(i)),
                         select(wins, candidates(i), best(i)),
                         select(wins, tally(i, row)[0], most(i))};
        declare_dense(labels, weights, candidates, best, most);
        declare_rows(after);
        const int lanes = std::min(2 * natural_vector_size<double>(), block_samples);
        keep_as_vector(tally, schedule_lines(after, lanes, lanes));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::LabelWeights, label_weights)
HALIDE_REGISTER_GENERATOR(texq::TallyLabel, tally_label)
