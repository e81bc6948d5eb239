#include "cli/sphere/face_order.h"

#include "cli/job/name_patterns.h"
#include "cli/job/options.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <array>

namespace texq::cli {

namespace {

using Six = std::array<std::string, 6>;

struct Naming {
    bool shows_axes;
    std::array<std::string_view, 6> words; // in the cube's order
};

constexpr std::array<Naming, 7> namings{
    {{true, face_names},
     {true, {"xp", "xn", "yp", "yn", "zp", "zn"}},
     {true, {"posx", "negx", "posy", "negy", "posz", "negz"}},
     {true, {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"}},
     {false, {"right", "left", "top", "bottom", "front", "back"}},
     {false, {"right", "left", "up", "down", "front", "back"}},
     {false, {"rt", "lf", "up", "dn", "ft", "bk"}}}};

// The names in the cube's order, if they differ only in those words.
std::optional<Six> ordered_by(const Naming &naming, const Six &names) {
    const std::string_view first = std::ranges::min(naming.words);
    for (std::size_t at = names[0].find(first); at != std::string::npos;
         at = names[0].find(first, at + 1)) {
        Six ordered;
        std::ranges::transform(naming.words, ordered.begin(), [&](std::string_view word) {
            return std::string(names[0]).replace(at, first.size(), word);
        });
        if (std::ranges::is_permutation(ordered, names)) {
            return ordered;
        }
    }
    return std::nullopt;
}

} // namespace

bool undo_alphabetical_order(std::span<std::filesystem::path, 6> faces) {
    const std::vector given(faces.begin(), faces.end());
    Six names;
    std::ranges::transform(given, names.begin(), [](const std::filesystem::path &path) {
        return boost::to_lower_copy(path.string());
    });
    if (!std::ranges::is_sorted(names)) {
        return false;
    }
    for (const Naming &naming : namings) {
        const std::optional<Six> ordered = ordered_by(naming, names);
        if (!ordered) {
            continue;
        }
        if (!naming.shows_axes) {
            throw UsageError("the faces from " + given[0].string() +
                             " on are in alphabetical order; list them as +X -X +Y -Y +Z -Z, which "
                             "is often right, left, top, bottom, front and back");
        }
        std::ranges::transform(*ordered, faces.begin(), [&](const std::string &name) {
            return given[std::ranges::find(names, name) - names.begin()];
        });
        return true;
    }
    return false;
}

} // namespace texq::cli
