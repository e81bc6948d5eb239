// Changes to a level's own texels, in place.
#pragma once

#include "context.h"
#include "image.h"

#include <span>

namespace texq {

// `normals` is a TEXQ_NORMALS_* value.
void renormalise(Context &context, const Image &level, int normals);

// Gives `levels` the share of passing texels that `base` has.
void keep_coverage(Context &context, const Image &base, std::span<const Level> levels,
                   float cutoff);

// All but struct_size.
texq_nonfinite find_nonfinite(const Context &context, const Image &image);
void fix_nonfinite(const Context &context, const Image &image);

} // namespace texq
