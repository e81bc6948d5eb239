// Light, normal maps, parallax and displacement: against the reference, and their properties.
#include "tests/support/mesh_calls.h"

#include <cmath>
#include <map>

namespace texq::test {
namespace {

constexpr TexelFormat rgb8{TEXQ_TYPE_U8, 3};
constexpr int side = 48;

Pixels floats(int width, int height, int channels,
              const std::function<std::array<double, 4>(int, int)> &values) {
    Pixels pixels(width, height, {TEXQ_TYPE_FLOAT, channels});
    for (int index = 0; index < width * height; ++index) {
        Texel texel{};
        std::ranges::transform(values(index % width, index / width), texel.begin(),
                               [](double value) { return floating_bits(value, TEXQ_TYPE_FLOAT); });
        store(pixels, index, 0, texel);
    }
    return pixels;
}

Pixels uniform(int channels, const std::array<double, 4> &value) {
    return floats(2, 2, channels, [&](int, int) { return value; });
}

Rendering lit(TriangleMesh mesh, const std::array<double, 3> &eye,
              const std::array<float, 3> &light) {
    Rendering job{std::move(mesh), looking_from(eye, side),
                  make_sampler(TEXQ_FILTER_TRILINEAR, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP),
                  Pixels(side, side, float_grey)};
    job.sampler.flags = TEXQ_SAMPLER_V_UP;
    std::ranges::copy(light, job.options.light);
    return job;
}

Pixels shading(const Rendering &job) {
    return rendered(uniform(1, {1}), job);
}

bool is_near(const Pixels &picture, double expected, double slack = 2e-4) {
    return std::abs(value_at(picture, side / 2, side / 2) - expected) <= slack;
}

Pixels normals_of(const Pixels &heights, double scale, const texq_normal_options &options,
                  const TexelFormat &format) {
    Pixels normals(heights.width, heights.height, format);
    cpu_engines().front().second->normal_map(heights, scale, options, normals);
    return normals;
}

texq_normal_options edges(int address, std::uint32_t flags = 0) {
    return {sizeof(texq_normal_options), flags, address, address, 0};
}

Pixels bumps(const TexelFormat &format, std::uint32_t flags = 0) {
    return normals_of(Random(100).image(8, 8, grey8, false), 0.15, edges(TEXQ_ADDRESS_WRAP, flags),
                      format);
}

texq_displacement raising(int segments, float scale, std::uint32_t flags = 0) {
    auto how = tagged<texq_displacement>();
    how.flags = flags;
    how.segments = segments;
    how.scale = scale;
    return how;
}

TriangleMesh raised(const TriangleMesh &mesh, const Pixels &heights, const texq_displacement &how) {
    return displaced(mipped_texture(best_context(), heights).get(), tagged<texq_sampler>(), mesh,
                     how);
}

} // namespace

BOOST_AUTO_TEST_SUITE(surfaces)

BOOST_AUTO_TEST_CASE(every_format_is_shaded_as_the_reference_does) {
    Random random(101);
    for (const TexelFormat &format : all_formats()) {
        for (const TexelFormat &result : {format, linear_float(format)}) {
            const Pixels image = random.image(1 + random.below(40), 17, format, true);
            check_rendering(image, random_surface(image, random, result), random);
        }
    }
}

BOOST_AUTO_TEST_CASE(so_it_is_with_the_sharp_filter) {
    Random random(109);
    for (const TexelFormat &format : {srgb_straight, grey8, TexelFormat{TEXQ_TYPE_HALF}}) {
        const Pixels image = random.image(1 + random.below(40), 17, format, true);
        for (Rendering job :
             {random_rendering(image, random, format), random_surface(image, random, format)}) {
            job.sampler.filter = TEXQ_FILTER_SHARP;
            job.sampler.mag_filter = job.sampler.min_filter = 0;
            check_rendering(image, job, random);
        }
    }
}

BOOST_AUTO_TEST_CASE(every_format_gives_the_references_relief) {
    Random random(102);
    for (const TexelFormat &format : all_formats()) {
        const Pixels heights = random.image(random.among({1, 13, 500}), 5, format, true);
        const Rendering job = random_rendering(heights, random, format);
        const texq_displacement how = raising(1 + random.below(9), 0.25, random.bits() % 2);
        const TriangleMesh expected = reference::displace(heights, job.sampler, job.mesh, how);
        const texq_normal_options options{
            sizeof options, random.bits() & TEXQ_NORMAL_MAP_GREEN_DOWN, job.sampler.address_u,
            job.sampler.address_v, job.sampler.border[0]};
        const Pixels normals(heights.width, 5, {random.below(4), 2 + random.below(3)});
        reference::normal_map(heights, 0.01, options, normals);
        for (const auto &[name, engine] : cpu_engines()) {
            BOOST_TEST_INFO_SCOPE(name << ", " << describe(format));
            const TriangleMesh mesh = engine->displace(heights, job.sampler, job.mesh, how);
            BOOST_TEST((mesh.positions == expected.positions));
            BOOST_TEST((mesh.normals == expected.normals && mesh.tangents == expected.tangents));
            BOOST_TEST((mesh.uvs == expected.uvs && mesh.triangles == expected.triangles));
            const Pixels made(normals.width, 5, normals.format);
            engine->normal_map(heights, 0.01, options, made);
            BOOST_TEST(same_texels(made, normals));
        }
    }
}

BOOST_AUTO_TEST_CASE(light_follows_the_cosine_on_the_side_that_is_seen) {
    Rendering job = lit(plane_mesh(), {0, 0, 1}, {3, 0, 4});
    BOOST_TEST(is_near(shading(job), 0.8));
    job.options.ambient = 0.5;
    BOOST_TEST(is_near(shading(job), 0.9));
    job.camera = looking_from({0, 0, -1}, side);
    BOOST_TEST(is_near(shading(job), 0.5));
    job.options.light[2] = -4;
    BOOST_TEST(is_near(shading(job), 0.9));

    job.options.light[2] = 4;
    job.destination = Pixels(side, side, srgb_straight);
    const Pixels half_lit = rendered(make_image(1, 1, srgb_straight, {{255, 255, 0, 99}}), job);
    BOOST_TEST(load(half_lit, side / 2, side / 2) == Texel({188, 188, 0, 99}));
}

BOOST_AUTO_TEST_CASE(a_flat_map_lights_like_no_map) {
    Rendering job = lit(sphere_mesh(), {0.3, 0.4, 0.7}, {1, 2, 3});
    const Pixels plain = shading(job);
    for (const Pixels &flat :
         {make_image(4, 4, rgb8, {{128, 128, 255}}), make_image(4, 4, rgb8, {{127, 127, 255}}),
          make_image(4, 4, srgb_straight, {{128, 128, 255, 0}}),
          make_image(4, 4, {TEXQ_TYPE_U16, 2}, {{32768, 32767}}), uniform(3, {0.5, 0.5, 1})}) {
        job.normal_map = flat;
        BOOST_TEST(same_texels(shading(job), plain));
    }
}

BOOST_AUTO_TEST_CASE(red_tilts_right_and_green_up_whichever_way_v_runs) {
    for (const bool v_up : {true, false}) {
        Rendering job = lit(plane_mesh(), {0, 0, 1}, {2, 3, 6});
        job.sampler.flags = v_up ? TEXQ_SAMPLER_V_UP : 0;
        for (auto &[u, v] : job.mesh.uvs) {
            v = v_up ? v : 1 - v;
        }
        job.normal_map = uniform(3, {0.8, 0.5, 0.9});
        BOOST_TEST(is_near(shading(job), (2 * 0.6 + 6 * 0.8) / 7));
        job.normal_map = uniform(2, {0.5, 0.8});
        BOOST_TEST(is_near(shading(job), (3 * 0.6 + 6 * 0.8) / 7));
        job.normal_map = uniform(3, {0, 0.3, 0.4});
        job.options.flags = TEXQ_NORMAL_MAP_SIGNED | TEXQ_NORMAL_MAP_GREEN_DOWN;
        BOOST_TEST(is_near(shading(job), (-3 * 0.6 + 6 * 0.8) / 7));
        job.mesh.tangents.assign(4, {1, 0, 0, -1});
        BOOST_TEST(is_near(shading(job), (3 * 0.6 + 6 * 0.8) / 7));
    }
}

BOOST_AUTO_TEST_CASE(both_greens_and_two_channels_show_the_same_bumps) {
    Rendering job = lit(cube_mesh(), {0.6, 0.7, 1}, {1, 2, 3});
    job.sampler.filter = TEXQ_FILTER_NEAREST;
    const Pixels plain = shading(job);
    job.normal_map = bumps(rgb8);
    const Pixels bumpy = shading(job);
    BOOST_TEST(largest_difference(bumpy, plain) > 0.2);
    job.normal_map = bumps({TEXQ_TYPE_U8, 2});
    BOOST_TEST(largest_difference(shading(job), bumpy) < 0.01);
    job.normal_map = bumps(rgb8, TEXQ_NORMAL_MAP_GREEN_DOWN);
    job.options.flags = TEXQ_NORMAL_MAP_GREEN_DOWN;
    BOOST_TEST(largest_difference(shading(job), bumpy) < 1e-4);
}

BOOST_AUTO_TEST_CASE(a_map_shades_like_the_displaced_surface_from_either_side) {
    const Pixels ramp =
        floats(64, 64, 1, [](int x, int) { return std::array{x / 64.0, 0.0, 0.0, 0.0}; });
    for (const float front : {1.0F, -1.0F}) {
        Rendering job =
            lit(raised(plane_mesh(), ramp, raising(16, 0.25)), {0, 0, 2 * front}, {1, 0, front});
        const double truth = value_at(shading(job), side / 2, side / 2);
        job.mesh = plane_mesh();
        job.normal_map = normals_of(ramp, 0.25, edges(0), {TEXQ_TYPE_FLOAT, 3});
        BOOST_TEST(is_near(shading(job), truth, 1e-3));
    }
}

BOOST_AUTO_TEST_CASE(tangents_are_smooth_just_where_normals_are) {
    const TriangleMesh fold{{{0, -1, 0}, {0, 1, 0}, {-1, 0, -1}, {1, 0.5, -1}},
                            {{0, 0}, {0, 1}, {-1, 0}, {1, 2}},
                            {{0, 1, 2}, {1, 0, 3}}};
    Rendering job = lit(fold, {0, 0, 1}, {1, 2, 3});
    job.sampler.flags = 0;
    job.normal_map = uniform(3, {0.8, 0.7, 0.9});
    const Pixels faceted = shading(job);
    job.mesh.normals.resize(4);
    BOOST_TEST(same_texels(shading(job), faceted));

    job.mesh.normals = {{0, 0, 1}, {0, 0, 1}, {-0.3F, 0, 1}, {0.3F, 0, 1}};
    const Pixels smooth = shading(job);
    job.mesh = raised(job.mesh, uniform(1, {0}), raising(1, 1, TEXQ_DISPLACE_KEEP_NORMALS));
    BOOST_TEST(largest_difference(shading(job), smooth) < 1e-3);
}

BOOST_AUTO_TEST_CASE(turning_the_mesh_and_the_light_together_keeps_the_shading) {
    const auto turn = [](auto *xyz) {
        const std::array<double, 3> was{xyz[0], xyz[1], xyz[2]};
        for (int axis = 0; axis < 3; ++axis) {
            xyz[axis] = (2 * was[axis] - was[(axis + 1) % 3] + 2 * was[(axis + 2) % 3]) / 3;
        }
    };
    Rendering job = lit(cube_mesh(), {0.61, 0.73, 1}, {1, 2, 3});
    job.normal_map = bumps(rgb8);
    const Pixels before = shading(job);
    turn(job.options.light);
    for (std::size_t vertex = 0; vertex < job.mesh.positions.size(); ++vertex) {
        turn(job.mesh.positions[vertex].data());
        turn(job.mesh.normals[vertex].data());
    }
    CameraMatrix camera = looking_from({0.61, 0.73, 1}, side);
    for (int row = 0; row < 4; ++row) {
        turn(&camera[4 * row]);
    }
    job.camera = camera;
    BOOST_TEST(largest_difference(shading(job), before) < 0.002);
}

BOOST_AUTO_TEST_CASE(parallax_shows_what_a_raised_plane_would) {
    const Pixels ramps = floats(
        256, 256, 2, [](int x, int y) { return std::array{x / 256.0, y / 256.0, 0.0, 0.0}; });
    Rendering job = lit(plane_mesh(), {0.5, -0.3, 0.6}, {});
    job.destination = Pixels(side, side, ramps.format);
    const Pixels plain = rendered(ramps, job);
    Rendering lifted = job;
    for (auto &[x, y, z] : lifted.mesh.positions) {
        z = 0.06F;
    }
    job.options.parallax = 0.1;
    job.height_map = uniform(1, {0});
    BOOST_TEST(same_texels(rendered(ramps, job), plain));
    job.height_map = uniform(1, {0.6});
    for (const int channel : {0, 1}) {
        const auto middle = [&](const Pixels &picture) {
            return value_at(picture, side / 2, side / 2, channel);
        };
        BOOST_TEST(std::abs(middle(rendered(ramps, job)) - middle(rendered(ramps, lifted))) < 1e-3);
        BOOST_TEST(std::abs(middle(rendered(ramps, job)) - middle(plain)) > 0.02);
    }
}

BOOST_AUTO_TEST_CASE(displacement_moves_vertices_along_their_normals) {
    const TriangleMesh ball = raised(sphere_mesh(), uniform(1, {0.5}), raising(1, 0.5));
    BOOST_TEST(std::ranges::all_of(ball.positions, [](const auto &at) {
        return std::abs(std::hypot(at[0], at[1], at[2]) - 0.75) < 1e-6;
    }));
    const Pixels ramp =
        floats(64, 1, 1, [](int x, int) { return std::array{(x + 0.5) / 64, 0.0, 0.0, 0.0}; });
    const TriangleMesh slope = raised(plane_mesh(), ramp, raising(16, 0.75));
    const std::size_t inner = 17 + 16 + 15 + 5;
    BOOST_TEST(std::abs(slope.positions[inner][2] - 0.75 * slope.uvs[inner][0]) < 1e-4);
    BOOST_TEST(std::abs(slope.normals[inner][0] + 0.6) < 1e-3);
    BOOST_TEST(raised(plane_mesh(), ramp, raising(16, 0.75, TEXQ_DISPLACE_KEEP_NORMALS))
                   .normals[inner][2] == 1);
}

BOOST_AUTO_TEST_CASE(closed_meshes_stay_closed_across_seams_and_hard_edges) {
    for (const auto &[mesh, segments] : {std::pair(cube_mesh(), 7), {sphere_mesh(), 2}}) {
        const TriangleMesh rough =
            raised(mesh, Random(103).image(512, 512, grey8, false), raising(segments, 0.3F));
        std::map<std::array<std::array<float, 3>, 2>, int> unpaired;
        for (const auto &triangle : rough.triangles) {
            for (int corner = 0; corner < 3; ++corner) {
                const auto &from = rough.positions[triangle[corner]];
                const auto &to = rough.positions[triangle[(corner + 1) % 3]];
                unpaired[{std::min(from, to), std::max(from, to)}] += from < to ? 1 : -1;
            }
        }
        BOOST_TEST(unpaired.size() == rough.triangles.size() * 3 / 2);
        BOOST_TEST(
            std::ranges::all_of(unpaired, [](const auto &edge) { return edge.second == 0; }));
    }
}

BOOST_AUTO_TEST_CASE(normals_lean_away_from_high_ground_and_read_past_edges_as_asked) {
    const Pixels ramp = make_image(4, 1, grey8, {{0}, {51}, {102}, {153}});
    const Pixels clamped = normals_of(ramp, 15.0 / 16, edges(TEXQ_ADDRESS_CLAMP), rgb8);
    BOOST_TEST(load(clamped, 1, 0) == Texel({51, 128, 230, 0}));
    BOOST_TEST(first_channel(clamped) == std::vector({83U, 51U, 51U, 83U}));
    BOOST_TEST(first_channel(normals_of(ramp, 15.0 / 16, edges(TEXQ_ADDRESS_WRAP), rgb8)) ==
               std::vector({204U, 51U, 51U, 204U}));
    const Pixels high_below = make_image(1, 3, grey8, {{0}, {51}, {102}});
    BOOST_TEST(load(normals_of(high_below, 3.75, edges(0), rgb8), 0, 1)[1] == 204);
    BOOST_TEST(load(normals_of(high_below, 3.75, edges(0, TEXQ_NORMAL_MAP_GREEN_DOWN), rgb8), 0,
                    1)[1] == 51);
}

BOOST_AUTO_TEST_CASE(refusals_name_the_cause) {
    const Pixels heights = uniform(1, {1});
    const TextureHandle texture = mipped_texture(best_context(), heights);
    const TriangleMesh cube = cube_mesh();
    const texq_mesh mesh = cube.view();
    const auto displace = [&](const texq_displacement &how) {
        return texq_displace(texture.get(), nullptr, &mesh, &how);
    };
    BOOST_TEST(refused(displace(raising(-1, 1)), TEXQ_ERROR_ARGUMENT, "segments"));
    BOOST_TEST(refused(displace(raising(INT32_MAX, 1)), TEXQ_ERROR_LIMIT, "16777216"));
    BOOST_TEST(refused(displace(raising(1, NAN)), TEXQ_ERROR_ARGUMENT, "scale"));
    BOOST_TEST(refused(displace(raising(1, 1)), TEXQ_ERROR_ARGUMENT, "positions"));
    std::array<float, 12> floats_out{};
    std::array<std::uint32_t, 3> indices{};
    texq_displacement cramped = raising(0, 1);
    cramped.positions = cramped.uvs = cramped.normals = floats_out.data();
    cramped.indices = indices.data();
    cramped.vertex_capacity = 3;
    BOOST_TEST(refused(displace(cramped), TEXQ_ERROR_ARGUMENT, "at least 36 and 12"));
    Rendering job = lit(cube, {0, 0, 2}, {0, 0, 1});
    job.sampler.flags = TEXQ_SAMPLER_TEXELS;
    job.normal_map = bumps(rgb8);
    BOOST_CHECK_THROW(shading(job), std::runtime_error);
    BOOST_TEST(holds(texq_last_error(), "the texture's size"));
    const texq_image image = heights.image();
    BOOST_TEST(refused(texq_normal_map(best_context(), &image, 1, nullptr, &image),
                       TEXQ_ERROR_ARGUMENT, "at least 2"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
