#include "runtime/volume/resampling.h"

#include "runtime/core/copy.h"

namespace texq {

namespace {

// Positions that repeat are limited to this, so that their whole parts fit 32 bits.
constexpr double farthest_position = 1 << 30;

void check_types(const Volume &source, const Volume &destination,
                 const texq_resample_options &options) {
    const bool labels = (options.flags & TEXQ_RESAMPLE_LABELS) != 0;
    const bool is_opaque =
        source.type == VoxelType::opaque || destination.type == VoxelType::opaque;
    if ((is_opaque || labels) &&
        (source.type != destination.type || source.bytes != destination.bytes)) {
        refuse(TEXQ_ERROR_ARGUMENT, labels ? "labels" : "opaque voxels",
               " need a source and a destination of one type");
    }
    if (labels && (source.bytes > 8 || 8 % source.bytes != 0)) {
        refuse(TEXQ_ERROR_ARGUMENT, "a label has 1, 2, 4 or 8 bytes, not ", source.bytes);
    }
    if (labels && options.interpolation != TEXQ_INTERPOLATION_LINEAR) {
        refuse(TEXQ_ERROR_ARGUMENT, "labels need linear interpolation");
    }
    if (is_opaque && !labels &&
        (options.interpolation != TEXQ_INTERPOLATION_NEAREST ||
         (options.flags & TEXQ_RESAMPLE_ANTIALIAS) != 0)) {
        refuse(TEXQ_ERROR_ARGUMENT, "opaque voxels cannot be blended; they need labels, or nearest "
                                    "interpolation without antialiasing");
    }
    if (is_opaque ? options.fill != 0 : options.opaque_fill != nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, is_opaque ? "fill is set, but opaque voxels take opaque_fill"
                                              : "opaque_fill is set, but numbers take fill");
    }
}

} // namespace

double VoxelMapping::length_along(int axis) const {
    double squares = 0;
    for (const PositionTerms &row : rows) {
        squares += row.steps[axis] * row.steps[axis];
    }
    return std::sqrt(squares);
}

bool VoxelMapping::is_diagonal() const {
    bool diagonal = !coordinates[2];
    for (int axis = 0; axis < 3; ++axis) {
        diagonal = diagonal && rows[axis].steps[(axis + 1) % 3] == 0 &&
                   rows[axis].steps[(axis + 2) % 3] == 0;
    }
    return diagonal;
}

// Each rounding keeps the order of its numbers, so these are the very positions of two corners.
std::pair<double, double> VoxelMapping::range(int axis, const VoxelBox &box) const {
    const PositionTerms &row = rows[axis];
    std::pair ends(row.offset, row.offset);
    for (int along = 0; along < 3; ++along) {
        const auto term = [&](std::int64_t later) {
            return (static_cast<double>(box.first[along] + later) + row.origins[along]) *
                   row.steps[along];
        };
        ends.first += std::min(term(0), term(box.sides[along] - 1));
        ends.second += std::max(term(0), term(box.sides[along] - 1));
    }
    return ends;
}

