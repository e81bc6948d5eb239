#include "runtime/warp/draw.h"

#include <atomic>

namespace texq {

namespace {

Footprints footprints_at(const Sampler &sampler, const Mapping &mapping, Corner corner, int count,
                         Points &points) {
    if (!sampler.settings().needs_footprints()) {
        mapping.map(corner, points, nullptr);
        return {sampler, nullptr, count};
    }
    Derivatives derivatives;
    mapping.map(corner, points, &derivatives);
    return {sampler, derivatives, 1, 1, count};
}

void expect_built_levels(Sampler &sampler) {
    if (sampler.lacks_mips()) {
        sampler.expect_levels(full_chain(sampler.texture().levels()[0]));
    }
}

int levels_reached(const Sampler &sampler, const Tiles &tiles, const Mapping &mapping) {
    const auto at = [&](Corner corner) {
        Points points;
        return footprints_at(sampler, mapping, corner, tiles.shape().samples(), points)
            .levels_reached();
    };
    if (mapping.is_uniform()) {
        return at({});
    }
    const int all = sampler.settings().rules.last_level + 1;
    std::atomic<int> most = 1;
    tiles.for_each_row([&](const TileRow &row) {
        for (int tile = 0; tile < row.tiles && most < all; ++tile) {
            const int reached = at(row[tile]);
            for (int known = most;
                 known < reached && !most.compare_exchange_weak(known, reached);) {
            }
        }
    });
    return most;
}

} // namespace

void check_destination(const Texture &texture, const Image &destination) {
    const Format &format = texture.format();
    if (destination.format != format && destination.format != format.as_linear_float()) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.format, "; it must be ", format,
               " or ", format.as_linear_float());
    }
    if (destination.pixels == texture.levels()[0].pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as the texture");
    }
}

Sampler drawing_sampler(const Texture &texture, const texq_sampler &settings,
                        const Image &destination) {
    check_destination(texture, destination);
    return {texture, settings, TEXQ_FILTER_ANISOTROPIC, AddressMode::border, destination.format};
}

std::optional<TexelFilter> simple_filter(Sampler &sampler, const Mapping &mapping) {
    expect_built_levels(sampler);
    if (sampler.settings().needs_footprints() && !mapping.is_uniform()) {
        return std::nullopt;
    }
    Points points;
    return footprints_at(sampler, mapping, {}, block_samples, points).simple_filter();
}

void draw(Sampler &sampler, const Tiles &tiles, const Mapping &mapping) {
    const int count = tiles.shape().samples();
    if (const std::optional<TexelFilter> kind = simple_filter(sampler, mapping)) {
        tiles.for_each_row([&](const TileRow &row) {
            tiles.draw_simple(row, *kind, [&](int tile, TapSpan &at) {
                Points points;
                mapping.map(row[tile], points, nullptr);
                locate_points(sampler, *kind, points, count, at);
            });
        });
        return;
    }
    std::optional<TemporaryChain> mips;
    if (sampler.lacks_mips()) {
        const Texture &texture = sampler.texture();
        mips.emplace(texture.context(), texture.image(0), sampler.settings().for_built_mips(),
                     levels_reached(sampler, tiles, mapping));
        sampler.use_levels(mips->levels());
    }
    tiles.for_each_row([&](const TileRow &row) {
        for (int tile = 0; tile < row.tiles; ++tile) {
            Points points;
            Results results;
            filter_points(sampler, points,
                          footprints_at(sampler, mapping, row[tile], count, points),
                          results.data());
            tiles.store(row[tile], results);
        }
    });
}

} // namespace texq
