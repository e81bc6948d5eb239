// As in jobs.cpp, at most one argument of a call may draw from Random.
#include "corpus/mesh_jobs.h"

namespace texq::corpus {

namespace {

template <std::size_t Size> std::array<float, Size> random_floats(Random &random, double reach) {
    std::array<float, Size> values{};
    for (float &value : values) {
        value = static_cast<float>(random.between(-reach, reach));
    }
    return values;
}

// Some vertices lie on others, or very far away.
TriangleMesh random_mesh(Random &random, double uv_reach) {
    constexpr int vertices = 10;
    TriangleMesh mesh;
    const int attributes = random.below(3);
    for (int vertex = 0; vertex < vertices; ++vertex) {
        const double reach = random.below(12) == 0 ? random.among({1e5, 1e30}) : 1;
        const bool repeats = vertex > 0 && random.below(6) == 0;
        mesh.positions.push_back(repeats ? mesh.positions[random.below(vertex)]
                                         : random_floats<3>(random, reach));
        mesh.uvs.push_back(random_floats<2>(random, random.below(30) == 0 ? 1e20 : uv_reach));
        if (attributes > 0) {
            mesh.normals.push_back(random_floats<3>(random, random.among({0.0, 1.0, 1.0, 50.0})));
        }
        if (attributes > 1) {
            mesh.tangents.push_back(random_floats<4>(random, 1));
        }
    }
    mesh.triangles.resize(9);
    for (auto &triangle : mesh.triangles) {
        for (std::uint32_t &vertex : triangle) {
            vertex = random.below(vertices);
        }
    }
    return mesh;
}

CameraMatrix random_camera(Random &random, int width, int height) {
    const auto point = [&](double reach) {
        const auto [x, y, z] = random_floats<3>(random, reach);
        return std::array<double, 3>{x, y, z};
    };
    const std::array eye = point(random.among({0.7, 1.5, 2.0}));
    const std::array target = point(0.3);
    const std::array up = point(1);
    CameraMatrix camera{};
    check(texq_look_at(eye.data(), target.data(), up.data(), 50, random.among({1e-7, 0.1, 0.8}),
                       width, height, camera.data()));
    if (random.below(4) == 0) {
        for (int column = 0; column < 4; ++column) {
            camera[column] = width * camera[12 + column] - camera[column];
        }
    }
    return camera;
}

// To pixel corners and centres, so that the fill rule and ties in depth decide.
void flatten(TriangleMesh &mesh, Random &random, int width, int height) {
    const auto halves = [&](int size) {
        return static_cast<float>(random.below(2 * size + 9) - 4) / 2;
    };
    for (auto &position : mesh.positions) {
        position = {halves(width), halves(height), random.among({0.0F, 0.0F, 0.0F, 1.0F, -0.2F})};
    }
}

template <typename Row> Pixels bytes_of(const std::vector<Row> &rows) {
    const Pixels bytes(static_cast<int>(rows.size() * sizeof(Row)), 1, grey8);
    std::memcpy(bytes.data(), rows.data(), bytes.size());
    return bytes;
}

Pixels normals_of(Engine &engine, const Pixels &heights, Random &random) {
    const texq_sampler edges = random.sampler(0, heights.format);
    const texq_normal_options options{sizeof options, random.bits() & TEXQ_NORMAL_MAP_GREEN_DOWN,
                                      edges.address_u, edges.address_v, edges.border[0]};
    const Pixels normals(heights.width, heights.height, {random.below(4), 2 + random.below(3)});
    engine.normal_map(heights, random.among({0.002, 0.05, -1.0}), options, normals);
    return normals;
}

} // namespace

Rendering random_rendering(const Pixels &image, Random &random, const TexelFormat &result) {
    // The wider one crosses from one task's pixels to the next's.
    const int width = random.below(8) == 0 ? 150 : 37;
    const int height = 19;
    const texq_sampler sampler = random.full_sampler(1 + random.below(5), image.format);
    const double texels = (sampler.flags & TEXQ_SAMPLER_TEXELS) != 0 ? image.width : 1;
    Rendering job{random_mesh(random, texels * random.among({0.05, 0.5, 2.0})), std::nullopt,
                  sampler, Pixels(width, height, result)};
    if (random.below(4) == 0) {
        flatten(job.mesh, random, width, height);
    } else {
        job.camera = random_camera(random, width, height);
    }
    job.prepared = random.below(2) == 0;
    const Texel background = random.texel(result, false);
    for (int channel = 0; channel < result.channels; ++channel) {
        job.options.background[channel] =
            static_cast<float>(value_of(background[channel], result.type));
    }
    return job;
}

Rendering random_surface(const Pixels &image, Random &random, const TexelFormat &result) {
    Rendering job = random_rendering(image, random, result);
    const std::array light = random_floats<3>(random, 1);
    std::copy(light.begin(), light.end(), job.options.light);
    job.options.ambient = random.among({0.0F, 0.2F, 0.2F, 1.0F});
    const std::vector formats = all_formats();
    const auto random_map = [&] {
        const TexelFormat format = formats[random.below(static_cast<int>(formats.size()))];
        const bool same_size = (job.sampler.flags & TEXQ_SAMPLER_TEXELS) != 0;
        return random.image(same_size ? image.width : 21, same_size ? image.height : 12, format,
                            random.below(4) == 0);
    };
    if (const Pixels map = random_map(); map.format.channels > 1) {
        job.normal_map = map;
        job.options.flags = random.bits() & (TEXQ_NORMAL_MAP_GREEN_DOWN |
                                             (map.format.floating() ? TEXQ_NORMAL_MAP_SIGNED : 0));
    }
    if (random.below(2) == 0) {
        job.height_map = random_map();
        job.options.parallax = random.among({0.0, 0.03, 0.2, 1.0});
    }
    return job;
}

Pictures triangles(Engine &engine, const Pixels &image, Random &random) {
    Pictures results;
    for (const TexelFormat &result : {image.format, image.format, linear_float(image.format)}) {
        const Rendering job = random_rendering(image, random, result);
        engine.render(image, job);
        results.push_back(job.destination);
    }
    const Rendering map = random_rendering(image, random, {TEXQ_TYPE_FLOAT, 2 + random.below(3)});
    engine.render_stmap(map);
    results.push_back(map.destination);
    return results;
}

Pictures surfaces(Engine &engine, const Pixels &image, Random &random) {
    Pictures results{normals_of(engine, image, random)};
    for (const TexelFormat &result : {image.format, linear_float(image.format)}) {
        const Rendering job = random_surface(image, random, result);
        engine.render(image, job);
        results.push_back(job.destination);
    }
    auto how = tagged<texq_displacement>();
    how.flags = random.among({0, 0, +TEXQ_DISPLACE_KEEP_NORMALS});
    how.segments = random.among({1, 2, 7});
    how.scale = random.among({0.1F, -0.5F});
    const texq_sampler sampler = random.full_sampler(1 + random.below(5), image.format);
    const TriangleMesh raised = engine.displace(image, sampler, random_mesh(random, 1), how);
    results.insert(results.end(),
                   {bytes_of(raised.positions), bytes_of(raised.uvs), bytes_of(raised.normals),
                    bytes_of(raised.tangents), bytes_of(raised.triangles)});
    return results;
}

} // namespace texq::corpus