Resampling::Resampling(const Context &context, const Volume &given,
                       const texq_resample_options &options, const Volume &destination)
    : kernels(context.kernels), source(given), shape(given.shape),
      labels((options.flags & TEXQ_RESAMPLE_LABELS) != 0), fill(options.fill) {
    using enum AddressMode;
    check_flags(options.flags, 2 * TEXQ_RESAMPLE_PLANES - 1);
    boundary = in_range(options.boundary, 0, TEXQ_BOUNDARY_GRID_WRAP, "boundary");
    mode = std::array{clamp, mirror_101, border, mirror_101, mirror, mirror_101, wrap}[boundary];
    fills = boundary == TEXQ_BOUNDARY_CONSTANT;
    planes = (options.flags & TEXQ_RESAMPLE_PLANES) != 0;
    taps = std::array{
        2, 1, 4,
        4}[in_range(options.interpolation, 0, TEXQ_INTERPOLATION_B_SPLINE, "interpolation")];
    number = labels || source.type == VoxelType::f64 || destination.type == VoxelType::f64
                 ? VoxelType::f64
                 : VoxelType::f32;
    check_types(source, destination, options);
    if (*std::max_element(shape.begin(), shape.end()) > TEXQ_MAX_SIDE) {
        refuse_shape(TEXQ_ERROR_LIMIT, "source", shape,
                     "the limit is " + std::to_string(TEXQ_MAX_SIDE) + " voxels a side");
    }
    if (planes && shape[0] != destination.shape[0]) {
        refuse(TEXQ_ERROR_ARGUMENT, "source has ", shape[0], " planes, and destination has ",
               destination.shape[0]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (destination.shape[axis] > 1 &&
            std::abs(destination.strides[axis]) < destination.bytes) {
            refuse(TEXQ_ERROR_ARGUMENT, "destination has a stride of ", destination.strides[axis],
                   ", for voxels of ", destination.bytes, " bytes");
        }
    }
    if (source.voxels == destination.voxels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same voxels as its source");
    }
    if (options.opaque_fill != nullptr) {
        std::memcpy(fill_voxel.data(), options.opaque_fill, destination.bytes);
    } else if (destination.type != VoxelType::opaque) {
        store_fill(number, destination.like(fill_voxel.data(), {1, 1, 1}));
        store_fill(number, Volume::packed(fill_number.data(), {1, 1, 1}, number));
    }
}

void Resampling::store_fill(VoxelType from, const Volume &to) const {
    static constexpr auto all_outside = filled_span<std::int32_t>(1);
    std::array<double, block_samples> unread{};
    std::array<double, block_samples> staging{};
    store(Volume::packed(unread.data(), {1, 1, block_samples}, from), all_outside.data(), 0, to,
          reinterpret_cast<std::byte *>(staging.data()));
}

BoundaryRules Resampling::rules_along(int axis) const {
    const auto last = static_cast<double>(shape[axis] - 1);
    const int count = taps_along(axis);
    const std::int64_t shift = margins[axis] - count / 4;
    BoundaryRules rules{
        .least = 0,
        .most = last,
        .last = last,
        .period = 0,
        .mirrors = boundary == TEXQ_BOUNDARY_MIRROR || boundary == TEXQ_BOUNDARY_REFLECT ? 1.0 : 0,
        .doubled = boundary == TEXQ_BOUNDARY_REFLECT ? 1.0 : 0,
        .fills = fills ? 1.0 : 0,
        .nearest = count == 1 ? 1.0 : 0,
        .shift = static_cast<double>(shift)};
    if (mode == AddressMode::clamp || mode == AddressMode::border) {
        // Every tap of a position that lies farther out is the same.
        rules.least = static_cast<double>(-3 - margins[axis]);
        rules.most = last - rules.least;
    } else if (boundary != TEXQ_BOUNDARY_CONSTANT && last > 0) {
        const bool is_grid =
            boundary == TEXQ_BOUNDARY_REFLECT || boundary == TEXQ_BOUNDARY_GRID_WRAP;
        rules.period = (1 + rules.mirrors) * (last + (is_grid ? 1 : 0));
        rules.least = -farthest_position;
        rules.most = farthest_position;
    }
    return rules;
}

bool Resampling::is_past(const VoxelBox &box, double gap) const {
    bool outside = false;
    for (int axis = 0; axis < 3 && !mapping.coordinates[2]; ++axis) {
        const auto [least, most] = mapping.range(axis, box);
        outside = outside || most < -gap || least > static_cast<double>(shape[axis] - 1) + gap;
    }
    return outside;
}

bool Resampling::taps_only_fill(const VoxelBox &box) const {
    // A blend of infinities is NaN, and one of -0 is 0.
    const auto narrow = static_cast<float>(fill);
    const bool stays = std::isfinite(narrow) && (narrow != 0 || !std::signbit(narrow));
    const std::int64_t gap = margins[2] + taps / 2 + 1;
    return is_all_fill(box) || (mode == AddressMode::border && !is_probing && stays &&
                                is_past(box, static_cast<double>(gap)));
}

bool Resampling::load_rows(const Volume &from, const Volume &to) const {
    const auto has_rows = [](const Volume &volume) {
        return volume.has_packed_rows() && volume.strides[1] % volume.bytes == 0 &&
               std::abs(volume.strides[1]) * volume.shape[1] <= INT32_MAX;
    };
    if (to.shape[2] < block_samples || !has_rows(from) || !has_rows(to)) {
        return false;
    }
    auto *const kernel =
        kernels.voxels[to.type == VoxelType::f64 ? 1 : 0].load[static_cast<int>(from.type)];
    const Rows rows{static_cast<int>(to.shape[1]), static_cast<int>(to.shape[2]),
                    static_cast<int>(to.strides[1] / to.bytes)};
    const auto pitch = static_cast<int>(from.strides[1] / from.bytes);
    for (std::int64_t plane = 0; plane < to.shape[0]; ++plane) {
        kernel(Arg(from.at({plane, 0, 0})), pitch, Arg(to.at({plane, 0, 0}), rows));
    }
    return true;
}

void Resampling::copy_numbers(const Volume &from, const Volume &to) const {
    if (!load_rows(from, to)) {
        copy_voxels(from, to);
    }
}

void Resampling::to_numbers(const Volume &from, const Volume &to) const {
    if (from.type != to.type) {
        const Indices row{1, 1, whole_blocks(static_cast<int>(product_of(to.shape)))};
        std::ignore = load_rows(from.like(from.voxels, row), to.like(to.voxels, row));
    }
}

void Resampling::load(const Indices &first, const Volume &to, std::byte *staging) const {
    if (const VoxelBox box{first, to.shape};
        box.lies_in(source.shape) && load_rows(source.crop(box), to)) {
        return;
    }
    if (source.type == to.type) {
        copy_addressed(source, mode, first, to, std::bind_front(&Resampling::copy_numbers, this));
    } else {
        const Volume stored = source.like(staging, to.shape);
        copy_addressed(source, mode, first, stored);
        to_numbers(stored, to);
    }
    if (mode == AddressMode::border) {
        fill_border(source.shape, fill_number.data(), first, to);
    }
}

void Resampling::store(const Volume &numbers, const std::int32_t *outside, int outside_pitch,
                       const Volume &to, std::byte *staging) const {
    auto *const kernel =
        kernels.voxels[numbers.type == VoxelType::f64 ? 1 : 0].store[static_cast<int>(to.type)];
    const auto rows = static_cast<int>(to.shape[1]);
    const auto width = static_cast<int>(to.shape[2]);
    const bool is_direct = to.has_packed_rows() && width % block_samples == 0 &&
                           to.strides[1] % to.bytes == 0 &&
                           std::abs(to.strides[1]) * rows <= INT32_MAX;
    const Volume staged = to.like(staging, {1, rows, whole_blocks(width)});
    const auto pitch = static_cast<int>(numbers.strides[1] / numbers.bytes);
    const Rows written{rows, whole_blocks(width),
                       static_cast<int>((is_direct ? to : staged).strides[1] / to.bytes)};
    // Copying a struct in this loop would wait for the stores of the plane before.
    for (std::int64_t plane = 0; plane < to.shape[0]; ++plane) {
        kernel(
            Arg(numbers.at({plane, 0, 0})), pitch,
            Arg(outside == nullptr ? nullptr : outside + plane * numbers.shape[1] * outside_pitch),
            outside_pitch, outside != nullptr, fill,
            Arg(is_direct ? to.at({plane, 0, 0}) : staging, written));
        if (!is_direct) {
            copy_voxels(staged, to.crop({{plane, 0, 0}, {1, rows, width}}));
        }
    }
}

Block allocate_voxels(const Context &context, std::int64_t bytes) {
    if (bytes > PTRDIFF_MAX / 2) {
        throw std::bad_alloc();
    }
    return context.allocator.allocate(static_cast<std::size_t>(bytes));
}

} // namespace texq
