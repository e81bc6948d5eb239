// The reference's "Squares" and "Ellipses".
#include "tests/reference/sharp.h"

#include <cfloat>
#include <map>

namespace texq::reference {

namespace {

// A level's numbers round a position, which counts 1/256 texels from the centre of texel 0.
class Surroundings {
  public:
    Surroundings(const Pixels &level, bool is_first, const texq_sampler &sampler, const Plan &plan,
                 const Position &position, const TexelFormat &result)
        : plan_(plan), level_(level), sampler_(sampler), result_(result), hidden_(!position) {
        for (std::int32_t *mode : {&sampler_.address_u, &sampler_.address_v}) {
            *mode = *mode == TEXQ_ADDRESS_MIRROR_101 && !is_first ? TEXQ_ADDRESS_MIRROR : *mode;
        }
        if (position) {
            x = static_cast<std::int64_t>(((*position)[0] + (1 << 23)) >> 24) - 128;
            y = static_cast<std::int64_t>(((*position)[1] + (1 << 23)) >> 24) - 128;
        }
    }

    [[nodiscard]] Texel texel(std::int64_t column, std::int64_t row) const {
        const auto [across, down] = addressed(column, row);
        return plan_.texel(level_, sampler_, {across, 0}, {down, 0});
    }

    const Floats &at(std::int64_t column, std::int64_t row) {
        const auto [place, is_new] = known_.try_emplace(addressed(column, row));
        if (is_new) {
            place->second = floats_of(texel(column, row), level_.format, result_);
        }
        return place->second;
    }

    float for_bounds(std::int64_t column, std::int64_t row, int channel) {
        const float number = at(column, row)[channel];
        return std::isnan(number) ? 0 : number;
    }

    std::int64_t x = 0;
    std::int64_t y = 0;

  private:
    using Place = std::pair<std::int64_t, std::int64_t>;

    [[nodiscard]] Place addressed(std::int64_t column, std::int64_t row) const {
        return {hidden_ ? -1 : address(column, level_.width, sampler_.address_u),
                address(row, level_.height, sampler_.address_v)};
    }

