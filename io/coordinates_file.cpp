#include "io/coordinates_file.h"

#include <boost/algorithm/string.hpp>

#include <utility>

namespace texq {

namespace {

using Row = NumberTable::Row;

constexpr std::array column_names{"u", "v", "lod", "dudx", "dvdx", "dudy", "dvdy", "w"};
constexpr std::size_t w_column = 7;
constexpr std::size_t lod_column = 2;
using Columns = CoordinateReader::Columns;
static_assert(Columns().size() == column_names.size());
constexpr std::size_t absent = SIZE_MAX;

std::optional<Columns> named_columns(const Row &row, bool has_w) {
    Columns columns{};
    columns.fill(absent);
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
        for (std::size_t name = 0; name < (has_w ? columns.size() : w_column); ++name) {
            if (!boost::iequals(boost::erase_all_copy(row.cells[cell], "/"), column_names[name])) {
                continue;
            }
            if (std::exchange(columns[name], cell) != absent) {
                row.refuse(std::string("names ") + column_names[name] + " twice");
            }
        }
    }
    return columns[0] != absent && columns[1] != absent ? std::optional(columns) : std::nullopt;
}

Columns unnamed_columns(const Row &row, bool has_w) {
    if (has_w && row.cells.size() > 4) {
        row.refuse("has " + std::to_string(row.cells.size()) +
                   " cells; give U, V, W and an optional LOD, or name them in a header");
    }
    if (has_w) {
        return {0, 1, 3, absent, absent, absent, absent, 2};
    }
    if (row.cells.size() == 6) {
        return {0, 1, absent, 2, 3, 4, 5, absent};
    }
    if (row.cells.size() > lod_column + 1) {
        row.refuse(
            "has " + std::to_string(row.cells.size()) +
            " cells; give U, V and an optional LOD or four derivatives, or name them in a header");
    }
    return {0, 1, 2, absent, absent, absent, absent, absent};
}

Coordinate read_row(const NumberTable &table, const Row &row, const Columns &columns, bool has_w) {
    const auto cell = [&](std::size_t name) {
        return columns[name] < row.cells.size() ? row.cells[columns[name]] : "";
    };
    const auto value = [&](std::size_t name) {
        return table.number_at(row, columns[name], column_names[name]);
    };
    Coordinate coordinate{value(0), value(1), {}, row.line, has_w ? value(w_column) : 0};
    const bool has_derivatives = !(cell(3) + cell(4) + cell(5) + cell(6)).empty();
    if (has_derivatives && !cell(lod_column).empty()) {
        row.refuse("has both a LOD and derivatives");
    }
    if (has_derivatives) {
        coordinate.detail = {value(3), value(4), value(5), value(6)};
    } else if (!cell(lod_column).empty()) {
        coordinate.detail = {value(lod_column)};
    }
    return coordinate;
}

} // namespace

std::vector<Coordinate> CoordinateReader::next(std::size_t count) {
    std::vector<Coordinate> coordinates;
    for (std::optional<NumberTable> table; coordinates.size() < count && (table = table_.next());) {
        for (const Row &row : table->rows) {
            // A title may hold a number, but a row that is half numbers is data, and must be right.
            if (named_ || has_begun_ || 2 * table->numbers_in(row) >= std::ssize(row.cells)) {
                coordinates.push_back(
                    read_row(*table, row, named_ ? *named_ : unnamed_columns(row, has_w_), has_w_));
                has_begun_ = true;
            } else {
                named_ = named_columns(row, has_w_);
            }
        }
    }
    if (!has_begun_) {
        throw std::runtime_error("it has no row of numbers");
    }
    return coordinates;
}

} // namespace texq
