// Which of a source's tags an output gets: "Tags" in docs/files.md.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Leaves the tags that the output is to hold, and returns remarks on the rest.
Strings fit_tags(Tags &tags, const Pixels &texels, const WriteOptions &options);

} // namespace texq
