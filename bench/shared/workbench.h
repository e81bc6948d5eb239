// A folder in which to run the command and its peers.
#pragma once

#include "bench/shared/contest.h"
#include "io/output_files.h"
#include "io/read_image.h"
#include "io/shared/temporary_folder.h"

namespace texq::bench {

class Workbench : public TemporaryFolder {
  public:
    void save(const char *name, const Pixels &pixels, Container container = Container::exr) const {
        OutputFiles files;
        files.write(folder / name, plain_image({pixels}), {.container = container});
        files.commit();
    }

    [[nodiscard]] Pictures levels(const char *name) const {
        return read_image(folder / name).picture().levels;
    }

    void run(const std::string &command) const {
        if (shell(command, TEXQ_BIN) != 0) {
            throw std::runtime_error(command + " failed");
        }
    }
};

// The tests hold the command to the scalar reference; here the slowest back end vouches for it.
constexpr const char *slowest_way = " --threads 1 --backend portable";

} // namespace texq::bench
