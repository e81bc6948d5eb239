// The coordinate stage: where each sample's taps are. It knows no texel format.
#include "addressing.h"
#include "kernel_contract.h"
#include "schedule.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// A Grid, as kernels receive it: an array of int32.
class GridFields {
  public:
    explicit GridFields(Func words) : words_(std::move(words)) {}

    [[nodiscard]] Axis x(const Expr &level = 0) const {
        return {max(at(offsetof(Grid, width)) >> u32(level), 1), at(offsetof(Grid, mode_x))};
    }
    [[nodiscard]] Axis y(const Expr &level = 0) const {
        return {max(at(offsetof(Grid, height)) >> u32(level), 1), at(offsetof(Grid, mode_y))};
    }
    [[nodiscard]] Expr bilinear() const { return at(offsetof(Grid, bilinear)) != 0; }

    // The first tap's byte offset, for positions whose taps are all inside the level.
    [[nodiscard]] Expr offset(const Expr &x, const Expr &y) const {
        const auto term = [&](const Expr &count, std::size_t step) {
            return u32(count) * u32(layout(step));
        };
        return reinterpret<int32_t>(term(1, offsetof(Layout, origin)) +
                                    term(first_tap(y), offsetof(Layout, pitch)) +
                                    term(first_tap(x), offsetof(Layout, texel_bytes)) +
                                    term(first_tap(x) >> strip_bits, offsetof(Layout, strip_gap)));
    }
    [[nodiscard]] Expr has_offsets() const { return layout(offsetof(Layout, width)) > 0; }

    // Any positions, and the offset or at_edge.
    [[nodiscard]] Tuple with_offset(const Expr &x, const Expr &y) const {
        const Expr right = layout(offsetof(Layout, width)) * subtexels - 1;
        const Expr bottom = layout(offsetof(Layout, height)) * subtexels - 1;
        const Expr outside = (x | y | (right - x) | (bottom - y)) >> 31;
        static_assert(at_edge == -1);
        return {x, y, offset(x, y) | outside};
    }

  private:
    [[nodiscard]] Expr at(std::size_t offset) const {
        return words_(static_cast<int>(offset / sizeof(int32_t)));
    }
    [[nodiscard]] Expr layout(std::size_t offset) const {
        return at(offsetof(Grid, interior) + offset);
    }

    Func words_;
};

Expr locate(const Expr &coordinate, bool q16, const Axis &axis, const Expr &bilinear) {
    const Expr normalised =
        q16 ? normalised_from_q16(coordinate, axis) : normalised_from_float(coordinate, axis);
    return locate_normalised(normalised, axis, bilinear);
}

void schedule_tuple(const Func &output, const Target &target) {
    declare_dense(output.output_buffers().front());
    schedule({{{output, Work::planar, Int(32)}}}, target);
}

// Normalised coordinates on level 0.
class Locate : public Generator<Locate> {
  public:
    GeneratorParam<bool> q16{"q16", false};
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const auto locate_both = [&](const Axis &x, const Axis &y, const Expr &bilinear) {
            return grid.with_offset(locate(u(i), q16, x, bilinear), locate(v(i), q16, y, bilinear));
        };
        // The commonest samplers get loops of their own, without the steps that they do not need.
        Tuple result = locate_both(grid.x(), grid.y(), grid.bilinear());
        std::vector<Expr> common;
        for (const AddressMode mode : {AddressMode::wrap, AddressMode::clamp}) {
            const Axis x{grid.x().size, static_cast<int>(mode)};
            const Axis y{grid.y().size, static_cast<int>(mode)};
            common.push_back(grid.x().mode == x.mode && grid.y().mode == y.mode && grid.bilinear());
            result = select(common.back(), locate_both(x, y, cast<bool>(1)), result);
        }
        located(i) = result;
        declare_dense(fields, u, v);
        schedule_tuple(located, get_target());
        for (const Expr &condition : common) {
            located.specialize(condition);
        }
    }
};

