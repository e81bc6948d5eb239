"""Tiled textures, surveys, partial textures and files by name."""

import copy
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import texq
from numpy.testing import assert_array_equal as same

IMAGE = np.random.default_rng(1).integers(0, 256, (300, 411, 3), np.uint8)
SHRINK = texq.rotation(20, (200, 150), (60, 50)) @ np.diag([0.3, 0.3, 1])


def tiled(**options):
    return texq.TiledTexture(lambda piece: IMAGE[piece.slices], IMAGE.shape, "uint8", **options)


class Tiles(unittest.TestCase):
    def test_calls_give_the_bytes_of_the_array(self):
        texture = tiled(tile=(50, 32), color="srgb")
        u = np.linspace(-1, 2, 500)
        places = texq.identity_map((90, 70)) * 0.8
        for call in (
            lambda source, **own: texq.warp(source, SHRINK, **own),
            lambda source, **own: texq.remap(source, places, filter="sharp", **own),
            lambda source, **own: texq.resize(source, (77, 500), result="float", **own),
            lambda source, **own: texq.sample(source, u, u[::-1], address="mirror", **own),
            texq.plan_warp((411, 300), SHRINK),
        ):
            same(call(texture), call(IMAGE, color="srgb"))
        self.assertEqual(texture.cache.counts.bytes_read, IMAGE.nbytes)
        chain = texq.mips(IMAGE, color="srgb", kernel="kaiser")
        texture.build_mips(kernel="kaiser")
        same(texture.level(3), chain[3])
        same(texture.level(1, region=(5, 6, 70, 80)), chain[1][6:86, 5:75])
        same(texq.BoundSampler(texture)(0.5, 0.5, lod=8), chain[8][0, 0])

    def test_a_region_of_a_resize_is_that_crop(self):
        whole = texq.resize(IMAGE, (150, 700))
        for source in IMAGE, texq.Texture(IMAGE), tiled():
            same(texq.resize(source, (150, 700), region=(9, 600, 40, 100)), whole[600:, 9:49])
        with self.assertRaisesRegex(texq.TexqError, "not inside 150x700"):
            texq.resize(IMAGE, (150, 700), region=(9, 601, 40, 100))

    def test_a_failed_load_has_its_words_and_is_tried_again(self):
        answers = [OSError("no network"), IMAGE[:2], IMAGE[:64, :64] / 2, IMAGE[:64, :64]]

        def load(_):
            if isinstance(answer := answers.pop(0), BaseException):
                raise answer
            return answer

        texture = texq.TiledTexture(load, IMAGE.shape, np.uint8, cache=texq.Cache(1))
        for words in "OSError: no network", r"came as uint8 \(2, 411, 3\)", "came as float64":
            with self.assertRaisesRegex(texq.TexqError, words):
                texq.sample(texture, 0, 0)
        same(texq.sample(texture, 0, 0), IMAGE[0, 0])
        answers += [KeyboardInterrupt(), OSError()]
        with self.assertRaises(KeyboardInterrupt):
            texq.sample(texture, 1, 1)
        with self.assertRaises(texq.TexqError) as caught:
            texq.sample(texture, 1, 1)
        self.assertIsInstance(caught.exception.__cause__, OSError)

    def test_a_region_is_drawn_from_just_its_needs(self):
        chain = texq.mips(IMAGE)

        def draw(source):
            return texq.warp(source, SHRINK, (20, 20), origin=(30, 20), address="wrap")

        survey = texq.Survey(IMAGE.shape, IMAGE.dtype, levels=len(chain), tile=(64, 64))
        self.assertFalse(draw(survey).any())
        needs = survey.take_needs()
        self.assertEqual({need.level for need in needs}, {1, 2})
        self.assertEqual(survey.take_needs(), [])
        partial = texq.PartialTexture(IMAGE.shape, IMAGE.dtype, levels=len(chain))
        with self.assertRaisesRegex(texq.TexqError, "in none of the texture's pieces"):
            draw(partial)
        for need in needs:
            partial.add(need, chain[need.level][need.slices].copy())
        same(draw(partial), draw(IMAGE))

    def test_bad_arguments_are_named(self):
        for words, call in {
            "dtype is int32": lambda: texq.Survey((9, 9), np.int32),
            "262144": lambda: texq.Survey((9, 262145), np.uint8),
            "levels is 10": lambda: tiled(levels=10),
            "nbytes is -1": lambda: texq.Cache(-1),
            "tiles or pieces": lambda: tiled().set_level(0, IMAGE),
        }.items():
            with self.assertRaisesRegex(texq.TexqError, words):
                call()
        with self.assertRaisesRegex(TypeError, "cannot be copied"):
            copy.deepcopy(tiled())


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        header = bytes([0, 0, 2, *[0] * 9, 155, 1, 44, 1, 24, 0x20])
        (self.folder / "a.tga").write_bytes(header + IMAGE[..., ::-1].tobytes())
        subprocess.check_call(["texq", "mip", "a.tga", "a.1012.tx", "-q"], cwd=self.folder)
        self.files = texq.Files(open_files=2)

    def test_a_file_is_a_texture(self):
        for name in "a.1012.tx", "a.tga":
            texture = self.files.open(self.folder / name)
            self.assertEqual((texture.shape, texture.level_count), (IMAGE.shape, 9))
            same(texq.warp(texture, SHRINK), texq.warp(IMAGE, SHRINK, color="srgb"))
        bare = self.files.open(self.folder / "a.tga", build_mips=False)
        same(
            texq.warp(bare, SHRINK, kernel="kaiser"),
            texq.warp(IMAGE, SHRINK, kernel="kaiser", color="srgb"),
        )
        green = self.files.open(self.folder / "a.1012.tx", channels=["G"], color="linear")
        same(texq.resize(green, (50, 50)), texq.resize(IMAGE[..., 1], (50, 50)))
        with self.assertRaisesRegex(texq.TexqError, "cannot be changed"):
            green.build_mips()
        with self.assertRaisesRegex(texq.TexqError, "b.tx: No such file"):
            self.files.open(self.folder / "b.tx")

    def test_a_set_is_sampled_with_v_up(self):
        tiles = self.files.open(self.folder / "a.<UDIM>.tx", missing=(1, 2, 3))
        inside = texq.sample(IMAGE, 0.25, 0.125, lod=1, color="srgb", v_up=True)
        same(texq.sample(tiles, [1.25, 0.5], 1.125, lod=1), [inside, [1, 2, 3]])
        self.assertLess(self.files.cache.counts.bytes_read, IMAGE.nbytes / 4)
        self.assertIsNone(tiles.tile(1001))
        same(tiles.tile(1012).level(0), IMAGE)
        with self.assertRaisesRegex(texq.TexqError, "only sample"):
            texq.warp(tiles, SHRINK)

    def test_there_is_one_libtexq_in_the_process(self):
        lines = Path("/proc/self/maps").read_text().splitlines()
        self.assertEqual(len({line.split()[-1] for line in lines if "/libtexq.so" in line}), 1)
