// The text of a .cube file, as Adobe and Resolve define it and as people type it.
#pragma once

#include <texq/texq.h>

#include <string_view>
#include <vector>

namespace texq {

struct CubeFile {
    explicit CubeFile(std::string_view text);
    CubeFile(const CubeFile &) = delete;
    CubeFile &operator=(const CubeFile &) = delete;

    std::vector<float> values; // the shaper's, and then the cube's
    texq_lut_tables tables{};
};

} // namespace texq
