#pragma once

#include "runtime/texture/texture.h"

namespace texq {

void sample_batch(const Texture &texture, const texq_sampler &settings, texq_batch batch);

} // namespace texq
