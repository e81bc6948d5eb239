#include "runtime/mip/mip_settings.h"

#include "runtime/image/address_mode.h"

namespace texq {

MipSettings mip_settings(const texq_mip_options &options, const Format &format) {
    const MipSettings settings{in_range(options.kernel, 0, TEXQ_KERNEL_KAISER, "kernel"),
                               address_mode(options.address_u, AddressMode::clamp, "address_u"),
                               address_mode(options.address_v, AddressMode::clamp, "address_v"),
                               std::to_array(options.border),
                               options.coverage,
                               in_range(options.normals, 0, TEXQ_NORMALS_SIGNED, "normals"),
                               choice_or(INT32_MAX, options.levels, INT32_MAX, "levels")};
    check_share(options.coverage, "coverage");
    if (options.coverage > 0 && format.channels == 3) {
        refuse(TEXQ_ERROR_ARGUMENT, "coverage needs alpha, and the texels are ", format);
    }
    if (options.normals != TEXQ_NORMALS_NONE &&
        (format.channels < 3 || format.srgb || format.straight())) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "normals need three linear channels that alpha does not weight, not ", format);
    }
    if (options.normals == TEXQ_NORMALS_SIGNED) {
        check_signed_normals(format);
    }
    return settings;
}

void check_signed_normals(const Format &format) {
    if (!format.floating()) {
        refuse(TEXQ_ERROR_ARGUMENT, "signed normals need half or float texels, not ", format);
    }
}

} // namespace texq
