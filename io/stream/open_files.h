// Decoders that each hold a file open, within a limit that all threads share.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <list>
#include <mutex>

namespace texq {

// A file as it was when its header was read.
class KnownFile {
  public:
    explicit KnownFile(const std::filesystem::path &path);

    // As it was given, for messages.
    [[nodiscard]] const std::filesystem::path &name() const { return name_; }
    [[nodiscard]] const std::filesystem::path &path() const { return path_; }
    void require_unchanged() const;

  private:
    std::filesystem::path name_;
    std::filesystem::path path_;
    std::uintmax_t bytes_;
    std::filesystem::file_time_type changed_;
};

class OpenFiles {
  public:
    // What one kind of decoder is opened from. One that passes the limit alone is still opened.
    struct Source {
        KnownFile file;
        int descriptors; // that a decoder holds
    };

    explicit OpenFiles(int limit) : limit_(limit) {}

    // Calls work(decoder) with an idle one for the source, or else with what open(path) makes. A
    // failure names the file, and closes the decoder.
    template <typename Decoder, typename Open, typename Work>
    void use(const std::shared_ptr<const Source> &source, const Open &open, const Work &work) {
        use_any(source, open, [&](void *decoder) { work(*static_cast<Decoder *>(decoder)); });
    }

    // Closes those whose sources are gone.
    void close_unused();

  private:
    struct Idle {
        std::weak_ptr<const Source> source;
        int descriptors;
        std::shared_ptr<void> decoder;
    };

    void use_any(const std::shared_ptr<const Source> &source,
                 const std::function<std::shared_ptr<void>(const std::filesystem::path &)> &open,
                 const std::function<void(void *)> &work);
    // Null if there is none, and it has made room for one.
    std::shared_ptr<void> take(const std::shared_ptr<const Source> &source);

    int limit_;
    std::mutex mutex_;
    std::condition_variable returned_;
    int open_ = 0;
    std::list<Idle> idle_; // the last one used is first
};

} // namespace texq
