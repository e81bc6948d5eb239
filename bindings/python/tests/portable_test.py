"""Tests that need only NumPy, so that they run on every system that has a wheel."""

import hashlib
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import numpy as np
import texq
from numpy.testing import assert_allclose, assert_array_equal
from texq import _cubes, _header, _lighting, _options

NOISE = np.frombuffer(hashlib.shake_128().digest(38 * 61 * 4), np.uint8).reshape(38, 61, 4)
SQUARE = texq.Mesh(
    [(0, 0), (61, 0), (61, 38), (0, 38)], [(0, 0), (1, 0), (1, 1), (0, 1)], [(0, 1, 2), (0, 2, 3)]
)


def pictures(context):
    """Between them, these pass every kind of argument and use each large part of the library."""
    texture = texq.Texture(NOISE, color="srgb", alpha="straight", context=context).build_mips()
    matrix = texq.corner_pin((61, 38), [(300, 2), (340, 3), (600, 400), (0, 420)])
    camera = texq.look_at((10, 5, -70), (30, 19, 0), (90, 70))
    sky = texq.Texture(NOISE[..., :3], projection="equirect", context=context)
    return [
        texq.warp(texture, matrix, (640, 420), address="mirror"),
        texq.warp(texture, texq.rotation(31, (30, 19)), filter="sharp"),
        texq.sample(texture, np.arange(-9, 99) / 50, 0.3, lod=1.5, result="float"),
        texq.BoundSampler(texture)(0.3, 0.7, lod=0.5),
        texq.resize(NOISE, (500, 23), color="srgb", context=context),
        texq.reproject(sky, "view", (80, 60), yaw=40),
        texq.compress(NOISE, "bc7", context=context),
        texq.copy_channel(NOISE, 1, NOISE, 0, scale=-0.5, offset=0.75, context=context),
        texq.normal_map(NOISE, context=context),
        texq.render(texture, SQUARE, (90, 70), camera=camera, light=(0, 1, -1)),
    ]


class TheSameBytes(unittest.TestCase):
    def test_each_back_end_gives_what_every_other_system_does(self):
        def digest(backend):
            made = pictures(texq.Context(backend, threads=3))
            return hashlib.sha256(b"".join(each.tobytes() for each in made)).hexdigest()

        backends = [name for name in texq.backends() if name not in ("cuda", "opencl")]
        with ThreadPoolExecutor() as pool:
            found = set(pool.map(digest, backends))
        self.assertEqual(
            found, {"f915a42f03a87b9e274d729dec94a8c1b308bc0ab5836692f593cd7e4ac6a7a2"}
        )


class Header(unittest.TestCase):
    def test_names_have_the_headers_values(self):
        for prefix, names, first in (
            ("COLOR", _options.Color, 0),
            ("ALPHA", _options.Alpha, 0),
            ("ADDRESS", _options.Address, 0),
            ("KERNEL", _options.Kernel, 0),
            ("NORMALS", _options.Normals, 0),
            ("FILTER", _options.Filter, 0),
            ("RESIZE", _options.ResizeKernel, 0),
            ("MIP", _options.MipFilter, 0),
            ("RESULT", _options.Result, 0),
            ("PROJECTION", _options.Projection, 0),
            ("COMPARE", _options.Compare, 0),
            ("EFFORT", _options.Effort, 0),
            ("BLOCK", _options.BlockFormat, 1),
            ("SPACING", _lighting.Spacing, 0),
            ("CUBE_LAYOUT", _cubes.Layout, 0),
        ):
            ours = {
                f"{prefix}_{name.upper().replace('-', '_')}": value
                for value, name in enumerate(get_args(names), first)
                if name != "faces"
            }
            theirs = {
                name: value
                for name, value in vars(_header).items()
                if name.startswith(f"{prefix}_")
            }
            self.assertEqual(ours, theirs)


