// `texq verify` for Node.
#include "corpus/verify.h"

#include <iostream>

extern "C" void write_sha256(const void *bytes, int count, char *digits);

int main() {
    const auto sha256 = [](const std::vector<std::byte> &bytes) {
        std::string digits(64, ' ');
        write_sha256(bytes.data(), static_cast<int>(bytes.size()), digits.data());
        return digits;
    };
    return texq::corpus::verify("wasm", texq::corpus::sections(), sha256, std::cout) ? 0 : 1;
}
