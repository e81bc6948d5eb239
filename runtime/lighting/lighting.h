// The calls for image-based lighting.
#pragma once

#include "runtime/texture/texture.h"

namespace texq {

void prefilter(const Texture &texture, const texq_prefilter_options &options,
               std::span<const Image> levels);
void find_harmonics(const Texture &texture, double *coefficients);
void fill_brdf_table(Context &context, const Image &table);

} // namespace texq
