// Rows, kept on disk as tiles.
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

class Streams::Spill {
  public:
    Spill(const Pixels &rows, std::shared_ptr<WorkingFile> file, std::uint64_t band_bytes)
        : tile_height(static_cast<int>(
              std::bit_floor(std::clamp<std::uint64_t>(band_bytes / rows.row_bytes(), 1, 64)))),
          rows_(rows), file_(std::move(file)), start_(file_->reserve(rows.size())) {}

    void read(int left, int top, const Pixels &tile) {
        if (top >= filled_) {
            fill_past(top);
        }
        file_->move(pread, place_of(left, top, tile), tile);
    }

    static constexpr int tile_width = 128;
    const int tile_height;

  private:
    void fill_past(int row) {
        const std::scoped_lock lock(mutex_);
        // A decoder that has failed cannot go on from where it was.
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        try {
            for (int top = filled_; top <= row; filled_ = top += tile_height) {
                const Pixels band = piece_of(
                    rows_, {0, top, rows_.width, std::min(tile_height, rows_.height - top)});
                for (int left = 0; left < band.width; left += tile_width) {
                    const Pixels tile = piece_of(
                        band, {left, 0, std::min(tile_width, band.width - left), band.height});
                    file_->move(pwrite, place_of(left, top, tile), tile);
                }
            }
        } catch (...) {
            failure_ = std::current_exception();
            throw;
        }
    }

    [[nodiscard]] std::uint64_t place_of(int left, int top, const Pixels &tile) const {
        return start_ + top * rows_.row_bytes() + left * tile.format.texel_bytes() * tile.height;
    }

    Pixels rows_;
    std::shared_ptr<WorkingFile> file_;
    std::uint64_t start_;
    std::mutex mutex_;
    std::atomic<int> filled_ = 0; // rows
    std::exception_ptr failure_;
};

Pixels Streams::spilled(const Pixels &rows) {
    if (!working_file_) {
        working_file_ = std::make_shared<WorkingFile>(settings_.folder);
    }
    const auto spill = std::make_shared<Spill>(rows, working_file_, settings_.band_bytes);
    return from_tiles(rows.width, rows.height,
                      {rows.format,
                       [spill](int left, int top, const Pixels &to) { spill->read(left, top, to); },
                       Spill::tile_width, spill->tile_height});
}

} // namespace texq
