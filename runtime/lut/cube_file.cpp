#include "runtime/lut/cube_file.h"

#include "runtime/lut/lut.h"

#include <map>
#include <span>

namespace texq {

namespace {

using Words = std::vector<std::string_view>;

// In a line with no point, a comma between digits is a decimal one if other marks part the numbers.
void split_words(std::string_view line, Words &words) {
    const auto split_at = [&](const char *marks) {
        words.clear();
        for (std::size_t end = 0, start = 0;
             (start = line.find_first_not_of(marks, end)) != std::string_view::npos;) {
            end = line.find_first_of(marks, start);
            words.push_back(line.substr(start, end - start));
        }
    };
    split_at(" \t\f\x1A;=:");
    if (words.size() == 1 || line.find('.') != std::string_view::npos ||
        std::any_of(words.begin(), words.end(), [](std::string_view word) {
            return word.starts_with(',') || word.ends_with(',') ||
                   word.find(',') != word.rfind(',');
        })) {
        split_at(" \t\f\x1A;=:,");
    }
}

class CubeReader {
  public:
    explicit CubeReader(std::vector<float> &values) : values_(values) {
        digits_.imbue(std::locale::classic());
    }

    void read_line(std::string_view text) {
        ++line_;
        // Some C libraries print a NaN as 1.#IND, which must not pass for 1.
        const std::size_t comment = text.find('#');
        const bool is_in_number =
            comment != std::string_view::npos && text.substr(0, comment).ends_with("1.");
        split_words(is_in_number ? text : text.substr(0, comment), words_);
        if (words_.empty()) {
            return;
        }
        const bool has_size =
            settings_.contains("LUT_1D_SIZE") || settings_.contains("LUT_3D_SIZE");
        std::string key(words_[0]);
        for (char &letter : key) {
            letter =
                static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
        }
        if (key.starts_with("TITLE")) {
            return;
        }
        if (key.starts_with("LUT_1D") || key.starts_with("LUT_3D") || key.starts_with("DOMAIN") ||
            key.ends_with("_VIDEO_RANGE")) {
            read_setting(key);
        } else if (has_size) {
            read_entry();
        } else if (words_.size() == 3 &&
                   std::all_of(words_.begin(), words_.end(), [this](std::string_view word) {
                       return number_in(word).has_value();
                   })) {
            fault(line_, "has an entry, but no LUT_3D_SIZE or LUT_1D_SIZE comes before it");
        } else if ((key.starts_with("LUT") || key.find('_') != std::string::npos) &&
                   number_in(words_.back())) {
            fault(line_, "has the unknown keyword ", quoted(words_[0]));
        }
    }

    texq_lut_tables finish() {
        if (entries_wanted() == 0) {
            refuse(TEXQ_ERROR_ARGUMENT,
                   "it has no LUT_3D_SIZE or LUT_1D_SIZE, so it is no .cube file");
        }
        if (values_.size() != 3 * entries_wanted()) {
            fault(last_entry_, "ends the table after ", values_.size() / 3, " entries, but ",
                  demand());
        }
        texq_lut_tables tables{};
        tables.side = size_of("LUT_3D_SIZE");
        tables.shaper_length = size_of("LUT_1D_SIZE");
        tables.shaper = values_.data();
        tables.cube = values_.data() + std::ptrdiff_t{3} * tables.shaper_length;
        const bool has_shaper = tables.shaper_length > 0;
        find_domain("LUT_1D_INPUT_RANGE", has_shaper, has_shaper, tables.shaper_domain);
        find_domain("LUT_3D_INPUT_RANGE", tables.side > 0, !has_shaper, tables.domain);
        return tables;
    }

  private:
    struct Setting {
        std::vector<float> numbers;
        std::size_t line;
    };

    template <typename... Parts>
    [[noreturn]] static void fault(std::size_t line, const Parts &...parts) {
        refuse(TEXQ_ERROR_ARGUMENT, "line ", line, " ", parts...);
    }

    // Short, and with nothing that a terminal would obey.
    static std::string quoted(std::string_view word) {
        std::string shown(word.substr(0, 40));
        std::replace_if(
            shown.begin(), shown.end(), [](char letter) { return letter < ' ' || letter > '~'; },
            '?');
        return "'" + shown + "'";
    }

    std::optional<float> number_in(std::string_view word) {
        std::string own(word);
        std::replace(own.begin(), own.end(), ',', '.');
        digits_.clear();
        digits_.str(own);
        double value = 0;
        // C++ libraries disagree about other spellings.
        const bool is_plain = own.find_first_not_of("0123456789+-.eE") == std::string::npos;
        return is_plain && digits_ >> value && digits_.eof() && std::abs(value) <= largest_entry
                   ? std::optional(static_cast<float>(value))
                   : std::nullopt;
    }

    void read_numbers(std::size_t first, std::vector<float> &to) {
        for (const std::string_view word : std::span(words_).subspan(first)) {
            const std::optional<float> number = number_in(word);
            if (!number) {
                fault(line_, "has ", quoted(word), " where a number should be");
            }
            to.push_back(*number);
        }
    }

