#include "io/corners_file.h"

#include "io/number_table.h"
#include "io/shared/input_file.h"

#include <boost/algorithm/string.hpp>

#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <regex>
#include <span>
#include <sstream>
#include <utility>

namespace texq {

namespace {

constexpr std::size_t corner_values = 8;

struct CornerColumns {
    std::optional<std::size_t> frame;
    std::array<std::size_t, corner_values> values{};
};

// A column's name in lower case, cut between words, before capitals and round numbers.
std::vector<std::string> words_of(const std::string &name) {
    static const std::regex word("[0-9]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])");
    std::vector<std::string> words;
    for (std::sregex_iterator at(name.begin(), name.end(), word), end; at != end; ++at) {
        words.push_back(boost::to_lower_copy(at->str()));
    }
    return words;
}

// Which of the eight values a name stands for. Words that mean nothing here are passed over.
std::optional<int> value_named(const std::string &name, int first_number) {
    static const std::regex known(
        "([xy]?)((?:top|upper|bottom|lower|left|right|[tubrl]){0,2})([xy]?)");
    static const std::map<std::string, int> places{{"tl", 0}, {"lt", 0}, {"ul", 0}, {"tr", 1},
                                                   {"rt", 1}, {"ur", 1}, {"br", 2}, {"rb", 2},
                                                   {"lr", 2}, {"bl", 3}, {"lb", 3}, {"ll", 3}};
    static const std::regex long_place("([tubrl])(op|pper|ottom|ower|eft|ight)");
    std::string axes;
    std::string place;
    int number = -1;
    for (const std::string &word : words_of(name)) {
        if (std::smatch parts; std::regex_match(word, parts, known)) {
            axes += parts.str(1) + parts.str(3);
            place += std::regex_replace(parts.str(2), long_place, "$1");
        } else if (std::isdigit(word[0]) != 0) {
            number = word.size() == 1 ? word[0] - '0' - first_number : -1;
        }
    }
    const int corner = places.contains(place) ? places.at(place) : number;
    return axes.size() == 1 && corner >= 0 && corner < 4 ? std::optional(2 * corner + axes[0] - 'x')
                                                         : std::nullopt;
}

// Nothing unless the cells name all of the corners' values.
std::optional<CornerColumns> columns_named(const std::vector<std::string> &cells,
                                           int first_number) {
    CornerColumns columns;
    std::array<int, corner_values> counts{};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const std::vector<std::string> words = words_of(cells[cell]);
        if (!words.empty() &&
            (words[0].starts_with("frame") || words == std::vector<std::string>{"f"})) {
            columns.frame = columns.frame.value_or(cell);
        } else if (const std::optional<int> value = value_named(cells[cell], first_number)) {
            columns.values[*value] = cell;
            ++counts[*value];
        }
    }
    return std::cmp_equal(std::ranges::count(counts, 1), corner_values) ? std::optional(columns)
                                                                        : std::nullopt;
}

// From the rows and the comments above `first`, which is the first row of numbers.
std::optional<CornerColumns> header_above(const NumberTable &table, const NumberTable::Row &first) {
    std::optional<CornerColumns> found;
    const NumberTable::Row *unknown = nullptr;
    for (const auto *const rows : {&table.comments, &table.rows}) {
        for (const NumberTable::Row &row : *rows | std::views::take_while([&](const auto &each) {
                 return each.line < first.line;
             })) {
            // NumPy saves a header as a comment, at times with spaces in place of its separator.
            std::vector cells = row.cells;
            if (rows == &table.comments && cells.size() == 1) {
                boost::split(cells, row.cells[0], boost::is_space(), boost::token_compress_on);
            }
            std::erase(cells, "#");
            for (const int first_number : {0, 1}) {
                found = found ? found : columns_named(cells, first_number);
            }
            const auto has_axis = [](const std::string &cell) {
                return cell.find_first_of("xyXY") != std::string::npos;
            };
            unknown = std::ranges::count_if(cells, has_axis) >= std::ptrdiff_t{corner_values}
                          ? &row
                          : unknown;
        }
    }
    if (!found && unknown != nullptr) {
        unknown->refuse("does not name each corner's x and y once; name them like x1 or TL y, or "
                        "leave the header out");
    }
    return found;
}

CornerColumns columns_in_order(const NumberTable::Row &row) {
    const std::size_t count = row.cells.size();
    if (count != corner_values && count != corner_values + 1) {
        row.refuse(
            "has " + std::to_string(count) +
            " cells; give eight numbers, after the frame's if you like, or name them in a header");
    }
    CornerColumns columns{count == corner_values ? std::nullopt : std::optional<std::size_t>(0)};
    std::iota(columns.values.begin(), columns.values.end(), count - corner_values);
    return columns;
}

struct Track {
    explicit Track(const NumberTable &table) {
        // A title may hold a number or two.
        const auto first = std::ranges::find_if(
            table.rows, [&](const NumberTable::Row &row) { return table.numbers_in(row) >= 4; });
        if (first == table.rows.end()) {
            throw std::runtime_error("it has no row of numbers");
        }
        const std::optional<CornerColumns> named = header_above(table, *first);
        const CornerColumns columns = named ? *named : columns_in_order(*first);
        for (const NumberTable::Row &row : std::span(first, table.rows.end())) {
            // A tracker leaves just the frame's number where it lost the corners.
            if (columns.frame == 0 && row.cells.size() == 1 && table.number(row.cells[0])) {
                continue;
            }
            if (!named && columns_in_order(row).frame != columns.frame) {
                row.refuse("has " + std::to_string(row.cells.size()) +
                           " cells, unlike the rows above");
            }
            add(table, row, columns);
        }
    }

    void add(const NumberTable &table, const NumberTable::Row &row, const CornerColumns &columns) {
        const auto value = [&](std::size_t cell, const char *name) {
            const double number = table.number_at(row, cell, name);
            if (!std::isfinite(number)) {
                row.refuse("has '" + row.cells[cell] + "', which is not finite");
            }
            return number;
        };
        std::vector<double> &corners = rows.emplace_back();
        for (const std::size_t cell : columns.values) {
            corners.push_back(value(cell, "a corner"));
        }
        if (columns.frame &&
            !row_of.emplace(value(*columns.frame, "the frame"), rows.size() - 1).second) {
            row.refuse("gives frame " + row.cells[*columns.frame] + " a second time");
        }
    }

    std::vector<std::vector<double>> rows;
    std::map<double, std::size_t> row_of; // by frame, if the table numbers them
};

} // namespace

std::vector<std::vector<double>> read_corners(const std::filesystem::path &path,
                                              const std::optional<std::array<int, 2>> &frames) {
    return reading(path, [&](std::ifstream &in) {
        const Track track(read_table(in));
        const bool is_single = !frames;
        const auto [first, last] = frames.value_or(std::array{0, 0});
        const int count = last - first + 1;
        if ((is_single || track.row_of.empty()) && std::ssize(track.rows) != count) {
            throw std::runtime_error("it has " + std::to_string(track.rows.size()) +
                                     " rows of corners" +
                                     (is_single ? "; --frames says which frames to draw"
                                                : " for " + std::to_string(count) +
                                                      " frames, and no column of frame numbers"));
        }
        if (is_single || track.row_of.empty()) {
            return track.rows;
        }
        std::vector<std::vector<double>> found;
        for (int frame = first; frame <= last; ++frame) {
            if (!track.row_of.contains(frame)) {
                throw std::runtime_error("it has no row for frame " + std::to_string(frame));
            }
            found.push_back(track.rows[track.row_of.at(frame)]);
        }
        return found;
    });
}

} // namespace texq
