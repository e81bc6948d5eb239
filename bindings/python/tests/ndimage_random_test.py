"""Seeded random calls of texq.ndimage, against the real SciPy."""

import os
import unittest
import warnings

import numpy as np
from scipy import ndimage as theirs
from texq import ndimage as ours

ROUNDS = int(os.environ.get("TEXQ_FUZZ_ROUNDS", "1500"))
MODES = (
    "constant",
    "grid-constant",
    "nearest",
    "mirror",
    "reflect",
    "grid-mirror",
    "wrap",
    "grid-wrap",
)
NUMBERS = np.uint8, np.uint16, np.int16, np.float32, np.float64
OTHERS = np.int8, np.int32, np.uint32, np.int64, np.uint64, np.bool_, np.complex64, np.complex128


class Calls:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.dimensions = self.among(2, 3)

    def among(self, *choices):
        return choices[self.random.integers(len(choices))]

    def shape(self, count=None):
        sides = 1, 2, 3, 5, 8, 13, 16, 21, 32, 45
        return tuple(self.among(*sides) for _ in range(count or self.dimensions))

    def view_of(self, array):
        """The same values, at other strides."""
        order = self.random.permutation(array.ndim)
        steps = [self.among(1, 1, -1, 2, -3) for _ in order]
        wider = np.zeros([array.shape[axis] * abs(steps[axis]) for axis in order], array.dtype)
        view = wider.transpose(np.argsort(order))[tuple(slice(None, None, s) for s in steps)]
        view[...] = array
        return self.among(array, view)

    def input(self, dtype):
        kind = np.dtype(dtype).kind
        shape = self.shape()
        if kind in "iu":
            least, most = max(np.iinfo(dtype).min, -(2**40)), min(np.iinfo(dtype).max, 2**40)
            values = self.random.integers(least, most, shape, endpoint=True)
        else:
            values = self.random.uniform(-1, 1, shape) * self.among(1, 1e-6, 1e6)
            values = values > 0 if kind == "b" else values * (1 + 2j if kind == "c" else 1)
        return self.view_of(values.astype(dtype))

    def numbers(self, shape, spread):
        """At times halves, which land on edges and ties."""
        values = self.random.uniform(-spread, spread, shape)
        return self.among(values, values, np.round(2 * values) / 2)

    def affine_transform(self):
        count, made = self.dimensions, self.dimensions
        offset = self.numbers(count, self.among(1, 10, 100))
        matrix = np.identity(count) + self.numbers((count, count), self.among(0.1, 1, 5))
        form = self.among("square", "square", "diagonal", "list", "wide", "whole", "fewer")
        if form in ("diagonal", "list"):
            steps = np.where(np.diag(matrix) == 0, 1, np.diag(matrix))
            matrix = steps if form == "list" else np.diag(steps)
        elif form == "fewer":
            made, matrix = count - 1, matrix[:, 1:]
        elif form != "square":
            matrix = np.column_stack([matrix, offset])
            matrix = np.vstack([matrix, [0] * count + [1]]) if form == "whole" else matrix
        return (matrix, offset, self.shape(made)), {}

    def map_coordinates(self):
        shape = self.dimensions, *self.shape(self.among(1, 2, 3))
        places = 8 + self.numbers(shape, self.among(3, 12, 200))
        return (self.view_of(places.astype(self.among(np.float64, np.float32, np.int64))),), {}

    def shift(self):
        return (self.numbers(self.among((), self.dimensions), self.among(1, 5, 70)),), {}

    def zoom(self):
        factors = [self.among(1, 1, 2, 0.5, self.random.uniform(0.1, 3)) for _ in range(3)]
        return (self.among(factors[0], factors[: self.dimensions]),), {
            "grid_mode": self.among(False, True)
        }

    def rotate(self):
        angle = self.among(90, -180, 0, *self.random.uniform(-400, 400, 5))
        axes = self.random.permutation(self.dimensions)[:2] - self.among(0, self.dimensions)
        return (angle, tuple(axes), self.among(True, False)), {}


def has_ties(source, arguments):
    angle, axes, reshape = arguments
    indices = np.indices(source.shape, np.float64)
    places = [
        theirs.rotate(indices[axis], angle, axes, reshape, order=1, mode="grid-wrap")
        for axis in axes
    ]
    return np.any(np.abs(np.mod(places, 1) - 0.5) < 1e-9)


def differs(name, source, arguments, named):
    """Whether it is one of the calls that docs/volumes.md lists, which SciPy gets wrong."""
    reflects = named["order"] == 3 and named["mode"] in ("reflect", "grid-mirror")
    if reflects and named["prefilter"] and {2, 3, 4, 5} & set(source.shape):
        return True
    pads = named["order"] == 3 and named["mode"] == "grid-constant" and named["prefilter"]
    if pads and source.dtype.kind in "iu" and named["cval"] != 0:
        return True
    if name == "rotate" and arguments[0] % 90 != 0:
        # On an edge or a tie, SciPy's own result hangs on the last bit of a sine.
        is_on_edge = named["mode"] == "constant" and 1 in source.shape
        return is_on_edge or (named["order"] == 0 and has_ties(source, arguments))
    if name != "zoom":
        return False
    only_casts = np.all(np.equal(arguments[0], 1)) and named["output"] is not None
    return only_casts or (source.dtype.kind == "c" and named["grid_mode"])


class RandomCallsTest(unittest.TestCase):
    def check(self, name):
        warnings.simplefilter("ignore")
        for seed in range(ROUNDS):
            calls = Calls(seed)
            order = calls.among(0, 1, 3)
            source = calls.input(calls.among(*NUMBERS, *(() if order else OTHERS)))
            arguments, named = getattr(calls, name)()
            size = float(np.abs(source.astype(complex)).max())
            named |= {
                "order": order,
                "mode": calls.among(*MODES),
                "cval": 0.0 if source.dtype == bool else calls.among(0.0, 0.4 * size, -0.7 * size),
                "prefilter": calls.among(True, True, False),
                "output": None if source.dtype.kind == "c" else calls.among(None, None, *NUMBERS),
            }
            if differs(name, source, arguments, named):
                continue
            expected = getattr(theirs, name)(source, *arguments, **named)
            made = getattr(ours, name)(source, *arguments, **named)
            with self.subTest(seed=seed, shape=source.shape, dtype=source.dtype, **named):
                self.assertEqual((made.shape, made.dtype), (expected.shape, expected.dtype))
                error = np.abs(made.astype(complex) - expected).max(initial=0)
                # Narrow numbers are within a few parts in ten million of their own size.
                slack = 2e-6 * size
                if made.dtype.kind in "iu":
                    self.assertLessEqual(error, 0 if order == 0 else max(1, slack))
                else:
                    self.assertLessEqual(error, 5 * slack)

    def test_affine_transform(self):
        self.check("affine_transform")

    def test_map_coordinates(self):
        self.check("map_coordinates")

    def test_rotate(self):
        self.check("rotate")

    def test_shift(self):
        self.check("shift")

    def test_zoom(self):
        self.check("zoom")
