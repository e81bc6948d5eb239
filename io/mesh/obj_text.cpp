#include "io/mesh/obj_text.h"

#include "io/shared/numbers.h"

#include <boost/algorithm/string/replace.hpp>
#include <texq/texq.h>

#include <array>
#include <cfloat>
#include <cmath>
#include <ranges>
#include <sstream>
#include <utility>

namespace texq {

namespace {

// In the order of a corner's indices.
constexpr std::array<std::string_view, 3> list_keywords{"v", "vt", "vn"};
constexpr std::size_t most_corners = 4096;

std::string_view without_last(std::string_view text, std::string_view letters) {
    return text.substr(0, text.find_last_not_of(letters) + 1);
}

class Tidier {
  public:
    // Its only spaces are plain ones.
    void add_line(std::string_view line, std::size_t number, TidyObj &tidied) {
        number_ = number;
        std::string keyword;
        std::size_t values = 0;
        for (const auto letters : std::views::split(line, ' ')) {
            const std::string_view word = without_last({letters.begin(), letters.end()}, ",;");
            if (word.empty()) {
                continue;
            }
            if (keyword.empty()) {
                keyword = in_lower_case(word);
                if (keyword != "f" && keyword != "s" &&
                    std::ranges::count(list_keywords, keyword) == 0) {
                    return;
                }
                tidied.text += keyword;
            } else {
                (tidied.text += ' ') += value(keyword, word);
                ++values;
            }
        }
        if (const auto *const list = std::ranges::find(list_keywords, keyword);
            list != list_keywords.end()) {
            if (values < (keyword == "vt" ? 1U : 3U)) {
                refuse("too few numbers");
            }
            ++listed_[list - list_keywords.begin()];
        } else if (keyword == "f" && values >= 3) {
            count_triangles(values);
            tidied.face_sizes.push_back(values);
        }
    }

  private:
    [[noreturn]] void refuse(const std::string &problem) const {
        throw std::runtime_error("line " + std::to_string(number_) + " has " + problem);
    }

    void count_triangles(std::size_t corners) {
        if (corners > most_corners) {
            refuse("a face with more than " + std::to_string(most_corners) + " corners");
        }
        triangles_ += corners - 2;
        if (triangles_ > TEXQ_MAX_TRIANGLES) {
            refuse("a triangle past the limit of " + std::to_string(TEXQ_MAX_TRIANGLES));
        }
    }

    static std::string in_lower_case(std::string_view word) {
        std::string lower(word);
        std::ranges::transform(lower, lower.begin(),
                               [](unsigned char letter) { return std::tolower(letter); });
        return lower;
    }

    [[nodiscard]] std::string value(const std::string &keyword, std::string_view word) const {
        if (keyword == "s") {
            return in_lower_case(word);
        }
        return keyword == "f" ? corner(word) : coordinate(word);
    }

    [[nodiscard]] std::string coordinate(std::string_view word) const {
        std::string with_point(word);
        std::ranges::replace(with_point, ',', '.');
        if (!(std::abs(parse_number(with_point).value_or(NAN)) <= FLT_MAX)) {
            refuse("'" + std::string(word) + "' where a number should be");
        }
        return with_point;
    }

    [[nodiscard]] std::string corner(std::string_view word) const {
        std::size_t list = 0;
        for (const auto letters : std::views::split(word, '/')) {
            const std::string_view text(letters.begin(), letters.end());
            const double index = parse_number(text).value_or(0);
            if (list == 0 || !text.empty()) {
                if (list >= list_keywords.size() || index == 0 || index > INT32_MAX ||
                    text.find_first_not_of("0123456789+-") != std::string::npos) {
                    refuse("'" + std::string(word) + "' where indices, counted from 1, should be");
                }
                if (index + listed_[list] < 0) {
                    refuse("'" + std::string(word) + "', which counts back to before the first " +
                           std::string(list_keywords[list]) + " line");
                }
            }
            ++list;
        }
        return std::string(without_last(word, "/"));
    }

    std::size_t number_ = 0;
    std::size_t triangles_ = 0;
    std::array<double, 3> listed_{};
};

} // namespace

TidyObj tidy_obj(std::string text) {
    boost::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    std::ranges::replace(text, '\t', ' ');
    std::istringstream lines(std::move(text) + "\n\n");
    Tidier tidier;
    TidyObj tidied;
    std::string joined;
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line); tidied.text += '\n') {
        ++number;
        joined += without_last(line.substr(0, line.find('#')), " ");
        if (joined.ends_with('\\')) {
            joined.back() = ' ';
        } else {
            tidier.add_line(std::exchange(joined, {}), number, tidied);
        }
    }
    return tidied;
}

} // namespace texq
