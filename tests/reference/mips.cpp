// The reference's "Mip chains".
#include "tests/reference/filters.h"
#include "tests/reference/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <set>

namespace texq::reference {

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
    Taps taps{{2 * i, a}, {2 * i + 2, c}, {2 * i + 1, 4096 - a - c}};
    std::erase_if(taps, [](const Tap &tap) { return tap.weight == 0; });
    return taps;
}

double box_sum(const Pixels &level, const Taps &across, const Taps &down, const Number &number) {
    const auto kept = [&](double value) {
        return sums_in_binary32(level.format) ? binary32(value) : value;
    };
    double total = -0.0;
    for (const Tap &row : down) {
        double row_sum = -0.0;
        for (const Tap &column : across) {
            row_sum += column.weight * row.weight * number(fetch(level, {}, column, row));
        }
        total = kept(total + kept(row_sum));
    }
    return total;
}

namespace {

double kernel_at(int kernel, double t) {
    const auto sinc = [](double x) {
        return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
    };
    const auto cube = [](double x) { return std::pow(std::max(x, 0.0), 3); };
    if (kernel == TEXQ_KERNEL_TRIANGLE) {
        return std::max(1 - t, 0.0);
    }
    if (kernel == TEXQ_KERNEL_MITCHELL) {
        // A third of the cubic B-spline, and two thirds of Catmull-Rom.
        const double spline = (cube(2 - t) - 4 * cube(1 - t)) / 6;
        const double catmull_rom =
            t < 1 ? 1.5 * cube(t) - 2.5 * t * t + 1 : (cube(2 - t) - (2 - t) * (2 - t)) / 2;
        return t < 2 ? (spline + 2 * catmull_rom) / 3 : 0;
    }
    if (t >= 3) {
        return 0;
    }
    return sinc(t) *
           (kernel == TEXQ_KERNEL_LANCZOS3
                ? sinc(t / 3)
                : std::cyl_bessel_i(0, 4 * std::sqrt(1 - t * t / 9)) / std::cyl_bessel_i(0, 4));
}

// A run that is symmetrical about the box's taps, and long enough for any kernel.
Taps wide_taps(std::int64_t i, int n, int kernel, int mode) {
    if (n == 1) {
        return {{0, 2048}};
    }
    const std::int64_t m = n / 2;
    Taps taps;
    std::int64_t total = 0;
    for (std::int64_t j = 2 * i - 10; j <= 2 * i + 11 + n % 2; ++j) {
        const double t =
            static_cast<double>(std::abs((2 * j + 1) * m - (2 * i + 1) * n)) / (2.0 * n);
        taps.push_back(
            {address(j, n, mode), static_cast<int>(std::lrint(65536 * kernel_at(kernel, t)))});
        total += taps.back().weight;
    }
    const auto edge = [&](std::int64_t sum) {
        return std::llround(static_cast<double>(1024 * (2 * sum - total)) /
                            static_cast<double>(total));
    };
    for (std::int64_t sum = 0; Tap &tap : taps) {
        sum += tap.weight;
        tap.weight = static_cast<int>(edge(sum) - edge(sum - tap.weight));
    }
    return taps;
}

double sum_in_pairs(const Taps &taps, const std::function<double(const Tap &)> &value) {
    const auto term = [&](const Tap &tap) {
        return tap.weight == 0 ? -0.0
                               : 2 * tap.weight *
                                     std::bit_cast<double>(
                                         std::bit_cast<std::uint64_t>(value(tap)) >> 12 << 12);
    };
    double total = -0.0;
    for (std::size_t outer = 0; 2 * outer < taps.size(); ++outer) {
        const std::size_t inner = taps.size() - 1 - outer;
        total += term(taps[outer]) + (inner == outer ? -0.0 : term(taps[inner]));
    }
    return total;
}

double wide_sum(const Pixels &level, const texq_mip_options &options, const Taps &across,
                const Taps &down, const Number &number) {
    texq_sampler outside{};
    std::ranges::copy(options.border, outside.border);
    double lowest = 0;
    const double total = sum_in_pairs(across, [&](const Tap &column) {
        return sum_in_pairs(down, [&](const Tap &row) {
            const double value = number(fetch(level, outside, column, row));
            lowest = std::min(lowest, value);
            return value;
        });
    });
    return std::max(total, lowest * 0x1p24);
}

Texel renormalised(Texel texel, const TexelFormat &format, int normals) {
    const double zero = normals == TEXQ_NORMALS_BIASED ? full_of(format) / 2 : 0;
    std::array<double, 3> v{};
    for (int axis = 0; axis < 3; ++axis) {
        v[axis] = cut_to_bits(value_of(texel[axis], format.type) - zero, 26);
    }
    const double length = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (int axis = 0; axis < 3; ++axis) {
        const double unit = length == 0 ? std::array{0, 0, 1}[axis] : v[axis] / length;
        texel[axis] = stored((unit + (zero == 0 ? 0 : 1)) * (full_of(format) - zero), format);
    }
    return texel;
}

Pixels reduce(const Pixels &level, const texq_mip_options &options) {
    const bool box = options.kernel == TEXQ_KERNEL_BOX;
    const auto taps = [&](int i, int n, int mode) {
        return box ? box_taps(i, n) : wide_taps(i, n, options.kernel, mode);
    };
    Pixels next(std::max(1, level.width / 2), std::max(1, level.height / 2), level.format);
    for (int x = 0; x < next.width; ++x) {
        const Taps across = taps(x, level.width, options.address_u);
        for (int y = 0; y < next.height; ++y) {
            const Taps down = taps(y, level.height, options.address_v);
            const Sum sum = [&](const Number &number) {
                return box ? box_sum(level, across, down, number)
                           : wide_sum(level, options, across, down, number);
            };
            const Texel texel = resolve(sum, level.format, level.format, Ties::to_even);
            store(next, x, y,
                  options.normals == 0 ? texel
                                       : renormalised(texel, level.format, options.normals));
        }
    }
    return next;
}

std::vector<double> alphas_of(const Pixels &level) {
    std::vector<double> alphas(static_cast<std::size_t>(level.width) * level.height);
    for (int index = 0; index < std::ssize(alphas); ++index) {
        alphas[index] =
            value_of(load(level, index, 0)[level.format.channels - 1], level.format.type);
    }
    return alphas;
}

std::int64_t count_from(const std::vector<double> &alphas, double least) {
    return std::ranges::count_if(
        alphas, [&](double alpha) { return alpha >= least && std::isfinite(alpha); });
}

void keep_coverage(const Pixels &base, const Pixels &level, float cutoff, double least_scale = 0) {
    const TexelFormat &format = level.format;
    const double full = full_of(format);
    std::uint32_t bits = std::max(stored(cutoff * full, format), 2U) - 1;
    while (static_cast<float>(value_of(bits, format.type) / full) < cutoff) {
        ++bits;
    }
    const double passing = value_of(bits, format.type);
    const double failing = value_of(bits - 1, format.type);
    const std::vector<double> alphas = alphas_of(level);
    const std::vector<double> base_alphas = alphas_of(base);
    const std::int64_t wanted = count_from(base_alphas, passing) * std::ssize(alphas);
    std::set<double, std::greater<>> values;
    std::ranges::copy_if(alphas, std::inserter(values, values.end()),
                         [](double alpha) { return alpha > 0 && std::isfinite(alpha); });
    double last_in = NAN;
    const auto miss = [&](double least) {
        return std::abs(count_from(alphas, least) * std::ssize(base_alphas) - wanted);
    };
    for (const double value : values) {
        last_in = miss(value) <= miss(last_in) ? value : last_in;
    }
    if (count_from(alphas, last_in) == count_from(alphas, passing)) {
        return;
    }
    const double scale =
        last_in < passing
            ? passing / last_in
            : failing /
                  *std::ranges::find_if(values, [&](double value) { return !(value >= last_in); });
    for (int index = 0; const double alpha : alphas) {
        double scaled = alpha >= last_in
                            ? std::clamp(alpha * std::max(scale, least_scale), passing, full)
                            : std::min(alpha * std::max(scale, least_scale), failing);
        scaled = std::isfinite(alpha) ? scaled : alpha;
        Texel texel = load(level, index, 0);
        for (int channel = 0;
             format.alpha == TEXQ_ALPHA_PREMULTIPLIED && channel + 1 < format.channels; ++channel) {
            texel[channel] = rescale(texel, channel, format, alpha, scaled);
        }
        texel[format.channels - 1] = stored(scaled, format);
        store(level, index++, 0, texel);
    }
}

} // namespace

