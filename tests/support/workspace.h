// A temporary folder in which to run programs as a user would.
#pragma once

#include "io/read_image.h"
#include "io/shared/temporary_folder.h"
#include "tests/support/calls.h"

namespace texq::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

class Workspace : public TemporaryFolder {
  public:
    // A shell command, with the build's programs on the path.
    [[nodiscard]] Outcome run(const std::string &command) const;
    // The output of a command that must succeed.
    std::string succeed(const std::string &command) const;
    // The output of a program for the Python that has scripts/test-requirements.txt.
    std::string python(const std::string &program) const;
    // What `texq sample` prints for the texels of a file's first row, with a space after each.
    [[nodiscard]] std::string first_row(const std::string &arguments, int count = 1) const;
    // Whether a command exits with `status` and a single line that holds `naming`.
    [[nodiscard]] boost::test_tools::predicate_result fails(const std::string &command, int status,
                                                            const std::string &naming) const;

    void save(const std::string &name, const Pixels &pixels, const Tags &tags = {}) const;
    void save_bytes(const std::string &name, const std::string &bytes) const;
    [[nodiscard]] Pixels open(const std::string &name) const;
    [[nodiscard]] std::string bytes_of(const std::string &name) const;
};

} // namespace texq::test
