// The base of the GPU kernels that sample, which finds each sample's point.
#pragma once

#include "common/sphere_edges.h"
#include "generators/gpu/batch_generator.h"

namespace texq {

// A stack's samples are each a FoundSample in `u`, and its apexes are in `v`.
enum class Source : std::uint8_t { batch, warp, remap, stack };

template <typename Kernel> class SampleGenerator : public BatchGenerator<Kernel> {
  public:
    Halide::GeneratorParam<Source> source{"source",
                                          Source::batch,
                                          {{"batch", Source::batch},
                                           {"warp", Source::warp},
                                           {"remap", Source::remap},
                                           {"stack", Source::stack}}};

  protected:
    void find_points() {
        const auto centre = [](const Halide::Expr &pixel) {
            return Halide::cast<double>(pixel) + Halide::Expr(0.5);
        };
        const auto [point, found] = [&] {
            if (source == Source::warp) {
                return project(this->terms(), centre(pixel_x()), centre(pixel_y()), axes());
            }
            if (source == Source::stack) {
                return from_stack();
            }
            return source == Source::batch ? this->point_of_sample() : from_map();
        }();
        points_(this->x, this->y) = {point[0], point[1], found.ux, found.vx, found.uy, found.vy};
        this->work.stages.push_back(points_);
    }

    [[nodiscard]] bool is_stack() const { return source == Source::stack; }
    // Whether a sample may have a LOD in place of derivatives, and may ask for other answers.
    [[nodiscard]] bool is_batch() const { return source == Source::batch || is_stack(); }
    [[nodiscard]] std::array<Axis, 2> axes() const {
        return LevelFields(this->TEXQ_ARGUMENTS(params), is_stack()).axes();
    }
    [[nodiscard]] Halide::Expr point(int axis) const { return points_(this->x, this->y)[axis]; }
    [[nodiscard]] Derivatives derivatives() const {
        return {point(2), point(3), point(4), point(5)};
    }
    // Of a batch's LOD, or of 0 if it has none.
    Footprint given_footprint() {
        return footprint_of_lod(select(this->has(Detail::lods), this->detail(0), 0));
    }

    Halide::Expr found_word(std::size_t offset) {
        return this->u(
            this->given(this->TEXQ_ARGUMENTS(u), static_cast<int>(offset / sizeof(int32_t))));
    }
    Halide::Expr slice() { return is_stack() ? found_word(offsetof(FoundSample, slice)) : 0; }

    // One level of the texture.
    struct DeviceLevel {
        Halide::Expr index;
        Halide::Expr origin;
        Halide::Expr pitch;
        Axis across;
        Axis down;
    };

    // Where a texel starts, from an addressed column and row that may lie in the apron.
    Halide::Expr start_on(const DeviceLevel &level, const Halide::Expr &column,
                          const Halide::Expr &row) {
        const Halide::Expr across = through_apron(column, level.across);
        const Halide::Expr down = through_apron(row, level.down);
        Halide::Expr inside =
            select((across | down) < 0, in_border, start_in(level, slice(), across, down));
        if (!is_stack()) {
            return inside;
        }
        const Halide::Expr passes_edge = (across | down) < 0 &&
                                         row > hidden_on_sphere / subtexels &&
                                         level.down.mode >= static_cast<int>(AddressMode::cube);
        // A branch, since few taps need its divisions.
        return Halide::Internal::Call::make(
            Halide::Int(32), Halide::Internal::Call::if_then_else,
            {passes_edge, start_past_edge(level, column, row), inside},
            Halide::Internal::Call::PureIntrinsic);
    }

    // In slot `c`, of the texel or the apex that starts there.
    Halide::Expr tap_bits(const Halide::Expr &start) {
        if (!is_stack()) {
            return this->bits_from(start);
        }
        const Halide::Expr is_apex = start >= first_apex_start && start != in_border;
        const Halide::Expr stored = this->bits_from(select(is_apex, in_border, start));
        const Halide::Expr apex =
            this->v(this->anywhere(4 * select(is_apex, start - first_apex_start, 0) + this->c));
        return select(is_apex, cast(stored.type(), apex), stored);
    }

    // The `usual` position, unless it comes straight from an affine matrix.
    [[nodiscard]] Halide::Expr unless_exact(const Halide::Expr &usual, int axis, const Axis &side,
                                            const Halide::Expr &bilinear) const {
        if (source != Source::warp) {
            return usual;
        }
        const Halide::Expr exact = affine_place(this->affine_map(), axis, pixel_x(), pixel_y());
        return select(this->TEXQ_ARGUMENT(affine) != 0, place_distance(exact, side, bilinear),
                      usual);
    }

  private:
    friend Kernel;
    SampleGenerator() = default;

    [[nodiscard]] Halide::Expr pixel_x() const { return this->x + this->TEXQ_ARGUMENT(left); }
    [[nodiscard]] Halide::Expr pixel_y() const { return this->y + this->TEXQ_ARGUMENT(top); }

    Halide::Expr start_in(const DeviceLevel &level, const Halide::Expr &on_slice,
                          const Halide::Expr &column, const Halide::Expr &row) const {
        // Each slice is turned over in its own place.
        const Halide::Expr rows_before = on_slice * select(this->TEXQ_ARGUMENT(flipped) != 0,
                                                           0 - level.down.size, level.down.size);
        return level.origin + (rows_before + row) * level.pitch +
               column * this->TEXQ_ARGUMENT(channels);
    }

    Halide::Expr start_past_edge(const DeviceLevel &level, const Halide::Expr &column,
                                 const Halide::Expr &row) {
        const auto is = [&](AddressMode mode) { return level.down.mode == static_cast<int>(mode); };
        const Halide::Expr width = level.across.size;
        const Halide::Expr height = level.down.size;
        const Halide::Expr layer = select(is(AddressMode::cube), slice() / cube_faces, slice());
        const SphereTap cube = past_face<Halide::Expr>(slice() % cube_faces, column, row, width);
        const SphereTap octahedron = past_octahedron(column, row, width, height);
        const SphereTap pole = past_pole(column, row, width, height);
        const auto chosen = [&](Halide::Expr SphereTap<Halide::Expr>::*field) {
            return select(is(AddressMode::cube), cube.*field, is(AddressMode::octahedral),
                          octahedron.*field, pole.*field);
        };
        using Past = SphereTap<Halide::Expr>;
        const Halide::Expr apex =
            select(is(AddressMode::poles), select(row < 0, 0, 1), chosen(&Past::apex));
        const Halide::Expr apexes = select(is(AddressMode::cube), cube_corners, equirect_poles);
        return select(apex >= 0,
                      first_apex_start +
                          (level.index * this->TEXQ_ARGUMENT(layers) + layer) * apexes + apex,
                      start_in(level, layer * this->TEXQ_ARGUMENT(faces) + chosen(&Past::face),
                               chosen(&Past::x), chosen(&Past::y)));
    }

    Projected from_stack() {
        const auto derivative = [&](int index) {
            return Halide::reinterpret<float>(this->detail(index));
        };
        return {{found_word(offsetof(FoundSample, u)), found_word(offsetof(FoundSample, v))},
                {derivative(0), derivative(1), derivative(2), derivative(3)}};
    }

    Projected from_map() {
        const auto map_at = [&](int across, int down) {
            const Halide::Expr column = clamp(this->x + across, 0, this->TEXQ_ARGUMENT(width) - 1);
            const Halide::Expr row = clamp(this->y + down, 0, this->TEXQ_ARGUMENT(height) - 1);
            const auto bits = [&](int channel) {
                constexpr int not_a_number = -1;
                return select(
                    column == this->x + across && row == this->y + down,
                    this->u(this->anywhere(this->element_at(this->TEXQ_ARGUMENTS(u), column, row) +
                                           channel)),
                    not_a_number);
            };
            return Point{bits(0), bits(1)};
        };
        const auto floats = [](const Point &bits) {
            return Point{Halide::reinterpret<float>(bits[0]), Halide::reinterpret<float>(bits[1])};
        };
        const auto [ux, vx] =
            map_step([&](int on) { return floats(map_at(on, 0)); }, this->scales_to_texels());
        const auto [uy, vy] =
            map_step([&](int on) { return floats(map_at(0, on)); }, this->scales_to_texels());
        return {this->point_of(map_at(0, 0), false), {ux, vx, uy, vy}};
    }

    Halide::Func points_{"points"};
};

} // namespace texq
