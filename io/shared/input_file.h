#pragma once

#include "io/shared/memory_budget.h"

#include <bit>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace texq {

// Puts a file's name on any failure of read().
template <typename Read> auto naming_failures(const std::filesystem::path &path, const Read &read) {
    const auto failed = [&](const char *cause) {
        return "cannot read " + path.string() + ": " + cause;
    };
    try {
        return read();
    } catch (const std::bad_alloc &) {
        throw std::runtime_error(failed("out of memory"));
    } catch (const OverBudget &failure) {
        throw OverBudget(failed(failure.what()));
    } catch (const std::exception &failure) {
        throw std::runtime_error(failed(failure.what()));
    }
}

inline std::ifstream opened(const std::filesystem::path &path) {
    std::ifstream in(path, std::ios::binary);
    if (!in || std::filesystem::is_directory(path)) {
        throw std::system_error(in ? EISDIR : errno, std::generic_category());
    }
    return in;
}

// Opens a file for read(stream), and puts its name on any failure.
template <typename Read> auto reading(const std::filesystem::path &path, const Read &read) {
    return naming_failures(path, [&] {
        std::ifstream in = opened(path);
        return read(in);
    });
}

// It leaves the stream where it was.
inline std::uint64_t length_of(std::istream &in) {
    const std::streampos here = in.tellg();
    const std::streamoff length = in.seekg(0, std::ios::end).tellg();
    in.seekg(here);
    return length;
}

// Fails if the file ends first.
inline void read_bytes(std::istream &in, void *to, std::size_t count) {
    if (!in.read(static_cast<char *>(to), static_cast<std::streamsize>(count))) {
        throw std::runtime_error("the file is truncated");
    }
}

static_assert(std::endian::native == std::endian::little, "records are read as plain structs");

template <typename Plain> Plain read_plain(std::istream &in) {
    Plain value{};
    read_bytes(in, &value, sizeof value);
    return value;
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
