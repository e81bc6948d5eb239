#include "io/mesh/polygons.h"

#include <algorithm>
#include <numeric>

namespace texq {

Vector3 area_vector(const std::vector<Vector3> &outline) {
    Vector3 sum;
    for (std::size_t last = 2; last < outline.size(); ++last) {
        sum += cross(outline[last - 1] - outline[0], outline[last] - outline[0]);
    }
    return sum;
}

// Cuts off ears: corners that bend inwards, and hold no other corner.
std::vector<std::array<std::size_t, 3>> triangulate(const std::vector<Vector3> &outline,
                                                    const Vector3 &normal) {
    std::vector<std::size_t> left(outline.size());
    std::iota(left.begin(), left.end(), 0);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return dot(cross(outline[b] - outline[a], outline[c] - outline[a]), normal);
    };
    const auto is_ear = [&](std::size_t a, std::size_t b, std::size_t c) {
        const auto holds = [&](std::size_t other) {
            const Vector3 &at = outline[other];
            return at != outline[a] && at != outline[b] && at != outline[c] &&
                   std::min({turn(a, b, other), turn(b, c, other), turn(c, a, other)}) >= 0;
        };
        return outline[a] == outline[b] || (turn(a, b, c) > 0 && std::ranges::none_of(left, holds));
    };
    std::vector<std::array<std::size_t, 3>> triangles;
    for (std::size_t start = 0, tried = 0; left.size() >= 3; start %= left.size()) {
        const std::size_t tip = (start + 1) % left.size();
        const std::array corners{left[start], left[tip], left[(tip + 1) % left.size()]};
        // An outline that crosses itself may have no ear.
        if (left.size() == 3 || tried >= left.size() ||
            is_ear(corners[0], corners[1], corners[2])) {
            triangles.push_back(corners);
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
            tried = 0;
        } else {
            ++start;
            ++tried;
        }
    }
    return triangles;
}

} // namespace texq
