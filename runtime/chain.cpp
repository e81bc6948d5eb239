#include "chain.h"

#include "reduce.h"

#include <bit>

namespace texq {

namespace {

constexpr std::ptrdiff_t cache_line = 64;

std::ptrdiff_t in_whole_lines(std::ptrdiff_t bytes) {
    return pieces(bytes, cache_line) * cache_line;
}

} // namespace

int full_chain(const Level &base) {
    static_assert(std::bit_width(unsigned{TEXQ_MAX_SIDE}) == longest_chain);
    return static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max(base.width, base.height))));
}

Level level_shape(const Level &base, const Format &format, int level) {
    const int width = std::max(1, base.width >> level);
    const std::ptrdiff_t row_bytes = width * format.texel_bytes();
    // An odd number of cache lines, so that a column of texels spreads over all of a cache's sets.
    const std::ptrdiff_t pitch =
        row_bytes < 8 * cache_line ? row_bytes : in_whole_lines(row_bytes) | cache_line;
    return {nullptr, pitch, width, std::max(1, base.height >> level)};
}

TemporaryChain::TemporaryChain(Context &context, const Image &base, int count)
    : context_(context), count_(count), levels_{base} {
    if (count == 1) {
        return;
    }
    std::array<std::ptrdiff_t, longest_chain + 1> starts{};
    starts[1] = in_whole_lines(static_cast<std::ptrdiff_t>(BoxReducer::scratch_bytes(base)));
    for (int level = 1; level < count; ++level) {
        const Level &shape = levels_[level] = level_shape(base, base.format, level);
        starts[level + 1] = starts[level] + in_whole_lines(shape.pitch * shape.height);
    }
    loan_ = context.scratch.borrow(context.allocator, starts[count]);
    BoxReducer reducer(context, base, loan_.block.get());
    for (int level = 1; level < count; ++level) {
        levels_[level].pixels = loan_.block.get() + starts[level];
        reducer.reduce({levels_[level - 1], base.format}, {levels_[level], base.format});
    }
}

TemporaryChain::~TemporaryChain() {
    if (loan_.block) {
        context_.scratch.give_back(std::move(loan_));
    }
}

} // namespace texq
