#include "cli/job/view.h"

#include "common/vector3.h"
#include "io/mesh/shapes.h"

namespace texq::cli {

namespace {

Triple as_triple(const Vector3 &vector) {
    return {vector.x, vector.y, vector.z};
}

double length(const Vector3 &vector) {
    return std::sqrt(dot(vector, vector));
}

Vector3 middle_of(const TriangleMesh &mesh) {
    Triple middle{};
    for (std::size_t axis = 0; axis < middle.size(); ++axis) {
        const auto [least, most] = std::ranges::minmax(
            mesh.positions, {}, [axis](const auto &position) { return position[axis]; });
        middle[axis] = (double{least[axis]} + most[axis]) / 2;
    }
    return as_vector(middle);
}

double framing_distance(const TriangleMesh &mesh, const Vector3 &target, double degrees,
                        const Size &frame) {
    constexpr double margin = 1.04;
    double radius = 0;
    for (const auto &position : mesh.positions) {
        radius = std::max(radius, length(as_vector(position) - target));
    }
    const auto [cosine, sine] = on_unit_circle(degrees / 2);
    const double slope = sine / cosine * std::min(1.0, 1.0 * frame.width / frame.height) / margin;
    return (radius > 0 ? radius : 1) * std::sqrt(1 + slope * slope) / slope;
}

} // namespace

View::View(const TriangleMesh &mesh, const ViewOptions &options, const Size &frame)
    : ambient(options.ambient) {
    const Vector3 target = options.target ? as_vector(*options.target) : middle_of(mesh);
    Vector3 eye;
    Vector3 right;
    if (options.eye) {
        eye = as_vector(*options.eye);
        right = unit(cross({0, 1, 0}, eye - target));
        right = length(right) > 0 ? right : Vector3{1, 0, 0};
    } else {
        const auto [front, side] = on_unit_circle(options.orbit[0]);
        const auto [level, above] = on_unit_circle(options.orbit[1]);
        eye = target + Vector3{side * level, above, front * level} *
                           framing_distance(mesh, target, options.degrees, frame);
        right = {front, 0, -side};
    }
    if (eye == target) {
        throw UsageError("--eye is at the point that it looks at; move it, or give --target");
    }
    const Vector3 back = unit(eye - target);
    const Vector3 up = cross(back, right);
    // Depths are binary64, so a very near plane costs no precision that shows.
    const double near_distance = length(eye - target) * 0x1p-16;
    check(texq_look_at(as_triple(eye).data(), as_triple(target).data(), as_triple(up).data(),
                       options.degrees, near_distance, frame.width, frame.height, camera.data()));
    light = as_triple(
        unit(options.light ? as_vector(*options.light) : back + up * 0.75 - right * 0.625));
}

texq_render_options View::render_options(bool lit) const {
    auto options = tagged<texq_render_options>();
    options.camera = camera.data();
    options.ambient = ambient;
    for (std::size_t axis = 0; lit && axis < light.size(); ++axis) {
        options.light[axis] = static_cast<float>(light[axis]);
    }
    return options;
}

} // namespace texq::cli
