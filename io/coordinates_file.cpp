#include "io/coordinates_file.h"

#include <boost/algorithm/string.hpp>

#include <utility>

namespace texq {

namespace {

using Row = NumberTable::Row;

constexpr std::array column_names{"u", "v", "lod", "dudx", "dvdx", "dudy", "dvdy"};
constexpr std::size_t lod_column = 2;
using Columns = CoordinateReader::Columns;
static_assert(Columns().size() == column_names.size());
constexpr std::size_t absent = SIZE_MAX;

std::optional<Columns> named_columns(const Row &row) {
    Columns columns{};
    columns.fill(absent);
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
        for (std::size_t name = 0; name < columns.size(); ++name) {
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

Columns unnamed_columns(const Row &row) {
    if (row.cells.size() == column_names.size() - 1) {
        return {0, 1, absent, 2, 3, 4, 5};
    }
    if (row.cells.size() > lod_column + 1) {
        row.refuse(
            "has " + std::to_string(row.cells.size()) +
            " cells; give U, V and an optional LOD or four derivatives, or name them in a header");
    }
    return {0, 1, 2, absent, absent, absent, absent};
}

Coordinate read_row(const NumberTable &table, const Row &row, const Columns &columns) {
    const auto cell = [&](std::size_t name) {
        return columns[name] < row.cells.size() ? row.cells[columns[name]] : "";
    };
    const auto value = [&](std::size_t name) {
        return table.number_at(row, columns[name], column_names[name]);
    };
    Coordinate coordinate{value(0), value(1), {}, row.line};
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
                    read_row(*table, row, named_ ? *named_ : unnamed_columns(row)));
                has_begun_ = true;
            } else {
                named_ = named_columns(row);
            }
        }
    }
    if (!has_begun_) {
        throw std::runtime_error("it has no row of numbers");
    }
    return coordinates;
}

} // namespace texq
