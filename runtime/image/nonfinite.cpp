#include "runtime/image/nonfinite.h"

#include "runtime/image/general_route.h"
#include "runtime/image/staged_span.h"

#include <numeric>

namespace texq {

namespace {

void find_in_rows(const Kernels &kernels, const Image &image, int first_row, int end_row,
                  texq_nonfinite &found) {
    const std::ptrdiff_t bytes = image.format.channel_bytes();
    const std::uint32_t magnitude = bytes == 2 ? 0x7FFF : 0x7FFFFFFF;
    const std::uint32_t infinity = bytes == 2 ? 0x7C00 : 0x7F800000;
    const int channels = image.format.channels;
    const bool upright = image.width == 1;
    for_each_span_of(image.width, first_row, end_row, [&](int x, int y, int count) {
        const int values = count * channels;
        SpanOf<std::byte, largest_texel_bytes> packed;
        SpanOf<std::int8_t, 4> flags;
        stage_items(image.at(x, y), image.span_stride(upright), packed.data(), bytes * channels,
                    bytes * channels, count, whole_blocks(count));
        kernels.flag_range[bytes / 2](Arg(packed), 1, magnitude, infinity, magnitude,
                                      Arg(flags, whole_blocks(values)));
        if (std::memchr(flags.data(), -1, values) == nullptr) {
            return;
        }
        if (found.count == 0) {
            const auto index =
                static_cast<int>(std::find(flags.begin(), flags.end(), -1) - flags.begin());
            const int texel = index / channels;
            found = {0, upright ? 0 : x + texel, upright ? y + texel : y, index % channels, 0};
        }
        found.count -= std::reduce(flags.begin(), flags.begin() + values, 0);
    });
}

// `rows` are the unmended rows above, at and below `mended`, or null outside the image.
void mend_row(const Kernels &kernels, const Image &image,
              const std::array<const std::byte *, 3> &rows, std::byte *mended) {
    constexpr int step = span_samples - block_samples;
    const Format &format = image.format;
    const ChannelCodec codec(kernels, format, format);
    std::array<SpanOf<std::byte, largest_texel_bytes>, 3> texels;
    std::array<ChannelSpan, 4> numbers;
    for (int x = 0; x < image.width; x += step) {
        const int left = std::max(x - 1, 0);
        for (int row = 0; row < 3; ++row) {
            texels[row].fill(std::byte{0xFF}); // NaN in either type
            if (rows[row] != nullptr) {
                copy_items(rows[row] + left * format.texel_bytes(), format.texel_bytes(),
                           &texels[row][(left - x + 1) * format.slot_bytes()], format.slot_bytes(),
                           format.texel_bytes(), std::min(x + step + 1, image.width) - left);
            }
        }
        for (int channel = 0; channel < format.channels; ++channel) {
            for (int row = 0; row < 3; ++row) {
                codec.decode(texels[row].data(), channel, span_samples, numbers[row].data());
            }
            kernels.mend(Arg(numbers[0]), Arg(numbers[1]), Arg(numbers[2]), Arg(numbers[3], step));
            codec.encode(numbers[3].data(), 1, Ties::to_even, channel, step, texels[1].data());
        }
        copy_items(texels[1].data(), format.slot_bytes(), mended + x * format.texel_bytes(),
                   format.texel_bytes(), format.texel_bytes(), std::min(step, image.width - x));
    }
}

} // namespace

bool all_finite(const Kernels &kernels, TexelType type, const std::byte *values, int count) {
    const bool half = type == TexelType::f16;
    const auto is_finite = [&](const void *words, int some) {
        const auto [low, high] =
            range_of_halves(kernels, words, some, half ? 0x7FFF7FFF : 0x7FFF0000);
        return std::max(low.most, high.most) < (half ? 0x7C00 : 0x7F80);
    };
    const int words = half ? count / 2 : count;
    const int rest = words % block_samples;
    if (rest == 0) {
        return is_finite(values, words);
    }
    std::array<std::uint32_t, block_samples> padded{};
    std::memcpy(padded.data(), values + (words - rest) * sizeof padded[0], rest * sizeof padded[0]);
    return (words == rest || is_finite(values, words - rest)) &&
           is_finite(padded.data(), block_samples);
}

texq_nonfinite find_nonfinite(const Context &context, const Image &image) {
    texq_nonfinite found{};
    if (image.format.floating()) {
        find_in_rows(context.kernels, image, 0, image.height, found);
    }
    return found;
}

void fix_nonfinite(const Context &context, const Image &image) {
    const std::ptrdiff_t row_bytes = image.width * image.format.texel_bytes();
    const Block originals = context.allocator.allocate(2 * row_bytes);
    const texq_nonfinite first = find_nonfinite(context, image);
    const std::byte *above = first.y == 0 ? nullptr : image.row(first.y - 1);
    for (int y = first.y; first.count > 0 && y < image.height; ++y) {
        texq_nonfinite found{};
        find_in_rows(context.kernels, image, y, y + 1, found);
        std::byte *original = image.row(y);
        if (found.count > 0) {
            original = originals.get() + y % 2 * row_bytes;
            std::memcpy(original, image.row(y), row_bytes);
            mend_row(context.kernels, image,
                     {above, original, y + 1 < image.height ? image.row(y + 1) : nullptr},
                     image.row(y));
        }
        above = original;
    }
}

} // namespace texq
