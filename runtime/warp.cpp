#include "warp.h"

#include "copy.h"
#include "lookahead.h"
#include "matrix.h"
#include "sampler.h"

#include <bit>
#include <cstdlib>

namespace texq {

namespace {

// The destination pixels that make one span.
struct Tile {
    int width;
    int height;

    [[nodiscard]] int samples() const { return whole_blocks(width * height); }
};

Tile choose_tile(const AffineMap &map, const Image &destination) {
    // Wide tiles have fewer rows to store; square ones touch fewer of the source's pages.
    const int usual_width = destination.format.slot_bytes() > 8 ? 32 : 64;
    const auto covering = [](int side) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
    };
    Tile tile{};
    tile.width = std::max(usual_width, span_samples / covering(destination.height));
    tile.width = std::min(tile.width, covering(destination.width));
    tile.height = std::min(span_samples / tile.width, covering(destination.height));

    const auto shrink_to_fit = [](int &side, std::int64_t x_step, std::int64_t y_step) {
        const std::int64_t half_pixel = std::max(std::abs(x_step), std::abs(y_step));
        while (side > 1 && half_pixel > (widest_affine_tile << affine_fraction_bits) / 4 / side) {
            side /= 2;
        }
    };
    shrink_to_fit(tile.width, map[0], map[3]);
    shrink_to_fit(tile.height, map[1], map[4]);
    return tile;
}

class AffineWarp {
  public:
    // NOLINTNEXTLINE(*-member-init): the kernel fills the steps
    AffineWarp(const Sampler &sampler, const AffineMap &map, const Image &destination)
        : sampler_(sampler), map_(map), destination_(destination),
          tile_(choose_tile(map, destination)) {
        sampler.kernels().affine_steps(Arg(&sampler.grid()), Arg(map_), tile_.width, tile_.height,
                                       Arg(x_step_, tile_.samples()), Arg(x_rest_), Arg(y_step_),
                                       Arg(y_rest_));
    }

    void draw(ThreadPool &threads) const {
        // Narrow enough that a tile finds the texels of the one above it still in the cache.
        const int patch_width = 1024;
        const int patch_height = std::max(tile_.height, task_samples / patch_width);
        const std::int64_t across = pieces(destination_.width, patch_width);
        threads.for_each(
            across * pieces(destination_.height, patch_height), [&](std::int64_t patch) {
                const int left = static_cast<int>(patch % across) * patch_width;
                const int top = static_cast<int>(patch / across) * patch_height;
                const int right = std::min(left + patch_width, destination_.width);
                const int bottom = std::min(top + patch_height, destination_.height);
                const int columns = static_cast<int>(pieces(right - left, tile_.width));
                const auto x = [&](int tile) { return left + tile % columns * tile_.width; };
                const auto y = [&](int tile) { return top + tile / columns * tile_.height; };
                with_lookahead(
                    columns * static_cast<int>(pieces(bottom - top, tile_.height)),
                    [&](int tile, Located &at) { prepare_tile(x(tile), y(tile), at); },
                    [&](int tile, const Located &at, const Located &next) {
                        draw_tile(x(tile), y(tile), at, next);
                    });
            });
    }

  private:
    void prepare_tile(int left, int top, Located &at) const {
        sampler_.kernels().locate_affine(Arg(&sampler_.grid()), Arg(map_), Arg(x_step_),
                                         Arg(x_rest_), Arg(y_step_), Arg(y_rest_), left, top,
                                         tile_.width, tile_.height, Arg(at.x, tile_.samples()),
                                         Arg(at.y), Arg(at.offset));
        const std::ptrdiff_t bytes = destination_.format.texel_bytes() * tile_.width;
        for (int y = top; y < std::min(top + tile_.height, destination_.height); ++y) {
            prefetch_bytes(destination_.at(left, y), bytes);
        }
    }

    void draw_tile(int left, int top, const Located &at, const Located &next) const {
        const Format &format = destination_.format;
        const int columns = std::min(tile_.width, destination_.width - left);
        const int rows = std::min(tile_.height, destination_.height - top);
        // A whole tile of large texels would crowd the cache, and its rows need no staging.
        if (format.texel_bytes() >= 8 && format.texel_bytes() == format.slot_bytes() &&
            columns % block_samples == 0) {
            for (int row = 0; row < rows; ++row) {
                sampler_.filter({at, next, row * tile_.width, columns},
                                destination_.at(left, top + row));
            }
            return;
        }
        Results results;
        sampler_.filter({at, next, 0, tile_.samples()}, results.data());
        for (int row = 0; row < rows; ++row) {
            sampler_.store(&results[format.slot_bytes() * tile_.width * row], columns,
                           destination_.at(left, top + row), format.texel_bytes());
        }
    }

    const Sampler &sampler_;
    AffineMap map_;
    Image destination_;
    Tile tile_;
    SpanOf<std::int32_t> x_step_;
    SpanOf<std::int32_t> x_rest_;
    SpanOf<std::int32_t> y_step_;
    SpanOf<std::int32_t> y_rest_;
};

} // namespace

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination) {
    const Format &format = texture.format();
    if (destination.format != format && destination.format != format.as_linear_float()) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.format, "; it must be ", format,
               " or ", format.as_linear_float());
    }
    if (destination.pixels == texture.levels()[0].pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as the texture");
    }
    const Sampler sampler(texture, settings, destination.format, Filter::trilinear,
                          AddressMode::border);
    if (sampler.kind() == Filter::trilinear) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "filter is ", settings.filter,
               "; a warp must name nearest or bilinear");
    }
    const bool from_destination =
        in_range(options.direction, 0, TEXQ_DESTINATION_TO_SOURCE, "direction") != 0;
    const AffineMap map = affine_map(&required(matrix, "matrix"), from_destination,
                                     destination.width, destination.height);
    AffineWarp(sampler, map, destination).draw(texture.context().threads);
}

} // namespace texq
