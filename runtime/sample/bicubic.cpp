#include "runtime/sample/bicubic.h"

#include "runtime/sample/gather.h"

namespace texq {

namespace {

// The texel that lies `across` and `down` from each centre's first tap.
void gather_neighbours(const Sampler &sampler, const Positions &centres, int across, int down,
                       std::byte *slots) {
    const LevelParams params = sampler.params();
    PositionSpan span;
    sampler.kernels().address(Arg(&params), Arg(centres.x), Arg(centres.y), across * subtexels,
                              down * subtexels, -subtexels, Arg(span.x, centres.count),
                              Arg(span.y));
    Gather{sampler, {span.x.data(), span.y.data(), centres.count, {}, true}, 0}.nearest(slots);
}

} // namespace

// Out of line, so that its large frame is not on the stack when it is not needed.
[[gnu::noinline]] void filter_bicubic(const Sampler &sampler, const Positions &centres,
                                      const std::int32_t *details, BicubicRoom &room,
                                      std::byte *results) {
    const int count = centres.count;
    const Format &format = sampler.format();
    ChannelSums sums(sampler.kernels(), format, sampler.result());
    auto &floors = room.floors;
    auto &taps = room.taps;
    const std::ptrdiff_t column_bytes = format.slot_bytes() * count;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            gather_neighbours(sampler, centres, column - 1, row - 1, &taps[column * column_bytes]);
        }
        sums.add(taps.data(), 4 * count,
                 [&](const double *numbers, const double *before, double *after, int which) {
                     sampler.kernels().add_cubic_row(Arg(numbers), Arg(centres.x), Arg(centres.y),
                                                     row, Arg(before), Arg(floors[which]),
                                                     Arg(after, count), Arg(floors[which]));
                 });
    }
    std::byte *const cubic = details == nullptr ? results : &taps[taps.size() / 2];
    sums.finish(Ties::up, count, cubic);

    const std::ptrdiff_t bytes = sampler.result().slot_bytes();
    // Arithmetic keeps every value but a NaN's payload, so a tap with all the weight is copied.
    if (format.floating() && sampler.result() == format) {
        gather_neighbours(sampler, centres, 0, 0, taps.data());
        for (int i = 0; i < count; ++i) {
            if ((centres.x[i] | centres.y[i]) % subtexels == 0) {
                std::memcpy(cubic + i * bytes, &taps[i * bytes], bytes);
            }
        }
    }
    const LodRules &rules = sampler.settings().rules;
    for (int i = 0; details != nullptr && i < count; ++i) {
        if ((details[i] >> detail_lod_bits == 0 ? rules.magnify : rules.minify) ==
            TexelFilter::bicubic) {
            std::memcpy(results + i * bytes, cubic + i * bytes, bytes);
        }
    }
}

} // namespace texq
