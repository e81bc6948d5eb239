#include "cli/demo/studio.h"

#include "io/picture/rearrange.h"

namespace texq::cli {

texq_sampler sampler_of(int filter, int address) {
    return corpus::make_sampler(filter, address, address);
}

Pixels warped(texq_context *context, const Pixels &source, const texq_sampler &sampler,
              const corpus::Matrix &to_source, const Size &size) {
    Pixels result(size.width, size.height, source.format);
    const texq_image destination = result.image();
    const texq_warp_options inverse = corpus::warp_options(TEXQ_DESTINATION_TO_SOURCE);
    check(texq_warp(make_texture(context, source.image(), TEXQ_STORAGE_COPY).get(), &sampler,
                    to_source.data(), &inverse, &destination));
    return result;
}

Pixels stretched(texq_context *context, const Pixels &source, const texq_sampler &sampler,
                 const Size &size) {
    return warped(
        context, source, sampler,
        {1.0 * source.width / size.width, 0, 0, 0, 1.0 * source.height / size.height, 0, 0, 0, 1},
        size);
}

Pixels tiled_floor(texq_context *context, const Pixels &texture, int filter) {
    return warped(context, texture, sampler_of(filter, TEXQ_ADDRESS_WRAP),
                  {240, 0, -120.0 * panel_size.width, 0, 0, 57600, 0, 1, 6});
}

// Each row is blended with one of the backdrop, which has the rest of the alpha.
Pixels over(texq_context *context, const Pixels &picture, const Texel &backdrop) {
    const Pixels pairs =
        painted(picture.width, 2 * picture.height, picture.format, [&](int x, int y) {
            const Texel front = corpus::load(picture, x, y / 2);
            return y % 2 == 0 ? front
                              : Texel{backdrop[0], backdrop[1], backdrop[2], 255 - front[3]};
        });
    Pixels opaque(picture.width, picture.height, srgb8);
    copy_channels(stretched(context, pairs, sampler_of(TEXQ_FILTER_BILINEAR, TEXQ_ADDRESS_CLAMP),
                            {picture.width, picture.height}),
                  same_channels(3), opaque);
    return opaque;
}

} // namespace texq::cli
