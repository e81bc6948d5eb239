#include "output_files.h"

#include "exr_file.h"
#include "png_file.h"

#include <unistd.h>

namespace texq {

namespace fs = std::filesystem;

OutputFiles::~OutputFiles() {
    for (const Staged &file : staged_) {
        std::error_code ignored;
        fs::remove(file.temporary, ignored);
    }
}

void OutputFiles::write(const fs::path &path, Container container, std::span<const Pixels> levels,
                        const Tags &tags, bool chain) {
    try {
        // Renaming onto a link would replace the link instead of the file that it points to.
        const fs::path target = fs::is_symlink(path) ? fs::weakly_canonical(path) : path;
        if (fs::is_directory(target)) {
            throw std::system_error(EISDIR, std::generic_category());
        }
        const std::string name =
            ".texq-" + std::to_string(getpid()) + "-" + std::to_string(staged_.size()) + ".tmp";
        staged_.push_back({target.parent_path() / name, target});
        std::ofstream out(staged_.back().temporary, std::ios::binary);
        if (out && container == Container::png) {
            write_png(out, levels.front(), tags);
        } else if (out) {
            write_exr(out, path, levels, tags, chain);
        }
        if (out) {
            out.close();
        }
        if (!out) {
            throw std::system_error(errno, std::generic_category());
        }
    } catch (const std::exception &failure) {
        throw std::runtime_error("cannot write " + path.string() + ": " + failure.what());
    }
}

void OutputFiles::commit() {
    for (const Staged &file : staged_) {
        fs::rename(file.temporary, file.path);
    }
    staged_.clear();
}

} // namespace texq
