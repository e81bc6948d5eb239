"""What texq.ndimage adds to SciPy, refuses, and does otherwise."""

import inspect
import tracemalloc
import unittest

import numpy as np
import texq
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage as theirs
from texq import ndimage as ours

TURN = np.array([[0.9, 0.3, -0.2], [-0.3, 0.8, 0.35], [0.25, -0.3, 0.95]])


def noise(shape, dtype=np.float32):
    return np.random.default_rng(4).uniform(0, 200, shape).astype(dtype)


class Arguments(unittest.TestCase):
    def test_they_are_scipys_with_two_more(self):
        for name in ours.__all__:
            own, wanted = (
                [(p.name, p.default, p.kind) for p in inspect.signature(f).parameters.values()]
                for f in (getattr(ours, name), getattr(theirs, name))
            )
            self.assertEqual(own[:-2], wanted)
            self.assertEqual([each[:2] for each in own[-2:]], [("antialias", 0), ("labels", 0)])

    def test_the_output_may_be_any_view_or_the_input(self):
        volume = noise((6, 7, 8))
        expected = ours.shift(volume, 0.3)
        view = np.zeros((8, 14, 6), np.float32).T[:, ::-2]
        self.assertIs(ours.shift(volume, 0.3, view), view)
        assert_array_equal(view, expected)
        ours.shift(volume, 0.3, volume)
        assert_array_equal(volume, expected)

    def test_float32_spacings_give_scipys_shape(self):
        volume, factors = noise((155, 2, 2)), np.array([0.9, 1, 1], np.float32)
        self.assertEqual(ours.zoom(volume, factors).shape, theirs.zoom(volume, factors).shape)

    def test_a_small_result_of_another_type_needs_no_copy(self):
        volume = noise((128, 128, 128))
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        made = ours.zoom(volume, 0.1, np.int32, order=0)
        self.assertLess(tracemalloc.get_traced_memory()[1], volume.nbytes / 10)
        assert_array_equal(made, theirs.zoom(volume, 0.1, np.int32, order=0))

    def test_big_endian_scans(self):
        volume = noise((6, 7, 8), np.int16)
        assert_array_equal(ours.zoom(volume.astype(">i2"), 1.5), ours.zoom(volume, 1.5))

    def test_order_0_takes_any_plain_type(self):
        for dtype in "U3", "datetime64[s]", np.float16, [("a", "u1"), ("b", "f8")]:
            volume = np.arange(6).reshape(2, 3).astype(dtype)
            made = ours.zoom(volume, 2, order=0, mode="nearest", grid_mode=True)
            assert_array_equal(made, volume.repeat(2, 0).repeat(2, 1))

    def test_anything_else_is_refused_by_name(self):
        flat = noise((4, 4))
        for naming, call in {
            "order is 2": lambda: ours.shift(flat, 1, order=2),
            "mode is 'edge'": lambda: ours.shift(flat, 1, mode="edge"),
            "4 dimensions": lambda: ours.zoom(noise((2, 2, 2, 2)), 2),
            "1 dimensions": lambda: ours.zoom(noise(4), 2),
            "int32": lambda: ours.zoom(flat.astype(np.int32), 2),
            "object": lambda: ours.zoom(flat.astype(object), 2, order=0),
            "shift has shape": lambda: ours.shift(flat, (1, 2, 3)),
            "matrix has shape": lambda: ours.affine_transform(flat, TURN[:, :2]),
            "not affine": lambda: ours.affine_transform(flat, TURN),
            "output has shape": lambda: ours.zoom(flat, 2, flat.copy()),
            "axes is": lambda: ours.rotate(flat, 10, (0, 2)),
            "antialias": lambda: ours.map_coordinates(flat, [[0], [0]], antialias=True),
            "coordinates must be 2": lambda: ours.map_coordinates(flat, [[0]]),
            "1099511627776": lambda: ours.zoom(flat, 1e6),
            "1024": lambda: ours.affine_transform(flat, [2000, 1], antialias=True),
        }.items():
            with self.subTest(naming), self.assertRaisesRegex(texq.TexqError, naming):
                call()
        with self.assertRaisesRegex(AttributeError, "no gaussian_filter"):
            ours.gaussian_filter  # noqa: B018

    def test_a_view_needs_no_copy_and_no_coordinates(self):
        view = noise((80, 80, 160)).T[::-2]
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        made = ours.affine_transform(view, TURN, order=1)
        self.assertLess(tracemalloc.get_traced_memory()[1], 1.1 * made.nbytes)

    def test_a_source_past_2_to_the_32_voxels(self):
        # The pages that are never touched take no memory.
        huge = np.zeros((1100, 2048, 2048), np.uint8)
        huge[-6:, -7:, -8:] = corner = noise((6, 7, 8), np.uint8)
        start = np.subtract(huge.shape, corner.shape)
        for order in 0, 1:
            made = ours.affine_transform(huge, TURN / 2, start + 2, (4, 4, 4), order=order)
            expected = theirs.affine_transform(corner, TURN / 2, 2, (4, 4, 4), order=order)
            assert_allclose(made.astype(int), expected, atol=order)


