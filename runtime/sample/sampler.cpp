#include "runtime/sample/sampler.h"

#include "runtime/image/general_route.h"
#include "runtime/image/srgb_tables.h"

#include <functional>

namespace texq {

// Everything is made in place: copying fields that were just written stalls a short batch.
Sampler::Sampler(const Texture &texture, const texq_sampler &settings, int default_filter,
                 AddressMode default_mode, const Format &result)
    : texture_(texture), settings_(settings, texture.levels()[0], default_filter, default_mode),
      result_(result), source_{{},
                               texture.layout(),
                               format().texel_bytes(),
                               settings_.mode_x == AddressMode::wrap,
                               settings_.mode_y == AddressMode::wrap,
                               texel_of(kernels(), format(), settings_.border, "border")},
      in_place_(result == format() &&
                        (source_.layout.offsets.pitch & (format().channel_bytes() - 1)) == 0
                    ? kernels().bilinear_in_place[index_for_rows(format())]
                    : nullptr) {
    if (settings_.v_up) {
        source_.layout.flip();
    }
    source_.layout.take_in_apron(settings_.mode_x, settings_.mode_y);
    use_levels(texture.levels());
    expect_levels(static_cast<int>(texture.levels().size()));
}

// With v up, the texture is turned over instead of the coordinates, which is exact in every mode.
void Sampler::use_levels(std::span<const Level> levels) {
    source_.levels = levels;
    if (settings_.v_up) {
        Levels &turned = flipped_.emplace();
        std::transform(levels.begin(), levels.end(), turned.begin(), std::mem_fn(&Level::flipped));
        source_.levels = std::span(turned).first(levels.size());
    }
}

LevelParams Sampler::params(TexelFilter kind) const {
    const Level &level = source_.levels[0];
    return {level.width,
            level.height,
            settings_.mode_x,
            settings_.mode_y,
            kind == TexelFilter::nearest ? 0 : 1,
            source_.layout.offsets};
}

void Sampler::filter(const TapSlice &at, TexelFilter kind, std::byte *results) const {
    if (kind == TexelFilter::nearest && result_ == format()) {
        gather_nearest(source_, at, results);
        return;
    }
    if (in_place_ == nullptr) {
        filter_gathered(at, results);
        return;
    }
    const auto filter_in_place = [&](const TapSlice &run, std::byte *to) {
        const TapPairs pairs = pairs_in_place(source_, run);
        in_place_(Arg(pairs.top), Arg(pairs.bottom), Arg(pairs.offset), Arg(run.ahead),
                  Arg(u8_of_linear16), Arg(run.x), Arg(run.y), Arg(to, run.count));
    };
    if (all_in_place(kernels(), at)) {
        filter_in_place(at, results);
        return;
    }
    for (int first = 0; first < at.count; first += block_samples) {
        const TapSlice block = at.part(first, block_samples);
        std::byte *const to = results + first * format().slot_bytes();
        if (all_in_place(kernels(), block)) {
            filter_in_place(block, to);
        } else {
            filter_gathered(block, to);
        }
    }
}

void Sampler::filter_gathered(const TapSlice &at, std::byte *results) const {
    const int index = index_for_slots(format());
    Quads quads;
    if (in_place_ != nullptr && format().slot_bytes() == 4) {
        const TapPairs pairs = gathered_pairs(kernels(), source_, at, quads.data());
        kernels().bilinear_in_place[index](Arg(pairs.top), Arg(pairs.bottom), Arg(pairs.offset),
                                           Arg(pairs.offset), Arg(u8_of_linear16), Arg(at.x),
                                           Arg(at.y), Arg(results, at.count));
        return;
    }
    gather_quads(source_, at, quads.data());
    if (auto *const bilinear = kernels().bilinear[index]; bilinear && result_ == format()) {
        bilinear(Arg(quads), Arg(&quads[2 * format().slot_bytes() * at.count]), Arg(u8_of_linear16),
                 Arg(at.x), Arg(at.y), Arg(results, at.count));
        return;
    }
    static constexpr auto whole_shares = filled_span<std::int32_t>(256);
    ChannelSums sums(kernels(), format(), result_);
    sums.add_probe(quads.data(), at.x, at.y, whole_shares, at.count);
    sums.finish(Ties::up, at.count, results);
    copy_sole_taps(quads.data(), 2, at.x, at.y, at.count, results, [](int) { return true; });
}

} // namespace texq
