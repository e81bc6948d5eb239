#include "cli/commands/horizon.h"

#include "common/vector3.h"

namespace texq::cli {

namespace {

// Points are (x, y, 1), and those whose product with `line` is positive are kept.
std::vector<Vector3> clipped(const std::vector<Vector3> &polygon, const Vector3 &line) {
    std::vector<Vector3> kept;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vector3 &from = polygon[corner];
        const Vector3 &to = polygon[(corner + 1) % polygon.size()];
        const double here = dot(from, line);
        const double there = dot(to, line);
        if (here > 0) {
            kept.push_back(from);
        }
        if ((here > 0) != (there > 0)) {
            kept.push_back(from + (to - from) * (here / (here - there)));
        }
    }
    return kept;
}

// Whether any of the frame, where w is positive, comes from within `margin` texels of the source.
bool shows_source(const Matrix &m, const Part &source, const AddressModes &address,
                  const Size &frame, double margin) {
    const double right = frame.width - 0.5;
    const double bottom = frame.height - 0.5;
    const Vector3 w{m[6], m[7], m[8]};
    std::vector<Vector3> shown =
        clipped({{0.5, 0.5, 1}, {right, 0.5, 1}, {right, bottom, 1}, {0.5, bottom, 1}}, w);
    const auto keep_inside = [&](int axis, int Window::*start, int Window::*side) {
        const Vector3 place{m[3 * axis], m[3 * axis + 1], m[3 * axis + 2]};
        const double data_start = static_cast<double>(source.data.*start) - source.display.*start;
        const double first = std::min(data_start, 0.0) - margin;
        const double last =
            std::max<double>(data_start + source.data.*side, source.display.*side) + margin;
        if (address[axis] == TEXQ_ADDRESS_BORDER) {
            shown = clipped(clipped(shown, place - w * first), w * last - place);
        }
    };
    keep_inside(0, &Window::left, &Window::width);
    keep_inside(1, &Window::top, &Window::height);
    return !shown.empty();
}

} // namespace

std::optional<Matrix> for_other_side(const Matrix &matrix, int direction, const Part &source,
                                     const AddressModes &address, const Size &frame) {
    // Bicubic's reach.
    constexpr double margin = 1.5;
    const Matrix to_source =
        direction == TEXQ_DESTINATION_TO_SOURCE ? near_one(matrix) : reversed(near_one(matrix));
    const bool behind = has_centre_behind(to_source, source.display.width, source.display.height);
    const Matrix centres = behind ? negated(to_source) : to_source;
    if (is_affine(matrix) || shows_source(centres, source, address, frame, margin) ||
        !shows_source(negated(centres), source, address, frame, 0)) {
        return std::nullopt;
    }
    return behind ? matrix : negated(matrix);
}

} // namespace texq::cli
