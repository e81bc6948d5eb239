// Compilers differ in the order of a call's arguments, so at most one of them may draw from Random.
#include "corpus/sphere_jobs.h"

#include <bit>
#include <functional>

namespace texq::corpus {

namespace {

constexpr TexelFormat one_word{TEXQ_TYPE_FLOAT, 1};

int any_projection(Random &random) {
    // Cubes and equirects have the most to get wrong.
    return random.below(2) == 0 ? 1 + random.below(2) : 1 + random.below(TEXQ_PROJECTION_VIEW);
}

float any_fov(Random &random, int projection) {
    if (projection == TEXQ_PROJECTION_VIEW) {
        return random.among({0.0F, 3.0F, 61.5F, 170.0F});
    }
    return projection < TEXQ_PROJECTION_FISHEYE ? 0 : random.among({0.0F, 195.0F, 360.0F});
}

Pixels picture_in(int projection, int width, int height, int layers, const TexelFormat &format) {
    if (projection == TEXQ_PROJECTION_CUBE || projection == TEXQ_PROJECTION_EAC) {
        return {height, 6 * height * layers, format};
    }
    return {projection == TEXQ_PROJECTION_DUAL_FISHEYE ? width + width % 2 : width, height * layers,
            format};
}

Stack random_stack(Random &random, const TexelFormat &format, int projection, int layers,
                   bool worst) {
    auto options = tagged<texq_texture_options>();
    options.storage = random.below(2);
    options.layers = layers;
    options.projection = projection;
    options.fov = any_fov(random, projection);
    options.flags =
        projection == TEXQ_PROJECTION_FLAT ? 0 : random.among({0, 0, +TEXQ_TEXTURE_MIRRORED});
    if (projection == TEXQ_PROJECTION_EQUIRECT || projection == TEXQ_PROJECTION_CUBE) {
        options.flags |= random.among({0, 0, 0, +TEXQ_TEXTURE_CORNER_ALIGNED});
    }
    const int height = random.among({1, 2, 5, 16, 16, 37});
    const Pixels shape =
        picture_in(projection, random.among({1, height, 2 * height, 300}), height, layers, format);
    return {random.image(shape.width, shape.height, format, worst), options};
}

texq_sampler sampler_for_directions(Random &random, int filter, const TexelFormat &format) {
    texq_sampler sampler = random.full_sampler(filter, format);
    sampler.flags &= TEXQ_SAMPLER_MIN_LOD | TEXQ_SAMPLER_MAX_LOD;
    return sampler;
}

// Runs of neighbours between edges, corners, poles and wild values.
void fill_directions(Random &random, const Batch &batch) {
    const double spread = random.among({0.002, 0.05, 0.6});
    const bool wanders = random.below(2) == 0;
    std::array<float, 4> direction{};
    for (int index = 0; index < batch.results.height; ++index) {
        const int kind = wanders && index % 32 != 0 ? -1 : random.below(8);
        for (int axis = 0; axis < 3; ++axis) {
            const auto near = static_cast<float>(random.between(-0.01, 0.01));
            const float special = random.among({-1.0F, 1.0F, 0.0F, 1 + near, near});
            const std::array choices{direction[axis] + near, random.coordinate(4), special, special,
                                     100 * near};
            direction[axis] = choices[std::min(kind + 1, 4)];
        }
        store(batch.coordinates, 0, index, std::bit_cast<Texel>(direction));
        for (int way = 0; batch.details.width == 2 && way < 2; ++way) {
            store(batch.details, way, index, std::bit_cast<Texel>(random.derivatives(spread, 1)));
        }
    }
}

void add_layers_and_references(Random &random, const Stack &stack, Batch &batch) {
    const int count = batch.results.height;
    const int run = random.among({1, 1, 48});
    const Pixels &layers = batch.layers.emplace(1, count, one_word);
    for (int index = 0, layer = 0; index < count; ++index) {
        layer = index % run == 0 ? random.among({0, 1, 2, 2, -1, INT32_MAX}) : layer;
        store(layers, 0, index, {static_cast<std::uint32_t>(layer)});
    }
    const TexelFormat &format = stack.image.format;
    const bool is_wide = batch.sampler.filter == TEXQ_FILTER_BICUBIC ||
                         batch.sampler.filter >= TEXQ_FILTER_SHARP ||
                         batch.sampler.mag_filter == TEXQ_FILTER_BICUBIC;
    if (format.channels != 1 || format.color != TEXQ_COLOR_LINEAR || is_wide ||
        batch.result_type >= TEXQ_RESULT_LOD || random.below(3) == 0) {
        return;
    }
    batch.sampler.compare = 1 + random.below(TEXQ_COMPARE_GREATER_EQUAL);
    batch.results = {1, count, one_word};
    const Pixels &references = batch.references.emplace(1, count, one_word);
    for (int index = 0; index < count; ++index) {
        const double unit = std::array{255, 65535, 1, 1}[format.type];
        const auto equal = static_cast<float>(
            value_of(load(stack.image, random.below(stack.image.width), 0)[0], format.type) / unit);
        store(references, 0, index,
              {std::bit_cast<std::uint32_t>(random.below(2) == 0 ? equal : random.coordinate(4))});
    }
}

Pictures batches_of(Engine &engine, const TexelFormat &format, Random &random, int projection) {
    const int layers =
        projection == TEXQ_PROJECTION_FLAT ? random.among({1, 3, 3, 3}) : random.among({1, 3});
    const Stack stack = random_stack(random, format, projection, layers, random.below(2) == 0);
    std::vector<Batch> batches;
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_OPENCV_CUBIC; ++filter) {
        const int result_type =
            random.among({0, 0, 0, 0, 1, 1, +TEXQ_RESULT_LOD, +TEXQ_RESULT_INDEX});
        Batch &batch = batches.emplace_back(random_batch(stack.image, random, filter, result_type,
                                                         filter < TEXQ_FILTER_SHARP ? 100 : 40));
        if (projection != TEXQ_PROJECTION_FLAT) {
            const int count = batch.results.height;
            batch.sampler = sampler_for_directions(random, filter, format);
            batch.q16 = false;
            batch.coordinates = {1, count, {TEXQ_TYPE_FLOAT, 3}};
            batch.details = batch.details.format.channels == 1
                                ? batch.details
                                : Pixels(2, count, {TEXQ_TYPE_FLOAT, 3});
            fill_directions(random, batch);
        }
        add_layers_and_references(random, stack, batch);
    }
    engine.sample(stack, batches);
    Pictures results;
    std::transform(batches.begin(), batches.end(), std::back_inserter(results),
                   std::mem_fn(&Batch::results));
    return results;
}

} // namespace

