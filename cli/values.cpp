#include "values.h"

#include "numbers.h"

#include <boost/algorithm/string.hpp>

#include <cmath>

namespace texq::cli {

namespace {

std::vector<std::string> pieces(const std::string &text, const char *separators) {
    std::vector<std::string> found;
    boost::split(found, text, boost::is_any_of(separators));
    for (std::string &piece : found) {
        boost::trim(piece);
    }
    return found;
}

} // namespace

std::string list_of(const Names &names, const char *between) {
    std::string list;
    for (const auto &[name, value] : names) {
        list += (list.empty() ? "" : between) + name;
    }
    return list;
}

void FlagText::refuse(const std::string &wanted) const {
    throw UsageError(flag + " takes " + wanted + ", not '" + text + "'");
}

std::vector<int> FlagText::choices(const Names &names, std::size_t most) const {
    std::vector<int> values;
    for (const std::string &piece : pieces(text, ",")) {
        const auto found = std::ranges::find_if(
            names, [&](const auto &entry) { return boost::iequals(entry.first, piece); });
        if (found == names.end() || values.size() == most) {
            refuse((most == 1 ? "one of " : "one or two of ") + list_of(names, ", "));
        }
        values.push_back(found->second);
    }
    return values;
}

int FlagText::choice(const Names &names) const {
    return choices(names, 1).front();
}

std::vector<double> FlagText::numbers(const std::vector<std::size_t> &counts,
                                      const std::string &form) const {
    std::vector<double> values;
    for (const std::string &piece : pieces(text, ",")) {
        const std::optional<double> value = parse_number(piece);
        if (!value) {
            refuse(form);
        }
        values.push_back(*value);
    }
    if (std::ranges::count(counts, values.size()) == 0) {
        refuse(form);
    }
    return values;
}

double FlagText::finite_number() const {
    const double value = numbers({1}, "a number").front();
    if (!std::isfinite(value)) {
        refuse("a finite number");
    }
    return value;
}

Size FlagText::size() const {
    const std::vector<std::string> sides = pieces(text, "xX");
    const auto side = [&](std::size_t index) {
        const double value = sides.size() == 2 ? parse_number(sides[index]).value_or(0) : 0;
        if (!(value >= 1 && value <= TEXQ_MAX_SIDE) || value != std::floor(value)) {
            refuse("WIDTHxHEIGHT, each from 1 to " + std::to_string(TEXQ_MAX_SIDE));
        }
        return static_cast<int>(value);
    };
    return {side(0), side(1)};
}

} // namespace texq::cli
