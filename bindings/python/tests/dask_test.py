"""texq.dask against texq's own calls."""

import logging
import os
import signal
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

import dask
import dask.array as da
import numpy as np
import texq
import texq.dask
from distributed import Client, futures_of, wait
from texq.dask._drawing import Job

RANDOM = np.random.default_rng(2)
RGBA = RANDOM.integers(0, 256, (203, 317, 4), np.uint8)
FLOATS = RANDOM.normal(size=(150, 131)).astype(np.float32)
FLOATS[RANDOM.random(FLOATS.shape) < 0.01] = np.nan
BANDS = RANDOM.integers(-(2**15), 2**15, (90, 70, 6), np.int16)
SOURCES = (RGBA, {"color": "srgb", "alpha": "straight"}), (FLOATS, {}), (BANDS, {})
FLOOR = texq.corner_pin((317, 203), [60, 20, 90, 20, 150, 100, 0, 100])


def chunked(array):
    return da.from_array(array, (48, 64, 2)[: array.ndim])


class Calls(unittest.TestCase):
    def setUp(self):
        self.enterContext(dask.config.set(scheduler="synchronous"))

    def same(self, lazy, expected):
        self.assertEqual((lazy.shape, lazy.dtype), (expected.shape, expected.dtype))
        self.assertEqual(lazy.compute().tobytes(), expected.tobytes())

    def check(self, name, *arguments, chunks=None, **options):
        for image, meaning in SOURCES:
            with self.subTest(call=name, dtype=image.dtype, **options):
                lazy = getattr(texq.dask, name)(
                    chunked(image), *arguments, chunks=chunks, **meaning, **options
                )
                self.same(lazy, getattr(texq, name)(image, *arguments, **meaning, **options))

    def test_warps(self):
        self.check("warp", texq.rotation(30, (50, 50)), filter="bilinear", border=7)
        self.check("warp", FLOOR, (150, 100), address="wrap", chunks=40)
        self.check("warp", FLOOR, (90, 50), origin=(9, -4), filter="sharp", kernel="lanczos3")
        self.check(
            "warp",
            np.diag([7, 9, 1]),
            (40, 30),
            inverse=True,
            kernel="kaiser",
            address=("mirror", "border"),
        )
        self.check("warp", np.diag([0.4, 0.4, 1]), (70, 70), filter="sharp", chunks=(20, 33))

    def test_remaps(self):
        places = texq.identity_map((110, 90)) ** 2 * 1.5
        places[40:, 50:] = places[:50, :60][::-1]
        self.check("remap", chunked(places), address="wrap")
        self.check("remap", places, filter="bicubic", v_up=True, chunks=(90, 31))

    def test_resizes(self):
        self.check("resize", (400, 33))
        self.check("resize", (3, 2), kernel="box", address="wrap", chunks=1)
        self.check("resize", (99, 99), kernel="opencv-nearest", origin=(-5, 3), step=(0.7, 2))
        self.same(
            texq.dask.resize(RGBA, (9, 9), result="float"),
            texq.resize(RGBA, (9, 9), result="float"),
        )
        labels = BANDS[..., 0].astype(np.int64) << 30
        self.same(
            texq.dask.resize(chunked(labels), (99, 50), kernel="nearest"),
            texq.resize(labels, (99, 50), kernel="nearest"),
        )

    def test_mips(self):
        for image, meaning in SOURCES:
            for options in {}, {"kernel": "lanczos3", "address": "wrap", "levels": 4}:
                chain = texq.dask.mips(chunked(image), **meaning, **options)
                for lazy, level in zip(chain, texq.mips(image, **meaning, **options), strict=True):
                    self.same(lazy, level)

    def test_chunks_are_as_asked(self):
        self.assertEqual(texq.dask.resize(RGBA[:2, :2], (2048, 9)).numblocks, (1, 2, 1))
        self.assertEqual(
            texq.dask.warp(chunked(RGBA), FLOOR, (100, 50)).chunks, ((48, 2), (64, 36), (4,))
        )
        self.assertEqual(
            texq.dask.mips(chunked(RGBA), chunks=100)[1].chunks, ((100, 1), (100, 58), (4,))
        )

    def test_no_task_holds_much_of_the_source(self):
        image = np.tile(RGBA[:200, :300, 0], (20, 14))
        source, shrink = da.from_array(image, 250), np.diag([0.01, 0.01, 1])
        held, draw = [], Job.draw

        def watched(job, part, pieces, *st_map):
            held.append(sum(piece.size for piece in pieces))
            return draw(job, part, pieces, *st_map)

        self.enterContext(mock.patch.object(Job, "draw", watched))
        for name, arguments, options in (
            ("warp", (shrink, (42, 40)), {}),
            ("warp", (shrink, (100, 100)), {"filter": "bilinear", "address": "wrap"}),
            (
                "remap",
                (texq.identity_map((40, 40)) * 2,),
                {"filter": "bilinear", "address": "wrap"},
            ),
            ("resize", ((42, 40),), {}),
        ):
            held.clear()
            self.same(
                getattr(texq.dask, name)(source, *arguments, **options),
                getattr(texq, name)(image, *arguments, **options),
            )
            self.assertLessEqual(max(held), image.size / 8)

    def test_only_what_is_reached_is_computed(self):
        side = 262144
        source = da.zeros((side, side), dtype=np.uint8, chunks=4096) + 5
        corner = texq.dask.warp(source, np.eye(3), (8, 8), origin=(side - 4, side - 4)).compute()
        self.assertEqual(corner.sum(), 5 * 16)

    def test_bad_arguments_are_refused_at_once(self):
        source = chunked(RGBA)
        for words, call in {
            "singular": lambda: texq.dask.warp(source, np.zeros((3, 3))),
            "filter is 'best'": lambda: texq.dask.warp(source, FLOOR, filter="best"),
            "coverage": lambda: texq.dask.mips(source, coverage=0.5),
            "float64": lambda: texq.dask.resize(source / 2, (9, 9)),
            "must be .H, W.": lambda: texq.dask.resize(source[None], (9, 9)),
            "262144": lambda: texq.dask.resize(source, (9, 262145)),
            "at least 2": lambda: texq.dask.remap(source, FLOATS),
        }.items():
            with self.assertRaisesRegex(texq.TexqError, words):
                call()


