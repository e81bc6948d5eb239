#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

namespace texq {

// A folder to run programs in, which goes when this does.
class TemporaryFolder {
  public:
    TemporaryFolder() {
        std::string name = std::filesystem::temp_directory_path() / "texq-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), name);
        }
        folder = name;
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }
    TemporaryFolder(const TemporaryFolder &) = delete;
    TemporaryFolder &operator=(const TemporaryFolder &) = delete;

    // The exit status of a command, which finds the programs in `bin` first.
    int shell(const std::string &command, const char *bin) const {
        // Paths travel as variables, so that no character in them means anything to the shell.
        setenv("TEXQ_BIN", bin, 1);
        setenv("FOLDER", folder.c_str(), 1);
        const std::string script = R"(cd "$FOLDER" && PATH="$TEXQ_BIN:$PATH" && )" + command;
        return WEXITSTATUS(std::system(script.c_str())); // NOLINT(bugprone-command-processor)
    }

    std::filesystem::path folder;
};

} // namespace texq
