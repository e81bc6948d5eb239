"""NumPy arrays as the library's images, in place wherever their strides allow."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi
from ._abi import TexqError

Array = NDArray[Any]

# In the order of TEXQ_TYPE_*.
TYPES = tuple(map(np.dtype, (np.uint8, np.uint16, np.float16, np.float32)))
_TYPE_NUMBERS = {dtype: number for number, dtype in enumerate(TYPES)}
MAX_SIDE = 262144
MAX_TEXELS = 2**31 - 1


def check_size(role: str, width: int, height: int) -> None:
    """The library's own check would come after NumPy had allocated."""
    if (
        min(width, height) < 1
        or max(width, height) > MAX_SIDE
        or int(width) * int(height) > MAX_TEXELS
    ):
        raise TexqError(
            f"{role} is {width}x{height}; a side is 1 to {MAX_SIDE} texels, "
            f"and there are at most {MAX_TEXELS} in all"
        )


def has_packed_rows(array: Array) -> bool:
    if array.flags.c_contiguous:
        return True
    row: Array = array[0]
    return row.flags.c_contiguous and (len(array) == 1 or abs(array.strides[0]) >= row.nbytes)


def as_image(role: str, given: ArrayLike) -> Array:
    array = np.asarray(given)
    native = array.dtype if array.dtype.isnative else array.dtype.newbyteorder("=")
    if native not in _TYPE_NUMBERS:
        raise TexqError(f"{role} is {array.dtype}; it must be uint8, uint16, float16 or float32")
    if array.ndim not in (2, 3) or array.shape[2:] > (4,) or array.shape[2:] == (0,):
        raise TexqError(f"{role} has shape {array.shape}; it must be (H, W) or (H, W, 1 to 4)")
    check_size(role, array.shape[1], array.shape[0])
    usable = array.dtype == native and has_packed_rows(array)
    return array if usable else np.ascontiguousarray(array, native)


def describe(array: Array, color: int = 0, alpha: int = 0) -> _abi.Image:
    """For an array with packed rows, which the caller keeps alive."""
    height, width, channels = (*array.shape, 1)[:3]
    kind = _TYPE_NUMBERS[array.dtype]
    pitch = array.strides[0] if height > 1 else 0
    return _abi.Image(width, height, channels, kind, color, alpha, 0, pitch, array.ctypes.data)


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
    if out.shape != shape or out.dtype != dtype:
        raise TexqError(f"out is {out.dtype} {out.shape}; it must be {np.dtype(dtype)} {shape}")
    if not out.flags.writeable:
        raise TexqError("out is read-only")
    for each in inputs:
        if np.may_share_memory(out, each):
            return np.empty(shape, dtype)
    return out if fits(out) else np.empty(shape, dtype)


def deliver(written: Array, out: Array | None) -> Array:
    if out is None or out is written:
        return written
    np.copyto(out, written)
    return out
