#include "cli/flags/values.h"

#include "io/output_files.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string.hpp>

#include <cfloat>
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

std::optional<int> whole(const std::string &text, int least, int most) {
    const double value = parse_number(text).value_or(NAN);
    const bool fits = value >= least && value <= most && value == std::floor(value);
    return fits ? std::optional(static_cast<int>(value)) : std::nullopt;
}

// Empty unless there is one for each of `least`, and none is past the longest side.
std::vector<int> whole_numbers(const std::vector<std::string> &texts,
                               const std::vector<int> &least) {
    std::vector<int> values;
    for (std::size_t index = 0; texts.size() == least.size() && index < texts.size(); ++index) {
        const std::optional<int> value = whole(texts[index], least[index], TEXQ_MAX_SIDE);
        if (!value) {
            return {};
        }
        values.push_back(*value);
    }
    return values;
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
            constexpr std::array counts{"one of ", "one or two of ", "one to three of "};
            refuse(counts.at(most - 1) + list_of(names, ", "));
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

std::vector<double> FlagText::finite_numbers(std::size_t count, const std::string &form) const {
    const std::vector<double> values = numbers({count}, form);
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
        refuse(form);
    }
    return values;
}

double FlagText::finite_number() const {
    return finite_numbers(1, "a finite number").front();
}

double FlagText::share() const {
    const double value = finite_number();
    if (value < 0 || value > 1) {
        refuse("a number from 0 to 1");
    }
    return value;
}

Triple FlagText::triple() const {
    const std::vector<double> values = finite_numbers(3, "X,Y,Z");
    if (std::ranges::any_of(values, [](double value) { return std::abs(value) > FLT_MAX; })) {
        refuse("X,Y,Z in the range of a float");
    }
    return {values[0], values[1], values[2]};
}

std::vector<double> FlagText::colour() const {
    return numbers({1, 2, 3, 4}, "one to four numbers");
}

int FlagText::whole_number(int least, int most) const {
    const std::optional<int> value = whole(text, least, most);
    if (!value) {
        refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return *value;
}

Size FlagText::size() const {
    const std::vector<int> sides = whole_numbers(pieces(text, "xX"), {1, 1});
    if (sides.empty()) {
        refuse("WIDTHxHEIGHT, each from 1 to " + std::to_string(TEXQ_MAX_SIDE));
    }
    return {sides[0], sides[1]};
}

std::array<int, 3> FlagText::volume_size() const {
    const std::vector<int> sides = whole_numbers(pieces(text, "xX"), {1, 1, 1});
    if (sides.empty()) {
        refuse("WIDTHxHEIGHTxDEPTH, each from 1 to " + std::to_string(TEXQ_MAX_SIDE));
    }
    return {sides[0], sides[1], sides[2]};
}

Size FlagText::size_or_width(int aspect) const {
    if (text.find_first_of("xX") != std::string::npos) {
        return size();
    }
    const int width = whole_number(1, TEXQ_MAX_SIDE);
    return {width, (width + aspect - 1) / aspect};
}

Region FlagText::region() const {
    const std::vector<int> values = whole_numbers(pieces(text, ","), {0, 0, 1, 1});
    if (values.empty()) {
        refuse("X,Y,WIDTH,HEIGHT in whole pixels");
    }
    return {values[0], values[1], {values[2], values[3]}};
}

Frames FlagText::frames() const {
    constexpr int highest = 999'999'999;
    constexpr int most = 1'000'000;
    const std::vector<std::string> ends = pieces(text, "-");
    const std::optional<int> first = whole(ends.front(), 0, highest);
    const std::optional<int> last =
        whole(ends.back(), first.value_or(0), first.value_or(0) + most - 1);
    if (ends.size() > 2 || !first || !last) {
        refuse("FIRST-LAST, in rising order and up to a million frames");
    }
    return {*first, *last};
}

BlockFormat FlagText::block_format() const {
    using enum BlockCodec;
    std::vector<BlockFormat> formats{{}};
    std::ranges::transform(std::array{bc1, bc3, bc4, bc5, bc6h, bc6h_signed, bc7},
                           std::back_inserter(formats), four_by_four);
    for (const BlockCodec codec : {astc, astc_hdr}) {
        for (const auto &[width, height] : astc_sizes) {
            formats.push_back({codec, width, height});
        }
    }
    Names names;
    for (const BlockFormat &format : formats) {
        names.emplace_back(format.name(), names.size());
    }
    return formats[choice(names)];
}

std::string FlagText::extension() const {
    std::string name = boost::to_lower_copy(text.substr(text.starts_with('.') ? 1 : 0));
    if (!container_for("name." + name)) {
        refuse("one of exr, tx, tif, ktx2, dds, png, jpg, webp");
    }
    return name;
}

std::vector<std::string> FlagText::names() const {
    std::vector<std::string> found = pieces(text, ",");
    if (std::ranges::count(found, "") > 0) {
        refuse("names between commas");
    }
    return found;
}

} // namespace texq::cli
