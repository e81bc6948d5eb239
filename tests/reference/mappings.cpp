// The reference's "Coordinates": batches, warps and ST-maps.
#include "tests/reference/filters.h"
#include "tests/reference/numbers.h"
#include "tests/reference/sharp.h"

#include <algorithm>
#include <cmath>

namespace texq::reference {

namespace {

bool repeats(int mode) {
    return mode == TEXQ_ADDRESS_WRAP || mode == TEXQ_ADDRESS_MIRROR ||
           mode == TEXQ_ADDRESS_MIRROR_101;
}

Huge point(double exact, int mode) {
    const double limit = repeats(mode) ? 0x1p50 : 0x3p29;
    return std::llrint(std::clamp(exact, -limit, limit));
}

// A coordinate times `stretch`, plus `shift`, is in texels.
struct Side {
    Side(const Chain &chain, const texq_sampler &sampler, int axis)
        : size(axis == 0 ? chain[0].width : chain[0].height),
          mode(axis == 0 ? sampler.address_u : sampler.address_v), origin(sampler.window[axis]),
          counted(mode == TEXQ_ADDRESS_MIRROR_101 ? std::max(2 * size - 2, 1) : size) {
        const int span = sampler.window[2] == 0 ? size : sampler.window[2 + axis];
        const bool corners = (sampler.flags & TEXQ_SAMPLER_CORNER_ALIGNED) != 0;
        const bool texels = (sampler.flags & TEXQ_SAMPLER_TEXELS) != 0;
        if (axis == 1 && (sampler.flags & TEXQ_SAMPLER_V_UP) != 0) {
            origin = size - span - origin;
        }
        stretch = texels ? 1 : span - (corners ? 1 : 0);
        shift = origin + (corners ? 0.5 : 0);
        const bool whole = sampler.window[2] == 0 || (sampler.window[2] == chain[0].width &&
                                                      sampler.window[3] == chain[0].height);
        normalised = whole && !corners && !texels && sampler.address_u != TEXQ_ADDRESS_MIRROR_101 &&
                     sampler.address_v != TEXQ_ADDRESS_MIRROR_101;
    }

    [[nodiscard]] Huge point_of(std::int64_t fixed) const {
        if (normalised) {
            return 32 *
                   (repeats(mode) ? fixed : std::clamp<std::int64_t>(fixed, -(3 << 24), 3 << 24));
        }
        const double texels = static_cast<double>(fixed) * 0x1p-24 * stretch + shift;
        return point(std::ceil(std::floor(texels * 512) * 0x1p20 / counted), mode);
    }

    // On a level whose side is `side`.
    [[nodiscard]] Huge position_of(Huge at, int side, bool is_level_0) const {
        if (mode != TEXQ_ADDRESS_MIRROR_101 || is_level_0) {
            return 8 * at * (is_level_0 ? counted : side);
        }
        constexpr std::int64_t half = 1 << 28;
        const auto t =
            static_cast<std::int64_t>((at - half / counted + half) & (2 * half - 1)) - half;
        const std::int64_t folded =
            2 * std::abs(t) - ((std::abs(t) * (4 * half / size)) >> 29) + half / size;
        return Huge{8} * (t < 0 ? -folded : folded) * side;
    }

    [[nodiscard]] float in_texels(float derivative) const {
        return derivative * static_cast<float>(stretch);
    }

