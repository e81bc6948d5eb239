// The corpus and a PNG writer, for the page's worker. Each result lasts until the next call.
#include "corpus/library_engine.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace {

std::vector<std::byte> result;

} // namespace

extern "C" {

std::size_t result_size() {
    return result.size();
}

// Null past the last.
const char *corpus_name(std::size_t section) {
    const auto all = texq::corpus::sections();
    return section < all.size() ? all[section].name : nullptr;
}

const char *corpus_sha256(std::size_t section) {
    return texq::corpus::sections()[section].sha256;
}

const std::byte *corpus_bytes(std::size_t section) {
    using namespace texq;
    const ContextHandle context = make_context(nullptr, 1);
    result = corpus::sections()[section].run(*corpus::library_engine(context.get(), 0));
    return result.data();
}

// A canvas would premultiply the texels on their way out. It gives null if memory runs out.
const std::byte *png_bytes(const void *texels, int width, int height, int channels) {
    const auto keep = [](void * /*unused*/, void *file, int bytes) {
        result.assign(static_cast<std::byte *>(file), static_cast<std::byte *>(file) + bytes);
    };
    const int written = stbi_write_png_to_func(keep, nullptr, width, height, channels, texels, 0);
    return written == 0 ? nullptr : result.data();
}
}
