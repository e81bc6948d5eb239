#include "runtime/filter/number_window.h"

#include <cstring>

namespace texq {

void NumberWindow::decode(int count) {
    const std::ptrdiff_t channels = sampler_.format().channels;
    // Packed at the end, so that spreading them out overwrites only those that are done.
    float *const packed = &numbers_[(4 - channels) * (count + 4)];
    codec_.decode(texels_.data(), count, packed);
    if (channels < 4) {
        // A texel's spare slots get the next texel's numbers.
        std::fill_n(packed + channels * count, 4, 0.0F);
        float *const slots = numbers_.data();
#pragma GCC unroll 4
        for (std::ptrdiff_t texel = 0; texel < count; ++texel) {
            std::memcpy(slots + 4 * texel, packed + channels * texel, number_slot_bytes);
        }
    }
    // An ellipse's last run may end past the window, with no weight.
    std::fill_n(&numbers_[std::size_t{4} * count], 4 * (ellipse_run + 1), 0.0F);
}

void NumberWindow::encode(float *slots, int count, std::byte *results) const {
    const int kept = slots_for(sampler_.format().channels);
    if (kept < 4) {
        const std::ptrdiff_t bytes = kept * std::ptrdiff_t{sizeof(float)};
        copy_items(slots + 4, number_slot_bytes, slots + kept, bytes, bytes, count - 1);
    }
    codec_.encode(slots, kept, count, results);
}

} // namespace texq
