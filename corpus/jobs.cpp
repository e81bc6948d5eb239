// Compilers differ in the order of a call's arguments, so at most one of them may draw from Random.
#include "corpus/jobs.h"

#include "corpus/block_jobs.h"
#include "corpus/mesh_jobs.h"
#include "corpus/sphere_jobs.h"
#include "corpus/volume_jobs.h"

#include <bit>
#include <functional>

namespace texq::corpus {

namespace {

// Enough to be shared between threads.
constexpr int many = 16500;

constexpr std::initializer_list<int> every_mode{TEXQ_ADDRESS_WRAP,   TEXQ_ADDRESS_CLAMP,
                                                TEXQ_ADDRESS_MIRROR, TEXQ_ADDRESS_MIRROR_ONCE,
                                                TEXQ_ADDRESS_BORDER, TEXQ_ADDRESS_MIRROR_101};

bool is_large(const Pixels &image) {
    return image.height > 256;
}

Pictures box_mips(Engine &engine, const Pixels &image, Random & /*random*/) {
    return engine.mips(image, tagged<texq_mip_options>());
}

Pictures shaped_mips(Engine &engine, const Pixels &image, Random &random) {
    texq_mip_options options = random.mip_options(image.format);
    options.kernel = is_large(image) ? TEXQ_KERNEL_LANCZOS3 : options.kernel;
    return engine.mips(engine.mend(image), options);
}

Pictures samples(Engine &engine, const Pixels &image, Random &random) {
    std::vector<Batch> batches;
    Pictures results;
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_ANISOTROPIC; ++filter) {
        for (const int result_type :
             {+TEXQ_RESULT_TEXEL, +TEXQ_RESULT_FLOAT, TEXQ_RESULT_LOD + filter % 2}) {
            const bool long_one = is_large(image) && filter == TEXQ_FILTER_BILINEAR &&
                                  result_type == TEXQ_RESULT_TEXEL;
            batches.push_back(
                random_batch(image, random, filter, result_type, long_one ? many : 70));
            results.push_back(batches.back().results);
        }
    }
    engine.sample({image}, batches);
    return results;
}

// The plain job of each filter is the one that has kernels of its own.
Drawing random_drawing(const Pixels &image, Random &random, int filter, bool plain,
                       bool through_map) {
    const int width = is_large(image) && plain ? many / 30 : 40;
    const int height = is_large(image) && plain ? 30 : 9;
    const int result_type = plain ? TEXQ_RESULT_TEXEL : random.below(2);
    const bool affine = plain && filter <= TEXQ_FILTER_BILINEAR;
    return {plain ? random.sampler(filter, image.format)
                  : random.full_sampler(filter, image.format),
            random.below(2) == 0,
            affine ? random.affine(image.width, image.height)
                   : random.perspective(image.width, image.height),
            warp_options(plain ? TEXQ_DESTINATION_TO_SOURCE : TEXQ_SOURCE_TO_DESTINATION,
                         random.among({0, 37, -5})),
            through_map ? std::optional(random.map(width, height, image.width)) : std::nullopt,
            {width, height, result_format(image.format, result_type)}};
}

Pictures drawings(Engine &engine, const Pixels &image, Random &random, bool through_maps) {
    std::vector<Drawing> jobs;
    Pictures results;
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_ANISOTROPIC; ++filter) {
        for (const bool plain : {true, false}) {
            jobs.push_back(random_drawing(image, random, filter, plain, through_maps));
            results.push_back(jobs.back().destination);
        }
    }
    engine.draw(image, jobs);
    return results;
}

Pictures warps(Engine &engine, const Pixels &image, Random &random) {
    return drawings(engine, image, random, false);
}

Pictures remaps(Engine &engine, const Pixels &image, Random &random) {
    return drawings(engine, image, random, true);
}

Pictures in_mirror_101(Engine &engine, const Pixels &image, Random &random) {
    random.address_modes = {TEXQ_ADDRESS_MIRROR_101, TEXQ_ADDRESS_MIRROR_101, TEXQ_ADDRESS_WRAP,
                            TEXQ_ADDRESS_BORDER};
    return random.among({samples, warps, remaps})(engine, image, random);
}

Pictures outside(Engine &engine, const Pixels &image, Random &random) {
    std::vector<Drawing> jobs;
    Pictures results;
    for (const int filter : {TEXQ_FILTER_BILINEAR, TEXQ_FILTER_ANISOTROPIC}) {
        for (const int horizon : {TEXQ_HORIZON_CENTRE, TEXQ_HORIZON_POSITIVE, TEXQ_HORIZON_BOTH}) {
            Drawing &job = jobs.emplace_back(
                random_drawing(image, random, filter, false, horizon == TEXQ_HORIZON_CENTRE));
            job.sampler.flags |= TEXQ_SAMPLER_NAN_OUTSIDE;
            job.options.horizon = horizon;
            job.options.direction =
                random.among({+TEXQ_SOURCE_TO_DESTINATION, +TEXQ_DESTINATION_TO_SOURCE});
            results.push_back(job.destination);
        }
    }
    engine.draw(image, jobs);
    return results;
}

