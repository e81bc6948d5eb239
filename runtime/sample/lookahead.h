#pragma once

#include "runtime/sample/gather.h"

namespace texq {

// Calls locate(n, at) and later draw(n, at, next) for spans 0 to count - 1. Each is located one
// turn early, so that its texels can load while the span before it is drawn.
template <typename Locate, typename Draw>
void with_lookahead(int count, const Locate &locate, const Draw &draw) {
    std::array<TapSpan, 2> located;
    locate(0, located[0]);
    for (int span = 0; span < count; ++span) {
        const int next = std::min(span + 1, count - 1);
        if (next != span) {
            locate(next, located[next % 2]);
        }
        draw(span, located[span % 2], located[next % 2]);
    }
}

} // namespace texq
