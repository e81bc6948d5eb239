// All that the library asks of the operating system, and of the processor about itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace texq::system {

// Null if there is not enough.
void *allocate_aligned(std::size_t bytes, std::size_t alignment);
void release_aligned(void *block);

// Those that the calling thread may run on.
int allowed_cpus();

// It is another in the child of a fork.
std::int64_t process_id();

// A driver's library, which is never closed. Null leaves the cause in `failure`.
void *open_driver(const char *file, std::string &failure);
void *find_in_driver(void *library, const char *name);
extern const char *const cuda_driver_file;
extern const char *const opencl_driver_file;

// Each counts only if the system also saves its registers.
struct X86Features {
    bool avx2;   // with FMA, F16C and BMI2
    bool avx512; // F, BW, CD, DQ and VL
    bool avx512_vbmi;
};
const X86Features &x86_features();

} // namespace texq::system
