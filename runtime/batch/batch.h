#pragma once

#include "runtime/sample/sampler.h"

namespace texq {

// The sizes of a result, and of the slot that kernels write it to.
struct ResultBytes {
    std::ptrdiff_t own;
    std::ptrdiff_t slot;
};

// A sampler with the defaults of batches.
struct BatchSampler : Sampler {
    BatchSampler(const Texture &texture, const texq_sampler &settings, int result_type,
                 Reading reading);

    // On the caller's thread, for a count above 0.
    void sample_here(texq_batch batch) const;

    ResultBytes bytes;
};

// Whether its samples have more than u and v.
inline bool is_stack_batch(const Sampler &sampler, const texq_batch &batch) {
    return batch.directions != nullptr || batch.references != nullptr || batch.w != nullptr ||
           sampler.texture().slices() > 1;
}

void sample_batch(const Texture &texture, const texq_sampler &settings, texq_batch batch);

} // namespace texq
