#include "tiles.h"

#include "copy.h"

#include <bit>

namespace texq {

namespace {

int covering(int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

// Also asks the cache for the rows of the tile after the next.
template <typename CopyRow> void store_rows(const std::byte *from, std::ptrdiff_t from_pitch, const Level &to, std::ptrdiff_t row_bytes, const CopyRow &copy_row) {
    const std::ptrdiff_t pitch = to.pitch;
    std::byte *row = to.pixels;
    for (int left = to.height; left > 0; --left, from += from_pitch, row += pitch) {
        prefetch_bytes(row + std::max<std::ptrdiff_t>(2 * row_bytes, 64), row_bytes);
        copy_row(from, row);
    }
}

// Rows of a usual length are copied without a call or a loop.
template <int Bytes = 16> void store_tile(const std::byte *from, std::ptrdiff_t from_pitch, const Image &to) {
    const std::ptrdiff_t bytes = to.format.texel_bytes();
    const std::ptrdiff_t slot = to.format.slot_bytes();
    if constexpr (Bytes > 256) {
        store_rows(from, from_pitch, to, bytes * to.width, [&](const std::byte *slots, std::byte *row) {
            copy_items(slots, slot, row, bytes, bytes, to.width);
        });
    } else if (bytes == slot && bytes * to.width == Bytes) {
        store_rows(from, from_pitch, to, Bytes, [](const std::byte *slots, std::byte *row) { std::memcpy(row, slots, Bytes); });
    } else {
        store_tile<2 * Bytes>(from, from_pitch, to);
    }
}

} // namespace

TileShape usual_tile(const Sampler &sampler, const Image &destination, bool with_footprints) {
    const Traversal &choices = sampler.kernels().traversal;
    const int simple_width = sampler.format().slot_bytes() > 4 ? choices.large_tile_width : choices.tile_width;
    const int usual_width = with_footprints ? choices.footprint_tile_width : simple_width;
    const int width = std::min(std::max(usual_width, span_samples / covering(destination.height)),
                               covering(destination.width));
    return {width, std::min(span_samples / width, covering(destination.height))};
}

void Tiles::store(Corner corner, const Results &results) const {
    const Format &format = destination_.format;
    const int columns = std::min(shape_.width, destination_.width - corner.left);
    const int rows = std::min(shape_.height, destination_.height - corner.top);
    store_tile(results.data(), format.slot_bytes() * shape_.width, {{destination_.at(corner.left, corner.top), destination_.pitch, columns, rows}, format});
}

} // namespace texq
