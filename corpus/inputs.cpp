#include "corpus/inputs.h"

#include <bit>
#include <cmath>

namespace texq::corpus {

std::vector<TexelFormat> all_formats() {
    std::vector<TexelFormat> formats;
    for (int type = TEXQ_TYPE_U8; type <= TEXQ_TYPE_FLOAT; ++type) {
        for (int color = TEXQ_COLOR_LINEAR; color <= (type < TEXQ_TYPE_HALF ? 1 : 0); ++color) {
            for (int channels = 1; channels <= 4; ++channels) {
                formats.push_back({type, channels, color, TEXQ_ALPHA_DATA});
                if (channels % 2 == 0) {
                    formats.push_back({type, channels, color, TEXQ_ALPHA_STRAIGHT});
                }
            }
            formats.push_back({type, 4, color, TEXQ_ALPHA_PREMULTIPLIED});
        }
    }
    return formats;
}

std::string describe(const TexelFormat &format) {
    return std::array{"u8", "u16", "half", "float"}[format.type] +
           ("x" + std::to_string(format.channels)) + (format.color == 0 ? "" : " sRGB") +
           std::array{"", " straight", " premultiplied"}[format.alpha];
}

texq_warp_options warp_options(int direction, int left, int top) {
    return {sizeof(texq_warp_options), direction, left, top, TEXQ_HORIZON_CENTRE};
}

texq_sampler make_sampler(int filter, int address_u, int address_v) {
    auto sampler = tagged<texq_sampler>();
    sampler.filter = filter;
    sampler.address_u = address_u;
    sampler.address_v = address_v;
    return sampler;
}

Pixels make_image(int width, int height, const TexelFormat &format,
                  const std::vector<Texel> &texels) {
    Pixels image(width, height, format);
    for (int index = 0; index < width * height; ++index) {
        store(image, index, 0, texels[index % texels.size()]);
    }
    return image;
}

Texel Random::texel(const TexelFormat &format, bool worst) {
    const std::uint32_t all_ones = ~0U >> (32 - 8 * format.channel_bytes());
    Texel texel{};
    for (int channel = 0; channel < format.channels; ++channel) {
        std::uint32_t &value = texel[channel];
        value = bits() & all_ones;
        if (!worst && format.floating()) {
            value = floating_bits(between(-0.25, 2), format.type);
        } else if (worst && !format.floating() && below(4) != 0) {
            value = among({0U, 0U, 1U, all_ones, all_ones, all_ones - 1});
        } else if (worst && format.type == TEXQ_TYPE_HALF && below(2) != 0) {
            value = among({0U, 0x8000U, 0x8000U, 1U, 0x83FFU, 0x7BFFU, 0xFBFFU, 0x3C00U, 0x3C01U,
                           0x7C00U, 0xFC00U, 0x7C01U, 0xFE55U});
        } else if (worst && format.type == TEXQ_TYPE_FLOAT && below(2) != 0) {
            value = among({0U, 0x80000000U, 0x80000000U, 1U, 0x807FFFFFU, 0x7F7FFFFFU, 0xFF7FFFFFU,
                           0x3F800000U, 0x3F800001U, 0x7F800000U, 0xFF800000U, 0x7F800001U,
                           0xFFC12345U});
        }
    }
    return texel;
}

Pixels Random::image(int width, int height, const TexelFormat &format, bool worst) {
    Pixels pixels(width, height, format);
    for (int index = 0; index < width * height; ++index) {
        store(pixels, index, 0, texel(format, worst));
    }
    return pixels;
}

texq_sampler Random::sampler(int filter, const TexelFormat &format) {
    const auto mode = [&] { return address_modes[below(static_cast<int>(address_modes.size()))]; };
    const int across = mode();
    texq_sampler made = make_sampler(filter, across, below(2) == 0 ? across : mode());
    const Texel border = texel(format, below(2) == 0);
    for (int channel = 0; channel < format.channels; ++channel) {
        made.border[channel] = static_cast<float>(value_of(border[channel], format.type));
    }
    return made;
}

texq_sampler Random::full_sampler(int filter, const TexelFormat &format) {
    texq_sampler made = sampler(filter, format);
    made.flags = among({0, 0, 0, +TEXQ_SAMPLER_TEXELS, +TEXQ_SAMPLER_CORNER_ALIGNED});
    made.flags |= among({0, 0, +TEXQ_SAMPLER_V_UP});
    if (below(2) == 0) {
        return made;
    }
    made.mag_filter = among({0, 1, 2, +TEXQ_FILTER_BICUBIC});
    made.min_filter = among({0, 0, 1, 2});
    made.mip_filter = among({0, 0, 1, 2, 3});
    made.max_anisotropy = among({0, 0, 1, 3, 16});
    made.lod_bias = among({0.0F, 0.0F, -1.3F, 0.7F});
    if (filter >= TEXQ_FILTER_SHARP) {
        made.mag_filter = made.min_filter = 0;
    }
    if (filter > TEXQ_FILTER_SHARP) {
        made.mip_filter = made.max_anisotropy = 0;
    }
    if (below(4) == 0) {
        made.flags |= TEXQ_SAMPLER_MIN_LOD | TEXQ_SAMPLER_MAX_LOD;
        made.min_lod = among({-1.0F, 0.0F, 0.4F, 1.0F});
        made.max_lod = made.min_lod + among({0.0F, 1.0F, 2.5F});
    }
    return made;
}

texq_mip_options Random::mip_options(const TexelFormat &format) {
    const texq_sampler edges = sampler(0, format);
    auto made = tagged<texq_mip_options>();
    made.kernel = below(5);
    made.address_u = edges.address_u;
    made.address_v = edges.address_v;
    std::copy_n(edges.border, 4, made.border);
    if (format.channels != 3) {
        made.coverage = among({0.0F, 0.0F, 0.0F, 0.1F, 0.5F, 0.8F, 1.0F});
    }
    if (format.channels >= 3 && format.color == TEXQ_COLOR_LINEAR &&
        format.alpha != TEXQ_ALPHA_STRAIGHT) {
        made.normals = among({0, 0, 0, format.floating() ? 2 : 1, 1});
    }
    return made;
}

texq_resize_options Random::resize_options(int kernel, const TexelFormat &format) {
    const texq_sampler edges = sampler(0, format);
    auto made = tagged<texq_resize_options>();
    made.kernel = kernel;
    if (below(2) == 0) {
        made.address_u = edges.address_u;
        made.address_v = edges.address_v;
        std::copy_n(edges.border, 4, made.border);
    }
    for (int axis = 0, placed = below(3); placed == 0 && axis < 2; ++axis) {
        made.origin[axis] = among({0.0, -3.0, 0.5, 40.3});
        made.step[axis] = among({1.0, 1.0, -1.0, 0.013, -0.75, 1.3, 2.0, 11.7});
    }
    return made;
}

Matrix Random::scaling(int source_width, int source_height) {
    Matrix m = identity;
    for (const int axis : {0, 1}) {
        m[4 * axis] = among({1.0, -1.0, 0.31, 1.5, -2.2, 7.0, 40.0});
        m[3 * axis + 2] = (axis == 0 ? source_width : source_height) * among({0.0, 1.0, -0.37});
    }
    return m;
}

float Random::coordinate(int size) {
    const int texel_index = below(4 * size + 1) - 2 * size;
    switch (below(8)) {
    case 0:
        return among({0.0F,     -0.0F,     1.0F,       -1.0F,     2.0F,           -2.0F,
                      NAN,      INFINITY,  -INFINITY,  0x1p24F,   -0x1p24F,       3e38F,
                      0x1p-25F, -0x1p-25F, -0x3p-25F,  0x1p-140F, 0x1.fffffep-1F, 1.75F,
                      -1.75F,   40000.25F, -8388607.5F});
    case 1:
        return std::bit_cast<float>(bits());
    case 2:
        return static_cast<float>((texel_index + 0.5 * below(2)) / size);
    case 3:
        return static_cast<float>((texel_index + (below(256) + 0.5) / 256) / size);
    case 4:
        return static_cast<float>(between(-3, 4));
    default:
        return static_cast<float>(between(0, 1));
    }
}

std::int32_t Random::q16(int size) {
    const float near = coordinate(size);
    if (std::abs(near) < 30000) {
        return static_cast<std::int32_t>(near * 65536);
    }
    return among({INT32_MIN, INT32_MAX, static_cast<std::int32_t>(bits())});
}

float Random::lod(int levels) {
    switch (below(6)) {
    case 0:
        return among({NAN, INFINITY, -INFINITY, -1.0F, 1e30F, 0x1p-9F, 0x3p-9F});
    case 1:
        return static_cast<float>(below(levels));
    default:
        return static_cast<float>(between(-0.5, levels));
    }
}

Matrix Random::affine(int source_width, int source_height) {
    const double scale = among({0.02, 0.3, 1.0, 1.0, 1.0, 7.0, 3000.0, 200000.0});
    const double spread = among({0.0, 0.0, 0.0, 3.0, 500.0});
    Matrix m = identity;
    for (const int entry : {0, 1, 3, 4}) {
        m[entry] = between(-scale, scale);
    }
    m[2] = source_width * between(-spread, 1 + spread);
    m[5] = source_height * between(-spread, 1 + spread);
    if (below(4) == 0) {
        m = {among({1.0, -1.0, 0.5}),
             0,
             std::floor(m[2]),
             0,
             among({1.0, -1.0, 1.5}),
             std::floor(m[5]),
             0,
             0,
             1};
    }
    return m;
}

Matrix Random::perspective(int source_width, int source_height) {
    const double scale = among({0.3, 1.0, 1.0, 4.0, 50.0});
    const double tilt = among({1e-4, 2e-3, 0.03});
    Matrix m{between(-scale, scale), between(-scale, scale), source_width * between(0, 1),
             between(-scale, scale), between(-scale, scale), source_height * between(0, 1),
             between(-tilt, tilt),   between(-tilt, tilt),   1};
    const double factor = among({1.0, -1.0, 3e-5, -7e6});
    for (double &entry : m) {
        entry *= factor;
    }
    return m;
}

Derivatives Random::derivatives(double texels, int size) {
    Derivatives made{};
    for (int index = 0; index < 4; ++index) {
        const double squeeze = index < 2 ? 1 : among({0.0, 0.05, 0.3, 1.0});
        made[index] = static_cast<float>(between(-texels, texels) * squeeze / size);
    }
    if (below(16) == 0) {
        const int index = below(4);
        made[index] = coordinate(size);
    }
    return made;
}

Pixels Random::map(int width, int height, int source_side) {
    const TexelFormat format{among({3, 3, 2, 1, 0}), 2 + below(3)};
    Pixels made = image(width, height, format, false);
    const double largest_code = format.type == TEXQ_TYPE_U8 ? 255 : 65535;
    const Derivatives step = derivatives(among({0.7, 3.0, 20.0}), source_side);
    for (int index = 0; index < width * height; ++index) {
        const int x = index % width;
        const int y = index / width;
        Texel texel = load(made, x, y);
        for (int axis = 0; axis < 2; ++axis) {
            const double smooth = 0.5 + x % 23 * double{step[axis]} + y * double{step[2 + axis]};
            const double value = below(50) == 0 ? coordinate(source_side) : smooth;
            const double code = value > 0 ? std::min(value, 1.0) * largest_code : 0;
            texel[axis] = format.floating() ? floating_bits(static_cast<float>(value), format.type)
                                            : static_cast<std::uint32_t>(code);
        }
        store(made, x, y, texel);
    }
    return made;
}

} // namespace texq::corpus