// Normalised coordinates on the finer or the coarser of the two levels round each sample's LOD.
class LocateInChain : public Generator<LocateInChain> {
  public:
    GeneratorParam<bool> q16{"q16", false};
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Input<int32_t> last_level{"last_level"};
    Input<bool> coarser{"coarser"};
    // x, y, level, and the level's weight out of 256
    Output<Func> located{"located", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const Expr lod = quantise_lod(lods(i), last_level);
        const Expr level = (lod + select(coarser, 255, 0)) >> 8;
        const Expr weight = select(coarser, lod & 255, 256 - (lod & 255));
        located(i) = {locate(u(i), q16, grid.x(level), grid.bilinear()),
                      locate(v(i), q16, grid.y(level), grid.bilinear()), level, weight};
        declare_dense(fields, u, v, lods);
        schedule_tuple(located, get_target());
    }
};

// An affine map is six int64: for source x and then y, the change per half pixel across, the
// change per half pixel down, and the constant.
Expr affine_distance(const Func &map, int axis, const Expr &halves_across,
                     const Expr &halves_down) {
    return map(3 * axis) * i64(halves_across) + map(3 * axis + 1) * i64(halves_down);
}

// How far each pixel of a tile is from the tile's first, in the source. All tiles share this.
class AffineSteps : public Generator<AffineSteps> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<int32_t> tile_width{"tile_width"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Func> steps{"steps", {Int(32), Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const Expr across = 2 * (i % tile_width);
        const Expr down = 2 * min(i / tile_width, tile_height - 1);
        const SplitPosition x = split_distance(affine_distance(map, 0, across, down), grid.x());
        const SplitPosition y = split_distance(affine_distance(map, 1, across, down), grid.y());
        steps(i) = {x.position, x.rest, y.position, y.rest};
        declare_dense(fields, map);
        schedule({{{steps, Work::scalar, Int(64)}}, Extent::any}, get_target());
    }
};

// The pixels of the tile whose first pixel is (left, top).
class LocateAffine : public Generator<LocateAffine> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int64_t, 1>> map{"map"};
    Input<Buffer<int32_t, 1>> x_step{"x_step"};
    Input<Buffer<int32_t, 1>> x_rest{"x_rest"};
    Input<Buffer<int32_t, 1>> y_step{"y_step"};
    Input<Buffer<int32_t, 1>> y_rest{"y_rest"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<int32_t> tile_width{"tile_width"};
    Input<int32_t> tile_height{"tile_height"};
    Output<Func> located{"located", {Int(32), Int(32), Int(32)}, 1};

    void generate() {
        const GridFields grid(fields);
        const Var i("i");
        const auto origin = [&](int axis) {
            return affine_distance(map, axis, 2 * left + 1, 2 * top + 1) + map(3 * axis + 2);
        };
        const auto is_interior = [&](const SteppedAxis &stepped, int axis) {
            const Expr across = affine_distance(map, axis, 2 * (tile_width - 1), 0);
            const Expr down = affine_distance(map, axis, 0, 2 * (tile_height - 1));
            return stepped.is_interior(min(across, 0) + min(down, 0),
                                       max(across, 0) + max(down, 0));
        };
        const SteppedAxis across(origin(0), grid.x(), grid.bilinear());
        const SteppedAxis down(origin(1), grid.y(), grid.bilinear());
        const SplitPosition step_x{x_step(i), x_rest(i)};
        const SplitPosition step_y{y_step(i), y_rest(i)};

        // The same for the whole tile, so the compiler branches on it outside the loop.
        const Expr interior = is_interior(across, 0) && is_interior(down, 1) && grid.has_offsets();
        const Expr x = across.locate_interior(step_x);
        const Expr y = down.locate_interior(step_y);
        located(i) = select(interior, Tuple(x, y, grid.offset(x, y)),
                            grid.with_offset(across.locate(step_x), down.locate(step_y)));
        declare_dense(fields, map, x_step, x_rest, y_step, y_rest);
        schedule_tuple(located, get_target());
        located.specialize(interior);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Locate, locate)
HALIDE_REGISTER_GENERATOR(texq::LocateInChain, locate_in_chain)
HALIDE_REGISTER_GENERATOR(texq::AffineSteps, affine_steps)
HALIDE_REGISTER_GENERATOR(texq::LocateAffine, locate_affine)
