#include "runtime/volume/interpolator.h"

#include "runtime/sample/hints.h"

namespace texq {

namespace {

// The most of a box that goes along each axis in turn.
constexpr Indices largest_by_axes{16, 16, 256};

bool goes_by_axes(const Resampling &job) {
    // Past this, most of a window would go unread.
    const double thinnest = job.taps == 2 ? 16 : 128;
    double spread = 1;
    for (int axis = 0; axis < 3; ++axis) {
        spread *= std::max(job.mapping.length_along(axis), 1.0);
    }
    return job.taps > 1 && job.mapping.is_diagonal() && spread <= thinnest;
}

} // namespace

Interpolator::Interpolator(const Resampling &job, Arena &arena)
    : job_(job), positions_(job, arena),
      sums_(arena.take(job.number_bytes() * largest_by_axes[1] * largest_by_axes[2])),
      window_(arena.take(job.number_bytes() * (window_room + 2 * std::int64_t{block_samples}))),
      staging_(arena.take(8 * (window_room + block_samples))),
      plane_(arena.take(job.number_bytes() * (window_room + 2 * std::int64_t{block_samples}))),
      lines_(arena.take(job.number_bytes() * window_room)),
      hints_(arena.take<std::uint64_t>(most_hints)) {
    static_assert(largest_voxel_bytes * tile_voxels <= 8 * window_room);
}

Indices Interpolator::brick_sides(const Resampling &job, const Indices &shape) {
    // Planes that share their cache lines go together.
    const std::int64_t planes = std::abs(job.source.strides[0]) < cache_line ? 16 : 1;
    if (!goes_by_axes(job)) {
        Indices sides = tile_sides(shape, job.planes);
        for (int axis = 0; axis < 3; ++axis) {
            sides[axis] *= axis == 0 && job.planes ? planes : 4;
        }
        return sides;
    }
    Indices sides = largest_by_axes;
    sides[0] = job.planes ? planes : sides[0];
    const auto reach = [&](int axis) {
        const auto side = static_cast<double>(std::min(sides[axis], shape[axis]));
        return side * job.mapping.length_along(axis) + job.taps_along(axis);
    };
    while (reach(0) * reach(1) * reach(2) > window_room && sides[2] > block_samples) {
        // A long row is worth more than its share.
        const int axis = reach(0) > reach(1) ? 0 : 1;
        sides[sides[axis] > 1 && 8 * reach(axis) > reach(2) ? axis : 2] /= 2;
    }
    return sides;
}

void Interpolator::draw(const Indices &first, const Volume &to) {
    if (job_.taps_only_fill({first, to.shape})) {
        fill_voxels(job_.fill_voxel.data(), to);
        return;
    }
    if (goes_by_axes(job_) && draw_by_axes(first, to)) {
        return;
    }
    const Indices sides = tile_sides(to.shape, job_.planes);
    const auto cut = [&](int axis, std::int64_t start) {
        return std::min(sides[axis], to.shape[axis] - start);
    };
    ahead_ = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double step = job_.mapping.rows[axis].steps[2] * static_cast<double>(sides[2]);
        ahead_ += std::llrint(std::clamp(step, -256.0, 256.0)) * job_.source.strides[axis];
    }
    for (std::int64_t z = 0; z < to.shape[0]; z += sides[0]) {
        for (std::int64_t y = 0; y < to.shape[1]; y += sides[1]) {
            for (std::int64_t x = 0; x < to.shape[2]; x += sides[2]) {
                draw_tile(
                    {{first[0] + z, first[1] + y, first[2] + x}, {cut(0, z), sides[1], sides[2]}},
                    to.crop({{z, y, x}, {cut(0, z), cut(1, y), cut(2, x)}}));
            }
        }
    }
}

