"""Cubes, arrays and shadow maps against Mesa's OpenGL, which follows the same rules as Vulkan."""

import ctypes
import unittest

import numpy as np
import texq
from numpy.testing import assert_allclose

SIDE = 64
TEXTURE_2D, ARRAY_2D, CUBE_ARRAY = 0x0DE1, 0x8C1A, 0x9009
RGBA, RGBA32F, DEPTH, DEPTH32F, FLOAT = 0x1908, 0x8814, 0x1902, 0x8CAC, 0x1406
MIN_FILTER, MAG_FILTER, LINEAR, TRILINEAR = 0x2801, 0x2800, 0x2601, 0x2703
VERTICES = (
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
)


class Mesa:
    def __init__(self):
        self.library = ctypes.CDLL("libOSMesa.so.8")
        self.library.OSMesaGetProcAddress.restype = ctypes.c_void_p
        self.library.OSMesaCreateContextAttribs.restype = ctypes.c_void_p
        core_4_3 = (ctypes.c_int * 9)(0x22, RGBA, 0x33, 0x34, 0x36, 4, 0x37, 3, 0)
        context = ctypes.c_void_p(self.library.OSMesaCreateContextAttribs(core_4_3, None))
        self.frame = np.zeros((SIDE, SIDE, 4), np.float32)
        assert self.library.OSMesaMakeCurrent(context, self.frame.ctypes, FLOAT, SIDE, SIDE)
        self.BindVertexArray(self.made("GenVertexArrays"))
        seamless_cubes = 0x884F
        self.Enable(seamless_cubes)

    def __getattr__(self, name):
        address = self.library.OSMesaGetProcAddress(f"gl{name}".encode())
        return ctypes.cast(address, ctypes.CFUNCTYPE(ctypes.c_int, *[]))

    def made(self, generator):
        name = ctypes.c_uint()
        getattr(self, generator)(1, ctypes.byref(name))
        return name

    def bind(self, unit, target, levels, settings):
        self.ActiveTexture(0x84C0 + unit)
        self.BindTexture(target, self.made("GenTextures"))
        for index, level in enumerate(levels):
            stored, given = (RGBA32F, RGBA) if level.shape[-1] == 4 else (DEPTH32F, DEPTH)
            upload = self.TexImage3D if level.ndim == 4 else self.TexImage2D
            upload(target, index, stored, *level.shape[-2::-1], 0, given, FLOAT, level.ctypes)
        for name, value in ({MIN_FILTER: TRILINEAR, 0x813D: len(levels) - 1} | settings).items():
            self.TexParameteri(target, name, value)

    def answer(self, kind, lookup, queries, lods):
        """`lookup` reads the texture `t`, for the query `q` and its `lod`."""
        for unit, values in enumerate((queries, np.repeat(lods[..., None], 4, -1)), 1):
            self.bind(unit, TEXTURE_2D, [np.ascontiguousarray(values, np.float32)], {})
        fragments = f"""
            layout(binding = 0) uniform {kind} t;
            layout(binding = 1) uniform sampler2D queries;
            layout(binding = 2) uniform sampler2D lods;
            out vec4 result;
            void main() {{
                vec4 q = texelFetch(queries, ivec2(gl_FragCoord.xy), 0);
                float lod = texelFetch(lods, ivec2(gl_FragCoord.xy), 0).x;
                result = vec4({lookup});
            }}"""
        program = self.CreateProgram()
        for stage, text in (0x8B31, VERTICES), (0x8B30, fragments):
            shader = self.CreateShader(stage)
            source = ctypes.c_char_p(f"#version 430\n{text}".encode())
            self.ShaderSource(shader, 1, ctypes.byref(source), None)
            self.CompileShader(shader)
            self.AttachShader(program, shader)
        self.LinkProgram(program)
        self.UseProgram(program)
        triangles = 4
        self.DrawArrays(triangles, 0, 3)
        self.Finish()
        assert self.GetError() == 0
        return self.frame.copy()


class AgainstLlvmpipe(unittest.TestCase):
    # texq rounds positions and LODs to 256 steps, and the texels are noise from 0 to 1.
    TOLERANCE = 1.5 / 256

    @classmethod
    def setUpClass(cls):
        cls.gl = Mesa()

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