    void read_setting(const std::string &key) {
        const std::map<std::string, std::size_t> counts{
            {"LUT_1D_SIZE", 1},        {"LUT_3D_SIZE", 1}, {"LUT_1D_INPUT_RANGE", 2},
            {"LUT_3D_INPUT_RANGE", 2}, {"DOMAIN_MIN", 3},  {"DOMAIN_MAX", 3}};
        if (key.ends_with("_VIDEO_RANGE")) {
            fault(line_, "has ", quoted(words_[0]),
                  ", but a table acts on the stored codes; export it for full range, or remove the "
                  "line if the picture has video range too");
        }
        if (!counts.contains(key)) {
            fault(line_, "has the unknown keyword ", quoted(words_[0]));
        }
        Setting setting{{}, line_};
        read_numbers(1, setting.numbers);
        if (setting.numbers.size() != counts.at(key)) {
            fault(line_, "has ", setting.numbers.size(), " numbers after ", key, ", which takes ",
                  counts.at(key));
        }
        if (key.ends_with("SIZE")) {
            const float size = setting.numbers[0];
            const int most = key == "LUT_3D_SIZE" ? TEXQ_MAX_LUT_SIDE : TEXQ_MAX_SHAPER_LENGTH;
            if (size < 2 || size > static_cast<float>(most) || size != std::floor(size)) {
                fault(line_, "has a size of ", size, "; it must be a whole number from 2 to ",
                      most);
            }
        }
        const Setting &kept = settings_.emplace(key, setting).first->second;
        if (kept.numbers != setting.numbers) {
            fault(line_, "has another ", key, " than line ", kept.line);
        }
        if (key.ends_with("SIZE") && !values_.empty() && kept.line == line_) {
            fault(line_, "has ", key, ", which must come before all the entries");
        }
        last_entry_ = values_.empty() ? line_ : last_entry_;
    }

    void read_entry() {
        read_numbers(0, values_);
        if (words_.size() != 3) {
            fault(line_, "has ", words_.size(), " numbers; an entry has 3");
        }
        if (values_.size() > 3 * entries_wanted()) {
            fault(line_, "has one entry too many: ", demand());
        }
        last_entry_ = line_;
    }

    [[nodiscard]] int size_of(const char *key) const {
        const auto found = settings_.find(key);
        return found == settings_.end() ? 0 : static_cast<int>(found->second.numbers[0]);
    }

    [[nodiscard]] std::size_t entries_wanted() const {
        const std::size_t side = size_of("LUT_3D_SIZE");
        return side * side * side + size_of("LUT_1D_SIZE");
    }

    [[nodiscard]] std::string demand() const {
        std::ostringstream text;
        text.imbue(std::locale::classic());
        for (const char *const key : {"LUT_1D_SIZE", "LUT_3D_SIZE"}) {
            if (size_of(key) > 0) {
                text << (text.tellp() == 0 ? "" : " with ") << key << ' ' << size_of(key)
                     << " on line " << settings_.find(key)->second.line;
            }
        }
        text << " needs " << entries_wanted();
        return text.str();
    }

    // DOMAIN_MIN and DOMAIN_MAX are those of the table that comes first.
    void find_domain(const char *range_key, bool has_table, bool is_first,
                     std::span<float, 6> domain) const {
        const auto range = settings_.find(range_key);
        const bool has_range = range != settings_.end();
        if (has_range && !has_table) {
            fault(range->second.line, "has ", range_key, ", but there is no such table");
        }
        std::size_t line = has_range ? range->second.line : 0;
        for (int end = 0; const char *const key : {"DOMAIN_MIN", "DOMAIN_MAX"}) {
            const std::span own = domain.subspan(std::size_t{3} * end, 3);
            std::fill(own.begin(), own.end(),
                      has_range ? range->second.numbers[end] : static_cast<float>(end));
            if (const auto given = settings_.find(key); is_first && given != settings_.end()) {
                const std::vector<float> &numbers = given->second.numbers;
                if (has_range && !std::equal(own.begin(), own.end(), numbers.begin())) {
                    fault(given->second.line, "has a ", key, " that differs from ", range_key,
                          " on line ", range->second.line);
                }
                std::copy(numbers.begin(), numbers.end(), own.begin());
                line = std::max(line, given->second.line);
            }
            ++end;
        }
        for (int channel = 0; channel < 3; ++channel) {
            if (domain[channel] >= domain[3 + channel]) {
                fault(line, "leaves a domain from ", domain[channel], " to ", domain[3 + channel],
                      "; it must rise");
            }
        }
    }

    std::vector<float> &values_;
    std::map<std::string, Setting, std::less<>> settings_;
    std::size_t line_ = 0;
    std::size_t last_entry_ = 0;
    Words words_;
    std::istringstream digits_; // not from_chars, which older C++ libraries lack for floats
};

} // namespace

CubeFile::CubeFile(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "it has a zero byte, so it is no .cube file, or is one that must be saved as UTF-8");
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    CubeReader reader(values);
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        reader.read_line(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
    tables = reader.finish();
}

} // namespace texq
