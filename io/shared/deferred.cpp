#include "io/shared/deferred.h"

#include "io/shared/parallel.h"

#include <bit>
#include <utility>

namespace texq {

namespace {

Window whole_of(const Pixels &pixels) {
    return {0, 0, pixels.width, pixels.height};
}

// With the source's size and tiles.
Pixels deferred_like(const Pixels &source, const TexelFormat &format, Supply::Fill fill) {
    Supply supply = source.is_held() ? Supply{} : source.supply();
    supply.format = format;
    supply.fill = std::move(fill);
    return {std::move(supply), source.width, source.height};
}

} // namespace

Window overlap(const Window &a, const Window &b) {
    const auto along = [&](int Window::*start, int Window::*length) {
        const int first = std::max(a.*start, b.*start);
        const std::int64_t end =
            std::min(std::int64_t{a.*start} + a.*length, std::int64_t{b.*start} + b.*length);
        return std::pair(first, static_cast<int>(std::max<std::int64_t>(end - first, 0)));
    };
    const auto [left, width] = along(&Window::left, &Window::width);
    const auto [top, height] = along(&Window::top, &Window::height);
    return width == 0 || height == 0 ? Window{} : Window{left, top, width, height};
}

void for_each_tile(const Window &whole, int tile_width, int tile_height, const Window &wanted,
                   const std::function<void(const Window &)> &visit) {
    const Window both = overlap(whole, wanted);
    for (int y = both.top - (both.top - whole.top) % tile_height; y < both.top + both.height;
         y += tile_height) {
        for (int x = both.left - (both.left - whole.left) % tile_width; x < both.left + both.width;
             x += tile_width) {
            visit(overlap({x, y, tile_width, tile_height}, whole));
        }
    }
}

void copy_overlap(const Pixels &from, const Window &from_window, const Pixels &to,
                  const Window &to_window) {
    const Window both = overlap(from_window, to_window);
    const std::size_t bytes = to.format.texel_bytes();
    for (int y = both.top; y < both.top + both.height; ++y) {
        std::memcpy(to.row(y - to_window.top) + (both.left - to_window.left) * bytes,
                    from.row(y - from_window.top) + (both.left - from_window.left) * bytes,
                    both.width * bytes);
    }
}

void copy_piece(const Pixels &from, int left, int top, const Pixels &to) {
    if (from.is_held()) {
        copy_overlap(from, whole_of(from), to, {left, top, to.width, to.height});
        return;
    }
    Pixels as_supplied = to;
    as_supplied.format = from.supply().format;
    try {
        from.supply().fill(left, top, as_supplied);
    } catch (const std::runtime_error &failure) {
        throw PieceFailure(failure.what());
    }
}

Pixels piece_of(const Pixels &from, const Window &piece) {
    if (from.is_held() && piece.width == from.width) {
        return from.rows(piece.top, piece.height);
    }
    Pixels copy(piece.width, piece.height, from.format);
    copy_piece(from, piece.left, piece.top, copy);
    return copy;
}

Pixels deferred(const Pixels &pixels) {
    if (!pixels.is_held()) {
        return pixels;
    }
    return deferred_like(pixels, pixels.format, [pixels](int left, int top, const Pixels &to) {
        copy_piece(pixels, left, top, to);
    });
}

Pixels derived(const Pixels &source, const TexelFormat &format, const MemoryBudget &budget,
               const std::function<void(const Pixels &, const Pixels &)> &make) {
    if (source.is_held()) {
        Pixels result = budget.allocate(source.width, source.height, format);
        make(source, result);
        return result;
    }
    return deferred_like(source, format, [source, make](int left, int top, const Pixels &to) {
        make(piece_of(source, {left, top, to.width, to.height}), to);
    });
}

void change(Pixels &pixels, const std::function<void(const Pixels &)> &work) {
    look_when_read(pixels, [work](const Pixels &piece, int /*left*/, int /*top*/) { work(piece); });
}

void look_at_all(const Pixels &pixels, int threads, const Look &look) {
    if (pixels.is_held()) {
        look(pixels, 0, 0);
        return;
    }
    const int width = pixels.supply().tile_width;
    const int height = pixels.supply().tile_height;
    in_parallel((pixels.height - 1) / height + 1, threads, [&](int row) {
        for_each_tile(
            whole_of(pixels), width, height, {0, row * height, pixels.width, 1},
            [&](const Window &tile) { look(piece_of(pixels, tile), tile.left, tile.top); });
    });
}

void look_when_read(Pixels &pixels, const Look &look) {
    if (pixels.is_held()) {
        look(pixels, 0, 0);
        return;
    }
    pixels =
        deferred_like(pixels, pixels.format, [pixels, look](int left, int top, const Pixels &to) {
            copy_piece(pixels, left, top, to);
            look(to, left, top);
        });
}

void fill_with_margin(const Pixels &to, int left, int top, const Pixels &whole, int margin,
                      const std::function<Pixels(const Window &)> &make) {
    const Window wide =
        overlap({left - margin, top - margin, to.width + 2 * margin, to.height + 2 * margin},
                whole_of(whole));
    copy_overlap(make(wide), wide, to, {left, top, to.width, to.height});
}

Pixels from_tiles(int width, int height, const Supply &tiles) {
    Supply any = tiles;
    any.fill = [tiles, whole = Window{0, 0, width, height}](int left, int top, const Pixels &to) {
        const Window wanted{left, top, to.width, to.height};
        for_each_tile(whole, tiles.tile_width, tiles.tile_height, wanted, [&](const Window &tile) {
            if (tile == wanted) {
                tiles.fill(left, top, to);
                return;
            }
            const Pixels own(tile.width, tile.height, to.format);
            tiles.fill(tile.left, tile.top, own);
            copy_overlap(own, tile, to, wanted);
        });
    };
    return {std::move(any), width, height};
}

void narrow(texq_context *context, Pixels &pixels, const TexelFormat &format) {
    const Pixels source = pixels;
    if (!source.is_held()) {
        pixels = converted(context, source, format, MemoryBudget());
        return;
    }
    pixels.format = format;
    const int rows = std::max(1, (1 << 18) / source.width);
    for (int top = 0; top < source.height; top += rows) {
        const Pixels band = converted(context, source.rows(top, rows), format);
        std::memcpy(pixels.row(top), band.data(), band.size());
    }
}

void Cutter::cut(const std::vector<Pixels> &layers, Grain grain,
                 const std::function<void(const Window &, const std::vector<Pixels> &)> &write) {
    // Enough for every thread, and a whole number of any writer's tiles or blocks of rows.
    constexpr std::uint64_t usual_bytes = 8 << 20;
    constexpr int side = 64;
    const Window whole = whole_of(layers.front());
    std::uint64_t bytes = 0;
    for (const Pixels &layer : layers) {
        bytes += layer.format.texel_bytes();
    }
    const std::uint64_t row_bytes = bytes * whole.width;
    // A small image may be slow to make, and should still show progress.
    const std::uint64_t one_step = layers.front().is_held() ? whole.height : whole.height / 16;
    const std::uint64_t wanted_rows =
        std::min(std::max<std::uint64_t>(std::min(usual_bytes / row_bytes, 2 * one_step), side),
                 most_bytes_ / row_bytes);
    const int rows = static_cast<int>(
        std::bit_floor(std::clamp<std::uint64_t>(wanted_rows, grain.rows, TEXQ_MAX_SIDE)));
    const int columns =
        grain.whole_rows || std::cmp_greater_equal(wanted_rows, rows)
            ? whole.width
            : std::max(static_cast<int>(most_bytes_ / bytes / rows / side), 1) * side;
    for (int top = 0; top < whole.height; top += rows) {
        for (int left = 0; left < whole.width; left += columns) {
            const Window window = overlap({left, top, columns, rows}, whole);
            std::vector<Pixels> pieces;
            pieces.reserve(layers.size());
            for (const Pixels &layer : layers) {
                pieces.push_back(piece_of(layer, window));
            }
            write(window, pieces);
            done_ += std::int64_t{window.width} * window.height;
            if (progress_) {
                progress_(static_cast<double>(done_) / static_cast<double>(texels_));
            }
        }
    }
}

Pixels Cutter::held(const Pixels &pixels, const MemoryBudget &budget) {
    if (pixels.is_held()) {
        return pixels;
    }
    Pixels whole = budget.allocate(pixels.width, pixels.height, pixels.format);
    cut({pixels}, {1, true}, [&](const Window &window, const std::vector<Pixels> &pieces) {
        copy_overlap(pieces.front(), window, whole, whole_of(whole));
    });
    return whole;
}

std::int64_t texels_in(const std::vector<Pixels> &levels) {
    std::int64_t texels = 0;
    for (const Pixels &level : levels) {
        texels += std::int64_t{level.width} * level.height;
    }
    return texels;
}

} // namespace texq
