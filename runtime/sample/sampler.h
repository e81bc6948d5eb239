// The settings of one call, with a texture's size, and then with the texture itself.
#pragma once

#include "runtime/image/address_mode.h"
#include "runtime/image/window.h"
#include "runtime/sample/settings.h"
#include "runtime/texture/texture.h"

#include <bit>
#include <optional>

namespace texq {

// A span of results, in slots.
using Results = SpanOf<std::byte, largest_texel_bytes>;
using SimpleResults = SimpleSpanOf<std::byte, largest_texel_bytes>;

// What a call's samples have.
enum class Reading : std::uint8_t {
    picture,    // u and v, and no more
    layers,     // those, with any layers and references, or with w
    directions, // directions, with the same
};

// All that is needed to find points, footprints and positions, none of which depends on texels.
class Locator {
  public:
    // The defaults are those for fields of `settings` that are 0. It expects a whole chain.
    Locator(const Kernels &kernels, const Level &base, const texq_sampler &settings,
            int default_filter, AddressMode default_mode,
            std::optional<ProjectionKind> projection = std::nullopt);

    // Of level 0.
    [[nodiscard]] LevelParams params(TexelFilter kind = TexelFilter::bilinear) const {
        return {width_,
                height_,
                settings_.mode_x,
                is_wide(kind) ? for_wide_filters(settings_.mode_y) : settings_.mode_y,
                kind == TexelFilter::nearest ? 0 : 1,
                std::bit_cast<std::int32_t>(settings_.nan_coordinate)};
    }
    [[nodiscard]] const Kernels &kernels() const { return kernels_; }
    [[nodiscard]] const Settings &settings() const { return settings_; }

    [[nodiscard]] const Traversal &traversal() const { return *traversal_; }
    // The most samples in a span of single probes on level 0.
    [[nodiscard]] int simple_span() const { return simple_span_; }

    // Plans footprints as if the chain had `count` levels.
    void expect_levels(int count) { settings_.rules.last_level = count - 1; }

  protected:
    // So that what is read depends neither on the back end nor on any texel, as a survey needs.
    void use_fixed_spans();

  private:
    const Kernels &kernels_;
    const Traversal *traversal_ = &kernels_.traversal;
    int simple_span_ = simple_span_samples;
    Settings settings_;
    int width_;
    int height_;
};

class Sampler : public Locator {
  public:
    // It expects the levels that the texture has.
    Sampler(const Texture &texture, const texq_sampler &settings, int default_filter,
            AddressMode default_mode, const Format &result, Reading reading = Reading::picture);
    // A copy, so that one thread can change its slice.
    Sampler(const Sampler &other);
    Sampler &operator=(const Sampler &) = delete;

    // Whether it would read mips, and has none.
    [[nodiscard]] bool lacks_mips() const {
        return levels_.size() == 1 && settings().rules.mip != MipFilter::none;
    }
    // In place of the texture's own, whose level 0 they start with.
    void use_levels(std::span<const Level> levels, const Apexes &apexes);
    // The same for a texture with pages, which then has a whole chain.
    void use_pages(const Pages &pages);
    // The face or layer that levels() and the rest give, which is at first 0.
    void use_slice(int slice);

    [[nodiscard]] const Texture &texture() const { return texture_; }
    [[nodiscard]] const Format &format() const { return texture_.format(); }
    [[nodiscard]] const Format &result() const { return result_; }
    [[nodiscard]] const Texel &border() const { return border_; }
    // For a 3D texture. It takes w for the u of a texture that is as wide as this one is deep.
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    [[nodiscard]] const Locator &in_depth() const { return *in_depth_; }
    // Null unless the levels have no pixels.
    [[nodiscard]] const Pages *pages() const { return pages_; }
    // Whether a survey is being drawn to no pixels, so that taps are fetched but not summed.
    [[nodiscard]] bool only_fetches() const { return only_fetches_; }
    // With v up, these are turned over instead of the coordinates, which is exact in every mode.
    [[nodiscard]] std::span<const Level> levels() const { return levels_; }
    // For the wide filters.
    [[nodiscard]] AddressedImage addressed(int level) const {
        AddressedImage image = for_quads(level);
        image.mode_y = for_wide_filters(image.mode_y);
        return image;
    }
    // On the slice that is so many after its own.
    [[nodiscard]] AddressedImage for_quads(int level, int later = 0) const {
        // Points are folded for the coarser levels.
        const auto on_level = [level](AddressMode mode) {
            return level > 0 && mode == AddressMode::mirror_101 ? AddressMode::mirror : mode;
        };
        const int slice = slice_ + later;
        const bool is_cube = settings().mode_y == AddressMode::cube;
        return {{levels_[level].slice(later), format()},
                on_level(settings().mode_x),
                on_level(settings().mode_y),
                &border_,
                is_cube ? slice % cube_faces : 0,
                apexes_->of(level, is_cube ? slice / cube_faces : slice),
                {pages_, level, settings().v_up}};
    }
    [[nodiscard]] Ribbons in_place(int level) const {
        return level == 0 ? ribbons_ : Ribbons{levels_[level]};
    }

  protected:
    void fetch_only() { only_fetches_ = true; }

  private:
    void locate_in_depth(texq_sampler given, int default_filter, AddressMode default_mode);

    const Texture &texture_;
    Format result_;
    Texel border_;
    Ribbons ribbons_;
    std::span<const Level> levels_;
    std::optional<Levels> own_levels_; // if they are turned over, or it is a copy
    std::optional<Locator> in_depth_;
    const Apexes *apexes_ = nullptr;
    int slice_ = 0;
    const Pages *pages_ = nullptr;
    bool only_fetches_ = false;
};

} // namespace texq
