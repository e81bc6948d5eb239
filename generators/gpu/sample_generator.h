// The base of the GPU kernels for batches, warps and remaps, which finds each sample's point.
#pragma once

#include "generators/gpu/number_generator.h"
#include "generators/math/points.h"

namespace texq {

enum class Source : std::uint8_t { batch, warp, remap };

template <typename Kernel> class SampleGenerator : public NumberGenerator<Kernel> {
  public:
    Halide::GeneratorParam<Source> source{
        "source",
        Source::batch,
        {{"batch", Source::batch}, {"warp", Source::warp}, {"remap", Source::remap}}};

  protected:
    void find_points() {
        const auto centre = [](const Halide::Expr &pixel) {
            return Halide::cast<double>(pixel) + Halide::Expr(0.5);
        };
        const auto [point, found] = [&] {
            if (source == Source::warp) {
                return project(this->terms(), centre(pixel_x()), centre(pixel_y()), axes());
            }
            return source == Source::batch ? from_batch() : from_map();
        }();
        points_(this->x, this->y) = {point[0], point[1], found.ux, found.vx, found.uy, found.vy};
        this->work.stages.push_back(points_);
    }

    [[nodiscard]] std::array<Axis, 2> axes() const { return this->params().axes(); }
    [[nodiscard]] Halide::Expr point(int axis) const { return points_(this->x, this->y)[axis]; }
    [[nodiscard]] Derivatives derivatives() const {
        return {point(2), point(3), point(4), point(5)};
    }
    [[nodiscard]] Halide::Expr has(Detail detail) const {
        return this->TEXQ_ARGUMENT(detail) == static_cast<int>(detail);
    }
    // Of a batch's LOD, or of 0 if it has none.
    Footprint given_footprint() {
        return footprint_of_lod(select(has(Detail::lods), detail(0), 0));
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

    [[nodiscard]] Point scales_to_texels() const {
        const Halide::Func bits = this->TEXQ_ARGUMENTS(texels_per_unit);
        return {Halide::reinterpret<float>(bits(0)), Halide::reinterpret<float>(bits(1))};
    }

    [[nodiscard]] Point point_of(const Point &bits, bool q16) const {
        return point_of_batch(bits, q16, this->TEXQ_ARGUMENT(normalised) != 0, this->terms(),
                              axes());
    }

    Halide::Expr detail(const Halide::Expr &index) {
        return this->details(
            this->anywhere(this->element_at(this->TEXQ_ARGUMENTS(details), this->x, 0) + index));
    }

    Projected from_batch() {
        const Point bits{
            this->u(this->anywhere(this->element_at(this->TEXQ_ARGUMENTS(u), this->x, 0))),
            this->v(this->anywhere(this->element_at(this->TEXQ_ARGUMENTS(v), this->x, 0)))};
        const auto along = [&](int axis) {
            return select(this->TEXQ_ARGUMENT(q16) != 0, point_of(bits, true)[axis],
                          point_of(bits, false)[axis]);
        };
        const auto derivative = [&](int index) {
            return Halide::reinterpret<float>(detail(select(has(Detail::derivatives), index, 0))) *
                   scales_to_texels()[index % 2];
        };
        return {{along(0), along(1)}, {derivative(0), derivative(1), derivative(2), derivative(3)}};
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
            map_step([&](int on) { return floats(map_at(on, 0)); }, scales_to_texels());
        const auto [uy, vy] =
            map_step([&](int on) { return floats(map_at(0, on)); }, scales_to_texels());
        return {point_of(map_at(0, 0), false), {ux, vx, uy, vy}};
    }

    Halide::Func points_{"points"};
};

} // namespace texq
