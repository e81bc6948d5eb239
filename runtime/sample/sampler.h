// A texture with the settings of one call, and the filtering of single probes on its level 0.
#pragma once

#include "runtime/sample/gather.h"
#include "runtime/sample/settings.h"
#include "runtime/texture/texture.h"

#include <optional>

namespace texq {

// A span of results, in slots.
using Results = SpanOf<std::byte, largest_texel_bytes>;
// A span of gathered taps, four to a sample.
using Quads = SpanOf<std::byte, 4 * largest_texel_bytes>;

class Sampler {
  public:
    // The defaults are those for fields of `settings` that are 0.
    Sampler(const Texture &texture, const texq_sampler &settings, int default_filter,
            AddressMode default_mode, const Format &result);
    Sampler(const Sampler &) = delete;
    Sampler &operator=(const Sampler &) = delete;

    // Whether it would read mips, and the texture has none.
    [[nodiscard]] bool lacks_mips() const {
        return texture_.levels().size() == 1 && settings_.rules.mip != MipFilter::none;
    }
    // Plans footprints as if the chain had `count` levels.
    void expect_levels(int count) { settings_.rules.last_level = count - 1; }
    // In place of the texture's own, whose level 0 they start with.
    void use_levels(std::span<const Level> levels);

    // `kind` is nearest or bilinear, and counts are whole blocks.
    [[nodiscard]] LevelParams params(TexelFilter kind = TexelFilter::bilinear) const;
    void filter(const TapSlice &at, TexelFilter kind, std::byte *results) const;

    // Arithmetic keeps every value but a NaN's payload, so a tap with all the weight is copied.
    // is_sole(i) says which samples with no fraction have nothing else in them.
    template <typename IsSole>
    void copy_sole_taps(const std::byte *taps, int slots_apart, const std::int32_t *x,
                        const std::int32_t *y, int count, std::byte *results,
                        const IsSole &is_sole) const {
        const std::ptrdiff_t bytes = format().slot_bytes();
        for (int i = 0; result_ == format() && result_.floating() && i < count; ++i) {
            if ((x[i] | y[i]) % subtexels == 0 && is_sole(i)) {
                std::memcpy(results + i * bytes, taps + slots_apart * bytes * i, bytes);
            }
        }
    }

    [[nodiscard]] const Texture &texture() const { return texture_; }
    [[nodiscard]] const Kernels &kernels() const { return texture_.context().kernels; }
    [[nodiscard]] const Format &format() const { return texture_.format(); }
    [[nodiscard]] const Format &result() const { return result_; }
    [[nodiscard]] const Settings &settings() const { return settings_; }
    [[nodiscard]] const TapSource &source() const { return source_; }

  private:
    void filter_gathered(const TapSlice &at, std::byte *results) const;

    const Texture &texture_;
    Settings settings_;
    Format result_;
    TapSource source_;
    decltype(Kernels::bilinear_in_place)::value_type in_place_;
    std::optional<Levels> flipped_;
};

} // namespace texq
