// Runs the corpus on this machine's back ends, and prints what came of it.
#pragma once

#include "corpus/jobs.h"

#include <functional>
#include <ostream>

namespace texq::corpus {

// SHA-256, in lower-case hexadecimal.
using Hash = std::function<std::string(const std::vector<std::byte> &)>;

inline bool is_gpu(std::string_view backend) {
    return backend == "cuda" || backend == "opencl";
}

// Gives whether every hash was the committed one. "auto" is every back end that is usable here; one
// that is named must be.
bool verify(const std::string &backend, std::span<const Section> wanted, const Hash &hash,
            std::ostream &out);

} // namespace texq::corpus
