// OpenEXR 3.1 spends three quarters of a job in these two zlib functions. Defined in the program,
// they take the place of zlib's, and hand the work to libdeflate as later releases of OpenEXR do.
#include <libdeflate.h>
#include <zlib.h>

#include <memory>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int compress2(Bytef *packed, uLongf *packed_bytes, const Bytef *plain, uLong plain_bytes,
              int level) {
    constexpr int default_level = 6;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> coder(
        libdeflate_alloc_compressor(level == Z_DEFAULT_COMPRESSION ? default_level : level),
        libdeflate_free_compressor);
    if (!coder) {
        return Z_MEM_ERROR;
    }
    const std::size_t bytes =
        libdeflate_zlib_compress(coder.get(), plain, plain_bytes, packed, *packed_bytes);
    if (bytes == 0) {
        // Noise can grow past zlib's bound, which stored blocks never do.
        return level == 0 ? Z_BUF_ERROR : compress2(packed, packed_bytes, plain, plain_bytes, 0);
    }
    *packed_bytes = bytes;
    return Z_OK;
}

int uncompress(Bytef *plain, uLongf *plain_bytes, const Bytef *packed, uLong packed_bytes) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> coder(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!coder) {
        return Z_MEM_ERROR;
    }
    const libdeflate_result result = libdeflate_zlib_decompress(coder.get(), packed, packed_bytes,
                                                                plain, *plain_bytes, plain_bytes);
    return result == LIBDEFLATE_SUCCESS ? Z_OK : Z_DATA_ERROR;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
