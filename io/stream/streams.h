// What all the images that are read a piece at a time share: a cache, open files and some disk.
#pragma once

#include "io/shared/deferred.h"
#include "io/stream/open_files.h"

#include <set>

namespace texq {

// It keeps alive all that it reads.
using SharedTexture = std::shared_ptr<texq_texture>;

class Streams {
  public:
    static constexpr int usual_open_files = 100;

    struct Settings {
        int open_files = usual_open_files;
        // Where texels that come in rows are kept as tiles. Without it, they are read whole.
        std::filesystem::path folder{};
        std::uint64_t band_bytes = UINT64_MAX; // the most that such rows should take at once
        std::uint64_t largest_cache = UINT64_MAX;
    };

    // It is called once, when the first texture is made, with the least that its tiles need.
    using MakeCache = std::function<std::shared_ptr<texq_cache>(std::uint64_t bytes)>;

    Streams(MakeCache make_cache, const Settings &settings)
        : files(settings.open_files), make_cache_(std::move(make_cache)), settings_(settings) {}

    // Whether tiled() can take tiles of that size.
    [[nodiscard]] bool takes_tiles(std::int64_t width, std::int64_t height,
                                   std::size_t texel_bytes) const;
    [[nodiscard]] bool takes_rows() const { return !settings_.folder.empty(); }
    [[nodiscard]] std::uint64_t band_bytes() const { return settings_.band_bytes; }

    // These three are for one thread at a time, unless there is no folder.

    // A tiled one, of deferred levels.
    [[nodiscard]] SharedTexture texture(const std::vector<Pixels> &levels);
    // As from_tiles(), but those that are too large for the cache are read only once.
    [[nodiscard]] Pixels tiled(int width, int height, const Supply &tiles);
    // For an image that must be asked for whole rows, in order and once. They go to a file with no
    // name, from which any tile can then be read.
    [[nodiscard]] Pixels spilled(const Pixels &rows);

    // Of something that showed only when a tile was read. Any thread may call these.
    void warn(const std::string &text);
    std::set<std::string> take_warnings();

    OpenFiles files;

  private:
    class WorkingFile;
    class Spill;

    [[nodiscard]] Pixels spilled(const Pixels &source, int block_width, int block_height);

    MakeCache make_cache_;
    std::shared_ptr<texq_cache> cache_;
    Settings settings_;
    std::shared_ptr<WorkingFile> working_file_;
    std::mutex mutex_;
    std::set<std::string> warnings_;
};

// A view of held levels, or else a tiled texture.
SharedTexture texture_of(texq_context *context, const std::shared_ptr<Streams> &streams,
                         const std::vector<Pixels> &levels, int layers = 1, int depth = 0);

// As a deferred image.
Pixels level_of(const SharedTexture &texture, int level);

// For an image that will be asked for pieces that overlap, or are not its tiles.
inline Pixels cached(const std::shared_ptr<Streams> &streams, const Pixels &pixels) {
    return pixels.is_held() ? pixels : level_of(streams->texture({pixels}), 0);
}

} // namespace texq
