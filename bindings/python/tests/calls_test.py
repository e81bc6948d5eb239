"""The installed package. The `texq` command, whose bytes it must give, is on the path."""

import copy
import gc
import hashlib
import json
import mmap
import pickle
import re
import subprocess
import sys
import tempfile
import threading
import tracemalloc
import unittest
from importlib import metadata, resources
from pathlib import Path

import cv2
import numpy as np
import texq
import texq.cv
from numpy.testing import assert_array_equal

ROOT = Path(__file__).parents[3]
SAME = np.eye(3)
CORNERS = [20, 2, 30, 3, 50, 20, 0, 25]
AS_PNG = {"color": "srgb", "alpha": "straight"}


def noise(*shape, dtype=np.uint8):
    return np.random.default_rng(5).integers(0, 256, shape).astype(dtype)


class AgainstTheCommand(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.image = noise(38, 61, 4)
        cv2.imwrite(f"{self.folder}/in.png", self.image[..., [2, 1, 0, 3]])

    def check(self, levels, command):
        def run(*words):
            return subprocess.check_output(["texq", *words], cwd=self.folder)

        run(*command.split(), "-q")
        (output,) = (word for word in command.split() if word.startswith("out."))
        info = json.loads(run("info", output, "--json", "-q"))
        hashes = [hashlib.sha256(level).hexdigest() for level in levels]
        self.assertEqual(hashes, [level["sha256"] for level in info["levels"]])

    def test_mips(self):
        self.check(texq.mips(self.image, **AS_PNG), "mip in.png out.ktx2")
        options = {
            "kernel": "lanczos3",
            "address": ("wrap", "mirror"),
            "levels": 4,
            "coverage": 0.5,
        }
        command = (
            "mip in.png out.ktx2 --kernel lanczos3 --address wrap,mirror --levels 4 --coverage 0.5"
        )
        self.check(texq.mips(self.image, **options, **AS_PNG), command)
        texture = texq.Texture(self.image, **AS_PNG).build_mips(**options)
        self.check(map(texture.level, range(texture.level_count)), command)

    def test_warps(self):
        matrix = texq.corner_pin((61, 38), CORNERS)
        command = "warp in.png out.png --corners " + ",".join(map(str, CORNERS))
        for options in (
            {},
            {"filter": "bicubic", "border": (9, 8, 7, 200)},
            {"address": "mirror-once", "max_anisotropy": 3, "lod_bias": 0.25, "kernel": "kaiser"},
            {"mag_filter": "bicubic", "min_filter": "nearest", "mip_filter": "nearest"},
            {"min_lod": 0.5, "max_lod": 1.5},
            {"filter": "sharp"},
        ):
            flags = (
                f" --{name.replace('_', '-')} " + ",".join(map(str, np.atleast_1d(value)))
                for name, value in options.items()
            )
            self.check(
                [texq.warp(self.image, matrix, **options, **AS_PNG)], command + "".join(flags)
            )
        region = texq.warp(self.image, matrix, (30, 9), origin=(5, 7), **AS_PNG)
        self.check([region], command + " --region 5,7,30,9")
        turn = texq.rotation(30, (30.5, 19))
        self.check([texq.warp(self.image, turn, **AS_PNG)], "warp in.png out.png --rotate 30")

    def test_resizes(self):
        command = "resize in.png out.png --size 20x50"
        self.check([texq.resize(self.image, (20, 50), **AS_PNG)], command)
        options = {"kernel": "mitchell", "address": "border", "border": 9}
        flags = " --kernel mitchell --address border --border 9"
        self.check([texq.resize(self.image, (20, 50), **options, **AS_PNG)], command + flags)

    def test_composite(self):
        moved = np.roll(self.image, 3, 1)
        laid = texq.composite(
            moved, self.image, np.uint8(np.indices((38, 61))[1] >= 3) * 255, color="srgb"
        )
        self.check([laid], "warp in.png out.png --over in.png --matrix 1,0,3,0,1,0")

    def test_meshes(self):
        corners = [(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]
        uvs = [(0, 1), (1, 1), (1, 0), (0, 0)]
        lines = [
            f"v {x} {y} {z}\nvt {u} {v}\n" for (x, y, z), (u, v) in zip(corners, uvs, strict=True)
        ]
        Path(self.folder, "in.obj").write_text("".join(lines) + "f 1/1 4/4 3/3\nf 1/1 3/3 2/2\n")
        mesh = texq.Mesh(corners, uvs, [(0, 3, 2), (0, 2, 1)])
        heights = noise(38, 61)
        cv2.imwrite(f"{self.folder}/heights.png", heights)
        bumps = texq.normal_map(heights, 0.05, green_down=True, address="wrap")
        cv2.imwrite(f"{self.folder}/bumps.png", bumps[..., ::-1])
        self.check([bumps], "normals heights.png out.png --scale 0.05 --green-down --address wrap")

        camera = texq.look_at((0, 0, 4), (0, 0, 0), (50, 40))
        view = "--size 50x40 --eye 0,0,4"
        self.check(
            [texq.render_stmap(mesh, (50, 40), camera=camera)],
            f"render in.obj out.exr --stmap {view}",
        )
        how = {"camera": camera, "light": (0, 1, 0), "ambient": 0.5, "v_up": True, **AS_PNG}
        command = f"render in.obj out.png --texture in.png {view} --light 0,1,0 --ambient 0.5"
        relief = {"normal_map": bumps, "green_down": True, "height_map": heights, "parallax": 0.1}
        self.check(
            [texq.render(self.image, mesh, (50, 40), background=(1, 2, 3, 4), **relief, **how)],
            f"{command} --background 1,2,3,4 --normals bumps.png --green-down "
            "--heights heights.png --parallax 0.1",
        )
        raised = texq.displace(heights, mesh, 0.25, segments=5, v_up=True)
        self.check(
            [texq.render(self.image, raised, (50, 40), **how)],
            f"{command} --heights heights.png --displace 0.25 --subdivide 5",
        )

    def test_remap(self):
        st_map = noise(20, 30, 3, dtype=np.uint16) * 257
        cv2.imwrite(f"{self.folder}/map.png", st_map[..., ::-1])
        self.check(
            [texq.remap(self.image, st_map, v_up=True, **AS_PNG)], "remap in.png map.png out.png"
        )


class Sampling(unittest.TestCase):
    def test_each_kind_of_coordinate_detail_and_result(self):
        ramp = np.float16([[0, 1]])
        assert_array_equal(texq.sample(ramp, [[0.25], [0.5]], [0, 1]), [[0, 0], [0.5, 0.5]])
        self.assertEqual(texq.sample(ramp, 0xC000, 0, q16=True, result="float").dtype, np.float32)
        self.assertEqual(texq.sample(ramp, 0xC000, 0, q16=True), 1)
        self.assertEqual(texq.sample(ramp, 1, 0, texels=True), 0.5)
        self.assertEqual(texq.sample(ramp, 0.25, 0, texels=True, corner_aligned=True), 0.25)
        assert_array_equal(texq.sample(ramp, 0.75, 0.5, lod=[0, 1]), [1, 0.5])
        self.assertEqual(texq.sample(ramp, 0, 0, derivatives=[2, 0, 0, 4], result="lod"), 2)
        assert_array_equal(texq.sample(ramp, 0.75, 2, address="border", result="index"), [1, -1])
        self.assertEqual(texq.sample(noise(2, 2, 3), [], []).shape, (0, 3))

    def test_a_texture_keeps_its_own_levels_and_what_it_needs(self):
        texture = texq.Texture(np.uint8([[1, 2]]), copy=False, context=texq.Context("portable", 2))
        texture.set_level(1, np.uint8([[99]]))
        gc.collect()
        assert_array_equal(texq.sample(texture, 0.75, 0, lod=[0, 1]), [2, 99])
        self.assertEqual(texture.context.backend, "portable")


class Prepared(unittest.TestCase):
    MATRIX = texq.corner_pin((90, 60), [(20, 5), (50, 8), (70, 40), (3, 35)])

    def test_a_plan_gives_the_single_calls_bytes_for_any_format(self):
        st_map = np.dstack(np.meshgrid(np.linspace(-1, 2, 80) ** 3, np.linspace(0, 1, 50)))
        options = {"address": "mirror-101", "lod_bias": 0.5}
        warp = texq.plan_warp((90, 60), self.MATRIX, (80, 50), origin=(2, 3), **options)
        remap = texq.plan_remap((90, 60), st_map, **options)
        kept, st_map[:] = st_map.copy(), 0
        self.assertEqual((warp.source_size, remap.size), ((90, 60), (80, 50)))
        self.assertGreaterEqual(remap.nbytes, 8 * 80 * 50)
        for image, meaning in (
            (noise(60, 90, 4), {"color": "srgb", "alpha": "straight"}),
            (noise(60, 90, dtype=np.float16), {"result": "float"}),
        ):
            once = texq.warp(image, self.MATRIX, (80, 50), origin=(2, 3), **meaning, **options)
            out = np.empty_like(once)
            self.assertIs(warp(image, out=out, **meaning), out)
            assert_array_equal(out, once)
            once = texq.remap(image, kept, **meaning, **options)
            assert_array_equal(remap(image, **meaning), once)

    def test_a_plan_names_what_does_not_fit(self):
        plan = texq.plan_warp((90, 60), self.MATRIX)
        with self.assertRaisesRegex(texq.TexqError, "is 60x90, but the plan was made for 90x60"):
            plan(noise(90, 60))
        with self.assertRaisesRegex(TypeError, "'filter'.*fixed"):
            plan(noise(60, 90), filter="nearest")
        with self.assertRaisesRegex(TypeError, "no option 'color'"):
            texq.plan_warp((90, 60), self.MATRIX, color="srgb")
        with self.assertRaisesRegex(texq.TexqError, "the source is 4294967386x60"):
            texq.plan_warp((2**32 + 90, 60), self.MATRIX, (9, 9))

    def test_a_bound_sampler_gives_a_batchs_bytes_until_its_texture_changes(self):
        texture = texq.Texture(noise(60, 90, 3), color="srgb").build_mips()
        options = {"filter": "anisotropic", "address": "wrap"}
        for result in ("texel", "float", "lod", "index"):
            bound = texq.BoundSampler(texture, result=result, **options)
            for detail in ({}, {"lod": 1.5}, {"derivatives": (0.1, 0, 0.01, 0.02)}):
                batch = texq.sample(texture, 1.3, -0.2, result=result, **detail, **options)
                assert_array_equal(bound(1.3, -0.2, **detail), batch, strict=True)
                across = np.linspace(-1, 2, 14, dtype=np.float32)[::2]
                batch = texq.sample(texture, across, -0.2, result=result, **detail, **options)
                assert_array_equal(bound.packet(across, -0.2, **detail), batch, strict=True)
        texture.build_mips()
        with self.assertRaisesRegex(texq.TexqError, "changed"):
            bound(0, 0)

    def test_releasing_scratch_gives_the_memory_back(self):
        def resident():
            return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE

        image = np.zeros((9000, 9000, 4), np.uint8)
        texq.warp(image, np.diag([0.01, 0.01, 1]), (60, 60))
        before = resident()
        texq.release_scratch()
        self.assertGreater(before - resident(), image.nbytes / 4)


class Arrays(unittest.TestCase):
    def test_any_layout_comes_through_whole(self):
        for dtype in ("u1", "u2", ">u2", "f2", "f4"):
            whole = noise(9, 14, 4, dtype=dtype)
            views = [
                whole,
                whole[::-2, 3:9],
                whole[:, ::-1],
                whole[..., 1],
                whole[..., :1],
                whole[:1],
            ]
            for view in (*views, whole.transpose(1, 0, 2), np.broadcast_to(whole[0], whole.shape)):
                assert_array_equal(texq.warp(view, SAME), view)

    def test_out_may_have_any_layout_or_be_the_source(self):
        image = noise(8, 8, 3)
        turn = texq.rotation(90, (4, 4))
        expected = np.rot90(image).copy()
        for out in (
            np.zeros((16, 9, 3), np.uint8)[::-2, 1:],
            np.zeros((3, 8, 8), np.uint8).T,
            image,
        ):
            self.assertIs(texq.warp(image, turn, out=out), out)
            assert_array_equal(out, expected)
        levels = [np.zeros((4, 8, 3), np.uint8)[:, ::2]]
        self.assertIs(texq.mips(image, levels=2, out=levels)[1], levels[0])
        assert_array_equal(levels[0], texq.mips(image)[1])

    def test_padded_and_bottom_up_rows_are_not_copied(self):
        source, out = (noise(600, 700, 4)[::-1, 20:] for _ in range(2))
        uv = np.zeros((400, 400, 2), np.float32)
        samples = np.zeros((400, 400, 4), np.uint8)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        texq.warp(source, SAME, out=out)
        texq.sample(source, uv[..., 0], uv[..., 1], out=samples)
        self.assertLess(tracemalloc.get_traced_memory()[1], 100_000)

    def test_the_gil_is_released(self):
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        texture = texq.Texture(noise(64, 64, 4))
        out = np.empty((1000, 1000, 4), np.uint8)
        texq.warp(texture, SAME, out=out)
        called, seen = threading.Event(), []
        other = threading.Thread(target=lambda: seen.append(called.wait()))
        other.start()
        # With no forced switch, the other thread runs only if a call lets it.
        sys.setswitchinterval(1000)
        called.set()
        for _ in range(2000):
            if not seen:
                texq.warp(texture, SAME, out=out)
        self.assertEqual(seen, [True])

    def test_errors_name_their_cause(self):
        image = noise(4, 4)
        for cause, call in {
            "float64": lambda: texq.warp(np.zeros((4, 4)), SAME),
            r"\(4, 4, 5\)": lambda: texq.Texture(noise(4, 4, 5)),
            "singular": lambda: texq.warp(image, np.zeros((2, 3))),
            "2x3 or 3x3": lambda: texq.warp(image, np.eye(2)),
            "crisp": lambda: texq.warp(image, SAME, filter="crisp"),
            "size is None": lambda: texq.resize(image),
            "200000x200000": lambda: texq.warp(image, SAME, (200000, 200000)),
            "left is 4294967296": lambda: texq.warp(image, SAME, origin=(2**32, 0)),
            "out is float32": lambda: texq.warp(image, SAME, out=np.float32(image)),
            "read-only": lambda: texq.warp(image, SAME, out=np.broadcast_to(image, (4, 4))),
            "level is 1": lambda: texq.Texture(image).level(1),
            "cuda": lambda: texq.Context("cuda"),
        }.items():
            with self.assertRaisesRegex(texq.TexqError, cause):
                call()
        with self.assertRaisesRegex(TypeError, "adress"):
            texq.warp(image, SAME, adress="wrap")


class Copies(unittest.TestCase):
    WAYS = copy.copy, copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))

    def test_a_copy_outlives_its_original(self):
        for way in self.WAYS:
            context = texq.Context("portable", 2)
            texture = texq.Texture(noise(8, 8, 4), context=context, copy=False, **AS_PNG)
            texture.set_level(1, noise(4, 4, 4)[::-1])
            bound = texq.BoundSampler(texture, address="wrap", result="float")
            expected = bound(0.99, 0.3, lod=0.5)
            copies = way(context), way(texture), way(bound)
            del context, texture, bound
            gc.collect()
            context, texture, bound = copies
            self.assertEqual((context.backend, texture.context.backend), ("portable",) * 2)
            self.assertEqual(texture.level_count, 2)
            assert_array_equal(bound(0.99, 0.3, lod=0.5), expected)
            assert_array_equal(
                texq.sample(texture, 0.99, 0.3, lod=0.5, address="wrap", result="float"), expected
            )

    def test_copies_share_the_default_context_and_so_its_plans(self):
        image = noise(4, 4)
        for way in self.WAYS[:2]:
            plan = way(texq.plan_warp((4, 4), SAME))
            gc.collect()
            assert_array_equal(plan(self.WAYS[2](texq.Texture(image))), image)
        with self.assertRaisesRegex(TypeError, "cannot be pickled"):
            pickle.dumps(plan)


