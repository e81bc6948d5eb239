#pragma once

#include "cli/job/job.h"

namespace texq::cli {

// The levels of one face or layer, down to 1x1.
int full_level_count(const Part &part);

// A lone channel is taken for a mask.
bool has_coverage(const Job &job, const Layer &layer);

// Gives each of the job's layers the size and the levels that the flags ask for.
void build_chains(Job &job);

} // namespace texq::cli