class Antialiasing(unittest.TestCase):
    def test_detail_that_the_result_cannot_hold_turns_to_its_mean(self):
        ripples = np.sin(2.2 * np.indices((60, 60, 60), np.float32).sum(0))
        for matrix in np.diag([3.3, 4, 3.7]), TURN * 3.5:
            how = {"offset": 30 - matrix.sum(1) * 2.5, "output_shape": (6, 6, 6)}
            for order in 0, 1, 3:
                plain = ours.affine_transform(ripples, matrix, order=order, **how)
                smooth = ours.affine_transform(ripples, matrix, order=order, antialias=True, **how)
                self.assertGreater(plain.std(), 0.15)
                self.assertLess(smooth.std(), plain.std() / 10)

    def test_a_ramp_stays_in_its_place(self):
        ramp = np.tensordot([1, 2, 3], np.indices((40, 40, 40)), 1).astype(np.float64)
        how = {"zoom": 0.3, "order": 1, "mode": "nearest", "grid_mode": True}
        inner = (slice(1, -1),) * 3
        assert_allclose(
            ours.zoom(ramp, antialias=True, **how)[inner], theirs.zoom(ramp, **how)[inner]
        )

    def test_the_faces_of_a_zoom_are_not_darkened(self):
        assert_array_equal(ours.zoom(np.full((30, 31, 32), 99, np.uint8), 0.25, antialias=True), 99)

    def test_a_lone_voxel_covers_its_whole_side(self):
        ramp = np.indices((11, 2, 2), np.float64)[0]
        assert_allclose(ours.zoom(ramp, (0.1, 1, 1), order=1, antialias=True), 5)

    def test_it_changes_nothing_that_does_not_shrink(self):
        volume = noise((9, 10, 11))
        assert_array_equal(ours.zoom(volume, 2, antialias=True), ours.zoom(volume, 2))
        assert_array_equal(ours.rotate(volume, 25, antialias=True), ours.rotate(volume, 25))


class Labels(unittest.TestCase):
    def test_a_voxel_gets_what_an_array_for_each_label_would_give(self):
        for dtype, names in (np.uint8, [0, 3, 200, 255]), (np.int64, [0, -5, 7, 2**60 + 1]):
            names = np.array(names, dtype)
            volume = np.random.default_rng(1).choice(names, (9, 10, 11))
            how = {"matrix": TURN * 0.6, "offset": 0.123, "order": 1, "mode": "mirror"}
            weights = np.stack([theirs.affine_transform(1.0 * (volume == n), **how) for n in names])
            made = ours.affine_transform(volume, labels=True, **how)
            self.assertEqual(made.dtype, dtype)
            chosen = (weights * (made == names[:, None, None, None])).sum(0)
            assert_allclose(chosen, weights.max(0), atol=1e-8)

    def test_with_antialias_the_whole_footprint_votes(self):
        volume = np.full((8, 8, 8), 5, np.int32)
        volume[3:5, 3:5, 3:5] = 9
        how = {"zoom": 1 / 8, "grid_mode": True, "mode": "nearest", "labels": True}
        self.assertEqual(ours.zoom(volume, **how).item(), 9)
        self.assertEqual(ours.zoom(volume, antialias=True, **how).item(), 5)


class Differences(unittest.TestCase):
    """The right values for those that docs/volumes.md lists."""

    def test_a_reflected_spline_passes_through_a_short_side(self):
        volume = noise((2, 3, 4), np.float64)
        assert_allclose(
            ours.map_coordinates(volume, np.indices(volume.shape), mode="reflect"), volume
        )

    def test_a_zoom_of_1_saturates(self):
        assert_array_equal(ours.zoom(np.array([[-3, 1.6, 300]]), 1, np.uint8), [[0, 2, 255]])

    def test_complex_numbers_keep_grid_mode(self):
        volume = noise((4, 5))
        how = {"zoom": 1.7, "order": 0, "mode": "nearest", "grid_mode": True}
        assert_array_equal(ours.zoom(volume * 1j, **how).imag, theirs.zoom(volume, **how))

    def test_cval_is_not_cut_to_the_inputs_type(self):
        volume = noise((4, 5), np.uint8)
        for cval in 7, -20.5:
            how = {"shift": 2.4, "output": np.float64, "mode": "grid-constant", "cval": cval}
            expected = theirs.shift(volume.astype(float), **how)
            assert_allclose(ours.shift(volume, **how), expected, atol=1e-5)

    def test_what_is_not_finite(self):
        volume = np.ones((3, 4, 4))
        volume[1, 1, 1] = np.inf
        made = ours.shift(volume, (0, 0.5, 0.5), order=1, mode="nearest")
        self.assertEqual(np.argwhere(~np.isfinite(made))[:, 0].tolist(), [1] * 4)
        lost = ours.map_coordinates(volume, [[np.nan], [0], [0]], order=1, mode="nearest", cval=7)
        self.assertEqual(lost.item(), 7)

    def test_a_zooms_last_face_is_lost_just_where_scipy_loses_it(self):
        volume = np.ones((8, 8))
        assert_allclose(ours.zoom(volume, 3.25, order=1), theirs.zoom(volume, 3.25, order=1))
        assert_array_equal(ours.zoom(volume, 3.25, order=1, antialias=True), 1)
