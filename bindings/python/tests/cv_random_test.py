"""Seeded random calls of texq.cv, against OpenCV 5."""

import unittest

import cv2
import numpy as np
import texq.cv
from numpy.testing import assert_allclose, assert_array_equal

CALLS = 500
FILTERS = cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4
REPEATING = cv2.BORDER_REFLECT, cv2.BORDER_WRAP, cv2.BORDER_REFLECT_101
# A code of each type, as its share of a range that is 255 codes wide.
CODES = {np.uint8: 1, np.uint16: 257, np.int16: 257, np.float32: 1 / 255}


def scene(rng, height, width, channels):
    """Shading, hard edges and grain, from 0 to 255."""
    coarse = rng.uniform(0, 255, (height // 9 + 1, width // 9 + 1, channels))
    patches = coarse.repeat(9, 0).repeat(9, 1)[:height, :width]
    shading = 127 + 127 * np.sin(np.add.outer(np.arange(height) / 7, np.arange(width) / 11))
    return 0.6 * patches + 0.3 * shading[..., None] + rng.uniform(0, 25, patches.shape)


class Draw:
    """The arguments of one call."""

    def __init__(self, seed, dtypes=tuple(CODES), most_channels=4):
        self.rng = np.random.default_rng(seed)
        self.dtype = self.among(dtypes)
        self.code = CODES.get(self.dtype, 1)
        self.channels = self.among([each for each in (1, 2, 3, 4, 7) if each <= most_channels])
        self.source = self.picture(self.size())

    def among(self, choices):
        return choices[self.rng.integers(len(choices))]

    def size(self):
        return tuple(self.rng.integers(1, self.among([6, 90, 90, 90]), 2).tolist())

    def picture(self, size):
        values = scene(self.rng, size[1], size[0], self.channels) * self.code
        return (values - (32768 if self.dtype == np.int16 else 0)).astype(self.dtype)

    def matrix(self, rows):
        matrix = np.eye(3)
        matrix[:2] = cv2.getRotationMatrix2D(
            self.rng.uniform(0, 40, 2), self.rng.uniform(-180, 180), self.rng.uniform(0.5, 2)
        )
        matrix[2, :2] = self.rng.uniform(-0.002, 0.002, 2)
        return matrix[:rows]

    def warp(self, method, mode):
        """Its function's name, its arguments, and those that it takes by name."""
        size = self.size()
        named = {"borderMode": mode, "dst": self.picture(size)}
        named["borderValue"] = self.among(
            [0, None, 90 * self.code, (9 * self.code, 50 * self.code)]
        )
        if self.rng.integers(3):
            rows = self.among([2, 3])
            named["flags"] = method | self.among([0, cv2.WARP_INVERSE_MAP])
            name = "warpAffine" if rows == 2 else "warpPerspective"
            return name, (self.source, self.matrix(rows), size), named
        y, x = np.indices(size[::-1]) + self.rng.uniform(-0.5, 0.5, (2, *size[::-1]))
        x, y = (np.float32(a * x + b * y + c) for a, b, c in self.matrix(2))
        fixed = cv2.convertMaps(x, y, cv2.CV_16SC2, nninterpolation=method == cv2.INTER_NEAREST)
        forms = [(x, y), (np.dstack([x, y]), None), fixed]
        # With fixed maps, OpenCV's linear filter has other transparent edges.
        maps = self.among(forms[:2] if (method, mode) == (1, cv2.BORDER_TRANSPARENT) else forms)
        return "remap", (self.source, *maps, method), named


def both(name, arguments, named):
    def call(cv):
        own = {key: value.copy() if key == "dst" else value for key, value in named.items()}
        return getattr(cv, name)(*arguments, **own)

    return call(texq.cv), call(cv2)


def misses_a_texel(source, size):
    """Whether rounding sends OpenCV's INTER_AREA to the texel before the right one."""
    return any(
        int(pixel * (1 / (pixels / texels))) != pixel * texels // pixels
        for texels, pixels in zip(source.shape[1::-1], size, strict=True)
        for pixel in range(pixels)
    )


class RandomCalls(unittest.TestCase):
    def assert_close(self, draw, call, codes):
        ours, theirs = both(*call)
        self.assertEqual((ours.shape, ours.dtype), (theirs.shape, theirs.dtype))
        self.assertLessEqual(abs(np.float64(ours) - theirs).max() / draw.code, codes)

    def test_resizes_are_within_two_codes(self):
        for seed in range(CALLS):
            draw = Draw(seed)
            method = draw.among([*FILTERS, cv2.INTER_AREA, cv2.INTER_LINEAR_EXACT])
            factors = dict(
                zip(
                    ("fx", "fy"),
                    draw.rng.uniform(
                        max(0.6 / min(draw.source.shape[:2]), 0.1), draw.among([1, 3]), 2
                    ),
                    strict=True,
                )
            )
            size, named = draw.among([(draw.size(), {}), (None, factors)])
            if method == cv2.INTER_AREA and size and misses_a_texel(draw.source, size):
                continue
            with self.subTest(seed=seed, method=method):
                named["interpolation"] = method
                self.assert_close(draw, ("resize", (draw.source, size), named), 2)

    def test_nearest_resizes_are_the_same(self):
        for seed in range(CALLS):
            draw = Draw(seed, (*CODES, np.int32, np.float64), most_channels=7)
            named = {"interpolation": draw.among([cv2.INTER_NEAREST, cv2.INTER_NEAREST_EXACT])}
            with self.subTest(seed=seed, **named):
                self.assert_close(draw, ("resize", (draw.source, draw.size()), named), 0)

    def test_warps_are_within_two_codes(self):
        for seed in range(CALLS):
            draw = Draw(seed)
            method = draw.among(FILTERS)
            # The cases that are set apart here are among the manual's differences.
            in_steps = method == cv2.INTER_LINEAR and (draw.channels == 2 or draw.dtype == np.int16)
            mode = draw.among([None, *range(5 if in_steps else 6)])
            if method == cv2.INTER_CUBIC and mode in REPEATING:
                draw.source = draw.picture((210, 200))
            name, arguments, named = draw.warp(method, mode)
            if method == cv2.INTER_CUBIC and mode == cv2.BORDER_TRANSPARENT:
                named["dst"][:] = named["dst"][0, 0]
            with self.subTest(seed=seed, method=method, name=name, mode=mode):
                self.assert_close(draw, (name, arguments, named), 6 if in_steps else 2)

    def test_nearest_warps_are_the_same_but_for_ties(self):
        differing = pixels = 0
        for seed in range(CALLS):
            draw = Draw(seed, (*CODES, np.float64), most_channels=7)
            ours, theirs = both(*draw.warp(cv2.INTER_NEAREST, draw.among(range(6))))
            differing, pixels = differing + (ours != theirs).sum(), pixels + ours.size
        self.assertLess(differing, pixels / 5000)

    def test_maps_convert_to_the_same_values(self):
        rng = np.random.default_rng(1)
        x, y = np.float32(rng.uniform(-50, 50, (2, 9, 14)).round(3))
        for maps in (x, y), (np.dstack([x, y]), None), cv2.convertMaps(x, y, cv2.CV_16SC2):
            for kind in cv2.CV_16SC2, cv2.CV_32FC1, cv2.CV_32FC2:
                for ours, theirs in zip(*both("convertMaps", (*maps, kind), {}), strict=True):
                    assert_array_equal(ours, theirs, strict=True)

    def test_matrices_agree(self):
        rng = np.random.default_rng(2)
        for _ in range(50):
            square = np.float32([[0, 0], [400, 0], [400, 300], [0, 300]])
            old, new = square + np.float32(rng.uniform(-90, 90, (2, 4, 2)))
            for name, arguments in (
                ("getRotationMatrix2D", (old[2].tolist(), rng.uniform(-400, 400), 1.7)),
                ("getAffineTransform", (old[:3], new[:3])),
                ("getPerspectiveTransform", (old, new)),
                ("invertAffineTransform", (rng.uniform(-2, 2, (2, 3)),)),
            ):
                assert_allclose(*both(name, arguments, {}), rtol=1e-4, atol=1e-4, strict=True)
