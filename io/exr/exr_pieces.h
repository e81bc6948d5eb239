// An EXR's texels, as they are asked for.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Whether the streams can take a part that is stored in this way.
bool can_defer_exr(const Imf::Header &header, const Streams &streams);

// The first levels of one layer, whose `levels` are ignored.
std::vector<Pixels> defer_exr_layer(const std::filesystem::path &path, int part,
                                    const Imf::Header &header, const Layer &layer,
                                    const TexelFormat &format, int levels,
                                    const std::shared_ptr<Streams> &streams);

} // namespace texq
