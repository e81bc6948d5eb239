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
        TIFFOpenOptions *const options = TIFFOpenOptionsAlloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options, keep_first, &error_);
        TIFFOpenOptionsSetWarningHandlerExtR(options, keep_first, &warning_);
        // libtiff would create a missing file, such as one that a signal has just removed.
        const int file = open(path.c_str(), (mode[0] == 'r' ? O_RDONLY : O_RDWR) | O_CLOEXEC);
        handle_.reset(TIFFFdOpenExt(file, path.c_str(), mode, options));
        TIFFOpenOptionsFree(options);
        if (!handle_) {
            close(file);
        }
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

    template <typename... Values> void set(std::uint32_t tag, Values... values) const {
        require(TIFFSetField(get(), tag, values...) != 0);
    }

  private:
    using Message = std::array<char, 256>;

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
