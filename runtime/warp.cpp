#include "warp.h"

#include "draw.h"
#include "matrix.h"

#include <bit>
#include <cstdlib>

namespace texq {

namespace {

class Perspective final : public Mapping {
  public:
    Perspective(const Sampler &sampler, const Matrix &to_source, Corner origin, TileShape tile)
        : kernels_(sampler.kernels()), grid_(sampler.grid()),
          terms_(projection(to_source, grid_.width / 2.0, grid_.height / 2.0)),
          affine_(is_affine(to_source)), origin_(origin), tile_(tile),
          width_bits_(std::countr_zero(static_cast<unsigned>(tile.width))) {}

    void points(Corner corner, Points &points) const override {
        kernels_.project_points(Arg(&grid_), Arg(terms_), origin_.left + corner.left,
                                origin_.top + corner.top, width_bits_,
                                Arg(points.u, tile_.samples()), Arg(points.v));
    }

    void slopes(Corner corner, Slopes &slopes) const override {
        kernels_.project_slopes(Arg(terms_), origin_.left + corner.left, origin_.top + corner.top,
                                width_bits_, Arg(slopes.ux, tile_.samples()), Arg(slopes.vx),
                                Arg(slopes.uy), Arg(slopes.vy));
    }

    [[nodiscard]] bool is_uniform() const override { return affine_; }

  private:
    const Kernels &kernels_;
    Grid grid_;
    Projection terms_;
    bool affine_;
    Corner origin_;
    TileShape tile_;
    int width_bits_;
};

int shrink_to_fit(int side, std::int64_t x_step, std::int64_t y_step) {
    const std::int64_t half_pixel = std::max(std::abs(x_step), std::abs(y_step));
    while (side > 1 && half_pixel > (widest_affine_tile << affine_fraction_bits) / 4 / side) {
        side /= 2;
    }
    return side;
}

// One probe for each pixel, found by integer additions alone.
void draw_affine(const Sampler &sampler, TexelFilter kind, const Matrix &to_source, Corner origin,
                 const Image &destination) {
    const AffineMap map = affine_map(to_source, std::abs(origin.left) + destination.width,
                                     std::abs(origin.top) + destination.height);
    const TileShape usual = usual_tile(destination);
    const TileShape tile{shrink_to_fit(usual.width, map[0], map[3]),
                         shrink_to_fit(usual.height, map[1], map[4])};
    const Grid grid = sampler.grid(kind);
    std::array<SpanOf<std::int32_t>, 4> steps;
    sampler.kernels().affine_steps(Arg(&grid), Arg(map), tile.width, tile.height,
                                   Arg(steps[0], tile.samples()), Arg(steps[1]), Arg(steps[2]),
                                   Arg(steps[3]));
    Tiles(sampler, destination, tile).draw_simple(kind, [&](Corner corner, Located &at) {
        sampler.kernels().locate_affine(Arg(&grid), Arg(map), Arg(steps[0]), Arg(steps[1]),
                                        Arg(steps[2]), Arg(steps[3]), origin.left + corner.left,
                                        origin.top + corner.top, tile.width, tile.height,
                                        Arg(at.x, tile.samples()), Arg(at.y), Arg(at.offset));
    });
}

} // namespace

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination) {
    Sampler sampler = drawing_sampler(texture, settings, destination);
    const bool from_destination =
        in_range(options.direction, 0, TEXQ_DESTINATION_TO_SOURCE, "direction") != 0;
    const Matrix inverse = to_source(&required(matrix, "matrix"), from_destination);
    const Corner origin{in_range(options.left, -TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, "left"),
                        in_range(options.top, -TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, "top")};
    const Tiles tiles(sampler, destination, usual_tile(destination));
    const Perspective perspective(sampler, inverse, origin, tiles.shape());
    if (const std::optional<TexelFilter> kind = simple_filter(sampler, perspective);
        kind && is_affine(inverse)) {
        draw_affine(sampler, *kind, inverse, origin, destination);
    } else {
        draw(sampler, tiles, perspective);
    }
}

} // namespace texq
