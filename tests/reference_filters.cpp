// The reference's taps and weights.
#include "reference_numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace texq::reference {

namespace {

__extension__ using Huge = __int128;
using Number = std::function<double(const Texel &)>;

struct Tap {
    std::int64_t index;
    int weight;
};

using Taps = std::vector<Tap>;

// One level's part in a sample.
struct Footprint {
    const Pixels *level;
    Taps across;
    Taps down;
    int share;
};

// `position` counts 2^-32 texels from the texture's edge.
Taps axis_taps(Huge position, int size, int mode, bool nearest) {
    if (nearest) {
        return {{address(static_cast<std::int64_t>(position >> 32), size, mode), 256}};
    }
    const auto p = static_cast<std::int64_t>((position + (1 << 23)) >> 24) - 128;
    const std::int64_t first = address(p >> 8, size, mode);
    const std::int64_t second = address((p >> 8) + 1, size, mode);
    const int f = static_cast<int>(p & 255);
    if (f == 0 || first == second) {
        return {{first, 256}};
    }
    return {{first, 256 - f}, {second, f}};
}

Footprint footprint(const Pixels &level, const texq_sampler &sampler, Huge x, Huge y, int share) {
    const bool nearest = sampler.filter == TEXQ_FILTER_NEAREST;
    return {&level, axis_taps(x, level.width, sampler.address_u, nearest),
            axis_taps(y, level.height, sampler.address_v, nearest), share};
}

Texel fetch(const Pixels &level, const texq_sampler &sampler, const Tap &column, const Tap &row) {
    if (column.index >= 0 && row.index >= 0) {
        return load(level, static_cast<int>(column.index), static_cast<int>(row.index));
    }
    Texel border{};
    for (int channel = 0; channel < level.format.channels; ++channel) {
        const float value = sampler.border[channel];
        border[channel] =
            level.format.floating() ? floating_bits(value, level.format.type) : std::lrint(value);
    }
    return border;
}

double binary32(double value) {
    return static_cast<float>(value);
}

double cut_to_16_bits(double value) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(static_cast<float>(value)) & ~255U);
}

double level_sum(const Footprint &part, const texq_sampler &sampler, const Number &number,
                 bool narrow) {
    double total = -0.0;
    for (const Tap &row : part.down) {
        double across = -0.0;
        for (const Tap &column : part.across) {
            const int weight = narrow ? column.weight : column.weight * row.weight * part.share;
            across += weight * number(fetch(*part.level, sampler, column, row));
        }
        total += narrow ? row.weight * cut_to_16_bits(across) : across;
    }
    return narrow ? part.share * cut_to_16_bits(total) : total;
}

Texel filter(const std::vector<Footprint> &parts, const texq_sampler &sampler,
             const TexelFormat &result) {
    const Footprint &first = parts.front();
    const TexelFormat &format = first.level->format;
    if (parts.size() == 1 && first.across.size() == 1 && first.down.size() == 1 &&
        result == format) {
        return fetch(*first.level, sampler, first.across[0], first.down[0]);
    }
    const Sum sum = [&](const Number &number) {
        double total = -0.0;
        for (const Footprint &part : parts) {
            total += level_sum(part, sampler, number, is_narrow(result));
        }
        return is_narrow(result) ? binary32(total) : total;
    };
    return resolve(sum, format, result, Ties::up);
}

Taps box_taps(std::int64_t i, int n) {
    if (n == 1) {
        return {{0, 4096}};
    }
    if (n % 2 == 0) {
        return {{2 * i, 2048}, {2 * i + 1, 2048}};
    }
    const std::int64_t m = n / 2;
    const int a = static_cast<int>((4096 * (m - i) + m) / n);
    const int c = static_cast<int>((4096 * (i + 1) + m) / n);
    Taps taps{{2 * i, a}, {2 * i + 1, 4096 - a - c}, {2 * i + 2, c}};
    std::erase_if(taps, [](const Tap &tap) { return tap.weight == 0; });
    return taps;
}

