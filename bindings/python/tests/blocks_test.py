"""The calls that bake a texture. The C tests compare their bytes with the reference."""

import unittest

import numpy as np
import texq
from numpy.testing import assert_allclose, assert_array_equal


def ramp(height=10, width=14):
    y, x = np.mgrid[:height, :width]
    return np.dstack([4 * x + 20, 4 * x + y, 200 - 3 * x, 255 - 4 * x]).astype(np.uint8)


class Blocks(unittest.TestCase):
    def test_each_format_comes_back_near_its_source(self):
        image = ramp()
        for format, wanted, size, error in (
            ("bc1", image[..., :3], 8, 8),
            ("bc3", image, 16, 8),
            ("bc4", image[..., 0], 8, 1),
            ("bc5", image[..., :2], 16, 2),
            ("bc7", image, 16, 3),
        ):
            blocks = texq.compress(image, format)
            self.assertEqual(blocks.shape, (3, 4, size))
            found = texq.decompress(blocks.tobytes(), format, (14, 10))
            assert_allclose(found[..., :3] if format == "bc1" else found, wanted * 1.0, atol=error)
            assert_array_equal(texq.decompress(blocks, format)[:10, :14], found)

    def test_floats_become_halves(self):
        light = 2 ** (ramp()[..., :3] / np.float32(32))
        for format, image in ("bc6h", light), ("bc6h-signed", -light):
            blocks = texq.compress(image, format, effort="best")
            assert_array_equal(blocks, texq.compress(image.astype("f2"), format, effort="best"))
            assert_allclose(texq.decompress(blocks, format, (14, 10)), image, rtol=0.06)

    def test_the_options_reach_the_library(self):
        image = np.random.default_rng(1).integers(0, 256, (16, 16, 4), np.uint8)
        plain = texq.compress(image, "bc7")
        for options in {"effort": "fast"}, {"alpha": "straight"}, {"normal_map": True}:
            self.assertFalse(np.array_equal(plain, texq.compress(image, "bc7", **options)))
        found = texq.decompress(texq.compress(image, "bc7", coverage=0.3), "bc7")
        assert_array_equal(found[..., 3] >= 77, image[..., 3] >= 77)

    def test_refusals_name_their_cause(self):
        for cause, call in (
            ("choose from bc1", lambda: texq.compress(ramp(), "bc9")),
            ("not compress", lambda: texq.compress(ramp(), "etc2-rgb")),
            ("holds half", lambda: texq.compress(ramp(), "bc6h")),
            ("holds u8", lambda: texq.compress(ramp().astype("f4"), "bc7")),
            ("coder is 9", lambda: texq.compress(ramp(), "bc7", coder=9)),
            ("size is None", lambda: texq.decompress(bytes(16), "bc7")),
            ("8x4 of bc7", lambda: texq.decompress(bytes(16), "bc7", (8, 4))),
            ("straight alpha", lambda: texq.bleed(ramp()[..., :3])),
            ("needs a picture", lambda: texq.pack_channels([0, 1])),
            ("its source is 4x4", lambda: texq.pack_channels([ramp()[..., 0], ramp(4, 4)[..., 0]])),
        ):
            self.assertRaisesRegex(texq.TexqError, cause, call)


class Baking(unittest.TestCase):
    def test_packing_scales_and_inverts(self):
        red = ramp()[..., 0]
        packed = texq.pack_channels([red, red * np.uint16(257), 0.2, 0], invert=[1, 3])
        assert_array_equal(packed, np.dstack([red, 255 - red, 0 * red + 51, 0 * red + 255]))
        assert_array_equal(texq.pack_channels([red], dtype="u2")[..., 0], red * np.uint16(257))

    def test_bleeding_fills_only_clear_colour(self):
        image = np.zeros((9, 12, 4), np.uint8)
        image[4, 5] = 200, 100, 50, 9
        filled = texq.bleed(image, color="srgb", address=("wrap", "clamp"))
        assert_array_equal(filled[..., :3], np.broadcast_to([200, 100, 50], (9, 12, 3)))
        assert_array_equal(filled[..., 3], image[..., 3])
        self.assertEqual(image[0, 0, 0], 0)

    def test_measures(self):
        image, other = ramp(), ramp()[::-1]
        least, most, error = texq.measure(image, other)
        assert_array_equal([least, most], [image.min((0, 1)) / 255, image.max((0, 1)) / 255])
        assert_allclose(error, ((image / 255 - other / 255) ** 2).mean((0, 1)))

    def test_a_resize_keeps_coverage_and_unit_normals(self):
        noise = np.random.default_rng(2).random((64, 64, 4), np.float32)
        small = texq.resize(noise, (16, 16), coverage=0.7, normals="signed")
        assert_allclose(np.linalg.norm(small[..., :3], axis=-1), 1, rtol=1e-6)
        assert_allclose((small[..., 3] >= 0.7).mean(), (noise[..., 3] >= 0.7).mean(), atol=0.004)
