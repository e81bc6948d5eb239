#include "runtime/image/nonfinite.h"

#include "runtime/image/general_route.h"
#include "runtime/image/staged_span.h"

#include <numeric>

namespace texq {

namespace {

void find_in_row(const Kernels &kernels, const Image &image, int y, texq_nonfinite &found) {
    const std::ptrdiff_t bytes = image.format.channel_bytes();
    const std::uint32_t magnitude = bytes == 2 ? 0x7FFF : 0x7FFFFFFF;
    const std::uint32_t infinity = bytes == 2 ? 0x7C00 : 0x7F800000;
    const int channels = image.format.channels;
    const Image values{{image.row(y), 0, image.width * channels, 1}, {image.format.type, 1}};
    for (int first = 0; first < values.width; first += span_samples) {
        const StagedSpan span(values, first, 0);
        SpanOf<std::int8_t> flags;
        kernels.flag_range[bytes / 2](Arg(span.texels), 1, magnitude, infinity, magnitude,
                                      Arg(flags, span.padded));
        if (std::memchr(flags.data(), -1, span.count) == nullptr) {
            continue;
        }
        if (found.count == 0) {
            const int index =
                first + static_cast<int>(std::find(flags.begin(), flags.end(), -1) - flags.begin());
            found = {0, index / channels, y, index % channels, 0};
        }
        found.count -= std::reduce(flags.begin(), flags.begin() + span.count, 0);
    }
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

texq_nonfinite find_nonfinite(const Context &context, const Image &image) {
    texq_nonfinite found{};
    for (int y = 0; image.format.floating() && y < image.height; ++y) {
        find_in_row(context.kernels, image, y, found);
    }
    return found;
}

void fix_nonfinite(const Context &context, const Image &image) {
    const std::ptrdiff_t row_bytes = image.width * image.format.texel_bytes();
    const Block originals = context.allocator.allocate(2 * row_bytes);
    const std::byte *above = nullptr;
    for (int y = 0; image.format.floating() && y < image.height; ++y) {
        texq_nonfinite found{};
        find_in_row(context.kernels, image, y, found);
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
