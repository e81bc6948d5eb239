#include "cli/job/name_patterns.h"

#include <regex>

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

std::smatch find_printf_number(const fs::path &pattern) {
    static const std::regex last_placeholder("([^]*)%(?:0([1-9]))?d([^]*)");
    std::smatch match;
    std::regex_match(pattern.native(), match, last_placeholder);
    return match;
}

std::string padded(int number, std::size_t digits) {
    const std::string text = std::to_string(number);
    return std::string(digits - std::min(digits, text.size()), '0') + text;
}

bool has_hashes(const fs::path &pattern) {
    return pattern.filename().native().find('#') != std::string::npos;
}

} // namespace

bool has_printf_number(const fs::path &pattern) {
    return !find_printf_number(pattern).empty();
}

fs::path with_printf_number(const fs::path &pattern, int level) {
    const std::smatch match = find_printf_number(pattern);
    return match.str(1) + padded(level, match[2].matched ? std::stoul(match[2]) : 1) + match.str(3);
}

bool has_frame_number(const fs::path &pattern) {
    return has_hashes(pattern) || has_printf_number(pattern.filename());
}

fs::path with_frame_number(const fs::path &pattern, int frame) {
    if (!has_hashes(pattern)) {
        return pattern.parent_path() / with_printf_number(pattern.filename(), frame);
    }
    std::string name = pattern.filename();
    const std::size_t last = name.rfind('#');
    const std::size_t first = name.find_last_not_of('#', last) + 1;
    const std::size_t digits = last + 1 - first;
    return pattern.parent_path() / name.replace(first, digits, padded(frame, digits));
}

bool is_sequence(const fs::path &source) {
    std::error_code absent;
    return has_hashes(source) || (has_frame_number(source) && !fs::exists(source, absent));
}

fs::path frame_source(const fs::path &source, int frame) {
    return is_sequence(source) ? with_frame_number(source, frame) : source;
}

bool has_face_placeholder(const fs::path &pattern) {
    return pattern.filename().native().find("%s") != std::string::npos;
}

std::vector<fs::path> face_files(const fs::path &pattern) {
    std::vector<fs::path> files;
    for (const std::string_view face : face_names) {
        std::string name = pattern.filename();
        files.push_back(pattern.parent_path() / name.replace(name.rfind("%s"), 2, face));
    }
    return files;
}

bool names_faces(const fs::path &source) {
    std::error_code absent;
    return has_face_placeholder(source) && !fs::exists(source, absent);
}

} // namespace texq::cli
