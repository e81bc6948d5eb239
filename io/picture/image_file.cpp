#include "io/picture/image_file.h"

#include "io/picture/channels.h"

#include <ImfStandardAttributes.h>

namespace texq {

ImageFile plain_image(std::vector<Pixels> levels, Tags tags) {
    for (Pixels &level : levels) {
        if (tags.curve && !level.format.floating()) {
            level.format.color = tags.curve->is_linear() ? TEXQ_COLOR_LINEAR : TEXQ_COLOR_SRGB;
        }
    }
    const Window whole{0, 0, levels.front().width, levels.front().height};
    const Strings names = usual_names(levels.front().format.channels);
    return {{{{{names, std::move(levels)}}, whole, whole, std::move(tags)}}, {}};
}

int envmap_of(const Tags &tags) {
    if (!tags.exr_header || !Imf::hasEnvmap(*tags.exr_header)) {
        return TEXQ_PROJECTION_FLAT;
    }
    return Imf::envmap(*tags.exr_header) == Imf::ENVMAP_CUBE ? TEXQ_PROJECTION_CUBE
                                                             : TEXQ_PROJECTION_EQUIRECT;
}

TexelFormat untagged_format(int type, int channels) {
    TexelFormat format{type, channels};
    const bool linear = format.floating() || (type == TEXQ_TYPE_U16 && channels <= 2);
    format.color = linear ? TEXQ_COLOR_LINEAR : TEXQ_COLOR_SRGB;
    format.alpha = format.has_alpha() ? TEXQ_ALPHA_STRAIGHT : TEXQ_ALPHA_DATA;
    return format;
}

} // namespace texq
