// The reference's "Trigonometry", "Directions" and "Projections".
#include "tests/reference/spheres.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <utility>

namespace texq::reference {

namespace {

constexpr auto full_turn = static_cast<float>(2 * std::numbers::pi);

template <typename Slope> Varying varying(float value, const Slope &slope) {
    return {value, {slope(0), slope(1)}};
}

Varying operator+(const Varying &a, const Varying &b) {
    return varying(a.value + b.value, [&](int i) { return a.slopes[i] + b.slopes[i]; });
}
Varying operator*(const Varying &a, float constant) {
    return varying(a.value * constant, [&](int i) { return a.slopes[i] * constant; });
}
Varying operator-(const Varying &a) {
    return a * -1;
}
Varying operator*(const Varying &a, const Varying &b) {
    return varying(a.value * b.value,
                   [&](int i) { return a.slopes[i] * b.value + a.value * b.slopes[i]; });
}
Varying operator/(const Varying &a, const Varying &b) {
    const float r = 1 / b.value;
    return varying(a.value * r,
                   [&](int i) { return (a.slopes[i] - a.value * r * b.slopes[i]) * r; });
}

float sign(const Varying &a) {
    return a.value < 0 ? -1 : 1;
}
Varying absolute(const Varying &a) {
    return a * sign(a);
}

// It may move `a` off the origin.
Varying radius(Varying &a, const Varying &b) {
    a.value = std::abs(a.value) < 0x1p-30F && std::abs(b.value) < 0x1p-30F ? 0x1p-30F : a.value;
    const float root = std::sqrt(a.value * a.value + b.value * b.value);
    return varying(
        root, [&](int i) { return (a.value * a.slopes[i] + b.value * b.slopes[i]) * (1 / root); });
}

float series(float x, const std::vector<float> &coefficients) {
    float sum = coefficients.back();
    for (auto lower = coefficients.rbegin() + 1; lower != coefficients.rend(); ++lower) {
        sum = sum * (x * x) + *lower;
    }
    return sum;
}

Varying angle(const Varying &a, const Varying &b) {
    const auto [small, large] = std::minmax({std::abs(a.value), std::abs(b.value)});
    const float q = small / large;
    float turns = q * series(q, {0.15915483F, -0.053045906F, 0.03174331F, -0.02212223F,
                                 0.015308079F, -0.008844316F, 0.003440202F, -0.00063397206F});
    turns = std::abs(b.value) > std::abs(a.value) ? 0.25F - turns : turns;
    turns = a.value < 0 ? 0.5F - turns : turns;
    const float r = 1 / ((a.value * a.value + b.value * b.value) * full_turn);
    return varying(turns * sign(b),
                   [&](int i) { return (a.value * b.slopes[i] - b.value * a.slopes[i]) * r; });
}

std::array<Varying, 2> unfolded(const Varying &s, const Varying &t, const Varying &z) {
    const Varying whole{1};
    return z.value < 0
               ? std::array{(whole + -absolute(t)) * sign(s), (whole + -absolute(s)) * sign(t)}
               : std::array{s, t};
}

// Rounded to binary32 in the end, so any good sine will do.
std::array<double, 2> of_degrees(double degrees) {
    const double quarters = std::nearbyint(degrees / 90);
    const double rest = (degrees - 90 * quarters) * std::numbers::pi / 180;
    const std::array round{std::cos(rest), -std::sin(rest), -std::cos(rest), std::sin(rest)};
    const int first = static_cast<int>(quarters) & 3;
    return {round[first], round[(first + 3) % 4]};
}

// One face or lens of a picture.
struct Pane {
    Pane(int projection, double fov, int all_across, int down)
        : kind(projection),
          width(kind == TEXQ_PROJECTION_DUAL_FISHEYE ? all_across / 2 : all_across), height(down) {
        if (fov == 0) {
            fov = kind == TEXQ_PROJECTION_VIEW ? 90 : 180;
        }
        const std::array across{
            0.0, 1.0,       2.0,       0.25,
            2.0, fov / 360, fov / 360, 2 * std::tan(fov * std::numbers::pi / 360)};
        extent = {across[kind],
                  kind >= TEXQ_PROJECTION_FISHEYE ? across[kind] * height / width : across[kind]};
        extent[1] = kind == TEXQ_PROJECTION_EQUIRECT ? 0.5 : extent[1];
        rim = kind == TEXQ_PROJECTION_FISHEYE && width > height ? 0.5F
                                                                : static_cast<float>(fov / 720);
    }

