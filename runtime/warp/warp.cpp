#include "runtime/warp/warp.h"

#include "runtime/image/address_mode.h"
#include "runtime/resize/resize.h"
#include "runtime/warp/projection_bounds.h"

#include <bit>
#include <cstdlib>

namespace texq {

namespace {

class Perspective final : public Mapping {
  public:
    // NOLINTNEXTLINE(*-member-init): the arrays are filled as far as they are read
    Perspective(const Locator &locator, const Warp &warp, Size destination, TileShape tile)
        : locator_(locator), terms_(warp.terms), origin_(warp.origin), tile_(tile),
          is_tame_(
              bounds_of({0, 0}, {destination.width + tile.width, destination.height + tile.height})
                  .is_tame()) {
        const int width_bits = std::countr_zero(static_cast<unsigned>(tile.width));
        for (int i = 0; i < tile.samples(); ++i) {
            columns_[i] = i & (tile.width - 1);
            rows_[i] = std::min(i >> width_bits, tile.height - 1);
        }
        if (warp.simple) {
            return;
        }
        if (!locator.settings().needs_footprints()) {
            shared_.emplace().from_lods(locator, nullptr, tile.samples());
        } else if (is_affine(warp.to_source)) {
            Points points;
            find_footprints({0, 0}, points, shared_.emplace());
        }
        if (shared_) {
            shared_needs_.emplace(locator, shared_->details.data(), block_samples);
        }
    }

    Positions positions(const Tile &tile, TexelFilter kind, TileSpan &span) const override {
        const Kernels &kernels = locator_.kernels();
        const Corner corner = tile.corner;
        if (!is_tame(corner)) {
            project(kernels.project, corner, span.points);
            return locate_points(locator_, kind, span.points.u.data(), span.points.v.data(),
                                 tile_.samples(), span.at);
        }
        project_tamely(kernels.project_tamely, kind, corner, span.at.x, span.at.y);
        return measured(kernels, span.at.x.data(), span.at.y.data(), tile_.samples());
    }

    Samples samples(const Tile &tile, TileSpan &span) const override {
        if (shared_) {
            project(locator_.kernels().project, tile.corner, span.points);
            return shared_->at(span.points, tile_.samples());
        }
        find_footprints(tile.corner, span.points, span.footprints);
        return span.footprints.at(span.points, tile_.samples());
    }

    [[nodiscard]] std::optional<TileClass> bounds(Corner corner, Size size) const override {
        TileClass found = bounds_of(corner, size).tile_class();
        if (shared_needs_ && found.kind > TileKind::simple) {
            found.levels = shared_needs_->levels();
        }
        return found;
    }

    // What every pixel needs, if they all have the same footprint.
    [[nodiscard]] const std::optional<Needs> &shared_needs() const { return shared_needs_; }

  private:
    [[nodiscard]] ProjectionBounds bounds_of(Corner corner, Size size) const {
        return {locator_, terms_, {origin_.left + corner.left, origin_.top + corner.top}, size};
    }

    // Their kernels also need rows of whole blocks.
    [[nodiscard]] bool is_tame(Corner corner) const {
        return tile_.width >= block_samples &&
               (is_tame_ || bounds_of(corner, {tile_.width, tile_.height}).is_tame());
    }

    template <typename Kernel, typename... Outputs>
    void project_tamely(Kernel *kernel, TexelFilter kind, Corner corner,
                        Outputs &...outputs) const {
        const LevelParams params = locator_.params(kind);
        kernel(Arg(&params), Arg(terms_), origin_.left + corner.left, origin_.top + corner.top,
               Arg(outputs.data(), Rows{tile_.height, tile_.width})...);
    }

    template <typename Kernel, typename... More>
    void project(Kernel *kernel, Corner corner, Points &points, More &...more) const {
        const LevelParams params = locator_.params();
        kernel(Arg(&params), Arg(terms_), Arg(columns_), Arg(rows_), origin_.left + corner.left,
               origin_.top + corner.top, Arg(points.u, tile_.samples()), Arg(points.v),
               Arg(more)...);
    }

    void find_footprints(Corner corner, Points &points, Footprints &footprints) const {
        Derivatives found;
        const Kernels &kernels = locator_.kernels();
        if (is_tame(corner)) {
            project_tamely(kernels.project_tamely_with_derivatives, TexelFilter::bilinear, corner,
                           points.u, points.v, found.ux, found.vx, found.uy, found.vy);
        } else {
            project(kernels.project_with_derivatives, corner, points, found.ux, found.vx, found.uy,
                    found.vy);
        }
        footprints.from_derivatives(locator_, found, 1, 1, tile_.samples());
    }

    SimpleSpanOf<double> columns_;
    SimpleSpanOf<double> rows_;
    std::optional<Footprints> shared_;
    std::optional<Needs> shared_needs_;
    const Locator &locator_;
    Projection terms_;
    Corner origin_;
    TileShape tile_;
    bool is_tame_;
};

// One probe for each pixel, found by integer additions alone.
class Affine final : public Mapping {
  public:
    // NOLINTNEXTLINE(*-member-init): the steps are filled as far as they are read
    Affine(const Locator &locator, const AffineMap &map, Corner origin, TileShape tile)
        : locator_(locator), map_(map), origin_(origin), tile_(tile) {
        locator.kernels().affine_steps(
            Arg(map), std::countr_zero(static_cast<unsigned>(tile.width)), tile.height,
            Arg(steps_[0], tile.samples()), Arg(steps_[1]), Arg(steps_[2]), Arg(steps_[3]));
    }