Pictures arrays(Engine &engine, const Pixels &image, Random &random) {
    random.address_modes = {1, 2, 3, 4, 5, TEXQ_ADDRESS_MIRROR_101};
    return batches_of(engine, image.format, random, TEXQ_PROJECTION_FLAT);
}

Pictures directions(Engine &engine, const Pixels &image, Random &random) {
    return batches_of(engine, image.format, random, any_projection(random));
}

Pictures reprojections(Engine &engine, const Pixels &image, Random &random) {
    const int from = any_projection(random);
    const Stack stack = random_stack(random, image.format, from, 1, random.below(3) == 0);
    std::vector<Reprojection> jobs;
    Pictures results;
    for (const int filter : {+TEXQ_FILTER_BILINEAR, +TEXQ_FILTER_SHARP,
                             1 + random.below(TEXQ_FILTER_OPENCV_LANCZOS4)}) {
        auto options = tagged<texq_reproject_options>();
        options.projection = 1 + random.below(TEXQ_PROJECTION_VIEW);
        options.fov = any_fov(random, options.projection);
        for (double *const angle : {&options.yaw, &options.pitch, &options.roll}) {
            *angle = random.among({0.0, 0.0, 90.0, -180.0, 44.0, random.between(-400, 400)});
        }
        const int result_type = random.among({0, 0, 0, +TEXQ_RESULT_FLOAT});
        const int height = random.among({1, 7, 9});
        results.push_back(picture_in(options.projection, random.among({height, 18, 35}), height, 1,
                                     result_format(image.format, result_type)));
        jobs.push_back({sampler_for_directions(random, filter, image.format), random.below(2) == 0,
                        random.below(3) == 0, options, results.back()});
    }
    engine.reproject(stack, jobs);
    return results;
}

Pictures lighting(Engine &engine, const Pixels &image, Random &random) {
    // Even a small one is a great deal of work.
    if (random.below(10) != 0) {
        return {};
    }
    const int projection = 1 + random.below(TEXQ_PROJECTION_OCTAHEDRAL);
    const Stack sky = random_stack(random, image.format, projection, 1, false);
    const int side = random.among({1, 4, 5, 10});
    const TexelFormat format{random.among({+TEXQ_TYPE_HALF, +TEXQ_TYPE_FLOAT}),
                             3 + random.below(2)};
    Pictures results;
    for (int level = 0; level < 3 && side >> level > 0; ++level) {
        results.emplace_back(side >> level, 6 * (side >> level), format);
    }
    const int choice = random.below(3);
    engine.prefilter(sky, {sizeof(texq_prefilter_options), choice / 2, choice % 2}, results);
    if (random.below(3) == 0) {
        const std::array coefficients = engine.harmonics(sky);
        std::memcpy(results.emplace_back(54, 1, one_word).data(), coefficients.data(),
                    sizeof coefficients);
    }
    // Whether a mirror interpolates an equirect depends on both of their sizes.
    const Stack equirect = random_stack(random, image.format, TEXQ_PROJECTION_EQUIRECT, 1, false);
    for (const int mirror_side : {1, 2, 6}) {
        const Pictures mirror{results.emplace_back(mirror_side, 6 * mirror_side, format)};
        engine.prefilter(equirect, tagged<texq_prefilter_options>(), mirror);
    }
    engine.brdf_table(
        results.emplace_back(9, 3, TexelFormat{image.format.type, 2 + random.below(3)}));
    return results;
}

} // namespace texq::corpus
