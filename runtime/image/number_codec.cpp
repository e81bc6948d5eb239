#include "runtime/image/number_codec.h"

#include "runtime/core/copy.h"
#include "runtime/image/srgb_tables.h"

#include <cstring>

namespace texq {

namespace {

constexpr int floats = codec_index(TexelType::f32, false);

using ShortRow = std::array<std::byte, shortest_fast_row * sizeof(float)>;

} // namespace

NumberCodec::NumberCodec(const Kernels &kernels, const Format &from, const Format &to, Kind kind)
    : kernels_(kernels), from_(from), to_(to), kind_(kind), general_(kernels, from, to),
      alpha_bits_(from.channels % 2 == 0 ? from.channels - 1 : -1),
      weights_(from.straight() && kind == Kind::floats) {
    if (is_narrow()) {
        decode_ = kernels.to_numbers_narrow[from.srgb ? 1 : 0];
        encode_ = kernels.from_numbers_narrow[from.srgb ? 1 : 0];
        return;
    }
    if (from == to || !from.srgb) {
        decode_ = kernels.to_numbers[codec_index(from.type, from.srgb)];
    }
    if (from == to || from.floating()) {
        encode_ = kernels.from_numbers[codec_index(to.type, to.srgb)];
    }
}

void NumberCodec::decode(const std::byte *texels, int count, void *numbers) const {
    const int values = count * from_.channels;
    if (decode_ == nullptr) {
        decode_generally(texels, count, static_cast<float *>(numbers));
    } else if (values < shortest_fast_row) {
        ShortRow padded{};
        std::memcpy(padded.data(), texels, count * from_.texel_bytes());
        decode_(Arg(padded), alpha_bits_, Arg(nullptr), Arg(numbers, shortest_fast_row));
    } else {
        decode_(Arg(texels), alpha_bits_, Arg(nullptr), Arg(numbers, values));
    }
    if (weights_) {
        kernels_.weight_numbers[from_.channels / 4](Arg(numbers), 0,
                                                    Arg(numbers, whole_blocks(count)));
    }
}

void NumberCodec::encode(void *numbers, int slots, int count, std::byte *texels) const {
    const int values = count * slots;
    if (weights_) {
        kernels_.unweight_numbers[from_.channels / 4](
            Arg(numbers), static_cast<float>(general_.unit(0)), Arg(numbers, whole_blocks(count)));
    }
    if (encode_ == nullptr) {
        encode_generally(static_cast<float *>(numbers), slots, count, texels);
    } else if (values < shortest_fast_row) {
        ShortRow padded;
        encode_(Arg(numbers), alpha_bits_, Arg(srgb_steps), Arg(padded, shortest_fast_row));
        std::memcpy(texels, padded.data(), values * to_.channel_bytes());
    } else {
        encode_(Arg(numbers), alpha_bits_, Arg(srgb_steps), Arg(texels, values));
    }
}

void NumberCodec::decode_generally(const std::byte *texels, int count, float *numbers) const {
    const std::ptrdiff_t bytes = from_.texel_bytes();
    SpanOf<std::byte, largest_texel_bytes> staged;
    ChannelSpan wide;
    for (int first = 0; first < count; first += span_samples) {
        const int some = std::min(span_samples, count - first);
        const int padded = whole_blocks(some);
        stage_items(texels + first * bytes, bytes, staged.data(), bytes, bytes, some, padded);
        for (int channel = 0; channel < from_.channels; ++channel) {
            general_.decode(staged.data(), from_.channels, channel, padded, wide.data());
            kernels_.encode[floats](
                Arg(wide), 1, false, Arg(nullptr),
                Arg(&numbers[first * from_.channels + channel], padded, from_.channels));
        }
    }
}

void NumberCodec::encode_generally(const float *numbers, int slots, int count,
                                   std::byte *texels) const {
    const std::ptrdiff_t stride = slots * to_.channel_bytes();
    SpanOf<std::byte, largest_texel_bytes> staged;
    ChannelSpan wide;
    for (int first = 0; first < count; first += span_samples) {
        const int some = std::min(span_samples, count - first);
        const int padded = whole_blocks(some);
        for (int channel = 0; channel < to_.channels; ++channel) {
            kernels_.decode[floats](Arg(&numbers[first * slots + channel]), slots, false,
                                    Arg(nullptr), Arg(wide, padded));
            general_.encode(wide.data(), 1, Ties::to_even, channel, padded, staged.data());
        }
        copy_items(staged.data(), to_.slot_bytes(), texels + first * stride, stride,
                   to_.texel_bytes(), some);
    }
}

} // namespace texq
