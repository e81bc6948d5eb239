#include "runtime/filter/stack_filter.h"

#include <numeric>

namespace texq {

// Runs of blocks that lie on one slice are as quick as those of a flat texture.
void StackFilter::filter(const Samples &samples, std::byte *results) {
    constexpr int mixed = -1;
    const auto slice_of = [&](int first, int count) {
        const auto [least, most] = range_of(sampler_.kernels(), samples.slices + first, count);
        return least == most ? least : mixed;
    };
    if (const int slice = samples.slices == nullptr ? 0 : slice_of(0, samples.count);
        slice != mixed) {
        filter_on(slice, samples, results);
        return;
    }
    if (is_wide(sampler_.settings().rules.magnify) || is_wide(sampler_.settings().rules.minify)) {
        filter_sorted(samples, results);
        return;
    }
    for (int first = 0, end = 0; first < samples.count; first = end) {
        const int slice = slice_of(first, block_samples);
        for (end = first + block_samples;
             end < samples.count && slice_of(end, block_samples) == slice;) {
            end += block_samples;
        }
        std::byte *const to = results + first * sampler_.result().slot_bytes();
        if (slice == mixed) {
            use_slice(0);
            filter_.filter(samples.part(first, end - first), to);
        } else {
            filter_on(slice, samples.part(first, end - first), to);
        }
    }
}

void StackFilter::filter_on(int slice, Samples samples, std::byte *results) {
    use_slice(slice);
    samples.slices = nullptr;
    filter_.filter(samples, results);
}

// A window holds one slice, so the wide filters take each slice's samples in turn.
[[gnu::noinline]] void StackFilter::filter_sorted(const Samples &samples, std::byte *results) {
    constexpr int most = span_samples / 4;
    std::array<std::int32_t, span_samples> order{};
    std::int32_t *const end = order.data() + samples.count;
    std::iota(order.data(), end, 0);
    std::sort(order.data(), end, [&](int a, int b) {
        return std::pair(samples.slices[a], a) < std::pair(samples.slices[b], b);
    });
    const std::ptrdiff_t bytes = sampler_.result().slot_bytes();
    for (int first = 0, count = 0; first < samples.count; first += count) {
        const int slice = samples.slices[order[first]];
        for (count = 1; count < most && first + count < samples.count &&
                        samples.slices[order[first + count]] == slice;) {
            ++count;
        }
        const auto picked = [&]<typename T>(const T *values) {
            std::array<T, most> some{};
            for (int i = 0; i < whole_blocks(count); ++i) {
                some[i] = values[order[first + std::min(i, count - 1)]];
            }
            return some;
        };
        alignas(cache_line) std::array<std::byte, most * largest_texel_bytes> filtered;
        filter_on(slice,
                  {picked(samples.u).data(), picked(samples.v).data(),
                   picked(samples.details).data(), picked(samples.step_u).data(),
                   picked(samples.step_v).data(), whole_blocks(count)},
                  filtered.data());
        for (int i = 0; i < count; ++i) {
            std::memcpy(results + order[first + i] * bytes, &filtered[i * bytes], bytes);
        }
    }
}

} // namespace texq