    int size;
    int mode;
    int origin;
    int counted;
    double stretch;
    double shift;
    bool normalised;
};

Plan batch_plan(const Chain &chain, const texq_sampler &sampler, Detail detail) {
    if (Derivatives *derivatives = std::get_if<Derivatives>(&detail)) {
        for (int index = 0; index < 4; ++index) {
            (*derivatives)[index] =
                Side(chain, sampler, index % 2).in_texels((*derivatives)[index]);
        }
    }
    return plan_for(chain, sampler, detail);
}

Texel filter_point(const Chain &chain, const texq_sampler &sampler, const Plan &plan, Huge u,
                   Huge v, const TexelFormat &result) {
    return filter(
        chain, sampler, plan,
        [&](const Pixels &level) {
            const bool first = &level == chain.data();
            return Position({Side(chain, sampler, 0).position_of(u, level.width, first),
                             Side(chain, sampler, 1).position_of(v, level.height, first)});
        },
        result);
}

Texel filter_coordinate(const Chain &chain, const texq_sampler &sampler, const Plan &plan,
                        std::int64_t u, std::int64_t v, const TexelFormat &result) {
    return filter_point(chain, sampler, plan, Side(chain, sampler, 0).point_of(u),
                        Side(chain, sampler, 1).point_of(v), result);
}

Matrix adjugate(const Matrix &m) {
    const auto at = [&](int row, int column) { return m[row % 3 * 3 + column % 3]; };
    Matrix result{};
    for (int index = 0; index < 9; ++index) {
        const int row = index % 3;
        const int column = index / 3;
        result[index] = at(row + 1, column + 1) * at(row + 2, column + 2) -
                        at(row + 1, column + 2) * at(row + 2, column + 1);
    }
    return result;
}

bool is_affine(const Matrix &m) {
    return m[6] == 0 && m[7] == 0;
}

Matrix to_source(Matrix m, int direction) {
    const bool inverts = direction == TEXQ_SOURCE_TO_DESTINATION;
    if (!is_affine(m)) {
        return inverts ? adjugate(m) : m;
    }
    std::ranges::transform(m, m.begin(), [last = m[8]](double entry) { return entry / last; });
    if (inverts) {
        const double d = m[0] * m[4] - m[1] * m[3];
        Matrix n{m[4] / d, -m[1] / d, 0, -m[3] / d, m[0] / d, 0, 0, 0, 1};
        n[2] = -(n[0] * m[2] + n[1] * m[5]);
        n[5] = -(n[3] * m[2] + n[4] * m[5]);
        return n;
    }
    return m;
}

double determinant(const Matrix &m) {
    const Matrix a = adjugate(m);
    return m[0] * a[0] + m[1] * a[3] + m[2] * a[6];
}

// 1 or -1: the sign of w where the source's centre is drawn.
double centres_side(const Matrix &m, const Pixels &source) {
    const Matrix a = adjugate(m);
    const std::array sides{a[6] * (source.width / 2.0) + a[7] * (source.height / 2.0) + a[8], a[6],
                           a[7]};
    const double side = *std::ranges::find_if(sides, [](double value) { return value != 0; });
    return (side < 0) == (determinant(m) < 0) ? 1 : -1;
}

// `side` is the sign that w must have, or 0 for either.
Texel warp_pixel(const Chain &chain, const texq_sampler &sampler, const Matrix &m, double side,
                 double x, double y, const TexelFormat &result) {
    const auto row = [&](int first, double unit, int size) {
        const auto term = [&](int entry) { return m[first + entry] * unit / size; };
        return cut_to_bits(term(0), 33) * x + (cut_to_bits(term(1), 33) * y + term(2));
    };
    const double w = row(6, 1, 1);
    const int width = Side(chain, sampler, 0).counted;
    const int height = Side(chain, sampler, 1).counted;
    if (w == 0 || w * side < 0) {
        return filter(
            chain, sampler, plan_for(chain, sampler, Derivatives{}),
            [](const Pixels & /*level*/) { return Position(); }, result);
    }
    const Matrix a = adjugate(m);
    const double r = 1 / w;
    const auto derivative = [&](double gradient, double along, double constant) {
        return static_cast<float>((cut_to_bits(gradient, 33) * along + constant) * (r * r));
    };
    const Plan plan = plan_for(chain, sampler,
                               Derivatives{derivative(-a[7], y, a[4]), derivative(a[6], y, -a[3]),
                                           derivative(a[7], x, -a[1]), derivative(-a[6], x, a[0])});
    if (!is_affine(m) || plan.in_chain != 0 || plan.probes != 1 || plan.stretch ||
        plan.filter == TEXQ_FILTER_BICUBIC) {
        return filter_point(chain, sampler, plan,
                            point(row(0, 0x1p29, width) * r, sampler.address_u),
                            point(row(3, 0x1p29, height) * r, sampler.address_v), result);
    }
    const auto position = [&](int first) {
        return Huge{std::llrint(m[first] * 0x1p31)} * std::llrint(2 * x) +
               Huge{std::llrint(m[first + 1] * 0x1p31)} * std::llrint(2 * y) +
               std::llrint(m[first + 2] * 0x1p32);
    };
    return filter(
        chain, sampler, plan,
        [&](const Pixels & /*level*/) { return Position({position(0), position(3)}); }, result);
}

bool only_scales(const Matrix &m, const texq_sampler &sampler) {
    const auto fixed = [](float lod) { return std::lrint(256 * std::clamp(lod, -64.0F, 64.0F)); };
    const bool limited =
        ((sampler.flags & TEXQ_SAMPLER_MIN_LOD) != 0 && fixed(sampler.min_lod) > fixed(-64)) ||
        ((sampler.flags & TEXQ_SAMPLER_MAX_LOD) != 0 && fixed(sampler.max_lod) < fixed(64));
    return sampler.filter == TEXQ_FILTER_SHARP && !limited && fixed(sampler.lod_bias) == 0 &&
           sampler.max_anisotropy % 16 == 0 && is_affine(m) && m[1] == 0 && m[3] == 0 &&
           binary32(std::max(std::abs(m[0]), std::abs(m[4]))) <= 32;
}

using Pair = std::array<float, 2>;

// steps(k) is the step in texels from the kth pixel after this one to the next.
Pair map_step(const std::function<Pair(int)> &steps) {
    Pair best{};
    float shortest = std::numeric_limits<float>::max();
    for (const auto &[near, beyond] :
         {std::pair(steps(0), steps(1)), std::pair(steps(-1), steps(-2))}) {
        const float length = std::max(std::abs(near[0]), std::abs(near[1]));
        const bool jumps =
            length > 4 * std::abs(beyond[0]) + 1 && length > 4 * std::abs(beyond[1]) + 1;
        if (!std::isnan(near[0]) && !std::isnan(near[1]) && !jumps && length < shortest) {
            best = near;
            shortest = length;
        }
    }
    return best;
}

} // namespace

Taps coordinate_taps(const Chain &chain, const texq_sampler &sampler, int axis, std::int64_t fixed,
                     std::size_t level, int filter) {
    const Side side(chain, sampler, axis);
    const int size = axis == 0 ? chain[level].width : chain[level].height;
    const bool is_folded = side.mode == TEXQ_ADDRESS_MIRROR_101 && level > 0;
    return axis_taps(side.position_of(side.point_of(fixed), size, level == 0), 0, size,
                     is_folded ? TEXQ_ADDRESS_MIRROR : side.mode, filter);
}

std::int64_t from_float(float u, const texq_sampler &sampler) {
    u = std::isnan(u) && (sampler.flags & TEXQ_SAMPLER_NAN_OUTSIDE) != 0 ? -INFINITY : u;
    return std::isnan(u) ? 0 : std::llrint(std::clamp<double>(u, -0x1p24, 0x1p24) * 0x1p24);
}

std::int64_t from_q16(std::int32_t q) {
    return std::int64_t{q} * 256;
}

Texel sample(const Chain &chain, const texq_sampler &sampler, std::int64_t u, std::int64_t v,
             const Detail &detail, const TexelFormat &result, const TexelSource &texel_at) {
    Plan plan = batch_plan(chain, sampler, detail);
    plan.texel_at = texel_at;
    return filter_coordinate(chain, sampler, plan, u, v, result);
}

Texel sample_surface(const Chain &chain, const texq_sampler &sampler, double u, double v,
                     const Derivatives &derivatives, const TexelFormat &result) {
    const auto point_at = [&](double coordinate, int axis) {
        const Side side(chain, sampler, axis);
        return point(coordinate * (side.stretch * 0x1p29 / side.counted) +
                         side.shift * 0x1p29 / side.counted,
                     side.mode);
    };
    return filter_point(chain, sampler, batch_plan(chain, sampler, derivatives), point_at(u, 0),
                        point_at(v, 1), result);
}

Pixels as_raw_data(Pixels image) {
    image.format = {image.format.type, image.format.channels};
    return image;
}

Chain built_chain(const Pixels &image, const texq_sampler &sampler) {
    const auto without_border = [](int mode) {
        return mode == TEXQ_ADDRESS_BORDER ? TEXQ_ADDRESS_CLAMP : mode;
    };
    texq_mip_options options{};
    options.kernel = sampler.mip_kernel;
    options.address_u = without_border(sampler.address_u);
    options.address_v = without_border(sampler.address_v);
    Chain built = mip_chain(fix_nonfinite(image), options);
    built[0] = image;
    return built;
}

float query_lod(const Chain &chain, const texq_sampler &sampler, const Detail &detail) {
    return static_cast<float>(batch_plan(chain, sampler, detail).lod) / 256;
}

std::array<std::int32_t, 2> query_index(const Chain &chain, const texq_sampler &sampler,
                                        std::int64_t u, std::int64_t v) {
    const auto index = [&](std::int64_t fixed, int axis) {
        const Side side(chain, sampler, axis);
        const auto texel = static_cast<std::int64_t>((side.point_of(fixed) * side.counted) >> 29);
        return static_cast<std::int32_t>(address(texel, side.size, side.mode));
    };
    const std::int32_t row = index(v, 1);
    const bool flips = (sampler.flags & TEXQ_SAMPLER_V_UP) != 0 && row >= 0;
    return {index(u, 0), flips ? chain[0].height - 1 - row : row};
}

Texel answer(const Chain &chain, const texq_sampler &sampler, std::int64_t u, std::int64_t v,
             const Detail &detail, int result_type) {
    if (result_type == TEXQ_RESULT_LOD) {
        return {std::bit_cast<std::uint32_t>(query_lod(chain, sampler, detail))};
    }
    if (result_type == TEXQ_RESULT_INDEX) {
        const auto [column, row] = query_index(chain, sampler, u, v);
        return {static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(row)};
    }
    return sample(chain, sampler, u, v, detail, result_format(chain[0].format, result_type));
}

void warp(const Chain &chain, const texq_sampler &sampler, const Matrix &matrix,
          const texq_warp_options &options, const Pixels &destination) {
    Matrix m = to_source(matrix, options.direction);
    for (int column = 0; column < 3; ++column) {
        m[column] += Side(chain, sampler, 0).origin * m[6 + column];
        m[3 + column] += Side(chain, sampler, 1).origin * m[6 + column];
    }
    if (only_scales(m, sampler)) {
        resample(chain[0], sampler, TEXQ_RESIZE_SHARP,
                 {{m[2], m[5]}, {m[0], m[4]}, {options.left, options.top}}, destination);
        return;
    }
    // An adjugate is the inverse times the determinant.
    const bool turned = options.direction == TEXQ_SOURCE_TO_DESTINATION && !is_affine(matrix) &&
                        determinant(matrix) < 0;
    // In the order of TEXQ_HORIZON_*.
    const std::array sides{centres_side(m, chain[0]), turned ? -1.0 : 1.0, 0.0};
    for (int y = 0; y < destination.height; ++y) {
        for (int x = 0; x < destination.width; ++x) {
            store(destination, x, y,
                  warp_pixel(chain, sampler, m, sides[options.horizon], options.left + x + 0.5,
                             options.top + y + 0.5, destination.format));
        }
    }
}

void remap(const Chain &chain, const texq_sampler &sampler, const Pixels &map,
           const Pixels &destination) {
    const Pixels raw = as_raw_data(map);
    const Pixels floats = convert(raw, linear_float(raw.format));
    const auto at = [&](int x, int y, int channel) {
        const bool inside = x >= 0 && x < map.width && y >= 0 && y < map.height;
        return inside ? static_cast<float>(value_of(load(floats, x, y)[channel], TEXQ_TYPE_FLOAT))
                      : NAN;
    };
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const auto along = [&](int dx, int dy) {
                return map_step([&](int k) {
                    const auto rise = [&](int axis) {
                        return Side(chain, sampler, axis)
                            .in_texels(at(x + (k + 1) * dx, y + (k + 1) * dy, axis) -
                                       at(x + k * dx, y + k * dy, axis));
                    };
                    return Pair{rise(0), rise(1)};
                });
            };
            const Pair across = along(1, 0);
            const Pair down = along(0, 1);
            const Plan plan =
                plan_for(chain, sampler, Derivatives{across[0], across[1], down[0], down[1]});
            store(destination, x, y,
                  filter_coordinate(chain, sampler, plan, from_float(at(x, y, 0), sampler),
                                    from_float(at(x, y, 1), sampler), destination.format));
        }
    }
}

} // namespace texq::reference
