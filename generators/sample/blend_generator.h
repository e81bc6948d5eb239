// The base of the kernels that fetch and sum a span's taps. `offset`, `x` and `y` have a run of all
// the samples for each turn, which is one probe on one side.
#pragma once

#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"
#include "generators/math/footprint.h"
#include "generators/math/probes.h"

namespace texq {

// The coarser level's share, from a detail and a LevelPair.
inline Halide::Expr coarser_share(const Halide::Expr &detail, const Halide::Func &levels) {
    return (min(lod_in(detail), field_at(levels, offsetof(LevelPair, last))) -
            field_at(levels, offsetof(LevelPair, finer))) &
           field_at(levels, offsetof(LevelPair, mask));
}

template <typename Kernel>
class BlendGenerator : public KernelGenerator<Kernel>, public FormatParams {
    template <typename T> using Input = Halide::GeneratorInput<T>;
    template <typename T> using Flat = Halide::Buffer<T, 1>;

  public:
    // For spans of one turn, which need no details.
    Halide::GeneratorParam<bool> single{"single", false};
    // With that, `offset` holds the words of the taps themselves, as runtime/core/permutes.h has
    // them.
    Halide::GeneratorParam<bool> permuted{"permuted", false};

    Input<Flat<uint64_t>> rows{"rows"}; // TapRows
    Input<Flat<int32_t>> offset{"offset"};
    Input<Flat<int32_t>> x{"x"};
    Input<Flat<int32_t>> y{"y"};
    Input<Flat<int32_t>> details{"details"};
    Input<Flat<int32_t>> levels{"levels"}; // a LevelPair
    Input<int32_t> sides{"sides"};
    Input<int32_t> most_probes{"most_probes"};
    Input<Flat<uint64_t>> hints{"hints"}; // as hints_per_block() describes
    Halide::GeneratorOutput<Halide::Buffer<void, 2>> texels{"texels"};

  protected:
    struct Turn {
        Halide::Expr probe = 0;
        Halide::Expr side = 0;
    };

    [[nodiscard]] Halide::Expr entry(const Turn &turn) {
        return (turn.side * most_probes + turn.probe) * texels.dim(1).extent() + i;
    }
    // Of the upper pair of taps, or the lower, and so many bytes on.
    [[nodiscard]] Place place(const Turn &turn, int row, int bytes = 0) {
        return {rows(2 * turn.side + row) + bytes, offset(entry(turn))};
    }
    // A word for each four of the `picks` from the bytes of one row of taps.
    [[nodiscard]] Exprs pair_of(const Turn &turn, int row, const Picks &picks) {
        const int bytes = storage_type(type).bytes();
        if (!permuted) {
            return load_words(place(turn, row), 2 * slots_for(channels) * bytes, picks);
        }
        Exprs words;
        const int count = pair_words(channels * bytes);
        for (int word = 0; word < count; ++word) {
            words.push_back(Halide::reinterpret<uint32_t>(
                offset((row * count + word) * texels.dim(1).extent() + i)));
        }
        return pick_words(words, picks);
    }
    [[nodiscard]] Halide::Expr probes() { return probes_in(details(i)); }
    [[nodiscard]] Halide::Expr share(const Halide::Expr &side) {
        return share_of(side == sides - 1, coarser_share(details(i), levels));
    }
    // A sample with fewer probes repeats its last with no share, whatever its neighbours have.
    [[nodiscard]] Halide::Expr share(const Turn &turn) {
        return select(turn.probe < probes(), share(turn.side), 0);
    }

    // For a value that is worked out once, in so many lanes for each sample.
    [[nodiscard]] Halide::Expr hinted(const Halide::Expr &value, int lanes = 1) {
        const int slot_bytes = slots_for(channels) * storage_type(type).bytes();
        return with_hints(address_of(hints), hints_per_block(slot_bytes, single), i, lanes, value);
    }

    void arrange_blend(const Blend &blend) {
        declare_dense(rows, offset, x, y, details, levels);
        declare_interleaved(blend.output.channels, texels);
        this->arrange(blend);
    }

    Halide::Var c{"c"};
    Halide::Var i{"i"};

  private:
    friend Kernel;
    BlendGenerator() = default;
};

} // namespace texq
