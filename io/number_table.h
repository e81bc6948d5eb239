// A table of numbers as people save or type it, with any separator.
#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace texq {

struct NumberTable {
    struct Row {
        // Throws, with the line's number before the text.
        [[noreturn]] void refuse(const std::string &fault) const;

        std::vector<std::string> cells;
        std::size_t line = 1;
    };

    [[nodiscard]] std::optional<double> number(std::string cell) const;
    [[nodiscard]] std::ptrdiff_t numbers_in(const Row &row) const;
    // Refuses anything else, and a cell that the row lacks. `name` says what it is for.
    [[nodiscard]] double number_at(const Row &row, std::size_t cell, const std::string &name) const;

    char separator;
    std::vector<Row> rows; // but for empty ones and comments
    std::vector<Row> comments = {};
};

class RowSplitter;

// For a table that may be too long to hold.
class TableReader {
  public:
    explicit TableReader(std::istream &in);
    ~TableReader();
    TableReader(const TableReader &) = delete;
    TableReader &operator=(const TableReader &) = delete;

    // The next rows, of which there may be none. Nothing once the text has ended.
    std::optional<NumberTable> next();

  private:
    std::istream &in_;
    std::unique_ptr<RowSplitter> parser_;
    bool has_ended_ = false;
};

NumberTable read_table(std::istream &in);

} // namespace texq
