#include "runtime/volume/tile_positions.h"

#include "runtime/core/copy.h"

#include <span>

namespace texq {

Indices tile_sides(const Indices &shape, bool planes, int most) {
    Indices sides{1, 1, block_samples};
    // The shortest side that is still too short doubles, so that a turned tile reaches little.
    for (bool grew = true; grew && product_of(sides) < most;) {
        grew = false;
        int shortest = 0;
        for (int axis = 2; axis >= (planes ? 1 : 0); --axis) {
            if (sides[axis] < shape[axis] && (!grew || sides[axis] < sides[shortest])) {
                shortest = axis;
                grew = true;
            }
        }
        sides[shortest] *= grew ? 2 : 1;
    }
    return sides;
}

TilePositions::TilePositions(const Resampling &job, Arena &arena)
    : outside(arena.take<std::int32_t>(tile_voxels)),
      offsets(arena.take<std::int32_t>(tile_voxels)), job_(job),
      rules_{job.rules_along(0), job.rules_along(1), job.rules_along(2)},
      zeros_(arena.take<std::int32_t>(tile_voxels)), coordinates_(arena.take<double>(tile_voxels)),
      staging_(arena.take(std::int64_t{sizeof(double)} * tile_voxels)) {
    for (int axis = 0; axis < 3; ++axis) {
        indices[axis] = arena.take<std::int32_t>(tile_voxels);
        fractions[axis] = arena.take(job.number_bytes() * tile_voxels);
    }
    if (zeros_ != nullptr) {
        std::fill_n(zeros_, tile_voxels, 0);
    }
}

void TilePositions::locate(const VoxelMapping &mapping, const VoxelBox &tile) {
    const Rows rows = rows_of(tile);
    count = rows.count * rows.length;
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<Volume> &given = mapping.coordinates[axis];
        if (given) {
            const Volume numbers = Volume::packed(coordinates_, tile.sides, VoxelType::f64);
            const Volume stored =
                given->type == numbers.type ? numbers : given->like(staging_, tile.sides);
            // Past the destination's faces they repeat, and so reach nothing more.
            VoxelBox own = tile;
            for (int along = 0; along < 3; ++along) {
                own.sides[along] =
                    std::min(tile.sides[along], given->shape[along] - tile.first[along]);
            }
            copy_addressed(given->crop(own), AddressMode::clamp, {}, stored);
            job_.to_numbers(stored, numbers);
        }
        job_.on_numbers().locate[given ? 1 : 0](
            Arg(&mapping.rows[axis]), Arg(&rules_[axis]), Arg(corner_of(tile)),
            height_bits_of(tile), Arg(coordinates_), Arg(axis == 0 ? zeros_ : outside),
            Arg(indices[axis], rows), Arg(fractions[axis], rows), Arg(outside, rows));
    }
}

void TilePositions::locate_along(int axis, std::int64_t first, int some,
                                 std::int32_t *own_outside) {
    const PositionTerms &row = job_.mapping.rows[axis];
    const PositionTerms across{row.offset, {0, 0, row.steps[axis]}, {0, 0, row.origins[axis]}};
    const Rows rows{1, whole_blocks(some)};
    job_.on_numbers().locate[0](
        Arg(&across), Arg(&rules_[axis]), Arg(corner_of({{0, 0, first}, {}})), 0, Arg(nullptr),
        Arg(zeros_), Arg(indices[axis], rows), Arg(fractions[axis], rows), Arg(own_outside, rows));
}

VoxelBox TilePositions::reach() const {
    VoxelBox box{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto [least, most] = range_of(job_.kernels, indices[axis], count);
        box.first[axis] = least;
        box.sides[axis] = most - least + job_.taps_along(axis);
    }
    return box;
}

void TilePositions::find_offsets(const Indices &first, const Indices &strides) const {
    const VoxelOffsetRule rule = offset_rule(first, strides);
    job_.kernels.voxel_offsets(Arg(&rule), Arg(indices[0]), Arg(indices[1]), Arg(indices[2]),
                               Arg(offsets, count));
}

VoxelBox TilePositions::taps_of(int voxel) const {
    return {{indices[0][voxel], indices[1][voxel], indices[2][voxel]},
            {job_.taps_along(0), job_.taps, job_.taps}};
}

