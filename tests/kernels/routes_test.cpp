// Everyday jobs must stay on their fast routes. A slow one gives the same bytes, so only a count of
// the kernels' calls can tell.
#include "corpus/inputs.h"
#include "tests/kernels/kernel_table.h"

#include <boost/test/unit_test.hpp>

namespace texq::test {
namespace {

using namespace corpus;

constexpr int width = 640;
constexpr int height = 480;
constexpr int simple_tiles = width * height / simple_span_samples;
constexpr int tiles = width * height / span_samples;

// Gathered taps are the only ones whose offsets have no pitch.
int gathers = 0;
decltype(Kernels::tap_offsets) real_tap_offsets = nullptr;

int count_gathers(halide_buffer_t *rule, halide_buffer_t *x, halide_buffer_t *y,
                  halide_buffer_t *offsets) {
    gathers += reinterpret_cast<const OffsetRule *>(rule->host)->pitch == 0 ? 1 : 0;
    return real_tap_offsets(rule, x, y, offsets);
}

Matrix page(bool enlarges) {
    const double margin = enlarges ? -0.08 : 0.08;
    const std::array corners{margin * width,           0.6 * margin * height,
                             (1 - margin) * width,     1.2 * margin * height,
                             (1 - margin / 2) * width, (1 - 0.6 * margin) * height,
                             margin / 2 * width,       (1 - margin) * height};
    Matrix matrix{};
    check(texq_corner_pin(width, height, corners.data(), matrix.data()));
    return matrix;
}

Matrix turn(double degrees) {
    Matrix matrix{};
    check(texq_rotation(degrees, width / 2.0, height / 2.0, width / 2.0, height / 2.0,
                        matrix.data()));
    return matrix;
}

Pixels lens(double bending) {
    const Pixels map(width, height, {TEXQ_TYPE_FLOAT, 2});
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double u = (x + 0.5) / width - 0.5;
            const double v = (y + 0.5) / height - 0.5;
            const double scale = 1 + bending * (u * u + v * v);
            store(map, x, y,
                  {floating_bits(0.5 + u * scale, TEXQ_TYPE_FLOAT),
                   floating_bits(0.5 + v * scale, TEXQ_TYPE_FLOAT)});
        }
    }
    return map;
}

// One picture, and the calls that are made in drawing it.
class Job {
  public:
    explicit Job(const TexelFormat &format)
        : source_(Random(61).image(width, height, format, false)), drawn_(width, height, format) {
        for (std::size_t alpha = 3; format == srgb_straight && alpha < source_.size(); alpha += 4) {
            source_.data()[alpha] = std::byte{255};
        }
        gathers = 0;
        real_tap_offsets = std::exchange(context_->kernels.tap_offsets, count_gathers);
    }

    void warp(int filter, const Matrix &matrix, int mode = 0) {
        const texq_sampler sampler = make_sampler(filter, mode, mode);
        check(texq_warp(texture(), &sampler, matrix.data(), nullptr, &destination_));
    }

    void remap(int filter, const Pixels &map) {
        const texq_sampler sampler = make_sampler(filter, 0, 0);
        const texq_image coordinates = map.image();
        check(texq_remap(texture(), &sampler, &coordinates, &destination_));
    }

    void apply(const texq_plan *plan) { check(texq_plan_apply(plan, texture(), &destination_)); }

    void use(const Permutes &permutes) { context_->kernels.permutes = permutes; }
    [[nodiscard]] const Pixels &drawn() const { return drawn_; }
    [[nodiscard]] const texq_texture *texture() const { return view_.get(); }
    [[nodiscard]] int calls(const std::string &start) const { return table_.calls(start); }

    void expect_fast_blends() const {
        BOOST_TEST(calls("blend_") > 0);
        BOOST_TEST(calls("blend_channel") == 0);
        BOOST_TEST(gathers == 0);
    }

