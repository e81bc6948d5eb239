// Resampling volumes through the C interface.
#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "corpus/volume_jobs.h"
#include "tests/support/calls.h"
#include "tests/volume_reference/volumes.h"

#include <sys/mman.h>
#include <unistd.h>

namespace texq::test {

namespace {

// Zeros that cost nothing until they are written, between two pages that cannot be read.
class Fenced {
  public:
    explicit Fenced(std::size_t bytes) : usable_((bytes + page_ - 1) / page_ * page_) {
        void *const mapped = mmap(nullptr, usable_ + 2 * page_, PROT_NONE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        BOOST_REQUIRE(mapped != MAP_FAILED);
        start_ = static_cast<std::byte *>(mapped) + page_;
        BOOST_REQUIRE(mprotect(start_, usable_, PROT_READ | PROT_WRITE) == 0);
    }
    ~Fenced() { munmap(start_ - page_, usable_ + 2 * page_); }
    Fenced(const Fenced &) = delete;
    Fenced &operator=(const Fenced &) = delete;

    [[nodiscard]] std::byte *begin() const { return start_; }
    [[nodiscard]] std::byte *end() const { return start_ + usable_; }

  private:
    std::size_t page_ = sysconf(_SC_PAGESIZE);
    std::size_t usable_;
    std::byte *start_;
};

// A copy of some voxels, with its axes in any order and direction, against one of the fences.
class Scattered {
  public:
    Scattered(const Voxels &content, Random &random)
        : content_(content), memory_(8 * content.bytes.size() + 8), volume(content.volume()) {
        std::array axes{2, 1, 0};
        const bool is_plain = random.below(2) == 0;
        std::rotate(axes.begin(), axes.begin() + (is_plain ? 0 : random.below(3)), axes.end());
        std::int64_t span = content.voxel_bytes;
        std::int64_t first = 0;
        for (const int axis : axes) {
            const std::int64_t stride = span + (is_plain ? 0 : random.among({0, 0, 1}));
            const bool is_reversed = random.below(is_plain && axis == 2 ? 1 : 3) == 1;
            volume.strides[axis] = is_reversed ? -stride : stride;
            first += is_reversed ? stride * (content.shape[axis] - 1) : 0;
            span += stride * (content.shape[axis] - 1);
        }
        volume.voxels = (random.below(2) == 0 ? memory_.begin() : memory_.end() - span) + first;
    }

    void copy(bool inwards) const {
        for (std::int64_t flat = 0; flat < content_.count(); ++flat) {
            const auto [depth, height, width] = content_.shape;
            std::byte *const own = static_cast<std::byte *>(volume.voxels) +
                                   flat / width / height * volume.strides[0] +
                                   flat / width % height * volume.strides[1] +
                                   flat % width * volume.strides[2];
            std::memcpy(inwards ? own : content_.at(flat), inwards ? content_.at(flat) : own,
                        content_.voxel_bytes);
        }
    }

  private:
    const Voxels &content_;
    Fenced memory_;

