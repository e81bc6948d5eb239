#include "runtime/core/permutes.h"

#include <cstdlib>
#include <cstring>

#ifdef TEXQ_X86_64
#include <immintrin.h>
#endif

namespace texq {

namespace {

// A block's window has this many rows, of row_bytes() each.
constexpr int window_rows = 4;
// How far above its ends a curved block may reach, in subtexels.
constexpr int sag = 16;

constexpr int row_bytes(std::ptrdiff_t texel_bytes) {
    return texel_bytes == 3 ? 64 : 32 * static_cast<int>(texel_bytes);
}

// Of a first tap. It leaves room for the words that its pair is cut from.
constexpr int last_column(std::ptrdiff_t texel_bytes) {
    return static_cast<int>((row_bytes(texel_bytes) - (texel_bytes == 3 ? 12 : 8)) / texel_bytes);
}

template <int Bytes>
void copy_pairs(const TapWindow &window, const std::int32_t *x, const std::int32_t *y, int some,
                std::ptrdiff_t count, std::uint32_t *words) {
    for (int i = 0; i < some; ++i) {
        const std::byte *pair = window.first +
                                ((y[i] >> subtexel_bits) - window.top) * window.pitch +
                                std::ptrdiff_t{(x[i] >> subtexel_bits) - window.left} * Bytes;
        for (int row = 0; row < 2; ++row, pair += window.pitch) {
            std::array<std::uint32_t, 2> loaded{};
            std::memcpy(loaded.data(), pair, 2 * std::size_t{Bytes});
            for (int word = 0; word < pair_words(Bytes); ++word) {
                words[(row * pair_words(Bytes) + word) * count + i] = loaded[word];
            }
        }
    }
}

template <int Bytes>
void copy_all_pairs(const TapWindow &window, const std::int32_t *x, const std::int32_t *y,
                    int count, std::uint32_t *words) {
    copy_pairs<Bytes>(window, x, y, count, count, words);
}

#ifdef TEXQ_X86_64
// NOLINTBEGIN(portability-simd-intrinsics, *-avoid-c-arrays)

// Shifts are written with a full mask, since GCC 12 warns of the plain ones' own source.
#define TEXQ_AVX512 gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi2")

using Vector = __m512i;

[[TEXQ_AVX512]] inline Vector each(int value) {
    return _mm512_set1_epi32(value);
}

// The one VBMI instruction that is needed. Naming the extension would let the compiler use it
// anywhere.
[[TEXQ_AVX512]] inline Vector permute_bytes(Vector low, Vector index, Vector high) {
#if defined(__GNUC__) || defined(__clang__)
    asm("vpermt2b %2, %1, %0" : "+v"(low) : "v"(index), "v"(high));
    return low;
#else
    return _mm512_permutex2var_epi8(low, index, high);
#endif
}

// The word at each lane's byte of two vectors. Only VBMI can take one that is not aligned.
template <bool Vbmi> [[TEXQ_AVX512]] inline Vector word_at(Vector low, Vector high, Vector byte) {
    if constexpr (Vbmi) {
        const Vector repeated =
            _mm512_shuffle_epi8(byte, _mm512_set4_epi32(0x0C0C0C0C, 0x08080808, 0x04040404, 0));
        return permute_bytes(low, _mm512_add_epi8(repeated, each(0x03020100)), high);
    }
    const Vector word = _mm512_maskz_srli_epi32(0xFFFF, byte, 2);
    const Vector bits = _mm512_maskz_slli_epi32(0xFFFF, _mm512_and_si512(byte, each(3)), 3);
    return _mm512_or_si512(
        _mm512_maskz_srlv_epi32(0xFFFF, _mm512_permutex2var_epi32(low, word, high), bits),
        _mm512_maskz_sllv_epi32(
            0xFFFF, _mm512_permutex2var_epi32(low, _mm512_add_epi32(word, each(1)), high),
            _mm512_sub_epi32(each(32), bits)));
}

// `rows` have `bytes` that may be read, and `down` is from 0 to 2.
template <int Bytes, bool Vbmi>
[[TEXQ_AVX512]] inline void permute_block(const std::array<const std::byte *, window_rows> &rows,
                                          int bytes, Vector across, Vector down,
                                          std::ptrdiff_t count, std::uint32_t *words) {
    const std::uint64_t mask = _bzhi_u64(UINT64_MAX, std::min(bytes, 64));
    if constexpr (Bytes == 1) {
        Vector two_rows[2];
        for (int half = 0; half < 2; ++half) {
            two_rows[half] = _mm512_maskz_inserti64x4(
                0xFF, _mm512_maskz_loadu_epi8(mask & UINT32_MAX, rows[2 * half]),
                _mm256_maskz_loadu_epi8(static_cast<__mmask32>(mask), rows[2 * half + 1]), 1);
        }
        const Vector byte = _mm512_add_epi32(across, _mm512_maskz_slli_epi32(0xFFFF, down, 5));
        _mm512_storeu_si512(words, word_at<Vbmi>(two_rows[0], two_rows[1], byte));
        _mm512_storeu_si512(words + count, word_at<Vbmi>(two_rows[0], two_rows[1],
                                                         _mm512_add_epi32(byte, each(32))));
    } else if constexpr (Bytes == 3) {
        Vector row[window_rows];
        for (int index = 0; index < window_rows; ++index) {
            row[index] = _mm512_maskz_loadu_epi8(mask, rows[index]);
        }
        // One of a sample's two rows is even, and the other is odd.
        const __mmask16 starts_odd = _mm512_test_epi32_mask(down, each(1));
        const Vector byte = _mm512_add_epi32(across, _mm512_add_epi32(across, across));
        const Vector in_even =
            _mm512_mask_add_epi32(byte, _mm512_test_epi32_mask(down, down), byte, each(64));
        const Vector in_odd =
            _mm512_mask_add_epi32(byte, _mm512_test_epi32_mask(down, each(2)), byte, each(64));
        for (int word = 0; word < 2; ++word) {
            const Vector even =
                word_at<Vbmi>(row[0], row[2], _mm512_add_epi32(in_even, each(4 * word)));
            const Vector odd =
                word_at<Vbmi>(row[1], row[3], _mm512_add_epi32(in_odd, each(4 * word)));
            _mm512_storeu_si512(words + word * count,
                                _mm512_mask_blend_epi32(starts_odd, even, odd));
            _mm512_storeu_si512(words + (2 + word) * count,
                                _mm512_mask_blend_epi32(starts_odd, odd, even));
        }
    } else {
        const std::uint32_t columns = _bzhi_u32(UINT32_MAX, bytes / Bytes);
        const __mmask16 past_first = _mm512_test_epi32_mask(down, down);
        const __mmask16 past_second = _mm512_test_epi32_mask(down, each(2));
        Vector taps[2][window_rows];
        for (int index = 0; index < window_rows; ++index) {
            const Vector low =
                _mm512_maskz_loadu_epi32(static_cast<__mmask16>(columns), rows[index]);
            const Vector high =
                _mm512_maskz_loadu_epi32(static_cast<__mmask16>(columns >> 16), rows[index] + 64);
            taps[0][index] = _mm512_permutex2var_epi32(low, across, high);
            taps[1][index] =
                _mm512_permutex2var_epi32(low, _mm512_add_epi32(across, each(1)), high);
        }
        for (int tap = 0; tap < 4; ++tap) {
            const Vector *const from = &taps[tap % 2][tap / 2];
            _mm512_storeu_si512(
                words + tap * count,
                _mm512_mask_blend_epi32(
                    past_second, _mm512_mask_blend_epi32(past_first, from[0], from[1]), from[2]));
        }
    }
}

template <int Bytes, bool Vbmi>
[[TEXQ_AVX512]] void permute_pairs(const TapWindow &given, const std::int32_t *x,
                                   const std::int32_t *y, int count, std::uint32_t *words) {
    constexpr int last = block_samples - 1;
    const TapWindow window = given;
    const std::byte *const last_row = window.first + (window.rows - 1) * window.pitch;
    for (const std::int32_t *const end = x + count; x != end;
         x += block_samples, y += block_samples, words += block_samples) {
        const int left = std::min(x[0], x[last]) >> subtexel_bits;
        const int top = std::max((std::min(y[0], y[last]) - sag) >> subtexel_bits, window.top);
        const Vector across = _mm512_sub_epi32(
            _mm512_maskz_srai_epi32(0xFFFF, _mm512_loadu_si512(x), subtexel_bits), each(left));
        const Vector down = _mm512_sub_epi32(
            _mm512_maskz_srai_epi32(0xFFFF, _mm512_loadu_si512(y), subtexel_bits), each(top));
        if (_mm512_kortestz(_mm512_cmpgt_epu32_mask(across, each(last_column(Bytes))),
                            _mm512_cmpgt_epu32_mask(down, each(window_rows - 2))) == 0)
            [[unlikely]] {
            copy_pairs<Bytes>(window, x, y, block_samples, count, words);
            continue;
        }
        const std::ptrdiff_t column = std::ptrdiff_t{left - window.left} * Bytes;
        const std::byte *const first = window.first + (top - window.top) * window.pitch + column;
        const int below = window.top + window.rows - top;
        permute_block<Bytes, Vbmi>(
            {first, first + window.pitch, below > 2 ? first + 2 * window.pitch : last_row + column,
             below > 3 ? first + 3 * window.pitch : last_row + column},
            std::min((window.left + window.columns - left) * Bytes, row_bytes(Bytes)), across, down,
            count, words);
    }
}

// NOLINTEND(portability-simd-intrinsics, *-avoid-c-arrays)
#endif

} // namespace

bool suits_permutes(const std::int32_t *x, const std::int32_t *y, std::ptrdiff_t texel_bytes) {
    constexpr int last = block_samples - 1;
    return std::abs(x[last] - x[0]) <= last_column(texel_bytes) * subtexels &&
           std::abs(y[last] - y[0]) <= (window_rows - 2) * subtexels - sag;
}

const Permutes plain_permutes{nullptr, copy_all_pairs<1>, nullptr, copy_all_pairs<3>,
                              copy_all_pairs<4>};
#ifdef TEXQ_X86_64
const Permutes avx512_permutes{nullptr, permute_pairs<1, false>, nullptr, permute_pairs<3, false>,
                               permute_pairs<4, false>};
const Permutes avx512_vbmi_permutes{nullptr, permute_pairs<1, true>, nullptr,
                                    permute_pairs<3, true>, permute_pairs<4, false>};
#endif

} // namespace texq