  private:
    ContextHandle context_ = make_context(nullptr, 1);
    KernelTable table_{*context_};
    Pixels source_;
    Pixels drawn_;
    TextureHandle view_ = make_texture(context_.get(), source_.image(), TEXQ_STORAGE_VIEW);
    texq_image destination_ = drawn_.image();
};

constexpr TexelFormat srgb_colour{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB};

} // namespace

BOOST_AUTO_TEST_SUITE(routes)

BOOST_AUTO_TEST_CASE(bilinear_warps_take_one_fast_blend_a_tile_even_at_the_edges) {
    for (const int type : {TEXQ_TYPE_U8, TEXQ_TYPE_U16, TEXQ_TYPE_HALF, TEXQ_TYPE_FLOAT}) {
        for (const int channels : {1, 3, 4}) {
            BOOST_TEST_INFO_SCOPE(describe({type, channels}));
            Job job({type, channels});
            for (const Matrix &matrix : {turn(5), turn(30), page(true), page(false)}) {
                job.warp(TEXQ_FILTER_BILINEAR, matrix);
            }
            BOOST_TEST(job.calls("address") == 0);
            BOOST_TEST(job.calls("project") == job.calls("project_tamely"));
            job.warp(TEXQ_FILTER_BILINEAR, turn(30), TEXQ_ADDRESS_MIRROR_101);
            job.warp(TEXQ_FILTER_BILINEAR, turn(30), TEXQ_ADDRESS_WRAP);
            BOOST_TEST(job.calls("blend_") <= 6 * simple_tiles);
            job.remap(TEXQ_FILTER_BILINEAR, lens(-0.25));
            BOOST_TEST(job.calls("footprint") + job.calls("place") + job.calls("blend_many") == 0);
            job.expect_fast_blends();
        }
    }
}

// The plain ones stand in for AVX-512's, so that every machine tests the route.
BOOST_AUTO_TEST_CASE(nearly_level_rows_take_permutes_and_keep_their_bytes) {
    for (const TexelFormat &format :
         {grey8, TexelFormat{TEXQ_TYPE_U8, 3}, rgba8, TexelFormat{TEXQ_TYPE_FLOAT, 1}}) {
        for (const int mode : {TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_MIRROR}) {
            Job job(format);
            job.use({});
            job.warp(TEXQ_FILTER_BILINEAR, turn(5), mode);
            const std::vector expected(job.drawn().data(), job.drawn().data() + job.drawn().size());
            job.use(plain_permutes);
            job.warp(TEXQ_FILTER_BILINEAR, turn(30), mode);
            BOOST_TEST(job.calls("blend_permuted") < simple_tiles / 20);
            const int before = job.calls("blend_permuted");
            job.warp(TEXQ_FILTER_BILINEAR, turn(5), mode);
            BOOST_TEST(job.calls("blend_permuted") - before == simple_tiles);
            BOOST_TEST(std::memcmp(job.drawn().data(), expected.data(), expected.size()) == 0);
        }
    }
}

BOOST_AUTO_TEST_CASE(wide_filters_take_their_own_kernels) {
    Job job({TEXQ_TYPE_U8, 3});
    job.warp(TEXQ_FILTER_SHARP, {0.3, 0, 1, 0, 0.7, 0, 0, 0, 1});
    BOOST_TEST(job.calls("filter_code_lines") > 0);
    BOOST_TEST(job.calls("sum_") + job.calls("to_numbers") == 0);
    job.warp(TEXQ_FILTER_BICUBIC, turn(5));
    BOOST_TEST(job.calls("sum_bicubic_codes") > 0);
    job.warp(TEXQ_FILTER_SHARP, turn(5));
    BOOST_TEST(job.calls("sum_squares") > 0);
    BOOST_TEST(job.calls("add_ellipse") + job.calls("blend_") + job.calls("halve") == 0);
}

