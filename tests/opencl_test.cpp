// The GPU schedule on whatever OpenCL device there is, against the same reference.
#include "calls.h"
#include "texqk_opencl_sample_f16x4.h"
#include "texqk_opencl_sample_u8x4.h"

#include <HalideBuffer.h>

#include <bit>

namespace texq::test {
namespace {

using Halide::Runtime::Buffer;

template <typename Channel, typename Kernel> void check_kernel(Kernel *kernel, int type) {
    const TexelFormat format{type, 4};
    Random random(type);
    for (const auto &[width, height] : {std::pair{1, 1}, {2, 3}, {13, 7}, {64, 64}, {262143, 1}}) {
        for (int turn = 0; turn < 25; ++turn) {
            Chain chain;
            chain.push_back(random.image(width, height, format, turn % 2 == 0));
            texq_sampler sampler = random.sampler(TEXQ_FILTER_BILINEAR, format);
            sampler.address_u = 1 + turn % 5;
            sampler.address_v = 1 + turn / 5;

            const int count = random.among({1, 129, 1000});
            Buffer<std::int32_t> u(count);
            Buffer<std::int32_t> v(count);
            const Pixels expected(1, count, format);
            for (int index = 0; index < count; ++index) {
                const float across = random.coordinate(width);
                const float down = random.coordinate(height);
                u(index) = std::bit_cast<std::int32_t>(across);
                v(index) = std::bit_cast<std::int32_t>(down);
                reference::store(expected, 0, index,
                                 reference::sample(chain, sampler, reference::from_float(across),
                                                   reference::from_float(down), 0.0F, format));
            }
            texq_sampler outside = sampler;
            outside.address_u = outside.address_v = TEXQ_ADDRESS_BORDER;
            const Pixels border_texel = make_image(
                1, 1, format,
                {reference::sample(chain, outside, -(1 << 26), -(1 << 26), 0.0F, format)});

            const Pixels actual(1, count, format);
            const auto channels = [](const Pixels &pixels) {
                return reinterpret_cast<Channel *>(pixels.data());
            };
            Buffer<Channel> level(channels(chain[0]), 4, width, height);
            Buffer<Channel> border(channels(border_texel), 4);
            Buffer<Channel> results(channels(actual), 4, count);
            level.set_host_dirty();
            border.set_host_dirty();
            BOOST_REQUIRE(
                kernel(level, border, sampler.address_u, sampler.address_v, u, v, results) == 0);
            BOOST_REQUIRE(results.has_device_allocation());
            BOOST_REQUIRE(results.copy_to_host() == 0);
            BOOST_REQUIRE(same_texels(actual, expected));
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(opencl)

BOOST_AUTO_TEST_CASE(rgba8_bilinear) {
    check_kernel<std::uint8_t>(texqk_opencl_sample_u8x4, TEXQ_TYPE_U8);
}

BOOST_AUTO_TEST_CASE(half_bilinear) {
    check_kernel<std::uint16_t>(texqk_opencl_sample_f16x4, TEXQ_TYPE_HALF);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
