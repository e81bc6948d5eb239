#pragma once

#include "runtime/core/error.h"
#include "runtime/core/system.h"

namespace texq {

// A driver's library, opened when it is first asked for, so that libtexq loads without one. It
// stays open, since drivers keep threads of their own.
class Driver {
  public:
    Driver(const char *backend, const char *file) : backend_(backend) {
        std::string failure;
        library_ = system::open_driver(file, failure);
        if (library_ == nullptr) {
            unusable(failure);
        }
    }

    template <typename Function> Function *find(const char *name) const {
        void *const symbol = system::find_in_driver(library_, name);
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
