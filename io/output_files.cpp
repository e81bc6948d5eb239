#include "io/output_files.h"

#include "io/picture/codecs.h"
#include "io/shared/parallel.h"

#include <ImfThreading.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <unistd.h>

#include <map>

namespace texq {

namespace fs = std::filesystem;

namespace {

fs::path temporary_beside(const fs::path &path) {
    static std::atomic<int> count = 0;
    return path.parent_path() /
           (".texq-" + std::to_string(getpid()) + "-" + std::to_string(count++) + ".tmp");
}

Strings encode(std::ofstream &out, const fs::path &temporary, const fs::path &path,
               const ImageFile &image, const WriteOptions &options) {
    switch (options.container) {
    case Container::png:
        return write_png(out, image, options);
    case Container::tiff:
        return write_tiff(temporary, image, options);
    case Container::ktx2:
        return write_ktx2(out, image, options);
    case Container::dds:
        return write_dds(out, image, options);
    default:
        return write_exr(out, path, image, options);
    }
}

} // namespace

std::optional<Container> container_for(const fs::path &path) {
    const std::map<std::string, Container> by_extension{
        {".png", Container::png},  {".exr", Container::exr},   {".tx", Container::tiff},
        {".tif", Container::tiff}, {".tiff", Container::tiff}, {".ktx2", Container::ktx2},
        {".dds", Container::dds}};
    const auto found = by_extension.find(boost::to_lower_copy(path.extension().string()));
    return found == by_extension.end() ? std::nullopt : std::optional(found->second);
}

OutputFiles::~OutputFiles() {
    for (const Staged &file : staged_) {
        std::error_code ignored;
        fs::remove(file.temporary, ignored);
    }
}

template <typename Fill> void OutputFiles::stage(const fs::path &path, const Fill &fill) {
    try {
        // Renaming onto a link would replace the link instead of the file that it points to.
        const fs::path target = fs::is_symlink(path) ? fs::weakly_canonical(path) : path;
        if (fs::is_directory(target)) {
            throw std::system_error(EISDIR, std::generic_category());
        }
        staged_.push_back({temporary_beside(target), target});
        std::ofstream out(staged_.back().temporary, std::ios::binary);
        if (out) {
            fill(out, staged_.back().temporary);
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

Strings OutputFiles::write(const fs::path &path, const ImageFile &image,
                           const WriteOptions &options) {
    Strings remarks;
    stage(path, [&](std::ofstream &out, const fs::path &temporary) {
        remarks = encode(out, temporary, path, image, options);
    });
    return remarks;
}

void OutputFiles::write_text(const fs::path &path, const std::string &text) {
    stage(path, [&](std::ofstream &out, const fs::path & /*temporary*/) { out << text; });
}

void OutputFiles::commit() {
    for (const Staged &file : staged_) {
        fs::rename(file.temporary, file.path);
    }
    staged_.clear();
}

bool is_written_by(const fs::path &path, const std::string &software) {
    // Every writer puts the text in a header, or in TIFF's last directory.
    constexpr std::streamoff reach = 1 << 18;
    std::ifstream in(path, std::ios::binary | std::ios::ate);
    const std::streamoff size = in.tellg();
    std::string bytes(std::clamp<std::streamoff>(size, 0, reach), '\0');
    return std::ranges::any_of(std::array<std::streamoff, 2>{0, size - std::ssize(bytes)},
                               [&](std::streamoff start) {
                                   return in.seekg(start).read(bytes.data(), std::ssize(bytes)) &&
                                          bytes.find(software) != std::string::npos;
                               });
}

void set_exr_threads(int threads) {
    // OpenEXR counts workers, and has the caller wait for them.
    threads = thread_count(threads);
    Imf::setGlobalThreadCount(threads > 1 ? threads : 0);
}

} // namespace texq
