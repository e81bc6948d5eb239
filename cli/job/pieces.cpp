#include "cli/job/pieces.h"

#include <malloc.h>

namespace texq::cli {

namespace {

namespace fs = std::filesystem;

// Beside the output, since the folder for temporary files is often in memory.
fs::path working_folder(const Options &options) {
    if (options.output.empty()) {
        return fs::temp_directory_path();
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

CacheHandle cache_of(texq_context *context, std::uint64_t bytes) {
    // Otherwise each thread's heap could come to hold a whole cache's worth of freed tiles.
    mallopt(M_ARENA_MAX, 1);
    // With less than the program itself takes, it would only build the same mips again and again.
    return make_cache(context, std::max<std::uint64_t>(bytes, 8 << 20));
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
    const std::uint64_t limit = options.budget().limit();
    const WholeShare share(options.memory_watcher, limit);
    if (options.memory_watcher) {
        options.memory_watcher = [](std::int64_t /*bytes*/) {};
    }
    const std::uint64_t cache = std::min(limit / 4, largest_cache);
    options.max_memory = limit - cache;
    options.streams = std::make_shared<Streams>(
        cache_of(context, cache),
        Streams::Settings{.folder = working_folder(options), .band_bytes = limit / 8});
    work(options);
}

} // namespace

Options reading_tiles(Options options, texq_context *context, std::uint64_t cache_bytes) {
    if (!runs_on_gpu(context)) {
        const std::uint64_t half = options.budget().limit() / 2;
        options.streams = std::make_shared<Streams>(cache_of(context, std::min(cache_bytes, half)),
                                                    Streams::Settings{});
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
    } catch (const OverBudget &) {
        throw std::runtime_error(
            too_large + "; only EXR and TIFF, of the usual kinds, are read and written in pieces");
    } catch (const NotHeld &) {
        throw std::runtime_error(too_large + "; with these flags, it cannot be done in pieces");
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
