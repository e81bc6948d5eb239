// Mip chains: their shapes, building them, and chains that last for one call.
#pragma once

#include "context.h"
#include "settings.h"

#include <array>
#include <span>

namespace texq {

using Levels = std::array<Level, longest_chain>;

// The count of levels down to 1x1.
int full_chain(const Level &base);

// A level's size, and the pitch that the library stores it with, which leaves room for an apron.
Level level_shape(const Level &base, const Format &format, int level);
std::ptrdiff_t stored_bytes(const Level &shape);
Level stored_at(Level shape, std::byte *storage);
// Does nothing to a level that has none.
void fill_apron(const Image &level);

// Refuses an image that cannot be that level.
void check_level(const Image &base, int level, const Image &image);

// Fills every level after the first.
void build_chain(Context &context, std::span<const Level> levels, const Format &format,
                 const MipSettings &settings);

// How a warp or remap builds the mips that it lacks.
MipSettings mips_for_sampler(const Settings &sampler);

// The first `count` levels of an image's chain, as a sampler wants them, in the context's scratch.
class TemporaryChain {
  public:
    TemporaryChain(Context &context, const Image &base, const Settings &sampler, int count);

    [[nodiscard]] std::span<const Level> levels() const { return std::span(levels_).first(count_); }

  private:
    int count_;
    Levels levels_;
    std::optional<Scratch::Loan> loan_;
};

} // namespace texq
