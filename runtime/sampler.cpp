#include "sampler.h"

#include "planes.h"
#include "srgb_tables.h"

namespace texq {

Sampler::Sampler(const Texture &texture, const Settings &settings, const Format &result)
    : texture_(texture), settings_(settings), result_(result),
      source_{{},
              settings.v_up ? flipped(texture.interior()) : texture.interior(),
              format().texel_bytes(),
              settings.mode_x == AddressMode::wrap,
              settings.mode_y == AddressMode::wrap,
              border_texel(kernels(), format(), settings.border)} {
    use_levels(texture.levels());
    expect_levels(static_cast<int>(texture.levels().size()));
}

// With v up, the texture is turned over instead of the coordinates, which is exact in every mode.
void Sampler::use_levels(std::span<const Level> levels) {
    source_.levels = levels;
    if (settings_.v_up) {
        Levels &turned = flipped_.emplace();
        std::ranges::transform(levels, turned.begin(), &Level::flipped);
        source_.levels = std::span(turned).first(levels.size());
    }
}

Grid Sampler::grid(TexelFilter kind) const {
    const Level &level = source_.levels[0];
    return {level.width,
            level.height,
            settings_.mode_x,
            settings_.mode_y,
            kind == TexelFilter::nearest ? 0 : 1,
            source_.interior.layout};
}

void Sampler::filter(const Run &at, TexelFilter kind, std::byte *results) const {
    const bool own_format = result_ == format();
    if (kind == TexelFilter::nearest && own_format) {
        gather_nearest(source_, at, results);
        return;
    }
    auto *const in_place = kernels().bilinear_in_place[override_for_rows(format())];
    if (own_format && in_place && prepare_in_place(source_, at, format().channel_bytes())) {
        const Interior &interior = source_.interior;
        in_place(Arg(interior.base), Arg(interior.base + interior.layout.pitch), Arg(at.offset),
                 Arg(at.x), Arg(at.y), Arg(results, at.count));
        return;
    }
    Quads quads;
    gather_quads(source_, at, quads.data());
    if (auto *const bilinear = kernels().bilinear[override_for_slots(format())];
        bilinear && own_format) {
        bilinear(Arg(quads), Arg(&quads[2 * format().slot_bytes() * at.count]),
                 Arg(u8_of_narrow_light), Arg(at.x), Arg(at.y), Arg(results, at.count));
        return;
    }
    static constexpr auto whole_shares = filled_span<std::int32_t>(256);
    PlaneSums sums(kernels(), format(), result_);
    sums.add_probe(quads.data(), at.x, at.y, whole_shares, at.count);
    sums.finish(Ties::up, at.count, results);
    copy_sole_taps(quads.data(), 2, at.x, at.y, at.count, results, [](int) { return true; });
}

} // namespace texq
