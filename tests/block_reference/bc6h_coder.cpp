// The reference's "BC6H".
#include "tests/block_reference/lines.h"

namespace texq::reference::block {
namespace {

constexpr Number largest_half = 0x7BFF;

Number number_of_half(std::uint32_t half, bool is_signed) {
    const Number low = half & 0x7FFF;
    const Number size = low > 0x7C00 ? 0 : std::min(low, largest_half);
    if (half < 0x8000) {
        return size;
    }
    return is_signed ? -size : 0;
}

// The nearest code that a difference from `first` can give.
Number within_reach(Number code, Number first, const bptc::Bc6hMode &mode, int channel) {
    const Number reach = 1 << (mode.other_bits[channel] - 1);
    return mode.has_differences() ? std::clamp(code, first - reach, first + reach - 1) : code;
}

Trial packed_bc6h(const bptc::Bc6hMode &mode, const Partition &partition,
                  const std::vector<Line> &lines) {
    Trial trial{{}, 0};
    for (const Line &line : lines) {
        trial.error += line.best.error;
    }
    trial.bits.put(mode.number, mode.number_bits());
    mode.for_each_run([&](int end, int channel, int lowest, int count) {
        const Number first = lines[0].best.codes[0][channel];
        const Number code = lines[end / 2].best.codes[end % 2][channel];
        if (within_reach(code, first, mode, channel) != code) {
            trial.error = no_error_yet;
        }
        trial.bits.put((end > 0 && mode.has_differences() ? code - first : code) >> lowest, count);
    });
    trial.bits.put(partition.number, partition.subsets == 2 ? 5 : 0);
    put_indices(trial.bits, partition, lines, 5 - partition.subsets);
    return trial;
}

class HalfSearch {
  public:
    HalfSearch(const PerTexel<Texel> &halves, const PerTexel<bool> &inside, bool is_signed)
        : is_signed_(is_signed) {
        const auto h = [&](int texel, int channel) {
            return number_of_half(halves[texel][channel], is_signed);
        };
        for (int channel = 0; channel < 3; ++channel) {
            floors_[channel] = largest_half;
            for (int texel = 0; texel < 16; ++texel) {
                floors_[channel] = std::min(floors_[channel], h(texel, channel));
            }
            for (int texel = 0; texel < 16; ++texel) {
                while (value_of_h(h(texel, channel), channel) > 511) {
                    ++shift_;
                }
            }
        }
        for (int texel = 0; texel < 16; ++texel) {
            for (int channel = 0; channel < 3; ++channel) {
                tile.values[texel][channel] = value_of_h(h(texel, channel), channel);
                tile.weights[texel][channel] = inside[texel] ? 1 : 0;
            }
        }
    }

    void search(const Partition &partition, bool thorough) {
        const LineShape shape{16 / partition.subsets, {16, 16, 16, 0}, Parity::none, -256, 767};
        std::vector<Line> fitted;
        for (int subset = 0; subset < partition.subsets; ++subset) {
            Line &line = fitted.emplace_back(tile, texels_of(partition, subset), shape);
            for (int round = 0; round < (thorough ? 3 : 1); ++round) {
                line.try_ends(whole_ends(line.fit(line.latest).ideal));
            }
        }
        for (const bptc::Bc6hMode &mode : bptc::bc6h_modes) {
            std::vector<Line> lines = fitted;
            for (int pass = 0; mode.subsets() == partition.subsets && pass < (thorough ? 2 : 1);
                 ++pass) {
                best.keep_better(trial(mode, partition, lines));
            }
        }
    }

    Tile tile;
    Trial best;

  private:
    static Ends whole_ends(Ends ideal) {
        for (Colour &end : ideal) {
            for (Number &x : end) {
                x = (x + 8) >> 4;
            }
        }
        return ideal;
    }

    [[nodiscard]] Number value_of_h(Number h, int channel) const {
        return (h - floors_[channel]) >> shift_;
    }

    [[nodiscard]] Number code_of(Number ideal, int channel, int bits) const {
        const Number y = 16 * floors_[channel] + (ideal + 8) * (1 << shift_) - 8;
        const Number size = std::clamp<Number>(is_signed_ ? std::abs(y) : y, 0, 16 * largest_half);
        const Number code = (((is_signed_ ? 2 : 4) * size + 30) / 31) >> (16 - bits);
        return y < 0 ? -code : code;
    }

    // From fits of the lines' latest indices, which it replaces.
    Trial trial(const bptc::Bc6hMode &mode, const Partition &partition,
                std::vector<Line> &lines) const {
        Colour first{};
        for (int subset = 0; subset < partition.subsets; ++subset) {
            Line &line = lines[subset];
            const int anchor = partition.anchor_of(subset);
            Ends ideal = line.fit(line.latest).ideal;
            if (line.is_upper(line.latest[anchor])) {
                std::swap(ideal[0], ideal[1]);
            }
            Ends codes{};
            Ends ends{};
            for (int index = 0; index < 6; ++index) {
                const int end = index / 3;
                const int channel = index % 3;
                const Number own = code_of(ideal[end][channel], channel, mode.end_bits);
                first[channel] = subset == 0 && end == 0 ? own : first[channel];
                codes[end][channel] = within_reach(own, first[channel], mode, channel);
                const Number wide = unquantised(codes[end][channel], mode.end_bits, is_signed_);
                ends[end][channel] = value_of_h(finished(wide, is_signed_), channel);
            }
            const Number error = line.try_ends(ends);
            line.best = {codes, line.latest, error};
            if (line.is_upper(line.latest[anchor])) {
                line.reverse();
            }
        }
        return packed_bc6h(mode, partition, lines);
    }

    bool is_signed_;
    Colour floors_{};
    int shift_ = 0;
};

} // namespace

Bits code_bc6h(const PerTexel<Texel> &halves, const PerTexel<bool> &inside, bool is_signed,
               int effort) {
    HalfSearch search(halves, inside, is_signed);
    search.search({1, 0}, effort == TEXQ_EFFORT_BEST);
    for (const Partition &partition :
         ranked_partitions(search.tile, 2, 32, at_effort(effort, 0, 1, 8))) {
        search.search(partition, effort == TEXQ_EFFORT_BEST);
    }
    return search.best.bits;
}

} // namespace texq::reference::block
