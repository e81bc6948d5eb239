// A sampler, checked and with its defaults filled in.
#pragma once

#include "common/projections.h"
#include "runtime/mip/mip_settings.h"

#include <texq/texq.h>

#include <array>
#include <optional>

namespace texq {

struct Settings {
    // A projection is for samples that have directions, and sets the address modes.
    Settings(const texq_sampler &sampler, const Level &base, int default_filter,
             AddressMode default_mode, std::optional<ProjectionKind> projection);

    // Whether a sample's LOD and derivatives can change its result.
    [[nodiscard]] bool needs_footprints() const;
    [[nodiscard]] bool is_sharp() const { return rules.magnify == TexelFilter::sharp; }
    [[nodiscard]] bool has_mode(AddressMode mode) const { return mode_x == mode || mode_y == mode; }
    // How a call builds the mips that its texture lacks.
    [[nodiscard]] MipSettings for_built_mips() const;
    // What takes the derivatives of u (axis 0) or v to texels.
    [[nodiscard]] float texels_per_unit(int axis) const {
        return static_cast<float>(to_texels[2 * axis]);
    }

    LodRules rules{0,
                   0,
                   0,
                   0,
                   1,
                   TexelFilter::nearest,
                   TexelFilter::nearest,
                   MipFilter::none}; // but for last_level
    AddressMode mode_x;
    AddressMode mode_y;
    bool v_up;
    float nan_coordinate; // what NaN counts as
    std::array<float, 4> border;
    int mip_kernel;
    Compare compare;
    std::array<int, 2> origin{};       // the window's, from the corner that coordinates start at
    std::array<double, 4> to_texels{}; // a stretch and a shift for each axis
    bool normalised = false;           // whether 0 and 1 are the whole texture's edges

  private:
    void set_coordinates(const texq_sampler &sampler, const Level &base);
    void set_projection(const texq_sampler &sampler, ProjectionKind projection);
};

// For every call but a batch.
void refuse_comparison(const Settings &settings);

} // namespace texq
