// TIFF's associated alpha multiplies sRGB codes as they stand, and not the light.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Multiplies or divides such codes, in place.
void change_alpha_of_codes(texq_context *context, Pixels &pixels, int alpha);

// Gives a layer another colour space and alpha mode. Unless the user named that mode, multiplied
// codes are divided instead, so that their alpha is straight. Returns whether they were.
bool read_layer_as(texq_context *context, Layer &layer, TexelFormat format, bool alpha_is_named);

} // namespace texq