    const Plan &plan_;
    const Pixels &level_;
    texq_sampler sampler_;
    TexelFormat result_;
    bool hidden_;
    std::map<Place, Floats> known_;
};

Floats square_sums(Surroundings &texels, int kernel) {
    const int radius = radius_of(kernel);
    const auto weights = [&](std::int64_t position) {
        std::vector<std::int64_t> heights;
        for (int tap = 1 - radius; tap <= radius; ++tap) {
            heights.push_back(knot(kernel, 4 * std::abs(256 * tap - (position & 255))));
        }
        return shares(heights, 23);
    };
    const std::vector<int> across = weights(texels.x);
    const std::vector<int> down = weights(texels.y);
    Floats sums{};
    for (int channel = 0; channel < 4; ++channel) {
        std::array<float, 2> halves{};
        for (int column = 0; column < 2 * radius; ++column) {
            float sum = 0;
            for (int row = 0; row < 2 * radius; ++row) {
                sum += static_cast<float>(down[row]) * 0x1p-23F *
                       texels.at((texels.x >> 8) + 1 - radius + column,
                                 (texels.y >> 8) + 1 - radius + row)[channel];
            }
            halves[column % 2] += sum * (static_cast<float>(across[column]) * 0x1p-23F);
        }
        sums[channel] = halves[0] + halves[1];
    }
    return sums;
}

Span cross_bounds(Surroundings &texels, int channel) {
    const auto span_of = [&](std::array<int, 2> columns, std::array<int, 2> rows) {
        Span span;
        for (const int row : rows) {
            for (const int column : columns) {
                span.add(
                    texels.for_bounds((texels.x >> 8) + column, (texels.y >> 8) + row, channel));
            }
        }
        return span;
    };
    const Span sides = span_of({-1, 2}, {0, 1});
    const Span ends = span_of({0, 1}, {-1, 2});
    return with_peaks(span_of({0, 1}, {0, 1}),
                      {std::max(sides.low, ends.low), std::min(sides.high, ends.high)});
}

void add_run(const std::array<Floats, 8> &products, Floats &sums) {
    for (int channel = 0; channel < 4; ++channel) {
        const auto pair = [&](int tap) {
            return products[tap][channel] + products[tap + 2][channel];
        };
        sums[channel] += (pair(0) + pair(4)) + (pair(1) + pair(5));
    }
}

// It also widens the bounds to the inner taps.
Floats ellipse_means(Surroundings &texels, const Stretch &stretch, std::array<Span, 4> &bounds) {
    Floats sums{};
    double total = 0;
    for (std::int64_t row = ((texels.y - 3 * stretch.height) >> 8) + 1;
         256 * row - texels.y < 3 * stretch.height; ++row) {
        const std::int64_t dy = 256 * row - texels.y;
        const std::int64_t middle = texels.x + ((dy * stretch.shear) >> 8);
        for (std::int64_t first = ((middle - 3 * stretch.width) >> 8) + 1;
             256 * first - middle < 3 * stretch.width; first += 8) {
            std::array<Floats, 8> products{};
            for (int tap = 0; tap < 8; ++tap) {
                const std::int64_t dx = 256 * (first + tap) - middle;
                const float a = static_cast<float>(dx) * (1 / static_cast<float>(stretch.width));
                const float b = static_cast<float>(dy) * (1 / static_cast<float>(stretch.height));
                const float q = a * a + b * b;
                const float fade = std::max(9 - q, 0.0F) * std::max(9 - q, 0.0F);
                const float weight =
                    std::nearbyint((1.5625F - q) * (5.125F - q) * (fade * fade) / 8) * 0x1p-23F;
                total += weight;
                const bool inner = std::abs(dx) < stretch.width && std::abs(dy) < stretch.height;
                for (int channel = 0; (weight != 0 || inner) && channel < 4; ++channel) {
                    products[tap][channel] =
                        weight == 0 ? 0 : weight * texels.at(first + tap, row)[channel];
                    if (inner) {
                        bounds[channel].add(texels.for_bounds(first + tap, row, channel));
                    }
                }
            }
            add_run(products, sums);
        }
    }
    for (float &sum : sums) {
        sum /= static_cast<float>(total);
    }
    return sums;
}

} // namespace

Texel filter_wide(const Chain &chain, const texq_sampler &sampler, const Plan &plan,
                  const std::function<Position(const Pixels &level)> &position_on,
                  const TexelFormat &result) {
    const TexelFormat &format = chain[0].format;
    const bool hidden = !position_on(chain[0]);
    const bool is_square = hidden || !plan.stretch;
    const int index = is_square ? 0 : plan.in_chain / 256;
    Surroundings texels(chain[index], index == 0, sampler, plan, position_on(chain[index]), result);
    if (is_square && (texels.x | texels.y) % 256 == 0 && result == format) {
        return texels.texel(texels.x >> 8, texels.y >> 8);
    }
    std::array<Span, 4> bounds{};
    for (int channel = 0; index == 0 && channel < 4; ++channel) {
        bounds[channel] = plan.filter == TEXQ_FILTER_SHARP ? cross_bounds(texels, channel)
                                                           : Span{-FLT_MAX, FLT_MAX};
    }
    constexpr std::array kernels{TEXQ_RESIZE_SHARP, TEXQ_RESIZE_OPENCV_CUBIC,
                                 TEXQ_RESIZE_OPENCV_LANCZOS4};
    Floats sums = !hidden && plan.stretch
                      ? ellipse_means(texels, *plan.stretch, bounds)
                      : square_sums(texels, kernels[plan.filter - TEXQ_FILTER_SHARP]);
    for (int channel = 0; channel < 4; ++channel) {
        sums[channel] = held_within(sums[channel], bounds[channel]);
    }
    return texel_of(sums, format, result);
}

} // namespace texq::reference
