// The register that holds a thread's rounding and flush-to-zero modes.
#pragma once

#include "common/processor.h"

namespace texq {

namespace float_control {

#ifdef TEXQ_X86_64
constexpr unsigned usual = 0x1F80;
constexpr unsigned flush_to_zero = 0x8040;
constexpr unsigned round_up = 0x4000;
constexpr unsigned round_down = 0x2000;
constexpr unsigned sticky_flags = 0x3F;
inline unsigned read() {
    return _mm_getcsr();
}
inline void write(unsigned bits) {
    _mm_setcsr(bits);
}
#elif defined(__aarch64__)
constexpr unsigned usual = 0;
constexpr unsigned flush_to_zero = 1 << 24;
constexpr unsigned round_up = 1 << 22;
constexpr unsigned round_down = 1 << 23;
constexpr unsigned sticky_flags = 0;
inline unsigned read() {
    unsigned long bits = 0;
    asm volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
inline void write(unsigned long bits) {
    asm volatile("msr fpcr, %0" : : "r"(bits) : "memory");
}
#elif defined(__wasm__)
// WebAssembly has no modes.
constexpr unsigned usual = 0;
constexpr unsigned flush_to_zero = 0;
constexpr unsigned round_up = 0;
constexpr unsigned round_down = 0;
constexpr unsigned sticky_flags = 0;
inline unsigned read() {
    return usual;
}
inline void write(unsigned /*bits*/) {}
#endif

} // namespace float_control

class ScopedFloatControl {
  public:
    // Writing the register is slow enough to show in a batch of 64.
    explicit ScopedFloatControl(unsigned wanted)
        : differs_((before_ & ~float_control::sticky_flags) != wanted) {
        if (differs_) {
            float_control::write(wanted);
        }
    }
    ~ScopedFloatControl() {
        if (differs_) {
            float_control::write(before_);
        }
    }
    ScopedFloatControl(const ScopedFloatControl &) = delete;
    ScopedFloatControl &operator=(const ScopedFloatControl &) = delete;

  private:
    unsigned before_ = float_control::read();
    bool differs_;
};

} // namespace texq
