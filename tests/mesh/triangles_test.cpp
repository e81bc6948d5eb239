// Coverage, depth and coordinates: against the reference, and against exact geometry.
#include "tests/support/mesh_calls.h"

#include <cmath>

namespace texq::test {
namespace {

texq_sampler nearest() {
    return make_sampler(TEXQ_FILTER_NEAREST, TEXQ_ADDRESS_CLAMP, TEXQ_ADDRESS_CLAMP);
}

Rendering flat_job(TriangleMesh mesh, int width, int height) {
    return {std::move(mesh), std::nullopt, nearest(), Pixels(width, height, grey8)};
}

// How many of the triangles, each drawn alone, cover each pixel.
std::vector<std::uint32_t> times_drawn(Rendering job) {
    std::vector<std::uint32_t> counts(job.destination.size());
    for (const auto &triangle : std::exchange(job.mesh.triangles, {})) {
        job.mesh.triangles = {triangle};
        std::ranges::transform(counts, first_channel(rendered(make_image(1, 1, grey8, {{1}}), job)),
                               counts.begin(), std::plus());
    }
    return counts;
}

// Cells of two triangles, wound either way, with corners where position(column, row) says.
template <typename Position>
TriangleMesh grid(std::uint32_t cells, Random &random, const Position &position) {
    TriangleMesh mesh;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const std::uint32_t at = mesh.positions.size();
            mesh.positions.push_back(position(static_cast<float>(column), static_cast<float>(row)));
            if (row < cells && column < cells) {
                mesh.triangles.push_back({at, at + 1, at + cells + 2});
                mesh.triangles.push_back({at, at + cells + 2, at + cells + 1});
                std::swap(mesh.triangles.back()[0], mesh.triangles.back()[random.below(2)]);
            }
        }
    }
    mesh.uvs.resize(mesh.positions.size());
    return mesh;
}

// Ground that runs from behind the eye to far ahead, with u and v for x and z.
Rendering ground(int extent, double near_distance) {
    TriangleMesh mesh = quad(1, 1);
    mesh.positions = {{-64, -1, -64}, {64, -1, -64}, {64, -1, 64}, {-64, -1, 64}};
    mesh.uvs = {{-64, -64}, {64, -64}, {64, 64}, {-64, 64}};
    return {mesh, looking_from({0, 0, 1}, extent, near_distance), nearest(),
            Pixels(extent, extent, grey8)};
}

} // namespace

BOOST_AUTO_TEST_SUITE(triangles)

BOOST_AUTO_TEST_CASE(every_format_matches_the_reference) {
    Random random(90);
    for (const TexelFormat &format : all_formats()) {
        for (const TexelFormat &result : {format, linear_float(format)}) {
            const Pixels image = random.image(1 + random.below(40), 17, format, true);
            check_rendering(image, random_rendering(image, random, result), random);
        }
    }
}

BOOST_AUTO_TEST_CASE(two_triangles_over_the_frame_are_an_exact_copy) {
    Random random(91);
    for (const TexelFormat &format : all_formats()) {
        const auto [width, height] = random.among({std::pair(1, 1), {37, 19}, {300, 7}, {3, 1031}});
        const Pixels image = random.image(width, height, format, true);
        Rendering job{quad(static_cast<float>(width), static_cast<float>(height)), std::nullopt,
                      tagged<texq_sampler>(), image};
        for (job.sampler.filter = 0; job.sampler.filter <= TEXQ_FILTER_OPENCV_LANCZOS4;
             ++job.sampler.filter) {
            BOOST_TEST(same_texels(rendered(image, job), image));
        }
    }
}

BOOST_AUTO_TEST_CASE(so_they_are_at_the_longest_side) {
    for (const auto &[width, height] : {std::pair(262143, 2), {1, 262144}}) {
        const Pixels image = Random(92).image(width, height, grey8, true);
        const Rendering job{quad(static_cast<float>(width), static_cast<float>(height)),
                            std::nullopt, tagged<texq_sampler>(), image};
        BOOST_TEST(same_texels(rendered(image, job), image));
    }
}

BOOST_AUTO_TEST_CASE(centres_on_top_and_left_edges_are_drawn) {
    TriangleMesh mesh = quad(2, 1);
    for (auto &[x, y, z] : mesh.positions) {
        x += 0.5F;
        y += 0.5F;
    }
    BOOST_TEST(times_drawn(flat_job(mesh, 3, 2)) == std::vector({1U, 1U, 0U, 0U, 0U, 0U}));
}

