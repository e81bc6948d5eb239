#include "io/coordinates_file.h"

#include "io/shared/input_file.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string.hpp>
#include <csv.h>

#include <array>
#include <sstream>

namespace texq {

namespace {

struct Row {
    std::vector<std::string> cells;
    std::size_t line = 1;
};

// Not a spreadsheet's #N/A or #DIV/0!, which would make a row vanish.
bool is_comment(const std::string &cell) {
    return cell.starts_with('#') && (cell.size() == 1 || cell[1] < 'A' || cell[1] > 'Z');
}

struct Table {
    char separator;
    std::vector<Row> rows{1};
    int last_terminator = 0;

    void add_cell(std::string_view cell) {
        // Spaces line columns up, so several count as one.
        if (!cell.empty() || separator != ' ') {
            rows.back().cells.emplace_back(boost::trim_copy(std::string(cell)));
        }
    }

    void end_row(int terminator) {
        Row &row = rows.back();
        const bool rest_of_crlf =
            terminator == '\n' && last_terminator == '\r' && row.cells.empty();
        const std::size_t next_line = row.line + (rest_of_crlf ? 0 : 1);
        last_terminator = terminator;
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
        if (row.cells.empty() || is_comment(row.cells.front())) {
            rows.pop_back();
        }
        rows.push_back({{}, next_line});
    }

    // A comma that does not separate cells is a decimal comma.
    [[nodiscard]] std::optional<double> number(std::string cell) const {
        if (separator != ',') {
            std::ranges::replace(cell, ',', '.');
        }
        return parse_number(cell);
    }

    [[nodiscard]] std::ptrdiff_t numbers_in(const Row &row) const {
        return std::ranges::count_if(
            row.cells, [&](const std::string &cell) { return number(cell).has_value(); });
    }
};

Table split(std::string_view text, char separator) {
    Table table{separator};
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
    const auto on_cell = [](void *cell, std::size_t size, void *to) {
        static_cast<Table *>(to)->add_cell({static_cast<const char *>(cell), size});
    };
    const auto on_row = [](int terminator, void *to) {
        static_cast<Table *>(to)->end_row(terminator);
    };
    csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &table);
    csv_fini(&parser, on_cell, on_row, &table);
    csv_free(&parser);
    table.rows.pop_back();
    return table;
}

// The separator that leaves the largest share of cells as numbers, in rows that have two or more.
char find_separator(std::string_view text) {
    constexpr std::size_t enough = 1 << 16;
    char best = ',';
    double best_score = 0;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        const Table table = split(text.substr(0, enough), separator);
        double score = 0;
        for (const Row &row : table.rows) {
            const auto numbers = static_cast<double>(table.numbers_in(row));
            score += numbers >= 2 ? numbers / static_cast<double>(row.cells.size()) : 0;
        }
        if (score > best_score) {
            best = separator;
            best_score = score;
        }
    }
    return best;
}

constexpr std::array column_names{"u", "v", "lod", "dudx", "dvdx", "dudy", "dvdy"};
constexpr std::size_t lod_column = 2;
using Columns = std::array<std::size_t, column_names.size()>;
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
                throw std::runtime_error("line " + std::to_string(row.line) + " names " +
                                         column_names[name] + " twice");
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
        throw std::runtime_error(
            "line " + std::to_string(row.line) + " has " + std::to_string(row.cells.size()) +
            " cells; give U, V and an optional LOD or four derivatives, or name them in a header");
    }
    return {0, 1, 2, absent, absent, absent, absent};
}

Coordinate read_row(const Table &table, const Row &row, const Columns &columns) {
    const auto cell = [&](std::size_t name) {
        return columns[name] < row.cells.size() ? row.cells[columns[name]] : "";
    };
    const auto value = [&](std::size_t name) {
        if (const std::optional<double> number = table.number(cell(name))) {
            return *number;
        }
        throw std::runtime_error("line " + std::to_string(row.line) + " has " +
                                 (cell(name).empty() ? "nothing" : "'" + cell(name) + "'") +
                                 " where a number for " + column_names[name] + " should be");
    };
    Coordinate coordinate{value(0), value(1), {}, row.line};
    const bool has_derivatives = !(cell(3) + cell(4) + cell(5) + cell(6)).empty();
    if (has_derivatives && !cell(lod_column).empty()) {
        throw std::runtime_error("line " + std::to_string(row.line) +
                                 " has both a LOD and derivatives");
    }
    if (has_derivatives) {
        coordinate.detail = {value(3), value(4), value(5), value(6)};
    } else if (!cell(lod_column).empty()) {
        coordinate.detail = {value(lod_column)};
    }
    return coordinate;
}

} // namespace

std::vector<Coordinate> parse_coordinates(std::string_view text) {
    text = utf8_text(text);
    const Table table = split(text, find_separator(text));
    std::optional<Columns> named;
    std::vector<Coordinate> coordinates;
    for (const Row &row : table.rows) {
        // A title may hold a number, but a row that is half numbers is data, and must be right.
        const std::ptrdiff_t numbers = table.numbers_in(row);
        if (named || !coordinates.empty() || 2 * numbers >= std::ssize(row.cells)) {
            coordinates.push_back(read_row(table, row, named ? *named : unnamed_columns(row)));
        } else {
            named = named_columns(row);
        }
    }
    if (coordinates.empty()) {
        throw std::runtime_error("it has no row of numbers");
    }
    return coordinates;
}

std::vector<Coordinate> read_coordinates(const std::filesystem::path &path) {
    return reading(path, [](std::ifstream &in) {
        std::ostringstream text;
        text << in.rdbuf();
        return parse_coordinates(text.view());
    });
}

} // namespace texq
