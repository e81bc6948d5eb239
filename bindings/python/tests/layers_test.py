"""Arrays that are no texture of the library's: many channels, other types, and tensors."""

import unittest

import numpy as np
import texq
from numpy.testing import assert_array_equal

TURN = texq.rotation(20, (9, 6))
SIZE = 18, 12
COORDINATES = np.float32(np.random.default_rng(3).uniform(-0.1, 1.1, (*SIZE[::-1], 2)))


def calls(**options):
    """Each call that takes an array, with the same options."""
    resizing = {"kernel": "nearest" if options["filter"] == "nearest" else "sharp"}
    yield lambda image: texq.warp(image, TURN, **options)
    yield lambda image: texq.remap(image, COORDINATES, **options)
    yield lambda image: texq.sample(image, COORDINATES[..., 0], COORDINATES[..., 1], **options)
    yield lambda image: texq.resize(image, (7, 30), **resizing)


def noise(channels, dtype):
    bits = np.random.default_rng(4).bytes(SIZE[0] * SIZE[1] * channels * np.dtype(dtype).itemsize)
    return np.frombuffer(bits, dtype).reshape(*SIZE[::-1], channels)


class Tensor:
    """Offers nothing but DLPack."""

    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


class AnyArray(unittest.TestCase):
    def test_each_of_many_channels_is_as_it_would_be_alone(self):
        image = noise(9, np.uint16)
        for call in calls(filter="sharp", address="border", border=5):
            alone = [call(image[..., channel]) for channel in range(9)]
            assert_array_equal(call(image), np.stack(alone, -1), strict=True)

    def test_int16_is_uint16_moved_down(self):
        image = noise(3, np.int16)
        for call in calls(filter="bicubic", address="wrap"):
            moved = call(np.uint16(np.int32(image) + 32768))
            assert_array_equal(call(image), np.int16(np.int32(moved) - 32768), strict=True)
        self.assertEqual(texq.warp(image, TURN)[0, 0].tolist(), [0, 0, 0])

    def test_labels_of_any_type_pass_unchanged(self):
        places = np.arange(SIZE[0] * SIZE[1], dtype=np.uint16).reshape(SIZE[::-1])
        for dtype in np.int8, np.int32, np.int64, np.uint64, np.float64, np.bool_:
            labels = (
                noise(1, np.uint8)[..., 0] > 99 if dtype is np.bool_ else noise(1, dtype)[..., 0]
            )
            for call in calls(filter="nearest", address="clamp"):
                assert_array_equal(call(labels), labels.ravel()[call(places)], strict=True)
        far = texq.warp(noise(1, np.int64), TURN, filter="nearest", border=-(2**60) - 1)
        self.assertEqual(far[0, 0, 0], -(2**60) - 1)

    def test_a_plan_gives_any_array_its_border(self):
        for image, options in (
            (noise(3, np.int16), {}),
            (noise(1, np.int32), {"filter": "nearest", "border": -1}),
            (noise(9, np.uint8), {"border": tuple(range(9))}),
        ):
            planned = texq.plan_warp(SIZE, TURN, **options)(image)
            assert_array_equal(planned, texq.warp(image, TURN, **options), strict=True)

    def test_a_tensor_is_read_and_written_in_place(self):
        image, out = noise(3, np.uint8).copy(), np.zeros((5, 4, 3), np.uint8)
        texq.resize(Tensor(image), out=Tensor(out))
        assert_array_equal(out, texq.resize(image, (4, 5)))
        assert_array_equal(texq.warp(Tensor(image), Tensor(TURN)), texq.warp(image, TURN))

    def test_what_cannot_be_filtered_is_named(self):
        with self.assertRaisesRegex(texq.TexqError, "int32.*nearest"):
            texq.resize(noise(1, np.int32), (4, 4))
        with self.assertRaisesRegex(texq.TexqError, "srgb.*4 channels"):
            texq.warp(noise(5, np.uint8), TURN, color="srgb")
