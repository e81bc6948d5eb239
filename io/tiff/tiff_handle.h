// An open TIFF whose errors are exceptions, and which prints nothing.
#pragma once

#include <fcntl.h>
#include <tiffio.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <memory>

namespace texq {

// TIFF has no plain tag for linear integers, so the image's description says.
constexpr const char *tiff_srgb_note = "ColorSpace=sRGB";
constexpr const char *tiff_linear_note = "ColorSpace=linear";

// Without this, sRGB with associated alpha in a file of our own has its light multiplied, as
// release 220dc44 wrote it.
constexpr const char *tiff_multiplied_codes_note = "ColorSpace=sRGB AlphaMultiplies=codes";

class Tiff {
  public:
    Tiff(const std::filesystem::path &path, const char *mode) {
        // libtiff would create a missing file, such as one that a signal has just removed.
        const int file = open(path.c_str(), (mode[0] == 'r' ? O_RDONLY : O_RDWR) | O_CLOEXEC);
        if (file < 0) {
            throw std::system_error(errno, std::generic_category());
        }
        handle_.reset(TIFFFdOpenExt(file, path.c_str(), mode, quiet_options().get()));
        if (!handle_) {
            close(file);
        }
        require(handle_ != nullptr);
    }
    // A new one with no file, which adds all that it writes to `written`.
    explicit Tiff(std::string &written) {
        const auto write = [](thandle_t to, void *bytes, tmsize_t count) {
            static_cast<std::string *>(to)->append(static_cast<const char *>(bytes), count);
            return count;
        };
        const auto size = [](thandle_t of) {
            return toff_t{static_cast<std::string *>(of)->size()};
        };
        const auto seek = [](thandle_t in, toff_t offset, int from) {
            return from == SEEK_SET ? offset : toff_t{static_cast<std::string *>(in)->size()};
        };
        handle_.reset(TIFFClientOpenExt(
            "", "wl", &written, [](thandle_t, void *, tmsize_t) { return tmsize_t{0}; }, write,
            seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, quiet_options().get()));
        require(handle_ != nullptr);
    }
    Tiff(const Tiff &) = delete;
    Tiff &operator=(const Tiff &) = delete;
    ~Tiff() = default;

    [[nodiscard]] TIFF *get() const { return handle_.get(); }

    [[nodiscard]] bool has_complained() const { return error_[0] != 0 || warning_[0] != 0; }

    void require(bool succeeded) const {
        if (!succeeded) {
            throw std::runtime_error(error_[0] == 0 ? "the TIFF is damaged" : error_.data());
        }
    }

    // The tag's value or TIFF's default, or else zero.
    template <typename Value> [[nodiscard]] Value field(std::uint32_t tag) const {
        Value value{};
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    [[nodiscard]] std::pair<std::int64_t, std::int64_t> size() const {
        return {field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                field<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
    }

    template <typename... Values> void set(std::uint32_t tag, Values... values) const {
        require(TIFFSetField(get(), tag, values...) != 0);
    }

  private:
    using Message = std::array<char, 256>;

    using Options = std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)>;

    Options quiet_options() {
        Options options(TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_first, &error_);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_first, &warning_);
        return options;
    }

    static int keep_first(TIFF * /*tiff*/, void *kept, const char * /*module*/, const char *format,
                          va_list arguments) {
        if (auto *const message = static_cast<Message *>(kept); message->front() == 0) {
            std::vsnprintf(message->data(), message->size(), format, arguments);
        }
        return 1;
    }

    Message error_{};
    Message warning_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

} // namespace texq
