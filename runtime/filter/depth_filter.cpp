#include "runtime/filter/depth_filter.h"

namespace texq {

void DepthFilter::filter(Blender &blender, std::byte *results) {
    const int count = samples_.count;
    const bool mixes =
        range_of_halves(sampler_.kernels(), samples_.details, count, 255)[0].most > 0;
    if (!mixes) {
        std::ignore = blender.blend(place(0), results);
        return;
    }
    mix_levels(blender, results);
    if (sampler_.format().floating() && sampler_.result() == sampler_.format()) {
        // Mixing keeps every value but a NaN's payload, which a sample on one level may have.
        Results alone;
        std::ignore = blender.blend(place(0), alone.data());
        const std::ptrdiff_t bytes = sampler_.result().slot_bytes();
        for (int i = 0; i < count; ++i) {
            if (shares_[i] == box_axis_weight) {
                std::memcpy(results + i * bytes, &alone[i * bytes], bytes);
            }
        }
    }
}

// Out of line, so that its large frame is not on the stack when it is not needed.
[[gnu::noinline]] void DepthFilter::mix_levels(Blender &blender, std::byte *results) {
    ChannelSums sums(sampler_.kernels(), sampler_.format(), sampler_.result());
    SharedSums mixed(sums);
    for (const int later : {1, 0}) {
        blender.sum_generally(place(later), sums);
        mixed.add(shares_.data(), samples_.count);
    }
    mixed.finish(Ties::up, samples_.count, results);
}

Turns DepthFilter::place(int later) {
    const int count = samples_.count;
    const int last = static_cast<int>(sampler_.levels().size()) - 1;
    const auto locate = [&](const Locator &locator, const std::int32_t *u, const std::int32_t *v,
                            std::int32_t *x, std::int32_t *y) {
        const LevelParams params = locator.params();
        sampler_.kernels().place_probes_apart(Arg(&params), Arg(&sampler_.settings().rules), Arg(u),
                                              Arg(v), Arg(samples_.details), Arg(samples_.step_u),
                                              Arg(samples_.step_v), later, last, 1,
                                              Arg(x, Rows{1, count}), Arg(y, Rows{1, count}));
    };
    std::array<SpanOf<std::int32_t>, 3> at; // NOLINT(*-member-init)
    locate(sampler_.in_depth(), w_, w_, at[2].data(), at[1].data());
    locate(sampler_, samples_.u, samples_.v, at[0].data(), at[1].data());
    place_slices(at[0].data(), at[1].data(), at[2].data(), samples_.details, later);
    for (int side = 0; side < 2; ++side) {
        sides_[side] = {
            0, {&x_[side * count], &y_[side * count], count, {}, true}, nullptr, nullptr, true};
    }
    // A detail's fraction is the later slice's share.
    return {sides_,         count,   1,    details_.data(), {256 * last + 255, 0, 255}, true,
            slices_.data(), nullptr, count};
}

void DepthFilter::place_slices(const std::int32_t *x, const std::int32_t *y, const std::int32_t *z,
                               const std::int32_t *details, int later) {
    const LevelParams params = sampler_.in_depth().params();
    const Rows rows{2, samples_.count};
    sampler_.kernels().place_slices(
        Arg(&params), Arg(x), Arg(y), Arg(z), Arg(details), later,
        static_cast<int>(sampler_.levels().size()) - 1, Arg(x_.data(), rows), Arg(y_.data(), rows),
        Arg(slices_.data(), rows), Arg(details_.data(), rows), Arg(shares_.data(), rows));
}

void DepthFilter::find_indices(const std::int32_t *x, const std::int32_t *y, const std::int32_t *z,
                               std::byte *results) {
    const LevelParams params = sampler_.params();
    const int first = samples_.count;
    place_slices(x, y, z, span_of_zeros.data(), 0);
    sampler_.kernels().texel_index(Arg(&params), Arg(&x_[first]), Arg(&y_[first]),
                                   Arg(&slices_[first]), sampler_.settings().v_up,
                                   Arg(results, samples_.count));
}

} // namespace texq
