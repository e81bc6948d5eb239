// Light, normal maps and parallax: "Surfaces" in docs/mesh-arithmetic.md. A span of vectors is
// three spans of int32, in vector_unit.
#include "generators/base/kernel_generator.h"
#include "generators/math/addressing.h"
#include "generators/math/tile_pixels.h"
#include "generators/math/vectors.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

std::vector<Type> vector_types() {
    return {Int(32), Int(32), Int(32)};
}

Vector vector_at(const Func &spans, const Expr &i) {
    return each_axis([&](int axis) { return Expr(spans(in_span(axis, i))); });
}

Tuple as_tuple(const Vector &vector) {
    return {vector[0], vector[1], vector[2]};
}

// From a product of two numbers in vector_unit.
Expr rescaled(const Expr &product) {
    return (product + vector_unit / 2) >> vector_bits;
}

// Each facet has a vector for each of its triangle's corners, and a pixel the weights of the last
// two.
class BlendCorners : public KernelGenerator<BlendCorners> {
  public:
    Input<Buffer<int32_t, 1>> corners{"corners"};
    Input<Buffer<int32_t, 1>> facets{"facets"};
    Input<int32_t> spare{"spare"};
    Input<Buffer<double, 1>> second{"second"};
    Input<Buffer<double, 1>> third{"third"};
    Output<Func> blended{"blended", vector_types(), 1};

    void generate() {
        const Var i("i");
        const auto weight = [](const Expr &exact) {
            return nearest_int(clamp(exact, 0, 1) * vector_unit);
        };
        const Expr b = weight(second(i));
        const Expr c = min(weight(third(i)), vector_unit - b);
        const Expr start = facet_start(facets, i, spare);
        blended(i) = as_tuple(each_axis([&](int axis) {
            const Vector values =
                each_axis([&](int corner) { return Expr(corners(start + 3 * corner + axis)); });
            return rescaled(dot({vector_unit - b - c, b, c}, values));
        }));
        declare_dense(corners, facets, second, third);
        arrange_tuple(blended, Float(64));
    }
};

// Filtered float texels of a normal map, to normals in the mesh's space. Values within `dead` of
// `zero` are 0, so that both of the codes round the middle are flat.
class BendNormals : public KernelGenerator<BendNormals> {
  public:
    Input<Buffer<int32_t, 1>> texels{"texels"};
    Input<int32_t> slots{"slots"};
    Input<double> zero{"zero"};
    Input<double> dead{"dead"};
    Input<bool> green_down{"green_down"};
    Input<Buffer<int32_t, 1>> tangents{"tangents"};
    Input<Buffer<int32_t, 1>> bitangents{"bitangents"};
    Input<Buffer<int32_t, 1>> normals{"normals"};
    Output<Func> bent{"bent", vector_types(), 1};

    void generate() {
        const Var i("i");
        const auto decoded = [&](const Expr &channel) {
            const Expr value = f64(float_or(texels(i * slots + channel), 0)) - zero;
            const Expr live = (value - clamp(value, -dead, dead)) * (1 / (1 - zero - dead));
            return nearest_int(clamp(live, -1, 1) * vector_unit);
        };
        const Expr x = decoded(0);
        const Expr y = select(green_down, -decoded(1), decoded(1));
        const Expr rest = vector_unit * vector_unit - x * x - y * y;
        const Expr z = select(slots == 2, nearest_int(sqrt(f64(max(rest, 0)))), decoded(slots / 2));
        const Vector mapped = unit_vector({x, y, select((x | y | z) == 0, 1, z)});
        bent(i) = as_tuple(each_axis([&](int axis) {
            const Expr at = in_span(axis, i);
            return rescaled(dot(mapped, {tangents(at), bitangents(at), normals(at)}));
        }));
        declare_dense(texels, tangents, bitangents, normals);
        arrange_tuple(bent, Float(64));
    }
};

// `light` is the direction to it, and then the ambient share. Gives binary64 in vector_unit.
class Diffuse : public KernelGenerator<Diffuse> {
  public:
    Input<Buffer<int32_t, 1>> normals{"normals"};
    Input<Buffer<int32_t, 1>> light{"light"};
    Output<Buffer<double, 1>> brightness{"brightness"};

    void generate() {
        const Var i("i");
        const Expr facing = dot(unit_vector(vector_at(normals, i)), {light(0), light(1), light(2)});
        const Expr cosine = clamp(rescaled(facing), 0, vector_unit);
        brightness(i) = f64(light(3) + rescaled((vector_unit - light(3)) * cosine));
        declare_dense(normals, light);
        arrange_tuple(brightness, Float(64));
    }
};

