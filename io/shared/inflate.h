#pragma once

#include <libdeflate.h>

#include <memory>
#include <new>

namespace texq {

// Unpacks a zlib stream. Returns whether it is whole, and fills `plain` exactly.
inline bool inflate_exactly(const void *packed, std::size_t packed_size, void *plain,
                            std::size_t plain_size) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> coder(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!coder) {
        throw std::bad_alloc();
    }
    return libdeflate_zlib_decompress(coder.get(), packed, packed_size, plain, plain_size,
                                      nullptr) == LIBDEFLATE_SUCCESS;
}

} // namespace texq
