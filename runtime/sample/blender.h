// Fetches the taps of a span's probes, and hands them to the kernel that sums them.
#pragma once

#include "runtime/image/general_route.h"
#include "runtime/sample/hints.h"
#include "runtime/sample/reach.h"

#include <new>

namespace texq {

// What a span reads: a row of positions for each probe, on one level or on two.
struct Turns {
    std::span<Reach> sides; // the finer level is last
    int count;              // samples
    int probes = 1;
    const std::int32_t *details = span_of_zeros.data();
    LevelPair levels{};
    bool apart = false; // whether each side's level counts from a sample's own finer one
    // As in Samples, and only if they are apart.
    const std::int32_t *slices = nullptr;
    const float *references = nullptr;
    int slice_pitch = 0; // from one side's slices to the next side's
};

// Whether its format and its results have kernels of their own.
bool has_fast_path(const Sampler &sampler);

// It remembers where the last span lay, and asks the cache for the texels further on that way.
class Blender {
  public:
    // The positions that one span may have. A block of samples always fits.
    static constexpr int most_positions = 8 * span_samples;

    explicit Blender(const Sampler &sampler);

    // False if the samples or the copies of their texels do not fit, which never happens to one
    // block. The positions of two sides must follow each other in the same arrays.
    [[nodiscard]] bool blend(const Turns &turns, std::byte *results);
    // Its sums alone, by the general route, for samples that fit.
    void sum_generally(const Turns &turns, ChannelSums &sums);
    // For one nearest probe each, in the texture's own format.
    void copy(Reach &reach, std::byte *results);

    // Its room for copies, until the next blend. The stack has too little for both.
    template <typename Room> Room &lend() {
        static_assert(sizeof(Room) <= sizeof copies_);
        return *new (copies_.data()) Room;
    }

    template <typename Room> Room &lend_offsets() {
        static_assert(sizeof(Room) <= sizeof offsets_);
        return *new (offsets_.data()) Room;
    }
    Hints hints; // which the caller may add to before each span

  private:
    static constexpr int most_texels = ChannelSums::most_taps;
    // Where each side's copied texels start, and where the last one's end.
    using Starts = std::array<int, 3>;

    bool fetch(const Turns &turns, bool may_stay, Starts &starts);
    void gather(const Turns &turns, const Reach &side, std::byte *taps);
    // For copies that start at `copies` and have texels of so many bytes.
    TapRows find_offsets(const Turns &turns, const Starts &starts, const std::byte *copies,
                         std::ptrdiff_t texel_bytes);
    void run(Kernels::Blend *kernel, const Turns &turns, const TapRows &rows, const Format &format,
             void *results);
    // Fills the offsets with the taps themselves, if that is the quicker way.
    bool permute(const Reach &reach);
    void blend_fast(const Turns &turns, const Starts &starts, std::byte *results);
    void blend_srgb(const Turns &turns, const Starts &starts, std::byte *results);
    void blend_scattered(const Reach &reach, const TapRows &rows, std::byte *results);
    void sum_fetched(const Turns &turns, const Starts &starts, ChannelSums &sums);
    void blend_generally(const Turns &turns, const Starts &starts, std::byte *results);
    void copy_sole_taps(const Turns &turns, const Starts &starts, std::byte *results) const;
    [[nodiscard]] Kernels::Blend *kernel_for(const Turns &turns, const Format &format) const;
    void look_ahead(const Reach &reach);

    const Sampler &sampler_;
    const Kernels &kernels_;
    Format format_;
    bool is_fast_;
    std::array<std::array<int, 2>, 2> last_corners_{}; // on an even level, and on an odd one
    alignas(cache_line) std::array<std::int32_t, most_positions> offsets_;
    alignas(cache_line)
        std::array<std::byte, (most_texels + block_samples) * largest_texel_bytes> copies_;
};

} // namespace texq
