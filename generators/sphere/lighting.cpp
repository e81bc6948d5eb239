// Image-based lighting: "Lighting" in docs/sphere-arithmetic.md.
#include "common/lighting.h"
#include "generators/base/kernel_generator.h"
#include "generators/math/vectors.h"
#include "generators/schedule/lighting.h"
#include "generators/sphere/projections.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

Expr inverse_length(const Vector &a) {
    return 1.0F / max(sqrt(dot(a, a)), 0x1p-30F);
}

Vector unit(const Vector &a) {
    const Expr inverse = inverse_length(a);
    return {a[0] * inverse, a[1] * inverse, a[2] * inverse};
}

Vector three_of(const Func &directions, const Expr &i, int first = 0) {
    return each_axis(
        [&](int axis) -> Expr { return directions((first + axis) * simple_span_samples + i); });
}

// Adds a span of the sky's patches to the texels of a cube, whose side is `side`.
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): another base stands between
template <typename Kernel> class PatchGenerator : public KernelGenerator<Kernel> {
    template <typename T> using Input = GeneratorInput<T>;

  public:
    Input<Buffer<float, 1>> directions{"directions"};
    Input<Buffer<double, 1>> colours{"colours"}; // a span for each
    Input<double> scale{"scale"};
    Input<int32_t> count{"count"};
    Input<int32_t> side{"side"};

  protected:
    [[nodiscard]] Vector direction() { return three_of(directions, i); }

    // Over (row, sample), as a cell has them.
    Func find_light() {
        const Vector across = three_of(directions, i, 3);
        const Vector down = three_of(directions, i, 6);
        const Vector normal{across[1] * down[2] - across[2] * down[1],
                            across[2] * down[0] - across[0] * down[2],
                            across[0] * down[1] - across[1] * down[0]};
        const Expr inverse = inverse_length(direction());
        const Expr solid_angle = abs(dot(direction(), normal)) * (inverse * inverse * inverse);
        const auto part = [&](int channel) {
            return clamp(f32(colours(in_span(channel, i)) * scale), 0.0F, 0x1p100F) * solid_angle;
        };
        Func light("light");
        light(c, i) = mux(c, {part(0), part(1), part(2), solid_angle});
        declare_dense(directions, colours);
        return light;
    }

    struct Place {
        Expr face;
        Expr x; // in texels
        Expr y;
    };

    Place find_place() {
        const auto [x, y, z] = direction();
        const Spot spot = spot_on_cube({{{x}, {y}, {z}}});
        const Expr half = f32(side) * 0.5F;
        return {spot.face, (spot.s.value + 1.0F) * half, (spot.t.value + 1.0F) * half};
    }

    [[nodiscard]] Expr texel_at(const Expr &face, const Expr &x, const Expr &y) {
        return (face * side + clamp(y, 0, side - 1)) * side + clamp(x, 0, side - 1);
    }

    static Expr anywhere(const Expr &texel) {
        return unsafe_promise_clamped(texel, 0, (1 << 26) - 1);
    }

    Var c{"c"};
    Var i{"i"};
};

// Each patch joins the moments of the cell that holds its centre.
class AddToCells : public PatchGenerator<AddToCells> {
  public:
    Output<Buffer<float, 1>> cells{"cells"};

    void generate() {
        const Func light = find_light();
        const auto [x, y, z] = unit(direction());
        Func arms("arms");
        arms(c, i) = mux(c, {x, y, z, 1.0F});
        const Place place = find_place();
        Func homes("homes");
        homes(i) = texel_at(place.face, i32(place.x), i32(place.y));

        const RDom each(0, 4, 0, cell_rows, 0, count);
        cells(i) = undef<float>();
        cells(anywhere(homes(each.z)) * cell_numbers + 4 * each.y + each.x) +=
            light(each.y, each.z) * arms(each.x, each.z);
        declare_dense(cells);
        add_last_passes();
        schedule_scatter(cells, each, {light, arms, homes}, get_target());
    }
};

// Each patch is shared between four texels, which have a sum for each row.
class AddToMirror : public PatchGenerator<AddToMirror> {
  public:
    Output<Buffer<double, 1>> sums{"sums"};

