// One wall of tiles under each kind of surface detail.
#include "cli/demo/demos.h"
#include "cli/demo/studio.h"
#include "cli/job/view.h"
#include "io/mesh/shapes.h"

namespace texq::cli {

namespace {

constexpr int wall_side = 256;
constexpr int tile = 64;
constexpr double relief = 0.05;
constexpr Size view_size{280, 240};

// Texels from the joint, with every other course set half a tile along.
int from_joint(int x, int y) {
    const int across = (x + y / tile * tile / 2) % tile;
    return std::min({across, tile - 1 - across, y % tile, tile - 1 - y % tile});
}

} // namespace

Pixels surfaces_demo(texq_context *context) {
    const Pixels colours = painted(wall_side, wall_side, srgb8, [](int x, int y) {
        const unsigned shade = 14 * (((x + y / tile * tile / 2) / tile * 3 + y / tile * 2) % 5);
        return from_joint(x, y) < 3 ? Texel{214, 208, 196}
                                    : Texel{176 + shade, 84 + shade, 60 + shade};
    });
    const Pixels heights = painted(wall_side, wall_side, corpus::grey8, [](int x, int y) {
        const unsigned below = 15 - std::clamp(from_joint(x, y) - 2, 0, 15);
        return Texel{225 - below * below};
    });
    const Pixels normals(wall_side, wall_side, {TEXQ_TYPE_U8, 3});
    const texq_image from = heights.image();
    const texq_image to = normals.image();
    check(texq_normal_map(context, &from, relief, nullptr, &to));

    const TextureHandle texture = mipped_texture(context, colours);
    const TextureHandle normal_map = mipped_texture(context, normals);
    const TextureHandle height_map = mipped_texture(context, heights);
    texq_sampler sampler = sampler_of(TEXQ_FILTER_ANISOTROPIC, TEXQ_ADDRESS_WRAP);
    sampler.flags = TEXQ_SAMPLER_V_UP;
    const View view(plane_mesh(), {.eye = Triple{1.1, 0.2, 1.4}, .light = Triple{0.5, 0.7, 0.8}},
                    view_size);
    texq_render_options how = view.render_options(true);
    std::ranges::copy(ink, how.background);

    std::vector<Panel> panels;
    const auto add_panel = [&](const char *caption, const TriangleMesh &shape) {
        const texq_image destination =
            panels.emplace_back(Panel{caption, {view_size.width, view_size.height, srgb8}})
                .picture.image();
        const texq_mesh mesh = shape.view();
        check(texq_render(texture.get(), &sampler, &mesh, &how, &destination));
    };
    add_panel("--texture", plane_mesh());
    how.normal_map = normal_map.get();
    add_panel("and --normals", plane_mesh());
    how.height_map = height_map.get();
    how.parallax = relief;
    add_panel("and --parallax", plane_mesh());
    how.height_map = nullptr;
    how.parallax = 0;
    auto raise = tagged<texq_displacement>();
    raise.flags = TEXQ_DISPLACE_KEEP_NORMALS;
    raise.segments = wall_side;
    raise.scale = relief;
    add_panel("or --displace", displaced(height_map.get(), sampler, plane_mesh(), raise));
    return side_by_side(panels);
}

} // namespace texq::cli
