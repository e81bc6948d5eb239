#pragma once

#include <string>
#include <vector>

namespace texq {

struct TidyObj {
    std::string text;
    // Of those with at least three corners. tinyobjloader's own counts overflow past 255.
    std::vector<std::size_t> face_sizes;
};

// tinyobjloader would read a bad number as 0, let a long index overflow, and skip a keyword in
// capitals. This leaves only lines that it reads rightly, and throws for one that is wrong.
TidyObj tidy_obj(std::string text);

} // namespace texq
