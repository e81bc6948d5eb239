// Coordinate sources: batches, perspective matrices and ST-maps to points and their derivatives.
#include "grid_fields.h"
#include "schedule.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

Expr point_from_texels(const Expr &texels, const Axis &axis) {
    return point_from_normalised(texels * (1 / f64(axis.size)), axis);
}

class BatchPoints : public Generator<BatchPoints> {
  public:
    GeneratorParam<bool> q16{"q16", false};
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<int32_t> space{"space"};
    Output<Func> points{"points", {Float(64), Float(64)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        points(i) = {point(u(i), grid.x()), point(v(i), grid.y())};
        declare_dense(fields, u, v);
        schedule_tuple(points, get_target(), Float(64));
    }

  private:
    Expr point(const Expr &bits, const Axis &axis) {
        const Expr given =
            q16 ? f64(bits) * Expr(0x1p-16)
                : f64(round(clamp(float_or_zero(bits), -0x1p24F, 0x1p24F) * 0x1p24F)) *
                      Expr(0x1p-24);
        // Every space is a stretch, a shift and a change of unit, which may do nothing.
        const Expr corners = space == static_cast<int>(CoordinateSpace::corner_aligned);
        const Expr normalised = space == static_cast<int>(CoordinateSpace::normalised);
        const Expr shifted =
            given * f64(select(corners, axis.size - 1, 1)) + f64(select(corners, 0.5F, 0.0F));
        return point_from_normalised(shifted * (1 / f64(select(normalised, 1, axis.size))), axis);
    }
};

// A tile's pixel centres, under the coefficients that runtime/matrix.h calls a Projection.
class Projected {
  public:
    Projected(Func terms, const Expr &i, const Expr &left, const Expr &top, const Expr &width_bits)
        : terms_(std::move(terms)), x_(f64(left + (i & ((1 << u32(width_bits)) - 1))) + Expr(0.5)),
          y_(f64(top + (i >> u32(width_bits))) + Expr(0.5)) {}

    // Row 0 and 1 are the source's x and y, times w, which is row 2.
    [[nodiscard]] Expr row(int index) const {
        return terms_(3 * index) * x_ + (terms_(3 * index + 1) * y_ + terms_(3 * index + 2));
    }
    [[nodiscard]] Expr visible() const { return row(2) > Expr(0x1p-200); }
    [[nodiscard]] Expr over_w() const { return 1 / row(2); }

    // ux, vx, uy and vy in turn, times w squared. Those across vary only with y.
    [[nodiscard]] Expr slope(int index) const {
        return terms_(9 + 2 * index) * (index < 2 ? y_ : x_) + terms_(10 + 2 * index);
    }

  private:
    Func terms_;
    Expr x_;
    Expr y_;
};

class ProjectPoints : public Generator<ProjectPoints> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<double, 1>> terms{"terms"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<int32_t> width_bits{"width_bits"};
    Output<Func> points{"points", {Float(64), Float(64)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const Projected pixel(terms, i, left, top, width_bits);
        const auto point = [&](int index, const Axis &axis) {
            return select(pixel.visible(),
                          point_from_texels(pixel.row(index) * pixel.over_w(), axis),
                          hidden_point());
        };
        points(i) = {point(0, grid.x()), point(1, grid.y())};
        declare_dense(fields, terms);
        schedule_tuple(points, get_target(), Float(64));
    }
};

class ProjectSlopes : public Generator<ProjectSlopes> {
  public:
    Input<Buffer<double, 1>> terms{"terms"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<int32_t> width_bits{"width_bits"};
    Output<Func> slopes{"slopes", {Float(32), Float(32), Float(32), Float(32)}, 1};

    void generate() {
        const Var i("i");
        const Projected pixel(terms, i, left, top, width_bits);
        const Expr factor = select(pixel.visible(), pixel.over_w() * pixel.over_w(), f64(0));
        const auto slope = [&](int index) { return f32(pixel.slope(index) * factor); };
        slopes(i) = {slope(0), slope(1), slope(2), slope(3)};
        declare_dense(terms);
        schedule_tuple(slopes, get_target(), Float(64));
    }
};

// One row of an ST-map's derivatives, in texels. `u` and `v` start map_reach pixels above it and to
// its left, in rows that are `pitch` apart, with NaN outside the map.
class MapSlopes : public Generator<MapSlopes> {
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
        schedule_tuple(slopes, get_target());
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
class Centres : public Generator<Centres> {
  public:
    Input<int32_t> first{"first"};
    Input<int32_t> size{"size"};
    Output<Buffer<float, 1>> centres{"centres"};

    void generate() {
        const Var i("i");
        centres(i) = (f32(first + i) + 0.5F) / f32(size);
        schedule_tuple(centres, get_target());
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BatchPoints, batch_points)
HALIDE_REGISTER_GENERATOR(texq::ProjectPoints, project_points)
HALIDE_REGISTER_GENERATOR(texq::ProjectSlopes, project_slopes)
HALIDE_REGISTER_GENERATOR(texq::MapSlopes, map_slopes)
HALIDE_REGISTER_GENERATOR(texq::Centres, centres)
