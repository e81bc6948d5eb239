// Walks over a level's texels a span at a time, as the general route's kernels want them.
#pragma once

#include "runtime/core/context.h"
#include "runtime/core/copy.h"
#include "runtime/image/image.h"

namespace texq {

// Calls visit(x, y, count) for the spans of some rows, which are upright if the width is 1.
template <typename Visit>
void for_each_span_of(int width, int first_row, int end_row, const Visit &visit) {
    for (int y = first_row; y < end_row; y += width == 1 ? span_samples : 1) {
        for (int x = 0; x < width; x += span_samples) {
            visit(x, y, std::min(span_samples, width == 1 ? end_row - y : width - x));
        }
    }
}

// A copy of up to span_samples texels from (x, y), in slots and padded with zeros.
struct StagedSpan {
    // NOLINTNEXTLINE(*-member-init): `texels` is filled as far as it is read
    StagedSpan(const Image &image, int x, int y, int texel_count)
        : left(x), top(y), count(texel_count), padded(whole_blocks(count)), format(image.format),
          home(image.at(x, y)), stride(image.span_stride(image.width == 1)) {
        stage_items(home, stride, texels.data(), format.slot_bytes(), format.texel_bytes(), count,
                    padded);
    }

    void put_back() const {
        copy_items(texels.data(), format.slot_bytes(), home, stride, format.texel_bytes(), count);
    }

    SpanOf<std::byte, largest_texel_bytes> texels;
    int left;
    int top;
    int count;
    int padded;
    Format format;
    std::byte *home;
    std::ptrdiff_t stride;
};

// Calls visit(span) on the context's threads.
template <typename Visit>
void for_each_span(Context &context, const Image &image, const Visit &visit) {
    context.for_each_band(image.width, image.height, [&](int first, int end) {
        for_each_span_of(image.width, first, end, [&](int x, int y, int count) {
            StagedSpan span(image, x, y, count);
            visit(span);
        });
    });
}

} // namespace texq
