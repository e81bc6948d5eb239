// The manual's pictures. Their inputs are made here, and the library does all the filtering.
#pragma once

#include "cli/demo/sheet.h"
#include "io/shared/names.h"

namespace texq::cli {

Names demo_names();

Pixels address_demo(texq_context *context);
// What each mode reads at the worked values of docs/arithmetic.md.
std::string address_table(texq_context *context, bool as_json);

// These two have no caption, to try commands on.
Pixels landscape_demo(texq_context *context);
Pixels sky_demo(texq_context *context);

Pixels projections_demo(texq_context *context);
Pixels spheres_demo(texq_context *context);
Pixels floor_demo(texq_context *context);
Pixels surfaces_demo(texq_context *context);
Pixels sharp_demo(texq_context *context);

// Wrong beside right, for docs/troubleshooting.md.
Pixels blocky_demo(texq_context *context);
Pixels shimmer_demo(texq_context *context);
Pixels perspective_demo(texq_context *context);
Pixels seam_demo(texq_context *context);
Pixels grazing_demo(texq_context *context);
Pixels dark_mips_demo(texq_context *context);
Pixels fringes_demo(texq_context *context);
Pixels foliage_demo(texq_context *context);

} // namespace texq::cli
