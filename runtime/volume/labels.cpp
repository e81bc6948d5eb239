#include "runtime/volume/labels.h"

#include "runtime/core/copy.h"
#include "runtime/volume/tile_positions.h"

namespace texq {

namespace {

class Vote {
  public:
    // A tile has so many `voxels`.
    Vote(const Resampling &job, const Indices &counts, std::int64_t voxels, Arena &arena)
        : job_(job), counts_(counts), taps_(4 * job.taps_along(0)), positions_(job, arena),
          gathered_(arena.take(job.source.bytes * taps_ * voxels)),
          labels_(arena.take<std::uint64_t>(taps_ * product_of(counts) * voxels)),
          weights_(arena.take<double>(taps_ * product_of(counts) * voxels)),
          winners_(arena.take<std::uint64_t>(voxels)) {
        // Each label fills only its own bytes of a word.
        if (labels_ != nullptr) {
            std::fill_n(labels_, taps_ * product_of(counts) * voxels, 0);
        }
    }

    // `to` may be smaller than the tile.
    void draw(const VoxelBox &tile, const Volume &to) {
        if (job_.is_all_fill({tile.first, to.shape})) {
            fill_voxels(job_.fill_voxel.data(), to);
            return;
        }
        const Bricks probes(counts_, {1, 1, 1});
        for (std::int64_t probe = 0; probe < probes.count(); ++probe) {
            positions_.locate(moved_to(probes[probe].first), tile);
            list_taps(probe * taps_ * positions_.count);
        }
        for (int first = 0; first < positions_.count; first += together) {
            elect(first, std::min(together, positions_.count - first));
        }
        if (probes.count() > 1) {
            positions_.locate(job_.mapping, tile);
        }
        positions_.fill_outside(job_.fill_voxel.data(), sizeof *winners_,
                                reinterpret_cast<std::byte *>(winners_));
        Volume elected = Volume::packed(winners_, tile.sides, VoxelType::f64);
        elected.bytes = to.bytes;
        copy_voxels(elected, to);
    }

  private:
    // Few enough that they seldom have many labels between them.
    static constexpr int together = 2 * block_samples;

    // The probes share a voxel out equally.
    [[nodiscard]] VoxelMapping moved_to(const Indices &probe) const {
        VoxelMapping moved = job_.mapping;
        for (PositionTerms &row : moved.rows) {
            for (int axis = 0; axis < 3; ++axis) {
                row.origins[axis] += static_cast<double>(2 * probe[axis] + 1 - counts_[axis]) /
                                     static_cast<double>(2 * counts_[axis]);
            }
        }
        return moved;
    }

    void list_taps(std::int64_t first) {
        const int count = positions_.count;
        const std::ptrdiff_t bytes = job_.source.bytes;
        positions_.gather(gathered_);
        positions_.fill_border_taps(job_.fill_voxel.data(), bytes, gathered_);
        for (std::int64_t tap = 0; tap < taps_; ++tap) {
            copy_items(gathered_ + tap * bytes, taps_ * bytes, labels_ + first + tap * count,
                       sizeof *labels_, bytes, count);
        }
        job_.kernels.label_weights(Arg(positions_.fractions[0]), Arg(positions_.fractions[1]),
                                   Arg(positions_.fractions[2]),
                                   Arg(weights_ + first, Rows{static_cast<int>(taps_), count}));
    }

    // Candidates come in rising order, so the least label wins a tie.
    void elect(int first, int count) {
        std::array<std::uint64_t, together> candidates{};
        std::array<std::uint64_t, together> next{};
        std::array<double, together> most{};
        const Rows rows{1, count};
        std::fill_n(winners_ + first, count, 0);
        do {
            candidates = next;
            job_.kernels.tally_label(Arg(labels_ + first), Arg(weights_ + first), positions_.count,
                                     static_cast<int>(taps_ * product_of(counts_)), Arg(candidates),
                                     Arg(winners_ + first), Arg(most), Arg(next.data(), rows),
                                     Arg(winners_ + first, rows), Arg(most.data(), rows));
        } while (next != candidates);
    }

    const Resampling &job_;
    Indices counts_;
    std::int64_t taps_; // of one probe
    TilePositions positions_;
    std::byte *gathered_;
    std::uint64_t *labels_; // these two have a row for each tap of each probe
    double *weights_;
    std::uint64_t *winners_;
};

} // namespace

void resample_labels(Context &context, const Resampling &job, const Indices &counts,
                     const Volume &destination) {
    const Indices sides = tile_sides(
        destination.shape, job.planes,
        static_cast<int>(std::min<std::int64_t>(tile_voxels / 4, 4096 / product_of(counts))));
    const Bricks tiles(destination.shape, sides);
    share_out(context, tiles.count(), [&](Arena &arena) {
        return [&, vote = Vote(job, counts, product_of(sides), arena)](std::int64_t index) mutable {
            const VoxelBox box = tiles[index];
            vote.draw({box.first, {box.sides[0], sides[1], sides[2]}}, destination.crop(box));
        };
    });
}

} // namespace texq
