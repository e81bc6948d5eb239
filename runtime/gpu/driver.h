#pragma once

#include "runtime/core/error.h"

#include <dlfcn.h>

namespace texq {

// A driver's library, opened when it is first asked for, so that libtexq loads without one. It
// stays open, since drivers keep threads of their own.
class Driver {
  public:
    Driver(const char *backend, const char *file)
        : backend_(backend), library_(dlopen(file, RTLD_NOW)) {
        if (library_ == nullptr) {
            unusable(dlerror());
        }
    }

    template <typename Function> Function *find(const char *name) const {
        void *const symbol = dlsym(library_, name);
        if (symbol == nullptr) {
            unusable("its driver lacks ", name);
        }
        return reinterpret_cast<Function *>(symbol);
    }

    template <typename... Parts> [[noreturn]] void unusable(const Parts &...cause) const {
        refuse(TEXQ_ERROR_UNSUPPORTED, "back end '", backend_, "' is not usable here: ", cause...);
    }

  private:
    const char *backend_;
    void *library_;
};

} // namespace texq
