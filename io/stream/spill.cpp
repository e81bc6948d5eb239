// Rows and large tiles, kept on disk as small tiles.
#include "io/stream/streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <bit>

namespace texq {

// It has no name, so that no way of ending leaves it behind.
class Streams::WorkingFile {
  public:
    explicit WorkingFile(std::filesystem::path folder) : folder_(std::move(folder)) {
        std::string name = folder_ / ".texq-XXXXXX";
        file_ = mkostemp(name.data(), O_CLOEXEC);
        if (file_ < 0) {
            fail();
        }
        unlink(name.c_str());
    }
    ~WorkingFile() { close(file_); }
    WorkingFile(const WorkingFile &) = delete;
    WorkingFile &operator=(const WorkingFile &) = delete;

    std::uint64_t reserve(std::uint64_t bytes) { return end_.fetch_add(bytes); }

    // With pread() or pwrite().
    template <typename Move>
    void move(const Move &call, std::uint64_t start, const Pixels &texels) const {
        for (std::size_t done = 0; done < texels.size();) {
            const ssize_t moved = call(file_, texels.data() + done, texels.size() - done,
                                       static_cast<off_t>(start + done));
            if (moved <= 0) {
                fail();
            }
            done += moved;
        }
    }

  private:
    [[noreturn]] void fail() const {
        throw std::system_error(errno, std::generic_category(),
                                "cannot keep a working file in " + folder_.string());
    }

    std::filesystem::path folder_;
    int file_;
    std::atomic<std::uint64_t> end_ = 0;
};

// The source is read in blocks, each of which is kept as tiles of its own.
class Streams::Spill {
  public:
    static constexpr int tile_width = 128;
    static constexpr int tile_height = 64;

    // Blocks of whole rows are read in order, and others only when they are wanted.
    Spill(const Pixels &source, int block_width, int block_height,
          std::shared_ptr<WorkingFile> file)
        : source_(source), block_width_(block_width), block_height_(block_height),
          columns_((source.width - 1) / block_width + 1),
          is_filled_(columns_ * ((source.height - 1) / block_height + 1)), file_(std::move(file)),
          start_(file_->reserve(source.size())) {}

    void read(int left, int top, const Pixels &to) {
        const Window wanted{left, top, to.width, to.height};
        for_each_block(wanted, [&](const Window &block) {
            if (!is_filled(block)) {
                fill_up_to(block);
            }
            for_each_tile(block, tile_width, tile_height, wanted, [&](const Window &tile) {
                const Pixels own = tile == wanted ? to : Pixels(tile.width, tile.height, to.format);
                file_->move(pread, place_of(block, tile), own);
                if (tile != wanted) {
                    copy_overlap(own, tile, to, wanted);
                }
            });
        });
    }

  private:
    void for_each_block(const Window &wanted,
                        const std::function<void(const Window &)> &visit) const {
        for_each_tile({0, 0, source_.width, source_.height}, block_width_, block_height_, wanted,
                      visit);
    }

    std::atomic<bool> &is_filled(const Window &block) {
        return is_filled_[block.top / block_height_ * columns_ + block.left / block_width_];
    }

    void fill_up_to(const Window &last) {
        const std::scoped_lock lock(mutex_);
        // A decoder that has failed cannot go on from where it was.
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        try {
            const Window rows{0, rows_read_, source_.width, last.top + 1 - rows_read_};
            for_each_block(columns_ == 1 ? rows : last, [&](const Window &block) { fill(block); });
            rows_read_ = std::max(rows_read_, last.top);
        } catch (...) {
            failure_ = std::current_exception();
            throw;
        }
    }

    void fill(const Window &block) {
        if (is_filled(block)) {
            return;
        }
        const Pixels texels = piece_of(source_, block);
        for_each_tile(block, tile_width, tile_height, block, [&](const Window &tile) {
            file_->move(pwrite, place_of(block, tile),
                        piece_of(texels, {tile.left - block.left, tile.top - block.top, tile.width,
                                          tile.height}));
        });
        is_filled(block) = true;
    }

    [[nodiscard]] std::uint64_t place_of(const Window &block, const Window &tile) const {
        const auto texels_before = [](const Window &part, const Window &whole) {
            return std::int64_t{part.top - whole.top} * whole.width +
                   std::int64_t{part.left - whole.left} * part.height;
        };
        return start_ +
               source_.format.texel_bytes() *
                   (texels_before(block, {0, 0, source_.width}) + texels_before(tile, block));
    }

    Pixels source_;
    int block_width_;
    int block_height_;
    std::size_t columns_;
    std::vector<std::atomic<bool>> is_filled_;
    std::shared_ptr<WorkingFile> file_;
    std::uint64_t start_;
    std::mutex mutex_;
    int rows_read_ = 0;
    std::exception_ptr failure_;
};

Pixels Streams::spilled(const Pixels &source, int block_width, int block_height) {
    if (!working_file_) {
        working_file_ = std::make_shared<WorkingFile>(settings_.folder);
    }
    const auto spill = std::make_shared<Spill>(source, block_width, block_height, working_file_);
    const auto fill = [spill](int left, int top, const Pixels &to) { spill->read(left, top, to); };
    return {
        Supply{source.format, fill, Spill::tile_width, std::min(Spill::tile_height, block_height)},
        source.width, source.height};
}

Pixels Streams::spilled(const Pixels &rows) {
    const std::uint64_t fitting = settings_.band_bytes / rows.row_bytes();
    return spilled(rows, rows.width,
                   static_cast<int>(
                       std::bit_floor(std::clamp<std::uint64_t>(fitting, 1, Spill::tile_height))));
}

} // namespace texq
