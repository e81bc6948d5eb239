// What a job reads its texels as and writes them as, by docs/files.md and the flags.
#pragma once

#include "cli/job/options.h"
#include "io/output_files.h"

namespace texq::cli {

// Refuses a name that is no format's, and flags that do not fit the format.
Container output_container(const Options &options);

void require_map_output(const Options &options);

TexelFormat input_format(const Layer &stored, const Options &options);
// `other` is the input's curve, if that is neither sRGB nor linear.
TexelFormat output_format(const TexelFormat &input, Container container, const Options &options,
                          const Curve *other = nullptr);

// Such as "sRGB colour and straight alpha", or the parts of it that are asked for.
std::string meaning(const TexelFormat &format, bool colour, bool alpha);
// Such as "u8 with sRGB colour and straight alpha".
std::string describe(const TexelFormat &format);

} // namespace texq::cli
