// A texq_sampler, checked and with its defaults filled in.
#pragma once

#include "kernel_contract.h"

#include <texq/texq.h>

#include <array>

namespace texq {

struct Settings {
    Settings(const texq_sampler &sampler, int default_filter, AddressMode default_mode);

    // Whether a sample's LOD and derivatives can change its result.
    [[nodiscard]] bool needs_footprints() const;
    // What takes the derivatives of coordinates in this space to texels, on a side of `size`.
    [[nodiscard]] float texels_per_unit(int size) const;

    LodRules rules{}; // but for last_level
    AddressMode mode_x;
    AddressMode mode_y;
    CoordinateSpace space = CoordinateSpace::normalised;
    bool v_up;
    std::array<float, 4> border;
};

} // namespace texq
