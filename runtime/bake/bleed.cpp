// Clear texels take their colour from a half-size picture, whose own clear texels are filled first.
#include "runtime/bake/bleed.h"

#include "runtime/image/address_mode.h"
#include "runtime/image/convert.h"
#include "runtime/image/staged_span.h"
#include "runtime/resize/resize.h"

#include <atomic>

namespace texq {

namespace {

struct OwnedImage : Image {
    OwnedImage(const Context &context, int columns, int rows, const Format &texels)
        : Image{{nullptr, columns * texels.texel_bytes(), columns, rows}, texels},
          block(context.allocator.allocate(static_cast<std::size_t>(pitch) * rows)) {
        pixels = block.get();
    }

    Block block;
};

// Calls visit(x, y) on the context's threads for each texel whose alpha is zero, and counts them.
template <typename Visit>
std::int64_t for_each_clear(Context &context, const Image &image, const Visit &visit) {
    const Format &format = image.format;
    const std::ptrdiff_t bytes = format.channel_bytes();
    const std::uint32_t sign = format.floating() ? 1U << (8 * bytes - 1) : 0;
    std::atomic<std::int64_t> total = 0;
    for_each_span(context, image, [&](const StagedSpan &span) {
        std::int64_t found = 0;
        SpanOf<std::int8_t> flags;
        context.kernels.flag_range[bytes / 2](Arg(&span.texels[(format.channels - 1) * bytes]),
                                              format.channels, ~sign, 0, 0,
                                              Arg(flags, span.padded));
        const int across = image.width == 1 ? 0 : 1;
        for (int index = 0; index < span.count; ++index) {
            if (flags[index] != 0) {
                visit(span.left + index * across, span.top + index * (1 - across));
                ++found;
            }
        }
        total += found;
    });
    return total;
}

void resample(Context &context, const Image &source, int kernel,
              const std::array<AddressMode, 2> &modes, const Image &destination) {
    texq_resize_options options{};
    options.kernel = kernel;
    const Texel unused{};
    resize_on_cpu(context, {source, modes[0], modes[1], &unused},
                  Scaling::of(options, source, destination), destination);
}

void fill_clear(Context &context, const Image &image, const std::array<AddressMode, 2> &modes) {
    const std::int64_t clear = for_each_clear(context, image, [](int, int) {});
    if (clear == 0 || clear == std::int64_t{image.width} * image.height) {
        return;
    }
    Format unweighted = image.format;
    unweighted.alpha = Alpha::data;
    const OwnedImage colours(context, std::max(1, image.width / 2), std::max(1, image.height / 2),
                             unweighted);
    {
        // In floats, so that the alpha of one faint texel lasts to the smallest picture.
        const OwnedImage smaller(context, colours.width, colours.height,
                                 image.format.as_linear_float());
        resample(context, image, TEXQ_RESIZE_BOX, modes, smaller);
        fill_clear(context, smaller, modes);
        convert(context, smaller, colours);
    }
    const OwnedImage fill(context, image.width, image.height, unweighted);
    resample(context, colours, TEXQ_RESIZE_TRIANGLE, modes, fill);
    with_texel_bytes(image.format.texel_bytes() - image.format.channel_bytes(), [&](auto size) {
        for_each_clear(context, image,
                       [&](int x, int y) { std::memcpy(image.at(x, y), fill.at(x, y), size); });
    });
}

} // namespace

void bleed(Context &context, const Image &image, const texq_bleed_options &options) {
    if (!image.format.straight()) {
        refuse(TEXQ_ERROR_ARGUMENT, "image is ", image.format,
               "; only straight alpha has clear texels whose colour is free");
    }
    std::array modes{address_mode(options.address_u, AddressMode::clamp, "address_u"),
                     address_mode(options.address_v, AddressMode::clamp, "address_v")};
    std::replace(modes.begin(), modes.end(), AddressMode::border, AddressMode::clamp);
    fill_clear(context, image, modes);
}

} // namespace texq
