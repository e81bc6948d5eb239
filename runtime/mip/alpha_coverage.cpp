// Alpha values are searched by their stored bits, which for positive values are in the same order.
#include "runtime/image/general_route.h"
#include "runtime/image/staged_span.h"
#include "runtime/mip/retouch.h"

#include <atomic>
#include <numeric>

namespace texq {

namespace {

using Bits = std::uint32_t;

class Coverage {
  public:
    Coverage(Context &context, Format format, float cutoff)
        : context_(context), raw_{format.type, format.channels}, last_(format.channels - 1),
          codec_(context.kernels, raw_, raw_), premultiplied_(format.alpha == Alpha::premultiplied),
          colour_codec_(context.kernels, format, format),
          largest_(
              std::array<Bits, 4>{255, 65535, 0x7BFF, 0x7F7FFFFF}[static_cast<int>(format.type)]),
          passing_(first_that_fails(
              [&](Bits bits) { return static_cast<float>(value(bits) / opaque()) < cutoff; })) {}

    [[nodiscard]] std::int64_t count_passing(const Image &level) const {
        return count_from(level, passing_);
    }

    // Makes the share that passes as near as it can be to `passing` out of `all`.
    void match(const Image &level, std::int64_t passing, std::int64_t all,
               bool keeps_opaque) const {
        const std::int64_t wanted = passing * level.width * level.height;
        const Bits above =
            first_that_fails([&](Bits bits) { return count_from(level, bits) * all >= wanted; });
        const std::int64_t fewer = count_from(level, above);
        const std::int64_t more = wanted == 0 ? 0 : count_from(level, std::max<Bits>(above - 1, 1));
        const std::int64_t goal = more * all - wanted <= wanted - fewer * all ? more : fewer;
        const std::int64_t now = count_passing(level);
        // The least change: the last texel in only just passes, or the first one out only just
        // fails.
        if (goal > now) {
            const Bits last_in = nth_highest(level, goal);
            scale(level, value(passing_) / value(last_in), last_in);
        } else if (goal < now) {
            const Bits first_out = nth_highest(level, goal + 1);
            scale(level, keeps_opaque ? 1 : value(passing_ - 1) / value(first_out), first_out + 1);
        }
    }

  private:
    [[nodiscard]] double opaque() const { return codec_.unit(last_); }

    // From 1 to one past the largest.
    template <typename Holds> [[nodiscard]] Bits first_that_fails(const Holds &holds) const {
        Bits low = 1;
        for (Bits high = largest_ + 1; low < high;) {
            const Bits middle = std::midpoint(low, high);
            if (holds(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    [[nodiscard]] double value(Bits bits) const {
        if (!raw_.floating()) {
            return bits;
        }
        const std::array<Bits, block_samples> stored{bits};
        std::array<double, block_samples> values{};
        const Format lone{raw_.type, 1};
        ChannelCodec(context_.kernels, lone, lone)
            .decode(reinterpret_cast<const std::byte *>(stored.data()), 0, block_samples,
                    values.data());
        return values[0];
    }

    [[nodiscard]] std::int64_t count_from(const Image &level, Bits least) const {
        std::atomic<std::int64_t> total = 0;
        if (least <= largest_) {
            for_each_span(context_, level, [&](const StagedSpan &span) {
                SpanOf<std::int8_t> flags;
                context_.kernels.flag_range[raw_.channel_bytes() / 2](
                    Arg(&span.texels[last_ * raw_.channel_bytes()]), raw_.channels, ~Bits{0}, least,
                    largest_, Arg(flags, span.padded));
                total -= std::reduce(flags.begin(), flags.begin() + span.count, 0);
            });
        }
        return total;
    }

    [[nodiscard]] Bits nth_highest(const Image &level, std::int64_t n) const {
        return first_that_fails([&](Bits bits) { return count_from(level, bits) >= n; }) - 1;
    }

    void scale(const Image &level, double factor, Bits least_in) const {
        const Kernels &kernels = context_.kernels;
        const std::array limits{value(least_in), value(passing_ - 1), value(passing_)};
        for_each_span(context_, level, [&](StagedSpan &span) {
            ChannelSpan alpha;
            ChannelSpan scaled;
            codec_.decode(span.texels.data(), last_, span.padded, alpha.data());
            kernels.scale_alpha(Arg(alpha), factor, limits[0], limits[1], limits[2], opaque(),
                                Arg(scaled, span.padded));
            codec_.encode(scaled.data(), 1, Ties::to_even, last_, span.padded, span.texels.data());
            for (int channel = 0; premultiplied_ && channel < last_; ++channel) {
                ChannelSpan colour;
                ChannelSpan weighted;
                colour_codec_.decode(span.texels.data(), channel, span.padded, colour.data());
                kernels.premultiply(Arg(colour), Arg(scaled), Arg(weighted, span.padded));
                kernels.unpremultiply(Arg(weighted), Arg(alpha), Arg(colour), 1,
                                      Arg(colour, span.padded));
                colour_codec_.encode(colour.data(), 1, Ties::to_even, channel, span.padded,
                                     span.texels.data());
            }
            span.put_back();
        });
    }

    Context &context_;
    Format raw_;
    int last_;
    ChannelCodec codec_;
    bool premultiplied_;
    ChannelCodec colour_codec_;
    Bits largest_;
    Bits passing_;
};

} // namespace

void keep_coverage(Context &context, const Image &base, std::span<const Level> levels, float cutoff,
                   bool keeps_opaque) {
    const Coverage coverage(context, base.format, cutoff);
    const std::int64_t passing = coverage.count_passing(base);
    for (const Level &level : levels) {
        coverage.match({level, base.format}, passing, std::int64_t{base.width} * base.height,
                       keeps_opaque);
    }
}

} // namespace texq
