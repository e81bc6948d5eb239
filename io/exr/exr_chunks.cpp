#include "io/exr/exr_chunks.h"

#include "io/picture/codecs.h"
#include "io/shared/input_file.h"

namespace texq {

namespace {

// OpenEXR gives its words to a callback, and only a code to the caller.
thread_local std::array<char, 256> exr_complaint{};

// Each attribute is a name, a type, a size and a value. An empty name ends a header, and in a file
// of several parts an empty header ends them all. Returns where they end.
std::uint64_t check_attribute_sizes(const std::filesystem::path &path) {
    constexpr std::uint32_t has_parts = 0x1000;
    std::ifstream in(path, std::ios::binary);
    const std::uint64_t length = length_of(in);
    const auto flags = read_plain<std::uint32_t>(in.seekg(4));
    const auto word = [&] {
        std::array<char, 256> letters{};
        if (!in.getline(letters.data(), letters.size(), '\0')) {
            throw std::runtime_error("the file is truncated or damaged: its header has no end");
        }
        return std::string(letters.data());
    };
    for (std::string name = word(); !name.empty();) {
        word();
        const auto bytes = read_plain<std::uint32_t>(in);
        if (bytes > length - in.tellg()) {
            throw std::runtime_error(
                "the file is truncated or damaged: it is too short for its attribute " + name);
        }
        in.seekg(bytes, std::ios::cur);
        name = word();
        name = name.empty() && (flags & has_parts) != 0 ? word() : name;
    }
    return in.tellg();
}

exr_chunk_info_t plausible(const exr_chunk_info_t &chunk) {
    if (chunk.compression <= EXR_COMPRESSION_ZIP &&
        chunk.unpacked_size / deflate_ratio > chunk.packed_size) {
        refuse_chunk();
    }
    return chunk;
}

} // namespace

void require_exr(exr_result_t result) {
    if (result != EXR_ERR_SUCCESS) {
        throw std::runtime_error(std::string("the file is truncated or damaged: ") +
                                 exr_complaint.data());
    }
}

void refuse_chunk() {
    throw std::runtime_error(
        "the file is damaged: a chunk of its pixels has another size than its header says");
}

ExrChunks::ExrChunks(const std::filesystem::path &path)
    : path_(path), headers_end_(check_attribute_sizes(path)) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = [](exr_const_context_t /*file*/, exr_result_t /*code*/,
                                   const char *message) {
        std::snprintf(exr_complaint.data(), exr_complaint.size(), "%s", message);
    };
    exr_context_t file = nullptr;
    require_exr(exr_start_read(&file, path.c_str(), &settings));
    file_.reset(file, [](exr_context_t open) { exr_finish(&open); });
}

int ExrChunks::parts() const {
    int count = 0;
    require_exr(exr_get_count(file_.get(), &count));
    return count;
}

ExrChunks::TileGrid ExrChunks::grid_of(int part, int across, int down) const {
    TileGrid grid{};
    require_exr(exr_get_level_sizes(file_.get(), part, across, down, &grid.width, &grid.height));
    require_exr(
        exr_get_tile_sizes(file_.get(), part, across, down, &grid.tile_width, &grid.tile_height));
    return grid;
}