def peak_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) // 1024


class Cluster(unittest.TestCase):
    def test_from_zarr_to_zarr_while_a_worker_dies(self):
        limit, width, height = 300, 24576, 16384
        folder = self.enterContext(tempfile.TemporaryDirectory())
        image = np.tile(RGBA[..., :3], (height // 203 + 1, width // 317 + 1, 1))[:height, :width]
        self.assertGreater(image.nbytes >> 20, 3 * limit)
        da.from_array(image, (1024, 1024, 3), name=False).to_zarr(f"{folder}/in")
        turn, shrink = texq.rotation(30, (width / 2, height / 2)), np.diag([0.01, 0.01, 1])
        how = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": f"{limit}MiB"}
        client = self.enterContext(
            Client(
                **how, dashboard_address=None, silence_logs=logging.CRITICAL, local_directory=folder
            )
        )
        source = da.from_zarr(f"{folder}/in")
        for number, (name, arguments, options) in enumerate(
            (
                ("warp", (turn,), {"filter": "bilinear", "address": "wrap"}),
                ("warp", (shrink, (246, 164)), {"color": "srgb"}),
                ("resize", ((246, 164),), {"color": "srgb"}),
            )
        ):
            start = time.perf_counter()
            lazy = getattr(texq.dask, name)(source, *arguments, **options)
            writing = client.persist(lazy.to_zarr(f"{folder}/{number}", compute=False))
            if number == 0:
                tasks = futures_of(writing)
                while sum(task.done() for task in tasks) < len(tasks) / 3:
                    time.sleep(0.05)
                victim = min(client.run(os.getpid).values())
                os.kill(victim, signal.SIGKILL)
            wait(writing, timeout=600)
            client.gather(futures_of(writing))
            client.wait_for_workers(2)
            self.assertNotIn(victim, client.run(os.getpid).values())
            peak = max(client.run(peak_megabytes).values())
            print(
                f"{name} {lazy.shape}: {time.perf_counter() - start:.1f} s, {peak} MB",
                file=sys.stderr,
            )
            self.assertLess(peak, limit)
            written = da.from_zarr(f"{folder}/{number}").compute(scheduler="threads")
            self.assertTrue(
                np.array_equal(written, getattr(texq, name)(image, *arguments, **options))
            )
