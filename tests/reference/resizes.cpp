// The reference's "Resizes".
#include "tests/reference/numbers.h"
#include "tests/reference/sharp.h"

#include <map>

namespace texq::reference {

namespace {

// What one pixel reads along one axis. Indices are addressed.
struct Line {
    std::vector<std::int64_t> taps;
    std::vector<std::int64_t> heights;
    std::int64_t centre;
    std::vector<std::int64_t> inner;
    std::array<std::int64_t, 2> outer;
    bool keeps_peaks;
};

bool is_nearest(int kernel) {
    return kernel == TEXQ_RESIZE_NEAREST || kernel == TEXQ_RESIZE_OPENCV_NEAREST;
}

double length_of(const Grid &grid, int axis) {
    return binary32(std::abs(grid.step[axis]));
}

// Of a tap at that distance from its pixel's centre.
std::int64_t shaped_height(int kernel, std::int64_t distance, double stretch) {
    const auto t = static_cast<std::int64_t>(static_cast<double>(distance) / stretch);
    const std::int64_t before = knot(kernel, t / 16384);
    return before + (((knot(kernel, t / 16384 + 1) - before) * (t % 16384)) >> 14);
}

// The first and the last texel round `own` whose distance is below `reach`.
template <typename Distance>
std::array<std::int64_t, 2> texels_round(std::int64_t own, const Distance &distance, double reach) {
    std::array ends{own, own};
    for (const int way : {-1, 1}) {
        while (static_cast<double>(distance(ends[way > 0] + way)) < reach) {
            ends[way > 0] += way;
        }
    }
    return ends;
}

Line line_of(int kernel, const Grid &grid, int axis, int pixel, int size, int mode) {
    constexpr std::int64_t one = 1 << 24;
    const auto along = [&](double pixels) { return grid.origin[axis] + grid.step[axis] * pixels; };
    const std::int64_t centre = std::llrint(along(grid.first[axis] + pixel + 0.5) * one);
    const std::int64_t own =
        kernel == TEXQ_RESIZE_OPENCV_NEAREST ? std::llrint(std::floor(along(pixel))) : centre >> 24;
    const auto distance = [&](std::int64_t texel) {
        return std::abs(texel * one + one / 2 - centre);
    };
    const bool box = kernel == TEXQ_RESIZE_BOX || kernel == TEXQ_RESIZE_OPENCV_AREA;
    const double stretch =
        kernel <= TEXQ_RESIZE_KAISER || box ? std::max(length_of(grid, axis), 1.0) : 1;
    const std::int64_t half =
        std::max<std::int64_t>(std::llrint(length_of(grid, axis) * one / 2), 1);
    const bool alone = is_nearest(kernel) ||
                       (stretch == 1 && kernel != TEXQ_RESIZE_MITCHELL && distance(own) == 0);
    const double reach =
        box ? static_cast<double>(half) + one / 2.0 : radius_of(kernel) * stretch * one;
    auto [first, last] = texels_round(own, distance, alone ? 0 : reach);
    const bool two_taps =
        kernel == TEXQ_RESIZE_OPENCV_AREA && std::min(length_of(grid, 0), length_of(grid, 1)) < 1;
    if (kernel == TEXQ_RESIZE_OPENCV_AREA && !two_taps && mode == TEXQ_ADDRESS_CLAMP) {
        std::tie(first, last) = std::pair(std::clamp<std::int64_t>(0, first, last),
                                          std::clamp<std::int64_t>(size - 1, first, last));
    }
    const auto merged = [&, first = first, last = last](std::int64_t texel) {
        const std::int64_t lower = (centre - half + half / (1 << 20) + 2) >> 24;
        texel = std::clamp(two_taps ? std::clamp(texel, lower, lower + 1) : texel, first, last);
        if (mode == TEXQ_ADDRESS_BORDER) {
            return std::clamp<std::int64_t>(texel, -1, size);
        }
        return mode == TEXQ_ADDRESS_CLAMP ? address(texel, size, mode) : texel;
    };
    const auto height = [&](std::int64_t texel) {
        if (alone) {
            return one;
        }
        if (box) {
            return std::min((texel + 1) * one, centre + half) -
                   std::max(texel * one, centre - half);
        }
        return shaped_height(kernel, distance(texel), stretch);
    };
    std::map<std::int64_t, std::int64_t> heights;
    for (std::int64_t texel = first; texel <= last; ++texel) {
        heights[merged(texel)] += height(texel);
    }
    const auto found = [&](std::int64_t texel) { return address(merged(texel), size, mode); };
    const auto [from, to] = texels_round(own, distance, stretch * one);
    Line line{{}, {}, found(own), {}, {found(from - 1), found(to + 1)}, stretch < 2};
    for (const auto &[texel, sum] : heights) {
        line.taps.push_back(address(texel, size, mode));
        line.heights.push_back(sum);
    }
    for (std::int64_t texel = from; texel <= to; ++texel) {
        line.inner.push_back(found(texel));
    }
    return line;
}

// One pass of one channel.
struct Pass {
    int kernel;
    bool narrow;
    bool floating;