class Meshes(unittest.TestCase):
    def test_two_triangles_copy_a_picture_and_so_does_their_map(self):
        assert_array_equal(texq.render(NOISE, SQUARE), NOISE)
        st_map = texq.render_stmap(SQUARE, (61, 38))
        assert_allclose(st_map[..., :2], texq.identity_map((61, 38)), atol=1e-6)
        assert_array_equal(texq.remap(NOISE, texq.identity_map((61, 38), v_up=True)), NOISE[::-1])

    def test_a_result_may_replace_a_map_that_it_reads(self):
        how = {"light": (1, 1, -1), "signed_normals": True}
        image = NOISE / np.float32(255)
        wanted = texq.render(image, SQUARE, normal_map=image, **how)
        normals = image.copy()
        assert_array_equal(
            texq.render(image, SQUARE, normal_map=normals, out=normals, **how), wanted
        )

    def test_white_moves_a_vertex_by_the_scale(self):
        raised = texq.displace(np.full((2, 2), 255, np.uint8), SQUARE, 3, segments=4)
        self.assertEqual((raised.positions.shape, raised.indices.shape), ((30, 3), (32, 3)))
        assert_array_equal(raised.positions[:, 2], 3)

    def test_mistakes_are_named(self):
        for change, cause in (
            ({"uvs": [(0, 0)] * 3}, r"uvs has shape \(3, 2\); it must be \(4, 2\)"),
            ({"indices": None}, "4 corners"),
            ({"indices": [(0, 1, 2, 3)] * 3}, r"must be \(N, 3\)"),
            ({"indices": [(0, 1, -1)]}, "indices holds -1"),
            ({"indices": [(0, 1, 2**32 + 2)]}, "indices holds 4294967298"),
            ({"indices": [(0, 1, 1.5)]}, "indices holds 1.5"),
            ({"indices": [(0, 1, 4)]}, "uses vertex 4"),
            ({"positions": [(0, 0, np.nan)] * 4}, "position of vertex 0"),
        ):
            with self.assertRaisesRegex(texq.TexqError, cause):
                texq.render(NOISE, SQUARE._replace(**change))
        with self.assertRaisesRegex(texq.TexqError, r"camera has shape \(3, 3\)"):
            texq.render(NOISE, SQUARE, camera=np.eye(3))
        with self.assertRaisesRegex(texq.TexqError, "segments is 100000"):
            texq.displace(NOISE, SQUARE, 1, segments=100000)


class Texels(unittest.TestCase):
    def test_conversion(self):
        grey = np.array([[0, 188, 255]], np.uint8)
        light = texq.convert(grey, np.float32, color="srgb")
        assert_allclose(light, [[0, 0.5029, 1]], atol=1e-4)
        assert_array_equal(texq.convert(light, np.uint8, to_color="srgb"), grey)
        assert_array_equal(texq.convert(grey, np.uint16, color="srgb"), grey * np.uint16(257))
        clear = np.array([[[200, 51]]], np.uint8)
        weighted = texq.convert(clear, alpha="straight", to_alpha="premultiplied")
        assert_array_equal(weighted, [[[40, 51]]])

    def test_values_that_are_not_finite_are_found_and_mended(self):
        image = np.array([[1, 1, 1], [3, 3, np.inf]], np.float32)
        self.assertEqual(texq.find_nonfinite(image), (1, 2, 1, 0))
        mended = texq.fix_nonfinite(image)
        assert_allclose(mended[1], [3, 3, 5 / 3])
        self.assertIsNone(texq.find_nonfinite(mended))
        self.assertEqual(image[1, 2], np.inf)

    def test_a_channel_is_copied_with_a_scale(self):
        flipped = texq.copy_channel(NOISE, 1, NOISE, 0, scale=-1, offset=1)
        assert_array_equal(flipped, np.dstack([255 - NOISE[..., 1], NOISE[..., 1:]]))

    def test_coordinates_count_from_a_window(self):
        found = texq.warp(NOISE, np.eye(3), (5, 4), window=(7, 9, 5, 4))
        assert_array_equal(found, NOISE[9:13, 7:12])


if __name__ == "__main__":
    unittest.main()
