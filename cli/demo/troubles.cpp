// Each filter on a floor, and the faults that the wrong settings give.
#include "cli/demo/demos.h"
#include "cli/demo/studio.h"
#include "io/mesh/triangle_mesh.h"

#include <cmath>

namespace texq::cli {

namespace {

constexpr Texel sky{150, 200, 245};
constexpr Texel grass{58, 130, 52};
constexpr Texel gold{255, 208, 64};

Pixels checker(int side, int square, const Texel &dark) {
    return painted(side, side, srgb8,
                   [&](int x, int y) { return (x / square + y / square) % 2 == 0 ? paper : dark; });
}

bool in_disc(int x, int y, double centre_x, double centre_y, double radius) {
    const double across = x + 0.5 - centre_x;
    const double down = y + 0.5 - centre_y;
    return across * across + down * down < radius * radius;
}

// Drawn large and then shrunk, as a small photograph is.
Pixels landscape(texq_context *context, const Size &size) {
    const Pixels large = painted(1280, 768, srgb8, [](int x, int y) {
        if (in_disc(x, y, 280, 1320, 880) || in_disc(x, y, 1160, 1200, 660)) {
            return grass;
        }
        return in_disc(x, y, 860, 280, 168) ? gold : sky;
    });
    return stretched(context, large, sampler_of(TEXQ_FILTER_TRILINEAR, TEXQ_ADDRESS_CLAMP), size);
}

// Level 0, with the others in a column beside it.
Pixels mip_chain(texq_context *context, const Pixels &base) {
    const TextureHandle texture = mipped_texture(context, base);
    Pixels panel = blank(panel_size.width, panel_size.height);
    paste(base, 0, 0, panel);
    for (int level = 1, top = 0; level < 4; ++level) {
        const Pixels reduced = read_level(texture.get(), level);
        paste(reduced, base.width + 8, top, panel);
        top += reduced.height + 8;
    }
    return panel;
}

// Blades that lean and taper, on a clear ground of their own colour.
Pixels blades(int width, int height) {
    Pixels picture = corpus::make_image(width, height, corpus::srgb_straight, {grass});
    corpus::Random random(1);
    for (int blade = 0; blade < 120; ++blade) {
        const double root = random.between(0, width);
        const double lean = random.between(-50, 50);
        const double length = random.between(0.45, 1) * height;
        for (int rise = 0; rise < length; ++rise) {
            const double along = rise / length;
            const int left = static_cast<int>(root + width + lean * along * along);
            for (int x = left; x <= left + static_cast<int>(1.5 * (1 - along)); ++x) {
                corpus::store(picture, x % width, height - 1 - rise,
                              {grass[0], grass[1], grass[2], 255});
            }
        }
    }
    return picture;
}

// Four levels at one size, after an alpha test at a half.
Pixels alpha_tested_levels(texq_context *context, const Pixels &base, float coverage) {
    constexpr Size cell{panel_size.width / 2 - 2, panel_size.height / 2 - 2};
    auto how = tagged<texq_mip_options>();
    how.coverage = coverage;
    const TextureHandle texture = mipped_texture(context, base, &how);
    Pixels panel = blank(panel_size.width, panel_size.height);
    for (int level = 0; level < 4; ++level) {
        const Pixels texels = read_level(texture.get(), level);
        const Pixels tested = painted(texels.width, texels.height, srgb8, [&](int x, int y) {
            const Texel texel = corpus::load(texels, x, y);
            return texel[3] >= 128 ? texel : sky;
        });
        const Pixels shown =
            stretched(context, tested, sampler_of(TEXQ_FILTER_NEAREST, TEXQ_ADDRESS_CLAMP), cell);
        write_text("level " + std::to_string(level), 4, 4, shown);
        paste(shown, level % 2 * (cell.width + 4), level / 2 * (cell.height + 4), panel);
    }
    return panel;
}

} // namespace

Pixels landscape_demo(texq_context *context) {
    return landscape(context, {640, 384});
}

Pixels floor_demo(texq_context *context) {
    std::vector<Panel> panels;
    for (const int filter :
         {TEXQ_FILTER_BILINEAR, TEXQ_FILTER_TRILINEAR, TEXQ_FILTER_ANISOTROPIC}) {
        panels.push_back({"--filter " + name_of(filter, filter_names()),
                          tiled_floor(context, checker(64, 32, {}), filter)});
    }
    return side_by_side(panels);
}

Pixels blocky_demo(texq_context *context) {
    const Pixels small = landscape(context, {40, 24});
    const auto enlarged = [&](int filter) {
        return stretched(context, small, sampler_of(filter, TEXQ_ADDRESS_CLAMP));
    };
    return wrong_and_right({"--filter nearest", enlarged(TEXQ_FILTER_NEAREST)},
                           {"--mag-filter bicubic", enlarged(TEXQ_FILTER_BICUBIC)});
}

Pixels shimmer_demo(texq_context *context) {
    const Pixels fine = checker(64, 8, ink);
    return wrong_and_right(
        {"--filter bilinear", tiled_floor(context, fine, TEXQ_FILTER_BILINEAR)},
        {"--filter anisotropic", tiled_floor(context, fine, TEXQ_FILTER_ANISOTROPIC)});
}

Pixels perspective_demo(texq_context *context) {
    constexpr std::array<double, 8> corners{120, 12, 240, 12, 352, 204, 8, 204};
    const TextureHandle board = mipped_texture(context, checker(256, 32, ink));
    TriangleMesh quad{.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
    for (std::size_t x = 0; x < corners.size(); x += 2) {
        quad.positions.push_back(
            {static_cast<float>(corners[x]), static_cast<float>(corners[x + 1]), 0});
    }
    const Pixels flat = blank(panel_size.width, panel_size.height);
    const texq_mesh mesh = quad.view();
    auto how = tagged<texq_render_options>();
    std::ranges::copy(sky, how.background);
    texq_image destination = flat.image();
    check(texq_render(board.get(), nullptr, &mesh, &how, &destination));

    const Pixels pinned = blank(panel_size.width, panel_size.height);
    corpus::Matrix matrix{};
    texq_sampler sampler = sampler_of(TEXQ_FILTER_ANISOTROPIC, TEXQ_ADDRESS_BORDER);
    std::ranges::copy(sky, sampler.border);
    destination = pinned.image();
    check(texq_corner_pin(256, 256, corners.data(), matrix.data()));
    check(texq_warp(board.get(), &sampler, matrix.data(), nullptr, &destination));
    return wrong_and_right({"render --2d", flat}, {"warp --corners", pinned});
}

Pixels seam_demo(texq_context *context) {
    const Pixels small = landscape(context, {20, 12});
    const auto enlarged = [&](int address) {
        return stretched(context, small, sampler_of(TEXQ_FILTER_BILINEAR, address));
    };
    return wrong_and_right({"--address wrap", enlarged(TEXQ_ADDRESS_WRAP)},
                           {"--address clamp", enlarged(TEXQ_ADDRESS_CLAMP)});
}

Pixels grazing_demo(texq_context *context) {
    const Pixels lanes = painted(64, 64, srgb8, [](int x, int y) {
        if (x / 4 == 8) {
            return y < 32 ? paper : ink;
        }
        return x < 2 || x >= 62 ? gold : ink;
    });
    return wrong_and_right(
        {"--filter trilinear", tiled_floor(context, lanes, TEXQ_FILTER_TRILINEAR)},
        {"--filter anisotropic", tiled_floor(context, lanes, TEXQ_FILTER_ANISOTROPIC)});
}

// The disc gives off as much light as the lines round it.
Pixels dark_mips_demo(texq_context *context) {
    const Pixels lines = painted(216, 216, srgb8, [](int x, int y) {
        const Texel line = y % 2 == 0 ? paper : Texel{};
        return in_disc(x, y / 2 * 2, 108, 108, 60) ? Texel{188, 188, 188} : line;
    });
    Pixels as_numbers = lines;
    as_numbers.format.color = TEXQ_COLOR_LINEAR;
    return wrong_and_right({"--color linear", mip_chain(context, as_numbers)},
                           {"--color srgb", mip_chain(context, lines)});
}

// Its clear texels are black, as many editors leave them.
Pixels fringes_demo(texq_context *context) {
    const auto enlarged = [&](int alpha) {
        const TexelFormat format{TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, alpha};
        const Pixels cloud = painted(60, 36, format, [](int x, int y) {
            const bool inside =
                in_disc(x, y, 16, 22, 9) || in_disc(x, y, 29, 17, 13) || in_disc(x, y, 44, 21, 10);
            return inside ? Texel{255, 255, 255, 255} : Texel{};
        });
        Pixels large =
            stretched(context, cloud, sampler_of(TEXQ_FILTER_BILINEAR, TEXQ_ADDRESS_CLAMP));
        large.format = corpus::srgb_straight;
        return over(context, large, sky);
    };
    return wrong_and_right({"--alpha data", enlarged(TEXQ_ALPHA_DATA)},
                           {"--alpha straight", enlarged(TEXQ_ALPHA_STRAIGHT)});
}

Pixels foliage_demo(texq_context *context) {
    const Pixels base = blades(544, 320);
    return wrong_and_right({"plain mips", alpha_tested_levels(context, base, 0)},
                           {"--coverage 0.5", alpha_tested_levels(context, base, 0.5)});
}

} // namespace texq::cli
