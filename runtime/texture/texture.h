#pragma once

#include "runtime/core/context.h"
#include "runtime/mip/chain.h"
#include "runtime/texture/ribbons.h"

#include <array>
#include <span>

namespace texq {

// A mip chain. Each level is either the caller's memory or storage that the texture keeps for it.
// On a GPU the texels are in resident(), and the levels here give only their sizes.
class Texture {
  public:
    Texture(Context &context, const Image &image, bool view);

    void set_level(int level, const Image &image);
    void build_mips(const MipSettings &settings);
    void read_level(int level, const Image &destination) const;

    [[nodiscard]] Context &context() const { return context_; }
    [[nodiscard]] const Format &format() const { return format_; }
    [[nodiscard]] std::span<const Level> levels() const {
        return std::span(levels_).first(level_count_);
    }
    // Level 0, as it is quickest to read in place.
    [[nodiscard]] const Ribbons &ribbons() const { return ribbons_; }
    // How often its levels have changed.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }
    [[nodiscard]] const ResidentChain &resident() const { return *resident_; }
    // Refuses a level that the texture lacks.
    [[nodiscard]] Image image(int level) const;

  private:
    Image stored(int level);

    Context &context_;
    Format format_;
    bool view_;
    Level base_shape_;
    int level_count_ = 0;
    Levels levels_;
    std::uint64_t changes_ = 0;
    Block base_storage_; // level 0, and then its ribbons
    Block mip_storage_;  // all the other levels, once there are any
    Ribbons ribbons_;
    std::unique_ptr<ResidentChain> resident_;
};

} // namespace texq
