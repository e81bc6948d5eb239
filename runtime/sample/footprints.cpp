#include "runtime/sample/footprints.h"

namespace texq {

void points_from_coordinates(const Locator &locator, int coordinate_type, const void *u,
                             const void *v, int count, Points &points) {
    const LevelParams params = locator.params();
    locator.kernels().batch_points[coordinate_type](
        Arg(&params), Arg(u), Arg(v), locator.settings().normalised,
        Arg(locator.settings().to_texels), Arg(points.u, count), Arg(points.v));
}

void Footprints::from_lods(const Locator &locator, const void *lods, int count) {
    const LevelParams params = locator.params();
    locator.kernels().footprint_of_lod[locator.settings().is_sharp() ? 1 : 0](
        Arg(&params), Arg(&locator.settings().rules),
        Arg(lods == nullptr ? span_of_zeros.data() : lods), Arg(details.data(), count), Arg(step_u),
        Arg(step_v), Arg(reported_lod));
}

void Footprints::from_derivatives(const Locator &locator, const Derivatives &derivatives,
                                  float u_scale, float v_scale, int count) {
    const LevelParams params = locator.params();
    const int with_probes = locator.settings().rules.anisotropy > 1 ? 1 : 0;
    locator.kernels().footprint_of_derivatives[locator.settings().is_sharp() ? 2 : with_probes](
        Arg(&params), Arg(&locator.settings().rules), Arg(derivatives.ux), Arg(derivatives.vx),
        Arg(derivatives.uy), Arg(derivatives.vy), u_scale, v_scale, Arg(details.data(), count),
        Arg(step_u), Arg(step_v), Arg(reported_lod));
}

Needs::Needs(const Locator &locator, const std::int32_t *details, int count) {
    const auto [lods, counts] = range_of_halves(locator.kernels(), details, count, UINT32_MAX);
    const LodRules &rules = locator.settings().rules;
    lod = lods;
    probes = std::max(counts.most, 1);
    filters = {counts.least == 0 ? rules.magnify : rules.minify,
               counts.most == 0 ? rules.magnify : rules.minify};
}

std::optional<TexelFilter> Needs::simple_filter() const {
    const bool simple = lod.most == 0 && probes == 1 && filters[0] == filters[1];
    return simple ? std::optional(filters[0]) : std::nullopt;
}

} // namespace texq