// How far u and v move along the line of sight, for each step of height. `to_eye` is an interpolant
// for each component of that line.
class Slant : public KernelGenerator<Slant> {
  public:
    Input<Buffer<double, 1>> to_eye{"to_eye"};
    Input<Buffer<int32_t, 1>> facets{"facets"};
    Input<int32_t> spare{"spare"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<Buffer<int32_t, 1>> tangents{"tangents"};
    Input<Buffer<int32_t, 1>> bitangents{"bitangents"};
    Input<Buffer<int32_t, 1>> normals{"normals"};
    Input<double> u_scale{"u_scale"};
    Input<double> v_scale{"v_scale"};
    Output<Func> slant{"slant", {Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        const TilePixel pixel(covered_pixel(facets, i, spare), left, top);
        const Vector view =
            unit_vector(each_axis([&](int axis) { return pixel.value_of(to_eye, 3 * axis); }));
        const auto along = [&](const Func &spans) { return dot(view, vector_at(spans, i)); };
        // A grazing line would otherwise cross the whole texture.
        const Expr rise = f64(max(along(normals), vector_unit * vector_unit / 8));
        slant(i) = {f64(along(tangents)) / rise * u_scale, f64(along(bitangents)) / rise * v_scale};
        declare_dense(to_eye, facets, tangents, bitangents, normals);
        arrange_tuple(slant, Float(64));
    }
};

// The coordinates under the line of sight, where it has these heights.
class FollowSlant : public KernelGenerator<FollowSlant> {
  public:
    Input<Buffer<double, 1>> u{"u"};
    Input<Buffer<double, 1>> v{"v"};
    Input<Buffer<double, 1>> u_slant{"u_slant"};
    Input<Buffer<double, 1>> v_slant{"v_slant"};
    Input<Buffer<int32_t, 1>> heights{"heights"};
    Output<Func> moved{"moved", {Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        moved(i) = {u(i) + u_slant(i) * f64(heights(i)), v(i) + v_slant(i) * f64(heights(i))};
        declare_dense(u, v, u_slant, v_slant, heights);
        arrange_tuple(moved, Float(64));
    }
};

// One step down the line of sight, over a height map's filtered float texels. A gap is how far the
// line was above the map a step ago, and 0 once it has landed.
class Descend : public KernelGenerator<Descend> {
  public:
    Input<Buffer<int32_t, 1>> texels{"texels"};
    Input<int32_t> slots{"slots"};
    Input<Buffer<int32_t, 1>> heights{"heights"};
    Input<Buffer<int32_t, 1>> gaps{"gaps"};
    Output<Func> after{"after", {Int(32), Int(32)}, 1};

    void generate() {
        constexpr int step = height_unit / parallax_steps;
        const Var i("i");
        const Expr ground =
            i32(round(clamp(float_or(texels(i * slots), 0), 0.0F, 1.0F) * height_unit));
        const Expr gap = heights(i) - ground;
        const Expr under = max(-gap, 0);
        // An integer division, which binary64 does in vectors.
        const Expr back = i32(f64(under * step) / f64(max(gaps(i) + under, 1)));
        const Expr landed = gaps(i) == 0;
        after(i) = {heights(i) + select(landed, 0, gap > 0, -step, back),
                    select(landed, 0, max(gap, 0))};
        declare_dense(texels, heights, gaps);
        arrange_tuple(after, Float(64));
    }
};

// A row of a normal map, by Sobel's gradients. Each row of heights starts one texel to the left.
class HeightNormals : public KernelGenerator<HeightNormals> {
  public:
    Input<Buffer<double, 1>> above{"above"};
    Input<Buffer<double, 1>> row{"row"};
    Input<Buffer<double, 1>> below{"below"};
    Input<double> x_gain{"x_gain"};
    Input<double> y_gain{"y_gain"};
    Input<double> half{"half"}; // of full intensity
    Output<Func> normal{"normal", {Float(64), Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        const auto across = [&](const Func &heights) { return heights(i + 2) - heights(i); };
        const auto down = [&](int column) { return below(i + column) - above(i + column); };
        normal(i) = stored_normal({(across(above) + across(below) + 2 * across(row)) * x_gain,
                                   (down(0) + down(2) + 2 * down(1)) * y_gain, f64(1)},
                                  half, half);
        declare_dense(above, row, below);
        arrange_tuple(normal, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BlendCorners, blend_corners)
HALIDE_REGISTER_GENERATOR(texq::BendNormals, bend_normals)
HALIDE_REGISTER_GENERATOR(texq::Diffuse, diffuse)
HALIDE_REGISTER_GENERATOR(texq::Slant, slant)
HALIDE_REGISTER_GENERATOR(texq::FollowSlant, follow_slant)
HALIDE_REGISTER_GENERATOR(texq::Descend, descend)
HALIDE_REGISTER_GENERATOR(texq::HeightNormals, height_normals)
