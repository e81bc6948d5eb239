// libjpeg's state, with errors as exceptions, for the reader and the writer.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>
#include <string_view>

#include <jpeglib.h>
// After jpeglib.h, whose version it reads.
#include <jerror.h>

namespace texq {

constexpr int exif_and_xmp_marker = JPEG_APP0 + 1;
constexpr std::string_view xmp_prefix{"http://ns.adobe.com/xap/1.0/\0", 29};

// `State` is jpeg_compress_struct or jpeg_decompress_struct, which the caller creates.
template <typename State> class JpegCodec : public State {
  public:
    JpegCodec() : State{} {
        this->err = jpeg_std_error(&errors_);
        errors_.error_exit = throw_error;
        errors_.emit_message = throw_if_damaged;
    }
    ~JpegCodec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State *>(this))); }
    JpegCodec(const JpegCodec &) = delete;
    JpegCodec &operator=(const JpegCodec &) = delete;

  private:
    [[noreturn]] static void throw_error(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> message{};
        jpeg->err->format_message(jpeg, message.data());
        throw std::runtime_error(jpeg->err->msg_code == JERR_SOF_UNSUPPORTED
                                     ? "it is a lossless or hierarchical JPEG, which cannot be read"
                                     : message.data());
    }

    // After these warnings, libjpeg would make up the missing pixels.
    static void throw_if_damaged(j_common_ptr jpeg, int /*level*/) {
        constexpr std::array damage{JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE,
                                    JWRN_MUST_RESYNC};
        if (std::ranges::count(damage, jpeg->err->msg_code) > 0) {
            throw_error(jpeg);
        }
    }

    jpeg_error_mgr errors_{};
};

} // namespace texq
