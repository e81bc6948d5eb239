"""3D textures, and resampling without SciPy's arguments."""

import pickle
import unittest

import numpy as np
import texq
from numpy.testing import assert_allclose, assert_array_equal


class Textures(unittest.TestCase):
    def setUp(self):
        self.voxels = np.random.default_rng(2).integers(0, 256, (7, 4, 6), np.uint8)

    def test_a_texels_centre_gives_the_texel(self):
        w, v, u = (np.indices(self.voxels.shape) + 0.5) / np.reshape(
            self.voxels.shape, (3, 1, 1, 1)
        )
        for source in self.voxels, texq.Texture3D(self.voxels):
            assert_array_equal(texq.sample(source, u, v, w=w), self.voxels)

    def test_each_level_halves_the_depth_and_keeps_the_mean(self):
        texture = texq.Texture3D(np.stack([self.voxels] * 3, -1).astype(np.float32)).build_mips()
        levels = list(map(texture.level, range(texture.level_count)))
        self.assertEqual(
            [level.shape for level in levels], [(7, 4, 6, 3), (3, 2, 3, 3), (1, 1, 1, 3)]
        )
        assert_allclose([level.mean() for level in levels], self.voxels.mean(), rtol=1e-3)

    def test_it_survives_pickling(self):
        texture = texq.Texture3D(self.voxels).build_mips()
        assert_array_equal(pickle.loads(pickle.dumps(texture)).level(1), texture.level(1))

    def test_refusals_name_the_cause(self):
        texture = texq.Texture3D(self.voxels)
        for naming, call in {
            r"\bw\b": lambda: texq.sample(texture, 0, 0),
            "one mode, or 3": lambda: texq.sample(texture, 0, 0, w=0, address=("wrap", "clamp")),
            "one mode, or 2": lambda: texq.resize(self.voxels[0], (2, 2), address=("wrap",) * 3),
            "is 3D": lambda: texq.resize(texture, (2, 2)),
            "box": lambda: texture.build_mips(kernel="kaiser"),
        }.items():
            with self.subTest(naming), self.assertRaisesRegex(texq.TexqError, naming):
                call()


class Resampling(unittest.TestCase):
    def test_a_stretch_keeps_the_outer_faces(self):
        made = texq.resample(np.array([[[0, 100]]], np.uint8), (2, 1, 4))
        assert_array_equal(made, [[[0, 25, 75, 100]]] * 2)

    def test_a_region_has_the_bytes_of_a_crop(self):
        volume = np.random.default_rng(2).random((9, 10, 11), np.float32)
        matrix = np.identity(4)[:3] + np.random.default_rng(3).uniform(-0.4, 0.4, (3, 4))
        for way in "nearest", "linear", "cubic":
            whole = texq.resample(volume, matrix=matrix, interpolation=way)
            part = texq.resample(
                volume, (2, 3, 4), matrix=matrix, interpolation=way, origin=(5, 1, 6)
            )
            assert_array_equal(part, whole[5:7, 1:4, 6:10])

    def test_a_stretch_has_no_regions(self):
        with self.assertRaisesRegex(texq.TexqError, "origin is set, but there is no matrix"):
            texq.resample(np.zeros((2, 2)), (4, 4), origin=(1, 0))

    def test_a_fill_chooses_a_boundary_that_has_it(self):
        assert_array_equal(texq.resample_at(np.ones((2, 2)), [[-9, -0.5], [0, 0]], fill=5), [5, 3])

    def test_coordinates(self):
        volume = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
        assert_array_equal(texq.resample_at(volume, [[0.5, 9], [1, 2], [0.25, 3]]), [10.25, 23])
