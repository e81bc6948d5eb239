#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace texq {

// In lower-case hexadecimal, from a library that leaves texq-check needing only its system.
std::string hex_sha256(const std::vector<std::byte> &bytes);

} // namespace texq
