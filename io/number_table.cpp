#include "io/number_table.h"

#include "io/shared/input_file.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string.hpp>
#include <csv.h>

namespace texq {

namespace {

// Not a spreadsheet's #N/A or #DIV/0!, which would make a row vanish.
bool is_comment(const std::string &cell) {
    return cell.starts_with('#') && (cell.size() == 1 || cell[1] < 'A' || cell[1] > 'Z');
}

} // namespace

struct GrowingTable : NumberTable {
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
        if (row.cells.empty()) {
            rows.pop_back();
        } else if (is_comment(row.cells.front())) {
            comments.push_back(std::move(row));
            rows.pop_back();
        }
        rows.push_back({{}, next_line});
    }
};

constexpr std::size_t text_at_once = 1 << 16;

class RowSplitter {
  public:
    explicit RowSplitter(char separator) : table_{{separator, std::vector<NumberTable::Row>(1)}} {
        csv_init(&parser_, CSV_REPALL_NL);
        csv_set_delim(&parser_, separator);
        csv_set_space_func(&parser_, [](unsigned char) { return 0; });
    }
    ~RowSplitter() { csv_free(&parser_); }
    RowSplitter(const RowSplitter &) = delete;
    RowSplitter &operator=(const RowSplitter &) = delete;

    // The rows that more text completes.
    NumberTable add(std::string_view text, bool is_last) {
        const auto on_cell = [](void *cell, std::size_t size, void *to) {
            static_cast<GrowingTable *>(to)->add_cell({static_cast<const char *>(cell), size});
        };
        const auto on_row = [](int terminator, void *to) {
            static_cast<GrowingTable *>(to)->end_row(terminator);
        };
        csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, &table_);
        if (is_last) {
            csv_fini(&parser_, on_cell, on_row, &table_);
        }
        NumberTable whole{table_.separator, std::exchange(table_.rows, {table_.rows.back()}),
                          std::exchange(table_.comments, {})};
        whole.rows.pop_back();
        return whole;
    }

  private:
    GrowingTable table_;
    csv_parser parser_{};
};

namespace {

// The separator that leaves the largest share of cells as numbers, in rows that have two or more.
char find_separator(std::string_view text) {
    char best = ',';
    double best_score = 0;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        const NumberTable table = RowSplitter(separator).add(text, true);
        double score = 0;
        for (const NumberTable::Row &row : table.rows) {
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

} // namespace

void NumberTable::Row::refuse(const std::string &fault) const {
    throw std::runtime_error("line " + std::to_string(line) + " " + fault);
}

// A comma that does not separate cells is a decimal comma.
std::optional<double> NumberTable::number(std::string cell) const {
    if (separator != ',') {
        std::ranges::replace(cell, ',', '.');
    }
    return parse_number(cell);
}

std::ptrdiff_t NumberTable::numbers_in(const Row &row) const {
    return std::ranges::count_if(row.cells,
                                 [&](const std::string &cell) { return number(cell).has_value(); });
}

double NumberTable::number_at(const Row &row, std::size_t cell, const std::string &name) const {
    const std::string text = cell < row.cells.size() ? row.cells[cell] : "";
    const std::optional<double> value = number(text);
    if (!value) {
        row.refuse("has " + (text.empty() ? "nothing" : "'" + text + "'") + " where a number for " +
                   name + " should be");
    }
    return *value;
}

TableReader::TableReader(std::istream &in) : in_(in) {}

TableReader::~TableReader() = default;

std::optional<NumberTable> TableReader::next() {
    if (has_ended_) {
        return std::nullopt;
    }
    std::string bytes(text_at_once, '\0');
    bytes.resize(in_.read(bytes.data(), std::ssize(bytes)).gcount());
    if (in_.bad()) {
        throw std::system_error(errno, std::generic_category());
    }
    has_ended_ = !in_;
    const std::string_view text = utf8_text(bytes);
    if (!parser_) {
        parser_ = std::make_unique<RowSplitter>(find_separator(text));
    }
    return parser_->add(text, has_ended_);
}

NumberTable read_table(std::istream &in) {
    TableReader reader(in);
    NumberTable table{};
    while (std::optional<NumberTable> more = reader.next()) {
        table.separator = more->separator;
        std::ranges::move(more->rows, std::back_inserter(table.rows));
        std::ranges::move(more->comments, std::back_inserter(table.comments));
    }
    return table;
}

} // namespace texq
