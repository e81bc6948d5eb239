#pragma once

#include <filesystem>
#include <fstream>
#include <system_error>

namespace texq {

// Opens a file for read(stream), and puts its name on any failure.
template <typename Read> auto reading(const std::filesystem::path &path, const Read &read) {
    const std::string failed = "cannot read " + path.string() + ": ";
    try {
        std::ifstream in(path, std::ios::binary);
        if (!in || std::filesystem::is_directory(path)) {
            throw std::system_error(in ? EISDIR : errno, std::generic_category());
        }
        return read(in);
    } catch (const std::bad_alloc &) {
        throw std::runtime_error(failed + "out of memory");
    } catch (const std::exception &failure) {
        throw std::runtime_error(failed + failure.what());
    }
}

// A text file's bytes, less any byte order mark.
inline std::string_view utf8_text(std::string_view bytes) {
    if (bytes.find('\0') != std::string_view::npos) {
        throw std::runtime_error("it is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

} // namespace texq
