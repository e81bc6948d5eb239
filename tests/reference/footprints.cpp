// The reference's "Level of detail".
#include "tests/reference/filters.h"
#include "tests/reference/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace texq::reference {

namespace {

float cut_to_12_bits(float value) {
    return static_cast<float>(cut_to_bits(value, 12));
}

float tamed(float derivative) {
    return std::abs(derivative) < 0x1p24F
               ? std::bit_cast<float>(std::bit_cast<std::uint32_t>(derivative) >> 12 << 12)
               : std::copysign(0x1p24F, derivative);
}

int fixed_lod(float lod) {
    return std::isnan(lod) ? 0 : static_cast<int>(std::lrint(std::clamp(lod, -64.0F, 64.0F) * 256));
}

int half_log2(float square) {
    const double value = std::max(square, 0x1p-48F);
    const int exponent = std::ilogb(value);
    const auto t = static_cast<int>((std::ldexp(value, -exponent) - 1) * 32768);
    return (exponent * 32768 + t + t * (32768 - t) / 32768 * 11338 / 32768 + 128) >> 8;
}

struct Ellipse {
    int lod;
    int probes = 1;
    std::array<float, 2> axis{};
};

// A footprint's two axes, and the longer one as a vector.
struct Axes {
    float major_square = 1;
    float major = 1;
    float minor = 1;
    std::array<float, 2> along{1, 0};
};

Axes axes_of(const Derivatives &derivatives) {
    const float ux = tamed(derivatives[0]);
    const float vx = tamed(derivatives[1]);
    const float uy = tamed(derivatives[2]);
    const float vy = tamed(derivatives[3]);
    const float a = ux * ux + uy * uy;
    const float c = vx * vx + vy * vy;
    const float d = cut_to_12_bits(a - c);
    const float s = cut_to_12_bits(2 * (ux * vx + uy * vy));
    const float r = std::sqrt(std::max(d * d + s * s, 0x1p-100F));
    const float q = (a + c + r) / 2;
    const float major = std::sqrt(q);
    const float g = r + std::abs(d);
    const float k = std::sqrt(std::min(q / (2 * r * g), std::numeric_limits<float>::max()));
    return {q, major, std::abs(ux * vy - uy * vx) / major,
            d < 0 ? std::array{s * k, g * k} : std::array{g * k, s * k}};
}

Ellipse measure(const Derivatives &derivatives, int cap) {
    if (cap == 1) {
        const auto square = [&](int first) {
            const float u = tamed(derivatives[first]);
            const float v = tamed(derivatives[first + 1]);
            return u * u + v * v;
        };
        return {half_log2(std::max(square(0), square(2)))};
    }
    const auto [q, major, minor, along] = axes_of(derivatives);
    if (major <= 1 + 1.0F / 256) {
        return {std::min(half_log2(q), 0)};
    }
    const float m = std::clamp(std::max(minor, major / static_cast<float>(cap)), 1.0F, major);
    const int probes = std::clamp(static_cast<int>(std::ceil(major / m - 1.0F / 16)), 1, cap);
    return {half_log2(m * m), probes, probes > 1 ? along : std::array<float, 2>{}};
}

int or_else(int given, int otherwise) {
    return given == 0 ? otherwise : given;
}

int with_bias(int lod, const texq_sampler &sampler) {
    const auto limit = [&](unsigned flag, float given, float otherwise) {
        return fixed_lod((sampler.flags & flag) == 0 ? otherwise : given);
    };
    return std::clamp(lod + fixed_lod(sampler.lod_bias),
                      limit(TEXQ_SAMPLER_MIN_LOD, sampler.min_lod, -64),
                      limit(TEXQ_SAMPLER_MAX_LOD, sampler.max_lod, 64));
}

Plan sharp_plan(const Chain &chain, const texq_sampler &sampler, const Detail &detail) {
    const Derivatives *derivatives = std::get_if<Derivatives>(&detail);
    const Axes axes = derivatives == nullptr ? Axes{} : axes_of(*derivatives);
    const auto cap = static_cast<float>(largest_anisotropy(sampler));
    const float longer = std::max(axes.major, 0x1p-24F);
    const float shorter = std::min(std::max({axes.minor, longer / cap, 0x1p-24F}), longer);
    const int own = half_log2(shorter * shorter);
    Plan plan{
        with_bias(own + (derivatives == nullptr ? fixed_lod(std::get<float>(detail)) : 0), sampler),
        0, TEXQ_FILTER_SHARP};
    const int f = (plan.lod - own) & 255;
    const float gain = std::ldexp(static_cast<float>(65536 + 168 * f + ((88 * f * f) >> 8)),
                                  ((plan.lod - own) >> 8) - 16);
    if (longer * gain <= 1.125F) {
        return plan;
    }
    const int deepest = sampler.mip_filter == TEXQ_MIP_NONE
                            ? 0
                            : std::ilogb(std::max(chain[0].width, chain[0].height));
    const int wanted = std::clamp(std::ilogb(std::max(shorter, longer / 4) * gain / 3), 0, deepest);
    const auto on_level = [&](float length) {
        return std::clamp(std::ldexp(length * gain, -wanted), 1.0F, 24.0F);
    };
    const auto side = [&](int whole) { return static_cast<float>(std::max(whole >> wanted, 1)); };
    const float a = on_level(longer);
    const float b = on_level(shorter);
    const float eu = axes.along[0] / axes.major;
    const float ev = axes.along[1] / axes.major;
    const float leaning = (a * a - b * b) * ev;
    const float c = b * b + leaning * ev;
    const float height = std::min(std::sqrt(c), side(chain[0].height));
    const float steepest = side(chain[0].width) / height;

    const int level = std::min(wanted, static_cast<int>(chain.size()) - 1);
    const auto grown = [&](float length, int most) {
        return std::min<std::int64_t>(std::llrint(256 * length) << (wanted - level),
                                      256L * std::min(most, 24));
    };
    plan.in_chain = 256 * level;
    plan.stretch = {
        grown(std::clamp(a * b / std::sqrt(c), 1.0F, side(chain[0].width)), chain[level].width),
        grown(height, chain[level].height),
        std::llrint(256 * std::clamp(leaning * eu / c, -steepest, steepest))};
    return plan;
}

} // namespace

