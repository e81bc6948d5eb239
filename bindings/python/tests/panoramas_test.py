"""Directions, reprojections and lighting against exact mathematics."""

import itertools
import pickle
import unittest

import numpy as np
import texq
from numpy.testing import assert_allclose, assert_array_equal

WHOLE = {"equirect": (256, 128), "cube": 64, "eac": 64, "octahedral": 160}
FILTERS = "bilinear", "bicubic", "trilinear", "anisotropic", "sharp"


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def centres(width, height):
    return np.meshgrid(
        (np.arange(width) + 0.5) / width * 2 - 1, (np.arange(height) + 0.5) / height * 2 - 1
    )


def directions_of(projection, size, fov=None):
    width, height = np.broadcast_to(size, 2)
    s, t = centres(width, height)
    one = np.ones_like(s)
    if projection == "equirect":
        s, t = s * np.pi, t * np.pi / 2
        return np.stack([np.cos(t) * np.sin(s), -np.sin(t), np.cos(t) * np.cos(s)], -1)
    if projection == "octahedral":
        z = 1 - abs(s) - abs(t)
        s, t = np.where(z < 0, [(1 - abs(t)) * np.sign(s), (1 - abs(s)) * np.sign(t)], [s, t])
        return unit(np.stack([s, -t, z], -1))
    if projection == "view":
        return unit(np.stack([s, -t * height / width, one / np.tan(np.radians(fov / 2))], -1))
    if projection == "fisheye":
        angle = np.hypot(s, t * height / width) * np.radians(fov / 2)
        side = unit(np.stack([s, -t * height / width], -1)) * np.sin(angle)[..., None]
        return np.dstack([side, np.cos(angle)])
    if projection == "eac":
        s, t = np.tan(s * np.pi / 4), np.tan(t * np.pi / 4)
    faces = (one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)
    return unit(np.stack([np.stack(face, -1) for face in faces]))


def painted(projection, size=None, fov=None):
    """Each texel is its own direction."""
    return directions_of(projection, size or WHOLE[projection], fov).astype(np.float32)


def solid_angles(side):
    x, y = np.meshgrid(*[np.linspace(-1, 1, side + 1)] * 2)
    return np.diff(np.diff(np.arctan2(x * y, np.sqrt(x * x + y * y + 1)), axis=0), axis=1)


