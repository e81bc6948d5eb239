#include "runtime/volume/probes.h"

#include "runtime/volume/interpolator.h"

#include <numeric>
#include <vector>

namespace texq {

namespace {

// The probes round one voxel, along one axis. They lie on a grid that neighbours share.
struct Tent {
    Tent(double length, std::int64_t probes) : count(probes), weights{1} {
        if (count == 1) {
            return;
        }
        // Interpolation has a width of its own, which this tent makes up to a voxel's.
        const double radius = static_cast<double>(count) * std::sqrt(1 - 1 / (length * length));
        const auto reach = static_cast<int>(std::ceil(radius)) - 1;
        weights.clear();
        for (int probe = -reach; probe <= reach; ++probe) {
            weights.push_back(radius - std::abs(probe));
        }
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (double &weight : weights) {
            weight /= total;
        }
        count = reach == 0 ? 1 : count;
    }

    // Of the probes of so many voxels, on the grid.
    [[nodiscard]] std::int64_t first(std::int64_t voxel) const {
        return voxel * count - std::ssize(weights) / 2;
    }
    [[nodiscard]] std::int64_t span(std::int64_t voxels) const {
        return (voxels - 1) * count + std::ssize(weights);
    }

    std::int64_t count; // to a voxel
    std::vector<double> weights;
};

using Tents = std::array<Tent, 3>;

// Makes the probes of a brick in slabs, and adds them up through its planes, then down, then
// across.
class ProbeMeans {
  public:
    ProbeMeans(const Resampling &job, const Resampling &probing, const Tents &tents,
               const Indices &sides, Arena &arena)
        : job_(job), probing_(probing), tents_(tents), centres_(job, arena),
          interpolator_(probing, arena),
          pitch_(whole_blocks(static_cast<int>(tents[2].span(sides[2])))),
          area_(tents[1].span(sides[1]) * pitch_),
          slab_planes_(std::clamp<std::int64_t>((1 << 17) / area_, 1, 8)),
          slab_(arena.take(slab_planes_ * area_ * job.number_bytes())),
          planes_{arena.take<double>(area_), arena.take<double>(area_)},
          rows_(arena.take<double>(sides[1] * pitch_ + block_samples * tents[2].count)),
          means_(arena.take<double>(tile_voxels)),
          staging_(arena.take(sizeof(double) * tile_voxels)) {
        // Lanes past a row's end are summed too, and must not be slow numbers.
        if (slab_ != nullptr) {
            std::memset(slab_, 0, staging_ - slab_);
        }
    }

    void draw(const Indices &first, const Volume &to) {
        if (job_.is_all_fill({first, to.shape})) {
            fill_voxels(job_.fill_voxel.data(), to);
            return;
        }
        const Tent &deep = tents_[0];
        const std::int64_t taps = std::ssize(deep.weights);
        const std::int64_t total = deep.span(to.shape[0]);
        const Rows area{static_cast<int>(tents_[1].span(to.shape[1])), static_cast<int>(pitch_)};
        const Volume slab =
            Volume::packed(slab_, {slab_planes_, area_ / pitch_, pitch_}, job_.number);
        for (std::int64_t start = 0, plane = 0; start < total; start += slab_planes_) {
            const std::int64_t end = std::min(start + slab_planes_, total);
            probe({deep.first(first[0]) + start, tents_[1].first(first[1]),
                   tents_[2].first(first[2])},
                  slab.crop({{}, {end - start, area.count, pitch_}}));
            for (std::int64_t own = plane; own < to.shape[0] && own * deep.count < end; ++own) {
                const std::int64_t from = std::max(start, own * deep.count);
                const std::int64_t until = std::min(end, own * deep.count + taps);
                double *const sums = planes_[own % 2];
                if (from == own * deep.count) {
                    std::fill_n(sums, area.count * pitch_, 0);
                }
                job_.on_numbers().weigh_lines(
                    Arg(slab.at({from - start, 0, 0})), area.length, 1, static_cast<int>(area_),
                    Arg(&deep.weights[from - own * deep.count]), static_cast<int>(until - from),
                    Arg(sums), Arg(sums, area));
                if (until == own * deep.count + taps) {
                    finish(sums, {first[0] + own, first[1], first[2]},
                           to.crop({{own, 0, 0}, {1, to.shape[1], to.shape[2]}}));
                    plane = own + 1;
                }
            }
        }
    }

  private:
    void probe(const Indices &first, const Volume &to) {
        const Bricks bricks(to.shape, Interpolator::brick_sides(probing_, to.shape));
        for (std::int64_t index = 0; index < bricks.count(); ++index) {
            const VoxelBox box = bricks[index];
            interpolator_.draw(
                {first[0] + box.first[0], first[1] + box.first[1], first[2] + box.first[2]},
                to.crop(box));
        }
    }

