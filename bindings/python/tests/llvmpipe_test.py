"""Cubes, arrays, 3D textures and shadow maps against Mesa's OpenGL, whose rules are Vulkan's."""

import itertools
import unittest

import numpy as np
import texq
from mesa import ARRAY_2D, CUBE_ARRAY, MAG_FILTER, MIN_FILTER, TEXTURE_2D, TEXTURE_3D, Mesa
from numpy.testing import assert_allclose, assert_array_equal

SIDE = 64
WRAPS = 0x2802, 0x2803, 0x8072
MODES = {"wrap": 0x2901, "mirror": 0x8370, "clamp": 0x812F, "border": 0x812D, "mirror-once": 0x8743}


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

    def both_in_3d(self, shape, address, settings, **options):
        texture = texq.Texture3D(self.random.random(shape, np.float32)).build_mips()
        levels = list(map(texture.level, range(texture.level_count)))
        modes = dict(zip(WRAPS, map(MODES.get, address), strict=True))
        self.gl.bind(0, TEXTURE_3D, levels, modes | settings)
        places = self.queries * 2
        theirs = self.gl.answer("sampler3D", "textureLod(t, q.xyz, lod)", places, self.lods)
        u, v, w, _ = np.moveaxis(places, -1, 0)
        return texq.sample(texture, u, v, w=w, lod=self.lods, address=address, **options), theirs

    def test_3d_textures_with_every_mode_on_each_axis(self):
        for turn, shape in itertools.product(range(5), [(8, 4, 16, 4), (11, 7, 5, 4)]):
            address = tuple(list(MODES)[(turn + 2 * axis) % 5] for axis in range(3))
            ours, theirs = self.both_in_3d(shape, address, {})
            assert_allclose(ours, theirs, atol=self.TOLERANCE, err_msg=str(address))

    def test_the_nearest_texel_of_a_3d_texture(self):
        # Halfway between sixty-fourths, no position is near a texel's edge.
        self.queries = (np.floor(self.queries * 128) + 0.5) / 128
        self.lods[...] = 0
        nearest = dict.fromkeys((MIN_FILTER, MAG_FILTER), 0x2600)
        for address in itertools.permutations(("wrap", "mirror", "border")):
            assert_array_equal(*self.both_in_3d((8, 4, 16, 4), address, nearest, filter="nearest"))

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
