// Seeded input. The committed hashes depend on every number drawn here.
#pragma once

#include "corpus/texel_bits.h"

#include <random>
#include <string>
#include <vector>

namespace texq::corpus {

constexpr TexelFormat grey8{TEXQ_TYPE_U8, 1};
constexpr TexelFormat rgba8{TEXQ_TYPE_U8, 4};
constexpr TexelFormat srgb_straight{TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT};
constexpr Matrix identity{1, 0, 0, 0, 1, 0, 0, 0, 1};

// Every format that filters differently, which takes in every kernel of the manifest.
std::vector<TexelFormat> all_formats();
std::string describe(const TexelFormat &format);

texq_warp_options warp_options(int direction, int left = 0, int top = 0);
texq_sampler make_sampler(int filter, int address_u, int address_v);
// Texels in reading order; one texel fills the image.
Pixels make_image(int width, int height, const TexelFormat &format,
                  const std::vector<Texel> &texels);

class Random {
  public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t bits() { return engine_(); }
    int below(int bound) { return static_cast<int>(engine_() % bound); }
    double between(double low, double high) { return low + (high - low) * 0x1p-32 * bits(); }
    template <typename T> T among(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    // Ordinary values, or with `worst` also extremes, zeros, denormals, infinities and NaNs.
    Texel texel(const TexelFormat &format, bool worst);
    Pixels image(int width, int height, const TexelFormat &format, bool worst);
    texq_sampler sampler(int filter, const TexelFormat &format);
    // The same, with any of the filter, LOD and coordinate options set too.
    texq_sampler full_sampler(int filter, const TexelFormat &format);
    // Any kernel and address modes, and at times coverage or normals.
    texq_mip_options mip_options(const TexelFormat &format);
    // At times with any address modes, and at times with an origin and a step.
    texq_resize_options resize_options(int kernel, const TexelFormat &format);
    // Near the texture, on texel centres, edges and rounding ties, and far outside it.
    float coordinate(int size);
    std::int32_t q16(int size);
    float lod(int levels);
    // From destination to source.
    Matrix affine(int source_width, int source_height);
    // The same, with no turn.
    Matrix scaling(int source_width, int source_height);
    // The same, at times with the horizon in the first hundred pixels.
    Matrix perspective(int source_width, int source_height);
    // About `texels` for each pixel, as normalised derivatives on a side of `size`.
    Derivatives derivatives(double texels, int size);
    // Smooth patches with seams between them, and a few wild values.
    Pixels map(int width, int height, int source_side);

    // Those that samplers are drawn from.
    std::vector<int> address_modes{TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_CLAMP, TEXQ_ADDRESS_MIRROR,
                                   TEXQ_ADDRESS_MIRROR_ONCE, TEXQ_ADDRESS_BORDER};

  private:
    std::mt19937 engine_;
};

} // namespace texq::corpus
