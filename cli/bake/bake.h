// The steps of `mip` that make a texture ready for an engine, in the order that they are taken.
#pragma once

#include "cli/job/job.h"

namespace texq::cli {

// Both refuse flags that disagree.
void check_platform(const Options &options);
void check_sizes(const Options &options);

// --swizzle, --pack and --flip-green. The options learn whether the result is data.
void rearrange_channels(ImageFile &image, Options &options, texq_context *context,
                        const MemoryBudget &budget);

// Sets the options that --for stands for, given the picture.
void choose_for_platform(const ImageFile &image, Options &options, texq_context *context);

// Of one face or layer.
Size baked_size(const Part &part, const Options &options);
// Gives level 0 that size. `ways` say how each layer's chain will be made.
void fit_size(Job &job, const std::vector<texq_mip_options> &ways);

void bleed_levels(Job &job);

} // namespace texq::cli
