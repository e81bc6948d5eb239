// libpng's state, with errors as exceptions, for the reader and the writer.
#pragma once

#include "io/shared/library.h"

#include <png.h>

#include <vector>

namespace texq {

constexpr const char *png_xmp_key = "XML:com.adobe.xmp";
constexpr double inches_in_metre = 1 / 0.0254;

class PngCodec {
  public:
    explicit PngCodec(bool writes)
        : png((writes ? png_create_write_struct : png_create_read_struct)(
              PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning)),
          info(png_create_info_struct(png)), writes_(writes) {
        if (info == nullptr) {
            throw std::bad_alloc();
        }
        // Our own limits give the clearer message, and a flawed colour profile is no reason to
        // stop.
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_benign_errors(png, 1);
        // Not every libpng knows these: the colour space as video names it, and an animation.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS,
                                    reinterpret_cast<png_const_bytep>("cICP\0acTL"), 2);
    }
    ~PngCodec() {
        if (writes_) {
            png_destroy_write_struct(&png, &info);
        } else {
            png_destroy_read_struct(&png, &info, nullptr);
        }
    }
    PngCodec(const PngCodec &) = delete;
    PngCodec &operator=(const PngCodec &) = delete;

    [[nodiscard]] bool has(png_uint_32 chunks) const {
        return png_get_valid(png, info, chunks) != 0;
    }

    png_structp png;
    png_infop info;

  private:
    [[noreturn]] static void throw_error(png_structp /*png*/, png_const_charp message) {
        throw std::runtime_error(message);
    }
    static void ignore_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    bool writes_;
};

inline std::vector<png_bytep> png_rows(const Pixels &pixels) {
    std::vector<png_bytep> rows(pixels.height);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        rows[y] = reinterpret_cast<png_bytep>(pixels.data() + y * pixels.row_bytes());
    }
    return rows;
}

} // namespace texq
