#include "cli/sphere/photo_sphere.h"

#include <cmath>
#include <map>
#include <regex>

namespace texq::cli {

namespace {

enum Group : std::uint8_t { name = 1, value };

// As an attribute or as an element. The bounds keep the matcher's recursion shallow.
std::sregex_iterator properties_in(const std::string &xmp) {
    static const std::regex property(
        R"re(<?\bGPano:(\w{1,64})(?:\s{0,64}=\s{0,64}["']|>)([^"'<]{0,256})(?:["']|</GPano:\1>))re");
    return {xmp.begin(), xmp.end(), property};
}

} // namespace

std::optional<Window> whole_sphere(const std::string &xmp, int width, int height) {
    std::map<std::string, double> numbers;
    for (const std::smatch &found :
         std::ranges::subrange(properties_in(xmp), std::sregex_iterator())) {
        numbers[found[name]] = std::strtod(found.str(value).c_str(), nullptr);
    }
    const double own_width = numbers["CroppedAreaImageWidthPixels"];
    const double scale = width / own_width;
    const auto scaled = [&](const char *property) { return std::round(numbers[property] * scale); };
    // An editor that changed the picture's shape has left them stale.
    if (!(own_width > 0 && std::abs(scaled("CroppedAreaImageHeightPixels") - height) <= 1)) {
        return std::nullopt;
    }
    const double across = scaled("FullPanoWidthPixels");
    const double down = scaled("FullPanoHeightPixels");
    const double left = scaled("CroppedAreaLeftPixels");
    const double top = scaled("CroppedAreaTopPixels");
    if (!(across >= width && down >= height && std::max(across, down) <= TEXQ_MAX_SIDE &&
          std::abs(left) <= across && top >= 0 && top + height <= down + 1)) {
        return std::nullopt;
    }
    return Window{-static_cast<int>(left < 0 ? left + across : left), -static_cast<int>(top),
                  static_cast<int>(across), static_cast<int>(down)};
}

bool refit_photo_sphere(std::string &xmp, const std::optional<Window> &equirect) {
    std::map<std::string, std::string> kept;
    if (equirect) {
        const std::string width = std::to_string(equirect->width);
        const std::string height = std::to_string(equirect->height);
        kept = {{"ProjectionType", "equirectangular"},  {"UsePanoramaViewer", "True"},
                {"FullPanoWidthPixels", width},         {"FullPanoHeightPixels", height},
                {"CroppedAreaImageWidthPixels", width}, {"CroppedAreaImageHeightPixels", height},
                {"CroppedAreaLeftPixels", "0"},         {"CroppedAreaTopPixels", "0"}};
    }
    std::string refitted;
    auto rest = xmp.cbegin();
    bool lost = false;
    for (const std::smatch &found :
         std::ranges::subrange(properties_in(xmp), std::sregex_iterator())) {
        const bool is_kept = kept.contains(found[name]);
        const auto &replaced = found[is_kept ? value : 0];
        refitted.append(rest, replaced.first).append(is_kept ? kept[found[name]] : "");
        rest = replaced.second;
        lost = lost || !is_kept;
    }
    xmp = refitted.append(rest, xmp.cend());
    return lost;
}

} // namespace texq::cli
