// Short ways to call the library and to compare what it gives.
#pragma once

#include "corpus/inputs.h"
#include "tests/reference/reference.h"

#include <boost/test/unit_test.hpp>

namespace texq::test {

using namespace corpus;
using reference::Chain;

constexpr int wrap = TEXQ_ADDRESS_WRAP;
constexpr int clamp = TEXQ_ADDRESS_CLAMP;
constexpr int anisotropic = TEXQ_FILTER_ANISOTROPIC;
constexpr TexelFormat grey_float{TEXQ_TYPE_FLOAT, 1};
constexpr TexelFormat srgb_grey{TEXQ_TYPE_U8, 1, TEXQ_COLOR_SRGB};

// It fails if the back end in the environment's TEXQ_REQUIRED_BACKEND is not among them.
std::vector<const char *> usable_backends();
// One for each usable back end.
const std::vector<ContextHandle> &all_contexts();
texq_context *best_context();

inline bool holds(const std::string &text, const std::string &part) {
    return text.find(part) != std::string::npos;
}

// Whether a call failed in this way, with a message that holds `naming`.
boost::test_tools::predicate_result refused(texq_status status, texq_status expected,
                                            const std::string &naming);

// Names the first texel that differs.
boost::test_tools::predicate_result same_texels(const Pixels &actual, const Pixels &expected);

struct Point {
    float u;
    float v;
    float lod = 0;
};

// One column of results.
Pixels sample_at(const texq_texture *texture, const texq_sampler &sampler,
                 const std::vector<Point> &points, const TexelFormat &result);
void warp_into(const texq_texture *texture, const texq_sampler &sampler, const Matrix &matrix,
               const texq_warp_options &options, const texq_image &destination);
Pixels warped(texq_context *context, const Pixels &source, const texq_sampler &sampler,
              const Matrix &to_destination, int width, int height);

Pixels remapped(texq_context *context, const Pixels &source, const texq_sampler &sampler,
                const Pixels &map);

inline std::uint32_t float_bits(double value) {
    return reference::floating_bits(value, TEXQ_TYPE_FLOAT);
}

inline double first_value(const Pixels &pixels, int index) {
    return reference::value_of(load(pixels, index, 0)[0], pixels.format.type);
}

std::ptrdiff_t threads_in_process();

// The first channel of each texel, in reading order.
std::vector<std::uint32_t> first_channel(const Pixels &pixels);

} // namespace texq::test
