// Building mip chains, to keep or for one call.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/levels.h"
#include "runtime/mip/mip_settings.h"

#include <optional>
#include <span>

namespace texq {

// Fills every level after the first, for each slice. A 3D texture takes only the plain box.
void build_chain(Context &context, std::span<const Level> levels, const Format &format,
                 const MipSettings &settings, const Slicing &slices = {});

// The first `count` levels of an image's chain, as a sampler wants them, in the context's scratch.
class TemporaryChain {
  public:
    TemporaryChain(Context &context, const Image &base, const MipSettings &settings, int count,
                   int slices = 1);

    [[nodiscard]] std::span<const Level> levels() const { return std::span(levels_).first(count_); }

  private:
    int count_;
    Levels levels_;
    std::optional<Scratch::Loan> loan_;
};

} // namespace texq
