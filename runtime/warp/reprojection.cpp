#include "runtime/warp/reprojection.h"

#include "runtime/sphere/directions.h"

namespace texq {

namespace {

class Sightlines final : public Mapping {
  public:
    Sightlines(const Locator &locator, const Reprojection &terms, TileShape tile)
        : locator_(locator), terms_(terms), tile_(tile) {}

    Positions positions(const Tile &tile, TexelFilter kind, TileSpan &span) const override {
        find_points(tile, span, nullptr);
        return locate_points(locator_, kind, span.points.u.data(), span.points.v.data(),
                             tile_.samples(), span.at);
    }

    Samples samples(const Tile &tile, TileSpan &span) const override {
        const bool needs_footprints = locator_.settings().needs_footprints();
        Derivatives found;
        find_points(tile, span, needs_footprints ? &found : nullptr);
        if (needs_footprints) {
            span.footprints.from_derivatives(locator_, found, 1, 1, tile_.samples());
        } else {
            span.footprints.from_lods(locator_, nullptr, tile_.samples());
        }
        Samples samples = span.footprints.at(span.points, tile_.samples());
        samples.slices = has_slices() ? span.at.x.data() : nullptr;
        return samples;
    }

    [[nodiscard]] bool has_slices() const override { return has_faces(terms_.lookup.kind); }
    // Near a fisheye's rim, a point depends on its footprint.
    [[nodiscard]] bool has_positions() const override {
        const ProjectionKind kind = terms_.lookup.kind;
        const bool has_rim =
            kind == ProjectionKind::fisheye || kind == ProjectionKind::dual_fisheye;
        return !has_slices() && !(has_rim && locator_.settings().needs_footprints());
    }

  private:
    // The faces go where positions would.
    void find_points(const Tile &tile, TileSpan &span, Derivatives *derivatives) const {
        Directions directions(locator_.kernels(), derivatives != nullptr);
        directions.of_pixels(terms_.frame, tile.corner.left, tile.corner.top, tile_.width,
                             tile_.samples());
        directions.look_up(terms_.lookup, tile_.samples(), span.at.x.data(), span.points,
                           derivatives);
    }

    const Locator &locator_;
    Reprojection terms_;
    TileShape tile_;
};

} // namespace

Reprojection::Reprojection(const Locator &locator, const Arrangement &source,
                           const texq_reproject_options &options, Size destination)
    : frame(frame_terms(
          {options.projection == TEXQ_PROJECTION_FLAT ? TEXQ_PROJECTION_VIEW : options.projection,
           options.fov, destination.width, destination.height, "the destination"},
          destination.width, destination.height, options)),
      lookup(lookup_terms(locator, source)) {
    if (source.layers > 1) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture has ", source.layers,
               " layers; make one of the layer to reproject");
    }
}

Drawing Reprojection::drawing(const Locator &locator, Size destination) const {
    const Traversal &choices = locator.kernels().traversal;
    const std::optional<TexelFilter> simple =
        has_faces(lookup.kind) ? std::nullopt : filter_of_every_pixel(locator.settings());
    const TileShape tile = simple
                               ? tile_for(destination, choices.tile_width, simple_span_samples)
                               : tile_for(destination, choices.footprint_tile_width, span_samples);
    Drawing made({choices, destination, tile}, std::make_unique<Sightlines>(locator, *this, tile),
                 simple);
    if (!simple && !locator.settings().needs_footprints()) {
        made.usual_kind = TileKind::points;
    }
    return made;
}

void Reprojection::draw(Sampler &sampler, const Image &destination) const {
    if (GpuBackend *const gpu = sampler.texture().context().gpu.get()) {
        gpu->reproject(sampler, *this, destination);
    } else {
        drawing(sampler, {destination.width, destination.height}).draw_once(sampler, destination);
    }
}

void reproject(const Texture &texture, const texq_sampler &settings,
               const texq_reproject_options &options, const Image &destination) {
    DrawingSampler sampler(texture, settings, destination, Reading::directions);
    Reprojection(sampler, texture.arrangement(), options, {destination.width, destination.height})
        .draw(sampler, destination);
}

} // namespace texq
