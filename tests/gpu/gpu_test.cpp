// What only a GPU back end has: the caller's queue and memory, and a driver that may be absent.
#include "corpus/verify.h"
#include "tests/gpu/gpu_caller.h"
#include "tests/reference/spheres.h"
#include "tests/support/workspace.h"

#include <bit>

namespace texq::test {
namespace {

std::vector<const char *> gpu_backends() {
    std::vector names = usable_backends();
    std::erase_if(names, [](const char *name) { return !is_gpu(name); });
    return names;
}

boost::test_tools::assertion_result has_a_gpu(boost::unit_test::test_unit_id /*test*/) {
    return std::getenv("TEXQ_REQUIRED_BACKEND") != nullptr || !gpu_backends().empty();
}

boost::test_tools::assertion_result has_opencl(boost::unit_test::test_unit_id /*test*/) {
    return std::ranges::count(usable_backends(), std::string_view("opencl")) > 0;
}

// Images on the device have a spare column, which must stay as it is.
class Lender {
  public:
    explicit Lender(const char *backend) : caller(gpu_caller(backend)) {
        auto options = tagged<texq_context_options>();
        options.backend = backend;
        caller->lend(options);
        texq_context *made = nullptr;
        check(texq_context_create(&options, &made));
        context.reset(made);
    }

    [[nodiscard]] texq_image holding(const Pixels &pixels) const {
        const Pixels wider = padded(pixels);
        texq_image image = pixels.image();
        image.memory = TEXQ_MEMORY_DEVICE;
        image.pitch = static_cast<std::int64_t>(wider.row_bytes());
        image.pixels = caller->upload(wider);
        return image;
    }

    [[nodiscard]] texq_image room_for(const Pixels &like) const {
        return holding(make_image(like.width, like.height, like.format, {{}}));
    }

    [[nodiscard]] boost::test_tools::predicate_result shows(const texq_image &image,
                                                            const Pixels &expected) const {
        const Pixels found(expected.width + 1, expected.height, expected.format);
        caller->download(image.pixels, found);
        return same_texels(found, padded(expected));
    }

    std::unique_ptr<GpuCaller> caller;
    ContextHandle context;

