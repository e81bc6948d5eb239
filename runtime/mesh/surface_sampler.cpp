#include "runtime/mesh/surface_sampler.h"

#include "runtime/filter/span_filter.h"
#include "runtime/image/address_mode.h"

#include <utility>

namespace texq {

namespace {

// Mips that were filtered as sRGB, or weighted by alpha, are wrong for data.
const Texture &with_mips_of(const Texture &tagged, Texture &raw) {
    const bool mips_hold = !tagged.format().srgb && !tagged.format().straight();
    for (int level = 1; mips_hold && std::cmp_less(level, tagged.levels().size()); ++level) {
        raw.set_level(level, tagged.image(level).as_raw_data());
    }
    return raw;
}

Image raw_picture(const Texture &texture) {
    texture.require_whole("a mesh");
    return texture.picture().as_raw_data();
}

texq_sampler for_a_map(texq_sampler settings) {
    for (std::int32_t *mode : {&settings.address_u, &settings.address_v}) {
        *mode = *mode == TEXQ_ADDRESS_BORDER ? TEXQ_ADDRESS_CLAMP : *mode;
    }
    std::fill_n(settings.border, 4, 0);
    std::fill_n(settings.window, 4, 0);
    return settings;
}

} // namespace

SurfaceSampler::SurfaceSampler(const Texture &texture, const texq_sampler &settings,
                               const Format &result)
    : sampler_(texture, settings, TEXQ_FILTER_ANISOTROPIC, AddressMode::clamp, result) {
    texture.require_whole("a mesh");
    const Image base = texture.image(0);
    if (sampler_.lacks_mips()) {
        mips_.emplace(texture.context(), base, sampler_.settings().for_built_mips(),
                      full_chain(base));
        sampler_.use_levels(mips_->levels(), texture.apexes());
        sampler_.expect_levels(full_chain(base));
    }
    for (std::size_t term = 0; term < to_points_.size(); ++term) {
        to_points_[term] = sampler_.settings().to_texels[term] * point_unit /
                           (term < 2 ? counted_side(base.width, sampler_.settings().mode_x)
                                     : counted_side(base.height, sampler_.settings().mode_y));
    }
}

Footprints SurfaceSampler::footprints(const Derivatives &derivatives) const {
    const Settings &settings = sampler_.settings();
    Footprints found;
    if (settings.needs_footprints()) {
        found.from_derivatives(sampler_, derivatives, settings.texels_per_unit(0),
                               settings.texels_per_unit(1), span_samples);
    } else {
        found.from_lods(sampler_, nullptr, span_samples);
    }
    return found;
}

// Out of line, so that its large frame is never on the stack twice.
[[gnu::noinline]] void SurfaceSampler::filter(const ChannelSpan &u, const ChannelSpan &v,
                                              const Footprints &footprints,
                                              Results &results) const {
    const LevelParams params = sampler_.params();
    // Half as large as Points, on the deepest of all stacks.
    std::array<SpanOf<std::int32_t>, 2> points;
    sampler_.kernels().surface_points(Arg(&params), Arg(u), Arg(v), Arg(to_points_),
                                      Arg(points[0], span_samples), Arg(points[1]));
    SpanFilter(sampler_).filter(footprints.at(points[0].data(), points[1].data(), span_samples),
                                results.data());
}

DataMap::DataMap(const Texture &texture, const texq_sampler &settings)
    : raw_(texture.context().for_meshes(), raw_picture(texture), true, {}),
      reader_(with_mips_of(texture, raw_), for_a_map(settings), format().as_linear_float()) {}

} // namespace texq