// OpenEXR 3.1.5 looks in the wrong place in the table of offsets for these.
void ExrChunks::find_rip_tiles(int part, int across, int down, int levels_across,
                               List &chunks) const {
    std::int64_t entry = 0;
    for (int earlier = 0; earlier < part; ++earlier) {
        int count = 0;
        require_exr(exr_get_chunk_count(file_.get(), earlier, &count));
        entry += count;
    }
    for (int level = 0; level < down * levels_across + across; ++level) {
        entry += grid_of(part, level % levels_across, level / levels_across).tiles();
    }
    const TileGrid grid = grid_of(part, across, down);
    std::ifstream in(path_, std::ios::binary);
    const std::uint64_t length = length_of(in);
    for (std::int64_t tile = 0; tile < grid.tiles(); ++tile) {
        const auto offset = read_plain<std::int64_t>(
            in.seekg(static_cast<std::streamoff>(headers_end_) + 8 * (entry + tile)));
        // The part's number if there are several, the tile's place and level, and then its size.
        const auto packed_bytes =
            read_plain<std::uint32_t>(in.seekg(offset).ignore(parts() > 1 ? 20 : 16));
        exr_chunk_info_t chunk = chunks.front();
        chunk.width =
            std::min<int>(grid.tile_width,
                          grid.width - static_cast<int>(tile % grid.columns()) * grid.tile_width);
        chunk.height =
            std::min<int>(grid.tile_height,
                          grid.height - static_cast<int>(tile / grid.columns()) * grid.tile_height);
        chunk.level_x = across;
        chunk.level_y = down;
        chunk.data_offset = in.tellg();
        chunk.packed_size = packed_bytes;
        chunk.unpacked_size = chunk.unpacked_size / chunks.front().width / chunks.front().height *
                              chunk.width * chunk.height;
        check_claim(grid.width, grid.height, chunk.data_offset + packed_bytes, length);
        chunks.push_back(plausible(chunk));
    }
}

void ExrChunks::find_tiles(int part, int levels, List &chunks) const {
    int levels_across = 0;
    int levels_down = 0;
    exr_tile_level_mode_t mode = EXR_TILE_ONE_LEVEL;
    require_exr(exr_get_tile_levels(file_.get(), part, &levels_across, &levels_down));
    require_exr(exr_get_tile_descriptor(file_.get(), part, nullptr, nullptr, &mode, nullptr));
    for (int level = 0; level < std::min(levels, std::max(levels_across, levels_down)); ++level) {
        const int across = std::min(level, levels_across - 1);
        const int down = std::min(level, levels_down - 1);
        if (mode == EXR_TILE_RIPMAP_LEVELS && level > 0) {
            find_rip_tiles(part, across, down, levels_across, chunks);
            continue;
        }
        const TileGrid grid = grid_of(part, across, down);
        for (std::int64_t tile = 0; tile < grid.tiles(); ++tile) {
            chunks.push_back(find_tile(part, static_cast<int>(tile % grid.columns()),
                                       static_cast<int>(tile / grid.columns()), across, down));
        }
    }
}

exr_chunk_info_t ExrChunks::find_tile(int part, int column, int row, int across, int down) const {
    exr_chunk_info_t chunk{};
    require_exr(exr_read_tile_chunk_info(file_.get(), part, column, row, across, down, &chunk));
    return plausible(chunk);
}

ExrChunks::List ExrChunks::find_rows(int part, int first, int count) const {
    exr_attr_box2i_t window{};
    int rows = 0;
    require_exr(exr_get_data_window(file_.get(), part, &window));
    require_exr(exr_get_scanlines_per_chunk(file_.get(), part, &rows));
    const std::int64_t top = window.min.y;
    const std::int64_t last = std::min<std::int64_t>(top + first + count - 1, window.max.y);
    List chunks;
    for (std::int64_t y = top + std::int64_t{(first + rows - 1) / rows} * rows; y <= last;
         y += rows) {
        exr_chunk_info_t chunk{};
        require_exr(exr_read_scanline_chunk_info(file_.get(), part, static_cast<int>(y), &chunk));
        chunks.push_back(plausible(chunk));
    }
    return chunks;
}

ExrChunks::List ExrChunks::find(int part, int levels) const {
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    require_exr(exr_get_storage(file_.get(), part, &storage));
    if (storage != EXR_STORAGE_TILED) {
        return find_rows(part, 0, INT_MAX);
    }
    List chunks;
    find_tiles(part, levels, chunks);
    return chunks;
}

bool is_whole_exr(const std::filesystem::path &path) {
    const ExrChunks file(path);
    const std::uint64_t length = file_size(path);
    for (int part = 0; part < file.parts(); ++part) {
        for (const exr_chunk_info_t &chunk : file.find(part, INT_MAX)) {
            if (chunk.data_offset + chunk.packed_size > length) {
                return false;
            }
        }
    }
    return true;
}

} // namespace texq
