// The least and the most of some whole blocks of values, by which the runtime picks a span's route.
#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

template <typename Kernel> class RangeGenerator : public KernelGenerator<Kernel> {
  public:
    GeneratorOutput<Buffer<int32_t, 1>> ranges{"ranges"};

  protected:
    // `ends` gives the least and the most in one lane of `lanes`, for each of the ranges.
    void reduce(const Func &lanes, const std::function<Exprs(const FuncRef &)> &ends) {
        const RDom lane(0, block_samples);
        Exprs found = ends(lanes(lane));
        const int count = static_cast<int>(found.size());
        Exprs start;
        for (int end = 0; end < count; ++end) {
            start.push_back(end % 2 == 0 ? Int(32).max() : Int(32).min());
        }
        Func whole("whole");
        whole() = Tuple(start);
        for (int end = 0; end < count; ++end) {
            found[end] =
                end % 2 == 0 ? min(whole()[end], found[end]) : max(whole()[end], found[end]);
        }
        whole() = Tuple(found);
        ranges(i) = mux(i, Tuple(whole()).as_vector());
        ranges.dim(0).set_bounds(0, count);
        this->add_last_passes();
        schedule_reduction(lanes, whole, lane, ranges);
    }

    Var i{"i"};

  private:
    friend Kernel;
    RangeGenerator() = default;
};

// Of each array, over `rows` runs of blocks that start `pitch` values apart.
class RangeOf : public RangeGenerator<RangeOf> {
  public:
    Input<Buffer<int32_t, 1>[]> values{"values"};
    Input<int32_t> blocks{"blocks"};
    Input<int32_t> rows{"rows"};
    Input<int32_t> pitch{"pitch"};

    void generate() {
        const RDom block(0, blocks, 0, rows);
        Exprs ends;
        for (std::size_t array = 0; array < values.size(); ++array) {
            ends.insert(ends.end(), {Int(32).max(), Int(32).min()});
            declare_dense(ImageParam(values[array]));
        }
        Func lanes("lanes");
        lanes(i) = Tuple(ends);
        for (int end = 0; end < std::ssize(ends); ++end) {
            const Expr value = values[end / 2](block.y * pitch + block.x * block_samples + i);
            ends[end] = end % 2 == 0 ? min(lanes(i)[end], value) : max(lanes(i)[end], value);
        }
        lanes(i) = Tuple(ends);
        reduce(lanes, [](const FuncRef &lane) { return Tuple(lane).as_vector(); });
    }
};

// Of the low halves and of the high halves of words, under a mask.
class RangeOfHalves : public RangeGenerator<RangeOfHalves> {
  public:
    Input<Buffer<uint32_t, 1>> words{"words"};
    Input<int32_t> blocks{"blocks"};
    Input<uint32_t> mask{"mask"};

    void generate() {
        const RDom block(0, blocks);
        const Expr word = words(block * block_samples + i) & mask;
        Func lanes("lanes");
        lanes(i) = {UInt(32).max(), u32(0)};
        lanes(i) = {in_halves({lanes(i)[0], word}, [](const Exprs &v) { return min(v[0], v[1]); }),
                    in_halves({lanes(i)[1], word}, [](const Exprs &v) { return max(v[0], v[1]); })};
        declare_dense(words);
        reduce(lanes, [](const FuncRef &lane) {
            return Exprs{i32(lane[0] & 0xFFFF), i32(lane[1] & 0xFFFF), i32(lane[0] >> 16),
                         i32(lane[1] >> 16)};
        });
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::RangeOf, range_of)
HALIDE_REGISTER_GENERATOR(texq::RangeOfHalves, range_of_halves)
