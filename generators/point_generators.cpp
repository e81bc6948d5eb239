// Coordinate sources: batches, perspective matrices and ST-maps to points and their derivatives.
#include "grid_fields.h"
#include "kernel_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

class BatchPoints : public KernelGenerator<BatchPoints> {
  public:
    GeneratorParam<bool> q16{"q16", false};
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<bool> normalised{"normalised"};
    Input<Buffer<double, 1>> to_texels{"to_texels"}; // a stretch and a shift for each axis
    Output<Func> points{"points", {Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        points(i) = select(normalised,
                           Tuple(point_from_coordinate(u(i), q16, grid.x()),
                                 point_from_coordinate(v(i), q16, grid.y())),
                           Tuple(from_texels(u(i), grid.x(), 0), from_texels(v(i), grid.y(), 2)));
        declare_dense(fields, u, v, to_texels);
        arrange_tuple(points, Float(64), {normalised});
    }

  private:
    Expr from_texels(const Expr &bits, const Axis &axis, int stretch) {
        const Expr scaled = clamp(float_or_zero(bits), -0x1p24F, 0x1p24F) * 0x1p24F;
        // Larger floats are whole already, and SSE2 rounds by way of 32-bit integers.
        const Expr whole = select(abs(scaled) < 0x1p23F, round(scaled), scaled);
        const Expr given = q16 ? f64(bits) * Expr(0x1p-16) : f64(whole) * Expr(0x1p-24);
        const Expr texels = given * to_texels(stretch) + to_texels(stretch + 1);
        // Rounding up keeps a coordinate on a texel's edge inside that texel, whatever the size.
        return round_point(ceil(texels * f64(point_unit) / f64(axis.size)), axis);
    }
};

// A tile's pixel centres, under the coefficients that runtime/matrix.h calls a Projection. It gives
// their points, and with `slopes` their derivatives ux, vx, uy and vy too.
class Project : public KernelGenerator<Project> {
  public:
    GeneratorParam<bool> slopes{"slopes", false};
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<double, 1>> terms{"terms"};
    Input<Buffer<double, 1>> columns{"columns"};
    Input<Buffer<double, 1>> rows{"rows"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};

    void configure() {
        std::vector<Type> types(2, Int(32));
        types.resize(slopes ? 6 : 2, Float(32));
        projected_ = add_output<Func>("projected", types, 1);
    }

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        constexpr float horizon = 0x1p-100F;
        const Expr x = columns(i) + (f64(left) + Expr(0.5));
        const Expr y = rows(i) + (f64(top) + Expr(0.5));
        const auto row = [&](int first) {
            return terms(first) * x + (terms(first + 1) * y + terms(first + 2));
        };
        const Expr over_w = 1 / max(row(6), f64(horizon));
        const Expr visible = f32(row(6)) > horizon;
        std::vector<Expr> results{
            select(visible, round_point(row(0) * over_w, grid.x()), hidden_point),
            round_point(row(3) * over_w, grid.y())};
        for (int index = 0; slopes && index < 4; ++index) {
            // Those across vary only with y, and those down only with x.
            const Expr numerator =
                terms(9 + 2 * index) * (index < 2 ? y : x) + terms(10 + 2 * index);
            results.push_back(select(visible, f32(numerator * (over_w * over_w)), 0.0F));
        }
        (*projected_)(i) = Tuple(results);
        declare_dense(fields, terms, columns, rows);
        arrange_tuple(*projected_, Float(64));
    }

  private:
    Output<Func> *projected_ = nullptr;
};

// One row of an ST-map's derivatives, in texels. `u` and `v` start map_reach pixels above it and to
// its left, in rows that are `pitch` apart, with NaN outside the map.
class MapSlopes : public KernelGenerator<MapSlopes> {
  public:
    Input<Buffer<float, 1>> u{"u"};
    Input<Buffer<float, 1>> v{"v"};
    Input<int32_t> pitch{"pitch"};
    Input<float> u_scale{"u_scale"};
    Input<float> v_scale{"v_scale"};
    Output<Func> slopes{"slopes", {Float(32), Float(32), Float(32), Float(32)}, 1};

    void generate() {
        const Var i("i");
        const Expr pixel = i + map_reach * (pitch + 1);
        const auto [ux, vx] = true_step(pixel, 1);
        const auto [uy, vy] = true_step(pixel, pitch);
        slopes(i) = {ux, vx, uy, vy};
        declare_dense(u, v);
        arrange_tuple(slopes);
    }

  private:
    // A seam or an island's edge is a step far longer than the one beyond it. Of the steps to a
    // pixel's two neighbours that are not, the shorter is taken.
    std::pair<Expr, Expr> true_step(const Expr &pixel, const Expr &stride) {
        const auto step = [&](int first) {
            const Expr from = pixel + first * stride;
            return std::pair((u(from + stride) - u(from)) * u_scale,
                             (v(from + stride) - v(from)) * v_scale);
        };
        Expr shortest = Float(32).max();
        Expr best_u = 0.0F;
        Expr best_v = 0.0F;
        for (const int first : {0, -1}) {
            const auto [du, dv] = step(first);
            const auto [beyond_u, beyond_v] = step(first == 0 ? 1 : -map_reach);
            const Expr length = max(abs(du), abs(dv));
            const Expr jumps = length > 4 * abs(beyond_u) + 1 && length > 4 * abs(beyond_v) + 1;
            const Expr better = abs(du) < shortest && abs(dv) < shortest && !jumps;
            shortest = select(better, length, shortest);
            best_u = select(better, du, best_u);
            best_v = select(better, dv, best_v);
        }
        return {best_u, best_v};
    }
};

// The normalised centres of texels `first` onwards, on a side of `size`.
class Centres : public KernelGenerator<Centres> {
  public:
    Input<int32_t> first{"first"};
    Input<int32_t> size{"size"};
    Output<Buffer<float, 1>> centres{"centres"};

    void generate() {
        const Var i("i");
        centres(i) = (f32(first + i) + 0.5F) / f32(size);
        arrange_tuple(centres);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BatchPoints, batch_points)
HALIDE_REGISTER_GENERATOR(texq::Project, project)
HALIDE_REGISTER_GENERATOR(texq::MapSlopes, map_slopes)
HALIDE_REGISTER_GENERATOR(texq::Centres, centres)
