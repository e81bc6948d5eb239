#include "runtime/filter/bicubic.h"

#include "runtime/sample/gather.h"

namespace texq {

namespace {

// The texel that lies `across` and `down` from each centre's first tap.
void gather_neighbours(const Sampler &sampler, const Positions &centres, int across, int down,
                       std::byte *slots) {
    const LevelParams params = sampler.params(TexelFilter::bicubic);
    SpanOf<std::int32_t> x;
    SpanOf<std::int32_t> y;
    sampler.kernels().address(Arg(&params), Arg(centres.x), Arg(centres.y), across * subtexels,
                              down * subtexels, -subtexels, Arg(x, centres.count), Arg(y));
    Gather{sampler, {x.data(), y.data(), centres.count, {}, true}, 0}.nearest(slots);
}

} // namespace

// Out of line, so that its large frame is not on the stack when it is not needed.
[[gnu::noinline]] void filter_bicubic(const Sampler &sampler, const Positions &centres,
                                      BicubicRoom &room, std::byte *results) {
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
    sums.finish(Ties::up, count, results);
}

} // namespace texq
