// Facets to pixels and their coordinates: "Triangles" in docs/mesh-arithmetic.md.
#include "generators/base/kernel_generator.h"
#include "generators/math/level_fields.h"
#include "generators/math/tile_pixels.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Draws one facet over rows of a tile, in place. Each edge is two gradients and a constant, whose
// sum is negative outside it.
class Cover : public KernelGenerator<Cover> {
  public:
    Input<Buffer<int64_t, 1>> edges{"edges"};
    Input<Buffer<double, 1>> depth_terms{"depth_terms"};
    Input<int32_t> facet{"facet"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<Buffer<double, 1>> depths{"depths"};
    Input<Buffer<int32_t, 1>> facets{"facets"};
    Output<Func> nearest{"nearest", {Float(64), Int(32)}, 1};

    void generate() {
        const Var i("i");
        const TilePixel pixel(i, left, top);
        const auto side = [&](int first) {
            return widening_mul(i32(edges(first)), pixel.x) +
                   (widening_mul(i32(edges(first + 1)), pixel.y) + edges(first + 2));
        };
        const Expr depth = pixel.value_of(depth_terms, 0);
        const Expr wins = (side(0) | side(3) | side(6)) >= 0 && depth <= depths(i);
        nearest(i) = {select(wins, depth, depths(i)), select(wins, facet, facets(i))};
        declare_dense(edges, depth_terms, depths, facets);
        arrange_tuple(nearest, Float(64));
    }
};

// Two values in perspective, and their derivatives. Each facet has the interpolants of the two over
// w, and of 1 over w.
class Interpolate : public KernelGenerator<Interpolate> {
  public:
    Input<Buffer<double, 1>> interpolants{"interpolants"};
    Input<Buffer<int32_t, 1>> facets{"facets"};
    Input<int32_t> spare{"spare"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Output<Func> values{
        "values", {Float(64), Float(64), Float(32), Float(32), Float(32), Float(32)}, 1};

    void generate() {
        const Var i("i");
        const TilePixel pixel(covered_pixel(facets, i, spare), left, top);
        const Expr start = facet_start(facets, i, spare);
        const Expr w = 1 / max(pixel.value_of(interpolants, start + 6), Expr(0x1p-300));
        const std::array value{pixel.value_of(interpolants, start) * w,
                               pixel.value_of(interpolants, start + 3) * w};
        const auto derivative = [&](int which, int along) {
            return f32((interpolants(start + 3 * which + along) -
                        value[which] * interpolants(start + 6 + along)) *
                       w);
        };
        values(i) = {value[0],         value[1],         derivative(0, 0),
                     derivative(1, 0), derivative(0, 1), derivative(1, 1)};
        declare_dense(interpolants, facets);
        arrange_tuple(values, Float(64));
    }
};

class SurfacePoints : public KernelGenerator<SurfacePoints> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<double, 1>> u{"u"};
    Input<Buffer<double, 1>> v{"v"};
    Input<Buffer<double, 1>> to_points{"to_points"}; // a stretch and a shift for each axis
    Output<Func> points{"points", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        points(i) = {round_point(u(i) * to_points(0) + to_points(1), params.x()),
                     round_point(v(i) * to_points(2) + to_points(3), params.y())};
        declare_dense(fields, u, v, to_points);
        arrange_tuple(points, Float(64));
    }
};

// An ST-map's u, v and coverage.
class MapPixels : public KernelGenerator<MapPixels> {
  public:
    Input<Buffer<double, 1>> u{"u"};
    Input<Buffer<double, 1>> v{"v"};
    Input<Buffer<int32_t, 1>> facets{"facets"};
    Output<Func> channels{"channels", {Float(32), Float(32), Float(32)}, 1};

    void generate() {
        const Var i("i");
        const Expr bare = facets(i) == no_facet;
        channels(i) = {select(bare, -1.0F, f32(u(i))), select(bare, -1.0F, f32(v(i))),
                       select(bare, 0.0F, 1.0F)};
        declare_dense(u, v, facets);
        arrange_tuple(channels, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Cover, cover)
HALIDE_REGISTER_GENERATOR(texq::Interpolate, interpolate)
HALIDE_REGISTER_GENERATOR(texq::SurfacePoints, surface_points)
HALIDE_REGISTER_GENERATOR(texq::MapPixels, map_pixels)
