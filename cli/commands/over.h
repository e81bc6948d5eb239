// `warp --over`.
#pragma once

#include "cli/job/options.h"
#include "io/shared/plan_cache.h"

namespace texq::cli {

// The output is the plate, with the warped input laid on it.
void warp_over(const Options &options, texq_context *context, PlanCache &plans);

} // namespace texq::cli
