// Refusals travel as exceptions inside the library; api.cpp turns them into status codes.
#pragma once

#include <texq/texq.h>

#include <locale>
#include <sstream>
#include <stdexcept>

namespace texq {

class Refusal : public std::runtime_error {
  public:
    Refusal(texq_status status, const std::string &message)
        : std::runtime_error(message), status_(status) {}

    [[nodiscard]] texq_status status() const { return status_; }

  private:
    texq_status status_;
};

// By value, so that a caller's numbers can stay in registers.
template <typename... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param)
[[noreturn, gnu::cold, gnu::noinline]] void refuse(texq_status status, Parts... parts) {
    std::ostringstream message;
    message.imbue(std::locale::classic());
    (message << ... << parts);
    throw Refusal(status, message.str());
}

} // namespace texq
