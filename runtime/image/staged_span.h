// Walks over a level's texels a span at a time, as the general route's kernels want them.
#pragma once

#include "runtime/core/context.h"
#include "runtime/core/copy.h"
#include "runtime/image/image.h"

namespace texq {

// A copy of up to span_samples texels from (x, y), in slots and padded with zeros.
struct StagedSpan {
    // NOLINTNEXTLINE(*-member-init): `texels` is filled as far as it is read
    StagedSpan(const Image &image, int x, int y)
        : count(std::min(span_samples, image.width - x)), padded(whole_blocks(count)),
          format(image.format), home(image.at(x, y)) {
        stage_items(home, format.texel_bytes(), texels.data(), format.slot_bytes(),
                    format.texel_bytes(), count, padded);
    }

    void put_back() const {
        copy_items(texels.data(), format.slot_bytes(), home, format.texel_bytes(),
                   format.texel_bytes(), count);
    }

    SpanOf<std::byte, largest_texel_bytes> texels;
    int count;
    int padded;
    Format format;
    std::byte *home;
};

// Calls visit(span) on the context's threads.
template <typename Visit>
void for_each_span(Context &context, const Image &image, const Visit &visit) {
    context.for_each_band(image.width, image.height, [&](int first, int end) {
        for (int y = first; y < end; ++y) {
            for (int x = 0; x < image.width; x += span_samples) {
                StagedSpan span(image, x, y);
                visit(span);
            }
        }
    });
}

} // namespace texq
