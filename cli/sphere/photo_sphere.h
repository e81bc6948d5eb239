// The XMP that cameras write into 360 photographs, whose properties start with GPano.
#pragma once

#include "io/picture/image_file.h"

namespace texq::cli {

// The equirect that a picture of that size was cut from, with the picture's corner at 0, 0.
std::optional<Window> whole_sphere(const std::string &xmp, int width, int height);

// Makes the properties true of a whole equirect of that size, or with none takes them out.
// Returns whether any was lost.
bool refit_photo_sphere(std::string &xmp, const std::optional<Window> &equirect);

} // namespace texq::cli