    void generate() {
        const Func light = find_light();
        const Place place = find_place();
        const auto first = [](const Expr &along) { return i32(along + 0.5F) - 1; };
        const auto share = [&](const Expr &along, const Expr &is_second) {
            const Expr second = clamp((along - f32(first(along))) * 2.0F - 1.5F, 0.0F, 1.0F);
            return select(is_second == 1, second, 1.0F - second);
        };
        Func homes("homes");
        homes(c, i) = {texel_at(place.face, first(place.x) + c % 2, first(place.y) + c / 2),
                       share(place.x, c % 2) * share(place.y, c / 2)};

        const RDom each(0, cell_rows, 0, 4, 0, count);
        sums(i) = undef<double>();
        sums(anywhere(homes(each.y, each.z)[0]) * cell_rows + each.x) +=
            f64(light(each.x, each.z) * homes(each.y, each.z)[1]);
        declare_dense(sums);
        add_last_passes();
        schedule_scatter(sums, each, {light, homes}, get_target());
    }
};

class MirrorMeans : public KernelGenerator<MirrorMeans> {
  public:
    Input<Buffer<double, 2>> sums{"sums"};
    Output<Buffer<float, 2>> means{"means"};

    void generate() {
        const Var c("c");
        const Var i("i");
        means(c, i) = f32(sums(c, i) / sums(cell_rows - 1, i));
        declare_interleaved(cell_rows, sums, means);
        arrange({{{means, Work::planar, Float(64), cell_rows}}});
    }
};

// A row of cells, from two rows of those that are half their side.
class JoinCells : public KernelGenerator<JoinCells> {
  public:
    Input<Buffer<float, 2>> upper{"upper"};
    Input<Buffer<float, 2>> lower{"lower"};
    Output<Buffer<float, 2>> joined{"joined"};

    void generate() {
        const Var c("c");
        const Var i("i");
        joined(c, i) =
            (upper(c, 2 * i) + upper(c, 2 * i + 1)) + (lower(c, 2 * i) + lower(c, 2 * i + 1));
        declare_interleaved(cell_numbers, upper, lower, joined);
        arrange({{{joined, Work::interleaved, Float(32), cell_numbers}}});
    }
};

// From rows of moments. One with no light takes its direction from its cell's last row.
class CellLights : public KernelGenerator<CellLights> {
  public:
    Input<Buffer<float, 2>> moments{"moments"};
    Output<Buffer<float, 2>> lights{"lights"};

    void generate() {
        const Var c("c");
        const Var i("i");
        constexpr float faintest = 0x1p-100F;
        const auto number = [&](int index) {
            return select(moments(3, i) > faintest, moments(index, i),
                          moments(index, i / cell_rows * cell_rows + cell_rows - 1));
        };
        const Expr inverse = 1.0F / max(number(3), faintest);
        const auto [x, y, z] =
            unit({number(0) * inverse, number(1) * inverse, number(2) * inverse});
        lights(c, i) = mux(c, {x, y, z, moments(3, i)});
        declare_interleaved(4, moments, lights);
        arrange({{{lights, Work::planar, Float(32), 4}}});
    }
};

// The weighted mean of the `listed` cells' lights, about each of a span's directions.
class GatherLight : public KernelGenerator<GatherLight> {
  public:
    Input<Buffer<float, 1>> directions{"directions"};
    Input<Buffer<float, 1>> lights{"lights"};
    Input<Buffer<int32_t, 1>> listed{"listed"};
    Input<int32_t> count{"count"};
    Input<float> sharpness{"sharpness"};
    Output<Buffer<float, 2>> means{"means"};

    void generate() {
        const Var c("c");
        const Var i("i");
        const auto [x, y, z] = unit(three_of(directions, i));
        Func normals("normals");
        normals(i) = {x, y, z};

        const RDom each(0, count);
        const auto light = [&](const Expr &index) {
            return lights(unsafe_promise_clamped(listed(each), 0, (1 << 26) - 1) * cell_numbers +
                          index);
        };
        const Vector chord =
            each_axis([&](int axis) { return normals(i)[axis] - light(4 * c + axis); });
        const Expr square = dot(chord, chord);
        const Expr spread = 1.0F + sharpness * square;
        const Expr weight = max(2.0F - square, 0.0F) / (spread * spread);
        Func sums("sums");
        sums(i, c) = {0.0F, 0.0F};
        sums(i, c) = {sums(i, c)[0] + weight * light(4 * c + 3),
                      sums(i, c)[1] + weight * light(cell_numbers - 1)};
        const auto mean = [&](int channel) { return sums(i, channel)[0] / sums(i, channel)[1]; };
        means(c, i) = mux(c, {mean(0), mean(1), mean(2), 1.0F});
        declare_dense(directions, lights, listed);
        declare_interleaved(4, means);
        add_last_passes();
        schedule_sums(means, sums, {normals}, get_target());
    }
};

