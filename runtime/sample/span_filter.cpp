#include "runtime/sample/span_filter.h"

#include "runtime/sample/bicubic.h"

namespace texq {

// NOLINTNEXTLINE(misc-no-recursion): each call halves the span
void SpanFilter::filter(const Positions &at, TexelFilter kind, std::byte *results) {
    Reach reach{0, at, x_.data(), y_.data()};
    if (kind == TexelFilter::nearest && sampler_.result() == sampler_.format()) {
        blender_.copy(reach, results);
    } else if (!blender_.blend({{&reach, 1}, at.count}, results)) {
        const int half = whole_blocks(at.count / 2);
        for (const int first : {0, half}) {
            filter(measured(sampler_.kernels(), at.x + first, at.y + first,
                            first == 0 ? half : at.count - half, at.addressed),
                   kind, results + first * sampler_.result().slot_bytes());
        }
    }
}

void SpanFilter::filter(const Samples &samples, std::byte *results) {
    const Needs needs(sampler_, samples.details, samples.count);
    const auto cubics =
        std::count(needs.filters.begin(), needs.filters.end(), TexelFilter::bicubic);
    const std::optional<TexelFilter> kind = needs.simple_filter();
    if (!kind && cubics < 2) {
        filter_probes(samples, needs, results);
    }
    if (kind || cubics > 0) {
        filter_base(samples, kind.value_or(TexelFilter::bicubic),
                    cubics == 2 ? nullptr : samples.details, results);
    }
}

// Out of line, so that its positions are not on the stack under filter_probes().
[[gnu::noinline]] void SpanFilter::filter_base(const Samples &samples, TexelFilter kind,
                                               const std::int32_t *details, std::byte *results) {
    const bool cubic = kind == TexelFilter::bicubic;
    PositionSpan span;
    const Positions at = locate_points(sampler_, cubic ? TexelFilter::bilinear : kind, samples.u,
                                       samples.v, samples.count, span);
    if (cubic) {
        filter_bicubic(sampler_, at, details, blender_.lend<BicubicRoom>(), results);
    } else {
        filter(at, kind, results);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the span
void SpanFilter::filter_probes(const Samples &samples, const Needs &needs, std::byte *results) {
    if (try_probes(samples, needs, results)) {
        return;
    }
    const int half = whole_blocks(samples.count / 2);
    for (const int first : {0, half}) {
        const Samples part = samples.part(first, first == 0 ? half : samples.count - half);
        filter_probes(part, Needs(sampler_, part.details, part.count),
                      results + first * sampler_.result().slot_bytes());
    }
}

// False if the span should be halved.
bool SpanFilter::try_probes(const Samples &samples, const Needs &needs, std::byte *results) {
    const int last = static_cast<int>(sampler_.levels().size()) - 1;
    const int finer = std::min(needs.lod.least >> 8, last);
    const int coarser = std::min(needs.levels() - 1, last);
    const int sides = coarser > finer ? 2 : 1;
    const int positions = needs.probes * samples.count;
    // A half of a smooth span that reaches three levels may well reach only two.
    if (sides * positions > Blender::most_positions ||
        (coarser == finer + 2 && samples.count > span_samples / 4)) {
        return false;
    }
    const bool apart = coarser > finer + 1 ||
                       (coarser > 0 && sampler_.settings().has_mode(AddressMode::mirror_101));
    const Kernels &kernels = sampler_.kernels();
    const LevelParams params = sampler_.params();
    std::array<Reach, 2> reaches; // NOLINT(*-member-init)
    for (int side = 0; side < sides; ++side) {
        const int level = (apart ? 0 : finer) + sides - 1 - side;
        std::int32_t *const x = &x_[side * positions];
        std::int32_t *const y = &y_[side * positions];
        const Rows rows{needs.probes, samples.count};
        (apart ? kernels.place_probes_apart : kernels.place_probes)(
            Arg(&params), Arg(&sampler_.settings().rules), Arg(samples.u), Arg(samples.v),
            Arg(samples.details), Arg(samples.step_u), Arg(samples.step_v), level, last,
            needs.probes, Arg(x, rows), Arg(y, rows));
        Reach &reach = reaches[side] = {level, {x, y, positions, {}, apart}, x, y, apart};
        if (!apart) {
            // Every probe lies between its line's two ends.
            kernels.box_of(Arg(x), Arg(y), samples.count / block_samples, std::min(needs.probes, 2),
                           positions - samples.count, Arg(&reach.at.box));
        }
    }
    return blender_.blend({std::span(reaches).first(sides),
                           samples.count,
                           needs.probes,
                           samples.details,
                           {256 * last, apart ? 0 : 256 * finer, apart ? 255 : 511},
                           apart},
                          results);
}

} // namespace texq
