#include "cli/job/pieces.h"

#include <malloc.h>

namespace texq::cli {

namespace {

namespace fs = std::filesystem;

// Beside the output, since the folder for temporary files is often in memory.
fs::path working_folder(const Options &options) {
    if (options.output.empty()) {
        const char *const named = std::getenv("TMPDIR"); // NOLINT(concurrency-mt-unsafe)
        return named == nullptr || *named == 0 ? "/tmp" : named;
    }
    fs::path folder = absolute(options.output).parent_path();
    while (!is_directory(folder)) {
        folder = folder.parent_path();
    }
    return folder;
}

bool runs_on_gpu(texq_context *context) {
    const std::string_view backend = texq_context_backend(context);
    return backend == "cuda" || backend == "opencl";
}

// Otherwise each thread's heap could come to hold a band, or a cache's worth of freed tiles.
void share_one_heap() {
    mallopt(M_ARENA_MAX, 1);
}

// Its cache has the `usual` size, unless large tiles need more.
std::shared_ptr<Streams> streams_for(texq_context *context, std::uint64_t usual,
                                     Streams::Settings settings) {
    // With less than the program itself takes, it would only build the same mips again and again.
    constexpr std::uint64_t least = 8 << 20;
    settings.largest_cache = std::max(settings.largest_cache, least);
    const auto make = [=, most = settings.largest_cache](std::uint64_t needed) {
        share_one_heap();
        return make_cache(context, std::min(std::max({usual, needed, least}), most));
    };
    return std::make_shared<Streams>(make, settings);
}

// What stops a job that needs a whole image from being done in pieces.
std::string needing_whole(const Options &options) {
    const std::array<std::pair<bool, const char *>, 7> reasons{
        {{options.coverage > 0, "--coverage"},
         {!options.report.empty(), "--report"},
         {!options.packed.empty(), "--pack"},
         {!options.directions.empty(), "--direction"},
         {options.bleed, "--bleed"},
         {options.cube || options.array, "a cube or an array"},
         {options.pow2 || options.multiple_of > 0 || options.max_size > 0,
          "resizing straight alpha for a texture"}}};
    const auto *const found =
        std::ranges::find(reasons, true, &std::pair<bool, const char *>::first);
    return found == reasons.end() ? "a cube, an array or an environment map" : found->second;
}

// A job in pieces takes all of a batch's memory, since its threads allocate as they go.
class WholeShare {
  public:
    WholeShare(MemoryWatcher watcher, std::uint64_t bytes)
        : watcher_(std::move(watcher)), bytes_(static_cast<std::int64_t>(bytes)) {
        if (watcher_) {
            watcher_(bytes_);
        }
    }
    ~WholeShare() {
        if (watcher_) {
            watcher_(-bytes_);
        }
    }
    WholeShare(const WholeShare &) = delete;
    WholeShare &operator=(const WholeShare &) = delete;

  private:
    MemoryWatcher watcher_;
    std::int64_t bytes_;
};

void run_in_pieces(Options options, texq_context *context,
                   const std::function<void(const Options &)> &work) {
    constexpr std::uint64_t largest_cache = 1 << 30;
    share_one_heap();
    const std::uint64_t limit = options.budget().limit();
    const WholeShare share(options.memory_watcher, limit);
    if (options.memory_watcher) {
        options.memory_watcher = [](std::int64_t /*bytes*/) {};
    }
    options.cache_bytes = std::min(limit / 4, largest_cache);
    options.streams = streams_for(context, options.cache_bytes,
                                  {.folder = working_folder(options),
                                   .band_bytes = limit / 8,
                                   .largest_cache = options.cache_bytes});
    work(options);
}

} // namespace

Options reading_tiles(Options options, texq_context *context, std::uint64_t cache_bytes) {
    if (!runs_on_gpu(context)) {
        options.streams =
            streams_for(context, cache_bytes, {.largest_cache = options.budget().limit()});
    }
    return options;
}

void whole_or_in_pieces(const Options &options, texq_context *context,
                        const std::function<void(const Options &)> &work) {
    std::string too_large;
    try {
        work(options);
        return;
    } catch (const OverBudget &failure) {
        too_large = failure.what();
    }
    if (runs_on_gpu(context)) {
        throw std::runtime_error(too_large + "; only a CPU back end can work in pieces");
    }
    try {
        run_in_pieces(options, context, work);
    } catch (const OverBudget &failure) {
        throw std::runtime_error(
            std::string(failure.what()) +
            "; only EXR and TIFF, of the usual kinds, are read and written in pieces");
    } catch (const NotHeld &) {
        throw std::runtime_error(too_large + "; " + needing_whole(options) +
                                 " cannot be done in pieces");
    }
}

void Tally::add(texq_nonfinite found, int left, int top) {
    if (found.count > 0) {
        found.x += left;
        found.y += top;
        const std::scoped_lock lock(mutex_);
        pieces_[{found.y, found.x}] = found;
    }
}

texq_nonfinite Tally::total() const {
    const std::scoped_lock lock(mutex_);
    texq_nonfinite all = pieces_.empty() ? texq_nonfinite{} : pieces_.begin()->second;
    all.count = 0;
    for (const auto &[first, piece] : pieces_) {
        all.count += piece.count;
    }
    return all;
}

} // namespace texq::cli
