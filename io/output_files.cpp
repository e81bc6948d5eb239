#include "io/output_files.h"

#include "io/fit_tags.h"
#include "io/picture/codecs.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <map>

namespace texq {

namespace fs = std::filesystem;

namespace {

Strings encode(std::ofstream &out, const fs::path &temporary, const fs::path &path,
               const ImageFile &image, const WriteOptions &options) {
    switch (options.container) {
    case Container::png:
        return write_png(out, image, options);
    case Container::jpeg:
        return write_jpeg(out, image, options);
    case Container::webp:
        return write_webp(out, image, options);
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
        {".dds", Container::dds},  {".jpg", Container::jpeg},  {".jpeg", Container::jpeg},
        {".webp", Container::webp}};
    const auto found = by_extension.find(boost::to_lower_copy(path.extension().string()));
    return found == by_extension.end() ? std::nullopt : std::optional(found->second);
}

void check_output_size(Container container, std::int64_t width, std::int64_t height) {
    const int longest = container == Container::jpeg ? 65500 : 16383;
    if (is_for_delivery(container) && std::max(width, height) > longest) {
        throw std::runtime_error("the output is " + size_text(width, height) + ", and " +
                                 (container == Container::jpeg ? "JPEG" : "WebP") + "'s limit is " +
                                 std::to_string(longest) + " pixels a side");
    }
}

template <typename Fill> void OutputFiles::stage(const fs::path &path, const Fill &fill) {
    try {
        const fs::path temporary = staged_.emplace_back(path).temporary();
        // With `in`, it does not make the file again if a signal has just removed it.
        std::ofstream out(temporary, std::ios::binary | std::ios::in);
        if (out) {
            fill(out, temporary);
        }
        if (out) {
            out.close();
        }
        if (!out) {
            throw std::system_error(errno, std::generic_category());
        }
    } catch (const std::bad_alloc &) {
        throw std::runtime_error("cannot write " + path.string() + ": out of memory");
    } catch (const PieceFailure &) {
        throw;
    } catch (const std::exception &failure) {
        throw std::runtime_error("cannot write " + path.string() + ": " + failure.what());
    }
}

Strings OutputFiles::write(const fs::path &path, ImageFile image, const WriteOptions &options) {
    const Pixels &base = image.picture().levels.front();
    check_output_size(options.container, base.width, base.height);
    Strings remarks = fit_tags(image.parts.front().tags, base, options);
    stage(path, [&](std::ofstream &out, const fs::path &temporary) {
        std::ranges::move(encode(out, temporary, path, image, options),
                          std::back_inserter(remarks));
    });
    return remarks;
}

void OutputFiles::write_text(const fs::path &path, const std::string &text) {
    stage(path, [&](std::ofstream &out, const fs::path & /*temporary*/) { out << text; });
}

void OutputFiles::commit() {
    StagedFile::commit(staged_);
    staged_.clear();
}

} // namespace texq
