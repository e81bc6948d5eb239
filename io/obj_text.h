#pragma once

#include <string>

namespace texq {

// tinyobjloader would read a bad number as 0, let a long index overflow, and skip a keyword in
// capitals. This leaves only lines that it reads rightly, and throws for one that is wrong.
std::string tidy_obj(std::string text);

} // namespace texq
