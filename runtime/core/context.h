#pragma once

#include "runtime/core/allocator.h"
#include "runtime/core/arguments.h"
#include "runtime/core/backends.h"
#include "runtime/core/thread_pool.h"

namespace texq {

// Enough work to be worth waking a thread for.
constexpr int task_samples = 16384;

constexpr std::int64_t pieces(std::int64_t whole, std::int64_t piece) {
    return (whole + piece - 1) / piece;
}

struct Log {
    decltype(texq_context_options::log) write = nullptr;
    void *user = nullptr;

    void operator()(std::int32_t level, const char *message) const {
        if (write != nullptr) {
            write(user, level, message);
        }
    }
};

struct Context {
    explicit Context(const texq_context_options &options);

    Context &for_meshes() {
        if (gpu) {
            refuse(TEXQ_ERROR_UNSUPPORTED, "meshes need a CPU back end, not '", backend.name, "'");
        }
        return *this;
    }

    // Calls rows(first, end) over bands that together cover an image.
    template <typename Rows> void for_each_band(int width, int height, const Rows &rows) {
        static_assert(task_samples % span_samples == 0, "upright spans must not cross bands");
        const int band = static_cast<int>(pieces(task_samples, width));
        threads.for_each(pieces(height, band), [&](std::int64_t index) {
            const int first = static_cast<int>(index) * band;
            rows(first, std::min(first + band, height));
        });
    }

    const Backend &backend;
    Kernels kernels; // the CPU's, as a copy, which the tuner changes
    Allocator allocator;
    ThreadPool threads;
    Scratch scratch;
    Log log;
    std::unique_ptr<GpuBackend> gpu; // null on a CPU back end
};

} // namespace texq

struct texq_context : texq::Context {
    using Context::Context;
};
