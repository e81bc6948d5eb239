#include "io/picture/multiplied_codes.h"

namespace texq {

void change_alpha_of_codes(texq_context *context, Pixels &pixels, int alpha) {
    pixels.format.color = TEXQ_COLOR_LINEAR;
    narrow(context, pixels, {pixels.format.type, pixels.format.channels, TEXQ_COLOR_LINEAR, alpha});
    pixels.format.color = TEXQ_COLOR_SRGB;
}

bool read_layer_as(texq_context *context, Layer &layer, TexelFormat format, bool alpha_is_named) {
    const bool divides = layer.multiplied_codes && !alpha_is_named &&
                         format.alpha == TEXQ_ALPHA_PREMULTIPLIED &&
                         format.color == TEXQ_COLOR_SRGB;
    format.alpha = divides ? TEXQ_ALPHA_STRAIGHT : format.alpha;
    for (Pixels &level : layer.levels) {
        if (divides) {
            change_alpha_of_codes(context, level, TEXQ_ALPHA_STRAIGHT);
        }
        level.format = format;
    }
    return divides;
}

} // namespace texq