class Numbers(unittest.TestCase):
    def test_numpys_integers_do_as_ints_do(self):
        image = noise(300, 300)

        def results(n):
            texture = texq.Texture(image, context=texq.Context(threads=n(2))).build_mips(
                levels=n(3)
            )
            texture.set_level(n(2), texture.level(n(2)))
            size = n(100), n(90)
            place = {"origin": (n(1), n(2)), "max_anisotropy": n(4), "lod_bias": n(1)}
            return [
                texture.level(n(1)),
                texq.mips(image, levels=n(3))[-1],
                texq.warp(image, texq.rotation(n(30), size), size, **place),
                texq.plan_warp(size, SAME, size, **place)(image[:90, :100]),
                texq.sample(texture, n(100), n(3), q16=n(1), border=n(3)),
                texq.cv.warpAffine(image, SAME[:2], size, None, n(17), n(0), n(9)),
                texq.cv.remap(image, *np.float32([image, image]), n(1), None, n(4)),
            ]

        for kind in (np.uint8, np.int8, np.int64, np.uint64):
            for found, expected in zip(results(kind), results(int), strict=True):
                assert_array_equal(found, expected)

    def test_q16_refuses_what_it_would_change(self):
        image = noise(4, 4)
        for u in (0.5, np.nan, 2**31, [0, -(2**31) - 1], np.uint32(2**31), 2**70):
            with self.assertRaisesRegex(texq.TexqError, "u holds"):
                texq.sample(image, u, 0, q16=True)
        for u in (2**31 - 1, 65536.0, np.uint64(65536)):
            self.assertEqual(texq.sample(image, u, 0, q16=True), image[0, 3])

    def test_horizon_and_nan_outside_reach_the_library(self):
        white = np.full((100, 100), 255, np.uint8)
        road = [0.12, 0.48, -36, 0, 1.2, -84, 0, 0.016, -1]
        for horizon, expected in {
            "center": [0, 255],
            "positive": [255, 0],
            "both": [255, 255],
        }.items():
            drawn = texq.warp(white, road, (60, 150), horizon=horizon)
            assert_array_equal(drawn[[30, 140], 30], expected)
            assert_array_equal(
                texq.plan_warp((100, 100), road, (60, 150), horizon=horizon)(white), drawn
            )
        self.assertEqual(texq.warp(white, road, (60, 60)).max(), 0)
        self.assertEqual(texq.sample(white, np.nan, 0.5, border=7, nan_outside=True), 7)


class Package(unittest.TestCase):
    def test_it_is_typed_and_has_the_librarys_version(self):
        self.assertTrue(resources.files("texq").joinpath("py.typed").is_file())
        self.assertEqual(texq.__version__, metadata.version("texq"))

    def test_the_manuals_examples_run(self):
        for page in (
            "python",
            "recipes",
            "panoramas",
            "engines",
            "meshes",
            "large-images",
            "volumes",
        ):
            blocks = re.findall(
                r"```python\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.S
            )
            self.assertGreater(len(blocks), 1)
            exec("\n".join(blocks), {})

    def test_the_dask_example_gives_the_single_calls_bytes(self):
        said = subprocess.check_output([sys.executable, ROOT / "examples/dask_zarr.py"], text=True)
        self.assertEqual(said, "the same bytes: True\n")
