"""Compressed blocks, and the files that hold them, against Mesa's OpenGL."""

import ctypes
import hashlib
import itertools
import json
import struct
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import texq
from mesa import ARRAY_2D, CUBE, CUBE_ARRAY, MAG_FILTER, MIN_FILTER, TEXTURE_2D, Mesa
from numpy.testing import assert_allclose, assert_array_equal

NEAREST = {MAG_FILTER: 0x2600, MIN_FILTER: 0x2700}
SKIP_SRGB = {0x8A48: 0x8A4A}
KTX2 = b"\xabKTX 20\xbb\r\n\x1a\n"


class Format(NamedTuple):
    name: str
    color: str
    gl: int
    vulkan: int
    dxgi: int = 0
    codes: tuple[bytes, ...] = ()  # of a DDS file without the DX10 header
    block_bytes: int = 16
    block: tuple[int, int] = (4, 4)

    def slice_bytes(self, width, height):
        return -(-width // self.block[0]) * -(-height // self.block[1]) * self.block_bytes


EXACT_FORMATS = [
    Format("bc6h", "linear", 0x8E8F, 143, 95, (b"BC6H",)),
    Format("bc6h-signed", "linear", 0x8E8E, 144, 96),
    Format("bc7", "linear", 0x8E8C, 145, 98, (b"BC7L", b"BC7\0")),
    Format("bc7", "srgb", 0x8E8D, 146, 99),
    Format("etc2-rgb", "linear", 0x9274, 147, 0, (b"ETC ", b"ETC1", b"ETC2", b"ET2 "), 8),
    Format("etc2-rgb", "srgb", 0x9275, 148, 0, (b"ETCS",), 8),
    Format("etc2-rgb-a1", "linear", 0x9276, 149, 0, (b"ETCP",), 8),
    Format("etc2-rgb-a1", "srgb", 0x9277, 150, 0, (b"ETCU",), 8),
    Format("etc2-rgba", "linear", 0x9278, 151, 0, (b"ETCA", b"ET2A")),
    Format("etc2-rgba", "srgb", 0x9279, 152, 0, (b"ETCT",)),
    Format("eac-r11", "linear", 0x9270, 153, 0, (b"EAR ",), 8),
    Format("eac-r11-signed", "linear", 0x9271, 154, block_bytes=8),
    Format("eac-rg11", "linear", 0x9272, 155, 0, (b"EARG", b"EArg")),
    Format("eac-rg11-signed", "linear", 0x9273, 156),
]
ASTC_SIZES = [(4, 4), (5, 4), (5, 5), (6, 5), (6, 6), (8, 5), (8, 6), (8, 8), (10, 5), (10, 6)]
ASTC_SIZES += [(10, 8), (10, 10), (12, 10), (12, 12)]
FORMATS = [
    *EXACT_FORMATS,
    Format("bc1", "linear", 0x83F0, 131, block_bytes=8),
    Format("bc1", "srgb", 0x8C4C, 132, block_bytes=8),
    Format("bc1", "linear", 0x83F1, 133, 71, block_bytes=8),
    Format("bc1", "srgb", 0x8C4D, 134, 72, block_bytes=8),
    Format("bc3", "linear", 0x83F3, 137, 77),
    Format("bc3", "srgb", 0x8C4F, 138, 78),
    Format("bc4", "linear", 0x8DBB, 139, 80, block_bytes=8),
    Format("bc5", "linear", 0x8DBD, 141, 83),
    *(
        Format(f"astc-{x}x{y}", color, gl + index, vulkan + 2 * index, block=(x, y))
        for index, (x, y) in enumerate(ASTC_SIZES)
        for color, gl, vulkan in (("linear", 0x93B0, 157), ("srgb", 0x93D0, 158))
    ),
]


def random_blocks(random, form, count):
    # Blocks of mostly zeros or ones reach the ends of each field's range.
    density = random.choice([0.5, 0.5, 0.5, 0.1, 0.9], (count, 1))
    blocks = np.packbits(random.random((count, 8 * form.block_bytes)) < density, axis=1)
    if form.name == "bc7":
        blocks[:, 0] = (blocks[:, 0] | 1).astype(int) << random.integers(0, 9, count) & 255
    if form.name.startswith("bc6h"):
        blocks[:, 0] = blocks[:, 0] & 0xE0 | random.integers(0, 32, count)
    if form.name.startswith("eac"):
        bases = blocks[::4, ::8]
        bases[:] = random.choice([0, 0x7F, 0x80, 0x81, 0xFF], bases.shape)
    return blocks


def etc_mode(block):
    for mode, byte in zip(("T", "H", "planar"), block, strict=False):
        if not 0 <= (byte >> 3) + ((byte & 7) ^ 4) - 4 < 32:
            return mode
    return "differential"


def mode_of(name, block):
    if name == "bc7":
        return (block[0] & -block[0]).bit_length()
    if name.startswith("bc6h"):
        return block[0] & (31 if block[0] & 2 else 1)
    if name.startswith("eac"):
        return block[-8] == 0x80, block[-7] >> 4 == 0
    colour = block[-8:]
    if name == "etc2-rgb-a1":
        return etc_mode(colour), colour[3] & 2
    return etc_mode(colour) if colour[3] & 2 else "individual"


def mode_count(name):
    """BC7 has one reserved mode and BC6H four. Punch-through has four, each opaque or not."""
    if name.startswith("eac"):
        return 4
    return {"bc7": 9, "bc6h": 18, "bc6h-signed": 18, "etc2-rgb-a1": 8}.get(name, 5)


def as_stored(floats, form):
    """Mesa's RGBA in the type and the channels of texq.decompress()."""
    like = np.atleast_3d(texq.decompress(bytes(form.block_bytes), form.name, (1, 1)))
    floats = floats[..., : like.shape[-1]]
    if like.dtype.kind == "u":
        return np.rint(floats * np.iinfo(like.dtype).max).astype(like.dtype)
    return floats.astype(like.dtype)


def ktx2_of(form, width, height, data):
    header = struct.pack("<13I2Q", form.vulkan, 1, width, height, 0, 0, 1, 1, 0, 104, 28, *[0] * 4)
    index = struct.pack("<3Q", 144, len(data), len(data))
    transfer = 2 if form.color == "srgb" else 1
    descriptor = struct.pack("<2I2H4B", 28, 0, 2, 24, 0, 1, transfer, 0)
    return (KTX2 + header + index + descriptor).ljust(144, b"\0") + data


def dds_of(code, width, height, data):
    header = struct.pack("<5I52x2I4s40x", 124, 0x1007, height, width, 0, 32, 4, code)
    return b"DDS " + header + data


class Stored(NamedTuple):
    form: Format
    width: int
    height: int
    faces: int
    layers: int
    levels: list[list[bytes]]

    def size(self, level):
        return max(self.width >> level, 1), max(self.height >> level, 1)


def inflated(packed, size):
    zstd = ctypes.CDLL("libzstd.so.1")
    zstd.ZSTD_decompress.restype = ctypes.c_size_t
    plain = ctypes.create_string_buffer(size)
    sizes = ctypes.c_size_t(size), ctypes.c_size_t(len(packed))
    assert zstd.ZSTD_decompress(plain, sizes[0], packed, sizes[1]) == size
    return plain.raw


def read_ktx2(file):
    assert file.startswith(KTX2)
    vulkan, _, width, height, _, layers, faces, count, scheme = struct.unpack_from("<9I", file, 12)
    form = next(form for form in FORMATS if form.vulkan == vulkan)
    stored = Stored(form, width, height, faces, max(layers, 1), [])
    for level in range(count):
        offset, length, plain_length = struct.unpack_from("<3Q", file, 80 + 24 * level)
        data = file[offset : offset + length]
        assert scheme == 2 or (scheme == 0 and offset % form.block_bytes == 0)
        data = inflated(data, plain_length) if scheme else data
        step = form.slice_bytes(*stored.size(level))
        assert len(data) == plain_length == step * faces * stored.layers
        stored.levels.append([data[at : at + step] for at in range(0, len(data), step)])
    return stored


def read_dds(file):
    assert file[:4] + file[84:88] == b"DDS DX10"
    height, width, _, _, count = struct.unpack_from("<5I", file, 12)
    dxgi, _, flags, layers = struct.unpack_from("<4I", file, 128)
    form = next(form for form in FORMATS if form.dxgi == dxgi)
    stored = Stored(form, width, height, 6 if flags & 4 else 1, layers, [[] for _ in range(count)])
    at = 148
    for _, level in itertools.product(range(stored.faces * layers), range(count)):
        end = at + form.slice_bytes(*stored.size(level))
        stored.levels[level].append(file[at:end])
        at = end
    assert at == len(file)
    return stored


def centres(width, height):
    v, u = (np.mgrid[:height, :width].reshape(2, -1) + 0.5) / [[height], [width]]
    return u, v


def places_in(stored):
    """Rows of U, V, 0 and LOD, or of X, Y, Z and LOD, for each texel of a layer, as they lie."""
    places = []
    for level in range(len(stored.levels)):
        u, v = centres(*stored.size(level))
        s, t, one = 2 * u - 1, 2 * v - 1, np.ones_like(u)
        cube = (
            (one, -t, -s),
            (-one, -t, s),
            (s, one, t),
            (s, -one, -t),
            (s, -t, one),
            (-s, -t, -one),
        )
        faces = cube if stored.faces == 6 else [(u, v, 0 * one)]
        places += [np.stack([*face, level * one], -1) for face in faces]
    return np.concatenate(places)


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(5)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_texq(self, *words):
        command = ["texq", *map(str, words)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def sampled(self, name, flag, places, *flags):
        """What the command prints for the nearest texels."""
        filters = (f"--{which}-filter=nearest" for which in ("mag", "min", "mip"))
        asked = (f"{flag}={','.join(f'{value:.6f}' for value in place)}" for place in places)
        printed = self.run_texq("sample", name, "--alpha=data", *filters, *flags, *asked)
        return np.loadtxt(printed.splitlines(), np.float32, delimiter=",", ndmin=2)


class RandomBlocks(InAFolder):
    SIDE = 256
    # The last blocks across and down are partly outside.
    SIZE = SIDE - 1, SIDE - 3

    @classmethod
    def setUpClass(cls):
        cls.gl = Mesa(cls.SIDE)

    def decoded_by_mesa(self, form):
        blocks = random_blocks(self.random, form, (self.SIDE // 4) ** 2)
        modes = Counter(mode_of(form.name, block) for block in blocks.tolist())
        self.assertEqual(len(modes), mode_count(form.name))
        self.assertGreater(min(modes.values()), 16)
        data = blocks.tobytes()
        self.gl.bind_blocks(TEXTURE_2D, form.gl, *self.SIZE, [[data]], NEAREST | SKIP_SRGB)
        lookup = "textureLod(t, gl_FragCoord.xy / textureSize(t, 0), 0)"
        unused = np.zeros((1, 1, 4))
        floats = self.gl.answer("sampler2D", lookup, unused, unused[..., 0])
        return data, as_stored(floats[: self.SIZE[1], : self.SIZE[0]], form)

    def test_every_mode_decodes_to_the_same_bits(self):
        for form in EXACT_FORMATS:
            with self.subTest(form.name, color=form.color):
                data, theirs = self.decoded_by_mesa(form)
                ours = np.atleast_3d(texq.decompress(data, form.name, self.SIZE))
                bits = f"u{ours.itemsize}"
                assert_array_equal(ours.view(bits), theirs.view(bits), strict=True)

    def test_the_command_reads_them_from_both_files(self):
        for form in EXACT_FORMATS:
            data, theirs = self.decoded_by_mesa(form)
            if theirs.shape[-1] == 2:
                # A second channel would be taken for alpha, so the command adds blue.
                theirs = np.pad(theirs, ((0, 0), (0, 0), (0, 1)))
            files = {"ktx2": ktx2_of(form, *self.SIZE, data)}
            if form.dxgi:
                dx10 = struct.pack("<5I", form.dxgi, 3, 0, 1, 0)
                files["dx10"] = dds_of(b"DX10", *self.SIZE, dx10 + data)
            files |= {code: dds_of(code, *self.SIZE, data) for code in form.codes}
            for kind, file in files.items():
                with self.subTest(form.name, color=form.color, kind=kind):
                    (self.folder / "in").write_bytes(file)
                    info = json.loads(self.run_texq("info", "in", "--json"))
                    digest = hashlib.sha256(theirs.tobytes()).hexdigest()
                    self.assertEqual(info["levels"][0]["sha256"], digest)
                    self.assertEqual(info["blocks"], form.name)
                    # An old DDS header cannot say that colour is linear.
                    if kind not in form.codes or form.color == "srgb":
                        self.assertEqual(info["color"], form.color)
                    texels = self.random.integers(0, self.SIZE, (64, 2))
                    ours = self.sampled("in", "--at", texels + 0.5, "--texels")
                    assert_array_equal(ours.astype(theirs.dtype), theirs[tuple(texels.T[::-1])])


class WrittenFiles(InAFolder):
    SIDE = 40
    # The width, height, faces and layers. Each has levels that end within a block.
    SHAPES = (37, 22, 1, 1), (13, 18, 1, 3), (10, 10, 6, 1), (6, 6, 6, 2)

    @classmethod
    def setUpClass(cls):
        cls.gl = Mesa(cls.SIDE)

    def sources(self, name, color, width, height, count):
        """Saves slopes with a little noise, each about a colour of its own."""
        u, v = centres(width, height)
        tones = self.random.uniform(0.1, 0.6, (count, 1, 4))
        texels = tones + (u * 0.2 + v * 0.1)[:, None] + self.random.random((count, u.size, 4)) / 50
        if name.startswith("bc6h"):
            texels = texels * ([40, -9, 1, 1] if name.endswith("signed") else [40, 9, 1, 1])
            texels, vulkan = texels[..., :3].astype(np.float16), 90
        else:
            texels, vulkan = np.rint(texels * 255).astype(np.uint8), 43 if color == "srgb" else 37
        # Vulkan has one BC1 with clear texels and one without.
        if (name, color) == ("bc1", "srgb"):
            texels[..., 3] = np.where(u + v < 0.5, 0, 255)
        elif name == "bc1":
            texels, vulkan = texels[..., :3], 23
        for index, image in enumerate(texels):
            file = ktx2_of(Format("", color, 0, vulkan), width, height, image.tobytes())
            (self.folder / f"{index}.ktx2").write_bytes(file)
        return texels

    def written(self, name, out, faces, layers, *flags):
        inputs = (f"{index}.ktx2" for index in range(faces * layers))
        kind = ["--cube"] * (faces > 1) + ["--array"] * (layers > 1)
        self.run_texq("mip", *inputs, out, *kind, "--compress", name, *flags)
        return (self.folder / out).read_bytes()

    def sampled_by_mesa(self, stored, layer, settings):
        target, kind, place = {
            (1, False): (TEXTURE_2D, "sampler2D", "q.xy"),
            (1, True): (ARRAY_2D, "sampler2DArray", "q.xyw"),
            (6, False): (CUBE, "samplerCube", "q.xyz"),
            (6, True): (CUBE_ARRAY, "samplerCubeArray", "q"),
        }[stored.faces, stored.layers > 1]
        self.gl.bind_blocks(target, stored.form.gl, *stored.size(0), stored.levels, settings)
        places = places_in(stored)
        assert len(places) <= self.SIDE**2
        queries = np.resize(places, (self.SIDE, self.SIDE, 4))
        lods = queries[..., 3].copy()
        queries[..., 3] = layer
        floats = self.gl.answer(kind, f"textureLod(t, {place}, lod)", queries, lods)
        return floats.reshape(-1, 4)[: len(places)]

    def sampled_by_texq(self, out, stored, layer, *flags):
        places = places_in(stored)
        asked = ("--direction", places) if stored.faces > 1 else ("--at", places[:, [0, 1, 3]])
        return self.sampled(out, *asked, "--layer", layer, *flags)

    def check(self, name, color, tolerance=0, shapes=SHAPES):
        """`tolerance` is in 8-bit codes."""
        for shape in shapes:
            width, height, faces, layers = shape
            sources = self.sources(name, color, width, height, faces * layers)
            for out, read in ("out.ktx2", read_ktx2), ("out.dds", read_dds):
                if name.startswith("astc") and read is read_dds:
                    continue
                with self.subTest(name, color=color, shape=shape, out=out):
                    stored = read(self.written(name, out, faces, layers))
                    self.assertEqual((*stored.form[:2], *stored[1:5]), (name, color, *shape))
                    self.assertEqual(len(stored.levels), max(width, height).bit_length())
                    for layer, source in enumerate(sources.reshape(layers, -1, sources.shape[-1])):
                        self.check_layer(out, stored, layer, source, tolerance)

    def check_layer(self, out, stored, layer, source, tolerance):
        theirs = self.sampled_by_mesa(stored, layer, NEAREST | SKIP_SRGB)
        ours = self.sampled_by_texq(out, stored, layer).astype(source.dtype).astype(np.float32)
        theirs = theirs[:, : ours.shape[-1]]
        if source.dtype == np.uint8:
            theirs = np.rint(theirs * 255)
        assert_allclose(ours, theirs, rtol=0, atol=tolerance)
        # Agreement alone would not show that each face and layer is in its place.
        kept = {"bc4": 1, "bc5": 2}.get(stored.form.name, source.shape[-1])
        shown = (source[:, -1] != 0) | (stored.form.name != "bc1")
        error = np.abs(theirs[: len(source), :kept] - source[:, :kept])[shown].mean(0)
        self.assertLess((error / np.abs(source[:, :kept]).max(0)).max(), 0.03)

    def test_bc7_exactly(self):
        self.check("bc7", "srgb")
        self.check("bc7", "linear")

    def test_bc6h_exactly(self):
        self.check("bc6h", "linear")
        self.check("bc6h-signed", "linear")

    def test_bc1_to_bc5_within_their_rounding(self):
        for name in "bc1", "bc3":
            self.check(name, "srgb", 1)
            self.check(name, "linear", 1, self.SHAPES[:1])
        self.check("bc4", "linear", 1)
        self.check("bc5", "linear", 1)

    def test_astc(self):
        self.check("astc-6x5", "srgb", 0, self.SHAPES[1:])
        for x, y in ASTC_SIZES[::2]:
            self.check(f"astc-{x}x{y}", "srgb", 0, self.SHAPES[:1])
        # Of linear texels' 16 bits, Mesa keeps the top byte, and astcenc rounds.
        for x, y in ASTC_SIZES[1::2]:
            self.check(f"astc-{x}x{y}", "linear", 1, self.SHAPES[:1])

    def test_srgb_gives_the_same_light(self):
        self.sources("bc7", "srgb", 37, 22, 1)
        stored = read_dds(self.written("bc7", "out.dds", 1, 1))
        ours = self.sampled_by_texq("out.dds", stored, 0, "--type", "float")
        # Mesa's curve is an approximation.
        assert_allclose(ours, self.sampled_by_mesa(stored, 0, NEAREST), atol=1 / 255)

    def test_zstd_levels_inflate_to_the_plain_ones(self):
        names = ("bc7", "srgb"), ("bc6h", "linear"), ("bc4", "linear"), ("astc-6x5", "srgb")
        # The last is written in more than one band.
        cases = [*zip(names, self.SHAPES, strict=True), (("bc1", "srgb"), (1030, 270, 1, 2))]
        for (name, color), (width, height, faces, layers) in cases:
            with self.subTest(name):
                self.sources(name, color, width, height, faces * layers)
                plain = self.written(name, "plain.ktx2", faces, layers)
                packed = self.written(name, "packed.ktx2", faces, layers, "--zstd")
                self.assertEqual((plain[44], packed[44]), (0, 2))
                self.assertTrue(read_ktx2(packed) == read_ktx2(plain))
                infos = [self.run_texq("info", f"{n}.ktx2", "--json") for n in ("plain", "packed")]
                self.assertEqual(*(json.loads(info)["levels"] for info in infos))
