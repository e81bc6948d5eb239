// The corpus's jobs for textures that have layers or a projection. Each takes only its format from
// the `image`.
#pragma once

#include "corpus/jobs.h"

namespace texq::corpus {

Pictures arrays(Engine &engine, const Pixels &image, Random &random);
Pictures directions(Engine &engine, const Pixels &image, Random &random);
Pictures reprojections(Engine &engine, const Pixels &image, Random &random);
Pictures lighting(Engine &engine, const Pixels &image, Random &random);

} // namespace texq::corpus
