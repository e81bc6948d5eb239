"""Cubes, arrays and shadow maps against Mesa's OpenGL, which follows the same rules as Vulkan."""

import unittest

import numpy as np
import texq
from mesa import ARRAY_2D, CUBE_ARRAY, TEXTURE_2D, Mesa
from numpy.testing import assert_allclose

SIDE = 64


class AgainstLlvmpipe(unittest.TestCase):
    # texq rounds positions and LODs to 256 steps, and the texels are noise from 0 to 1.
    TOLERANCE = 1.5 / 256

    @classmethod
    def setUpClass(cls):
        cls.gl = Mesa(SIDE)

    def setUp(self):
        self.random = np.random.default_rng(3)
        self.queries = self.random.uniform(-1, 1, (SIDE, SIDE, 4)).astype(np.float32)
        self.lods = self.random.uniform(-1, 4, (SIDE, SIDE)).astype(np.float32)

    def shared(self, target, shape, settings, **options):
        texture = texq.Texture(self.random.random(shape, np.float32), **options).build_mips()
        self.gl.bind(0, target, list(map(texture.level, range(texture.level_count))), settings)
        return texture

    def test_cube_arrays_with_their_edges_and_corners(self):
        cubes = self.shared(CUBE_ARRAY, (12, 8, 8, 4), {}, projection="cube")
        self.queries[:16] = np.sign(self.queries[:16]) + self.queries[16:32] / 8
        layer = self.queries[..., 3] = self.random.integers(-1, 3, (SIDE, SIDE))
        theirs = self.gl.answer(
            "samplerCubeArray", "textureLod(t, q, lod)", self.queries, self.lods
        )
        ours = texq.sample_direction(cubes, self.queries[..., :3], lod=self.lods, layer=layer)
        assert_allclose(ours, theirs, atol=self.TOLERANCE)

    def test_a_cubes_lod_from_derivatives(self):
        cube = texq.Texture(np.zeros((6, 64, 64, 4), np.float32), projection="cube")
        for level in range(7):
            cube.set_level(level, np.full((6, 64 >> level, 64 >> level, 4), level, np.float32))
        self.gl.bind(0, CUBE_ARRAY, list(map(cube.level, range(7))), {})
        lookup = "textureGrad(t, vec4(q.xyz, 0), q.yzw / 8, q.wxy / 9)"
        theirs = self.gl.answer("samplerCubeArray", lookup, self.queries, self.lods)
        slopes = self.queries[..., [1, 2, 3, 3, 0, 1]] / np.repeat([8, 9], 3)
        ours = texq.sample_direction(cube, self.queries[..., :3], derivatives=slopes)
        # Its logarithm is a straight line through each octave of the square.
        assert_allclose(ours, theirs, atol=0.06)

    def test_arrays(self):
        array = self.shared(ARRAY_2D, (5, 8, 16, 4), {})
        layer = self.queries[..., 2] = self.random.integers(-1, 7, (SIDE, SIDE))
        lookup = "textureLod(t, q.xyz, lod)"
        theirs = self.gl.answer("sampler2DArray", lookup, self.queries, self.lods)
        u, v = self.queries[..., 0], self.queries[..., 1]
        ours = texq.sample(array, u, v, lod=self.lods, layer=layer, address="wrap")
        assert_allclose(ours, theirs, atol=self.TOLERANCE)

    def test_shadow_maps(self):
        names = "less", "equal", "less-equal", "greater", "not-equal", "greater-equal"
        for function, name in enumerate(names, 0x201):
            depths = self.shared(TEXTURE_2D, (8, 8, 1), {0x884C: 0x884E, 0x884D: function})
            self.queries[..., 2] = self.random.choice(depths.level(0).ravel(), (SIDE, SIDE))
            lookup = "textureLod(t, q.xyz, lod)"
            theirs = self.gl.answer("sampler2DShadow", lookup, self.queries, self.lods)
            u, v, depth, _ = np.moveaxis(self.queries, -1, 0)
            ours = texq.sample(
                depths, u, v, lod=self.lods, compare=name, reference=depth, address="wrap"
            )
            assert_allclose(ours, theirs[..., 0], atol=self.TOLERANCE, err_msg=name)
