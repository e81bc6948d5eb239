// The reference's taps and weights.
#include "tests/reference/filters.h"
#include "tests/reference/numbers.h"
#include "tests/reference/sharp.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace texq::reference {

namespace {

// One lookup's part in a sample.
struct Probe {
    const Plan *plan;
    const Pixels *level;
    Taps across;
    Taps down;
    int share;
};

std::array<int, 4> catmull_rom(int f) {
    const auto outer = [](int t) { return (t * t * (t - 256) + 4096) >> 13; };
    if (f > 128) {
        const auto [a, b, c, d] = catmull_rom(256 - f);
        return {d, c, b, a};
    }
    const int first = outer(256 - f);
    const int third = (((1024 - 3 * f) * f + 65536) * f + 4096) >> 13;
    return {first, 4096 - first - third - outer(f), third, outer(f)};
}

Probe make_probe(const Pixels &level, const texq_sampler &sampler, const Plan &plan,
                 const Position &position, int index, int share) {
    const auto taps = [&](int axis, int size, int mode) {
        if (!position) {
            return axis_taps(-(Huge{1} << 40) + (Huge{1} << 31), 0, size, TEXQ_ADDRESS_BORDER,
                             plan.filter);
        }
        const std::int64_t step =
            std::llrint(plan.half_step[axis] * (4096 * static_cast<float>(size)));
        const std::int64_t move = ((2 * index + 1 - plan.probes) * step + 8) >> 4;
        return axis_taps((*position)[axis], move, size, mode, plan.filter);
    };
    return {&plan, &level, taps(0, level.width, sampler.address_u),
            taps(1, level.height, sampler.address_v), share};
}

double cut_to_16_bits(double value) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(static_cast<float>(value)) & ~255U);
}

double bicubic_sum(const Probe &part, const texq_sampler &sampler, const Number &number) {
    double total = -0.0;
    double lowest = 0;
    for (const Tap &row : part.down) {
        double across = -0.0;
        for (const Tap &column : part.across) {
            const double value = number(part.plan->texel(*part.level, sampler, column, row));
            across += column.weight * row.weight * value;
            lowest = std::min(lowest, value);
        }
        total += across;
    }
    return std::max(total, lowest * 0x1p24);
}

} // namespace

Taps axis_taps(Huge position, std::int64_t move, int size, int mode, int filter) {
    auto p = filter == TEXQ_FILTER_NEAREST
                 ? static_cast<std::int64_t>((position >> 24) + move) & -256
                 : static_cast<std::int64_t>((position + (1 << 23)) >> 24) - 128 + move;
    if (const std::int64_t last = 256L * (size - 1); mode == up_to_poles) {
        const std::int64_t inside = std::clamp<std::int64_t>(p, 0, last);
        p = inside + std::clamp<std::int64_t>(2 * (p - inside), -256, 256);
    }
    const std::int64_t first = address(p >> 8, size, mode);
    const std::int64_t second = address((p >> 8) + 1, size, mode);
    const int f = static_cast<int>(p & 255);
    if (filter == TEXQ_FILTER_BICUBIC) {
        Taps taps;
        for (std::int64_t index = (p >> 8) - 1; const int weight : catmull_rom(f)) {
            taps.push_back({address(index++, size, mode), weight});
        }
        std::erase_if(taps, [](const Tap &tap) { return tap.weight == 0; });
        return taps;
    }
    if (f == 0 || first == second) {
        return {{first, 256}};
    }
    return {{first, 256 - f}, {second, f}};
}

double quad_sum(const Taps &across, const Taps &down, int share, bool in_binary32,
                const std::function<double(const Tap &column, const Tap &row)> &number) {
    double total = -0.0;
    for (const Tap &row : down) {
        double line = -0.0;
        for (const Tap &column : across) {
            line += (in_binary32 ? column.weight : column.weight * row.weight * share) *
                    number(column, row);
        }
        total += in_binary32 ? row.weight * cut_to_16_bits(line) : line;
    }
    return in_binary32 ? share * cut_to_16_bits(total) : total;
}

Texel fetch(const Pixels &level, const texq_sampler &sampler, const Tap &column, const Tap &row) {
    if (column.index >= 0 && row.index >= 0) {
        const bool up = (sampler.flags & TEXQ_SAMPLER_V_UP) != 0;
        return load(level, static_cast<int>(column.index),
                    static_cast<int>(up ? level.height - 1 - row.index : row.index));
    }
    Texel border{};
    for (int channel = 0; channel < level.format.channels; ++channel) {
        const float value = sampler.border[channel];
        border[channel] =
            level.format.floating() ? floating_bits(value, level.format.type) : std::lrint(value);
    }
    return border;
}

std::int64_t address(std::int64_t index, std::int64_t size, int mode) {
    const auto modulo = [index](std::int64_t n) { return (index % n + n) % n; };
    switch (mode) {
    case unaddressed:
    case up_to_poles:
        return index;
    case TEXQ_ADDRESS_WRAP:
        return modulo(size);
    case TEXQ_ADDRESS_CLAMP:
        return std::clamp<std::int64_t>(index, 0, size - 1);
    case TEXQ_ADDRESS_MIRROR:
        return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    case TEXQ_ADDRESS_MIRROR_101: {
        const std::int64_t period = std::max<std::int64_t>(2 * size - 2, 1);
        return modulo(period) < size ? modulo(period) : period - modulo(period);
    }
    case TEXQ_ADDRESS_MIRROR_ONCE:
        return std::min(index < 0 ? -1 - index : index, size - 1);
    default:
        return index >= 0 && index < size ? index : -1;
    }
}

Texel filter(const Chain &chain, const texq_sampler &sampler, const Plan &plan,
             const std::function<Position(const Pixels &level)> &position_on,
             const TexelFormat &result) {
    if (plan.filter >= TEXQ_FILTER_SHARP) {
        return filter_wide(chain, sampler, plan, position_on, result);
    }
    std::vector<Probe> parts;
    for (const int coarser : {1, 0}) {
        const int share = coarser == 1 ? plan.in_chain % 256 : 256 - plan.in_chain % 256;
        for (int index = 0; share != 0 && index < plan.probes; ++index) {
            const Pixels &level = chain[plan.in_chain / 256 + coarser];
            texq_sampler on_level = sampler;
            for (std::int32_t *mode : {&on_level.address_u, &on_level.address_v}) {
                const bool folded = *mode == TEXQ_ADDRESS_MIRROR_101 && &level != chain.data();
                *mode = folded ? TEXQ_ADDRESS_MIRROR : *mode;
            }
            parts.push_back(make_probe(level, on_level, plan, position_on(level), index, share));
        }
    }
    const Probe &first = parts.front();
    const TexelFormat &format = first.level->format;
    if (parts.size() == 1 && first.across.size() == 1 && first.down.size() == 1 &&
        result == format) {
        return plan.texel(*first.level, sampler, first.across[0], first.down[0]);
    }
    const Sum sum = [&](const Number &number) {
        if (plan.filter == TEXQ_FILTER_BICUBIC) {
            return bicubic_sum(first, sampler, number);
        }
        double total = -0.0;
        for (const Probe &part : parts) {
            total += quad_sum(part.across, part.down, part.share, sums_in_binary32(result),
                              [&](const Tap &column, const Tap &row) {
                                  return number(plan.texel(*part.level, sampler, column, row));
                              });
            total = sums_in_binary32(result) ? binary32(total) : total;
        }
        return total / plan.probes;
    };
    return resolve(sum, format, result, Ties::up);
}

} // namespace texq::reference
