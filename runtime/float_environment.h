#pragma once

#include <xmmintrin.h>

namespace texq {

// While it lives, floats round to nearest, keep their denormals and raise no traps, whatever the
// caller had set. Worker threads inherit this from the call that starts them.
class DefaultFloatEnvironment {
  public:
    DefaultFloatEnvironment() {
        if (differs()) {
            _mm_setcsr(defaults);
        }
    }
    ~DefaultFloatEnvironment() {
        if (differs()) {
            _mm_setcsr(callers_);
        }
    }
    DefaultFloatEnvironment(const DefaultFloatEnvironment &) = delete;
    DefaultFloatEnvironment &operator=(const DefaultFloatEnvironment &) = delete;

  private:
    static constexpr unsigned defaults = 0x1F80;
    static constexpr unsigned sticky_flags = 0x3F;

    // Writing the register is slow enough to show in a batch of 64.
    [[nodiscard]] bool differs() const { return (callers_ & ~sticky_flags) != defaults; }

    unsigned callers_ = _mm_getcsr();
};

} // namespace texq
