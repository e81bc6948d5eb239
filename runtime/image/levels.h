// The shapes of a chain's levels, and how the library stores them.
#pragma once

#include "runtime/core/copy.h"
#include "runtime/image/image.h"

#include <algorithm>

namespace texq {

using Levels = std::array<Level, longest_chain>;

constexpr std::ptrdiff_t in_whole_lines(std::ptrdiff_t bytes) {
    return (bytes + cache_line - 1) / cache_line * cache_line;
}

constexpr int side_at_level(int side, int level) {
    return std::max(1, side >> level);
}

// How many pictures of one size each level has: faces and layers, or the slices of a 3D texture.
struct Slicing {
    [[nodiscard]] int on(int level) const { return is_depth ? side_at_level(count, level) : count; }

    int count = 1;
    bool is_depth = false;
};

// The count of levels down to one texel a picture, or in all. `base` is one of the pictures.
int full_chain(const Level &base, const Slicing &slices = {});

// Of every level, with no pixels.
Levels shapes_of_chain(const Level &base);

// A level's size, and the pitch that the library stores it with, which leaves room for an apron.
Level level_shape(const Level &base, const Format &format, int level);
std::ptrdiff_t stored_bytes(const Level &shape);
// Where a level starts, in storage that has each level from 1 in turn.
std::ptrdiff_t mip_start(const Level &base, const Format &format, int level,
                         const Slicing &slices = {});
Level stored_at(Level shape, std::byte *storage);
// Does nothing to a level that has none.
void fill_apron(const Image &level);

// Refuses an image that cannot be that level of so many slices.
void check_level(const Image &base, int level, const Image &image, const Slicing &slices = {});

} // namespace texq
