// Numbers as people write them, whatever the locale.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace texq {

// The whole of `text`, which may also be nan or inf.
inline std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

} // namespace texq