BOOST_AUTO_TEST_CASE(enlarging_needs_no_footprints_and_no_mips) {
    for (const TexelFormat &format : {srgb_colour, srgb_straight}) {
        Job job(format);
        job.warp(0, page(true));
        BOOST_TEST(job.calls("footprint") + job.calls("halve") == 0);
        BOOST_TEST(job.calls("blend_one_u16x3") == tiles);
        BOOST_TEST(job.calls("to_linear") == tiles);
        job.expect_fast_blends();
    }
}

BOOST_AUTO_TEST_CASE(shrinking_finds_footprints_once_and_builds_one_level) {
    for (const TexelFormat &format : {srgb_colour, srgb_straight}) {
        Job job(format);
        job.warp(0, page(false));
        BOOST_TEST(job.calls("footprint") < tiles * 9 / 10);
        BOOST_TEST(job.calls("project") == job.calls("project_tamely_with_derivatives"));
        BOOST_TEST(job.calls("halve") == height / 2);
        BOOST_TEST(job.calls("add_box_row") + job.calls("blend_many_u16x4") == 0);
        BOOST_TEST(job.calls("blend_") <= job.calls("footprint"));
        job.expect_fast_blends();
    }
}

BOOST_AUTO_TEST_CASE(a_lens_on_half_texels_finds_footprints_once) {
    Job job({TEXQ_TYPE_HALF});
    job.remap(0, lens(0.15));
    BOOST_TEST(job.calls("footprint") < tiles * 11 / 10);
    BOOST_TEST(job.calls("blend_many_f16x4") > tiles / 2);
    job.expect_fast_blends();
}

BOOST_AUTO_TEST_CASE(a_plan_finds_no_points_and_no_footprints) {
    const ContextHandle planner = make_context(nullptr, 1);
    const Pixels map = lens(0.15);
    const texq_image coordinates = map.image();
    std::array<texq_plan *, 2> plans{};
    check(texq_plan_warp(planner.get(), width, height, nullptr, page(false).data(), nullptr, width,
                         height, plans.data()));
    check(texq_plan_remap(planner.get(), width, height, nullptr, &coordinates, &plans[1]));
    Job job(srgb_straight);
    for (texq_plan *const plan : plans) {
        job.apply(PlanHandle(plan).get());
    }
    BOOST_TEST(job.calls("footprint") + job.calls("project") + job.calls("batch_points") == 0);
    job.expect_fast_blends();
}

BOOST_AUTO_TEST_CASE(one_bilinear_sample_takes_two_kernels) {
    const Job job(rgba8);
    texq_bound_sampler *bound = nullptr;
    check(texq_bind_sampler(job.texture(), nullptr, TEXQ_RESULT_TEXEL, &bound));
    std::uint32_t texel = 0;
    check(texq_sample_one(BoundSamplerHandle(bound).get(), 0.3F, 0.6F, nullptr, nullptr, &texel));
    BOOST_TEST(job.calls("") == 2);
}

BOOST_AUTO_TEST_CASE(a_column_takes_about_as_many_calls_as_a_row) {
    const ContextHandle context = make_context(nullptr, 1);
    const auto calls_for = [&](int across, int down) {
        const KernelTable table(*context);
        const Pixels image = Random(62).image(across, down, {TEXQ_TYPE_HALF}, false);
        const TextureHandle view = make_texture(context.get(), image.image(), TEXQ_STORAGE_VIEW);
        const Pixels drawn(across, down, image.format);
        const texq_image destination = drawn.image();
        const texq_image map = image.image();
        check(texq_remap(view.get(), nullptr, &map, &destination));
        for (const int kernel : {TEXQ_KERNEL_BOX, TEXQ_KERNEL_LANCZOS3}) {
            auto options = tagged<texq_mip_options>();
            options.kernel = kernel;
            check(texq_texture_build_mips(view.get(), &options));
        }
        converted(context.get(), image, rgba8);
        return table.calls("");
    };
    BOOST_TEST(calls_for(1, 9999) < 2 * calls_for(9999, 1));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
