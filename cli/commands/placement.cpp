#include "cli/commands/placement.h"

#include "cli/job/source.h"

#include <cmath>

namespace texq::cli {

namespace {

// So that rounding neither adds a pixel nor takes one.
constexpr double slack = 1e-6;

Size whole_size(double width, double height, const char *flag) {
    if (!(std::max(width, height) <= TEXQ_MAX_SIDE)) {
        throw std::runtime_error(std::string(flag) + " takes a side past the limit of " +
                                 std::to_string(TEXQ_MAX_SIDE));
    }
    return {std::max(static_cast<int>(width), 1), std::max(static_cast<int>(height), 1)};
}

Size turned_size(const Options &options, const Size &picture, double degrees) {
    Matrix turn{};
    check(texq_rotation(degrees, 0, 0, 0, 0, turn.data()));
    const double cosine = std::abs(turn[0]);
    const double sine = std::abs(turn[1]);
    const double width = picture.width;
    const double height = picture.height;
    if (options.expand) {
        return whole_size(std::ceil(width * cosine + height * sine - slack),
                          std::ceil(width * sine + height * cosine - slack), "--expand");
    }
    if (!options.crop) {
        return options.size.value_or(picture);
    }
    // The largest rectangle touches all four sides, or else only the two long ones.
    const double spread = cosine * cosine - sine * sine;
    const double shorter = std::min(width, height);
    std::array inside{(width * cosine - height * sine) / spread,
                      (height * cosine - width * sine) / spread};
    if (shorter <= 2 * sine * cosine * std::max(width, height) + slack) {
        inside = {shorter / 2 / (width >= height ? sine : cosine),
                  shorter / 2 / (width >= height ? cosine : sine)};
    }
    return whole_size(inside[0] + slack, inside[1] + slack, "--crop");
}

} // namespace

bool is_convex(const std::vector<double> &corners) {
    std::array<double, 4> turns{};
    for (int corner = 0; corner < 4; ++corner) {
        const auto edge = [&](int from, int axis) {
            return corners[(2 * from + 2 + axis) % 8] - corners[(2 * from + axis) % 8];
        };
        turns[corner] =
            edge(corner, 0) * edge(corner + 1, 1) - edge(corner, 1) * edge(corner + 1, 0);
    }
    return std::ranges::min(turns) > 0 || std::ranges::max(turns) < 0;
}

Size flattened_size(const std::vector<double> &corners) {
    const auto length = [&](int from, int to) {
        const double across = corners[2 * to] - corners[2 * from];
        const double down = corners[2 * to + 1] - corners[2 * from + 1];
        return std::sqrt(across * across + down * down) + 0.5;
    };
    return whole_size(std::max(length(0, 1), length(3, 2)), std::max(length(0, 3), length(1, 2)),
                      "--corners");
}

Placement place(const Options &options, const Size &source) {
    const Size scaled = options.scale ? scaled_size(source, *options.scale, "--scale") : source;
    Placement placed{options.size.value_or(scaled)};
    if (options.rotate) {
        placed.size = turned_size(options, scaled, *options.rotate);
        check(texq_rotation(*options.rotate, scaled.width / 2.0, scaled.height / 2.0,
                            placed.size.width / 2.0, placed.size.height / 2.0,
                            placed.matrix.data()));
        for (const int row : {0, 3}) {
            placed.matrix[row] *= static_cast<double>(scaled.width) / source.width;
            placed.matrix[row + 1] *= static_cast<double>(scaled.height) / source.height;
        }
        const bool is_upright = std::fmod(*options.rotate, options.expand ? 90 : 180) == 0;
        placed.fills_frame = options.crop || (options.scale && is_upright && !options.size);
        return placed;
    }
    if (options.scale) {
        placed.fills_frame = true;
        placed.matrix[0] = static_cast<double>(source.width) / scaled.width;
        placed.matrix[4] = static_cast<double>(source.height) / scaled.height;
    } else if (!options.corners.empty()) {
        placed.fills_frame = options.inverse;
        for (std::size_t index = 0; index < options.corners.size(); ++index) {
            const double value = options.corners[index];
            placed.fills_frame &=
                value >= 0 && value <= (index % 2 == 0 ? source.width : source.height);
        }
        const Size &pinned = options.inverse ? placed.size : source;
        check(texq_corner_pin(pinned.width, pinned.height, options.corners.data(),
                              placed.matrix.data()));
    } else {
        std::ranges::copy(options.matrix, placed.matrix.begin());
    }
    placed.direction =
        options.inverse || options.scale ? TEXQ_DESTINATION_TO_SOURCE : TEXQ_SOURCE_TO_DESTINATION;
    return placed;
}

} // namespace texq::cli
