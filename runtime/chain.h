// The shapes of mip chains, and chains that last for one call.
#pragma once

#include "context.h"
#include "image.h"

#include <array>
#include <span>

namespace texq {

constexpr int longest_chain = 19;
using Levels = std::array<Level, longest_chain>;

// The count of levels down to 1x1.
int full_chain(const Level &base);

// A level's size, and the pitch that the library stores it with.
Level level_shape(const Level &base, const Format &format, int level);

// The first `count` levels of an image's box chain, in the context's scratch.
class TemporaryChain {
  public:
    TemporaryChain(Context &context, const Image &base, int count);
    ~TemporaryChain();
    TemporaryChain(const TemporaryChain &) = delete;
    TemporaryChain &operator=(const TemporaryChain &) = delete;

    [[nodiscard]] std::span<const Level> levels() const { return std::span(levels_).first(count_); }

  private:
    Context &context_;
    int count_;
    Levels levels_;
    Scratch::Loan loan_;
};

} // namespace texq