Pictures resizes(Engine &engine, const Pixels &image, Random &random) {
    random.address_modes = every_mode;
    Pictures results;
    for (int kernel = 0; kernel <= TEXQ_RESIZE_OPENCV_LANCZOS4; ++kernel) {
        const int width = random.among({3, 37, 100, image.width, 301});
        const int height =
            is_large(image) && kernel == TEXQ_RESIZE_SHARP ? 200 : random.among({1, 4, 11, 35});
        const int result_type = random.below(5) == 0 ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL;
        results.emplace_back(width, height, result_format(image.format, result_type));
        engine.resize(image, random.resize_options(kernel, image.format), results.back());
    }
    return results;
}

Pictures wide_filters(Engine &engine, const Pixels &image, Random &random) {
    random.address_modes = every_mode;
    std::vector<Batch> batches;
    std::vector<Drawing> jobs;
    for (const int result_type : {TEXQ_RESULT_TEXEL, TEXQ_RESULT_FLOAT, TEXQ_RESULT_LOD}) {
        batches.push_back(random_batch(image, random, TEXQ_FILTER_SHARP, result_type, 40));
    }
    for (int filter = TEXQ_FILTER_SHARP; filter <= TEXQ_FILTER_OPENCV_LANCZOS4; ++filter) {
        jobs.push_back(random_drawing(image, random, filter, false, true));
        jobs.push_back(random_drawing(image, random, filter, false, false));
        jobs.push_back(random_drawing(image, random, filter, true, false));
        jobs.back().matrix = random.scaling(image.width, image.height);
    }
    jobs.push_back(random_drawing(image, random, TEXQ_FILTER_SHARP, true, false));
    jobs.back().matrix = {0.8, 0.6, 1.3, -0.6, 0.8, 9.1, 0, 0, 1};
    engine.sample({image}, batches);
    engine.draw(image, jobs);
    Pictures results;
    std::transform(batches.begin(), batches.end(), std::back_inserter(results),
                   std::mem_fn(&Batch::results));
    std::transform(jobs.begin(), jobs.end(), std::back_inserter(results),
                   std::mem_fn(&Drawing::destination));
    return results;
}

Pictures conversions(Engine &engine, const Pixels &image, Random & /*random*/) {
    Pictures results;
    for (const TexelFormat &format : all_formats()) {
        if (format.channels == image.format.channels &&
            (!is_large(image) || format.type == TEXQ_TYPE_HALF)) {
            results.push_back(engine.convert(image, format));
        }
    }
    return results;
}

Pictures composites(Engine &engine, const Pixels &image, Random &random) {
    const auto has_meaning = [](const TexelFormat &format) {
        return !format.has_alpha() || format.alpha != TEXQ_ALPHA_DATA;
    };
    Pictures results;
    for (const TexelFormat &format : all_formats()) {
        if (has_meaning(image.format) && has_meaning(format) &&
            (format.channels > 2 || image.format.channels <= 2) && random.below(8) == 0) {
            const auto noise = [&](const TexelFormat &own) {
                return random.image(image.width, image.height, own, true);
            };
            const int kind = random.below(5);
            const std::optional<Pixels> mask =
                kind > TEXQ_TYPE_FLOAT ? std::nullopt : std::optional(noise({kind, 1}));
            results.push_back(engine.composite(image, mask, noise(format)));
        }
    }
    return results;
}

