// The reference's "Colour tables".
#include "tests/reference/numbers.h"
#include "tests/volume_reference/volumes.h"

#include <cmath>

namespace texq::reference {

namespace {

using Rgb = std::array<float, 3>;

struct Cell {
    Cell(const Rgb &colour, const float *domain, int length, double unit) {
        const bool is_usual = std::count(domain, domain + 6, 0.0F) == 6;
        for (int channel = 0; channel < 3; ++channel) {
            const double least = domain[channel];
            const double span = is_usual ? 1 : domain[3 + channel] - least;
            const float place = (colour[channel] - static_cast<float>(least * unit)) *
                                static_cast<float>((length - 1) / (span * unit));
            const float inside = place > 0 ? std::min(place, static_cast<float>(length - 1)) : 0;
            corner[channel] = std::min(static_cast<int>(inside), length - 2);
            fractions[channel] = inside - static_cast<float>(corner[channel]);
        }
    }

    std::array<int, 3> corner{};
    Rgb fractions{};
};

float part_way(float from, float to, float fraction) {
    return from + fraction * (to - from);
}

float from_cube(const texq_lut_tables &tables, int interpolation, const Cell &cell, int channel) {
    const auto entry = [&](const std::array<int, 3> &later) {
        const auto along = [&](int axis) { return cell.corner[axis] + later[axis]; };
        return tables
            .cube[((along(2) * tables.side + along(1)) * tables.side + along(0)) * 3 + channel];
    };
    const Rgb &f = cell.fractions;
    if (interpolation == TEXQ_LUT_TRILINEAR) {
        const auto line = [&](int g, int b) {
            return part_way(entry({0, g, b}), entry({1, g, b}), f[0]);
        };
        const auto plane = [&](int b) { return part_way(line(0, b), line(1, b), f[1]); };
        return part_way(plane(0), plane(1), f[2]);
    }
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, [&](int a, int b) { return f[a] > f[b]; });
    std::array<int, 3> reached{};
    float value = entry(reached);
    for (const int axis : axes) {
        const float before = entry(reached);
        reached[axis] = 1;
        value += f[axis] * (entry(reached) - before);
    }
    return value;
}

} // namespace

Pixels grade(const texq_lut_tables &tables, int interpolation, const Pixels &image) {
    const double full = full_of(image.format);
    const Pixels graded(image.width, image.height, image.format);
    for (int index = 0; index < image.width * image.height; ++index) {
        Texel texel = load(image, index, 0);
        Rgb colour{};
        for (int channel = 0; channel < 3; ++channel) {
            colour[channel] = static_cast<float>(value_of(texel[channel], image.format.type));
        }
        if (tables.shaper_length > 0) {
            const Cell cell(colour, tables.shaper_domain, tables.shaper_length, full);
            for (int channel = 0; channel < 3; ++channel) {
                const float *const entry = &tables.shaper[3 * cell.corner[channel] + channel];
                colour[channel] = part_way(entry[0], entry[3], cell.fractions[channel]);
            }
        }
        if (tables.side > 0) {
            const Cell cell(colour, tables.domain, tables.side,
                            tables.shaper_length > 0 ? 1 : full);
            for (int channel = 0; channel < 3; ++channel) {
                colour[channel] = from_cube(tables, interpolation, cell, channel);
            }
        }
        for (int channel = 0; channel < 3; ++channel) {
            texel[channel] = stored(colour[channel] * static_cast<float>(full), image.format);
        }
        store(graded, index, 0, texel);
    }
    return graded;
}

} // namespace texq::reference
