#include "runtime/geometry/camera.h"

#include "common/trigonometry.h"
#include "runtime/core/error.h"

#include <algorithm>

namespace texq {

namespace {

// With float positions, nothing in a triangle's set-up can then overflow.
void check_entries(const Camera::Entries &entries) {
    for (const double entry : entries) {
        if (!(std::abs(entry) <= 0x1p128)) {
            refuse(TEXQ_ERROR_ARGUMENT, "the camera holds ", entry,
                   "; its entries must be in the range of a float");
        }
    }
}

} // namespace

Camera::Camera(const double *matrix) {
    if (matrix != nullptr) {
        std::copy_n(matrix, entries_.size(), entries_.begin());
        check_entries(entries_);
    }
}

double Camera::handedness() const {
    const auto term = [&](int row, int a, int b, int c) {
        return entries_[4 * row + 3] * dot(axis(a), cross(axis(b), axis(c)));
    };
    return sign_of((term(3, 0, 1, 2) - term(2, 0, 1, 3)) + (term(1, 0, 2, 3) - term(0, 1, 2, 3)));
}

std::array<Interpolant, 3> Camera::to_eye() const {
    // A pixel's line of sight lies in the planes x = column * w and y = row * w.
    const double side = handedness();
    const Vector3 across = cross(axis(3), axis(1)) * side;
    const Vector3 down = cross(axis(0), axis(3)) * side;
    const Vector3 first = (across + down) * 0.5 - cross(axis(0), axis(1)) * side;
    return {
        {{across.x, down.x, first.x}, {across.y, down.y, first.y}, {across.z, down.z, first.z}}};
}

Camera::Entries look_at(const Vector3 &eye, const Vector3 &target, const Vector3 &up,
                        const Lens &lens) {
    if (!(lens.degrees > 0 && lens.degrees < 180)) {
        refuse(TEXQ_ERROR_ARGUMENT, "the field of view is ", lens.degrees,
               " degrees; it must be between 0 and 180");
    }
    if (!(lens.near_distance > 0 && lens.width > 0 && lens.height > 0)) {
        refuse(TEXQ_ERROR_ARGUMENT, "near_distance, width and height must be above 0");
    }
    const Vector3 forward = unit(target - eye);
    const Vector3 right = unit(cross(forward, up));
    if (!(dot(right, right) > 0)) {
        refuse(TEXQ_ERROR_ARGUMENT, "the eye must be away from the target, and not look along up");
    }
    const auto [cosine, sine] = cosine_and_sine(lens.degrees / 2);
    const double focal_length = lens.height / 2 * cosine / sine;
    const std::array axes{right * focal_length + forward * (lens.width / 2),
                          cross(forward, right) * focal_length + forward * (lens.height / 2),
                          forward, forward};
    Camera::Entries entries{};
    for (std::size_t row = 0; row < axes.size(); ++row) {
        const Vector3 &axis = axes[row];
        const double shift = -dot(axis, eye) - (row == 2 ? lens.near_distance : 0);
        std::copy_n(std::array{axis.x, axis.y, axis.z, shift}.begin(), 4, &entries[4 * row]);
    }
    check_entries(entries);
    return entries;
}

} // namespace texq