constexpr std::array all_sections{
    Section{"sampling", true, "6cea2d10f410103756b13b4aea1ff9a755f13ff3e284165ea057ea05a724c013",
            samples},
    Section{"mips", true, "caa4423ab6969e44a58ec109285c45efdd882689bb01ab536b25213043028165",
            box_mips},
    Section{"warps", true, "ac8517f1c09f56f4dab71955a5e3fe467248c5ca1839ac25eaa910d1d5d38061",
            warps},
    Section{"remaps", true, "009a5111ccedcabb0c5e6e0ad4c3aabd9de00caa032352c5faf3deddbf81029a",
            remaps},
    Section{"shaped-mips", false,
            "23d167536e60fa7336e5ddbfb5fc79a785192ca0cdad2c8686035d3b4b64c669", shaped_mips},
    Section{"conversion", false, "493ac73f9052df487fbaeb53c6093d32e2f04cec3e1fb6db83927ac37aa7dc62",
            conversions},
    Section{"triangles", false, "9af472d95abd86096550260f83f44a814e538e92ecb971942f70587f75776e2c",
            triangles},
    Section{"surfaces", false, "c7ee8390f2524ecd520fe295cd119cbe4f912ac3cd39f7c43d25afaab139a754",
            surfaces},
    Section{"mirror-101", true, "0f6195dc411ba50356f8dc356c68c6f00ce2904234b046b01e60fe97265ae4ce",
            in_mirror_101},
    Section{"outside", true, "d6c06d251f26d22111f450d8301b7456ed2e1c89fa6b20d87ea173124d5f98cd",
            outside},
    Section{"resizes", true, "e41a7df224b94cfddf37f0d301e271f7b9ede96fc349de42525165e20e692b20",
            resizes},
    Section{"sharp", true, "82e58ef3ff074588aeef269e4af3f40e640c9c79d32ef3fd972dbe4a8a287650",
            wide_filters},
    Section{"composites", false, "d74d99272ffb7b60d54017806161e0c8f2dcb640788a5c26b9e9f3f096bb8215",
            composites},
    Section{"arrays", true, "7d5d3079ecacfd443d4b81639da086a78f9234918098be291bfc9cb82066d4c6",
            arrays},
    Section{"directions", true, "d77e32a8f5cf441a7bdc701e16da81e18d5cc16a83787245ac5e952d82568580",
            directions},
    Section{"reprojections", true,
            "864175de6fb0efd2221b7bcaf0eeda3f3e83f3c04c82a7039c1afd6f94112ce9", reprojections},
    Section{"lighting", false, "d97d069a4c3f4c90eac559a8fc10d5de03801cc046b34f85b9417a1de1c35a0e",
            lighting},
    Section{"block-coder-1", false,
            "284c83f594c42a1141e031f2d30e00a40956a82584d4f60af3b9f311feedc25d", block_coding},
    Section{"block-decoding", false,
            "e92bbaa2c563e76ec97cac20e491c3ab7b6dde6f12f1093bfb858e081ee8f6de", block_decoding},
    Section{"baking", false, "5730554d07e5e39e31fd075b194091d028279f141894c1a2f8abf0411df10919",
            baking},
    Section{"3d-textures", true, "1890a345327e0cb139ddf19b0b8b0b1ba7ae0c3b48e96e0e6ba8fdc259ca5d57",
            textures_3d},
    Section{"volumes", false, "41eca60d0f19db3a400aff26a140e861e4344fd1ecd0b0f02f4106686bb0651c",
            volumes},
    Section{"colour-tables", false,
            "0cf25e9d371cd25af69785bed361e496c137269b734b3837831412bfb7fc33e5", colour_tables},
};

} // namespace

Batch random_batch(const Pixels &image, Random &random, int filter, int result_type, int count) {
    const Batch batch{random.full_sampler(filter, image.format),
                      random.below(3) == 0,
                      {1, count, {TEXQ_TYPE_FLOAT, 2}},
                      {1, count, {TEXQ_TYPE_FLOAT, random.among({1, 4, 4})}},
                      result_type,
                      {1, count, result_format(image.format, result_type)}};
    const double texels = random.among({0.5, 2.0, 30.0});
    const bool in_texels = (batch.sampler.flags & TEXQ_SAMPLER_TEXELS) != 0;
    const auto coordinate = [&](int size) {
        return batch.q16 ? static_cast<std::uint32_t>(random.q16(size))
                         : std::bit_cast<std::uint32_t>(random.coordinate(size) *
                                                        static_cast<float>(in_texels ? size : 1));
    };
    for (int index = 0; index < count; ++index) {
        store(batch.coordinates, 0, index, {coordinate(image.width), coordinate(image.height)});
        const Derivatives details = batch.details.format.channels == 1
                                        ? Derivatives{random.lod(8)}
                                        : random.derivatives(texels, in_texels ? 1 : image.width);
        store(batch.details, 0, index, std::bit_cast<Texel>(details));
    }
    return batch;
}

std::vector<std::byte> Section::run(Engine &engine) const {
    Random random(2026);
    std::vector<std::byte> bytes;
    const auto add = [&](const Pixels &image) {
        for (const Pixels &result : jobs(engine, image, random)) {
            bytes.insert(bytes.end(), result.data(), result.data() + result.size());
        }
    };
    for (const TexelFormat &format : all_formats()) {
        add(random.image(140, 18, format, false));
        add(random.image(133, 5, format, true));
    }
    for (const TexelFormat &format : {rgba8, srgb_straight, TexelFormat{TEXQ_TYPE_HALF}}) {
        add(random.image(272, 264, format, false));
    }
    const Pixels opaque = random.image(90, 70, srgb_straight, false);
    for (std::size_t alpha = 3; alpha < opaque.size(); alpha += 4) {
        opaque.data()[alpha] = std::byte{255};
    }
    add(opaque);
    return bytes;
}

std::span<const Section> sections() {
    return all_sections;
}

} // namespace texq::corpus
