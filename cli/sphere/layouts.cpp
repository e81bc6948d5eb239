#include "cli/sphere/layouts.h"

#include "io/shared/numbers.h"

namespace texq::cli {

Names layout_names() {
    return {{"cross", TEXQ_CUBE_LAYOUT_CROSS}, {"vertical-cross", TEXQ_CUBE_LAYOUT_VERTICAL_CROSS},
            {"strip", TEXQ_CUBE_LAYOUT_STRIP}, {"column", TEXQ_CUBE_LAYOUT_COLUMN},
            {"3x2", TEXQ_CUBE_LAYOUT_3X2},     {"files", layout_of_files}};
}

Names input_layout_names() {
    Names names = layout_names();
    names.emplace_back("exr", TEXQ_CUBE_LAYOUT_EXR);
    return names;
}

int layout_for(int projection, int layout) {
    return projection == TEXQ_PROJECTION_EAC && layout == TEXQ_CUBE_LAYOUT_3X2
               ? TEXQ_CUBE_LAYOUT_EAC
               : layout;
}

Size size_in_layout(int layout, int side) {
    // In the order of TEXQ_CUBE_LAYOUT_*.
    constexpr std::array<Size, 7> grids{{{1, 6}, {6, 1}, {3, 2}, {4, 3}, {3, 4}, {3, 2}, {1, 6}}};
    const Size grid = layout == layout_of_files ? Size{1, 1} : grids[layout];
    return {grid.width * side, grid.height * side};
}

int layout_in(Job &job, const Pixels &picture, int projection, std::optional<int> given) {
    for (int layout = 0; layout <= TEXQ_CUBE_LAYOUT_EXR; ++layout) {
        const Size size = size_in_layout(layout, picture.width / size_in_layout(layout, 1).width);
        if (given.value_or(layout) == layout && size.width == picture.width &&
            size.height == picture.height) {
            if (!given && layout == TEXQ_CUBE_LAYOUT_3X2 && projection == TEXQ_PROJECTION_CUBE) {
                job.remark("took it for a cube's 3x2; 360 video has another, which `reproject "
                           "--from eac` reads");
            }
            return layout_for(projection, layout);
        }
    }
    const Size grid = size_in_layout(given.value_or(TEXQ_CUBE_LAYOUT_COLUMN), 1);
    throw std::runtime_error(job.options().input.string() + " is " +
                             size_text(picture.width, picture.height) +
                             ", and a cube's square faces must lie " +
                             (given ? size_text(grid.width, grid.height) + " in that layout"
                                    : "4x3, 3x4, 6x1, 1x6 or 3x2") +
                             "; `texq resize --size` can square them");
}

Pixels arranged(const Job &job, const Pixels &cube, int from, int to) {
    if (from == to) {
        return cube;
    }
    const Size size = size_in_layout(to, cube.width / size_in_layout(from, 1).width);
    Pixels made = job.budget().allocate(size.width, size.height, cube.format);
    const texq_image source = cube.image();
    const texq_image destination = made.image();
    check(texq_arrange_cube(job.context(), &source, from, &destination, to));
    return made;
}

} // namespace texq::cli
