#include "io/fit_tags.h"

#include "io/picture/codecs.h"
#include "io/picture/exif.h"
#include "io/picture/icc_profile.h"
#include "io/picture/primaries.h"

#include <boost/algorithm/string/join.hpp>

namespace texq {

namespace {

// For formats that can carry EXIF, XMP, a resolution and an ICC profile.
bool is_for_viewers(Container container) {
    return container == Container::png || container == Container::tiff ||
           is_for_delivery(container);
}

// Returns the names of what it drops.
Strings fit_colour(Tags &tags, const TexelFormat &format, const WriteOptions &options) {
    const Container container = options.container;
    const bool grey = format.channels < 3 && container != Container::webp;
    const bool holds_profile =
        is_for_viewers(container) && options.metadata != MetadataChoice::strip;
    Strings dropped;
    if (!tags.icc_profile.empty() && !(holds_profile && is_profile_for(tags.icc_profile, grey))) {
        tags.icc_profile.clear();
        dropped.emplace_back("ICC profile");
    }
    const Curve *const other = tags.other_curve();
    const bool linear = format.color == TEXQ_COLOR_LINEAR;
    const bool has_primaries = primaries_of(tags) != srgb_primaries;
    const bool has_gamma = other != nullptr && other->gamma > 0;
    const bool profile_has_curve =
        !tags.icc_profile.empty() && other != nullptr && other->cicp == 0;
    // Such formats have no other way to say these things.
    if (holds_profile && tags.icc_profile.empty() &&
        (is_for_delivery(container) ? linear || has_primaries || has_gamma
                                    : container == Container::tiff && has_gamma)) {
        tags.icc_profile = make_profile(tags, linear, grey);
    }
    if (is_for_delivery(container) && tags.icc_profile.empty() && has_primaries) {
        dropped.emplace_back("primaries");
    }
    if (is_for_delivery(container) && tags.icc_profile.empty() && linear) {
        dropped.emplace_back("tag for linear colour");
    }
    if (other != nullptr && !profile_has_curve && !(has_gamma && !tags.icc_profile.empty()) &&
        !(container == Container::png && (has_gamma || other->cicp != 0)) &&
        !(container == Container::ktx2 && other->khronos != 0)) {
        dropped.push_back("curve (" + other->name + ")");
        tags.curve.reset();
    }
    return dropped;
}

Strings names_in(const Metadata &metadata) {
    Strings names;
    for (const auto &[name, present] :
         {std::pair("EXIF", !metadata.exif.empty()), std::pair("XMP", !metadata.xmp.empty()),
          std::pair("resolution", metadata.per_inch.has_value())}) {
        if (present) {
            names.emplace_back(name);
        }
    }
    return names;
}

std::string in_words(Strings names) {
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : boost::join(names, ", ") + " and " + last;
}

} // namespace

Strings fit_tags(Tags &tags, const Pixels &texels, const WriteOptions &options) {
    Strings dropped = fit_colour(tags, texels.format, options);
    for (const std::string &name : tags.metadata.others) {
        if (std::ranges::count(dropped, name) == 0) {
            dropped.push_back(name);
        }
    }
    if (const Strings names = exr_only_attributes(tags);
        !names.empty() && options.container != Container::exr) {
        dropped.push_back("EXR attributes (" + boost::join(names, " ") + ")");
    }
    Strings remarks;
    const Strings names = names_in(tags.metadata);
    const bool could_hold =
        is_for_viewers(options.container) && options.metadata != MetadataChoice::strip;
    if (could_hold &&
        (options.metadata == MetadataChoice::keep || is_for_delivery(options.container))) {
        refresh_metadata(tags, texels);
    } else {
        tags.metadata = {};
        if (could_hold && !names.empty()) {
            remarks.push_back("left out its " + in_words(names) +
                              ", which --keep-metadata carries");
        } else {
            dropped.insert(dropped.end(), names.begin(), names.end());
        }
    }
    if (!dropped.empty()) {
        remarks.push_back("left out its " + in_words(dropped));
    }
    return remarks;
}

} // namespace texq