BOOST_AUTO_TEST_CASE(vertices_snap_to_a_256th_of_a_pixel) {
    BOOST_TEST(times_drawn(flat_job(quad(0.5F + 1.0F / 600, 1), 1, 1)).front() == 0);
    BOOST_TEST(times_drawn(flat_job(quad(0.5F + 1.0F / 400, 1), 1, 1)).front() == 1);
}

BOOST_AUTO_TEST_CASE(shared_edges_are_drawn_exactly_once) {
    Random random(93);
    for (const int steps : {1, 2, 1000}) {
        const auto jittered = [&](float cell) {
            return 8 * cell - 3.5F +
                   static_cast<float>(random.below(2 * steps + 1)) / static_cast<float>(steps);
        };
        const TriangleMesh mesh = grid(5, random, [&](float column, float row) {
            return std::array{jittered(column), jittered(row), 0.0F};
        });
        BOOST_TEST(times_drawn(flat_job(mesh, 35, 35)) == std::vector(1225, 1U));
    }
}

BOOST_AUTO_TEST_CASE(and_so_are_those_that_clipping_cuts) {
    Random random(94);
    Rendering job = ground(32, 1e-6);
    job.mesh = grid(4, random, [&](float column, float row) {
        const auto jitter = static_cast<float>(random.between(-9, 9));
        return std::array{100 * column - 200 + jitter, -1.0F, 100 * row - 200 - jitter};
    });
    std::vector expected(512, 0U);
    expected.resize(1024, 1);
    BOOST_TEST(times_drawn(job) == expected);
}

BOOST_AUTO_TEST_CASE(coordinates_are_in_perspective_and_end_at_the_near_plane) {
    constexpr int side = 64;
    const Pixels map = mapped(ground(side, 2));
    for (int y = 0; y < side; ++y) {
        const double ahead = 32 / (y + 0.5 - 32);
        for (int x = 0; x < side; ++x) {
            const double u = ahead * (x + 0.5 - 32) / 32;
            const bool drawn = ahead > 2;
            BOOST_TEST(value_at(map, x, y, 2) == (drawn ? 1 : 0));
            // Snapping moves the picture by up to a 512th of a pixel.
            const double slack = drawn ? ahead * ahead / 32 / 256 : 0;
            BOOST_TEST(std::abs(value_at(map, x, y, 0) - (drawn ? u : -1)) <= slack);
            BOOST_TEST(std::abs(value_at(map, x, y, 1) - (drawn ? 1 - ahead : -1)) <= slack);
        }
    }
}

BOOST_AUTO_TEST_CASE(derivatives_filter_as_a_warp_of_the_same_plane_does) {
    const Pixels noise = Random(95).image(64, 64, grey8, false);
    for (const int filter : {TEXQ_FILTER_TRILINEAR, TEXQ_FILTER_ANISOTROPIC}) {
        Rendering job{
            quad(64, 64), CameraMatrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 3.0 / 64, 0, 1},
            make_sampler(filter, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP), Pixels(16, 16, grey8)};
        BOOST_TEST(largest_difference(rendered(noise, job),
                                      warped(best_context(), noise, job.sampler,
                                             {1, 0, 0, 0, 1, 0, 0, 3.0 / 64, 1}, 16, 16)) <= 1);
    }
}

BOOST_AUTO_TEST_CASE(the_nearer_triangle_wins_and_then_the_later) {
    const Pixels palette = make_image(2, 1, grey8, {{10}, {20}});
    TriangleMesh mesh{{{0, 0, 0}, {8, 0, 2}, {0, 8, 0}, {0, 0, 0.5}, {8, 0, 0.5}, {0, 8, 0.5}},
                      {{0, 0}, {0, 0}, {0, 0}, {1, 0}, {1, 0}, {1, 0}},
                      {{0, 1, 2}, {3, 4, 5}}};
    for (int turn = 0; turn < 2; ++turn) {
        BOOST_TEST(first_channel(rendered(palette, flat_job(mesh, 4, 1))) ==
                   std::vector({10U, 10U, 20U, 20U}));
        std::ranges::reverse(mesh.triangles);
    }
    std::copy_n(mesh.positions.begin(), 3, mesh.positions.begin() + 3);
    BOOST_TEST(first_channel(rendered(palette, flat_job(mesh, 4, 1))) == std::vector(4, 20U));
}

