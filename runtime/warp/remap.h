// The calls that read and write ST-maps.
#pragma once

#include "runtime/texture/texture.h"

namespace texq {

void remap(const Texture &texture, const texq_sampler &settings, Image map,
           const Image &destination);

// For a map that is to be written.
void check_float_map(const Image &map);

void fill_identity_map(Context &context, std::uint32_t flags, const Image &map);

} // namespace texq
