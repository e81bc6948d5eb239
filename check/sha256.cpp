#include "check/sha256.h"

#include <array>
#include <cstdint>
#include <iomanip>
#include <sstream>

#ifdef _WIN32
#include <windows.h>

#include <wincrypt.h>
#elif defined(__APPLE__)
#include <CommonCrypto/CommonDigest.h>
#else
#include <nettle/sha2.h>
#endif

namespace texq {

std::string hex_sha256(const std::vector<std::byte> &bytes) {
    const auto *const data = reinterpret_cast<const std::uint8_t *>(bytes.data());
    const auto count = static_cast<std::uint32_t>(bytes.size());
    std::array<std::uint8_t, 32> digest{};
#ifdef _WIN32
    DWORD room = digest.size();
    CryptHashCertificate2(L"SHA256", 0, nullptr, data, count, digest.data(), &room);
#elif defined(__APPLE__)
    CC_SHA256(data, count, digest.data());
#else
    sha256_ctx state{};
    sha256_init(&state);
    sha256_update(&state, count, data);
    sha256_digest(&state, digest.size(), digest.data());
#endif
    std::ostringstream text;
    for (const int byte : digest) {
        text << std::hex << std::setfill('0') << std::setw(2) << byte;
    }
    return text.str();
}

} // namespace texq
