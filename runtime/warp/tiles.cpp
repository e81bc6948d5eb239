#include "runtime/warp/tiles.h"

#include "runtime/core/copy.h"

#include <bit>

namespace texq {

namespace {

int covering(int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

// Also asks the cache for the rows of the tile after the next.
template <typename CopyRow>
void store_rows(const std::byte *from, std::ptrdiff_t from_pitch, const Level &to,
                std::ptrdiff_t row_bytes, const CopyRow &copy_row) {
    const std::ptrdiff_t pitch = to.pitch;
    std::byte *row = to.pixels;
    for (int left = to.height; left > 0; --left, from += from_pitch, row += pitch) {
        prefetch_bytes(row + std::max<std::ptrdiff_t>(2 * row_bytes, 64), row_bytes);
        copy_row(from, row);
    }
}

// Rows of these lengths are copied without a call or a loop.
template <int... Bytes>
bool store_usual_rows(const std::byte *from, std::ptrdiff_t from_pitch, const Level &to,
                      std::ptrdiff_t row_bytes) {
    return ((row_bytes == Bytes && (store_rows(from, from_pitch, to, Bytes,
                                               [](const std::byte *packed, std::byte *row) {
                                                   std::memcpy(row, packed, Bytes);
                                               }),
                                    true)) ||
            ...);
}

} // namespace

TileShape tile_for(Size destination, int usual_width) {
    const int width = std::min(std::max(usual_width, span_samples / covering(destination.height)),
                               covering(destination.width));
    return {width, std::min(span_samples / width, covering(destination.height))};
}

Tiles::Tiles(const Traversal &traversal, Size destination, TileShape shape)
    : size_(destination), shape_(shape), columns_(static_cast<int>(pieces(size_.width, shape.width))),
      rows_(static_cast<int>(pieces(size_.height, shape.height))) {
    // Equal parts, so that no row ends in a short patch.
    const auto parts = shape.height == 1 ? pieces(size_.width, task_samples) : pieces(size_.width, traversal.patch_width);
    patch_.width = static_cast<int>(pieces(columns_, parts));
    patch_.height = std::max(1, task_samples / (patch_.width * shape.samples()));
}

void store_tile(const Kernels &kernels, const Results &results, TileShape shape,
                const Image &destination, Corner corner) {
    const Format &format = destination.format;
    const int columns = std::min(shape.width, destination.width - corner.left);
    const int rows = std::min(shape.height, destination.height - corner.top);
    const Level to{destination.at(corner.left, corner.top), destination.pitch, columns, rows};
    const std::ptrdiff_t bytes = format.texel_bytes();
    std::ptrdiff_t slot = format.slot_bytes();
    const std::byte *from = results.data();
    SpanOf<std::byte, 3> packed;
    if (bytes == 3) {
        kernels.drop_fourth_bytes(Arg(results), Arg(packed, shape.samples()));
        from = packed.data();
        slot = bytes;
    }
    if (shape.width == 1) {
        copy_items(from, slot, to.pixels, to.pitch, bytes, rows);
    } else if (slot != bytes || !store_usual_rows<64, 48, 16, 32, 128, 192, 256>(from, slot * shape.width,
                                                                          to, bytes * columns)) {
        store_rows(from, slot * shape.width, to, bytes * columns,
                   [&](const std::byte *slots, std::byte *row) {
                       copy_items(slots, slot, row, bytes, bytes, columns);
                   });
    }
}

} // namespace texq
