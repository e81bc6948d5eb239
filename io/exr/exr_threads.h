#pragma once

#include "io/shared/parallel.h"

#include <ImfThreading.h>

namespace texq {

// For compressing and decompressing EXR, in the whole process. 0 is as for thread_count().
inline void set_exr_threads(int threads) {
    // OpenEXR counts workers, and has the caller wait for them.
    threads = thread_count(threads);
    try {
        // Its pool survives a thread that fails to start only if it grows by one at a time.
        for (int workers = 1; threads > 1 && workers <= threads; ++workers) {
            Imf::setGlobalThreadCount(workers);
        }
    } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch)
        // Those that did start do the work.
    }
}

} // namespace texq
