"""texq.cv against OpenCV 5."""

import hashlib
import itertools
import unittest

import cv2
import numpy as np
import texq.cv
from numpy.testing import assert_array_equal

SIZE = 70, 45
AFFINE = np.array([[0.83, 0.41, -9.3], [-0.37, 1.21, 6.1]])
PERSPECTIVE = np.array([[1.1, 0.13, -8.2], [0.05, 1.4, -6.7], [0.0021, 0.0043, 1]])
TILTED = PERSPECTIVE * [[1], [1], [-9]] + [[0, 0, 0], [0, 0, 0], [0, 0, 10]]
ROWS, COLUMNS = np.mgrid[: SIZE[1], : SIZE[0]]
BORDER = 20, 200, 90, 255


def positions(matrix):
    x, y, w = (a * COLUMNS + b * ROWS + c for a, b, c in np.vstack([matrix, [0, 0, 1]])[:3])
    return np.float32(x / w), np.float32(y / w)


def calls():
    """Each call, with the source positions that it reads."""
    for name, matrix in (("warpAffine", AFFINE), ("warpPerspective", PERSPECTIVE)):
        inverse = np.linalg.inv(np.vstack([matrix, [0, 0, 1]])[:3])
        for extra, read in ((0, inverse), (cv2.WARP_INVERSE_MAP, matrix)):

            def call(cv, src, method, name=name, matrix=matrix, extra=extra, **border):
                return getattr(cv, name)(src, matrix, SIZE, flags=method | extra, **border)

            yield call, positions(read)
    x, y = positions(PERSPECTIVE * [[3], [3], [1]])
    yield (lambda cv, src, method, **border: cv.remap(src, x, y, method, **border)), (x, y)
    both = np.dstack([x, y])
    yield (lambda cv, src, method, **border: cv.remap(src, both, None, method, **border)), (x, y)


def cases():
    for dtype, channels, mode in itertools.product(
        (np.uint8, np.uint16, np.float32), ((), (1,), (3,), (4,)), range(5)
    ):
        source = (
            np.random.default_rng(mode)
            .uniform(0, 65535 if dtype == np.uint16 else 255, (23, 31, *channels))
            .astype(dtype)
        )
        for call, read in calls():
            yield call, read, source, {"borderMode": mode, "borderValue": BORDER}


def reflected_hash(cv):
    """Of pictures that need no generator of random numbers, and no inverse from NumPy."""
    drawn = hashlib.sha256()
    x, y = positions(PERSPECTIVE * [[3], [3], [1]])
    for dtype, shape, method in itertools.product(
        (np.uint8, np.float32), ((23, 31, 3), (1, 7), (2, 2), (40, 9)), range(2)
    ):
        source = (np.arange(np.prod(shape)) ** 2 % 251).reshape(shape).astype(dtype)
        how = {"borderMode": cv.BORDER_REFLECT_101}
        drawn.update(cv.warpAffine(source, AFFINE, SIZE, flags=method, **how))
        drawn.update(cv.remap(source, x, y, method, **how))
        # The release drew nothing of the larger sources, which cross the tilted horizon.
        for matrix in (PERSPECTIVE, TILTED) if max(shape) < 8 else (PERSPECTIVE,):
            drawn.update(cv.warpPerspective(source, matrix, SIZE, flags=method, **how))
    return drawn.hexdigest()[:32]


