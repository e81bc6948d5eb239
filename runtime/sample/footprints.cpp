#include "runtime/sample/footprints.h"

namespace texq {

Footprints::Footprints(const Sampler &sampler, const void *lods, int samples) : count(samples) {
    const LevelParams params = sampler.params();
    sampler.kernels().footprint_of_lod(Arg(&params), Arg(&sampler.settings().rules),
                                       Arg(lods == nullptr ? span_of_zeros.data() : lods),
                                       Arg(lod, count), Arg(probes), Arg(filter), Arg(step_u),
                                       Arg(step_v), Arg(reported_lod));
    summarise(sampler.kernels());
}

Footprints::Footprints(const Sampler &sampler, const Derivatives &derivatives, float u_scale,
                       float v_scale, int samples)
    : count(samples) {
    const LevelParams params = sampler.params();
    sampler.kernels().footprint_of_derivatives(
        Arg(&params), Arg(&sampler.settings().rules), Arg(derivatives.ux), Arg(derivatives.vx),
        Arg(derivatives.uy), Arg(derivatives.vy), u_scale, v_scale, Arg(lod, count), Arg(probes),
        Arg(filter), Arg(step_u), Arg(step_v), Arg(reported_lod));
    summarise(sampler.kernels());
}

void Footprints::summarise(const Kernels &kernels) {
    lod_range = range_of(kernels, lod.data(), count);
    probe_range = range_of(kernels, probes.data(), count);
    filter_range = range_of(kernels, filter.data(), count);
}

std::optional<TexelFilter> Footprints::simple_filter() const {
    const auto kind = static_cast<TexelFilter>(filter_range.most);
    const bool simple = lod_range.most == 0 && probe_range.most == 1 &&
                        filter_range.least == filter_range.most && kind != TexelFilter::bicubic;
    return simple ? std::optional(kind) : std::nullopt;
}

} // namespace texq
