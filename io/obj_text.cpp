#include "obj_text.h"

#include "numbers.h"

#include <boost/algorithm/string.hpp>

#include <array>
#include <cfloat>
#include <cmath>
#include <sstream>
#include <utility>
#include <vector>

namespace texq {

namespace {

// In the order of a corner's indices.
constexpr std::array<std::string_view, 3> lists{"v", "vt", "vn"};

class Tidier {
  public:
    std::string tidy(const std::string &line, std::size_t number) {
        number_ = number;
        std::vector<std::string> words;
        boost::split(words, boost::trim_copy(line.substr(0, line.find('#'))), boost::is_space(),
                     boost::token_compress_on);
        boost::to_lower(words[0]);
        const auto list =
            static_cast<std::size_t>(std::ranges::find(lists, words[0]) - lists.begin());
        if (list == lists.size() && words[0] != "f") {
            return words[0] == "s" ? boost::to_lower_copy(boost::join(words, " ")) : "";
        }
        for (std::size_t index = 1; index < words.size(); ++index) {
            boost::trim_right_if(words[index], boost::is_any_of(",;"));
            words[index] = words[0] == "f" ? corner(words[index]) : coordinate(words[index]);
        }
        if (list < lists.size()) {
            if (words.size() < (words[0] == "vt" ? 2 : 4)) {
                refuse("too few numbers");
            }
            ++listed_[list];
        }
        return boost::join(words, " ");
    }

  private:
    [[noreturn]] void refuse(const std::string &problem) const {
        throw std::runtime_error("line " + std::to_string(number_) + " has " + problem);
    }

    [[nodiscard]] std::string coordinate(const std::string &word) const {
        std::string with_point = boost::replace_all_copy(word, ",", ".");
        if (!(std::abs(parse_number(with_point).value_or(NAN)) <= FLT_MAX)) {
            refuse("'" + word + "' where a number should be");
        }
        return with_point;
    }

    [[nodiscard]] std::string corner(const std::string &word) const {
        std::vector<std::string> indices;
        boost::split(indices, word, boost::is_any_of("/"));
        for (std::size_t list = 0; list < indices.size(); ++list) {
            if (list > 0 && indices[list].empty()) {
                continue;
            }
            const double index = parse_number(indices[list]).value_or(0);
            if (list >= lists.size() ||
                !boost::all(indices[list], boost::is_any_of("0123456789+-")) || index == 0 ||
                index > INT32_MAX) {
                refuse("'" + word + "' where indices, counted from 1, should be");
            }
            if (index + listed_[list] < 0) {
                refuse("'" + word + "', which counts back to before the first " +
                       std::string(lists[list]) + " line");
            }
        }
        return boost::trim_right_copy_if(word, boost::is_any_of("/"));
    }

    std::size_t number_ = 0;
    std::array<double, 3> listed_{};
};

} // namespace

std::string tidy_obj(std::string text) {
    boost::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    std::istringstream lines(std::move(text) + "\n\n");
    Tidier tidier;
    std::string tidied;
    std::string joined;
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line); tidied += '\n') {
        ++number;
        joined += boost::trim_right_copy(line);
        if (joined.ends_with('\\') && joined.find('#') == std::string::npos) {
            joined.back() = ' ';
        } else {
            tidied += tidier.tidy(std::exchange(joined, {}), number);
        }
    }
    return tidied;
}

} // namespace texq
