// texq-check: certifies a machine.
#include "check/gpu_rows.h"
#include "check/sha256.h"
#include "corpus/verify.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

int run(int argc, char **argv) {
    using namespace texq;
    CLI::App app(
        "Checks that each back end here gives texq's committed bytes, and times the GPUs.");
    std::string backend = "auto";
    bool untimed = false;
    app.add_option("--backend", backend, "Check only this one");
    app.add_flag("--no-timing", untimed, "Leave out the GPU timings");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError &failure) {
        return app.exit(failure) == 0 ? 0 : 2;
    }
    std::cout << "texq " << texq_version() << '\n';
    bool passed = corpus::verify(backend, corpus::sections(), hex_sha256, std::cout);
    for (int index = 0; const char *name = texq_backend_name(index); ++index) {
        if (!untimed && corpus::is_gpu(name) && (backend == "auto" || backend == name)) {
            passed = time_gpu_rows(name, std::cout) && passed;
        }
    }
    std::cout << (passed ? "PASSED\n" : "FAILED\n");
    return passed ? 0 : 1;
}

} // namespace

int main(int argc, char **argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "texq-check: %s\n", failure.what());
        return 1;
    }
}
