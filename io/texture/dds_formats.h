// What a DDS file's headers say of its texels. Formats that cannot be read are refused by name.
#pragma once

#include "io/texture/dds_layout.h"
#include "io/texture/gpu_format.h"

namespace texq::dds {

struct Texels {
    GpuFormat format;
    std::optional<Curve> curve{}; // these two are absent if the file does not say
    std::optional<int> alpha{};
    Strings remarks{};
};

Texels legacy_texels(const Header &header);
Texels dx10_texels(const Dx10Header &header);

} // namespace texq::dds
