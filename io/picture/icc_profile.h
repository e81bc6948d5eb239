// ICC profiles, through Little CMS.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Nothing if it is absent or damaged, or is not for grey or RGB.
std::optional<Curve> curve_of_profile(const Bytes &bytes);

bool is_profile_for(const Bytes &profile, bool grey);

// Says what the tags do, for a curve that is sRGB, linear or a gamma. It is empty if the primaries
// allow no profile.
Bytes make_profile(const Tags &tags, bool linear, bool grey);

// `inks` has C, M, Y and K, in which 0 is full ink, and may have straight alpha after them.
ImageFile image_from_inks(const Pixels &inks, Tags tags, const MemoryBudget &budget);

// To sRGB, in place. The first three channels are L, a and b, in ICC's codes.
void convert_from_lab(ImageFile &image);

} // namespace texq
