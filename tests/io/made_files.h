// Small files put together byte by byte, so that no library is on both sides of a test.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace texq::test {

using namespace std::string_literals;

// Each as a little-endian `Stored`.
template <typename Stored> std::string stored_as(const std::vector<Stored> &values) {
    return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(Stored)};
}

inline std::string deflated(const std::string &plain) {
    std::string packed(plain.size() + 100, '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef *>(packed.data()), &size,
             reinterpret_cast<const Bytef *>(plain.data()), plain.size());
    return packed.substr(0, size);
}

inline std::string big_endian(std::uint32_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

inline std::string chunk(const std::string &type, const std::string &data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef *>(body.data()), body.size()));
}

inline std::string png(int width, int height, char depth, char colour_type, const std::string &row,
                       const std::string &extra_chunks = "") {
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", big_endian(width) + big_endian(height) + depth + colour_type + "\0\0\0"s) +
           extra_chunks + chunk("IDAT", deflated('\0' + row)) + chunk("IEND", "");
}

// One strip, with tags of 16-bit values. A tag that is given replaces the usual one.
inline std::string tiff(const std::string &strip,
                        std::map<std::uint16_t, std::vector<std::uint16_t>> tags) {
    tags.insert({{256, {1}},
                 {257, {1}},
                 {258, {8}},
                 {262, {1}},
                 {273, {8}},
                 {277, {1}},
                 {279, {std::uint16_t(strip.size())}}});
    std::string body = strip + std::string(strip.size() % 2, '\0');
    std::string directory = stored_as<std::uint16_t>({std::uint16_t(tags.size())});
    for (const auto &[tag, values] : tags) {
        directory += stored_as<std::uint16_t>({tag, 3, std::uint16_t(values.size()), 0});
        directory += values.size() <= 2
                         ? (stored_as(values) + "\0\0"s).substr(0, 4)
                         : stored_as<std::uint32_t>({std::uint32_t(8 + body.size())});
        body += stored_as(values);
    }
    return "II*\0"s + stored_as<std::uint32_t>({std::uint32_t(8 + body.size())}) + body +
           directory + "\0\0\0\0"s;
}

} // namespace texq::test
