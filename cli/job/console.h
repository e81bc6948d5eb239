// Standard error, which any thread may write to.
#pragma once

#include <string>

namespace texq::cli {

// One line, above the progress line if there is one.
void say(const std::string &message);

// The same, unless an earlier call had this `key`.
void say_once(const std::string &key, const std::string &message);

// Replaces the progress line, which only a terminal gets. Empty text removes it.
void show_progress(const std::string &text);

} // namespace texq::cli