class AgainstOpenCv(unittest.TestCase):
    def test_it_is_version_5_with_the_same_flag_values(self):
        self.assertTrue(cv2.__version__.startswith("5."))
        for name in dir(texq.cv):
            if name.startswith(("INTER_", "WARP_", "BORDER_", "CV_", "ALGO_", "DECOMP_")):
                self.assertEqual(getattr(texq.cv, name), getattr(cv2, name), name)

    def test_reflect_101_has_the_bytes_of_release_220dc44(self):
        self.assertEqual(reflected_hash(texq.cv), "bc84b179ee373896ca0f8676a7066549")

    def test_linear_is_within_a_256th_of_the_taps_range(self):
        for call, (x, y), source, border in cases():
            ours, theirs = (call(cv, source, cv2.INTER_LINEAR, **border) for cv in (texq.cv, cv2))
            self.assertEqual((ours.shape, ours.dtype), (theirs.shape, theirs.dtype))
            # A position that is all but whole may fall to either side.
            taps = np.float64(
                [
                    cv2.remap(
                        source,
                        np.floor(x + across),
                        np.floor(y + down),
                        cv2.INTER_NEAREST,
                        **border,
                    )
                    for across, down in itertools.product((-1e-3, 0.5, 1.001), repeat=2)
                ]
            )
            rounding = 1e-3 if source.dtype == np.float32 else 1
            excess = abs(np.float64(ours) - theirs) - np.ptp(taps, axis=0) / 256 - rounding
            self.assertLessEqual(excess.max(), 0, (source.dtype, source.shape, border))

    def test_nearest_is_the_same_but_for_ties(self):
        for call, (x, y), source, border in cases():
            ours, theirs = (call(cv, source, cv2.INTER_NEAREST, **border) for cv in (texq.cv, cv2))
            clear = np.minimum(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) > 1e-3
            assert_array_equal(ours[clear], theirs[clear])

    def test_both_sides_of_the_horizon_are_drawn(self):
        source = np.tile(np.arange(100, dtype=np.float32), (100, 1)).T.copy()
        road = np.array([[0.12, 0.48, -36], [0, 1.2, -84], [0, 0.016, -1]])
        for matrix in (road, -road):
            ours, theirs = (cv.warpPerspective(source, matrix, (60, 150)) for cv in (texq.cv, cv2))
            self.assertTrue(ours[30, 30] > 62 > ours[140, 30] > 0)
            # The edges fade to the border in a step of up to 99.
            self.assertLess(abs(ours - theirs).max(), 0.5)

    def test_reflect_101_draws_a_source_that_crosses_the_horizon(self):
        for shape in ((23, 31, 3), (40, 9)):
            source = np.random.default_rng(0).uniform(0, 255, shape).astype(np.float32)
            ours, theirs = (
                cv.warpPerspective(source, TILTED, SIZE, borderMode=cv.BORDER_REFLECT_101)
                for cv in (texq.cv, cv2)
            )
            self.assertLess(abs(ours - theirs).max(), 1)

    def test_nan_in_a_map_is_in_a_constant_border(self):
        source = np.full((9, 9), 200, np.uint8)
        x = np.float32([[np.nan, 2, np.nan, 2, np.inf] * 10])
        y = np.float32([[2, np.nan, np.nan, 2, 2] * 10])
        for method, border in itertools.product(range(2), (0, 7)):
            ours = texq.cv.remap(source, x, y, method, borderValue=border)
            assert_array_equal(ours[0, :5], [border, border, border, 200, border])
            # OpenCV's linear filter would blend with weights that are NaN.
            assert_array_equal(ours, cv2.remap(source, x, y, cv2.INTER_NEAREST, borderValue=border))

    def test_defaults_dst_and_scalars_behave_alike(self):
        source = np.arange(60, dtype=np.uint8).reshape(4, 5, 3)
        shift = np.float32([[1, 0, 2], [0, 1, -1]])
        for size, value in (((0, 0), 7), (None, (300, -4, 2.6)), ((9, 2), (1, 2))):
            ours, theirs = (
                cv.warpAffine(source, shift, size, borderValue=value) for cv in (texq.cv, cv2)
            )
            assert_array_equal(ours, theirs)
        dst = np.zeros_like(source)
        self.assertIs(texq.cv.warpAffine(src=source, M=shift, dsize=(5, 4), dst=dst), dst)
        self.assertEqual(texq.cv.warpAffine(source, shift, (2, 2), dst).shape, (2, 2, 3))

    def test_the_argument_forms_that_opencv_accepts(self):
        source = np.float32(np.arange(60).reshape(6, 10))
        shift = np.float32([[1, 0, 2], [0, 1, -1]])
        along = np.float32([0.5, 3, 12])
        for name, arguments in (
            ("warpAffine", (source, shift, None, None, None, None, None)),
            ("remap", (source, along, along[::-1].copy(), cv2.INTER_LINEAR)),
            ("resize", (source, None, None, 0.5, 0.5, None)),
        ):
            assert_array_equal(
                *(getattr(cv, name)(*arguments) for cv in (texq.cv, cv2)), strict=True
            )
        # OpenCV's own result with this flag is not reliable.
        assert_array_equal(
            texq.cv.warpAffine(source, shift, None, borderMode=3 | cv2.BORDER_ISOLATED),
            cv2.warpAffine(source, shift, None, borderMode=3),
        )
        dst = np.zeros((6, 10, 1), np.float32)
        self.assertIs(texq.cv.warpAffine(source, shift, None, dst), dst)
        assert_array_equal(dst[..., 0], cv2.warpAffine(source, shift, None))

    def test_what_is_not_supported_is_refused_by_name(self):
        source = np.zeros((4, 4), np.uint8)
        for name in ("INTER_LINEAR_EXACT", "INTER_NEAREST_EXACT", "WARP_RELATIVE_MAP"):
            with self.assertRaisesRegex(texq.TexqError, name):
                texq.cv.warpAffine(source, AFFINE, SIZE, flags=getattr(cv2, name))
        with self.assertRaisesRegex(texq.TexqError, "float64"):
            texq.cv.warpAffine(np.float64(source), AFFINE, SIZE)
        with self.assertRaisesRegex(texq.TexqError, "one line"):
            texq.cv.getAffineTransform([[0, 0], [1, 1], [2, 2]], [[0, 0], [1, 0], [0, 1]])
