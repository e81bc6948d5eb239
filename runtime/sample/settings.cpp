#include "runtime/sample/settings.h"

#include "runtime/core/arguments.h"
#include "runtime/image/address_mode.h"

#include <cmath>

namespace texq {

static_assert(static_cast<int>(TexelFilter::bicubic) == TEXQ_FILTER_BICUBIC);
static_assert(static_cast<int>(TexelFilter::opencv_lanczos4) == TEXQ_FILTER_OPENCV_LANCZOS4);
static_assert(static_cast<int>(MipFilter::linear) == TEXQ_MIP_LINEAR);
static_assert(static_cast<int>(Compare::greater_equal) == TEXQ_COMPARE_GREATER_EQUAL);

namespace {

std::int32_t fixed_lod(float lod, const char *name) {
    if (lod == 0) {
        return 0;
    }
    if (std::isnan(lod)) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is ", lod);
    }
    return static_cast<std::int32_t>(
        std::lrint(std::clamp<float>(lod, -farthest_lod, farthest_lod) * 256));
}

std::int32_t lod_limit(float lod, bool is_set, int otherwise, const char *name) {
    if (!is_set && lod != 0) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is ", lod, ", but its flag is not set");
    }
    return is_set ? fixed_lod(lod, name) : otherwise * 256;
}

// The filters after anisotropic are not made of parts that could be chosen apart.
void check_whole_filter(const texq_sampler &sampler, int filter) {
    const auto refuse_set = [&](std::int32_t value, const char *name) {
        if (value != 0) {
            refuse(TEXQ_ERROR_ARGUMENT, name, " is set, but ",
                   filter == TEXQ_FILTER_SHARP ? "the sharp filter has" : "OpenCV's filters have",
                   " none");
        }
    };
    refuse_set(sampler.mag_filter, "mag_filter");
    refuse_set(sampler.min_filter, "min_filter");
    if (filter != TEXQ_FILTER_SHARP) {
        refuse_set(sampler.mip_filter, "mip_filter");
        refuse_set(sampler.max_anisotropy, "max_anisotropy");
    }
}

LodRules lod_rules(const texq_sampler &sampler, int filter) {
    const bool is_oblong = filter == TEXQ_FILTER_ANISOTROPIC || filter == TEXQ_FILTER_SHARP;
    const bool has_mips = is_oblong || filter == TEXQ_FILTER_TRILINEAR;
    const TexelFilter usual = has_mips && filter != TEXQ_FILTER_SHARP
                                  ? TexelFilter::bilinear
                                  : static_cast<TexelFilter>(filter);
    if (filter >= TEXQ_FILTER_SHARP) {
        check_whole_filter(sampler, filter);
    }
    if (sampler.mag_filter == TEXQ_FILTER_TRILINEAR) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "mag_filter is trilinear; it must be nearest, bilinear or bicubic");
    }
    LodRules rules{
        .bias = fixed_lod(sampler.lod_bias, "lod_bias"),
        .least = lod_limit(sampler.min_lod, (sampler.flags & TEXQ_SAMPLER_MIN_LOD) != 0,
                           -farthest_lod, "min_lod"),
        .most = lod_limit(sampler.max_lod, (sampler.flags & TEXQ_SAMPLER_MAX_LOD) != 0,
                          farthest_lod, "max_lod"),
        .last_level = 0,
        .anisotropy = choice_or(is_oblong ? most_anisotropy : 1, sampler.max_anisotropy,
                                most_anisotropy, "max_anisotropy"),
        .magnify = choice_or(usual, sampler.mag_filter, TEXQ_FILTER_BICUBIC, "mag_filter"),
        .minify = choice_or(usual, sampler.min_filter, TEXQ_FILTER_BILINEAR, "min_filter"),
        .mip = choice_or(has_mips ? MipFilter::linear : MipFilter::none, sampler.mip_filter,
                         TEXQ_MIP_LINEAR, "mip_filter"),
    };
    if (rules.least > rules.most) {
        refuse(TEXQ_ERROR_ARGUMENT, "min_lod ", sampler.min_lod, " is above max_lod ",
               sampler.max_lod);
    }
    // Bicubic is a single probe on level 0.
    if (rules.minify == TexelFilter::bicubic &&
        (rules.mip != MipFilter::none || rules.anisotropy > 1)) {
        rules.minify = TexelFilter::bilinear;
    }
    return rules;
}

} // namespace

