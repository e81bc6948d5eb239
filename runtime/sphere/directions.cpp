#include "runtime/sphere/directions.h"

#include "common/matrix3.h"
#include "common/trigonometry.h"

#include <bit>

namespace texq {

namespace {

// How much of the projection's own units a face or a lens spans, across and down.
std::array<double, 2> extent_of(const Optics &optics, int width, int height) {
    const auto with_square_pixels = [&](double across) {
        return std::array{across, across * height / width};
    };
    switch (optics.kind) {
    case ProjectionKind::equirect:
        return {1, 0.5};
    case ProjectionKind::eac:
        return {0.25, 0.25};
    case ProjectionKind::fisheye:
    case ProjectionKind::dual_fisheye:
        return with_square_pixels(optics.fov / 360);
    case ProjectionKind::view: {
        const auto [cosine, sine] = cosine_and_sine(optics.fov / 2);
        return with_square_pixels(2 * sine / cosine);
    }
    default:
        return {2, 2};
    }
}

float rim_of(const Optics &optics, int width, int height) {
    const bool fills_frame = optics.kind == ProjectionKind::fisheye && width > height;
    return static_cast<float>(fills_frame ? 0.5 : optics.fov / 720);
}

int lenses_of(const Optics &optics) {
    return optics.kind == ProjectionKind::dual_fisheye ? 2 : 1;
}

Matrix rotation_of(const texq_reproject_options &turn) {
    require_finite(turn.yaw, "yaw");
    require_finite(turn.pitch, "pitch");
    require_finite(turn.roll, "roll");
    const auto [cy, sy] = cosine_and_sine(turn.yaw);
    const auto [cp, sp] = cosine_and_sine(turn.pitch);
    const auto [cr, sr] = cosine_and_sine(turn.roll);
    return {cy * cr + sy * sp * sr, cy * sr - sy * sp * cr,  sy * cp, -cp * sr, cp * cr, sp,
            cy * sp * sr - sy * cr, -sy * sr - cy * sp * cr, cy * cp};
}

} // namespace

FrameTerms frame_terms(const Optics &optics, int width, int height,
                       const texq_reproject_options &turn) {
    width /= lenses_of(optics);
    height /= optics.faces();
    const auto [across, down] = extent_of(optics, width, height);
    FrameTerms terms{
        optics.kind,
        width,
        height,
        {static_cast<float>(across / (2 * width)), static_cast<float>(down / (2 * height))},
        rim_of(optics, width, height),
        {}};
    const Matrix rotation = rotation_of(turn);
    std::transform(rotation.begin(), rotation.end(), terms.rotation.begin(),
                   [](double entry) { return static_cast<float>(entry); });
    return terms;
}

LookupTerms lookup_terms(const Locator &locator, const Arrangement &arrangement) {
    const LevelParams source = locator.params();
    const int width = source.width / lenses_of(arrangement);
    const std::array extent = extent_of(arrangement, width, source.height);
    LookupTerms terms{arrangement.kind,
                      arrangement.mirrored ? -1.0F : 1.0F,
                      {},
                      {},
                      rim_of(arrangement, width, source.height),
                      static_cast<float>(locator.settings().rules.anisotropy)};
    for (int axis = 0; axis < 2; ++axis) {
        const double texels =
            ((axis == 0 ? width : source.height) - (arrangement.corner_aligned ? 1 : 0)) /
            extent[axis];
        terms.to_texels[axis] = static_cast<float>(texels);
        terms.to_points[axis] =
            static_cast<float>(texels * point_unit / (axis == 0 ? source.width : source.height));
    }
    return terms;
}

template <std::size_t Values, typename Call>
void Directions::into_arrays(int count, const Call &call) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        call(Arg(values_[Index], count)...);
    }(std::make_index_sequence<Values>());
}

void Directions::take(const void *directions, const void *derivatives, int count) {
    const auto with = [&](auto *kernel) {
        return [=](auto &&...arrays) { kernel(Arg(directions), Arg(derivatives), arrays...); };
    };
    std::fill_n(hidden_.begin(), count, 0);
    if (has_derivatives_) {
        into_arrays<values_with_derivatives>(count,
                                             with(kernels_.tame_directions_with_derivatives));
    } else {
        into_arrays<direction_values>(count, with(kernels_.tame_directions));
    }
}

void Directions::of_pixels(const FrameTerms &frame, int left, int top, int width, int count) {
    const auto with = [&](const auto &by_projection) {
        return [&](auto &&...arrays) {
            by_projection[static_cast<int>(frame.kind)](
                Arg(&frame), left, top, std::countr_zero(static_cast<unsigned>(width)),
                Arg(hidden_, count), arrays...);
        };
    };
    if (has_derivatives_) {
        into_arrays<values_with_derivatives>(count,
                                             with(kernels_.pixel_directions_with_derivatives));
    } else {
        into_arrays<direction_values>(count, with(kernels_.pixel_directions));
    }
}

void Directions::look_up(const LookupTerms &lookup, int count, std::int32_t *faces, Points &points,
                         Derivatives *derivatives) const {
    const auto with = [&](const auto &by_projection, auto &...more) {
        by_projection[static_cast<int>(lookup.kind)](Arg(&lookup), Arg(hidden_), Arg(values()),
                                                     Arg(faces, count), Arg(points.u),
                                                     Arg(points.v), Arg(more)...);
    };
    if (derivatives != nullptr) {
        with(kernels_.look_up_with_derivatives, derivatives->ux, derivatives->vx, derivatives->uy,
             derivatives->vy);
    } else {
        with(kernels_.look_up);
    }
}

} // namespace texq