    template <typename Read>
    [[nodiscard]] float sum(const Line &line, const std::vector<int> &weights,
                            const Read &at) const {
        const auto span_of = [&](const auto &texels) {
            Span span;
            for (const std::int64_t texel : texels) {
                span.add(at(texel));
            }
            return span;
        };
        const auto bounds = [&] {
            const Span inner = span_of(line.inner);
            return std::pair(inner, line.keeps_peaks ? span_of(line.outer) : inner);
        };
        if (narrow) {
            std::int64_t total = 8192;
            for (std::size_t tap = 0; tap < weights.size(); ++tap) {
                total += weights[tap] * static_cast<std::int64_t>(at(line.taps[tap]));
            }
            const auto result =
                static_cast<float>(std::clamp<std::int64_t>(total >> 14, -32768, 32767));
            if (kernel != TEXQ_RESIZE_SHARP) {
                return result;
            }
            const auto [inner, outer] = bounds();
            const auto room = [](float rise) { return std::floor(std::max(rise, 0.0F) / 4); };
            return std::clamp(result, std::max(inner.low - room(outer.low - inner.low), -16384.0F),
                              std::min(inner.high + room(inner.high - outer.high), 16383.0F));
        }
        float total = 0;
        for (std::size_t start = 0; start < weights.size(); start += 64) {
            float run = 0;
            for (std::size_t tap = start; tap < std::min(start + 64, weights.size()); ++tap) {
                run += static_cast<float>(weights[tap]) * 0x1p-23F *
                       (at(line.taps[tap]) - at(line.centre));
            }
            total += run;
        }
        total += at(line.centre);
        if (kernel == TEXQ_RESIZE_SHARP && !std::isnan(total)) {
            return held_within(total, std::apply(with_peaks, bounds()));
        }
        if (floating && kernel >= TEXQ_RESIZE_MITCHELL && kernel <= TEXQ_RESIZE_KAISER) {
            return held_within(total, {std::min(span_of(line.taps).low, 0.0F), INFINITY});
        }
        return saturated(total);
    }
};

Floats narrow_numbers(const Texel &texel, const TexelFormat &format) {
    const Numbers numbers{format, format};
    Floats made{};
    for (int channel = 0; channel < format.channels; ++channel) {
        const double number = numbers.read(texel, channel);
        made[channel] = static_cast<float>(
            (numbers.unit(channel) == 255 ? number * 128 : std::floor(number / 2)) - 16384);
    }
    return made;
}

Texel narrow_texel(const Floats &sums, const TexelFormat &format) {
    const Numbers numbers{format, format};
    Texel texel{};
    for (int channel = 0; channel < format.channels; ++channel) {
        const double intensity = std::clamp(sums[channel] + 16384.0, 0.0, 32767.0);
        texel[channel] =
            numbers.write(numbers.unit(channel) == 255 ? intensity / 128 : 2 * intensity + 1, 1,
                          channel, Ties::up);
    }
    return texel;
}

bool only_moves(int kernel, const Grid &grid) {
    const auto along = [&](int axis) {
        return std::abs(grid.step[axis]) == 1 && std::fmod(grid.origin[axis], 1) == 0;
    };
    return kernel != TEXQ_RESIZE_MITCHELL && along(0) && along(1);
}

} // namespace

void resample(const Pixels &source, const texq_sampler &sampler, int kernel, const Grid &grid,
              const Pixels &destination) {
    const TexelFormat &from = source.format;
    const TexelFormat &to = destination.format;
    const bool copies = from == to && (is_nearest(kernel) || only_moves(kernel, grid));
    const bool narrow = from == to && from.type == TEXQ_TYPE_U8 &&
                        !(from.has_alpha() && from.alpha == TEXQ_ALPHA_STRAIGHT) &&
                        length_of(grid, 0) <= 32 && length_of(grid, 1) <= 32;
    const Pass pass{kernel, narrow, from.floating()};
    // The border is first in each row, and is the first row.
    std::vector<std::vector<Floats>> numbers(source.height + 1);
    const auto number_at = [&](std::int64_t column, std::int64_t row) -> const Floats & {
        std::vector<Floats> &line = numbers[row + 1];
        while (std::ssize(line) <= source.width) {
            const Texel texel = fetch(source, sampler, {std::ssize(line) - 1, 0}, {row, 0});
            line.push_back(narrow ? narrow_numbers(texel, from) : floats_of(texel, from, to));
        }
        return line[column + 1];
    };
    std::vector<Line> columns;
    columns.reserve(destination.width);
    for (int x = 0; x < destination.width; ++x) {
        columns.push_back(line_of(kernel, grid, 0, x, source.width, sampler.address_u));
    }
    const auto filtered = [&](const Line &line, const auto &read) {
        const std::vector<int> weights = shares(line.heights, narrow ? 14 : 23);
        Floats sums{};
        for (int channel = 0; channel < from.channels; ++channel) {
            sums[channel] =
                pass.sum(line, weights, [&](std::int64_t at) { return read(at)[channel]; });
        }
        return sums;
    };
    for (int y = 0; y < destination.height; ++y) {
        const Line rows = line_of(kernel, grid, 1, y, source.height, sampler.address_v);
        std::vector<std::optional<Floats>> between(source.width + 1);
        const auto summed_down = [&](std::int64_t column) {
            std::optional<Floats> &kept = between[column + 1];
            return kept ? *kept : kept.emplace(filtered(rows, [&](std::int64_t row) {
                return number_at(column, row);
            }));
        };
        for (int x = 0; x < destination.width; ++x) {
            if (copies) {
                store(destination, x, y,
                      fetch(source, sampler, {columns[x].centre, 0}, {rows.centre, 0}));
                continue;
            }
            const Floats sums = filtered(columns[x], summed_down);
            store(destination, x, y, narrow ? narrow_texel(sums, from) : texel_of(sums, from, to));
        }
    }
}

void resize(const Pixels &source, const texq_resize_options &options, const Pixels &destination) {
    const auto or_clamp = [](int mode) { return mode == 0 ? +TEXQ_ADDRESS_CLAMP : mode; };
    texq_sampler edges = make_sampler(0, or_clamp(options.address_u), or_clamp(options.address_v));
    std::ranges::copy(options.border, edges.border);
    const auto step = [&](int axis, double texels, int pixels) {
        return options.step[axis] == 0 ? texels / pixels : options.step[axis];
    };
    resample(
        source, edges, options.kernel,
        {std::to_array(options.origin),
         {step(0, source.width, destination.width), step(1, source.height, destination.height)}},
        destination);
    retouch(source, options, destination);
}

} // namespace texq::reference