// Its sums are those of a tile, in the same order, but each is made once for all that share it.
bool Interpolator::draw_by_axes(const Indices &first, const Volume &to) {
    std::array<std::array<std::int32_t, largest_by_axes[2]>, 3> outside; // NOLINT(*-member-init)
    const std::array indices = positions_.indices;
    VoxelBox reach{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto count = static_cast<int>(to.shape[axis]);
        positions_.locate_along(axis, first[axis], count, outside[axis].data());
        std::fill(indices[axis] + count, indices[axis] + whole_blocks(count), indices[axis][0]);
        const auto [least, most] = range_of(job_.kernels, indices[axis], whole_blocks(count));
        reach.first[axis] = least;
        reach.sides[axis] = most - least + job_.taps_along(axis);
    }
    const auto rows = static_cast<int>(to.shape[1]);
    const int width = whole_blocks(static_cast<int>(to.shape[2]));
    const int length = whole_blocks(static_cast<int>(reach.sides[2]));
    if (product_of(reach.sides) > window_room || std::int64_t{rows} * length > window_room) {
        return false;
    }
    const Volume window = Volume::packed(window_, reach.sides, job_.number);
    job_.load(reach.first, window, staging_);
    const std::ptrdiff_t bytes = window.bytes;
    const VoxelOffsetRule rule = offset_rule(reach.first, {0, 0, bytes});
    job_.kernels.voxel_offsets(Arg(&rule), Arg(indices[2]), Arg(indices[2]), Arg(indices[2]),
                               Arg(positions_.offsets, width));
    const Kernels::Voxels &kernels = job_.on_numbers();
    const int kind = job_.taps / 4;
    const auto area = static_cast<int>(reach.sides[1] * reach.sides[2]);
    const auto is_set = [](std::int32_t flag) { return flag != 0; };
    const bool has_outside =
        std::any_of(outside[2].begin(), outside[2].begin() + to.shape[2], is_set);
    for (std::int64_t z = 0; z < to.shape[0]; ++z) {
        const Volume own = to.crop({{z, 0, 0}, {1, rows, to.shape[2]}});
        if (outside[0][z] != 0) {
            fill_voxels(job_.fill_voxel.data(), own);
            continue;
        }
        if (!job_.planes) {
            kernels.blend_lines[kind](Arg(window_), area, Arg(indices[0] + z), rule.first[0],
                                      Arg(positions_.fractions[0] + z * bytes),
                                      Arg(plane_, Rows{1, whole_blocks(area)}));
        }
        kernels.blend_lines[kind](Arg(job_.planes ? window.at({z, 0, 0}) : plane_),
                                  static_cast<int>(reach.sides[2]), Arg(indices[1]), rule.first[1],
                                  Arg(positions_.fractions[1]), Arg(lines_, Rows{rows, length}));
        kernels.sum[kind][0](Arg(lines_), 0, length * bytes, Arg(nullptr), Arg(positions_.offsets),
                             Arg(nullptr), Arg(nullptr), Arg(positions_.fractions[2]),
                             Arg(sums_, Rows{rows, width}));
        job_.store(Volume::packed(sums_, {1, rows, width}, job_.number),
                   has_outside ? outside[2].data() : nullptr, 0, own, staging_);
        for (int y = 0; y < rows; ++y) {
            if (outside[1][y] != 0) {
                fill_voxels(job_.fill_voxel.data(), own.crop({{0, y, 0}, {1, 1, to.shape[2]}}));
            }
        }
    }
    return true;
}

void Interpolator::draw_tile(const VoxelBox &tile, const Volume &to) {
    if (job_.taps_only_fill({tile.first, to.shape})) {
        fill_voxels(job_.fill_voxel.data(), to);
    } else if (job_.taps == 1 && to.type == job_.source.type && !job_.is_probing) {
        copy_nearest(tile, to);
    } else {
        hinted_ = 0;
        hint(to, 0);
        const bool is_inside = sum_inside(tile);
        if (!is_inside) {
            sum_anywhere(tile);
        }
        job_.store(Volume::packed(sums_, tile.sides, job_.number),
                   is_inside ? nullptr : positions_.outside, static_cast<int>(tile.sides[2]), to,
                   staging_);
    }
}

void Interpolator::copy_nearest(const VoxelBox &tile, const Volume &to) {
    positions_.locate(job_.mapping, tile);
    positions_.gather(staging_);
    positions_.fill_border_taps(job_.fill_voxel.data(), to.bytes, staging_);
    positions_.fill_outside(job_.fill_voxel.data(), to.bytes, staging_);
    copy_voxels(to.like(staging_, tile.sides), to);
}

