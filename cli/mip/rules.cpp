#include "cli/mip/rules.h"

#include "io/read_image.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fnmatch.h>

#include <set>
#include <utility>

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

// What the first * of the glob's last part stands for in a name that it matches: as much as it can.
std::string starred_text(const Rule &rule, const std::string &name) {
    const std::string glob = fs::path(rule.glob).filename();
    const std::size_t star = std::min(glob.find('*'), glob.size());
    const auto fits = [](const std::string &pattern, const std::string &text) {
        return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
    };
    for (std::size_t start = 0; star < glob.size() && start <= name.size(); ++start) {
        for (std::size_t end = name.size() + 1;
             fits(glob.substr(0, star), name.substr(0, start)) && end-- > start;) {
            if (fits(glob.substr(star + 1), name.substr(end))) {
                return name.substr(start, end - start);
            }
        }
    }
    return "";
}

// A rule names a file beside the input, in any letter case. What the * stands for is not a pattern.
void find_beside(PackedChannel &packed, const Rule &rule, const fs::path &input) {
    const fs::path folder = input.parent_path() / packed.file.parent_path();
    const std::string pattern = packed.file.filename();
    const std::size_t star = pattern.find('*');
    const std::string start = star == std::string::npos
                                  ? pattern
                                  : pattern.substr(0, star) + starred_text(rule, input.filename());
    const std::string rest = star == std::string::npos ? "" : pattern.substr(star + 1);
    packed.file = folder / (start + rest);
    std::error_code absent;
    if (fs::exists(packed.file, absent)) {
        return;
    }
    std::set<fs::path> found;
    for (const fs::path &each : fs::directory_iterator(folder.empty() ? "." : folder, absent)) {
        const std::string name = each.filename();
        if (has_image_extension(each) && boost::istarts_with(name, start) &&
            fnmatch(rest.c_str(), name.substr(start.size()).c_str(), FNM_CASEFOLD) == 0) {
            found.insert(folder / name);
        }
    }
    if (found.size() == 1) {
        packed.file = *found.begin();
    } else if (found.empty()) {
        packed.fault = "--pack finds no " + packed.file.string();
    } else {
        packed.fault = "--pack cannot choose between " + found.begin()->string() + " and " +
                       found.rbegin()->string();
    }
}

} // namespace

bool matches(const Rule &rule, const fs::path &path) {
    return std::ranges::any_of(
        std::array{rule.glob, "*/" + rule.glob}, [&](const std::string &glob) {
            const fs::path text = rule.glob.find('/') == std::string::npos ? path.filename() : path;
            return fnmatch(glob.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
        });
}

void apply_rule_to(const Rule &rule, const fs::path &input, Options &options) {
    std::vector<PackedChannel> earlier = std::exchange(options.packed, {});
    apply_rule(rule, options);
    for (PackedChannel &packed : options.packed) {
        std::erase_if(earlier,
                      [&](const PackedChannel &each) { return each.channel == packed.channel; });
        if (!packed.file.empty()) {
            find_beside(packed, rule, input);
        }
    }
    options.packed.insert(options.packed.begin(), earlier.begin(), earlier.end());
}

} // namespace texq::cli
