#include "runtime/warp/draw.h"

#include "runtime/filter/stack_filter.h"

#include <atomic>

namespace texq {

namespace {

// Finding a pixel's footprint costs about as much as building mips from this many texels.
constexpr int texels_per_footprint = 4;

TileClass exact_class(const Locator &locator, const Mapping &mapping, const Tile &tile) {
    TileSpan span;
    const Samples samples = mapping.samples(tile, span);
    const Needs needs(locator, samples.details, samples.count);
    if (needs.simple_filter() == locator.settings().rules.magnify && mapping.has_positions()) {
        return {TileKind::simple};
    }
    return {needs.probes == 1 ? TileKind::points : TileKind::lines, needs.levels()};
}

// Out of line, so that its large frame is never on the stack twice.
[[gnu::noinline]] void fill_with_border(const Sampler &sampler, Results &results) {
    static constexpr auto hidden = filled_span(hidden_position);
    SpanFilter(sampler).filter({hidden.data(),
                                span_of_zeros.data(),
                                span_samples,
                                {{hidden_position, hidden_position}, {0, 0}}},
                               TexelFilter::bilinear, results.data());
}

} // namespace

DrawingSampler::DrawingSampler(const Texture &texture, const texq_sampler &settings,
                               const Image &destination, Reading reading)
    : Sampler(texture, settings,
              reading == Reading::directions ? reprojecting_filter : drawing_filter, drawing_mode,
              (check_result(texture.image(0), "the texture", destination), destination.format),
              reading) {
    refuse_comparison(this->settings());
    if (lacks_mips()) {
        expect_levels(full_chain(texture.levels()[0]));
        if (const Paging *const paging = texture.paging()) {
            use_pages(paging->for_drawing(this->settings().for_built_mips()));
        }
    }
    if (destination.pixels == nullptr) {
        fetch_only();
    }
}

std::optional<TexelFilter> filter_of_every_pixel(const Settings &settings) {
    return settings.needs_footprints() ? std::nullopt : std::optional(settings.rules.magnify);
}

void Drawing::classify(const Locator &locator, ThreadPool &threads, Aim aim) {
    const Size size = tiles.size();
    const TileShape shape = tiles.shape();
    if (usual_kind == TileKind::simple || !locator.settings().needs_footprints()) {
        return;
    }
    simple_filter = locator.settings().rules.magnify;
    const std::optional<TileClass> whole = mapping->bounds({0, 0}, size);
    if (whole && whole->kind <= TileKind::simple) {
        usual_kind = whole->kind;
        return;
    }
    if (!whole && aim == Aim::kinds) {
        return;
    }
    const LevelParams source = locator.params();
    const bool mips_are_cheap = std::int64_t{source.width} * source.height <=
                                std::int64_t{size.width} * size.height * texels_per_footprint;
    const TileClass unknown{TileKind::lines, locator.settings().rules.last_level + 1};
    kinds.resize(tiles.count());
    std::atomic<int> most = 1;
    tiles.for_each_patch(threads, [&](const Tiles::Patch &patch) {
        patch.for_each([&](const Tile &tile) {
            const std::optional<TileClass> bound =
                mapping->bounds(tile.corner, {shape.width, shape.height});
            TileClass found = bound.value_or(unknown);
            // With no bounds, looking pays until a tile needs mips, as simple ones are drawn
            // faster.
            const bool pays = found.levels > most && (!mips_are_cheap || (!bound && most == 1));
            if (found.kind > TileKind::simple &&
                (aim == Aim::exact || (aim == Aim::levels && pays))) {
                found = exact_class(locator, *mapping, tile);
            }
            kinds[tile.index] = found.kind;
            for (int known = most;
                 known < found.levels && !most.compare_exchange_weak(known, found.levels);) {
            }
        });
    });
    levels = most;
}

void Drawing::draw(Sampler &sampler, const Image &destination) const {
    const Texture &texture = sampler.texture();
    std::optional<TemporaryChain> mips;
    Apexes apexes;
    if (sampler.lacks_mips() && levels > 1) {
        mips.emplace(texture.context(), texture.image(0), sampler.settings().for_built_mips(),
                     levels, texture.slices());
    }
    const bool has_apexes = is_spherical(sampler.settings().mode_y);
    if (mips || (has_apexes && texture.is_view())) {
        const std::span<const Level> read = mips ? mips->levels() : texture.levels();
        if (has_apexes) {
            apexes = Apexes(texture.context(), texture.arrangement(), read, texture.format());
        }
        sampler.use_levels(read, apexes);
    }
    const TileShape shape = tiles.shape();
    const bool is_large =
        tiles.count() * shape.samples() * destination.format.texel_bytes() > 1 << 18 &&
        shape.width >= block_samples && !sampler.only_fetches();
    Results border;
    if (usual_kind == TileKind::outside || !kinds.empty()) {
        fill_with_border(sampler, border);
    }
    tiles.for_each_patch(texture.context().threads, [&](const Tiles::Patch &patch) {
        StackFilter filter(sampler);
        TileSpan span;
        SimpleResults results;
        patch.for_each([&](const Tile &tile) {
            const TileKind kind = kind_of(tile);
            if (is_large) {
                const std::ptrdiff_t row_bytes = shape.width * destination.format.texel_bytes();
                filter.hints().add_rows(destination.at(tile.corner.left, tile.corner.top) +
                                            row_bytes,
                                        destination.pitch, shape.height, row_bytes);
                mapping->hint_after(tile, filter.hints());
            }
            if (kind == TileKind::simple) {
                filter.filter(mapping->positions(tile, simple_filter, span), simple_filter,
                              results.data());
            } else if (kind != TileKind::outside) {
                filter.filter(mapping->samples(tile, span), results.data());
            } else {
                filter.hints().take(0);
            }
            store_tile(sampler.kernels(),
                       kind == TileKind::outside ? border.data() : results.data(), tiles.shape(),
                       destination, tile.corner);
        });
    });
}

void Drawing::draw_once(Sampler &sampler, const Image &destination) {
    classify(sampler, sampler.texture().context().threads,
             sampler.lacks_mips() ? Aim::levels : Aim::kinds);
    draw(sampler, destination);
}

} // namespace texq