class SumHarmonics : public KernelGenerator<SumHarmonics> {
  public:
    Input<Buffer<float, 2>> lights{"lights"};
    Input<int32_t> count{"count"};
    Output<Buffer<double, 2>> coefficients{"coefficients"};

    void generate() {
        const Var c("c");
        const Var k("k");
        const RDom each(0, count);
        const auto number = [&](int index) { return f64(lights(4 * c + index, each)); };
        const Expr x = number(0);
        const Expr y = number(1);
        const Expr z = number(2);
        Func sums("sums");
        sums(c, k) = f64(0);
        sums(c, k) += number(3) * mux(k, {f64(1), y, z, x, x * y, y * z, f64(3) * z * z - f64(1),
                                          x * z, x * x - y * y});
        // Each is 4 pi times its harmonic's factor.
        std::vector<Expr> factors;
        for (const double square : {4.0, 12.0, 12.0, 12.0, 60.0, 60.0, 5.0, 60.0, 15.0}) {
            factors.emplace_back(std::sqrt(square * std::numbers::pi));
        }
        coefficients(c, k) = sums(c, k) / sums(cell_rows - 1, 0) * mux(k, factors);
        declare_interleaved(cell_numbers, lights);
        declare_interleaved(3, coefficients);
        coefficients.dim(1).set_extent(harmonics);
        add_last_passes();
        sums.compute_root().store_in(MemoryType::Stack).update().unroll(k);
    }
};

// Part of one row of the split sum's table, by a grid of the normals that the view can see.
class SplitSum : public KernelGenerator<SplitSum> {
  public:
    Input<int32_t> left{"left"};
    Input<int32_t> row{"row"};
    Input<int32_t> width{"width"};
    Input<int32_t> height{"height"};
    Output<Buffer<float, 2>> table{"table"};

    void generate() {
        constexpr int heights = 64;
        constexpr int bearings = 32;
        const Var c("c");
        const Var i("i");
        const Expr roughness = (f32(row) + 0.5F) / f32(height);
        const Expr alpha = roughness * roughness;
        const auto stretched = [&](const Expr &cosine) {
            return sqrt(alpha * alpha + (1.0F - alpha * alpha) * (cosine * cosine));
        };
        const Expr facing = (f32(min(left + i, width - 1)) + 0.5F) / f32(width);
        Func view("view");
        view(i) = {sqrt(1.0F - facing * facing), facing, stretched(facing)};
        const Expr aside = view(i)[0];
        const Expr above = view(i)[1];
        const Expr length = view(i)[2];

        const RDom each(0, heights, 0, bearings);
        const auto [cosine, sine] = cosine_and_sine({(f32(each.y) + 0.5F) * (0.5F / bearings)});
        const Expr rise = (f32(each.x) + 0.5F) * (1.0F / heights) * (1.0F + above / length);
        const Expr level = rise - above / length;
        const Expr radius = sqrt(max(1.0F - level * level, 0.0F));
        const Vector half = unit({alpha * (radius * cosine.value + alpha * aside / length),
                                  alpha * (radius * sine.value), rise});
        const Expr towards = aside * half[0] + above * half[2];
        const Expr lit = max(2.0F * towards * half[2] - above, 0.0F);
        const Expr weight = lit * (above + length) / (lit * length + above * stretched(lit));
        const Expr grazing = max(1.0F - towards, 0.0F);
        const Expr fresnel = (grazing * grazing) * (grazing * grazing) * grazing;
        Func sums("sums");
        sums(i) = {0.0F, 0.0F};
        sums(i) = {sums(i)[0] + weight * (1.0F - fresnel), sums(i)[1] + weight * fresnel};
        constexpr float share = 1.0F / (heights * bearings);
        table(c, i) = mux(c, {sums(i)[0] * share, sums(i)[1] * share, 0.0F, 1.0F});
        declare_interleaved(4, table);
        add_last_passes();
        schedule_sums(table, sums, {view}, get_target());
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AddToCells, add_to_cells)
HALIDE_REGISTER_GENERATOR(texq::AddToMirror, add_to_mirror)
HALIDE_REGISTER_GENERATOR(texq::MirrorMeans, mirror_means)
HALIDE_REGISTER_GENERATOR(texq::JoinCells, join_cells)
HALIDE_REGISTER_GENERATOR(texq::CellLights, cell_lights)
HALIDE_REGISTER_GENERATOR(texq::GatherLight, gather_light)
HALIDE_REGISTER_GENERATOR(texq::SumHarmonics, sum_harmonics)
HALIDE_REGISTER_GENERATOR(texq::SplitSum, split_sum)
