"""Colour tables, against OpenColorIO."""

import itertools
import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np
import PyOpenColorIO as Ocio
import texq
from numpy.testing import assert_allclose, assert_array_equal

WAYS = {"tetrahedral": Ocio.INTERP_TETRAHEDRAL, "trilinear": Ocio.INTERP_LINEAR}


def rows(entries):
    return "".join(f"{r:.6f} {g:.6f} {b:.6f}\n" for r, g, b in entries.reshape(-1, 3))


class AgainstOpenColorIO(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(6)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        curve = rows(np.linspace(0, 1, 50)[:, None] ** [0.5, 0.8, 2])
        texts = {
            "cube": 'TITLE "A look"\n# A comment\nLUT_3D_SIZE 17\n' + self.cube(17),
            "domain": "LUT_3D_SIZE 5\nDOMAIN_MIN -0.1 0 0.2\nDOMAIN_MAX 1.5 1 0.9\n" + self.cube(5),
            "curves": "LUT_1D_SIZE 50\nDOMAIN_MIN 0.1 0 0\nDOMAIN_MAX 1 2 1\n" + curve,
            "shaped": "LUT_1D_SIZE 50\nLUT_1D_INPUT_RANGE -0.1 1.2\nLUT_3D_SIZE 9\n"
            "LUT_3D_INPUT_RANGE 0 0.9\n" + curve + self.cube(9),
        }
        self.tables = [folder / f"{name}.cube" for name in texts]
        for path, text in zip(self.tables, texts.values(), strict=True):
            path.write_text(text)

    def cube(self, side):
        return rows(self.random.uniform(-0.1, 1.1, (side**3, 3)))

    def theirs(self, path, way, numbers):
        way = "trilinear" if path.stem == "curves" else way
        table = Ocio.FileTransform(str(path), interpolation=WAYS[way])
        processor = Ocio.Config.CreateRaw().getProcessor(table)
        made = np.ascontiguousarray(numbers[..., :3], np.float32).copy()
        processor.getOptimizedCPUProcessor(Ocio.OPTIMIZATION_LOSSLESS).applyRGB(made)
        return made

    def test_floats_inside_the_domain_and_outside(self):
        image = self.random.uniform(-0.3, 1.6, (40, 50, 3)).astype(np.float32)
        for path, way in itertools.product(self.tables, WAYS):
            made = texq.Lut.read(path).apply(image, way)
            assert_allclose(made, self.theirs(path, way, image), atol=1e-5, err_msg=path.name)

    def test_integers_are_within_one_code_and_keep_alpha(self):
        for path, way, dtype in itertools.product(self.tables, WAYS, (np.uint8, np.uint16)):
            most = np.iinfo(dtype).max
            image = self.random.integers(0, most, (40, 50, 4), dtype, endpoint=True)
            made = texq.Lut.read(path).apply(image, way)
            expected = np.round(self.theirs(path, way, image / most).clip(0, 1) * most)
            assert_allclose(made[..., :3], expected, atol=1, rtol=0, err_msg=path.name)
            assert_array_equal(made[..., 3], image[..., 3])

    def test_the_command_gives_the_same(self):
        image = self.random.integers(0, 256, (40, 50, 4), np.uint8)
        picture = self.tables[0].with_name("picture.png")
        for path, way in itertools.product(self.tables, WAYS):
            cv2.imwrite(picture, image[..., [2, 1, 0, 3]])
            subprocess.run(
                ["texq", "lut", "-q", picture, path, picture, "--interpolation", way], check=True
            )
            made = cv2.imread(picture, cv2.IMREAD_UNCHANGED)[..., [2, 1, 0, 3]]
            assert_array_equal(made, texq.Lut.read(path).apply(image, way))

    def test_a_table_survives_pickling(self):
        image = self.random.random((4, 5, 3), np.float32)
        for lut in map(texq.Lut.read, self.tables):
            assert_array_equal(pickle.loads(pickle.dumps(lut)).apply(image), lut.apply(image))


class Calls(unittest.TestCase):
    def setUp(self):
        self.swapping = texq.Lut(np.moveaxis(np.indices((2, 2, 2)), 0, -1))

    def test_a_cube_is_indexed_by_blue_first(self):
        image = np.random.default_rng(1).integers(0, 256, (5, 7, 3), np.uint8)
        expected = image[..., ::-1].copy()
        assert_array_equal(self.swapping.apply(image[::-1, ::2]), expected[::-1, ::2])
        self.assertIs(self.swapping.apply(image, out=image), image)
        assert_array_equal(image, expected)

    def test_refusals_name_the_cause(self):
        for naming, call in {
            "line 3": lambda: texq.Lut.parse("LUT_1D_SIZE 2\n0 0 0\n1 1\n"),
            "N, N, N, 3": lambda: texq.Lut(np.zeros((2, 3, 2, 3))),
            "domain": lambda: texq.Lut(shaper=np.zeros((2, 3)), shaper_domain=(1, 0)),
            "channels": lambda: self.swapping.apply(np.zeros((2, 2), np.uint8)),
            "cubic": lambda: self.swapping.apply(np.zeros((2, 2, 3), np.uint8), "cubic"),
        }.items():
            with self.subTest(naming), self.assertRaisesRegex(texq.TexqError, naming):
                call()
