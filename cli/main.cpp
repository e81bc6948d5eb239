#include "cli/job/console.h"
#include "cli/job/options.h"
#include "io/staged_file.h"

#include <iostream>

namespace {

int fail(int status, const std::string &message) {
    texq::cli::say(message);
    return status;
}

} // namespace

int main(int argc, char **argv) {
    using namespace texq::cli;
    texq::remove_staged_files_on_signals();
    try {
        Options options;
        if (const Command command = parse_arguments(argc, argv, options)) {
            command(options);
        }
        return std::cout.flush() ? 0 : fail(1, "cannot write to standard output");
    } catch (const UsageError &failure) {
        return fail(2, failure.what());
    } catch (const std::bad_alloc &) {
        return fail(1, "out of memory");
    } catch (const std::exception &failure) {
        return fail(1, failure.what());
    }
}
