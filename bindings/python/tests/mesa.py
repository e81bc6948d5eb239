"""Mesa's OpenGL, drawing a square of floats in memory."""

import ctypes

import numpy as np

TEXTURE_2D, TEXTURE_3D, ARRAY_2D, CUBE, CUBE_ARRAY = 0x0DE1, 0x806F, 0x8C1A, 0x8513, 0x9009
RGBA, RGBA32F, DEPTH, DEPTH32F, FLOAT = 0x1908, 0x8814, 0x1902, 0x8CAC, 0x1406
MIN_FILTER, MAG_FILTER, MAX_LEVEL, TRILINEAR = 0x2801, 0x2800, 0x813D, 0x2703
VERTICES = (
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
)


class Mesa:
    def __init__(self, side):
        self.library = ctypes.CDLL("libOSMesa.so.8")
        self.library.OSMesaGetProcAddress.restype = ctypes.c_void_p
        self.library.OSMesaCreateContextAttribs.restype = ctypes.c_void_p
        core_4_3 = (ctypes.c_int * 9)(0x22, RGBA, 0x33, 0x34, 0x36, 4, 0x37, 3, 0)
        context = ctypes.c_void_p(self.library.OSMesaCreateContextAttribs(core_4_3, None))
        self.frame = np.zeros((side, side, 4), np.float32)
        assert self.library.OSMesaMakeCurrent(context, self.frame.ctypes, FLOAT, side, side)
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
        self.set_up(target, {MIN_FILTER: TRILINEAR, MAX_LEVEL: len(levels) - 1} | settings)

    def bind_blocks(self, target, stored, width, height, levels, settings):
        """Each level is a list of its faces' and layers' bytes, which Mesa gets as they are."""
        self.ActiveTexture(0x84C0)
        self.BindTexture(target, self.made("GenTextures"))
        for index, slices in enumerate(levels):
            size = max(width >> index, 1), max(height >> index, 1)
            if target in (ARRAY_2D, CUBE_ARRAY):
                data = b"".join(slices)
                shape = *size, len(slices)
                self.CompressedTexImage3D(target, index, stored, *shape, 0, len(data), data)
                continue
            for face, data in enumerate(slices, 0x8515 if target == CUBE else target):
                self.CompressedTexImage2D(face, index, stored, *size, 0, len(data), data)
        self.set_up(target, {MAX_LEVEL: len(levels) - 1} | settings)
        assert self.GetError() == 0

    def set_up(self, target, settings):
        for name, value in settings.items():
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
