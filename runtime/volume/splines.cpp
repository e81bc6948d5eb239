#include "runtime/volume/splines.h"

namespace texq {

namespace {

// In numbers. What a thread has at a time stays in the second-level cache.
constexpr std::int64_t lines_room = 1 << 15;

void load_all(Context &context, const Resampling &job, const Indices &margins, const Volume &to) {
    const std::int64_t width = std::min(to.shape[2], lines_room);
    // Planes that share their cache lines go together.
    const std::int64_t planes =
        std::min<std::int64_t>(std::abs(job.source.strides[0]) < 64 ? 16 : 1, lines_room / width);
    const Bricks bricks(to.shape, {planes, lines_room / width / planes, width});
    share_out(context, bricks.count(), [&](Arena &arena) {
        std::byte *const numbers = arena.take(to.bytes * (lines_room + block_samples));
        std::byte *const staging = arena.take(to.bytes * (lines_room + block_samples));
        return [&, numbers, staging](std::int64_t index) {
            VoxelBox box = bricks[index];
            const Volume own = to.crop(box);
            for (int axis = 0; axis < 3; ++axis) {
                box.first[axis] -= margins[axis];
            }
            job.load(box.first, to.like(numbers, box.sides), staging);
            job.copy_numbers(to.like(numbers, box.sides), own);
        };
    });
}

// `lines` has the shape (groups, length, lines), and each line is filtered in place.
void filter_lines(Context &context, const Resampling &job, const Volume &lines) {
    // The filter forgets where it began within so many numbers.
    const std::int64_t run_in = job.number == VoxelType::f64 ? 32 : 16;
    const std::int64_t length = lines.shape[1];
    const std::int64_t rows = length + 2 * (run_in + 1);
    const std::int64_t lanes =
        block_samples * std::clamp<std::int64_t>(lines_room / rows / block_samples, 1, 4);
    const AddressMode mode = job.mode == AddressMode::border ? AddressMode::clamp : job.mode;
    const Bricks bricks(lines.shape, {1, length, lanes});
    share_out(context, bricks.count(), [&](Arena &arena) {
        std::byte *const given = arena.take(lines.bytes * rows * lanes);
        std::byte *const made = arena.take(lines.bytes * rows * lanes);
        return [&, given, made](std::int64_t index) {
            const Volume own = lines.crop(bricks[index]);
            const Rows shape{static_cast<int>(rows), whole_blocks(static_cast<int>(own.shape[2]))};
            const Indices padded{1, rows, shape.length};
            if (shape.length > own.shape[2]) {
                std::memset(given, 0, product_of(padded) * lines.bytes);
            }
            copy_addressed(own, mode, {0, -run_in - 1, 0},
                           lines.like(given, padded).crop({{}, {1, rows, own.shape[2]}}),
                           std::bind_front(&Resampling::copy_numbers, &job));
            job.on_numbers().spline_lines(Arg(given), Arg(made, shape));
            job.copy_numbers(lines.like(made, padded).crop({{0, run_in + 1, 0}, own.shape}), own);
        };
    });
}

} // namespace

Block use_coefficients(Context &context, Resampling &job) {
    Indices margins{};
    Indices shape = job.shape;
    for (int axis = job.planes ? 1 : 0; axis < 3; ++axis) {
        if (job.mode == AddressMode::clamp || job.mode == AddressMode::border) {
            margins[axis] = spline_margin;
            shape[axis] += 2 * margins[axis];
        }
    }
    Block block = allocate_voxels(context, product_of(shape) * job.number_bytes());
    const Volume all = Volume::packed(block.get(), shape, job.number);
    load_all(context, job, margins, all);
    const auto [depth, height, width] = shape;
    Volume rows = all.like(all.voxels, {1, width, depth * height});
    rows.strides = {0, all.bytes, all.strides[1]};
    filter_lines(context, job, rows);
    filter_lines(context, job, all);
    if (!job.planes) {
        filter_lines(context, job, all.like(all.voxels, {1, depth, height * width}));
    }
    job.source = all;
    job.margins = margins;
    return block;
}

} // namespace texq
