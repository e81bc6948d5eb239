// Perspective matrices and ST-maps to points and their derivatives.
#include "generators/base/kernel_generator.h"
#include "generators/math/level_fields.h"
#include "generators/math/points.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// The points of a tile's pixel centres, and with `derivatives` their ux, vx, uy and vy too.
class Project : public KernelGenerator<Project> {
  public:
    GeneratorParam<bool> derivatives{"derivatives", false};
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<double, 1>> terms{"terms"};
    Input<Buffer<double, 1>> columns{"columns"};
    Input<Buffer<double, 1>> rows{"rows"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};

    void configure() {
        std::vector<Type> types(2, Int(32));
        types.resize(derivatives ? 6 : 2, Float(32));
        projected_ = add_output<Func>("projected", types, 1);
    }

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const Expr x = columns(i) + (f64(left) + Expr(0.5));
        const Expr y = rows(i) + (f64(top) + Expr(0.5));
        const auto [point, found] = project(terms, x, y, {params.x(), params.y()});
        std::vector<Expr> results{point[0], point[1], found.ux, found.vx, found.uy, found.vy};
        results.resize(derivatives ? 6 : 2);
        (*projected_)(i) = Tuple(results);
        declare_dense(fields, terms, columns, rows);
        arrange_tuple(*projected_, Float(64));
    }

  private:
    Output<Func> *projected_ = nullptr;
};

// One row of an ST-map's derivatives, in texels. `u` and `v` start map_reach pixels above it and to
// its left, in rows that are `pitch` apart, with NaN outside the map.
class MapDerivatives : public KernelGenerator<MapDerivatives> {
  public:
    Input<Buffer<float, 1>> u{"u"};
    Input<Buffer<float, 1>> v{"v"};
    Input<int32_t> pitch{"pitch"};
    Input<float> u_scale{"u_scale"};
    Input<float> v_scale{"v_scale"};
    Output<Func> derivatives{"derivatives", {Float(32), Float(32), Float(32), Float(32)}, 1};

    void generate() {
        const Var i("i");
        const Expr pixel = i + map_reach * (pitch + 1);
        const auto along = [&](const Expr &stride) {
            return map_step(
                [&](int on) { return Point{u(pixel + on * stride), v(pixel + on * stride)}; },
                {u_scale, v_scale});
        };
        const auto [ux, vx] = along(1);
        const auto [uy, vy] = along(pitch);
        derivatives(i) = {ux, vx, uy, vy};
        declare_dense(u, v);
        arrange_tuple(derivatives);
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

HALIDE_REGISTER_GENERATOR(texq::Project, project)
HALIDE_REGISTER_GENERATOR(texq::MapDerivatives, map_derivatives)
HALIDE_REGISTER_GENERATOR(texq::Centres, centres)
