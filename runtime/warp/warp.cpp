#include "runtime/warp/warp.h"

#include "runtime/warp/draw.h"

#include <cstdlib>

namespace texq {

namespace {

class Perspective final : public Mapping {
  public:
    Perspective(const Sampler &sampler, const Matrix &to_source, Corner origin, TileShape tile)
        : kernels_(sampler.kernels()), params_(sampler.params()),
          terms_(projection(to_source, params_.width, params_.height)),
          affine_(is_affine(to_source)), origin_(origin), count_(tile.samples()) {
        for (int i = 0; i < count_; ++i) {
            const std::div_t place = std::div(i, tile.width);
            columns_[i] = place.rem;
            rows_[i] = place.quot;
        }
    }

    void map(Corner corner, Points &points, Derivatives *derivatives) const override {
        const auto call = [&](auto *kernel, auto &...more) {
            kernel(Arg(&params_), Arg(terms_), Arg(columns_), Arg(rows_),
                   origin_.left + corner.left, origin_.top + corner.top, Arg(points.u, count_),
                   Arg(points.v), Arg(more)...);
        };
        if (derivatives == nullptr) {
            call(kernels_.project);
        } else {
            call(kernels_.project_with_derivatives, derivatives->ux, derivatives->vx,
                 derivatives->uy, derivatives->vy);
        }
    }

    [[nodiscard]] bool is_uniform() const override { return affine_; }
    [[nodiscard]] const Projection &terms() const { return terms_; }

  private:
    SpanOf<double> columns_{};
    SpanOf<double> rows_{};
    const Kernels &kernels_;
    LevelParams params_;
    Projection terms_;
    bool affine_;
    Corner origin_;
    int count_;
};

int shrink_to_fit(int side, std::int64_t x_step, std::int64_t y_step) {
    const std::int64_t half_pixel = std::max(std::abs(x_step), std::abs(y_step));
    while (side > 1 && half_pixel > (longest_affine_tile << affine_fraction_bits) / 4 / side) {
        side /= 2;
    }
    return side;
}

// One probe for each pixel, found by integer additions alone.
void draw_affine(const Sampler &sampler, TexelFilter kind, const Matrix &to_source, Corner origin,
                 const Image &destination) {
    const AffineMap map = affine_map(to_source, std::abs(origin.left) + destination.width,
                                     std::abs(origin.top) + destination.height);
    const TileShape usual = usual_tile(sampler, destination, false);
    const TileShape tile{shrink_to_fit(usual.width, map[0], map[3]),
                         shrink_to_fit(usual.height, map[1], map[4])};
    const LevelParams params = sampler.params(kind);
    std::array<SpanOf<std::int32_t>, 4> steps;
    sampler.kernels().affine_steps(Arg(&params), Arg(map), tile.width, tile.height,
                                   Arg(steps[0], tile.samples()), Arg(steps[1]), Arg(steps[2]),
                                   Arg(steps[3]));
    const Tiles tiles(sampler, destination, tile);
    tiles.for_each_row([&](const TileRow &row) {
        std::array<AffineStart, TileRow::longest> starts;
        sampler.kernels().affine_starts(Arg(&params), Arg(map), origin.left + row.first.left,
                                        origin.top + row.first.top, tile.width, tile.height,
                                        Arg(starts, row.tiles));
        tiles.draw_simple(row, kind, [&](int index, TapSpan &at) {
            sampler.kernels().locate_affine(Arg(&params), Arg(&starts[index]), Arg(steps),
                                            Arg(at.x, tile.samples()), Arg(at.y), Arg(at.offset));
            at.known_in_place = starts[index].interior != 0 || sampler.source().has_no_edges();
        });
    });
}

} // namespace

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination) {
    Sampler sampler = drawing_sampler(texture, settings, destination);
    const bool from_destination =
        in_range(options.direction, 0, TEXQ_DESTINATION_TO_SOURCE, "direction") != 0;
    Matrix inverse = to_source(&required(matrix, "matrix"), from_destination);
    for (int entry = 0; entry < 6; ++entry) {
        inverse[entry] += sampler.settings().origin[entry / 3] * inverse[6 + entry % 3];
    }
    const Corner origin{in_range(options.left, -TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, "left"),
                        in_range(options.top, -TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, "top")};
    const Tiles tiles(sampler, destination,
                      usual_tile(sampler, destination, sampler.settings().needs_footprints()));
    const Perspective perspective(sampler, inverse, origin, tiles.shape());
    const std::optional<TexelFilter> kind = simple_filter(sampler, perspective);
    if (texture.context().gpu) {
        texture.context().gpu->warp(sampler, {inverse, perspective.terms(), origin, kind},
                                    destination);
    } else if (kind && is_affine(inverse)) {
        draw_affine(sampler, *kind, inverse, origin, destination);
    } else {
        draw(sampler, tiles, perspective);
    }
}

} // namespace texq
