#pragma once

#include "runtime/core/context.h"
#include "runtime/mip/chain.h"
#include "runtime/texture/apexes.h"
#include "runtime/texture/ribbons.h"
#include "runtime/tiled/paging.h"

#include <array>
#include <span>

namespace texq {

// A mip chain for each slice, or one for a 3D texture. Each level is either the caller's memory or
// storage that the texture keeps for it, and stands for its first slice. On a GPU the texels are in
// resident(), and the levels here give only their sizes. The same goes for a texture with paging().
class Texture {
  public:
    // Where its texels are if the context is on a GPU.
    enum class Home : std::uint8_t { back_end, host };

    Texture(Context &context, const Image &image, bool view, const Arrangement &arrangement,
            Home home = Home::back_end);
    explicit Texture(std::unique_ptr<Paging> paging);

    void set_level(int level, const Image &image);
    void build_mips(texq_mip_options options);
    void read_level(int level, const Image &destination) const;
    void read_region(int level, int left, int top, const Image &destination) const;

    [[nodiscard]] Context &context() const { return context_; }
    [[nodiscard]] const Format &format() const { return format_; }
    [[nodiscard]] const Arrangement &arrangement() const { return arrangement_; }
    [[nodiscard]] int slices() const { return arrangement_.slices(); }
    [[nodiscard]] bool is_3d() const { return arrangement_.depth > 0; }
    // Whether its pixels are the caller's, which may have changed since its apexes were found.
    [[nodiscard]] bool is_view() const { return view_; }
    [[nodiscard]] const Apexes &apexes() const { return apexes_; }
    [[nodiscard]] std::span<const Level> levels() const {
        return std::span(levels_).first(level_count_);
    }
    // Level 0, as it is quickest to read in place.
    [[nodiscard]] const Ribbons &ribbons() const { return ribbons_; }
    // How often its levels have changed.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }
    [[nodiscard]] const ResidentChain &resident() const { return *resident_; }
    // Null if its levels were given whole.
    [[nodiscard]] Paging *paging() const { return paging_.get(); }
    // Refuses a level that the texture lacks.
    [[nodiscard]] Image image(int level) const;
    // Level 0. It refuses a cube, an array or a 3D texture.
    [[nodiscard]] Image picture() const;
    // The same for a call that cannot take a GPU's texels.
    [[nodiscard]] AddressedImage picture_on_cpu(int level) const;
    // For the calls that cannot read pages. `what` names them.
    void require_whole(const char *what) const;
    // A level with all its slices, and with no pixels.
    [[nodiscard]] Image whole_shape(int level) const;

  private:
    [[nodiscard]] Slicing slicing() const { return arrangement_.slicing(); }
    [[nodiscard]] int most_levels() const { return full_chain(base_shape_, slicing()); }
    Image stored(int level);
    void set_paged_levels(int count);

    Context &context_;
    Format format_;
    bool view_;
    Arrangement arrangement_;
    Level base_shape_;
    int level_count_ = 0;
    Levels levels_;
    std::uint64_t changes_ = 0;
    Block base_storage_; // level 0, and then its ribbons
    Block mip_storage_;  // all the other levels, once there are any
    Ribbons ribbons_;
    Apexes apexes_;
    std::unique_ptr<ResidentChain> resident_;
    std::unique_ptr<Paging> paging_;
};

} // namespace texq