    void finish(const double *sums, const Indices &first, const Volume &to) {
        const auto weigh = [&](const double *lines, std::int64_t pitch, std::int64_t step,
                               std::int64_t gap, const Tent &tent, double *made, Rows rows) {
            std::fill_n(made, rows.count * rows.pitch, 0);
            job_.kernels.voxels[1].weigh_lines(
                Arg(lines), static_cast<int>(pitch), static_cast<int>(step), static_cast<int>(gap),
                Arg(tent.weights.data()), static_cast<int>(tent.weights.size()), Arg(made),
                Arg(made, rows));
        };
        const VoxelBox tile{first, tile_sides(to.shape, true)};
        const auto rows = static_cast<int>(to.shape[1]);
        const auto width = static_cast<int>(tile.sides[2]);
        weigh(sums, tents_[1].count * pitch_, 1, pitch_, tents_[1], rows_,
              {rows, static_cast<int>(pitch_)});
        weigh(rows_, pitch_, tents_[2].count, 1, tents_[2], means_,
              {rows, whole_blocks(static_cast<int>(to.shape[2])), width});
        if (job_.fills) {
            centres_.locate(job_.mapping, tile);
        }
        job_.store(Volume::packed(means_, tile.sides, VoxelType::f64),
                   job_.fills ? centres_.outside : nullptr, width, to, staging_);
    }

    const Resampling &job_;
    const Resampling &probing_;
    const Tents &tents_;
    TilePositions centres_;
    Interpolator interpolator_;
    std::int64_t pitch_;
    std::int64_t area_;
    std::int64_t slab_planes_;
    std::byte *slab_;
    std::array<double *, 2> planes_; // no probe has weight in more than two
    double *rows_;
    double *means_;
    std::byte *staging_;
};

} // namespace

Indices probe_counts(const Resampling &job, const Indices &shape) {
    // A turn's lengths may round to just over 1.
    constexpr double slack = 0x1p-10;
    Indices counts{};
    for (int axis = 0; axis < 3; ++axis) {
        const double length = job.mapping.length_along(axis);
        if (!(length - slack <= TEXQ_MAX_SHRINK)) {
            refuse(TEXQ_ERROR_LIMIT, "an axis shrinks by ", length,
                   "; the limit for antialiasing is ", TEXQ_MAX_SHRINK);
        }
        counts[axis] = std::max<std::int64_t>(std::llrint(std::ceil(length - slack)), 1);
    }
    if (job.labels && product_of(counts) > TEXQ_MAX_LABEL_SHRINK) {
        refuse(TEXQ_ERROR_LIMIT, "a voxel covers ", product_of(counts),
               " others; the limit for antialiasing labels is ", TEXQ_MAX_LABEL_SHRINK);
    }
    if (product_of(shape) > TEXQ_MAX_VOXELS / product_of(counts)) {
        refuse(TEXQ_ERROR_LIMIT, "antialiasing needs ", product_of(counts), " probes for each of ",
               product_of(shape), " voxels; the limit is ", TEXQ_MAX_VOXELS, " in all");
    }
    return counts;
}

void resample_by_probes(Context &context, Resampling job, const Indices &counts,
                        const Volume &destination) {
    const auto tent = [&](int axis) { return Tent(job.mapping.length_along(axis), counts[axis]); };
    const Tents tents{tent(0), tent(1), tent(2)};
    job.store_fill(VoxelType::f64, destination.like(job.fill_voxel.data(), {1, 1, 1}));
    Resampling probing = job;
    probing.fills = false;
    probing.is_probing = true;
    for (PositionTerms &row : probing.mapping.rows) {
        for (int axis = 0; axis < 3; ++axis) {
            row.steps[axis] /= static_cast<double>(tents[axis].count);
            row.origins[axis] *= static_cast<double>(tents[axis].count);
        }
    }
    Indices sides{16, 16, 64};
    for (int axis = 0; axis < 3; ++axis) {
        sides[axis] = std::clamp<std::int64_t>(256 / tents[axis].count, 1,
                                               std::min(sides[axis], destination.shape[axis]));
    }
    const Bricks bricks(destination.shape, sides);
    share_out(context, bricks.count(), [&](Arena &arena) {
        return
            [&, means = ProbeMeans(job, probing, tents, sides, arena)](std::int64_t index) mutable {
                means.draw(bricks[index].first, destination.crop(bricks[index]));
            };
    });
}

} // namespace texq
