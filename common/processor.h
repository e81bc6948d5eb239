// What compilers spell differently: the kind of processor, and a prefetch.
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define TEXQ_X86_64
#include <xmmintrin.h>
#endif

namespace texq {

inline void prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    _mm_prefetch(static_cast<const char *>(address), _MM_HINT_T0);
#endif
}

} // namespace texq