// False unless its corners show that no position needs the boundary's rules.
bool Interpolator::sum_inside(const VoxelBox &tile) {
    if (job_.taps == 1 || job_.mapping.coordinates[2]) {
        return false;
    }
    // Where all the taps outside are the same, it changes no sum to leave a position unclamped.
    const double slack =
        job_.mode == AddressMode::clamp || job_.mode == AddressMode::border ? 24 : 0;
    VoxelBox reach{};
    Indices first{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto [least, most] = job_.mapping.range(axis, tile);
        if (!(least >= -slack && most <= static_cast<double>(job_.shape[axis] - 1) + slack)) {
            return false;
        }
        const auto voxel_at = [](double position) {
            return static_cast<std::int64_t>(std::floor(position + position_bias - position_bias));
        };
        first[axis] = voxel_at(least);
        reach.first[axis] = first[axis] + job_.margins[axis] - job_.taps_along(axis) / 4;
        reach.sides[axis] = voxel_at(most) - first[axis] + job_.taps_along(axis);
    }
    const std::optional<Taps> taps = fetch(reach, product_of(tile.sides));
    if (!taps) {
        return false;
    }
    const VoxelOffsetRule rule = offset_rule(first, taps->strides);
    const Rows rows = rows_of(tile);
    job_.on_numbers().locate_inside(
        Arg(job_.mapping.rows), Arg(corner_of(tile)), height_bits_of(tile), Arg(&rule),
        Arg(positions_.offsets, rows), Arg(positions_.fractions[0], rows),
        Arg(positions_.fractions[1], rows), Arg(positions_.fractions[2], rows));
    sum(*taps, product_of(tile.sides));
    return true;
}

void Interpolator::sum_anywhere(const VoxelBox &tile) {
    positions_.locate(job_.mapping, tile);
    VoxelBox reach = positions_.reach();
    const std::optional<Taps> taps = job_.taps == 1 ? std::nullopt : fetch(reach, positions_.count);
    if (!taps) {
        gather();
        return;
    }
    positions_.find_offsets(reach.first, taps->strides);
    sum(*taps, positions_.count);
}

// Each voxel's taps become a little volume of their own.
void Interpolator::gather() {
    const int count = positions_.count;
    const int planes = job_.taps_along(0);
    const Volume numbers =
        Volume::packed(job_.taps == 1 ? sums_ : window_,
                       {std::int64_t{count} * planes, job_.taps, job_.taps}, job_.number);
    const Volume stored =
        job_.source.type == numbers.type ? numbers : job_.source.like(staging_, numbers.shape);
    positions_.gather(stored.voxels);
    job_.to_numbers(stored, numbers);
    positions_.fill_border_taps(job_.fill_number.data(), numbers.bytes, numbers.voxels);
    if (job_.taps > 1) {
        for (int voxel = 0; voxel < count; ++voxel) {
            positions_.offsets[voxel] =
                static_cast<std::int32_t>(numbers.strides[0] * planes * voxel);
        }
        sum({numbers.voxels, numbers.strides}, count);
    }
}

std::optional<Interpolator::Taps> Interpolator::fetch(VoxelBox &reach, std::int64_t voxels) {
    const Volume &source = job_.source;
    if (reach.lies_in(source.shape) && source.has_packed_rows()) {
        const Volume part = source.crop(reach);
        if (ahead_ != 0) {
            hint(part, ahead_);
            hint(part, ahead_ - cache_line);
        }
        if (source.type == job_.number && part.has_short_offsets()) {
            return Taps{part.voxels, part.strides};
        }
        if (reach.first[2] + block_samples <= source.shape[2]) {
            reach.sides[2] = std::max<std::int64_t>(reach.sides[2], block_samples);
        }
    }
    const std::int64_t gathered = voxels * job_.taps_along(0) * job_.taps * job_.taps;
    if (product_of(reach.sides) > std::min(window_room, 4 * gathered)) {
        return std::nullopt;
    }
    const Volume window = Volume::packed(window_, reach.sides, job_.number);
    job_.load(reach.first, window, staging_);
    return Taps{window_, window.strides};
}

void Interpolator::hint(const Volume &rows, std::int64_t later) {
    std::uint64_t *to = hints_ + hinted_;
    const std::int64_t planes = std::min(rows.shape[0], (most_hints - hinted_) / rows.shape[1]);
    for (std::int64_t plane = 0; plane < planes; ++plane) {
        const std::uint64_t end = address_in(rows.at({plane, 0, rows.shape[2] - 1})) + later;
        for (std::int64_t row = 0, count = rows.shape[1], pitch = rows.strides[1]; row < count;
             ++row) {
            *to++ = end + row * pitch;
        }
    }
    hinted_ = static_cast<int>(to - hints_);
}

void Interpolator::sum(const Taps &taps, std::int64_t voxels) {
    std::fill(hints_ + hinted_, hints_ + most_hints, address_in(sums_));
    job_.on_numbers().sum[job_.taps / 4][job_.axes() - 1](
        Arg(taps.origin), taps.strides[0], taps.strides[1], Arg(hints_), Arg(positions_.offsets),
        Arg(positions_.fractions[0]), Arg(positions_.fractions[1]), Arg(positions_.fractions[2]),
        Arg(sums_, Rows{1, static_cast<int>(voxels)}));
}

} // namespace texq
