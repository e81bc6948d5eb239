// Samplers and mip options, checked and with their defaults filled in.
#pragma once

#include "image.h"

#include <texq/texq.h>

#include <array>

namespace texq {

AddressMode address_mode(std::int32_t given, AddressMode fallback, const char *name);

struct Settings {
    Settings(const texq_sampler &sampler, const Level &base, int default_filter,
             AddressMode default_mode);

    // Whether a sample's LOD and derivatives can change its result.
    [[nodiscard]] bool needs_footprints() const;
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
    std::array<float, 4> border;
    int mip_kernel;
    std::array<int, 2> origin{};       // the window's, from the corner that coordinates start at
    std::array<double, 4> to_texels{}; // a stretch and a shift for each axis
    bool normalised = false;           // whether 0 and 1 are the whole texture's edges

  private:
    void set_coordinates(const texq_sampler &sampler, const Level &base);
};

struct MipSettings {
    int kernel = TEXQ_KERNEL_BOX;
    AddressMode mode_x = AddressMode::clamp;
    AddressMode mode_y = AddressMode::clamp;
    std::array<float, 4> border{};
    float coverage = 0;
    int normals = TEXQ_NORMALS_NONE;
    int levels = INT32_MAX;
};

MipSettings mip_settings(const texq_mip_options &options, const Format &format);

void check_signed_normals(const Format &format);

} // namespace texq
