// A context's kernels by their names in generators/manifest.cmake, and counts of their calls.
#pragma once

#include "io/shared/library.h"
#include "runtime/core/context.h"

#include <map>
#include <string>

namespace texq::test {

inline std::vector<ContextHandle> cpu_contexts() {
    std::vector<ContextHandle> contexts;
    for (const std::string_view name : {"avx512", "avx2", "portable", "neon"}) {
        auto options = tagged<texq_context_options>();
        options.backend = name.data();
        options.threads = 1;
        if (texq_context *made = nullptr; texq_context_create(&options, &made) == TEXQ_OK) {
            contexts.emplace_back(made);
        }
    }
    return contexts;
}

// While it lives, every kernel of a context counts its calls.
class KernelTable {
  public:
    explicit KernelTable(texq_context &context) : live_(context.kernels), original_(live_) {
        using enum TexelType;
        Kernels &table = live_;
// Each kernel gets a function of its own.
#define setter(slot) watch<__LINE__>(slot)
        slots_ = {
#include "kernel_slots.inc"
        };
#undef setter
    }
    ~KernelTable() { live_ = original_; }
    KernelTable(const KernelTable &) = delete;
    KernelTable &operator=(const KernelTable &) = delete;

    // Those that start in this way.
    [[nodiscard]] std::vector<std::string> names(const std::string &start) const {
        std::vector<std::string> found;
        for (const auto &slot : slots_) {
            if (slot.first.starts_with(start)) {
                found.push_back(slot.first);
            }
        }
        return found;
    }

    [[nodiscard]] int calls(const std::string &start) const {
        int total = 0;
        for (const std::string &name : names(start)) {
            total += *slots_.at(name).calls;
        }
        return total;
    }

    template <typename Kernel> Kernel *&slot(const std::string &name) {
        return *static_cast<Kernel **>(slots_.at(name).place);
    }

  private:
    struct Slot {
        void *place;
        int *calls;
    };

    template <int Line, typename... Arguments> static Slot watch(int (*&slot)(Arguments...)) {
        static int (*real)(Arguments...) = nullptr;
        static int calls = 0;
        real = slot;
        calls = 0;
        slot = [](Arguments... arguments) {
            ++calls;
            return real(arguments...);
        };
        return {static_cast<void *>(&slot), &calls};
    }

    Kernels &live_;
    Kernels original_;
    std::map<std::string, Slot> slots_;
};

} // namespace texq::test
