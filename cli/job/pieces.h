// Jobs that do not hold their images whole: "The commands" in docs/large-images.md.
#pragma once

#include "cli/job/options.h"

#include <map>
#include <mutex>

namespace texq::cli {

// Enough for what a few samples or a region reach.
constexpr std::uint64_t small_cache = 32 << 20;

// For a job that may reach little of its input, so that a tiled one is read only there.
Options reading_tiles(Options options, texq_context *context, std::uint64_t cache_bytes);

// Does a job as the options have it. If that passes the budget, it does it again in pieces.
void whole_or_in_pieces(const Options &options, texq_context *context,
                        const std::function<void(const Options &)> &work);

// Counts values in an image whose pieces come in any order, on any threads and more than once.
class Tally {
  public:
    // For the piece at (left, top).
    void add(texq_nonfinite found, int left, int top);
    [[nodiscard]] texq_nonfinite total() const;

  private:
    mutable std::mutex mutex_;
    std::map<std::pair<int, int>, texq_nonfinite> pieces_; // by the row and column of their first
};

} // namespace texq::cli
