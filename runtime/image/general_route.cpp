#include "runtime/image/general_route.h"

#include "runtime/core/error.h"
#include "runtime/image/srgb_tables.h"

#include <bit>

namespace texq {

namespace {

bool is_srgb(const Format &format, int channel) {
    return format.srgb && channel < format.colour_channels();
}

double largest_code(const Format &format) {
    if (format.floating()) {
        return 1;
    }
    return format.type == TexelType::u8 ? 255 : 65535;
}

bool has_linear16(const Format &from, const Format &to) {
    return from.type == TexelType::u8 && to.type == TexelType::u8 && to.srgb;
}

double result_scale(const Format &from, const Format &to, int channel, double gain) {
    const double linear_unit = to.type == TexelType::u8 ? linear16_unit : linear28_unit;
    return (is_srgb(to, channel) ? linear_unit : largest_code(to)) /
           (unit_of(from, to, channel) * gain);
}

} // namespace

double unit_of(const Format &from, const Format &to, int channel) {
    if (is_srgb(from, channel)) {
        return has_linear16(from, to) ? linear16_unit : linear24_unit;
    }
    return largest_code(from);
}

std::array<double, 2> sum_scales(const Format &from, const Format &to) {
    constexpr int never_srgb = 3;
    return {result_scale(from, to, never_srgb, total_weight),
            result_scale(from, to, 0, total_weight)};
}

ChannelCodec::ChannelCodec(const Kernels &kernels, const Format &from, const Format &to)
    : kernels_(kernels), from_(from), to_(to) {}

double ChannelCodec::unit(int channel) const {
    return unit_of(from_, to_, channel);
}

void ChannelCodec::decode(const std::byte *texels, int apart, int channel, int count,
                          double *numbers) const {
    kernels_.decode[codec_index(from_.type, is_srgb(from_, channel))](
        Arg(texels + channel * from_.channel_bytes()), apart, has_linear16(from_, to_),
        from_.type == TexelType::u8 ? Arg(linear24_of_u8) : Arg(linear24_of_u16),
        Arg(numbers, count));
}

void ChannelCodec::encode(const double *numbers, double gain, Ties ties, int channel, int count,
                          std::byte *texels) const {
    const bool srgb = is_srgb(to_, channel);
    const bool bytes = to_.type == TexelType::u8;
    const double scale = result_scale(from_, to_, channel, gain);
    kernels_.encode[codec_index(to_.type, srgb)](
        Arg(numbers), scale, ties == Ties::up, bytes ? Arg(u8_of_linear16) : Arg(u16_knots),
        Arg(texels + channel * to_.channel_bytes(), count, slots_for(to_.channels)));
}

Texel texel_of(const Kernels &kernels, const Format &format, const std::array<float, 4> &colour,
               const char *name) {
    auto texel = std::bit_cast<Texel>(colour);
    if (texel == Texel{}) {
        return texel;
    }
    const Format raw{format.type, 1};
    const ChannelCodec codec(kernels, raw, raw);
    std::array<double, block_samples> values{};
    for (int channel = 0; channel < format.channels; ++channel) {
        const double value = values[channel] = colour[channel];
        if (!raw.floating() && !(value >= 0 && value <= codec.unit(0))) {
            refuse(TEXQ_ERROR_ARGUMENT, name, " value ", value, " is outside 0 to ", codec.unit(0),
                   ", the range of ", format, " texels");
        }
    }
    std::array<Texel, block_samples / 4> encoded{};
    codec.encode(values.data(), 1, Ties::to_even, 0, block_samples, encoded[0].data());
    return encoded[0];
}

// NOLINTNEXTLINE(*-member-init): sums are written before they are read, and clearing is slow
ChannelSums::ChannelSums(const Kernels &kernels, const Format &from, const Format &to)
    : kernels_(kernels), format_(from), codec_(kernels, from, to),
      in_binary32_(to.type == TexelType::f16 && !to.straight()) {}

const ChannelSums::Sums &ChannelSums::before() const {
    static constexpr Sums nothing = [] {
        Sums negative_zeros{};
        negative_zeros.fill(filled_span(-0.0));
        return negative_zeros;
    }();
    return empty_ ? nothing : sums_;
}

void ChannelSums::finish(Ties ties, int count, std::byte *texels) {
    const int last = format_.channels - 1;
    for (int channel = 0; channel <= last; ++channel) {
        ChannelSpan &sums = sums_[channel];
        if (format_.straight() && channel != last) {
            kernels_.unpremultiply(Arg(sums_[first_weighted_sum + channel]), Arg(sums_[last]),
                                   Arg(sums), total_weight, Arg(sums, count));
        }
        codec_.encode(sums.data(), total_weight, ties, channel, count, texels);
    }
    empty_ = true;
}

void SharedSums::add(const std::int32_t *shares, int count) {
    part_.empty_ = true;
    const ChannelSums::Sums &before = empty_ ? part_.before() : totals_;
    part_.for_each_sum([&](const ChannelSpan &sums, int which) {
        part_.kernels_.add_share(Arg(sums), Arg(shares), Arg(before[which]),
                                 Arg(totals_[which], count));
    });
    empty_ = false;
}

void SharedSums::finish(Ties ties, int count, std::byte *texels) {
    part_.for_each_sum([&](ChannelSpan &sums, int which) {
        std::copy_n(totals_[which].begin(), count, sums.begin());
    });
    part_.finish(ties, count, texels);
    empty_ = true;
}

} // namespace texq