    int kind;
    int width;
    int height;
    std::array<double, 2> extent{};
    float rim;
};

std::optional<Ray> camera_ray(const Pane &pane, int x, int y) {
    const auto centre = [&](int index, int side, int axis) {
        const auto half = static_cast<float>(pane.extent[axis] / (2 * side));
        return varying(static_cast<float>(2 * (index % side) + 1 - side) * half,
                       [&](int i) { return i == axis ? 2 * half : 0; });
    };
    Varying s = centre(x, pane.width, 0);
    Varying t = centre(y, pane.height, 1);
    const auto [cos_s, sin_s] = on_circle(s);
    const auto [cos_t, sin_t] = on_circle(t);
    if (pane.kind == TEXQ_PROJECTION_EQUIRECT) {
        return Ray{cos_t * sin_s, -sin_t, cos_t * cos_s};
    }
    if (pane.kind == TEXQ_PROJECTION_VIEW) {
        return Ray{s, -t, {1}};
    }
    if (pane.kind == TEXQ_PROJECTION_OCTAHEDRAL) {
        const Varying z = Varying{1} + -absolute(s) + -absolute(t);
        return Ray{unfolded(s, t, z)[0], -unfolded(s, t, z)[1], z};
    }
    if (pane.kind >= TEXQ_PROJECTION_FISHEYE) {
        const float facing = pane.kind == TEXQ_PROJECTION_DUAL_FISHEYE && x < pane.width ? -1 : 1;
        const Varying r = radius(s, t);
        const auto [cosine, sine] = on_circle(r);
        return r.value > pane.rim ? std::nullopt
                                  : std::optional(Ray{s * (sine / r) * facing, -(t * (sine / r)),
                                                      cosine * facing});
    }
    const bool equal_angles = pane.kind == TEXQ_PROJECTION_EAC;
    const std::array parts{Varying{1}, equal_angles ? sin_s / cos_s : s,
                           equal_angles ? sin_t / cos_t : t};
    Ray ray;
    for (int part = 0; part < 3; ++part) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto entry = static_cast<float>(face_frame(y / pane.height)[part][axis]);
            ray[axis] = entry == 0 ? ray[axis] : parts[part] * entry;
        }
    }
    return ray;
}

// The face, and the ray's parts along its frame.
std::pair<int, Ray> in_face(const Ray &ray) {
    int major = 2;
    for (const int axis : {1, 0}) {
        major = std::abs(ray[axis].value) > std::abs(ray[major].value) ? axis : major;
    }
    const int face = 2 * major + (ray[major].value < 0 ? 1 : 0);
    Ray parts;
    for (int part = 0; part < 3; ++part) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto entry = static_cast<float>(face_frame(face)[part][axis]);
            parts[part] = entry == 0 ? parts[part] : ray[axis] * entry;
        }
    }
    return {face, parts};
}

std::optional<FacePlace> place_in_fisheye(const Pane &pane, const Ray &ray, int cap,
                                          float texels_per_turn) {
    const bool is_dual = pane.kind == TEXQ_PROJECTION_DUAL_FISHEYE;
    const float facing = is_dual ? sign(ray[2]) : 1;
    Varying right = ray[0] * facing;
    const Varying r = radius(right, -ray[1]);
    Varying turns = angle(ray[2] * facing, r);
    if (!is_dual && turns.value > pane.rim) {
        return std::nullopt;
    }
    const float kept = std::min(r.value / std::max(-ray[2].value * facing, 0x1p-30F), 1.0F);
    std::array bearing{right / r, -ray[1] / r};
    for (Varying &part : bearing) {
        part.slopes = {part.slopes[0] * kept, part.slopes[1] * kept};
    }
    const auto total = [](const Varying &of) {
        return std::abs(of.slopes[0]) + std::abs(of.slopes[1]);
    };
    const float round_the_rim =
        (total(bearing[0]) + total(bearing[1])) * turns.value * (1 / static_cast<float>(cap));
    const float margin = 1.5F * std::max({total(turns), round_the_rim, 1 / texels_per_turn});
    turns.value = std::min(turns.value, std::max(pane.rim - margin, pane.rim / 2));
    return FacePlace{0, bearing[0] * turns, bearing[1] * turns};
}

std::optional<FacePlace> place_in(const Pane &pane, const Ray &ray, int cap,
                                  float texels_per_unit) {
    auto [x, y, z] = ray;
    switch (pane.kind) {
    case TEXQ_PROJECTION_EQUIRECT: {
        const Varying r = radius(z, x);
        const float kept = std::min(static_cast<float>(cap) * r.value /
                                        std::sqrt(r.value * r.value + y.value * y.value),
                                    1.0F);
        return FacePlace{0, {angle(z, x).value, (angle(z, x) * kept).slopes}, angle(r, -y)};
    }
    case TEXQ_PROJECTION_CUBE:
        return place_on_cube(ray);
    case TEXQ_PROJECTION_EAC: {
        const auto [face, parts] = in_face(ray);
        return FacePlace{face, angle(parts[0], parts[1]), angle(parts[0], parts[2])};
    }
    case TEXQ_PROJECTION_OCTAHEDRAL: {
        const Varying sum = absolute(x) + absolute(y) + absolute(z);
        const auto [s, t] = unfolded(x / sum, -y / sum, z);
        return FacePlace{0, s, t};
    }
    case TEXQ_PROJECTION_VIEW:
        return z.value < 0x1p-20F ? std::nullopt : std::optional(FacePlace{0, x / z, -y / z});
    default:
        return place_in_fisheye(pane, ray, cap, texels_per_unit);
    }
}

} // namespace

