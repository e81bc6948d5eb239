// Changes to a level's own texels, in place.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

#include <span>

namespace texq {

// `normals` is a TEXQ_NORMALS_* value.
void renormalise(Context &context, const Image &level, int normals);

// Gives `levels` the share of passing texels that `base` has. With `keeps_opaque`, too many
// passing texels are cured by lowering only those that must fail.
void keep_coverage(Context &context, const Image &base, std::span<const Level> levels, float cutoff,
                   bool keeps_opaque = false);

} // namespace texq