Settings::Settings(const texq_sampler &sampler, const Level &base, int default_filter,
                   AddressMode default_mode, std::optional<ProjectionKind> projection)
    : rules(lod_rules(sampler, choice_or(default_filter, sampler.filter,
                                         TEXQ_FILTER_OPENCV_LANCZOS4, "filter"))),
      mode_x(address_mode(sampler.address_u, default_mode, "address_u")),
      mode_y(address_mode(sampler.address_v, default_mode, "address_v")),
      v_up((sampler.flags & TEXQ_SAMPLER_V_UP) != 0),
      nan_coordinate((sampler.flags & TEXQ_SAMPLER_NAN_OUTSIDE) != 0 ? -INFINITY : 0),
      border(std::to_array(sampler.border)),
      mip_kernel(in_range(sampler.mip_kernel, 0, TEXQ_KERNEL_KAISER, "mip_kernel")),
      compare(choice_or(Compare::none, sampler.compare, TEXQ_COMPARE_GREATER_EQUAL, "compare")) {
    check_flags(sampler.flags, 2 * TEXQ_SAMPLER_NAN_OUTSIDE - 1);
    if (compare != Compare::none && (is_wide(rules.magnify) || is_wide(rules.minify))) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "a comparison needs a nearest, bilinear, trilinear or anisotropic filter");
    }
    if (projection) {
        set_projection(sampler, *projection);
    }
    set_coordinates(sampler, base);
}

void Settings::set_projection(const texq_sampler &sampler, ProjectionKind projection) {
    constexpr std::uint32_t for_coordinates = TEXQ_SAMPLER_V_UP | TEXQ_SAMPLER_CORNER_ALIGNED |
                                              TEXQ_SAMPLER_TEXELS | TEXQ_SAMPLER_NAN_OUTSIDE;
    if (projection == ProjectionKind::flat) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture has no projection, so it shows no directions");
    }
    if ((sampler.flags & for_coordinates) != 0 ||
        std::to_array(sampler.window) != std::array<std::int32_t, 4>{}) {
        refuse(
            TEXQ_ERROR_ARGUMENT,
            "directions cannot use a window, v up, corner alignment, texel units or NaN outside");
    }
    using enum AddressMode;
    constexpr std::array<AddressMode, projection_kinds> modes{
        clamp, poles, cube, cube, octahedral, AddressMode::border, clamp, AddressMode::border};
    mode_y = modes[static_cast<int>(projection)];
    mode_x = mode_y == poles ? wrap : mode_y;
}

void Settings::set_coordinates(const texq_sampler &sampler, const Level &base) {
    const bool texels = (sampler.flags & TEXQ_SAMPLER_TEXELS) != 0;
    const bool corners = (sampler.flags & TEXQ_SAMPLER_CORNER_ALIGNED) != 0;
    auto [left, top, width, height] = std::to_array(sampler.window);
    if ((left | top | width | height) == 0) {
        width = base.width;
        height = base.height;
    } else {
        in_range(width, 1, base.width - in_range(left, 0, base.width - 1, "the window's left"),
                 "the window's width");
        in_range(height, 1, base.height - in_range(top, 0, base.height - 1, "the window's top"),
                 "the window's height");
    }
    normalised = !texels && !corners && !has_mode(AddressMode::mirror_101) && width == base.width &&
                 height == base.height;
    origin = {left, v_up ? base.height - top - height : top};
    for (int axis = 0; const int side : {width, height}) {
        to_texels[2 * axis] = texels ? 1 : side - static_cast<int>(corners);
        to_texels[2 * axis + 1] = origin[axis] + (corners ? 0.5 : 0);
        ++axis;
    }
}

bool Settings::needs_footprints() const {
    return rules.mip != MipFilter::none || rules.anisotropy > 1 || rules.magnify != rules.minify ||
           is_sharp();
}

MipSettings Settings::for_built_mips() const {
    // A sampler blends in the border colour itself, so its levels must not hold it already.
    const auto without_border = [](AddressMode mode) {
        return mode == AddressMode::border || is_spherical(mode) ? AddressMode::clamp : mode;
    };
    return {mip_kernel, without_border(mode_x), without_border(mode_y)};
}

void refuse_comparison(const Settings &settings) {
    if (settings.compare != Compare::none) {
        refuse(TEXQ_ERROR_ARGUMENT, "compare is set, but only texq_sample() takes references");
    }
}

} // namespace texq