    Positions positions(const Tile &tile, TexelFilter kind, TileSpan &span) const override {
        const LevelParams params = locator_.params(kind);
        AffineStart start{};
        locator_.kernels().affine_starts(Arg(&params), Arg(map_), origin_.left + tile.corner.left,
                                         origin_.top + tile.corner.top, Arg(&start));
        locator_.kernels().locate_affine(Arg(&params), Arg(&start), Arg(steps_),
                                         Arg(span.at.x, tile_.samples()), Arg(span.at.y));
        const auto range = [&](const SimpleSpanOf<std::int32_t> &along) {
            const int pixels = tile_.width * tile_.height;
            const auto [least, most] = std::minmax(
                {along[0], along[tile_.width - 1], along[pixels - tile_.width], along[pixels - 1]});
            return ValueRange{least, most};
        };
        return {span.at.x.data(),
                span.at.y.data(),
                tile_.samples(),
                {range(span.at.x), range(span.at.y)}};
    }

    Samples samples(const Tile & /*tile*/, TileSpan & /*span*/) const override {
        throw std::logic_error("a simple affine warp has no footprints");
    }

  private:
    std::array<SimpleSpanOf<std::int32_t>, 4> steps_;
    const Locator &locator_;
    AffineMap map_;
    Corner origin_;
    TileShape tile_;
};

int shrink_to_fit(int side, std::int64_t x_step, std::int64_t y_step) {
    const std::int64_t half_pixel = std::max(std::abs(x_step), std::abs(y_step));
    while (side > 1 && half_pixel > (longest_affine_tile << affine_fraction_bits) / 4 / side) {
        side /= 2;
    }
    return side;
}

std::optional<Scaling> as_scaling(const Settings &settings, const Matrix &m, Corner origin) {
    const LodRules &rules = settings.rules;
    const bool has_own_lods = rules.bias != 0 || rules.least > -farthest_lod * 256 ||
                              rules.most < farthest_lod * 256 || rules.anisotropy < most_anisotropy;
    const Scaling scaling{TEXQ_RESIZE_SHARP,
                          {{{m[2], m[0], origin.left}, {m[5], m[4], origin.top}}}};
    const bool fits = settings.is_sharp() && !has_own_lods && is_affine(m) && m[1] == 0 &&
                      m[3] == 0 && scaling.is_short();
    return fits ? std::optional(scaling) : std::nullopt;
}

} // namespace

Warp::Warp(const Locator &locator, const double *matrix, const texq_warp_options &options) {
    const bool from_destination =
        in_range(options.direction, 0, TEXQ_DESTINATION_TO_SOURCE, "direction") != 0;
    to_source = texq::to_source(&required(matrix, "matrix"), from_destination);
    for (int entry = 0; entry < 6; ++entry) {
        to_source[entry] += locator.settings().origin[entry / 3] * to_source[6 + entry % 3];
    }
    origin = {in_range(options.left, -TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, "left"),
              in_range(options.top, -TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, "top")};
    const LevelParams source = locator.params();
    terms = projection(
        to_source, source.width, source.height,
        {counted_side(source.width, source.mode_x), counted_side(source.height, source.mode_y)},
        in_range(options.horizon, 0, TEXQ_HORIZON_BOTH, "horizon"));
    scaling = as_scaling(locator.settings(), to_source, origin);
    simple = filter_of_every_pixel(locator.settings());
    if (!simple && is_affine(to_source)) {
        const Perspective one_pixel(locator, *this, {1, 1}, {1, 1});
        simple =
            one_pixel.shared_needs() ? one_pixel.shared_needs()->simple_filter() : std::nullopt;
    }
}

Drawing Warp::drawing(const Locator &locator, Size destination) const {
    const Traversal &choices = locator.traversal();
    TileShape tile = simple ? tile_for(destination, choices.tile_width, locator.simple_span())
                            : tile_for(destination, choices.footprint_tile_width, span_samples);
    if (!is_exact()) {
        return {{choices, destination, tile},
                std::make_unique<Perspective>(locator, *this, destination, tile),
                simple};
    }
    const AffineMap map = exact_map(destination);
    tile = {shrink_to_fit(tile.width, map[0], map[3]), shrink_to_fit(tile.height, map[1], map[4])};
    return {
        {choices, destination, tile}, std::make_unique<Affine>(locator, map, origin, tile), simple};
}

void Warp::draw(Sampler &sampler, const Image &destination) const {
    Context &context = sampler.texture().context();
    const Size size{destination.width, destination.height};
    if (scaling) {
        std::ignore = exact_map(size);
    }
    if (context.gpu) {
        context.gpu->warp(sampler, *this, destination);
    } else if (scaling) {
        resize_on_cpu(context, sampler.addressed(0), *scaling, destination);
    } else {
        drawing(sampler, size).draw_once(sampler, destination);
    }
}

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination) {
    DrawingSampler sampler(texture, settings, destination);
    Warp(sampler, matrix, options).draw(sampler, destination);
}

} // namespace texq
