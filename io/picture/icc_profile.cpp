#include "io/picture/icc_profile.h"

#include "io/picture/curves.h"
#include "io/picture/primaries.h"
#include "io/picture/rearrange.h"

#include <lcms2.h>

namespace texq {

namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

Profile owned(cmsHPROFILE profile) {
    return {profile, cmsCloseProfile};
}

Profile open_profile(const Bytes &bytes) {
    return owned(bytes.empty() ? nullptr : cmsOpenProfileFromMem(bytes.data(), bytes.size()));
}

// Null if the profile is, or does not fit the format.
Transform transform(const Profile &from, cmsUInt32Number from_format, const Profile &to,
                    cmsUInt32Number to_format, cmsUInt32Number flags) {
    return {from ? cmsCreateTransform(from.get(), from_format, to.get(), to_format,
                                      INTENT_RELATIVE_COLORIMETRIC, flags)
                 : nullptr,
            cmsDeleteTransform};
}

// With no profile, each ink takes its share of what black leaves: the same sum as premultiplying.
void multiply_inks(const Pixels &inks, const Pixels &colours) {
    const ContextHandle context = make_context("auto", 1);
    const Pixels straight(inks.width, 1,
                          {inks.format.type, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_STRAIGHT});
    const Pixels product(inks.width, 1,
                         {inks.format.type, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_PREMULTIPLIED});
    for (int y = 0; y < inks.height; ++y) {
        copy_channels(inks.rows(y, 1), same_channels(4), straight);
        convert(context.get(), straight, product);
        copy_channels(product, {0, 1, 2, kept_channel}, colours.rows(y, 1));
    }
}

} // namespace

std::optional<Curve> curve_of_profile(const Bytes &bytes) {
    const Profile profile = open_profile(bytes);
    const Transform to_light =
        transform(profile, is_profile_for(bytes, true) ? TYPE_GRAY_DBL : TYPE_RGB_DBL,
                  owned(cmsCreateXYZProfile()), TYPE_XYZ_DBL, cmsFLAGS_NOOPTIMIZE);
    if (!to_light) {
        return std::nullopt;
    }
    std::array<char, 80> name{};
    cmsGetProfileInfoASCII(profile.get(), cmsInfoDescription, "en", "US", name.data(),
                           name.size() - 1);
    return measured_curve(
        [&](double code) {
            const std::array grey{code, code, code};
            cmsCIEXYZ light{};
            cmsDoTransform(to_light.get(), grey.data(), &light, 1);
            return light.Y;
        },
        "that of the ICC profile '" + std::string(name.data()) + "'");
}

bool is_profile_for(const Bytes &profile, bool grey) {
    const Profile opened = open_profile(profile);
    return opened && cmsGetColorSpace(opened.get()) == (grey ? cmsSigGrayData : cmsSigRgbData);
}

Bytes make_profile(const Tags &tags, bool linear, bool grey) {
    constexpr int srgb_kind = 4;
    constexpr std::array srgb_terms{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const Curve *const other = tags.other_curve();
    const double gamma = other == nullptr ? 0 : other->gamma;
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        linear || gamma > 0 ? cmsBuildGamma(nullptr, linear ? 1 : gamma)
                            : cmsBuildParametricToneCurve(nullptr, srgb_kind, srgb_terms.data()),
        cmsFreeToneCurve);
    const Chromaticities xy = tags.chromaticities.value_or(srgb_primaries.xy);
    const cmsCIExyY white{xy[6], xy[7], 1};
    const cmsCIExyYTRIPLE primaries{{xy[0], xy[1], 1}, {xy[2], xy[3], 1}, {xy[4], xy[5], 1}};
    const std::array curves{curve.get(), curve.get(), curve.get()};
    const Profile profile = owned(grey ? cmsCreateGrayProfile(cmsD50_xyY(), curve.get())
                                       : cmsCreateRGBProfile(&white, &primaries, curves.data()));
    cmsUInt32Number length = 0;
    if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &length) == 0) {
        return {};
    }
    Bytes bytes(length);
    cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
    // Files hold no timestamp, so every profile dates from the start of 2000.
    constexpr int date_offset = 24;
    std::ranges::copy(Bytes{0x07, 0xD0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0}, bytes.begin() + date_offset);
    return bytes;
}

ImageFile image_from_inks(const Pixels &inks, Tags tags, const MemoryBudget &budget) {
    const int extra = inks.format.channels - 4;
    const Pixels colours =
        budget.allocate(inks.width, inks.height, untagged_format(inks.format.type, 3 + extra));
    copy_channels(inks, {kept_channel, kept_channel, kept_channel, 4}, colours);
    const cmsUInt32Number layout = BYTES_SH(inks.format.channel_bytes()) | EXTRA_SH(extra);
    const Transform to_srgb =
        transform(open_profile(tags.icc_profile),
                  COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | FLAVOR_SH(1) | layout,
                  owned(cmsCreate_sRGBProfile()), COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | layout,
                  cmsFLAGS_BLACKPOINTCOMPENSATION);
    for (int y = 0; to_srgb && y < inks.height; ++y) {
        cmsDoTransform(to_srgb.get(), inks.row(y), colours.row(y), inks.width);
    }
    if (!to_srgb) {
        multiply_inks(inks, colours);
    }
    tags.icc_profile.clear();
    tags.curve = Curve{};
    ImageFile image = plain_image({colours}, std::move(tags));
    image.remarks.emplace_back(to_srgb ? "converted its CMYK to sRGB through its ICC profile"
                                       : "assumed ideal inks in converting its CMYK to sRGB, since "
                                         "it has no ICC profile for them");
    return image;
}

void convert_from_lab(ImageFile &image) {
    const TexelFormat format = image.picture().format();
    const cmsUInt32Number layout =
        CHANNELS_SH(3) | BYTES_SH(format.channel_bytes()) | EXTRA_SH(format.channels - 3);
    const Transform to_srgb = transform(
        owned(cmsCreateLab4Profile(nullptr)), COLORSPACE_SH(PT_Lab) | layout,
        owned(cmsCreate_sRGBProfile()), COLORSPACE_SH(PT_RGB) | layout, cmsFLAGS_NOOPTIMIZE);
    if (!to_srgb) {
        throw std::bad_alloc();
    }
    Part &part = image.parts.front();
    for (Pixels &level : part.layers.front().levels) {
        for (int y = 0; y < level.height; ++y) {
            cmsDoTransform(to_srgb.get(), level.row(y), level.row(y), level.width);
        }
        level.format.color = TEXQ_COLOR_SRGB;
    }
    part.tags.icc_profile.clear();
    part.tags.chromaticities.reset();
    part.tags.curve = Curve{};
    image.remarks.emplace_back("converted its CIE Lab to sRGB");
}

} // namespace texq