class Projections(unittest.TestCase):
    def test_every_pair_shows_each_direction_in_its_place_up_to_every_edge(self):
        for (source, target), name in itertools.product(itertools.product(WHOLE, WHOLE), FILTERS):
            with self.subTest(source=source, target=target, filter=name):
                drawn = texq.reproject(
                    painted(source), target, WHOLE[target], from_projection=source, filter=name
                )
                # An octahedron has creases. Half a texel is 0.012 radians.
                is_creased = "octahedral" in (source, target)
                error = abs(drawn - painted(target))
                self.assertLess(error.mean(), 0.001)
                self.assertLess(error.max(), 0.02 if is_creased else 0.007)

    def test_yaw_turns_right_pitch_looks_up_and_roll_tilts_clockwise(self):
        def seen(**angles):
            return texq.reproject(painted("equirect"), "view", 3, filter="bilinear", **angles)

        assert_allclose(seen(yaw=90)[1, 1], [1, 0, 0], atol=1e-3)
        assert_allclose(seen(yaw=90, pitch=30)[1, 1], [0.866, 0.5, 0], atol=1e-3)
        assert_allclose(seen(roll=90)[0, 1], unit(np.array([2, 0, 3])), atol=1e-3)

    def test_lenses_both_ways(self):
        for name, size, fov in ("view", (90, 50), 100), ("fisheye", (120, 60), 220):
            lens = painted(name, size, fov)
            assert_allclose(texq.reproject(painted("cube"), name, size, fov=fov), lens, atol=0.006)
            back = texq.reproject(lens, "view", 40, fov=50, from_projection=name, from_fov=fov)
            assert_allclose(back, painted("view", 40, 50), atol=0.004)
            behind = texq.reproject(
                lens, "view", 4, yaw=180, fov=20, from_projection=name, border=7
            )
            assert_array_equal(behind, 7)

    def test_the_black_round_a_lens_stays_out_of_the_picture(self):
        white = np.full((16, 32), 255, np.uint8)
        lenses = texq.reproject(white, "dual-fisheye", (400, 200))
        self.assertEqual((lenses[0, 0], lenses[100, 100]), (0, 255))
        for width, name in itertools.product((50, 800), ("bilinear", "sharp")):
            back = texq.reproject(
                lenses, "equirect", (width, width // 2), from_projection="dual-fisheye", filter=name
            )
            self.assertGreaterEqual(back.min(), 250)

    def test_the_back_of_a_whole_fisheye_is_not_dark(self):
        lens = texq.reproject(np.ones((16, 32), np.float32), "fisheye", 256, fov=360)
        for name, size in itertools.product(FILTERS, (64, 512)):
            back = texq.reproject(
                lens, "equirect", size, from_projection="fisheye", from_fov=360, filter=name
            )
            self.assertEqual(back.shape, (size // 2, size))
            self.assertGreater(back.min(), 0.97, (name, size))

    def test_the_poles_of_a_view_follow_its_pixels(self):
        pano = np.zeros((8, 16), np.float32)
        texture = texq.Texture(pano, projection="equirect", copy=False)
        pano[:] = 1
        assert_array_equal(texq.reproject(texture, "view", 9, pitch=90, filter="bilinear"), 1)
        assert_array_equal(texq.prefilter(texture, size=4)[0], 1)
        self.assertEqual(texq.sample_direction(texture.build_mips(), (0, 1, 0)), 1)

    def test_an_array_of_four_axes_has_layers(self):
        stack = np.arange(12, dtype=np.float32).reshape(12, 1, 1, 1)
        self.assertEqual(texq.sample(stack, 0.5, 0.5, layer=7), 7)
        self.assertEqual(texq.sample_direction(stack, (0, 1, 0), layer=1, filter="nearest"), 8)
        self.assertEqual(texq.sample_direction(stack.repeat(2, 2), (0, 1, 0), layer=5), 5)
        plan = texq.plan_reproject((1, 1), "view", 1, from_projection="cube")
        self.assertEqual(plan(np.ones_like(stack[:6])), 1)

    def test_the_same_projection_is_a_copy_and_a_yaw_is_a_roll(self):
        random = np.random.default_rng(2)
        pano = random.integers(0, 256, (500, 1000, 3), np.uint8)
        assert_array_equal(texq.reproject(pano, "equirect", (1000, 500), color="srgb"), pano)
        turned = texq.reproject(pano, "equirect", (1000, 500), yaw=36)
        assert_array_equal(turned, np.roll(pano, -100, 1))
        faces = random.random((6, 33, 33, 2), np.float32)
        assert_array_equal(texq.reproject(faces, "cube", 33), faces)

    def test_a_small_view_does_not_alias(self):
        stripes = np.tile(np.float32([0, 0, 1]), (1200, 800))
        for pitch in 0, 50:
            view = texq.reproject(stripes, "view", (64, 48), fov=60, pitch=pitch, yaw=180)
            self.assertLess(abs(view - 1 / 3).max(), 0.02)

    def test_a_pole_has_one_value_and_is_not_blurred(self):
        pano = np.random.default_rng(4).random((16, 32), np.float32)
        around = np.linspace(0, 7, 50)
        near = np.stack([np.sin(around), np.full(50, 1e5), np.cos(around)], -1)
        assert_allclose(texq.sample_direction(pano, near), pano[0].mean(), atol=1e-6)
        slopes = np.array([1, 0, 0, 0, 0, 1]) * 2 * np.pi / 32 * 1e5
        lods = texq.sample_direction(pano, near, derivatives=slopes, result="lod")
        assert_allclose(lods, 0, atol=0.01)

    def test_any_direction_has_a_result(self):
        wild = [(0, 0, 0), (np.nan, 1, 0), (1e-44, 0, 0), (-np.inf, 1, 1), (0, 1e-30, 0)]
        seen = texq.sample_direction(painted("cube"), wild)
        assert_allclose(seen, [(0, 0, 1)] * 3 + [(-1, 0, 0), (0, 1, 0)], atol=1e-3)

    def test_layouts_keep_neighbours_together_and_go_back(self):
        faces = painted("cube", 16)
        for layout in "column", "strip", "3x2", "cross", "vertical-cross", "eac", "exr":
            flat = texq.arrange_cube(faces, layout)
            assert_array_equal(texq.arrange_cube(flat, from_layout=layout), faces)
        for layout, rows, columns in (
            ("cross", slice(16, 32), slice(None)),
            ("vertical-cross", slice(None), slice(16, 32)),
            ("eac", slice(16, 32), slice(None)),
        ):
            band = texq.arrange_cube(faces, layout)[rows, columns]
            self.assertLess(max(abs(np.diff(band, axis=axis)).max() for axis in (0, 1)), 0.13)

    def test_plans_textures_and_copies_give_the_single_calls_bytes(self):
        cross = texq.arrange_cube(painted("cube"), "cross")
        how = {"yaw": 30, "layout": "3x2"}
        expected = texq.reproject(cross, "eac", 20, from_projection="cube", **how)
        plan = texq.plan_reproject((256, 192), "eac", 20, from_projection="cube", **how)
        texture = texq.Texture(painted("cube"), projection="cube").build_mips()
        copied = pickle.loads(pickle.dumps(texture))
        self.assertEqual(copied.level(2).shape, (6, 16, 16, 3))
        for drawn in plan(cross), plan(texture), texq.reproject(copied, "eac", 20, **how):
            assert_array_equal(drawn, expected)
        wide = np.dstack([painted("equirect")] * 2)
        assert_array_equal(
            texq.reproject(wide, "cube", 8)[..., 4:], texq.reproject(wide[..., 4:], "cube", 8)
        )

    def test_mistakes_are_named(self):
        pano, cube = painted("equirect"), texq.Texture(painted("cube"), projection="cube")
        for call, naming in (
            (lambda: texq.reproject(pano[:100], "view", 8), "not 2:1"),
            (lambda: texq.reproject(pano, "view", 8, fov=180), "field of view of 180"),
            (lambda: texq.reproject(pano, "cube", (8, 9)), "square"),
            (lambda: texq.reproject(pano, "cube", 8, layout="tee"), "layout is 'tee'"),
            (lambda: texq.reproject(pano, "view", 8, from_projection="cube"), "4x3"),
            (lambda: texq.reproject(cube, "view", 8, from_fov=3), "a Texture has its own"),
            (lambda: texq.Texture(painted("cube")[:5], projection="cube"), "5 faces"),
            (lambda: texq.reproject(np.zeros((6, 36, 36), "f"), "view", 8), "grey faces"),
            (lambda: texq.reproject(np.zeros((2, 4, 16, 3), "f"), "view", 8), "16x4"),
            (lambda: texq.sample(cube, 0, 0), "need directions"),
            (lambda: texq.sample(pano, 0, 0, layer=0.5), "layer holds 0.5"),
            (lambda: texq.sample_direction(cube, [1, 0]), "must end in 3"),
            (lambda: texq.warp(cube, np.eye(3), (4, 4)), "cube or an array"),
            (lambda: texq.prefilter(pano, size=8, levels=5), "levels is 5"),
            (lambda: texq.prefilter(pano * np.nan), "NaN"),
        ):
            self.assertRaisesRegex(texq.TexqError, naming, call)


class Lighting(unittest.TestCase):
    def setUp(self):
        self.toward = directions_of("equirect", (256, 128))
        self.areas = np.cos(centres(256, 128)[1] * np.pi / 2) * np.pi / 64 * np.sin(np.pi / 256)
        self.sky = (
            np.random.default_rng(6).random((32, 64, 3), np.float32).repeat(4, 0).repeat(4, 1)
        )
        self.sky[40, 70], self.sky[41, 72] = (9000, 4000, 0), (0, 300, 5000)

    def brute_force(self, normals, alpha):
        cosines = normals.reshape(-1, 3) @ self.toward.reshape(-1, 3).T
        weights = np.maximum(cosines, 0) / ((1 + cosines) / 2 * (alpha**2 - 1) + 1) ** 2
        weights *= self.areas.ravel()
        return weights @ self.sky.reshape(-1, 3) / weights.sum(1, keepdims=True)

    def test_rough_levels_are_the_integral(self):
        for kind, spacing, roughness in (
            ("ggx", "linear", lambda share: share),
            ("ggx", "filament", lambda share: 1 - np.sqrt(1 - share)),
            ("irradiance", "linear", lambda _: 1),
        ):
            for index, level in enumerate(
                texq.prefilter(self.sky, kind, 16, spacing=spacing)[1:], 1
            ):
                exact = self.brute_force(painted("cube", level.shape[1]), roughness(index / 4) ** 2)
                errors = level[..., :3].reshape(-1, 3) / exact - 1
                self.assertLess(np.sqrt(np.mean(errors**2)), 0.015, (kind, index))

    def test_a_sun_keeps_its_energy(self):
        for place in (64, 128), (39, 160), (1, 0):
            sky = np.ones((128, 256), np.float32)
            sky[place] = 50001
            for level in texq.prefilter(sky, size=128, dtype=np.float32)[:-2]:
                energy = ((level[..., 0] - 1) * solid_angles(level.shape[1])).sum()
                self.assertAlmostEqual(energy / (50000 * self.areas[place]), 1, delta=0.03)

    def test_a_sun_at_a_pole_keeps_its_energy_in_the_mirror(self):
        for place in (0, 5), (127, 100):
            sky = np.zeros((128, 256), np.float32)
            sky[place] = 50000
            mirror = texq.prefilter(sky, size=85, levels=1, dtype=np.float32)[0]
            energy = (mirror[..., 0] * solid_angles(85)).sum()
            self.assertAlmostEqual(energy / (50000 * self.areas[place]), 1, delta=0.01)

    def test_a_coarse_sky_shows_no_texels_in_the_mirror(self):
        for name, size, most in (
            ("equirect", (190, 95), 0.001),
            ("equirect", (192, 24), 0.005),
            ("equirect", (48, 96), 0.005),
            ("octahedral", 96, 0.01),
        ):
            sky = painted(name, size) + 1
            mirror = texq.prefilter(sky, size=64, levels=1, from_projection=name, dtype=np.float32)
            assert_allclose(mirror[0][..., :3], painted("cube") + 1, atol=most, err_msg=str(size))

    def test_a_constant_sky_stays_so_in_any_projection(self):
        for name in WHOLE:
            sky = np.full_like(painted(name), 0.75)
            for kind in "ggx", "irradiance":
                for level in texq.prefilter(sky, kind, 6, from_projection=name):
                    assert_array_equal(level, np.broadcast_to([0.75] * 3 + [1], level.shape))

    def test_light_past_half_gets_a_warning(self):
        self.assertWarnsRegex(RuntimeWarning, "65504", texq.prefilter, self.sky * 1e4, size=2)

    def test_harmonics_are_the_integral(self):
        x, y, z = np.moveaxis(self.toward, -1, 0)
        basis = np.array([x**0, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y])
        basis /= np.sqrt((basis**2 * self.areas).sum((1, 2), keepdims=True))
        exact = np.tensordot(basis * self.areas, self.sky)
        assert_allclose(texq.harmonics(self.sky), exact, atol=0.005)

    def test_the_split_sum_is_the_integral(self):
        table = texq.brdf_table(8, dtype=np.float32)
        lights = directions_of("equirect", (1024, 512))[:256]
        areas = np.hypot(lights[..., 0], lights[..., 2]) * (np.pi / 512) ** 2
        for row, column in itertools.product((3, 7), (1, 7)):
            square, nv, nl = ((row + 0.5) / 8) ** 4, (column + 0.5) / 8, lights[..., 1]
            view = np.array([np.sqrt(1 - nv * nv), nv, 0])
            half = unit(lights + view)
            spread = square / np.pi / (half[..., 1] ** 2 * (square - 1) + 1) ** 2
            masks = (a * np.sqrt(square + (1 - square) * b * b) for a, b in ((nl, nv), (nv, nl)))
            weights = spread * 0.5 / sum(masks) * nl * areas
            fresnel = (1 - half @ view) ** 5
            exact = (weights * (1 - fresnel)).sum(), (weights * fresnel).sum()
            assert_allclose(table[row, column], exact, atol=0.004)