// Voxels of any size have 0 bytes here.
template <int Bytes, int Taps> void TilePositions::gather_as(std::byte *taps) const {
    // Copies of everything, since a store of bytes might otherwise have changed it.
    const Volume source = job_.source;
    const AddressMode mode = job_.mode;
    const std::array own = indices;
    const std::ptrdiff_t bytes = Bytes == 0 ? source.bytes : Bytes;
    const int planes = Taps == 1 ? 1 : job_.taps_along(0);
    const auto copy_inside = [=, &taps, strides = source.strides](const std::byte *first) {
        std::byte *to = taps;
        for (int plane = 0; plane < planes; ++plane, first += strides[0]) {
#pragma GCC unroll 16
            for (int tap = 0; tap < Taps * Taps; ++tap, to += bytes) {
                std::memcpy(to, first + tap / Taps * strides[1] + tap % Taps * strides[2], bytes);
            }
        }
        taps = to;
    };
    if (const VoxelBox box = reach();
        box.lies_in(source.shape) && source.crop(box).has_short_offsets()) {
        find_offsets(box.first, source.strides);
        const std::byte *const first = source.at(box.first);
        for (const std::int32_t offset : std::span(offsets, count)) {
            copy_inside(first + offset);
        }
        return;
    }
    for (int voxel = 0, end = count; voxel < end; ++voxel) {
        const VoxelBox box{{own[0][voxel], own[1][voxel], own[2][voxel]}, {planes, Taps, Taps}};
        if (box.lies_in(source.shape)) {
            copy_inside(source.at(box.first));
            continue;
        }
        std::array<std::array<int, Taps>, 3> places{};
        for (int tap = 0; tap < 3 * Taps; ++tap) {
            const int axis = tap / Taps;
            places[axis][tap % Taps] = addressed(own[axis][voxel] + tap % Taps,
                                                 static_cast<int>(source.shape[axis]), mode);
        }
        for (int tap = 0; tap < planes * Taps * Taps; ++tap, taps += bytes) {
            const Indices index{places[0][tap / Taps / Taps], places[1][tap / Taps % Taps],
                                places[2][tap % Taps]};
            if ((index[0] | index[1] | index[2]) >= 0) {
                std::memcpy(taps, source.at(index), bytes);
            }
        }
    }
}

void TilePositions::gather(std::byte *taps) const {
    const auto with_taps = [&]<int Taps> {
        switch (job_.source.bytes) {
        case 1:
            return gather_as<1, Taps>(taps);
        case 2:
            return gather_as<2, Taps>(taps);
        case 4:
            return gather_as<4, Taps>(taps);
        case 8:
            return gather_as<8, Taps>(taps);
        default:
            return gather_as<0, Taps>(taps);
        }
    };
    if (job_.taps == 1) {
        with_taps.operator()<1>();
    } else if (job_.taps == 2) {
        with_taps.operator()<2>();
    } else {
        with_taps.operator()<4>();
    }
}

void TilePositions::fill_border_taps(const void *voxel, std::ptrdiff_t bytes,
                                     std::byte *taps) const {
    if (job_.mode != AddressMode::border || reach().lies_in(job_.source.shape)) {
        return;
    }
    for (int index = 0; index < count; ++index) {
        const VoxelBox box = taps_of(index);
        std::byte *const own = taps + index * product_of(box.sides) * bytes;
        if (box.lies_in(job_.source.shape)) {
            continue;
        }
        const auto is_inside = [&](int axis, std::int64_t tap) {
            return box.first[axis] + tap >= 0 && box.first[axis] + tap < job_.source.shape[axis];
        };
        const int taps_bits = job_.taps / 2;
        for (int tap = 0; tap < product_of(box.sides); ++tap) {
            if (!is_inside(0, tap >> 2 * taps_bits) ||
                !is_inside(1, (tap >> taps_bits) & (job_.taps - 1)) ||
                !is_inside(2, tap & (job_.taps - 1))) {
                std::memcpy(own + tap * bytes, voxel, bytes);
            }
        }
    }
}

void TilePositions::fill_outside(const void *voxel, std::ptrdiff_t bytes, std::byte *voxels) const {
    if (range_of(job_.kernels, outside, count).most == 0) {
        return;
    }
    for (int first = 0, end = 0; first < count; first = end) {
        end = static_cast<int>(std::find(outside + first, outside + count, 0) - outside);
        if (end == first) {
            ++end;
        } else {
            copy_items(voxel, 0, voxels + first * bytes, bytes, bytes, end - first);
        }
    }
}

} // namespace texq
