// Perspective matrices and ST-maps to points and their derivatives.
#include "generators/base/kernel_generator.h"
#include "generators/math/level_fields.h"
#include "generators/math/points.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

std::vector<Type> projected_types(bool derivatives) {
    std::vector<Type> types(2, Int(32));
    types.resize(derivatives ? 6 : 2, Float(32));
    return types;
}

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
        projected_ = add_output<Func>("projected", projected_types(derivatives), 1);
    }

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const Expr x = columns(i) + (f64(left) + Expr(0.5));
        const Expr y = rows(i) + (f64(top) + Expr(0.5));
        const auto [point, found] = project(terms, x, y, params.axes());
        std::vector<Expr> results{point[0], point[1], found.ux, found.vx, found.uy, found.vy};
        results.resize(derivatives ? 6 : 2);
        (*projected_)(i) = Tuple(results);
        declare_dense(fields, terms, columns, rows);
        arrange_tuple(*projected_, Float(64));
    }

  private:
    Output<Func> *projected_ = nullptr;
};

// A tile that reaches no limit and no horizon. With `derivatives`, it gives what Project does, and
// otherwise positions on level 0, before addressing.
class ProjectTamely : public KernelGenerator<ProjectTamely> {
  public:
    GeneratorParam<bool> derivatives{"derivatives", false};
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<double, 1>> terms{"terms"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};

    void configure() {
        projected_ = add_output<Func>("projected", projected_types(derivatives), 2);
    }

    void generate() {
        const LevelFields params(fields);
        const Var row("row");
        const Var i("i");
        const auto [point, found] =
            project_tamely(terms, f64(left + i) + Expr(0.5), f64(top + row) + Expr(0.5));
        declare_dense(fields, terms);
        if (derivatives) {
            (*projected_)(row, i) = {point_near(point[0], 0, params.x()),
                                     point_near(point[1], 0, params.y()),
                                     found.ux,
                                     found.vx,
                                     found.uy,
                                     found.vy};
            arrange_rows(*projected_);
        } else {
            (*projected_)(row, i) = {position_of(point[0], params.x(), params.bilinear()),
                                     position_of(point[1], params.y(), params.bilinear())};
            arrange_rows(*projected_, {params.bilinear()});
        }
    }

  private:
    Output<Func> *projected_ = nullptr;
};

// The first two of some float channels, from rows that are `pitch` floats apart.
class SplitMap : public KernelGenerator<SplitMap> {
  public:
    Input<Buffer<uint32_t, 1>> map{"map"};
    Input<int32_t> channels{"channels"};
    Input<int32_t> pitch{"pitch"};
    Output<Func> coordinates{"coordinates", {UInt(32), UInt(32)}, 2};

    void generate() {
        const Var row("row");
        const Var i("i");
        const Expr first = row * pitch + i * channels;
        coordinates(row, i) = {map(first), map(first + 1)};
        declare_dense(map);
        arrange_rows(coordinates, {channels == 2, channels == 3, channels == 4});
    }
};

// A tile of an ST-map's derivatives, in texels. `u` and `v` start map_reach pixels above it and to
// its left, in rows that are `pitch` apart, with NaN outside the map.
class MapDerivatives : public KernelGenerator<MapDerivatives> {
  public:
    Input<Buffer<float, 1>> u{"u"};
    Input<Buffer<float, 1>> v{"v"};
    Input<int32_t> pitch{"pitch"};
    Input<float> u_scale{"u_scale"};
    Input<float> v_scale{"v_scale"};
    Output<Func> derivatives{"derivatives", {Float(32), Float(32), Float(32), Float(32)}, 2};

    void generate() {
        const Var row("row");
        const Var i("i");
        const Expr pixel = (row + map_reach) * pitch + i + map_reach;
        const auto along = [&](const Expr &stride) {
            return map_step(
                [&](int on) { return Point{u(pixel + on * stride), v(pixel + on * stride)}; },
                {u_scale, v_scale});
        };
        const auto [ux, vx] = along(1);
        const auto [uy, vy] = along(pitch);
        derivatives(row, i) = {ux, vx, uy, vy};
        declare_dense(u, v);
        arrange_rows(derivatives);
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
HALIDE_REGISTER_GENERATOR(texq::ProjectTamely, project_tamely)
HALIDE_REGISTER_GENERATOR(texq::SplitMap, split_map)
HALIDE_REGISTER_GENERATOR(texq::MapDerivatives, map_derivatives)
HALIDE_REGISTER_GENERATOR(texq::Centres, centres)
