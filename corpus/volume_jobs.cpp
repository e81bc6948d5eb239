// Compilers differ in the order of a call's arguments, so at most one of them may draw from Random.
#include "corpus/volume_jobs.h"

#include <bit>

namespace texq::corpus {

namespace {

Voxels::Shape random_shape(Random &random, int longest) {
    Voxels::Shape shape{};
    for (std::int64_t &side : shape) {
        side = random.among({1, 2, 3 + random.below(6), 16, longest / 2, longest});
    }
    return shape;
}

// At times halves, which land on edges and ties.
double random_term(Random &random, double spread, bool in_halves) {
    const double term = random.between(-spread, spread);
    return in_halves ? static_cast<int>(2 * term) / 2.0 : term;
}

void choose_matrix(Random &random, Resample &job) {
    const int kind = random.below(5);
    const bool in_halves = random.below(3) == 0;
    const bool has_probes = (job.options.flags & TEXQ_RESAMPLE_ANTIALIAS) != 0;
    const double spread = random.among({0.2, 1.0, has_probes ? 1.5 : 9.0});
    if (kind == 0) {
        return;
    }
    for (double &origin : job.options.origin) {
        origin = random.among({0.0, 0.0, 0.5, -3.0});
    }
    std::array<double, 12> &matrix = job.matrix.emplace();
    for (int axis = 0; axis < 3; ++axis) {
        double &offset = matrix[4 * axis + 3];
        offset = random_term(random, random.among({1, 1, 60}), in_halves) +
                 static_cast<double>(job.source.shape[axis] - 1) / 2;
        for (int along = 0; along < 3; ++along) {
            double &step = matrix[4 * axis + along];
            step = along == axis || kind > 2 ? random_term(random, spread, in_halves) : 0;
            step += along == axis ? 1 : 0;
            const std::int64_t middle = job.destination.shape[along] / 2;
            offset -= step * static_cast<double>(middle);
        }
    }
}

void choose_coordinates(Random &random, Resample &job) {
    const bool in_halves = random.below(3) == 0;
    const double spread = random.among({0.5, 0.6, 9.0});
    for (const std::int64_t side : job.source.shape) {
        const int type = random.among({+TEXQ_VOXEL_I16, +TEXQ_VOXEL_FLOAT, +TEXQ_VOXEL_DOUBLE});
        const Voxels &axis = job.coordinates.emplace_back(job.destination.shape, type);
        for (std::int64_t index = 0; index < axis.count(); ++index) {
            const auto length = static_cast<double>(side);
            const double place = length / 2 + random_term(random, spread * length, in_halves);
            const bool is_wild = type != TEXQ_VOXEL_I16 && random.below(50) == 0;
            axis.set(index, is_wild ? random.coordinate(4) : place);
        }
    }
}

} // namespace

void Voxels::set(std::int64_t index, double value) const {
    const auto put = [&](auto number) { std::memcpy(at(index), &number, voxel_bytes); };
    if (type == TEXQ_VOXEL_FLOAT) {
        put(static_cast<float>(value));
    } else if (type == TEXQ_VOXEL_DOUBLE) {
        put(value);
    } else {
        put(static_cast<std::int64_t>(value));
    }
}

Voxels random_voxels(Random &random, const Voxels::Shape &shape, int type, int opaque_bytes,
                     bool worst) {
    const Voxels voxels(shape, type, opaque_bytes);
    const int kinds = random.among({2, 3, 200});
    for (std::int64_t index = 0; index < voxels.count(); ++index) {
        if (type == TEXQ_VOXEL_OPAQUE) {
            std::uint32_t bits = random.below(kinds);
            for (int byte = 0; byte < opaque_bytes; ++byte, bits *= 73) {
                voxels.at(index)[byte] = static_cast<std::byte>(bits);
            }
        } else if (type < TEXQ_VOXEL_FLOAT) {
            voxels.set(index, random.bits());
        } else if (const std::uint32_t bits = random.texel({TEXQ_TYPE_FLOAT, 1}, true)[0];
                   worst && type == TEXQ_VOXEL_FLOAT && random.below(60) == 0) {
            std::memcpy(voxels.at(index), &bits, sizeof bits);
        } else {
            voxels.set(index,
                       worst && random.below(200) == 0 ? HUGE_VAL : random.between(-300, 70000));
        }
    }
    return voxels;
}

Resample random_resample(Random &random, int longest) {
    auto options = tagged<texq_resample_options>();
    options.boundary = random.below(TEXQ_BOUNDARY_GRID_WRAP + 1);
    options.interpolation = random.below(TEXQ_INTERPOLATION_B_SPLINE + 1);
    options.fill = random.among({0.0, 77.5, -1000.25});
    const bool has_coordinates = random.below(5) == 0;
    const bool has_probes = !has_coordinates && random.below(4) == 0;
    options.flags = has_probes ? TEXQ_RESAMPLE_ANTIALIAS : 0;
    options.flags |= random.among({0, 0, +TEXQ_RESAMPLE_PLANES});
    int from = random.below(TEXQ_VOXEL_OPAQUE);
    int to = random.below(2) == 0 ? from : random.below(TEXQ_VOXEL_OPAQUE);
    int bytes = 0;
    if (const int kind = random.below(8); kind < 2 && (kind == 0 || !has_probes)) {
        options.flags |= kind == 0 ? TEXQ_RESAMPLE_LABELS : 0;
        options.interpolation = kind == 0 ? TEXQ_INTERPOLATION_LINEAR : TEXQ_INTERPOLATION_NEAREST;
        from = to = random.below(4) == 0 ? from : TEXQ_VOXEL_OPAQUE;
        bytes = kind == 0 ? 1 << random.below(4) : 1 + random.below(20);
    }
    const bool is_opaque = from == TEXQ_VOXEL_OPAQUE;
    options.fill = is_opaque ? 0 : options.fill;
    options.opaque_fill = is_opaque && random.below(2) == 0 ? "twenty bytes to fill" : nullptr;
    const Voxels::Shape shape = random_shape(random, longest);
    Voxels::Shape made = random_shape(random, has_probes ? longest / 2 : longest);
    made[0] = (options.flags & TEXQ_RESAMPLE_PLANES) != 0
                  ? shape[0]
                  : std::min<std::int64_t>(made[0], longest / 2);
    const bool worst = random.below(5) == 0;
    Resample job{random_voxels(random, shape, from, bytes, worst), options, {made, to, bytes}};
    (has_coordinates ? choose_coordinates : choose_matrix)(random, job);
    return job;
}

Pictures textures_3d(Engine &engine, const Pixels &image, Random &random) {
    random.address_modes = {TEXQ_ADDRESS_WRAP,        TEXQ_ADDRESS_CLAMP,  TEXQ_ADDRESS_MIRROR,
                            TEXQ_ADDRESS_MIRROR_ONCE, TEXQ_ADDRESS_BORDER, TEXQ_ADDRESS_MIRROR_101};
    auto options = tagged<texq_texture_options>();
    options.storage = random.below(2);
    options.depth = random.among({1, 2, 3, 8, 11, 21});
    const int width = random.among({1, 2, 7, 16, 37});
    const int height = random.among({1, 4, 5, 18});
    const bool worst = random.below(3) == 0;
    const Stack stack{random.image(width, height * options.depth, image.format, worst), options};
    std::vector<Batch> batches;
    Pictures results = engine.levels_of(stack);
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_TRILINEAR; ++filter) {
        for (const int result_type : {+TEXQ_RESULT_TEXEL, 1 + random.below(TEXQ_RESULT_INDEX)}) {
            constexpr int count = 90;
            const Pixels slice = stack.image.rows(0, height);
            Batch &batch =
                batches.emplace_back(random_batch(slice, random, filter, result_type, count));
            texq_sampler &sampler = batch.sampler;
            sampler.address_w = random.sampler(filter, image.format).address_u;
            sampler.mag_filter = std::min<int>(sampler.mag_filter, TEXQ_FILTER_BILINEAR);
            batch.details = {1, count, {TEXQ_TYPE_FLOAT, 1}};
            const Pixels &depths = batch.depths.emplace(1, count, batch.details.format);
            const float unit =
                (sampler.flags & TEXQ_SAMPLER_TEXELS) != 0 ? static_cast<float>(options.depth) : 1;
            const bool is_whole = random.below(3) == 0;
            for (int index = 0; index < count; ++index) {
                const float lod = is_whole ? static_cast<float>(random.below(3)) : random.lod(5);
                store(batch.details, 0, index, {std::bit_cast<std::uint32_t>(lod)});
                store(depths, 0, index,
                      {batch.q16 ? static_cast<std::uint32_t>(random.q16(options.depth))
                                 : std::bit_cast<std::uint32_t>(random.coordinate(options.depth) *
                                                                unit)});
            }
            results.push_back(batch.results);
        }
    }
    engine.sample(stack, batches);
    return results;
}

