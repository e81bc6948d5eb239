#include "io/stream/open_files.h"

#include "io/shared/input_file.h"

namespace texq {

KnownFile::KnownFile(const std::filesystem::path &path)
    : name_(path), path_(absolute(path)), bytes_(file_size(path)), changed_(last_write_time(path)) {
}

void KnownFile::require_unchanged() const {
    if (std::error_code gone;
        file_size(path_, gone) != bytes_ || last_write_time(path_, gone) != changed_) {
        throw std::runtime_error("it has been changed or removed since it was first read");
    }
}

std::shared_ptr<void> OpenFiles::take(const std::shared_ptr<const Source> &source) {
    std::unique_lock lock(mutex_);
    while (true) {
        if (const auto found = std::ranges::find(
                idle_, source, [](const Idle &each) { return each.source.lock(); });
            found != idle_.end()) {
            std::shared_ptr<void> decoder = std::move(found->decoder);
            idle_.erase(found);
            return decoder;
        }
        if (open_ == 0 || open_ + source->descriptors <= limit_) {
            open_ += source->descriptors;
            return nullptr;
        }
        if (idle_.empty()) {
            returned_.wait(lock);
        } else {
            open_ -= idle_.back().descriptors;
            idle_.pop_back();
        }
    }
}

void OpenFiles::close_unused() {
    const std::scoped_lock lock(mutex_);
    idle_.remove_if([&](const Idle &each) {
        const bool is_unused = each.source.expired();
        open_ -= is_unused ? each.descriptors : 0;
        return is_unused;
    });
}

void OpenFiles::use_any(
    const std::shared_ptr<const Source> &source,
    const std::function<std::shared_ptr<void>(const std::filesystem::path &)> &open,
    const std::function<void(void *)> &work) {
    std::shared_ptr<void> decoder = take(source);
    try {
        naming_failures(source->file.name(), [&] {
            if (!decoder) {
                source->file.require_unchanged();
                decoder = open(source->file.path());
            }
            work(decoder.get());
            // It may have been written over in place.
            source->file.require_unchanged();
        });
        const std::scoped_lock lock(mutex_);
        idle_.push_front({source, source->descriptors, std::move(decoder)});
    } catch (...) {
        decoder.reset();
        const std::scoped_lock lock(mutex_);
        open_ -= source->descriptors;
        returned_.notify_all();
        throw;
    }
    returned_.notify_all();
}

} // namespace texq
