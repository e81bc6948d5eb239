#include "bench/shared/memory_floor.h"

#include <emmintrin.h>

#include <memory>

namespace texq::bench {

namespace {

struct alignas(64) Line {
    __m128i parts[4];
};

struct Buffers {
    std::vector<Line> from;
    std::vector<Line> to;
};

// Reads `reads` lines, each from a run of its own, for each line that it writes.
template <bool PastCache> void move_lines(Buffers &buffers, std::size_t ahead) {
    const Line *const from = buffers.from.data();
    Line *const to = buffers.to.data();
    const std::size_t lines = buffers.to.size();
    const std::size_t reads = buffers.from.size() / lines;
    for (std::size_t line = 0; line + ahead < lines; ++line) {
        // One load brings in the whole line.
        __m128i sum = _mm_setzero_si128();
        for (std::size_t run = 0; run < reads; ++run) {
            __builtin_prefetch(&from[run * lines + line + ahead]);
            sum ^= from[run * lines + line].parts[0];
        }
        if (!PastCache) {
            __builtin_prefetch(&to[line + ahead]);
        }
        for (__m128i &part : to[line].parts) {
            PastCache ? _mm_stream_si128(&part, sum) : _mm_store_si128(&part, sum);
        }
    }
    _mm_sfence();
}

} // namespace

std::vector<std::function<void()>> ways_to_move(Traffic traffic) {
    if (traffic.written == 0) {
        return {};
    }
    const auto buffers =
        std::make_shared<Buffers>(std::vector<Line>(traffic.read / sizeof(Line)),
                                  std::vector<Line>(traffic.written / sizeof(Line)));
    std::vector<std::function<void()>> ways;
    for (const std::size_t ahead : {0, 32}) {
        ways.emplace_back([=] { move_lines<false>(*buffers, ahead); });
        ways.emplace_back([=] { move_lines<true>(*buffers, ahead); });
    }
    return ways;
}

} // namespace texq::bench