Pictures volumes(Engine &engine, const Pixels &image, Random &random) {
    Pictures results;
    for (int round = 0; round < 3; ++round) {
        const Resample job = random_resample(random, image.height > 256 ? 40 : 18);
        engine.resample(job);
        results.push_back(job.destination.bytes);
    }
    return results;
}

Pictures colour_tables(Engine &engine, const Pixels &image, Random &random) {
    Pictures results;
    for (int kind = 0; kind < 3 && image.format.channels >= 3; ++kind) {
        auto tables = tagged<texq_lut_tables>();
        tables.side = kind == 0 ? 0 : random.among({2, 5, 17});
        tables.shaper_length = kind == 1 ? 0 : random.among({2, 7, 1024});
        std::vector<float> entries(
            std::size_t{3} * (tables.shaper_length + tables.side * tables.side * tables.side));
        for (float &entry : entries) {
            entry = static_cast<float>(random.between(-0.1, 1.1));
        }
        tables.shaper = entries.data();
        tables.cube = entries.data() + std::ptrdiff_t{3} * tables.shaper_length;
        for (float *const domain : {+tables.domain, +tables.shaper_domain}) {
            for (int end = random.among({0, 6}); end < 6; ++end) {
                domain[end] =
                    static_cast<float>(end < 3 ? random.between(-1, 0.3) : random.between(0.6, 4));
            }
        }
        results.push_back(engine.grade(tables, random.below(2), image));
    }
    return results;
}

} // namespace texq::corpus
