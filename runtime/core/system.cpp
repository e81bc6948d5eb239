#include "runtime/core/system.h"

#include "common/processor.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <thread>

#ifdef _WIN32
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <windows.h>
#else
#include <dlfcn.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#ifdef _MSC_VER
#include <intrin.h>
#elif defined(TEXQ_X86_64)
#include <cpuid.h>
#endif

#ifdef __MINGW32__
// The kernels follow Microsoft's conventions, whose code names this if it uses floats.
extern "C" {
int _fltused = 0;
}
#endif

namespace texq::system {

#ifdef _WIN32

const char *const cuda_driver_file = "nvcuda.dll";
const char *const opencl_driver_file = "OpenCL.dll";

void *allocate_aligned(std::size_t bytes, std::size_t alignment) {
    return _aligned_malloc(bytes, alignment);
}

void release_aligned(void *block) {
    _aligned_free(block);
}

int allowed_cpus() {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    // A mask covers one group of 64, so it is read only where it forbids some.
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present) {
        return std::max(1, std::popcount(allowed));
    }
    return std::max(1, static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)));
}

std::int64_t process_id() {
    return GetCurrentProcessId();
}

void *open_driver(const char *file, std::string &failure) {
    // These folders leave out the current one, where anyone may have put a file of that name.
    void *const library = LoadLibraryExA(file, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (library == nullptr) {
        const DWORD error = GetLastError();
        failure = std::string(file) + " did not load, with Windows error " + std::to_string(error);
    }
    return library;
}

void *find_in_driver(void *library, const char *name) {
    return reinterpret_cast<void *>(GetProcAddress(static_cast<HMODULE>(library), name));
}

#else

const char *const cuda_driver_file = "libcuda.so.1";
const char *const opencl_driver_file = "libOpenCL.so.1";

void *allocate_aligned(std::size_t bytes, std::size_t alignment) {
    void *block = nullptr;
#ifdef __linux__
    // A rotated read crosses a small page with every row, so large blocks ask for huge pages.
    if (constexpr std::size_t huge_page = std::size_t{2} << 20; bytes >= huge_page) {
        if (posix_memalign(&block, huge_page, bytes) != 0) {
            return nullptr;
        }
        madvise(block, bytes, MADV_HUGEPAGE);
        return block;
    }
#endif
    return posix_memalign(&block, alignment, bytes) == 0 ? block : nullptr;
}

void release_aligned(void *block) {
    std::free(block);
}

int allowed_cpus() {
#ifdef __wasm__
    return 1;
#elif defined(__linux__)
    cpu_set_t mask;
    // It fails on a machine with more CPUs than a cpu_set_t holds.
    return sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : CPU_SETSIZE;
#else
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
#endif
}

std::int64_t process_id() {
    return getpid();
}

void *open_driver(const char *file, std::string &failure) {
    void *const library = dlopen(file, RTLD_NOW);
    if (library == nullptr) {
        failure = dlerror();
    }
    return library;
}

void *find_in_driver(void *library, const char *name) {
    return dlsym(library, name);
}

#endif

#ifdef TEXQ_X86_64

namespace {

struct Leaf {
    std::uint32_t eax, ebx, ecx, edx;
};

// __builtin_cpu_supports() needs a runtime library that Microsoft's tools do not link.
#ifdef _MSC_VER
Leaf cpuid_leaf(int number) {
    std::array<int, 4> words{};
    __cpuidex(words.data(), number, 0);
    return std::bit_cast<Leaf>(words);
}

[[gnu::target("xsave")]] std::uint32_t saved_registers() {
    return static_cast<std::uint32_t>(_xgetbv(0));
}
#else
Leaf cpuid_leaf(int number) {
    Leaf leaf{};
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
    return leaf;
}

std::uint32_t saved_registers() {
    std::uint32_t low = 0;
    asm volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

X86Features ask_the_processor() {
    constexpr std::uint32_t fma_osxsave_avx_f16c = 1U << 12 | 1U << 27 | 1U << 28 | 1U << 29;
    constexpr std::uint32_t avx2_bmi2 = 1U << 5 | 1U << 8;
    constexpr std::uint32_t f_dq_cd_bw_vl = 1U << 16 | 1U << 17 | 1U << 28 | 1U << 30 | 1U << 31;
    constexpr std::uint32_t vbmi = 1U << 1;
    constexpr std::uint32_t xmm_ymm = 0x06;
    constexpr std::uint32_t masks_zmm = 0xE0;
    const auto has = [](std::uint32_t word, std::uint32_t bits) { return (word & bits) == bits; };

    if (cpuid_leaf(0).eax < 7 || !has(cpuid_leaf(1).ecx, fma_osxsave_avx_f16c)) {
        return {};
    }
    const Leaf extended = cpuid_leaf(7);
    const std::uint32_t saved = saved_registers();
    const bool avx2 = has(saved, xmm_ymm) && has(extended.ebx, avx2_bmi2);
    const bool avx512 = avx2 && has(saved, masks_zmm) && has(extended.ebx, f_dq_cd_bw_vl);
    return {avx2, avx512, avx512 && has(extended.ecx, vbmi)};
}

} // namespace

const X86Features &x86_features() {
    // A virtual machine takes tens of microseconds over each question.
    static const X86Features features = ask_the_processor();
    return features;
}

#endif

} // namespace texq::system