BOOST_AUTO_TEST_CASE(arrays_may_be_interleaved_unindexed_or_empty) {
    const Pixels image = Random(96).image(5, 3, rgba8, false);
    const TextureHandle texture = mipped_texture(best_context(), image);
    const std::array<float, 15> vertices{0, 0, 0, 0, 0, 10, 0, 0, 2, 0, 0, 6, 0, 0, 2};
    auto mesh = tagged<texq_mesh>();
    const Pixels picture = make_image(5, 3, rgba8, {{9, 9, 9, 9}});
    const texq_image destination = picture.image();
    check(texq_render(texture.get(), nullptr, &mesh, nullptr, &destination));
    BOOST_TEST(same_texels(picture, make_image(5, 3, rgba8, {{}})));

    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.positions = vertices.data();
    mesh.uvs = &vertices[3];
    mesh.position_stride = mesh.uv_stride = 5 * sizeof(float);
    check(texq_render(texture.get(), nullptr, &mesh, nullptr, &destination));
    BOOST_TEST(same_texels(picture, image));
}

BOOST_AUTO_TEST_CASE(refusals_name_the_cause_and_leave_the_output_alone) {
    const TextureHandle texture = mipped_texture(best_context(), make_image(2, 2, grey8, {{1}}));
    const Pixels picture = make_image(2, 2, grey8, {{7}});
    const texq_image destination = picture.image();
    const auto render =
        [&](const std::function<void(TriangleMesh &, texq_mesh &, texq_render_options &)> &change) {
            TriangleMesh arrays = quad(2, 2);
            texq_mesh mesh = arrays.view();
            auto options = tagged<texq_render_options>();
            change(arrays, mesh, options);
            return texq_render(texture.get(), nullptr, &mesh, &options, &destination);
        };
    constexpr texq_status argument = TEXQ_ERROR_ARGUMENT;
    const CameraMatrix broken{NAN};
    BOOST_TEST(refused(texq_render(texture.get(), nullptr, nullptr, nullptr, &destination),
                       argument, "mesh"));
    BOOST_TEST(refused(render([](auto &arrays, auto &, auto &) { arrays.triangles[1][2] = 4; }),
                       argument, "triangle 1 uses vertex 4"));
    BOOST_TEST(refused(render([](auto &arrays, auto &, auto &) { arrays.uvs[3][0] = NAN; }),
                       argument, "uv of vertex 3"));
    BOOST_TEST(
        refused(render([](auto &, auto &mesh, auto &) { mesh.uvs = nullptr; }), argument, "uvs"));
    BOOST_TEST(refused(render([](auto &, auto &mesh, auto &) { mesh.triangle_count = 1LL << 40; }),
                       TEXQ_ERROR_LIMIT, "16777216"));
    BOOST_TEST(
        refused(render([&](auto &, auto &, auto &options) { options.camera = broken.data(); }),
                argument, "camera"));
    BOOST_TEST(refused(render([](auto &, auto &, auto &options) { options.ambient = 2; }), argument,
                       "ambient"));
    BOOST_TEST(refused(render([](auto &, auto &, auto &options) { options.background[0] = 256; }),
                       argument, "background"));
    BOOST_TEST(refused(render([](auto &, auto &, auto &options) { options.parallax = 0.5; }),
                       argument, "height map"));
    BOOST_TEST(
        refused(render([&](auto &, auto &, auto &options) { options.normal_map = texture.get(); }),
                argument, "light"));
    BOOST_TEST(first_channel(picture) == std::vector(4, 7U));
    BOOST_CHECK_THROW(looking_from({0, 1, 0}, 8), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(st_maps_refuse_gpus_and_parallax) {
    const Pixels floats(2, 2, {TEXQ_TYPE_FLOAT, 2});
    const texq_image map = floats.image();
    const auto mesh = tagged<texq_mesh>();
    for (const ContextHandle &context : all_contexts()) {
        const texq_status status = texq_render_stmap(context.get(), &mesh, nullptr, &map);
        BOOST_TEST((status == TEXQ_OK) == is_on_the_cpu(context));
        BOOST_TEST((status == TEXQ_OK || holds(texq_last_error(), "CPU back end")));
    }
    const TextureHandle heights = mipped_texture(best_context(), make_image(1, 1, grey8, {{}}));
    auto options = tagged<texq_render_options>();
    options.height_map = heights.get();
    options.parallax = 0.5;
    BOOST_TEST(refused(texq_render_stmap(best_context(), &mesh, &options, &map),
                       TEXQ_ERROR_UNSUPPORTED, "parallax"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
