"""NumPy arrays as the library's images, in place wherever their strides allow."""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi
from ._abi import TexqError
from ._header import MAX_SIDE, MAX_TEXELS

Array = NDArray[Any]

# In the order of TEXQ_TYPE_*.
TYPES = tuple(map(np.dtype, (np.uint8, np.uint16, np.float16, np.float32)))
_TYPE_NUMBERS = {dtype: number for number, dtype in enumerate(TYPES)}


def check_size(role: str, width: int, height: int) -> None:
    """The library's own check would come after NumPy had allocated."""
    if not (
        1 <= width <= MAX_SIDE
        and 1 <= height <= MAX_SIDE
        and int(width) * int(height) <= MAX_TEXELS
    ):
        raise TexqError(
            f"{role} is {width}x{height}; a side is 1 to {MAX_SIDE} texels, "
            f"and there are at most {MAX_TEXELS} in all"
        )


def check_sides(role: str, width: int, height: int) -> None:
    """For an image that is never all in memory."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise TexqError(f"{role} is {width}x{height}; a side is 1 to {MAX_SIDE} texels")


def region_of(region: Sequence[int]) -> tuple[int, int, tuple[int, int]]:
    """Its left, its top and its size."""
    if len(region) != 4:
        raise TexqError(f"region is {region}; it must be (left, top, width, height)")
    return _abi.int32("left", region[0]), _abi.int32("top", region[1]), result_size(region[2:])


def result_size(size: Sequence[int] | None) -> tuple[int, int]:
    if size is None or len(size) != 2:
        raise TexqError(f"size is {size}; it must be (width, height)")
    width, height = index(size[0]), index(size[1])
    check_size("the result", width, height)
    return width, height


def is_packed(array: Array) -> bool:
    return array.flags.c_contiguous


def has_packed_rows(array: Array) -> bool:
    if array.flags.c_contiguous:
        return True
    row: Array = array[0]
    return row.flags.c_contiguous and (len(array) == 1 or abs(array.strides[0]) >= row.nbytes)


def as_array(given: ArrayLike) -> Array:
    """In place, also from a tensor in the CPU's memory."""
    if type(given) is np.ndarray:
        return given
    if isinstance(given, np.ndarray) or not hasattr(given, "__dlpack__"):
        return np.asarray(given)
    try:
        return np.from_dlpack(cast(Any, given))
    except (BufferError, RuntimeError, TypeError) as failure:
        # Its own conversion may copy, or may know more types.
        if hasattr(given, "__array__"):
            return np.asarray(given)
        raise TexqError(f"a {type(given).__name__} cannot be read: {failure}") from failure


def as_image(role: str, given: ArrayLike) -> Array:
    array = as_array(given)
    dtype, shape = array.dtype, array.shape
    native = dtype if dtype.isnative else dtype.newbyteorder("=")
    if native not in _TYPE_NUMBERS:
        raise TexqError(f"{role} is {dtype}; it must be uint8, uint16, float16 or float32")
    if len(shape) != 2 and (len(shape) != 3 or not 1 <= shape[2] <= 4):
        raise TexqError(f"{role} has shape {shape}; it must be (H, W) or (H, W, 1 to 4)")
    check_size(role, shape[1], shape[0])
    usable = dtype is native and has_packed_rows(array)
    return array if usable else np.ascontiguousarray(array, native)


def address_of(array: Array) -> int:
    try:
        # Quicker, but only for a contiguous array that can be written.
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    except (TypeError, ValueError):
        return array.ctypes.data


def describe(array: Array, color: int = 0, alpha: int = 0) -> bytes:
    """The texq_image of an array with packed rows, which the caller keeps alive."""
    height, width, channels = (*array.shape, 1)[:3]
    kind = _TYPE_NUMBERS[array.dtype]
    pitch = array.strides[0] if height > 1 else 0
    return _abi.IMAGE.pack(
        _abi.IMAGE.size, width, height, channels, kind, color, alpha, 0, pitch, address_of(array)
    )


def workspace(
    out: Array | None,
    shape: tuple[int, ...],
    dtype: DTypeLike,
    inputs: Iterable[Array],
    fits: Callable[[Array], bool] = has_packed_rows,
) -> Array:
    """Where the library is to write: `out` itself if it can be. Pass that to deliver()."""
    if out is None:
        return np.empty(shape, dtype)
    out = as_array(out)
    if out.shape != shape or out.dtype != dtype:
        raise TexqError(f"out is {out.dtype} {out.shape}; it must be {np.dtype(dtype)} {shape}")
    if not out.flags.writeable:
        raise TexqError("out is read-only")
    for each in inputs:
        if np.may_share_memory(out, each):
            return np.empty(shape, dtype)
    return out if fits(out) else np.empty(shape, dtype)


def copy_for(out: Array | None, image: Array, inputs: Iterable[Array] = ()) -> Array:
    """A workspace() that holds the image, for a call that works in place."""
    written = workspace(out, image.shape, image.dtype, inputs)
    np.copyto(written, image)
    return written


def deliver(written: Array, out: Array | None) -> Array:
    if out is None or out is written:
        return written
    to = as_array(out)
    if address_of(to) != address_of(written):
        np.copyto(to, written)
    return out
