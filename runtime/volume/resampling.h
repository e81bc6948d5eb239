// One call's source and options, checked, and what its threads share.
#pragma once

#include "runtime/core/context.h"
#include "runtime/volume/volume.h"

#include <atomic>
#include <optional>

namespace texq {

// How far past each face a cubic spline's coefficients reach, where the volume does not repeat.
constexpr int spline_margin = 12;

// From a destination's index to a position in the source.
struct VoxelMapping {
    // How far a step along one of the destination's axes goes.
    [[nodiscard]] double length_along(int axis) const;
    [[nodiscard]] bool is_diagonal() const;
    // The least and the greatest position in a box, along one of the source's axes.
    [[nodiscard]] std::pair<double, double> range(int axis, const VoxelBox &box) const;

    std::array<PositionTerms, 3> rows{};
    std::array<std::optional<Volume>, 3> coordinates{}; // in place of the rows
};

struct Resampling {
    Resampling(const Context &context, const Volume &given, const texq_resample_options &options,
               const Volume &destination);

    [[nodiscard]] const Kernels::Voxels &on_numbers() const {
        return kernels.voxels[number == VoxelType::f64 ? 1 : 0];
    }
    [[nodiscard]] std::ptrdiff_t number_bytes() const { return number == VoxelType::f64 ? 8 : 4; }
    [[nodiscard]] int taps_along(int axis) const { return axis == 0 && planes ? 1 : taps; }
    [[nodiscard]] int axes() const { return planes ? 2 : 3; }
    [[nodiscard]] BoundaryRules rules_along(int axis) const;
    // Whether every position of a box lies where the fill is.
    [[nodiscard]] bool is_all_fill(const VoxelBox &box) const { return fills && is_past(box, 0); }
    // That, or whether all its taps are in the border, so that blending them gives the fill.
    [[nodiscard]] bool taps_only_fill(const VoxelBox &box) const;
    // Whether all its positions lie more than `gap` beyond one of the outer planes of centres.
    [[nodiscard]] bool is_past(const VoxelBox &box, double gap) const;

    // The fill as one voxel, from a number of that type.
    void store_fill(VoxelType from, const Volume &to) const;
    // Fills `to`, which is packed and has room for a block more, from the source's voxel at `first`
    // on. `staging` has as much room.
    void load(const Indices &first, const Volume &to, std::byte *staging) const;
    // Makes numbers of rows that a kernel can read in place, or else does nothing and says so.
    [[nodiscard]] bool load_rows(const Volume &from, const Volume &to) const;
    // The same for voxels of one type, which it always copies.
    void copy_numbers(const Volume &from, const Volume &to) const;
    // Packed voxels become numbers of the type of `to`, unless they are already.
    void to_numbers(const Volume &from, const Volume &to) const;
    // The rows of `numbers` are whole blocks. `outside` may be null, or has as long rows that are
    // `outside_pitch` apart. `staging` has room for a plane.
    void store(const Volume &numbers, const std::int32_t *outside, int outside_pitch,
               const Volume &to, std::byte *staging) const;

    const Kernels &kernels;
    Volume source; // or its coefficients, which have a margin round them
    Indices shape; // without that
    Indices margins{};
    VoxelMapping mapping;
    VoxelType number;
    int boundary;
    AddressMode mode; // of taps
    bool fills;       // whether a position past the outer centres gives the fill
    bool planes;
    bool labels;
    bool is_probing = false; // whether its destination is numbers that are yet to be summed
    int taps;
    double fill;
    std::array<std::byte, 8> fill_number{};
    std::array<std::byte, largest_voxel_bytes> fill_voxel{}; // of the destination's type
};

// Hands out one thread's share of a call's scratch. With no memory, it only counts.
class Arena {
  public:
    explicit Arena(std::byte *memory = nullptr) : memory_(memory) {}

    template <typename T = std::byte> T *take(std::int64_t count) {
        const std::int64_t start = bytes_;
        bytes_ += pieces(count * std::int64_t{sizeof(T)}, 64) * 64;
        return memory_ == nullptr ? nullptr : reinterpret_cast<T *>(memory_ + start);
    }
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

  private:
    std::byte *memory_;
    std::int64_t bytes_ = 0;
};

Block allocate_voxels(const Context &context, std::int64_t bytes);

// Each thread gets make(arena), and calls that with some of the numbers below `count`. All their
// memory is allocated first, so that a failure writes nothing.
template <typename Make> void share_out(Context &context, std::int64_t count, const Make &make) {
    Arena measured;
    make(measured);
    const std::int64_t threads = std::min<std::int64_t>(context.threads.size(), count);
    const Block memory = allocate_voxels(context, threads * measured.bytes());
    std::atomic<std::int64_t> next = 0;
    context.threads.for_each(threads, [&](std::int64_t thread) {
        Arena arena(memory.get() + thread * measured.bytes());
        auto work = make(arena);
        for (std::int64_t index = next++; index < count; index = next++) {
            work(index);
        }
    });
}

} // namespace texq
