#include "bench/substitution.h"

#include "runtime/gpu/gpu.h"

#include <dlfcn.h>

#include <map>

namespace texq::bench {

namespace {

using Setter = std::function<void(const std::string &)>;

// The library stays loaded until the process ends.
template <typename Kernel> Setter setter(Kernel *&slot) {
    return [&slot](const std::string &path) {
        void *const library = dlopen(path.c_str(), RTLD_NOW);
        const char *const entry = std::is_same_v<Kernel, DeviceKernels::Kernel>
                                      ? "texq_candidate_argv"
                                      : "texq_candidate";
        void *const kernel = library == nullptr ? nullptr : dlsym(library, entry);
        if (kernel == nullptr) {
            throw std::runtime_error(dlerror());
        }
        slot = reinterpret_cast<Kernel *>(kernel);
    };
}

Setter setter(int &choice) {
    return [&choice](const std::string &number) { choice = std::stoi(number); };
}

std::map<std::string, Setter> setters(Kernels &table) {
    using enum TexelType;
    return {
        {"tile_width", setter(table.traversal.tile_width)},
        {"map_tile_width", setter(table.traversal.map_tile_width)},
        {"footprint_tile_width", setter(table.traversal.footprint_tile_width)},
        {"patch_width", setter(table.traversal.patch_width)},
        {"permutes", setter(table.traversal.permutes)},
        {"levels_per_pass", setter(table.traversal.levels_per_pass)},
#include "kernel_slots.inc"
    };
}

std::map<std::string, Setter> setters(DeviceKernels &table) {
    using enum TexelType;
    return {
#include "device_slots.inc"
    };
}

template <typename Table>
std::function<void()> changing(Table &live, const std::vector<std::string> &changes) {
    Table table = live;
    const std::map<std::string, Setter> slots = setters(table);
    for (const std::string &change : changes) {
        const std::size_t equals = change.find('=');
        const auto slot = slots.find(change.substr(0, equals));
        if (slot == slots.end()) {
            throw std::runtime_error("'" + change + "' names no kernel or traversal choice");
        }
        slot->second(change.substr(equals + 1));
    }
    return [&live, table] { live = table; };
}

} // namespace

std::function<void()> substitution(texq_context *context, const std::vector<std::string> &changes) {
    return context->gpu ? changing(Gpu::of(*context).kernels, changes)
                        : changing(context->kernels, changes);
}

} // namespace texq::bench