// Vulkan's table.
std::array<Whole3, 3> face_frame(int face) {
    constexpr std::array<std::array<Whole3, 3>, 6> frames{{
        {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
        {{{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}},
        {{{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}},
        {{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}},
        {{{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}},
    }};
    return frames[face];
}

std::array<Varying, 2> on_circle(const Varying &turns) {
    const float quarters = std::nearbyint(4 * turns.value);
    const float rest = turns.value - quarters / 4;
    float cosine = series(rest, {1, -19.739208F, 64.93914F, -85.42312F, 58.561214F});
    float sine = rest * series(rest, {6.283185F, -41.341507F, 81.5717F, -74.61545F});
    for (int quarter = 0; quarter < (static_cast<int>(quarters) & 3); ++quarter) {
        cosine = -std::exchange(sine, cosine);
    }
    return {{{cosine, (turns * (-sine * full_turn)).slopes},
             {sine, (turns * (cosine * full_turn)).slopes}}};
}

Ray tamed_ray(std::span<const float> values) {
    const auto finite = [](float value, float limit) {
        return std::abs(value) < limit ? value : std::copysign(limit, value);
    };
    float largest = 0;
    for (const float value : values.first(3)) {
        largest = std::isnan(value) || std::isnan(largest)
                      ? NAN
                      : std::max(largest, std::abs(finite(value, FLT_MAX)));
    }
    if (!std::isnormal(largest)) {
        return {{{0}, {0}, {2}}};
    }
    const auto scaled = [&](int index) {
        return std::ldexp(finite(values[index], FLT_MAX), 1 - std::ilogb(largest));
    };
    Ray ray;
    for (int axis = 0; axis < 3; ++axis) {
        ray[axis] = varying(scaled(axis), [&](int i) {
            return values.size() == 3 ? 0 : finite(scaled(3 + 3 * i + axis), 0x1p20F);
        });
    }
    return ray;
}

std::optional<Ray> ray_of_pixel(const texq_reproject_options &options, int width, int height, int x,
                                int y) {
    const int kind = options.projection == 0 ? TEXQ_PROJECTION_VIEW : options.projection;
    const bool is_cube = kind == TEXQ_PROJECTION_CUBE || kind == TEXQ_PROJECTION_EAC;
    const std::optional<Ray> own =
        camera_ray({kind, options.fov, width, is_cube ? height / 6 : height}, x, y);
    if (!own) {
        return std::nullopt;
    }
    Ray ray;
    for (int column = 0; column < 3; ++column) {
        std::array<double, 3> turned{};
        turned[column] = 1;
        // Each turn takes the first of its axes towards the second.
        for (const auto &[degrees, from, to] :
             {std::tuple(options.roll, 1, 0), {options.pitch, 2, 1}, {options.yaw, 2, 0}}) {
            const auto [cosine, sine] = of_degrees(degrees);
            const double first = turned[from];
            turned[from] = cosine * first - sine * turned[to];
            turned[to] = cosine * turned[to] + sine * first;
        }
        for (int row = 0; row < 3; ++row) {
            ray[row] = ray[row] + (*own)[column] * static_cast<float>(turned[row]);
        }
    }
    return ray;
}

FacePlace place_on_cube(const Ray &ray) {
    const auto [face, parts] = in_face(ray);
    return {face, parts[1] / parts[0], parts[2] / parts[0]};
}

std::optional<Landing> landing_of(const texq_texture_options &options, int width, int height,
                                  int cap, Ray ray) {
    const Pane pane(options.projection, options.fov, width, height);
    const int shared = (options.flags & TEXQ_TEXTURE_CORNER_ALIGNED) != 0 ? 1 : 0;
    const std::array texels{(pane.width - shared) / pane.extent[0],
                            (height - shared) / pane.extent[1]};
    ray[0] = (options.flags & TEXQ_TEXTURE_MIRRORED) != 0 ? -ray[0] : ray[0];
    const std::optional<FacePlace> place = place_in(pane, ray, cap, static_cast<float>(texels[0]));
    if (!place) {
        return std::nullopt;
    }
    constexpr std::int64_t whole = 1 << 29;
    const auto point_of = [&](const Varying &along, int axis, std::int64_t centre) {
        const float exact =
            along.value * static_cast<float>(texels[axis] * whole / (axis == 0 ? width : height));
        const std::int64_t point = std::llrint(std::clamp(exact, -0x1p30F, 0x1p30F)) + centre;
        const bool ends = pane.kind == TEXQ_PROJECTION_FISHEYE || pane.kind == TEXQ_PROJECTION_VIEW;
        return ends ? point : std::clamp<std::int64_t>(point, 0, whole - 1);
    };
    const int lens = pane.kind == TEXQ_PROJECTION_DUAL_FISHEYE ? static_cast<int>(sign(ray[2])) : 0;
    const auto [ux, uy] = (place->s * static_cast<float>(texels[0])).slopes;
    const auto [vx, vy] = (place->t * static_cast<float>(texels[1])).slopes;
    return Landing{place->face,
                   point_of(place->s, 0, whole / 4 * (2 + lens)),
                   point_of(place->t, 1, whole / 2),
                   {ux, vx, uy, vy}};
}

} // namespace texq::reference
