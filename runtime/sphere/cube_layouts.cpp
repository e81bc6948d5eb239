#include "runtime/sphere/cube_layouts.h"

#include "common/projections.h"
#include "runtime/core/copy.h"

#include <utility>

namespace texq {

namespace {

struct Cell {
    int column;
    int row;
    int turns = 0; // quarters, clockwise
};

struct Layout {
    int columns;
    int rows;
    std::array<Cell, cube_faces> cells;
};

constexpr std::array<Layout, TEXQ_CUBE_LAYOUT_EXR + 1> layouts{{
    {1, 6, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}},
    {6, 1, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
    {3, 2, {{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}}}},
    {4, 3, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
    {3, 4, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3, 2}}}},
    {3, 2, {{{2, 0}, {0, 0}, {2, 1, 3}, {0, 1, 3}, {1, 0}, {1, 1, 1}}}},
    {1, 6, {{{0, 1}, {0, 0}, {0, 2, 2}, {0, 3, 2}, {0, 4}, {0, 5}}}},
}};

// An upright face, wherever it lies.
struct Face {
    Face(const Image &image, const Cell &cell, int side)
        : first(image.at(cell.column * side, cell.row * side)), across(image.format.texel_bytes()),
          down(image.pitch) {
        for (int turn = 0; turn < cell.turns; ++turn) {
            first += (side - 1) * across;
            across = std::exchange(down, -across);
        }
    }

    std::byte *first;
    std::ptrdiff_t across;
    std::ptrdiff_t down;
};

} // namespace

void arrange_cube(Context &context, const Image &source, int from, const Image &destination,
                  int to) {
    const Layout &given = layouts[in_range(from, 0, TEXQ_CUBE_LAYOUT_EXR, "from_layout")];
    const Layout &wanted = layouts[in_range(to, 0, TEXQ_CUBE_LAYOUT_EXR, "to_layout")];
    const int side = source.width / given.columns;
    if (source.width != side * given.columns || source.height != side * given.rows) {
        refuse(TEXQ_ERROR_ARGUMENT, "source is ", source.width, "x", source.height,
               ", which is not its layout's ", given.columns, "x", given.rows, " squares");
    }
    if (destination.width != side * wanted.columns || destination.height != side * wanted.rows ||
        destination.format != source.format) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination must be ", side * wanted.columns, "x",
               side * wanted.rows, " ", source.format, ", not ", destination.width, "x",
               destination.height, " ", destination.format);
    }
    if (source.pixels == destination.pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as its source");
    }
    const std::ptrdiff_t bytes = source.format.texel_bytes();
    for (int y = 0; wanted.columns * wanted.rows > cube_faces && y < destination.height; ++y) {
        std::memset(destination.row(y), 0, bytes * destination.width);
    }
    context.for_each_band(side, cube_faces * side, [&](int first, int end) {
        for (int row = first; row < end; ++row) {
            const Face read(source, given.cells[row / side], side);
            const Face written(destination, wanted.cells[row / side], side);
            copy_items(read.first + row % side * read.down, read.across,
                       written.first + row % side * written.down, written.across, bytes, side);
        }
    });
}

} // namespace texq
