#include "io/written_file.h"

#include "io/picture/codecs.h"
#include "io/shared/input_file.h"

namespace texq {

namespace {

// These readers check that the file holds every level before they allocate.
bool has_every_level(std::istream &in, decltype(read_dds) &read) {
    try {
        read(in.seekg(0), {.budget = MemoryBudget(1), .stacks = true});
    } catch (const OverBudget &) { // NOLINT(bugprone-empty-catch)
    }
    return true;
}

bool is_whole(std::istream &in, const std::filesystem::path &path, Container container,
              std::string_view tail) {
    switch (container) {
    case Container::png:
        return tail.ends_with("IEND\xAE\x42\x60\x82");
    case Container::jpeg:
        return tail.ends_with("\xFF\xD9");
    case Container::webp:
        return read_plain<std::uint32_t>(in.seekg(4)) + std::uint64_t{8} == length_of(in);
    case Container::tiff:
        return is_whole_tiff(path);
    case Container::exr:
        return is_whole_exr(path);
    default:
        return has_every_level(in, container == Container::dds ? read_dds : read_ktx2);
    }
}

} // namespace

bool is_written_by(const std::filesystem::path &path, Container container,
                   const std::string &software) {
    // Every writer puts the text near one end.
    constexpr std::uint64_t reach = 1 << 18;
    try {
        const std::uint64_t length = file_size(path);
        std::ifstream in(path, std::ios::binary);
        std::string head(std::min(length, reach), '\0');
        std::string tail = head;
        read_bytes(in, head.data(), head.size());
        read_bytes(in.seekg(-std::ssize(tail), std::ios::end), tail.data(), tail.size());
        return (head + tail).find(software) != std::string::npos &&
               is_whole(in, path, container, tail);
    } catch (const std::exception &) {
        // It is absent, damaged or not a regular file.
        return false;
    }
}

} // namespace texq
