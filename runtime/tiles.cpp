#include "tiles.h"

#include "copy.h"

#include <bit>

namespace texq {

namespace {

int covering(int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

} // namespace

TileShape usual_tile(const Traversal &choices, const Image &destination) {
    const int usual_width = destination.format.slot_bytes() > 8 ? choices.large_tile_width : choices.tile_width;
    const int width = std::min(std::max(usual_width, span_samples / covering(destination.height)),
                               covering(destination.width));
    return {width, std::min(span_samples / width, covering(destination.height))};
}

int Tiles::patch_height() const {
    return std::max(shape_.height, task_samples / patch_width_);
}

std::int64_t Tiles::patches() const {
    return pieces(destination_.width, patch_width_) * pieces(destination_.height, patch_height());
}

Patch Tiles::patch(std::int64_t index) const {
    const std::int64_t across = pieces(destination_.width, patch_width_);
    const int left = static_cast<int>(index % across) * patch_width_;
    const int top = static_cast<int>(index / across) * patch_height();
    return {
        {left, top},
        static_cast<int>(pieces(std::min(patch_width_, destination_.width - left), shape_.width)),
        static_cast<int>(
            pieces(std::min(patch_height(), destination_.height - top), shape_.height)),
        shape_};
}

TileShape Tiles::inside(Corner corner) const {
    return {std::min(shape_.width, destination_.width - corner.left),
            std::min(shape_.height, destination_.height - corner.top)};
}

void Tiles::prefetch(Corner corner) const {
    const auto [columns, rows] = inside(corner);
    for (int row = 0; row < rows; ++row) {
        prefetch_bytes(destination_.at(corner.left, corner.top + row),
                       destination_.format.texel_bytes() * columns);
    }
}

void Tiles::store(Corner corner, const Results &results) const {
    const Format &format = destination_.format;
    const auto [columns, rows] = inside(corner);
    for (int row = 0; row < rows; ++row) {
        copy_items(&results[format.slot_bytes() * shape_.width * row], format.slot_bytes(),
                   destination_.at(corner.left, corner.top + row), format.texel_bytes(),
                   format.texel_bytes(), columns);
    }
}

void Tiles::draw(Corner corner, TexelFilter kind, const Located &at, const Located &next) const {
    const Format &format = destination_.format;
    const auto [columns, rows] = inside(corner);
    // A whole tile of large texels would crowd the cache, and its rows need no staging.
    if (format.texel_bytes() >= 8 && format.texel_bytes() == format.slot_bytes() &&
        columns % block_samples == 0) {
        for (int row = 0; row < rows; ++row) {
            sampler_.filter({at, next, row * shape_.width, columns}, kind,
                            destination_.at(corner.left, corner.top + row));
        }
        return;
    }
    Results results;
    sampler_.filter({at, next, 0, shape_.samples()}, kind, results.data());
    store(corner, results);
}

} // namespace texq
