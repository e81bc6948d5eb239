// Takes the place of gpu/ in a library that has no GPU back end.
#include "runtime/core/backends.h"

namespace texq {

std::span<const Backend> gpu_backends() {
    return {};
}

} // namespace texq
