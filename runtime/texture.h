#pragma once

#include "context.h"
#include "interior.h"
#include "reduce.h"

#include <array>
#include <optional>
#include <span>

namespace texq {

// A mip chain. Each level is either the caller's memory or storage that the texture keeps for it.
class Texture {
  public:
    Texture(Context &context, const Image &image, bool view);

    void set_level(int level, const Image &image);
    void build_mips(int most_levels);

    [[nodiscard]] Context &context() const { return context_; }
    [[nodiscard]] const Format &format() const { return format_; }
    [[nodiscard]] std::span<const Level> levels() const {
        return std::span(levels_).first(level_count_);
    }
    [[nodiscard]] const Interior &interior() const { return interior_; }
    // Refuses a level that the texture lacks.
    [[nodiscard]] Image image(int level) const;

  private:
    static constexpr int longest_chain = 19;

    [[nodiscard]] int full_chain() const;
    [[nodiscard]] Level shape_of(int level) const;
    Image stored(int level);

    Context &context_;
    Format format_;
    bool view_;
    int width_;
    int height_;
    int level_count_ = 0;
    std::array<Level, longest_chain> levels_;
    std::array<Block, longest_chain> storage_;
    std::optional<BoxReducer> reducer_;
    Block strips_;
    Interior interior_;
};

} // namespace texq