  private:
    static Pixels padded(const Pixels &pixels) {
        Pixels wider = make_image(pixels.width + 1, pixels.height, pixels.format, {{7, 7, 7, 7}});
        for (int y = 0; y < pixels.height; ++y) {
            std::memcpy(wider.row(y), pixels.row(y), pixels.row_bytes());
        }
        return wider;
    }
};

void check_drawings(const Lender &gpu, const Pixels &source, Random &random) {
    const Chain chain = reference::mip_chain(source);
    const TextureHandle view =
        make_texture(gpu.context.get(), gpu.holding(source), TEXQ_STORAGE_VIEW);
    for (const int filter : {TEXQ_FILTER_BILINEAR, TEXQ_FILTER_ANISOTROPIC, TEXQ_FILTER_SHARP}) {
        const texq_sampler sampler = random.sampler(filter, source.format);
        const Pixels expected(37, 11, source.format);
        const texq_image destination = gpu.room_for(expected);
        const Matrix matrix = random.affine(source.width, source.height);
        const texq_warp_options options = warp_options(TEXQ_DESTINATION_TO_SOURCE);
        warp_into(view.get(), sampler, matrix, options, destination);
        reference::warp(chain, sampler, matrix, options, expected);
        BOOST_TEST(gpu.shows(destination, expected));

        const Pixels any = random.map(37, 11, source.width);
        const Pixels map = converted(best_context(), any, {TEXQ_TYPE_FLOAT, any.format.channels});
        const texq_image lent_map = gpu.holding(map);
        check(texq_remap(view.get(), &sampler, &lent_map, &destination));
        reference::remap(chain, sampler, map, expected);
        BOOST_TEST(gpu.shows(destination, expected));
    }
}

void check_resize(const Lender &gpu, const Pixels &source, Random &random) {
    const texq_resize_options options = random.resize_options(TEXQ_RESIZE_SHARP, source.format);
    const Pixels expected(37, 31, source.format);
    const std::array images{gpu.holding(source), gpu.room_for(expected)};
    check(texq_resize(gpu.context.get(), images.data(), &options, &images[1]));
    reference::resize(source, options, expected);
    BOOST_TEST(gpu.shows(images[1], expected));
}

void check_levels(const Lender &gpu, const Pixels &source) {
    const Chain chain = reference::mip_chain(source);
    const std::array images{gpu.holding(source), gpu.room_for(chain[1]), gpu.room_for(chain[2])};
    const std::array levels{images.data(), &images[1], &images[2]};
    check(texq_reduce(gpu.context.get(), levels.data(), 3, nullptr));
    BOOST_TEST(gpu.shows(images[1], chain[1]));
    BOOST_TEST(gpu.shows(images[2], chain[2]));

    const TextureHandle view = make_texture(gpu.context.get(), images[0], TEXQ_STORAGE_VIEW);
    BOOST_TEST(same_texels(read_level(view.get(), 0), source));
    check(texq_texture_build_mips(view.get(), nullptr));
    const texq_image third = gpu.room_for(chain[3]);
    check(texq_texture_read_level(view.get(), 3, &third));
    BOOST_TEST(gpu.shows(third, chain[3]));
}

void check_cube(const Lender &gpu, const TexelFormat &format, Random &random) {
    Stack cube{random.image(9, 54, format, false), tagged<texq_texture_options>()};
    cube.options.storage = TEXQ_STORAGE_VIEW;
    cube.options.projection = TEXQ_PROJECTION_CUBE;
    const TextureHandle view =
        make_texture(gpu.context.get(), gpu.holding(cube.image), cube.options);
    const texq_reproject_options how{sizeof how, TEXQ_PROJECTION_EQUIRECT, 0, 20, 30, 40};
    for (const int filter : {TEXQ_FILTER_BILINEAR, TEXQ_FILTER_SHARP}) {
        const texq_sampler sampler = make_sampler(filter, 0, 0);
        const Pixels expected(22, 11, format);
        const texq_image destination = gpu.room_for(expected);
        check(texq_reproject(view.get(), &sampler, &how, &destination));
        reference::Slices(cube, reference::Slices::Mips::built).reproject(sampler, how, expected);
        BOOST_TEST(gpu.shows(destination, expected));
    }
}

void check_batch(const Lender &gpu, const Pixels &source, Random &random) {
    const auto column = [&] { return random.image(1, 300, {TEXQ_TYPE_FLOAT, 1}, false); };
    const std::array inputs{column(), column(), column()};
    const Chain chain = reference::mip_chain(source);
    const texq_sampler sampler = random.sampler(TEXQ_FILTER_TRILINEAR, source.format);
    const Pixels expected(1, 300, source.format);
    for (int index = 0; index < expected.height; ++index) {
        const auto given = [&](int input) {
            return std::bit_cast<float>(load(inputs[input], 0, index)[0]);
        };
        store(expected, 0, index,
              reference::answer(chain, sampler, reference::from_float(given(0)),
                                reference::from_float(given(1)), given(2), TEXQ_RESULT_TEXEL));
    }
    const texq_image results = gpu.room_for(expected);
    auto batch = tagged<texq_batch>();
    batch.memory = TEXQ_MEMORY_DEVICE;
    batch.count = expected.height;
    batch.u = gpu.caller->upload(inputs[0]);
    batch.v = gpu.caller->upload(inputs[1]);
    batch.lod = static_cast<const float *>(gpu.caller->upload(inputs[2]));
    batch.results = results.pixels;
    batch.result_stride = results.pitch;
    check(texq_sample(mipped_texture(gpu.context.get(), source).get(), &sampler, &batch));
    BOOST_TEST(gpu.shows(results, expected));
}

} // namespace

BOOST_AUTO_TEST_SUITE(gpu)

BOOST_AUTO_TEST_CASE(the_callers_queue_and_memory_serve_every_call,
                     *boost::unit_test::precondition(has_a_gpu)) {
    for (const char *backend : gpu_backends()) {
        const Lender lender(backend);
        Random random(71);
        for (const TexelFormat &format :
             {rgba8, TexelFormat{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB}, TexelFormat{TEXQ_TYPE_HALF}}) {
            BOOST_TEST_INFO_SCOPE(backend << ", " << describe(format));
            const Pixels source = random.image(52, 24, format, false);
            check_drawings(lender, source, random);
            check_resize(lender, source, random);
            check_levels(lender, source);
            check_batch(lender, source, random);
            check_cube(lender, format, random);
        }
    }
}

BOOST_AUTO_TEST_CASE(device_memory_is_refused_where_it_cannot_serve,
                     *boost::unit_test::precondition(has_a_gpu)) {
    const Lender lender(gpu_backends().front());
    const Pixels pixels = make_image(4, 4, {TEXQ_TYPE_U16}, {{}});
    texq_image lent = lender.holding(pixels);
    const texq_image own = pixels.image();
    texq_texture *texture = nullptr;
    BOOST_TEST(texq_texture_create(best_context(), &lent, nullptr, &texture) ==
               TEXQ_ERROR_UNSUPPORTED);
    BOOST_TEST(texq_convert(lender.context.get(), &lent, &own) == TEXQ_ERROR_UNSUPPORTED);
    ++lent.pitch;
    BOOST_TEST(texq_texture_create(lender.context.get(), &lent, nullptr, &texture) ==
               TEXQ_ERROR_ARGUMENT);
    BOOST_TEST(holds(texq_last_error(), "multiples of 2"));

    auto options = tagged<texq_context_options>();
    lender.caller->lend(options);
    texq_context *context = nullptr;
    BOOST_TEST(texq_context_create(&options, &context) == TEXQ_ERROR_ARGUMENT);
}

BOOST_AUTO_TEST_CASE(auto_stays_on_the_cpu) {
    BOOST_TEST(!is_gpu(texq_context_backend(make_context("auto", 1).get())));
}

BOOST_FIXTURE_TEST_CASE(an_absent_driver_is_an_error_that_names_the_back_end, Workspace) {
    save("in.png", make_image(2, 2, srgb_straight, {{}}));
    const std::string bare = "CUDA_VISIBLE_DEVICES= OCL_ICD_VENDORS=$(mktemp -d -p .) ";
    for (const std::string backend : {"opencl", "cuda"}) {
        BOOST_TEST(
            fails(bare + "texq warp in.png out.png -q --scale 2 --backend " + backend, 1, backend));
        BOOST_TEST(fails(bare + "texq verify --backend " + backend, 1, backend));
        BOOST_TEST(!holds(succeed(bare + "texq backends"), backend));
    }
    succeed(bare + "texq warp in.png out.png --scale 2");
}

BOOST_FIXTURE_TEST_CASE(opencl_kernels_are_portable_and_a_compilers_log_is_in_the_error, Workspace,
                        *boost::unit_test::precondition(has_opencl)) {
    // Halide writes a kernel's arguments one to a line.
    const int most = std::stoi(succeed(
        R"(strings -n 1 "$TEXQ_BIN/../lib/libtexq.so" | awk '/^__kernel void _kernel/ { n = 0 }
           /^ __local int16/ { if (n > most) most = n } { n++ } END { print most }')"));
    BOOST_TEST((most > 20 && most <= 128), most);

    save("in.png", make_image(2, 2, srgb_straight, {{}}));
    if (std::filesystem::exists("/etc/OpenCL/vendors/pocl.icd")) {
        BOOST_TEST(holds(run("OCL_ICD_VENDORS=pocl.icd POCL_EXTRA_BUILD_FLAGS=-Drestrict=misspelt "
                             "POCL_KERNEL_CACHE=0 "
                             "texq warp in.png out.png --scale 2 --backend opencl")
                             .err,
                         "could not compile a kernel: error"));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
