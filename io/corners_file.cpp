#include "io/corners_file.h"

#include "io/number_table.h"
#include "io/shared/input_file.h"

#include <boost/algorithm/string.hpp>

#include <cmath>
#include <map>
#include <numeric>
#include <sstream>

namespace texq {

namespace {

constexpr std::size_t corner_values = 8;

struct CornerColumns {
    std::optional<std::size_t> frame;
    std::array<std::size_t, corner_values> values{};
};

// The corner that a name without its axis stands for.
std::optional<int> corner_named(std::string name, int first_number) {
    for (const auto &[word, letter] : {std::pair("corner", ""),
                                       {"point", ""},
                                       {"top", "t"},
                                       {"upper", "t"},
                                       {"bottom", "b"},
                                       {"lower", "b"},
                                       {"left", "l"},
                                       {"right", "r"}}) {
        boost::replace_all(name, word, letter);
    }
    static const std::map<std::string, int> places{{"tl", 0}, {"lt", 0}, {"ul", 0}, {"tr", 1},
                                                   {"rt", 1}, {"ur", 1}, {"br", 2}, {"rb", 2},
                                                   {"lr", 2}, {"bl", 3}, {"lb", 3}, {"ll", 3}};
    if (const auto found = places.find(name); found != places.end()) {
        return found->second;
    }
    const int number = name.empty() ? -1 : name.back() - '0' - first_number;
    return name.size() <= 2 && number >= 0 && number < 4 ? std::optional(number) : std::nullopt;
}

// Nothing unless the row names all of the corners' values.
std::optional<CornerColumns> columns_named(const NumberTable::Row &row, int first_number) {
    CornerColumns columns;
    std::array<int, corner_values> counts{};
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
        std::string name = boost::to_lower_copy(row.cells[cell]);
        std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
        const std::size_t axis = name.find_first_of("xy");
        if (name.starts_with("frame") || name == "f") {
            columns.frame = columns.frame.value_or(cell);
        } else if (axis != std::string::npos) {
            const int down = name[axis] - 'x';
            if (const std::optional<int> corner = corner_named(name.erase(axis, 1), first_number)) {
                columns.values[2 * *corner + down] = cell;
                ++counts[2 * *corner + down];
            }
        }
    }
    return std::ranges::count(counts, 1) == corner_values ? std::optional(columns) : std::nullopt;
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
        std::optional<CornerColumns> columns;
        bool is_named = false;
        for (const NumberTable::Row &row : table.rows) {
            // A title may hold a number or two.
            if (!columns && table.numbers_in(row) < 4) {
                columns = columns_named(row, 1);
                columns = columns ? columns : columns_named(row, 0);
                is_named = columns.has_value();
                continue;
            }
            const CornerColumns own = is_named && columns ? *columns : columns_in_order(row);
            if (columns && own.frame != columns->frame) {
                row.refuse("has " + std::to_string(row.cells.size()) +
                           " cells, unlike the rows above");
            }
            columns = own;
            add(table, row, own);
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
        std::ostringstream text;
        text << in.rdbuf();
        const Track track(read_table(text.view()));
        const bool is_single = !frames;
        const auto [first, last] = frames.value_or(std::array{0, 0});
        const int count = last - first + 1;
        if (track.rows.empty()) {
            throw std::runtime_error("it has no row of numbers");
        }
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