  public:
    texq_volume volume;
};

void run_scattered(texq_context *context, const Resample &job, Random &random) {
    const Scattered source(job.source, random);
    const Scattered destination(job.destination, random);
    source.copy(true);
    if (job.coordinates.empty()) {
        check(texq_resample(context, &source.volume, job.matrix ? job.matrix->data() : nullptr,
                            &job.options, &destination.volume));
    } else {
        const std::array<Scattered, 3> axes{{{job.coordinates[0], random},
                                             {job.coordinates[1], random},
                                             {job.coordinates[2], random}}};
        for (const Scattered &axis : axes) {
            axis.copy(true);
        }
        const std::array given{&axes[0].volume, &axes[1].volume, &axes[2].volume};
        check(texq_resample_at(context, &source.volume, given.data(), &job.options,
                               &destination.volume));
    }
    destination.copy(false);
}

void compare_everywhere(Resample job, Random &random) {
    reference::resample(job);
    const Voxels expected = job.destination;
    for (const ContextHandle &context : all_contexts()) {
        BOOST_TEST_INFO_SCOPE(texq_context_backend(context.get()));
        job.destination = {expected.shape, expected.type, expected.voxel_bytes};
        run_scattered(context.get(), job, random);
        BOOST_TEST(same_texels(job.destination.bytes, expected.bytes));
    }
}

texq_resample_options by(int interpolation, std::uint32_t flags = 0) {
    auto options = tagged<texq_resample_options>();
    options.interpolation = interpolation;
    options.flags = flags;
    return options;
}

} // namespace

BOOST_AUTO_TEST_SUITE(resampling)

BOOST_AUTO_TEST_CASE(every_back_end_agrees_with_the_reference_at_any_strides) {
    const char *const asked = std::getenv("TEXQ_FUZZ_ROUNDS");
    const int rounds = asked == nullptr ? 500 : std::stoi(asked);
    for (int seed = 0; seed < rounds; ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        Random random(seed);
        compare_everywhere(random_resample(random, seed % 10 == 0 ? 48 : 20), random);
    }
}

// Whole tiles lie inside, long rows fill several bricks, and probes fill several slabs.
BOOST_AUTO_TEST_CASE(larger_volumes_agree_too) {
    Random random(7);
    const std::array<double, 12> turn{0.9, 0.2, -0.1, 3, -0.2, 0.9, 0.3, 4, 0.15, -0.3, 0.95, 9};
    for (const int type : {TEXQ_VOXEL_I16, TEXQ_VOXEL_FLOAT, TEXQ_VOXEL_DOUBLE}) {
        const Voxels block = random_voxels(random, {40, 50, 70}, type, 0, false);
        const Voxels plank = random_voxels(random, {3, 90, 700}, type, 0, false);
        for (const int interpolation : {TEXQ_INTERPOLATION_LINEAR, TEXQ_INTERPOLATION_CUBIC}) {
            const texq_resample_options plain = by(interpolation);
            const texq_resample_options smooth = by(interpolation, TEXQ_RESAMPLE_ANTIALIAS);
            compare_everywhere({block, plain, {{24, 35, 70}, type}, turn}, random);
            compare_everywhere({plank, plain, {{4, 20, 900}, type}}, random);
            compare_everywhere({block, smooth, {{3, 4, 5}, type}}, random);
            compare_everywhere({plank, smooth, {{1, 19, type == TEXQ_VOXEL_I16 ? 2 : 70}, type}},
                               random);
        }
    }
}

BOOST_AUTO_TEST_CASE(tiles_that_lie_far_outside_agree_for_any_fill) {
    Random random(9);
    const std::array<double, 12> turn{0.9, 0.2, -0.1, -3,   -0.2, 0.9,
                                      0.3, -20, 0.15, -0.3, 0.95, -40};
    const Voxels block = random_voxels(random, {4, 5, 20}, TEXQ_VOXEL_FLOAT, 0, true);
    for (const double fill : {3.5, 7.25, -0.0, -1e-300, 1e300, double{NAN}}) {
        for (int interpolation = 0; interpolation <= TEXQ_INTERPOLATION_B_SPLINE; ++interpolation) {
            texq_resample_options options = by(interpolation);
            options.boundary = fill == 3.5 ? TEXQ_BOUNDARY_NEAREST : TEXQ_BOUNDARY_GRID_CONSTANT;
            options.fill = fill;
            compare_everywhere({block, options, {{9, 40, 100}, TEXQ_VOXEL_FLOAT}, turn}, random);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_region_is_a_crop_of_the_whole) {
    Random random(3);
    const Voxels source = random_voxels(random, {20, 21, 22}, TEXQ_VOXEL_FLOAT, 0, false);
    const std::array<double, 12> matrix{1.7, 0.2, 0, -1, 0, 1.1, 0.3, 0, 0.1, 0, 0.6, 2};
    const auto engine = library_engine(best_context(), float_control::usual);
    for (const std::uint32_t flags : {0, +TEXQ_RESAMPLE_ANTIALIAS}) {
        const Resample whole{
            source, by(TEXQ_INTERPOLATION_CUBIC, flags), {{9, 9, 40}, source.type}, matrix};
        Resample row{source, whole.options, {{1, 1, 17}, source.type}, matrix};
        std::ranges::copy(std::array{5, 7, 23}, row.options.origin);
        engine->resample(whole);
        engine->resample(row);
        BOOST_TEST(std::memcmp(row.destination.at(0), whole.destination.at((5 * 9 + 7) * 40 + 23),
                               17 * sizeof(float)) == 0);
    }
}

// Only the last plane is ever touched.
BOOST_AUTO_TEST_CASE(voxels_past_two_to_the_32_are_reached) {
    constexpr std::int64_t side = 1700;
    const Fenced memory(side * side * side);
    texq_volume source{sizeof source, TEXQ_VOXEL_U8, 0, {side, side, side}, {}, memory.begin()};
    memory.begin()[side * side * side - 1] = std::byte{200};
    const std::array<double, 12> matrix{0, 0, 0, side - 1, 0, 0, 0, side - 1, 0, 0, 0.25, side - 2};
    for (const auto &[interpolation, expected] :
         {std::pair(+TEXQ_INTERPOLATION_LINEAR, std::array<std::uint8_t, 5>{0, 50, 100, 150, 200}),
          {TEXQ_INTERPOLATION_NEAREST, {0, 0, 200, 200, 200}}}) {
        std::array<std::uint8_t, 5> row{};
        const texq_volume destination{sizeof destination, TEXQ_VOXEL_U8, 0, {1, 1, 5}, {},
                                      row.data()};
        const texq_resample_options options = by(interpolation);
        check(texq_resample(best_context(), &source, matrix.data(), &options, &destination));
        BOOST_TEST(row == expected, boost::test_tools::per_element());
    }
}

BOOST_AUTO_TEST_CASE(what_makes_no_sense_is_refused_by_name) {
    const Voxels small({2, 2, 2}, TEXQ_VOXEL_FLOAT);
    const Voxels other({2, 2, 2}, TEXQ_VOXEL_FLOAT);
    struct Call {
        texq_volume source;
        texq_volume destination;
        texq_resample_options options;
        std::array<double, 12> matrix;
    };
    const auto changed = [&](const std::function<void(Call &)> &change) {
        Call call{small.volume(), other.volume(), by(0), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
        change(call);
        return texq_resample(best_context(), &call.source, call.matrix.data(), &call.options,
                             &call.destination);
    };
    const auto wrong = [&](const std::function<void(Call &)> &change, const char *naming) {
        return refused(changed(change), TEXQ_ERROR_ARGUMENT, naming);
    };
    const auto too_much = [&](const std::function<void(Call &)> &change, const char *naming) {
        return refused(changed(change), TEXQ_ERROR_LIMIT, naming);
    };
    BOOST_TEST(wrong([](Call &call) { call.source.shape[1] = 0; }, "(2, 0, 2)"));
    BOOST_TEST(wrong([](Call &call) { call.matrix[5] = NAN; }, "matrix"));
    BOOST_TEST(wrong([](Call &call) { call.options.boundary = 7; }, "boundary"));
    BOOST_TEST(wrong([](Call &call) { call.destination = call.source; }, "same voxels"));
    BOOST_TEST(wrong([](Call &call) { call.destination.strides[0] = 16; }, "stride of 0"));
    BOOST_TEST(wrong([](Call &call) { call.source.type = TEXQ_VOXEL_OPAQUE; }, "opaque_bytes"));
    BOOST_TEST(
        wrong([](Call &call) { call.options = by(TEXQ_INTERPOLATION_CUBIC, TEXQ_RESAMPLE_LABELS); },
              "linear"));
    BOOST_TEST(too_much([](Call &call) { call.source.shape[0] = TEXQ_MAX_SIDE + 1; }, "a side"));
    BOOST_TEST(too_much([](Call &call) { std::ranges::fill(call.destination.shape, 1LL << 32); },
                        "1099511627776 voxels"));
    BOOST_TEST(too_much([](Call &call) { call.source.strides[2] = INT64_MIN; }, "past all memory"));
    BOOST_TEST(too_much(
        [](Call &call) {
            call.matrix[0] = 2000;
            call.options.flags = TEXQ_RESAMPLE_ANTIALIAS;
        },
        "shrinks by 2000"));
}

BOOST_AUTO_TEST_CASE(it_allocates_little_but_for_coefficients) {
    std::size_t total = 0;
    auto how = tagged<texq_context_options>();
    how.threads = 1;
    how.user = &total;
    how.allocate = [](void *user, std::size_t bytes, std::size_t alignment) {
        *static_cast<std::size_t *>(user) += bytes;
        return std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
    };
    how.release = [](void * /*user*/, void *block) { std::free(block); };
    texq_context *made = nullptr;
    check(texq_context_create(&how, &made));
    const ContextHandle context(made);
    const Voxels source({256, 256, 256}, TEXQ_VOXEL_U8);
    std::memset(source.at(0), 1, source.count());
    const auto engine = library_engine(made, float_control::usual);
    for (const texq_resample_options &options :
         {by(TEXQ_INTERPOLATION_LINEAR), by(TEXQ_INTERPOLATION_B_SPLINE, TEXQ_RESAMPLE_ANTIALIAS),
          by(TEXQ_INTERPOLATION_LINEAR, TEXQ_RESAMPLE_LABELS), by(TEXQ_INTERPOLATION_CUBIC)}) {
        total = 0;
        engine->resample({source, options, {{40, 40, 40}, source.type}});
        const std::size_t coefficients =
            options.interpolation == TEXQ_INTERPOLATION_CUBIC ? 4 * 280 * 280 * 280 : 0;
        BOOST_TEST(total < coefficients + (4 << 20));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
