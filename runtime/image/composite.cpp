#include "runtime/image/composite.h"

#include "runtime/image/convert.h"
#include "runtime/image/staged_span.h"

namespace texq {

namespace {

bool has_alpha(const Format &format) {
    return format.colour_channels() < format.channels;
}

void check_layers(const Image &source, const std::optional<Image> &mask, const Image &plate) {
    const auto check = [&](const Image &image, const char *role) {
        if (image.width != plate.width || image.height != plate.height) {
            refuse(TEXQ_ERROR_ARGUMENT, role, " is ", image.width, "x", image.height,
                   ", but destination is ", plate.width, "x", plate.height);
        }
        if (has_alpha(image.format) && image.format.alpha == Alpha::data) {
            refuse(TEXQ_ERROR_ARGUMENT, "the alpha of ", role,
                   " is data; it must be straight or premultiplied");
        }
    };
    if (mask && mask->format.channels != 1) {
        refuse(TEXQ_ERROR_ARGUMENT, "mask has ", mask->format.channels,
               " channels; it must have 1");
    }
    check(source, "source");
    check(mask.value_or(plate), mask ? "mask" : "destination");
    check(plate, "destination");
    if (source.format.colour_channels() > plate.format.colour_channels()) {
        refuse(TEXQ_ERROR_ARGUMENT, "source is in colour, but destination is grey");
    }
}

// A span as packed, premultiplied floats.
struct LinearSpan {
    LinearSpan(const Kernels &kernels, const Image &image, int x, int y, int count)
        : format{TexelType::f32, image.format.channels, false,
                 has_alpha(image.format) ? Alpha::premultiplied : Alpha::data} {
        convert_span(kernels, {image.format, image.at(x, y), image.span_stride(image.width == 1)},
                     strided(), count);
    }

    Strided strided() {
        return {format, reinterpret_cast<std::byte *>(values.data()), format.texel_bytes()};
    }

    [[nodiscard]] bool is_nothing(int i) const {
        const auto *const bytes = reinterpret_cast<const std::byte *>(values.data());
        return has_alpha(format) && std::memcmp(bytes + i * format.texel_bytes(), Texel{}.data(),
                                                format.texel_bytes()) == 0;
    }

    Format format;
    SpanOf<float, 4> values{};
};

void composite_span(const Kernels &kernels, const Image &source, const std::optional<Image> &mask,
                    const Image &plate, int x, int y, int count) {
    static constexpr auto ones = filled_span(1.0F);
    std::optional<LinearSpan> masked;
    const float *const shares =
        mask ? masked.emplace(kernels, *mask, x, y, count).values.data() : ones.data();
    if (std::count(shares, shares + count, 0.0F) == count) {
        return;
    }
    const LinearSpan top(kernels, source, x, y, count);
    LinearSpan under(kernels, plate, x, y, count);
    const int slots = top.format.channels;
    const float *const alpha = has_alpha(top.format) ? &top.values[slots - 1] : ones.data();
    const int alpha_slots = has_alpha(top.format) ? slots : 1;
    const int channels = plate.format.channels;
    for (int channel = 0; channel < channels; ++channel) {
        const bool is_alpha = channel == plate.format.colour_channels();
        kernels.lay_over(Arg(is_alpha ? alpha : &top.values[slots < 3 ? 0 : channel]), Arg(alpha),
                         Arg(shares), Arg(&under.values[channel]), is_alpha ? alpha_slots : slots,
                         alpha_slots, 1, channels,
                         Arg(&under.values[channel], whole_blocks(count), channels));
    }
    const std::ptrdiff_t bytes = plate.format.texel_bytes();
    SpanOf<std::byte, largest_texel_bytes> laid;
    convert_span(kernels, under.strided(), {plate.format, laid.data(), bytes}, count);
    for (int i = 0; i < count; ++i) {
        if (shares[i] != 0 && !top.is_nothing(i)) {
            std::memcpy(plate.at(x, y) + i * plate.span_stride(plate.width == 1), &laid[i * bytes],
                        bytes);
        }
    }
}

} // namespace

void composite(Context &context, const Image &source, const std::optional<Image> &mask,
               const Image &plate) {
    check_layers(source, mask, plate);
    context.for_each_band(plate.width, plate.height, [&](int first, int end) {
        for_each_span_of(plate.width, first, end, [&](int x, int y, int count) {
            composite_span(context.kernels, source, mask, plate, x, y, count);
        });
    });
}

} // namespace texq
