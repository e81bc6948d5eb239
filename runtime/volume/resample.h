#pragma once

#include "runtime/core/context.h"

namespace texq {

void resample(Context &context, const texq_volume *source, const double *matrix,
              const texq_resample_options &options, const texq_volume *destination);

void resample_at(Context &context, const texq_volume *source, const texq_volume *const *coordinates,
                 const texq_resample_options &options, const texq_volume *destination);

} // namespace texq
