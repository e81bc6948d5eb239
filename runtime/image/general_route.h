// The general route: drives the kernels that work on one binary64 channel at a time. Texels come
// and go in slots, and counts are whole blocks.
#pragma once

#include "runtime/core/kernels.h"
#include "runtime/image/image.h"

namespace texq {

// One channel of a span of texels.
using ChannelSpan = SpanOf<double>;

enum class Ties : std::uint8_t { up, to_even };

// Decodes one format's channels and encodes another's.
class ChannelCodec {
  public:
    ChannelCodec(const Kernels &kernels, const Format &from, const Format &to);

    // Counts units of unit(channel).
    void decode(const std::byte *texels, int channel, int count, double *numbers) const {
        decode(texels, slots_for(from_.channels), channel, count, numbers);
    }
    // The same from texels that are so many channels apart.
    void decode(const std::byte *texels, int apart, int channel, int count, double *numbers) const;
    // `numbers` count units of unit(channel) * gain.
    void encode(const double *numbers, double gain, Ties ties, int channel, int count,
                std::byte *texels) const;

    // What decode() makes of full intensity.
    [[nodiscard]] double unit(int channel) const;

  private:
    const Kernels &kernels_;
    Format from_;
    Format to_;
};

// The number that stands for a channel's full intensity.
double unit_of(const Format &from, const Format &to, int channel);

// What takes a filter's sums to results, for linear channels and for sRGB ones.
std::array<double, 2> sum_scales(const Format &from, const Format &to);

// Refuses a colour that an integer format cannot hold.
Texel texel_of(const Kernels &kernels, const Format &format, const std::array<float, 4> &colour,
               const char *name);

// Sums weighted taps for a span of results, weighting colour by straight alpha.
class ChannelSums {
  public:
    static constexpr int most_taps = 8 * span_samples;
    using Taps = SpanOf<double, most_taps / span_samples>;

    ChannelSums(const Kernels &kernels, const Format &from, const Format &to);

    static constexpr int sum_count = first_weighted_sum + 3;

    // Calls weigh(taps, before, after, which) for each sum that `texels` go into.
    template <typename Weigh> void add(const std::byte *texels, int count, const Weigh &weigh) {
        add(texels, slots_for(format_.channels), count, weigh);
    }

    // The same for texels that are so many channels apart.
    template <typename Weigh>
    void add(const std::byte *texels, int apart, int count, const Weigh &weigh) {
        const auto add_to = [&](int which, Taps &taps) {
            weigh(taps.data(), before()[which].data(), sums_[which].data(), which);
        };
        const int last = format_.channels - 1;
        codec_.decode(texels, apart, last, count, last_channel_.data());
        add_to(last, last_channel_);
        for (int channel = 0; channel < last; ++channel) {
            codec_.decode(texels, apart, channel, count, taps_.data());
            add_to(channel, taps_);
            if (format_.straight()) {
                kernels_.premultiply(Arg(taps_), Arg(last_channel_), Arg(taps_, count));
                add_to(first_weighted_sum + channel, taps_);
            }
        }
        empty_ = false;
    }

    // Calls change(sums, which) for each sum.
    template <typename Change> void for_each_sum(const Change &change) {
        for (int channel = 0; channel < format_.channels; ++channel) {
            change(sums_[channel], channel);
            if (format_.straight() && channel + 1 < format_.channels) {
                change(sums_[first_weighted_sum + channel], first_weighted_sum + channel);
            }
        }
    }

    // Whether these sums are kept to binary32, as those for half results are.
    [[nodiscard]] bool in_binary32() const { return in_binary32_; }

    // Writes the results and starts afresh. The weights must have totalled total_weight.
    void finish(Ties ties, int count, std::byte *texels);

  private:
    friend class SharedSums;
    using Sums = std::array<ChannelSpan, sum_count>;

    [[nodiscard]] const Sums &before() const;

    const Kernels &kernels_;
    Format format_;
    ChannelCodec codec_;
    bool in_binary32_;
    bool empty_ = true;
    Taps taps_;
    Taps last_channel_;
    Sums sums_;
};

// Adds up whole sums that each have a share, as those of a 3D texture's slices or levels do.
class SharedSums {
  public:
    // NOLINTNEXTLINE(*-member-init): totals are written before they are read
    explicit SharedSums(ChannelSums &part) : part_(part) {}

    // Takes what the part holds, which then starts afresh. Shares total box_axis_weight.
    void add(const std::int32_t *shares, int count);
    void finish(Ties ties, int count, std::byte *texels);

  private:
    ChannelSums &part_;
    bool empty_ = true;
    ChannelSums::Sums totals_;
};

} // namespace texq
