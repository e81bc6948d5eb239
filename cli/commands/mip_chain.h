#pragma once

#include "cli/job/job.h"

namespace texq::cli {

// The levels of one face or layer, down to 1x1.
int full_level_count(const Part &part);

// Gives each of the job's layers the levels that the flags ask for.
void build_chains(Job &job);

} // namespace texq::cli
