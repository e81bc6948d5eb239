#include "cli/job/console.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <set>

namespace texq::cli {

namespace {

constexpr const char *erase_line = "\r\033[K";

std::recursive_mutex lock;
std::string progress;
std::set<std::string> said;

} // namespace

void say(const std::string &message) {
    std::string line = message;
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    const std::scoped_lock held(lock);
    std::cerr << (progress.empty() ? "" : erase_line) + ("texq: " + line + "\n" + progress);
}

void say_once(const std::string &key, const std::string &message) {
    const std::scoped_lock held(lock);
    if (said.insert(key).second) {
        say(message);
    }
}

void show_progress(const std::string &text) {
    if (isatty(STDERR_FILENO) != 0) {
        const std::scoped_lock held(lock);
        progress = text;
        std::cerr << erase_line + progress;
    }
}

} // namespace texq::cli
