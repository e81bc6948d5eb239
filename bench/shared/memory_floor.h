// The least time that a job can take: that of moving its bytes, with no arithmetic.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace texq::bench {

// The bytes that a job cannot avoid touching.
struct Traffic {
    std::size_t read = 0;
    std::size_t written = 0; // no more than it reads
};

// Several ways to move them, since CPUs differ in which is the fastest.
std::vector<std::function<void()>> ways_to_move(Traffic traffic);

} // namespace texq::bench
