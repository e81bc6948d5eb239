// The reference's stages between a coordinate and a result.
#pragma once

#include "tests/reference/reference.h"

#include <functional>
#include <optional>

namespace texq::reference {

__extension__ using Huge = __int128;

using Number = std::function<double(const Texel &)>;

struct Tap {
    std::int64_t index; // addressed
    int weight;
};

using Taps = std::vector<Tap>;

Texel fetch(const Pixels &level, const texq_sampler &sampler, const Tap &column, const Tap &row);

// `position` counts 2^-32 texels from the texture's edge, and `move` 1/256 texels.
Taps axis_taps(Huge position, std::int64_t move, int size, int mode, int filter);
// Of one probe at a batch's coordinate, which has 24 fraction bits.
Taps coordinate_taps(const Chain &chain, const texq_sampler &sampler, int axis, std::int64_t fixed,
                     std::size_t level, int filter);
double quad_sum(const Taps &across, const Taps &down, int share, bool in_binary32,
                const std::function<double(const Tap &column, const Tap &row)> &number);

// In the order that they are summed.
Taps box_taps(std::int64_t i, int n);
double box_sum(const Pixels &level, const Taps &across, const Taps &down, const Number &number);

inline double binary32(double value) {
    return static_cast<float>(value);
}

// Two more address modes, for a sphere. They leave a tap's index as it is.
constexpr int unaddressed = -1;
constexpr int up_to_poles = -2;

inline int largest_anisotropy(const texq_sampler &sampler) {
    const bool is_oblong =
        sampler.filter == TEXQ_FILTER_ANISOTROPIC || sampler.filter == TEXQ_FILTER_SHARP;
    const int usual = is_oblong ? 16 : 1;
    return sampler.max_anisotropy == 0 ? usual : sampler.max_anisotropy;
}

// A sharp sample's ellipse, in 1/256 texels of its level.
struct Stretch {
    std::int64_t width;
    std::int64_t height;
    std::int64_t shear;
};

// What a sample's LOD or derivatives decide.
struct Plan {
    int lod;      // after the bias and limits, in 1/256 levels
    int in_chain; // the same, as the mip filter and the chain's length leave it
    int filter;
    int probes = 1;
    std::array<float, 2> half_step{}; // between probes, in textures
    std::optional<Stretch> stretch{};
    TexelSource texel_at{};

    [[nodiscard]] Texel texel(const Pixels &level, const texq_sampler &sampler, const Tap &column,
                              const Tap &row) const {
        return texel_at ? texel_at(level, column.index, row.index)
                        : fetch(level, sampler, column, row);
    }
};

// Derivatives are in texels.
Plan plan_for(const Chain &chain, const texq_sampler &sampler, const Detail &detail);

// P across and down on a level, in 2^-32 texels. There is none beyond the horizon.
using Position = std::optional<std::array<Huge, 2>>;

Texel filter(const Chain &chain, const texq_sampler &sampler, const Plan &plan,
             const std::function<Position(const Pixels &level)> &position_on,
             const TexelFormat &result);

// At a mesh's coordinates, with derivatives in their units.
Texel sample_surface(const Chain &chain, const texq_sampler &sampler, double u, double v,
                     const Derivatives &derivatives, const TexelFormat &result);

// The same texels, with no colour space or alpha.
Pixels as_raw_data(Pixels image);

} // namespace texq::reference