Plan plan_for(const Chain &chain, const texq_sampler &sampler, const Detail &detail) {
    if (sampler.filter == TEXQ_FILTER_SHARP) {
        return sharp_plan(chain, sampler, detail);
    }
    const bool anisotropic = sampler.filter == TEXQ_FILTER_ANISOTROPIC;
    const bool mipped = anisotropic || sampler.filter == TEXQ_FILTER_TRILINEAR;
    const int cap = largest_anisotropy(sampler);
    const int mip = or_else(sampler.mip_filter, mipped ? TEXQ_MIP_LINEAR : TEXQ_MIP_NONE);
    const int usual = mipped ? TEXQ_FILTER_BILINEAR : sampler.filter;
    int minify = or_else(sampler.min_filter, usual);
    if (minify == TEXQ_FILTER_BICUBIC && (mip != TEXQ_MIP_NONE || cap > 1)) {
        minify = TEXQ_FILTER_BILINEAR;
    }

    const Derivatives *derivatives = std::get_if<Derivatives>(&detail);
    const Ellipse ellipse = derivatives == nullptr ? Ellipse{fixed_lod(std::get<float>(detail))}
                                                   : measure(*derivatives, cap);
    const int lod = with_bias(ellipse.lod, sampler);
    const int last = mip == TEXQ_MIP_NONE ? 0 : static_cast<int>(chain.size()) - 1;
    int in_chain = std::clamp(lod, 0, 256 * last);
    if (ellipse.probes > 1) {
        in_chain = in_chain / 256 * 256 + std::clamp(2 * (in_chain % 256) - 128, 0, 256);
    }
    const auto half_step = [&](float texels, int size) {
        return std::clamp(texels * (1 / static_cast<float>(size)), -1.0F, 1.0F) *
               (0.5F / static_cast<float>(ellipse.probes));
    };
    return {
        lod,
        mip == TEXQ_MIP_NEAREST ? (in_chain + 128) / 256 * 256 : in_chain,
        lod <= 0 && ellipse.probes == 1 ? or_else(sampler.mag_filter, usual) : minify,
        ellipse.probes,
        {half_step(ellipse.axis[0], chain[0].width), half_step(ellipse.axis[1], chain[0].height)}};
}

} // namespace texq::reference
