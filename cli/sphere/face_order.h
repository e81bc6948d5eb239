// Six files that a shell's wildcard has listed by name, and not in a cube's order.
#pragma once

#include <filesystem>
#include <span>

namespace texq::cli {

// Puts such files in the cube's order, and returns whether it did. It refuses names that do not
// show their axes, since programs disagree about which face is the front.
bool undo_alphabetical_order(std::span<std::filesystem::path, 6> faces);

} // namespace texq::cli
