#pragma once

#include "io/shared/input_file.h"

namespace texq {

// From a .cube file.
inline LutHandle read_lut(texq_context *context, const std::filesystem::path &path) {
    return reading(path, [&](std::ifstream &in) {
        // It stops at a 0, which is refused, so a film that was named by mistake is not read whole.
        std::string text;
        if (std::getline(in, text, '\0') && !in.eof()) {
            text += '\0';
        }
        return parsed_lut(context, text);
    });
}

} // namespace texq
