#include "runtime/warp/tiles.h"

#include "runtime/core/copy.h"

#include <bit>

namespace texq {

namespace {

int covering(int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

// Rows of these lengths are copied without a call or a loop.
template <int... Bytes>
bool store_usual_rows(const std::byte *from, std::ptrdiff_t from_pitch, const Level &to,
                      std::ptrdiff_t row_bytes) {
    const auto store = [=, pitch = to.pitch, row = to.pixels, rows = to.height](auto bytes) {
        for (int y = 0; y < rows; ++y) {
            std::memcpy(row + y * pitch, from + y * from_pitch, bytes);
        }
        return true;
    };
    return ((row_bytes == Bytes && store(std::integral_constant<int, Bytes>())) || ...);
}

} // namespace

TileShape tile_for(Size destination, int usual_width, int samples) {
    const int width = std::min(std::max(usual_width, samples / covering(destination.height)),
                               covering(destination.width));
    return {width, std::min(samples / width, covering(destination.height))};
}

Tiles::Tiles(const Traversal &traversal, Size destination, TileShape shape)
    : size_(destination), shape_(shape),
      columns_(static_cast<int>(pieces(size_.width, shape.width))),
      rows_(static_cast<int>(pieces(size_.height, shape.height))) {
    // Equal parts, so that no row ends in a short patch.
    const auto parts = shape.height == 1 ? pieces(size_.width, task_samples)
                                         : pieces(size_.width, traversal.patch_width);
    patch_.width = static_cast<int>(pieces(columns_, parts));
    patch_.height = std::max(1, task_samples / (patch_.width * shape.samples()));
}

void store_tile(const Kernels &kernels, const std::byte *from, TileShape shape,
                const Image &destination, Corner corner) {
    if (destination.pixels == nullptr) {
        return;
    }
    const Format &format = destination.format;
    const int columns = std::min(shape.width, destination.width - corner.left);
    const int rows = std::min(shape.height, destination.height - corner.top);
    const Level to{destination.at(corner.left, corner.top), destination.pitch, columns, rows};
    const std::ptrdiff_t bytes = format.texel_bytes();
    const std::ptrdiff_t slot = format.slot_bytes();
    const std::ptrdiff_t row_bytes = bytes * columns;
    if (shape.width == 1) {
        copy_items(from, slot, to.pixels, to.pitch, bytes, rows);
        return;
    }
    if (slot != bytes && columns % block_samples == 0 && std::abs(to.pitch) <= INT32_MAX / rows) {
        kernels.drop_fourth_channel[bytes / 6](
            Arg(from), static_cast<int>(slot) * shape.width,
            Arg(to.pixels, Rows{rows, static_cast<int>(row_bytes), static_cast<int>(to.pitch)}));
    } else if (slot != bytes ||
               !store_usual_rows<128, 32, 64, 16, 256>(from, slot * shape.width, to, row_bytes)) {
        for (int y = 0; y < rows; ++y) {
            copy_items(from + y * slot * shape.width, slot, to.row(y), bytes, bytes, columns);
        }
    }
}

} // namespace texq
