#include "runtime/filter/span_filter.h"

#include "runtime/filter/bicubic.h"
#include "runtime/filter/ellipses.h"

namespace texq {

// NOLINTNEXTLINE(misc-no-recursion): each call halves the span
void SpanFilter::filter(const Positions &at, TexelFilter kind, std::byte *results) {
    Reach reach{0, at, x_.data(), y_.data()};
    if (is_wide(kind)) {
        filter_wide(at, kind, results);
    } else if (kind == TexelFilter::nearest && sampler_.result() == sampler_.format()) {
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
    if (const std::optional<TexelFilter> kind = needs.simple_filter();
        kind && !samples.need_own_taps()) {
        filter_base(samples, *kind, results);
    } else if (sampler_.settings().is_sharp()) {
        filter_sharp(samples, results);
    } else {
        filter_probes(samples, needs, results);
        if (needs.filters[0] == TexelFilter::bicubic || needs.filters[1] == TexelFilter::bicubic) {
            filter_some_bicubic(samples, results);
        }
    }
}

WideFilter::Room SpanFilter::idle_room() {
    static_assert(sizeof(SlotSpan) <= sizeof x_);
    return {blender_.lend<NumberWindow::Texels>(), blender_.lend_offsets<SlotSpan>(),
            *new (x_.data()) SlotSpan, *new (y_.data()) SlotSpan};
}

// These are out of line, so that their large frames are on the stack only while they are needed.

[[gnu::noinline]] void SpanFilter::filter_base(const Samples &samples, TexelFilter kind,
                                               std::byte *results) {
    PositionSpan span;
    filter(locate_points(sampler_, kind, samples.u, samples.v, samples.count, span), kind, results);
}

[[gnu::noinline]] void SpanFilter::filter_some_bicubic(const Samples &samples, std::byte *results) {
    Results cubic;
    filter_base(samples, TexelFilter::bicubic, cubic.data());
    const LodRules &rules = sampler_.settings().rules;
    const std::ptrdiff_t bytes = sampler_.result().slot_bytes();
    for (int i = 0; i < samples.count; ++i) {
        if ((samples.details[i] >> detail_lod_bits == 0 ? rules.magnify : rules.minify) ==
            TexelFilter::bicubic) {
            std::memcpy(results + i * bytes, &cubic[i * bytes], bytes);
        }
    }
}

[[gnu::noinline]] bool SpanFilter::try_window(const Positions &at, TexelFilter kind,
                                              std::byte *results) {
    return WideFilter(sampler_, kind, idle_room()).filter(at, results);
}

[[gnu::noinline]] void SpanFilter::filter_sharp(const Samples &samples, std::byte *results) {
    hints().take(0);
    if (keeps_border(sampler_) && sees_only_border(sampler_, samples)) {
        fill_items(sampler_.border().data(), sampler_.format().slot_bytes(), results,
                   samples.count);
        return;
    }
    PositionSpan span;
    const Positions at =
        locate_points(sampler_, TexelFilter::sharp, samples.u, samples.v, samples.count, span);
    WideFilter(sampler_, TexelFilter::sharp, idle_room()).filter(samples, at, results);
    copy_sole_taps(at, samples.details, results);
}

void SpanFilter::filter_wide(const Positions &at, TexelFilter kind, std::byte *results) {
    hints().take(0);
    if ((kind == TexelFilter::bicubic && !has_fast_bicubic(sampler_)) ||
        !try_window(at, kind, results)) {
        for (int first = 0; first < at.count; first += span_samples) {
            filter_bicubic(
                sampler_,
                {at.x + first, at.y + first, std::min(span_samples, at.count - first), {}},
                blender_.lend<BicubicRoom>(), results + first * sampler_.result().slot_bytes());
        }
    }
    copy_sole_taps(at, nullptr, results);
}

// Arithmetic keeps every integer, but not a NaN's payload, so a tap with all the weight is copied.
void SpanFilter::copy_sole_taps(const Positions &at, const std::int32_t *details,
                                std::byte *results) const {
    const Format &format = sampler_.format();
    if (!format.floating() || sampler_.result() != format) {
        return;
    }
    const AddressedImage level = sampler_.addressed(0);
    for (int i = 0; i < at.count; ++i) {
        std::byte *const to = results + i * format.slot_bytes();
        if (at.x[i] == hidden_position) {
            std::memcpy(to, level.border, format.texel_bytes());
        } else if ((at.x[i] | at.y[i]) % subtexels == 0 &&
                   (details == nullptr || details[i] >> detail_lod_bits == 0)) {
            const int x = at.x[i] >> subtexel_bits;
            const int y = at.y[i] >> subtexel_bits;
            level.copy_window({{x, x}, {y, y}}, to);
        }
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
    const bool apart = coarser > finer + 1 || samples.need_own_taps() ||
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
                           apart,
                           samples.slices,
                           samples.references},
                          results);
}

} // namespace texq