Chain mip_chain(const Pixels &base, const texq_mip_options &options) {
    Chain chain{base};
    while ((chain.back().width > 1 || chain.back().height > 1) &&
           std::ssize(chain) != options.levels) {
        chain.push_back(reduce(chain.back(), options));
    }
    for (std::size_t level = 1; options.coverage > 0 && level < chain.size(); ++level) {
        keep_coverage(base, chain[level], options.coverage);
    }
    return chain;
}

void retouch(const Pixels &source, const texq_resize_options &options, const Pixels &resized) {
    for (int index = 0; options.normals != 0 && index < resized.width * resized.height; ++index) {
        store(resized, index, 0,
              renormalised(load(resized, index, 0), resized.format, options.normals));
    }
    if (options.coverage > 0) {
        keep_coverage(source, resized, options.coverage, 1);
    }
}

Pixels fix_nonfinite(const Pixels &image) {
    Pixels fixed(image.width, image.height, image.format);
    const auto at = [&](int x, int y, int channel) {
        const bool inside = x >= 0 && x < image.width && y >= 0 && y < image.height;
        return inside ? value_of(load(image, x, y)[channel], image.format.type) : NAN;
    };
    for (int index = 0; index < image.width * image.height; ++index) {
        const int x = index % image.width;
        const int y = index / image.width;
        Texel texel = load(image, x, y);
        for (int channel = 0; channel < image.format.channels; ++channel) {
            double sum = 0;
            int count = 0;
            for (int near = 0; near < 9 && !std::isfinite(at(x, y, channel)); ++near) {
                if (const double value = at(x + near % 3 - 1, y + near / 3 - 1, channel);
                    std::isfinite(value)) {
                    sum += value;
                    ++count;
                }
                texel[channel] = stored(sum / std::max(count, 1), image.format);
            }
        }
        store(fixed, x, y, texel);
    }
    return fixed;
}

} // namespace texq::reference
