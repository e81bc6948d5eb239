// Which texel stands in for a tap past an edge of a cube's face or of a panorama, for the kernels
// and for what feeds them: "Edges" in docs/sphere-arithmetic.md.
#pragma once

#include "common/projections.h"

#include <algorithm>

namespace texq {

// These two have the names of Halide's, so that one template serves integers and expressions.
constexpr int select(bool condition, int chosen, int otherwise) {
    return condition ? chosen : otherwise;
}
constexpr int modulo(int value, int period) {
    return (value % period + period) % period;
}
template <typename Int> Int modulo(const Int &value, const Int &period) {
    return value % period;
}

// Each is a signed axis: twice its index, plus 1 if it is negative. So is a face.
struct FaceAxes {
    int across;
    int down;
};
constexpr std::array<FaceAxes, cube_faces> face_axes{
    {{5, 3}, {4, 3}, {0, 4}, {0, 5}, {0, 3}, {1, 3}}};

// From a table of three bits for each face.
template <typename Int> Int axis_of_face(const Int &face, int FaceAxes::*which) {
    int table = 0;
    for (int each = 0; each < cube_faces; ++each) {
        table |= face_axes[each].*which << (3 * each);
    }
    return (Int(table) >> (3 * face)) & 7;
}

// An *apex* is a texel that is the mean of others: a corner of a cube, or a pole.
constexpr int cube_corners = 8;
constexpr int equirect_poles = 2;

template <typename Int> struct SphereTap {
    Int face;
    Int x;
    Int y;
    Int apex; // or -1
};

// A corner has a bit for each axis along which it is negative.
template <typename Int> Int corner_bit(const Int &signed_axis) {
    return (signed_axis & 1) << (signed_axis >> 1);
}

// The texel at a corner, on the face that the corner has along an axis.
template <typename Int>
SphereTap<Int> at_corner(const Int &corner, const Int &axis, const Int &side) {
    const Int face = 2 * axis + ((corner >> axis) & 1);
    const auto index = [&](int FaceAxes::*which) {
        const Int along = axis_of_face(face, which);
        return select((((corner >> (along >> 1)) ^ along) & 1) == 0, side - 1, Int(0));
    };
    return {face, index(&FaceAxes::across), index(&FaceAxes::down), Int(-1)};
}

// The texel that lies in the direction of a tap's centre, which is outside its face.
template <typename Int>
SphereTap<Int> past_face(const Int &face, const Int &x, const Int &y, const Int &side) {
    using std::max;
    // In half texels from the face's centre.
    const Int across = 2 * x + 1 - side;
    const Int down = 2 * y + 1 - side;
    const Int across_axis =
        axis_of_face(face, &FaceAxes::across) ^ select(across < 0, Int(1), Int(0));
    const Int down_axis = axis_of_face(face, &FaceAxes::down) ^ select(down < 0, Int(1), Int(0));
    const Int far_across = max(across, 0 - across);
    const Int far_down = max(down, 0 - down);
    const Int major = max(max(far_across, far_down), side);
    const Int next = select(far_across >= far_down, across_axis, down_axis);
    const Int other = select(far_across >= far_down, down_axis, across_axis);
    const auto index = [&](int FaceAxes::*which) {
        using std::min;
        const Int along = axis_of_face(next, which);
        const auto inwards = (along >> 1) == (face >> 1);
        const Int reach = select(inwards, side, min(far_across, far_down));
        const Int forwards = min((reach + major) * side / (2 * major), side - 1);
        return select(along == select(inwards, face, other), forwards, side - 1 - forwards);
    };
    return {next, index(&FaceAxes::across), index(&FaceAxes::down),
            select(far_across == side + 1 && far_down == side + 1,
                   corner_bit(face) | corner_bit(across_axis) | corner_bit(down_axis), Int(-1))};
}

// An index under the mirror mode, and whether that reflects it.
template <typename Int> struct Folded {
    Folded(const Int &given, const Int &side)
        : rest(modulo(given, Int(2 * side))), reflected(rest >= side),
          index(select(reflected, 2 * side - 1 - rest, rest)) {}

    Int rest;
    decltype(rest >= rest) reflected;
    Int index;
};

template <typename Int>
SphereTap<Int> past_octahedron(const Int &x, const Int &y, const Int &width, const Int &height) {
    const Folded<Int> across(x, width);
    const Folded<Int> down(y, height);
    return {Int(0), select(down.reflected, width - 1 - across.index, across.index),
            select(across.reflected, height - 1 - down.index, down.index), Int(-1)};
}

template <typename Int>
SphereTap<Int> past_pole(const Int &x, const Int &y, const Int &width, const Int &height) {
    const Folded<Int> down(y, height);
    return {Int(0), modulo(Int(x + select(down.reflected, width / 2, Int(0))), width), down.index,
            Int(-1)};
}

} // namespace texq
