#include "runtime/texture/arrangement.h"

#include "runtime/core/arguments.h"

namespace texq {

static_assert(static_cast<int>(ProjectionKind::equirect) == TEXQ_PROJECTION_EQUIRECT);
static_assert(static_cast<int>(ProjectionKind::view) == TEXQ_PROJECTION_VIEW);

namespace {

double checked_fov(ProjectionKind kind, double degrees, const char *role) {
    const auto require = [&](bool holds, const char *range) {
        if (!holds) {
            refuse(TEXQ_ERROR_ARGUMENT, role, " has a field of view of ", degrees, " degrees; ",
                   range);
        }
    };
    constexpr double narrowest = 0.001;
    switch (kind) {
    case ProjectionKind::view:
        degrees = degrees == 0 ? 90 : degrees;
        require(degrees >= narrowest && degrees < 180, "a view's is at least 0.001, and below 180");
        return degrees;
    case ProjectionKind::fisheye:
        degrees = degrees == 0 ? 180 : degrees;
        require(degrees >= narrowest && degrees <= 360, "a fisheye's is from 0.001 to 360");
        return degrees;
    case ProjectionKind::dual_fisheye:
        degrees = degrees == 0 ? 180 : degrees;
        require(degrees >= 180 && degrees <= 360,
                "each lens of a dual fisheye has from 180 to 360");
        return degrees;
    default:
        require(degrees == 0, "only a view or a fisheye takes one");
        return 0;
    }
}

int layer_height(const texq_texture_options &options, int height) {
    const int layers = choice_or(1, options.layers, TEXQ_MAX_SIDE, "layers");
    const int depth = in_range(options.depth, 0, TEXQ_MAX_SIDE, "depth");
    if (depth > 0 && (layers > 1 || options.projection != TEXQ_PROJECTION_FLAT)) {
        refuse(TEXQ_ERROR_ARGUMENT, "a 3D texture has no layers and no projection");
    }
    const int count = std::max(layers, depth);
    if (height % count != 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture has ", height, " rows, which ", count,
               depth > 0 ? " slices" : " layers", " cannot share equally");
    }
    return height / count;
}

} // namespace

Optics::Optics(std::int32_t projection, double degrees, int width, int height, const char *role)
    : kind(
          static_cast<ProjectionKind>(in_range(projection, 0, TEXQ_PROJECTION_VIEW, "projection"))),
      fov(checked_fov(kind, degrees, role)) {
    if (has_faces(kind) && height != cube_faces * width) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " is ", width, "x", height,
               "; a cube is six square faces in a column, such as ", width, "x",
               cube_faces * width);
    }
    if (has_faces(kind) && width > TEXQ_MAX_CUBE_SIDE) {
        refuse(TEXQ_ERROR_LIMIT, role, " has faces of ", width, " texels a side; the limit is ",
               TEXQ_MAX_CUBE_SIDE);
    }
    if (kind == ProjectionKind::dual_fisheye && width % 2 != 0) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " is ", width,
               " wide, which two lenses cannot share equally");
    }
}

Arrangement::Arrangement(const texq_texture_options &options, int width, int height)
    : Optics(options.projection, options.fov, width, layer_height(options, height), "the texture"),
      layers(std::max(options.layers, 1)), depth(options.depth),
      corner_aligned((options.flags & TEXQ_TEXTURE_CORNER_ALIGNED) != 0),
      mirrored((options.flags & TEXQ_TEXTURE_MIRRORED) != 0) {
    check_flags(options.flags, TEXQ_TEXTURE_CORNER_ALIGNED | TEXQ_TEXTURE_MIRRORED);
    if (mirrored && kind == ProjectionKind::flat) {
        refuse(TEXQ_ERROR_ARGUMENT, "TEXQ_TEXTURE_MIRRORED needs a projection");
    }
    if (corner_aligned && kind != ProjectionKind::equirect && kind != ProjectionKind::cube) {
        refuse(TEXQ_ERROR_ARGUMENT, "TEXQ_TEXTURE_CORNER_ALIGNED needs an equirect or a cube");
    }
}

} // namespace texq
