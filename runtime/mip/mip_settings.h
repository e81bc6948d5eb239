// Mip options, checked and with their defaults filled in.
#pragma once

#include "runtime/image/image.h"

namespace texq {

struct MipSettings {
    [[nodiscard]] bool is_plain_box() const {
        return kernel == TEXQ_KERNEL_BOX && coverage == 0 && normals == TEXQ_NORMALS_NONE;
    }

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
