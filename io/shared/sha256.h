#pragma once

#include "io/shared/library.h"

#include <boost/algorithm/hex.hpp>
#include <nettle/sha2.h>

#include <array>
#include <string>
#include <vector>

namespace texq {

class Sha256 {
  public:
    Sha256() { sha256_init(&state_); }

    Sha256 &add(const Pixels &pixels) {
        sha256_update(&state_, pixels.size(),
                      reinterpret_cast<const std::uint8_t *>(pixels.data()));
        return *this;
    }

    Sha256 &add(std::string_view text) {
        sha256_update(&state_, text.size(), reinterpret_cast<const std::uint8_t *>(text.data()));
        return *this;
    }

    // Also starts afresh.
    std::string hex() {
        std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
        sha256_digest(&state_, digest.size(), digest.data());
        std::string text;
        boost::algorithm::hex_lower(digest, std::back_inserter(text));
        return text;
    }

  private:
    sha256_ctx state_{};
};

inline std::string sha256_of(const std::vector<std::byte> &bytes) {
    return Sha256().add({reinterpret_cast<const char *>(bytes.data()), bytes.size()}).hex();
}

} // namespace texq
