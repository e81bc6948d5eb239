#include "runtime/volume/volume.h"

#include "runtime/core/context.h"
#include "runtime/core/copy.h"

namespace texq {

static_assert(static_cast<int>(VoxelType::i16) == TEXQ_VOXEL_I16);
static_assert(static_cast<int>(VoxelType::opaque) == TEXQ_VOXEL_OPAQUE);

namespace {

// Calls body(first, count, start, step) for each run of indices that are addressed to voxels which
// are a constant step apart.
template <typename Body>
void for_each_run(std::int64_t first, std::int64_t count, std::int64_t side, AddressMode mode,
                  const Body &body) {
    const auto voxel = [&](std::int64_t index) {
        return addressed(static_cast<int>(first + index), static_cast<int>(side), mode);
    };
    for (std::int64_t done = 0, run = 0; done < count; done += run) {
        if (const std::int64_t start = first + done; start >= 0 && start < side) {
            run = std::min(count - done, side - start);
            body(done, run, start, 1);
            continue;
        }
        const int start = voxel(done);
        const int step = start < 0 ? 0 : std::clamp(voxel(done + 1) - start, -1, 1);
        for (run = 1; done + run < count && voxel(done + run) == start + run * step;) {
            ++run;
        }
        if (start >= 0) {
            body(done, run, start, step);
        }
    }
}

} // namespace

Bricks::Bricks(const Indices &shape, const Indices &sides) : shape_(shape), sides_(sides) {
    std::transform(shape.begin(), shape.end(), sides.begin(), counts_.begin(), pieces);
}

VoxelBox Bricks::operator[](std::int64_t index) const {
    VoxelBox box{};
    for (int axis = 2; axis >= 0; index /= counts_[axis--]) {
        box.first[axis] = index % counts_[axis] * sides_[axis];
        box.sides[axis] = std::min(sides_[axis], shape_[axis] - box.first[axis]);
    }
    return box;
}

Volume Volume::packed(void *voxels, const Indices &shape, VoxelType type,
                      std::ptrdiff_t opaque_bytes) {
    const std::ptrdiff_t bytes =
        std::array<std::ptrdiff_t, 6>{1, 2, 2, 4, 8, opaque_bytes}[static_cast<int>(type)];
    return {static_cast<std::byte *>(voxels),
            shape,
            {shape[1] * shape[2] * bytes, shape[2] * bytes, bytes},
            type,
            bytes};
}

void refuse_shape(texq_status status, const char *role, const Indices &shape,
                  const std::string &rule) {
    refuse(status, role, " has the shape (", shape[0], ", ", shape[1], ", ", shape[2], "); ", rule);
}

Volume check_volume(const texq_volume *given, const char *role) {
    require_pointer(given, role);
    const texq_volume known = read_tagged(given, "texq_volume");
    const auto type = static_cast<VoxelType>(in_range(known.type, 0, TEXQ_VOXEL_OPAQUE, "type"));
    if (type == VoxelType::opaque) {
        in_range(known.opaque_bytes, 1, largest_voxel_bytes, "opaque_bytes");
    }
    const Indices shape = std::to_array(known.shape);
    if (*std::min_element(shape.begin(), shape.end()) < 1) {
        refuse_shape(TEXQ_ERROR_ARGUMENT, role, shape, "each side must be at least 1");
    }
    if (shape[0] > TEXQ_MAX_VOXELS / shape[1] / shape[2]) {
        refuse_shape(TEXQ_ERROR_LIMIT, role, shape,
                     "the limit is " + std::to_string(TEXQ_MAX_VOXELS) + " voxels");
    }
    if (known.voxels == nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " has null voxels");
    }
    Volume volume = Volume::packed(known.voxels, shape, type, known.opaque_bytes);
    for (int axis = 0; axis < 3 && std::to_array(known.strides) != Indices{}; ++axis) {
        // Along a side of 1 it is never used, and need not spoil a fast route.
        if (shape[axis] > 1) {
            volume.strides[axis] = known.strides[axis];
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t longest = PTRDIFF_MAX / std::max<std::int64_t>(shape[axis], 4) / 2;
        if (shape[axis] > 1 &&
            (volume.strides[axis] > longest || volume.strides[axis] < -longest)) {
            refuse(TEXQ_ERROR_LIMIT, role, " has a stride of ", volume.strides[axis],
                   " bytes, which reaches past all memory");
        }
    }
    return volume;
}

void copy_voxels(const Volume &from, const Volume &to) {
    const Indices &sides = to.shape;
    if (from.has_packed_rows() && to.has_packed_rows() && sides[2] > 1) {
        for (std::int64_t plane = 0; plane < sides[0]; ++plane) {
            copy_rows(from.at({plane, 0, 0}), from.strides[1], to.at({plane, 0, 0}), to.strides[1],
                      sides[2] * to.bytes, static_cast<int>(sides[1]), false);
        }
        return;
    }
    // The innermost loop goes where its voxels lie closest, unless it would be short there.
    const auto cost = [&](int axis) {
        return std::pair(-std::min<std::int64_t>(sides[axis], 4),
                         std::abs(from.strides[axis]) + std::abs(to.strides[axis]));
    };
    std::array axes{2, 1, 0};
    std::sort(axes.begin(), axes.end(), [&](int a, int b) { return cost(a) < cost(b); });
    const auto [inner, middle, outer] = axes;
    Indices index{};
    for (; index[outer] < sides[outer]; ++index[outer]) {
        for (index[middle] = 0; index[middle] < sides[middle]; ++index[middle]) {
            copy_items(from.at(index), from.strides[inner], to.at(index), to.strides[inner],
                       to.bytes, static_cast<int>(sides[inner]));
        }
    }
}

void fill_voxels(const void *voxel, const Volume &to) {
    if (product_of(to.shape) == 0) {
        return;
    }
    Volume from = to;
    from.voxels = static_cast<std::byte *>(const_cast<void *>(voxel));
    from.strides = {};
    // A row is quicker to copy than to fill.
    std::array<std::byte, 1024> row; // NOLINT(*-member-init)
    if (to.has_packed_rows() && to.shape[2] * to.bytes <= std::ssize(row)) {
        fill_items(voxel, to.bytes, row.data(), static_cast<int>(to.shape[2]));
        from.voxels = row.data();
        from.strides[2] = to.bytes;
    }
    copy_voxels(from, to);
}

void copy_addressed(const Volume &from, AddressMode mode, const Indices &first, const Volume &to,
                    const CopyVoxels &copy) {
    VoxelBox part{};
    Indices start{};
    Indices strides{};
    const auto along = [&](int axis, const auto &then) {
        for_each_run(first[axis], to.shape[axis], from.shape[axis], mode,
                     [&](std::int64_t done, std::int64_t count, std::int64_t voxel, int step) {
                         part.first[axis] = done;
                         part.sides[axis] = count;
                         start[axis] = voxel;
                         strides[axis] = step * from.strides[axis];
                         then();
                     });
    };
    const auto copy_part = [&] {
        copy({from.at(start), part.sides, strides, from.type, from.bytes}, to.crop(part));
    };
    along(0, [&] { along(1, [&] { along(2, copy_part); }); });
}

void fill_border(const Indices &shape, const void *voxel, const Indices &first, const Volume &to) {
    VoxelBox rest{{}, to.shape};
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t side = to.shape[axis];
        const std::int64_t start = std::clamp<std::int64_t>(-first[axis], 0, side);
        const std::int64_t end = std::clamp(shape[axis] - first[axis], start, side);
        for (const auto &[from, until] :
             {std::pair<std::int64_t, std::int64_t>(0, start), {end, side}}) {
            rest.first[axis] = from;
            rest.sides[axis] = until - from;
            fill_voxels(voxel, to.crop(rest));
        }
        rest.first[axis] = start;
        rest.sides[axis] = end - start;
    }
}

} // namespace texq
