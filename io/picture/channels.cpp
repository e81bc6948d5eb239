#include "io/picture/channels.h"

#include <boost/algorithm/string.hpp>

namespace texq {

namespace {

// Up to and including the last dot.
std::string prefix_of(const std::string &name) {
    return name.substr(0, name.rfind('.') + 1);
}

bool is_called(const std::string &name, std::string_view last_word) {
    return boost::iequals(name.substr(prefix_of(name).size()), last_word);
}

// The place of red, green or blue, else 3.
int colour_place(const std::string &name) {
    constexpr std::array<std::string_view, 6> words{"R", "red", "G", "green", "B", "blue"};
    const auto *const found =
        std::ranges::find_if(words, [&](std::string_view word) { return is_called(name, word); });
    return static_cast<int>(found - words.begin()) / 2;
}

bool is_alpha(const std::string &name) {
    return is_called(name, "A") || is_called(name, "alpha");
}

// Moves the first name that fits, if any, to the end of `group`.
template <typename Fits> void take(Strings &names, Strings &group, const Fits &fits) {
    if (const auto found = std::ranges::find_if(names, fits); found != names.end()) {
        group.push_back(*found);
        names.erase(found);
    }
}

Strings take_group(Strings &names) {
    Strings group;
    Strings alpha;
    take(names, alpha, is_alpha);
    for (int place = 0; place < 3; ++place) {
        take(names, group, [&](const std::string &name) { return colour_place(name) == place; });
    }
    const bool has_x =
        std::ranges::any_of(names, [](const std::string &name) { return is_called(name, "X"); });
    if (group.empty() && !has_x) {
        take(names, group, [](const std::string &name) { return is_called(name, "Y"); });
    }
    if (group.empty()) {
        const auto end = names.begin() + std::min(std::ssize(names), 4 - std::ssize(alpha));
        group.assign(names.begin(), end);
        names.erase(names.begin(), end);
    }
    group.insert(group.end(), alpha.begin(), alpha.end());
    return group;
}

// Lower is likelier.
int unlikeliness(const Strings &group) {
    const std::string prefix = prefix_of(group.front());
    const bool colour = colour_place(group.front()) < 3 || is_called(group.front(), "Y");
    const bool main =
        prefix.empty() || boost::iends_with(prefix, "combined.") || boost::iequals(prefix, "rgba.");
    return (colour ? 0 : 4) + (main ? 0 : 2) + (prefix.empty() ? 0 : 1);
}

} // namespace

Strings usual_names(int channels) {
    return std::array<Strings, 4>{
        {{"Y"}, {"Y", "A"}, {"R", "G", "B"}, {"R", "G", "B", "A"}}}[channels - 1];
}

bool ends_with_alpha(const Strings &names) {
    return names.size() % 2 == 0 && is_alpha(names.back());
}

std::vector<Strings> group_channels(const Strings &names) {
    std::vector<Strings> groups;
    for (Strings left = names; !left.empty();) {
        const std::string prefix = prefix_of(left.front());
        const auto siblings = std::ranges::stable_partition(
            left, [&](const std::string &name) { return prefix_of(name) != prefix; });
        for (Strings layer(siblings.begin(), siblings.end()); !layer.empty();) {
            groups.push_back(take_group(layer));
        }
        left.erase(siblings.begin(), siblings.end());
    }
    std::ranges::stable_sort(groups, {}, unlikeliness);
    return groups;
}

Strings picture_channels(const Strings &names, bool as_given) {
    as_given = as_given && names.size() <= 4;
    Strings picture = as_given ? names : group_channels(names).front();
    if (std::ssize(picture) - (is_alpha(picture.back()) ? 1 : 0) == 2) {
        const int first = colour_place(picture[0]);
        const int second = colour_place(picture[1]);
        const bool in_place = !as_given && first < 3 && second < 3;
        picture.insert(picture.begin() + (in_place ? 3 - first - second : 2), "");
    }
    return picture;
}

Strings ChannelChoice::among(const Strings &stored, const std::string &part) {
    if (wanted_.empty()) {
        return stored;
    }
    offered_.insert(offered_.end(), stored.begin(), stored.end());
    Strings chosen;
    for (const std::string &wanted : wanted_) {
        const bool exact = std::ranges::count(stored, wanted) > 0;
        Strings matches;
        std::ranges::copy_if(stored, std::back_inserter(matches), [&](const std::string &name) {
            return exact ? name == wanted
                         : boost::iequals(name, wanted) || boost::iequals(part, wanted) ||
                               boost::istarts_with(name, wanted + ".");
        });
        for (const Strings &group : group_channels(matches)) {
            found_.insert(wanted);
            std::ranges::copy_if(group, std::back_inserter(chosen), [&](const std::string &name) {
                return std::ranges::count(chosen, name) == 0;
            });
        }
    }
    return chosen;
}

void ChannelChoice::require_all_found() const {
    for (const std::string &wanted : wanted_) {
        if (!found_.contains(wanted)) {
            throw std::runtime_error("it has no channel, layer or part '" + wanted +
                                     "'; its channels are " + boost::join(offered_, ", "));
        }
    }
}

} // namespace texq
