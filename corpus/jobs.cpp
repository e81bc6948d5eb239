// Compilers differ in the order of a call's arguments, so at most one of them may draw from Random.
#include "jobs.h"

#include <bit>

namespace texq::corpus {

namespace {

// Enough to be shared between threads.
constexpr int many = 16500;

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
        const Slopes details = batch.details.format.channels == 1
                                   ? Slopes{random.lod(8)}
                                   : random.slopes(texels, in_texels ? 1 : image.width);
        store(batch.details, 0, index, std::bit_cast<Texel>(details));
    }
    return batch;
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
    engine.sample(image, batches);
    return results;
}

Pictures drawings(Engine &engine, const Pixels &image, Random &random, bool through_maps) {
    std::vector<Drawing> jobs;
    Pictures results;
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_ANISOTROPIC; ++filter) {
        // The plain job of each filter is the one that has kernels of its own.
        for (const bool plain : {true, false}) {
            const int width = is_large(image) && plain ? many / 30 : 40;
            const int height = is_large(image) && plain ? 30 : 9;
            const int result_type = plain ? TEXQ_RESULT_TEXEL : random.below(2);
            const bool affine = plain && filter <= TEXQ_FILTER_BILINEAR;
            jobs.push_back(
                {plain ? random.sampler(filter, image.format)
                       : random.full_sampler(filter, image.format),
                 random.below(2) == 0,
                 affine ? random.affine(image.width, image.height)
                        : random.perspective(image.width, image.height),
                 warp_options(plain ? TEXQ_DESTINATION_TO_SOURCE : TEXQ_SOURCE_TO_DESTINATION,
                              random.among({0, 37, -5})),
                 through_maps ? std::optional(random.map(width, height, image.width))
                              : std::nullopt,
                 {width, height, result_format(image.format, result_type)}});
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

constexpr std::array all_sections{
    Section{"sampling", true, "a3784e862d6456a1e253ce26374562b10eff6b003638c0e8cbcecaa968ccc780",
            samples},
    Section{"mips", true, "9bdaa015d93a2464ee36c6cf212eaacb8d765e4a18ac846b214dd7a1fb590976",
            box_mips},
    Section{"warps", true, "f42308279ef712b71d87bb75fb3c11701ef43b8cc656301eafd88beec29d0317",
            warps},
    Section{"remaps", true, "5eb49c9b29bc088cc12c17f8ff32be44802573126f5f0da3d8126b751364a574",
            remaps},
    Section{"shaped-mips", false,
            "d308e12188159161f69e7a706104e4ee7ee18cdf8b20f9fd89516199087e82a8", shaped_mips},
    Section{"conversion", false, "3c2eb3e46ca8bb017d3026443c604011fe3325004544f13d1989bfef6ee8b867",
            conversions},
};

} // namespace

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
    return bytes;
}

std::span<const Section> sections() {
    return all_sections;
}

} // namespace texq::corpus
