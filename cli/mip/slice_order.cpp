#include "cli/mip/slice_order.h"

#include "cli/job/console.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>
#include <span>

namespace texq::cli {

namespace {

namespace fs = std::filesystem;

// Most locales pass over punctuation.
std::string letters_of(const fs::path &path) {
    std::string letters = path.string();
    std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return letters;
}

// Empty unless each name has a number of its own, and they agree in all else.
std::map<double, fs::path> by_number(std::span<const fs::path> files) {
    std::string_view before = files.front().native();
    std::string_view after = before;
    for (const fs::path &file : files) {
        const std::string_view name = file.native();
        before = {before.begin(), std::ranges::mismatch(before, name).in1};
        after = {
            std::mismatch(after.rbegin(), after.rend(), name.rbegin(), name.rend()).first.base(),
            after.end()};
    }
    // What they share may be a part of the number. A shared minus is taken for a hyphen.
    const auto drop_digits = [&before] {
        before = before.substr(0, before.find_last_not_of("0123456789") + 1);
    };
    drop_digits();
    if (before.size() > 1 && before.ends_with('.') &&
        std::isdigit(static_cast<unsigned char>(before.end()[-2])) != 0) {
        before.remove_suffix(1);
        drop_digits();
    }
    std::map<double, fs::path> numbered;
    for (const fs::path &file : files) {
        const std::string_view rest = std::string_view(file.native()).substr(before.size());
        double number = NAN;
        const char *const end = std::from_chars(rest.data(), rest.data() + rest.size(), number,
                                                std::chars_format::fixed)
                                    .ptr;
        if (!std::isfinite(number) || !after.ends_with(rest.substr(end - rest.data())) ||
            !numbered.emplace(number, file).second) {
            return {};
        }
    }
    return numbered;
}

} // namespace

void order_slices(std::vector<fs::path> &files, bool quiet) {
    if (!std::ranges::is_sorted(files) && !std::ranges::is_sorted(files, {}, letters_of)) {
        return;
    }
    const auto precedes = [](const fs::path &a, const fs::path &b) {
        return strverscmp(a.c_str(), b.c_str()) < 0;
    };
    const std::vector<fs::path> given = files;
    const std::map<double, fs::path> numbered = by_number(files);
    std::ranges::transform(numbered, files.begin(), [](const auto &each) { return each.second; });
    if (numbered.empty() && !std::ranges::is_sorted(files, precedes)) {
        say("warning: kept the slices in alphabetical order, which may not be that of the numbers "
            "in their names");
    } else if (files != given && !quiet) {
        say("ordered the slices by the numbers in their names");
    }
}

} // namespace texq::cli
