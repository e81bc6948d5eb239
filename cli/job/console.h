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

// Shows the share of a task that is done, while it lives.
class ProgressLine {
  public:
    explicit ProgressLine(std::string task) : task_(std::move(task)) { (*this)(0); }
    ~ProgressLine() { show_progress(""); }
    ProgressLine(const ProgressLine &) = delete;
    ProgressLine &operator=(const ProgressLine &) = delete;

    void operator()(double share) const {
        show_progress(task_ + ": " + std::to_string(static_cast<int>(100 * share)) + "%");
    }

  private:
    std::string task_;
};

} // namespace texq::cli