Texel box_texel(const Pixels &level, const Taps &across, const Taps &down) {
    const auto kept = [&](double value) {
        return is_narrow(level.format) ? binary32(value) : value;
    };
    const Sum sum = [&](const Number &number) {
        double total = -0.0;
        for (const Tap &row : down) {
            double row_sum = -0.0;
            for (const Tap &column : across) {
                row_sum += column.weight * row.weight * number(fetch(level, {}, column, row));
            }
            total = kept(total + kept(row_sum));
        }
        return total;
    };
    return resolve(sum, level.format, level.format, Ties::to_even);
}

} // namespace

std::int64_t from_float(float u) {
    return std::isnan(u) ? 0 : std::llrint(std::clamp<double>(u, -0x1p24, 0x1p24) * 0x1p24);
}

std::int64_t from_q16(std::int32_t q) {
    return std::int64_t{q} * 256;
}

std::int64_t address(std::int64_t index, std::int64_t size, int mode) {
    const auto modulo = [index](std::int64_t n) { return (index % n + n) % n; };
    switch (mode) {
    case TEXQ_ADDRESS_WRAP:
        return modulo(size);
    case TEXQ_ADDRESS_CLAMP:
        return std::clamp<std::int64_t>(index, 0, size - 1);
    case TEXQ_ADDRESS_MIRROR:
        return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    case TEXQ_ADDRESS_MIRROR_ONCE:
        return std::min(index < 0 ? -1 - index : index, size - 1);
    default:
        return index >= 0 && index < size ? index : -1;
    }
}

Texel sample(const Chain &chain, const texq_sampler &sampler, std::int64_t u, std::int64_t v,
             float lod, const TexelFormat &result) {
    int fixed = 0;
    if (sampler.filter == TEXQ_FILTER_TRILINEAR && lod > 0) {
        const auto last = static_cast<float>(chain.size() - 1);
        fixed = static_cast<int>(std::lrint(std::min(lod, last) * 256));
    }
    std::vector<Footprint> parts;
    const auto add = [&](int index, int share) {
        const Pixels &level = chain[index];
        parts.push_back(footprint(level, sampler, Huge{u} * 256 * level.width,
                                  Huge{v} * 256 * level.height, share));
    };
    add(fixed / 256, 256 - fixed % 256);
    if (fixed % 256 != 0) {
        add(fixed / 256 + 1, fixed % 256);
    }
    return filter(parts, sampler, result);
}

void warp(const Chain &chain, const texq_sampler &sampler, const Matrix &matrix, int direction,
          const Pixels &destination) {
    Matrix m = matrix;
    if (direction == TEXQ_SOURCE_TO_DESTINATION) {
        const double determinant = matrix[0] * matrix[4] - matrix[1] * matrix[3];
        m[0] = matrix[4] / determinant;
        m[1] = -matrix[1] / determinant;
        m[3] = -matrix[3] / determinant;
        m[4] = matrix[0] / determinant;
        m[2] = -(m[0] * matrix[2] + m[1] * matrix[5]);
        m[5] = -(m[3] * matrix[2] + m[4] * matrix[5]);
    }
    for (int y = 0; y < destination.height; ++y) {
        for (int x = 0; x < destination.width; ++x) {
            const auto position = [&](int row) {
                return Huge{std::llrint(m[row] * 0x1p31)} * (2 * x + 1) +
                       Huge{std::llrint(m[row + 1] * 0x1p31)} * (2 * y + 1) +
                       std::llrint(m[row + 2] * 0x1p32);
            };
            store(destination, x, y,
                  filter({footprint(chain[0], sampler, position(0), position(3), 256)}, sampler,
                         destination.format));
        }
    }
}

Chain box_chain(Pixels base) {
    Chain chain;
    chain.push_back(std::move(base));
    while (chain.back().width > 1 || chain.back().height > 1) {
        const Pixels &level = chain.back();
        Pixels next(std::max(1, level.width / 2), std::max(1, level.height / 2), level.format);
        for (int y = 0; y < next.height; ++y) {
            const Taps down = box_taps(y, level.height);
            for (int x = 0; x < next.width; ++x) {
                store(next, x, y, box_texel(level, box_taps(x, level.width), down));
            }
        }
        chain.push_back(std::move(next));
    }
    return chain;
}

} // namespace texq::reference
