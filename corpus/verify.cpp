#include "corpus/verify.h"

#include "common/float_control.h"
#include "corpus/library_engine.h"

#include <iomanip>
#include <utility>

namespace texq::corpus {

namespace {

struct Conditions {
    int threads;
    unsigned float_modes;
    const char *name;
};

[[maybe_unused]] constexpr unsigned flushing = float_control::usual | float_control::flush_to_zero;
constexpr std::array all_conditions{
    Conditions{1, float_control::usual, "1 thread"},
#ifndef __wasm__ // which has neither threads nor modes
    Conditions{2, flushing | float_control::round_up,
               "2 threads, flushing to zero and rounding up"},
    Conditions{7, flushing | float_control::round_down,
               "7 threads, flushing to zero and rounding down"},
#endif
};

std::ostream &start_line(std::ostream &out, const std::string &backend, const char *section) {
    return out << std::left << std::setw(10) << backend << std::setw(16) << section;
}

bool verify_backend(const std::string &backend, std::span<const Section> wanted, const Hash &hash,
                    std::ostream &out) {
    std::array<ContextHandle, all_conditions.size()> contexts;
    for (std::size_t index = 0; index < contexts.size(); ++index) {
        contexts[index] = make_context(backend.c_str(), all_conditions[index].threads);
    }
    bool all_right = true;
    for (const Section &section : wanted) {
        if (is_gpu(backend) && !section.runs_on_gpu) {
            start_line(out, backend, section.name) << "skipped: this work runs on the CPU\n";
            continue;
        }
        std::string found;
        std::string outcome = "ok";
        for (std::size_t index = 0; index < contexts.size() && outcome == "ok"; ++index) {
            const Conditions &conditions = all_conditions[index];
            found =
                hash(section.run(*library_engine(contexts[index].get(), conditions.float_modes)));
            if (found != section.sha256) {
                outcome =
                    std::string("DIFFERS with ") + conditions.name + ", from " + section.sha256;
                all_right = false;
            }
        }
        start_line(out, backend, section.name) << found << "  " << outcome << '\n' << std::flush;
    }
    return all_right;
}

} // namespace

bool verify(const std::string &backend, std::span<const Section> wanted, const Hash &hash,
            std::ostream &out) {
    std::vector<std::string> usable{backend};
    if (backend == "auto") {
        usable.clear();
        for (int index = 0; const char *name = texq_backend_name(index); ++index) {
            usable.emplace_back(name);
        }
    }
    bool all_right = !usable.empty();
    for (const std::string &name : usable) {
        all_right = verify_backend(name, wanted, hash, out) && all_right;
    }
    for (const char *name : known_backends) {
        if (backend == "auto" && std::count(usable.begin(), usable.end(), name) == 0) {
            start_line(out, name, "all") << "skipped: not usable here\n";
        }
    }
    out << "Each hash was made with";
    for (const char *before = ": "; const Conditions &conditions : all_conditions) {
        out << std::exchange(before, "; ") << conditions.name;
    }
    out << ".\n";
    return all_right;
}

} // namespace texq::corpus
