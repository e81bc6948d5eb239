"""OpenCV's maps, and the positions that it rounds to 1/32 of a pixel."""

# ruff: noqa: N802

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._abi import TexqError
from .._arrays import Array, as_array, check_size
from ._constants import CV_16SC2, CV_32FC1, CV_32FC2
from ._images import into

Planes = tuple[Array, Array]

_STEPS = 32
# Whole pixels across and down, and perhaps both of their fractions.
_FIXED_POINT = ["int16"] * 2, ["int16"] * 3, ["int16", "int16", "uint16"]
# OpenCV 4 numbers its types in another way, and its constants may be passed in.
_MAP_TYPES = {
    CV_16SC2: CV_16SC2,
    11: CV_16SC2,
    CV_32FC1: CV_32FC1,
    CV_32FC2: CV_32FC2,
    13: CV_32FC2,
}


def planes_of(map1: ArrayLike, map2: ArrayLike | None) -> Planes:
    """x and y, as float32 of one shape (H, W)."""
    maps = [as_array(each) for each in (map1, map2) if each is not None]
    maps = [each[None] if each.ndim == 1 else each for each in maps if each.size]
    planes = [p for m in maps for p in (m.transpose(2, 0, 1) if m.ndim == 3 else [m])]
    types = [plane.dtype.name for plane in planes]
    is_fixed = types in _FIXED_POINT and maps[0].shape[2:] == (2,)
    if types != ["float32"] * 2 and not is_fixed:
        given = ", ".join(f"{each.dtype} {each.shape}" for each in maps)
        raise TexqError(
            f"the maps are {given or 'empty'}; they must be two of float32 (H, W), one of float32 "
            "(H, W, 2), or CV_16SC2"
        )
    if any(plane.shape != planes[0].shape or plane.ndim != 2 for plane in planes):
        raise TexqError(f"the maps have shapes {[each.shape for each in maps]}, which differ")
    check_size("map1", planes[0].shape[1], planes[0].shape[0])
    x, y = planes[0].astype(np.float32, copy=False), planes[1].astype(np.float32, copy=False)
    if len(planes) == 3:
        x += (planes[2] & 31) * np.float32(1 / _STEPS)
        y += (planes[2] >> 5 & 31) * np.float32(1 / _STEPS)
    return x, y


def rounded(positions: Array) -> Array:
    with np.errstate(over="ignore"):
        steps: Array = np.rint(positions * np.float32(_STEPS))
    return steps * np.float32(1 / _STEPS)


def positions_of(entries: Sequence[float], size: Sequence[int], in_steps: bool = False) -> Planes:
    """Under a matrix to the source. `in_steps` rounds them as OpenCV's Lanczos filter does."""
    a, b, c, d, e, f, g, h, i = entries
    x, y = np.arange(size[0], dtype=np.float64), np.arange(size[1], dtype=np.float64)[:, None]

    def along(across: float, down: float, shift: float) -> Array:
        with np.errstate(all="ignore"):
            if in_steps and (g, h, i) == (0, 0, 1):
                exact = np.rint(across * x * 1024) + (np.rint((down * y + shift) * 1024) + 16)
                exact = np.floor(exact / 32, out=exact)
            else:
                exact = (across * x + (down * y + shift)) * (_STEPS / (g * x + (h * y + i)))
                exact = np.rint(exact, out=exact) if in_steps else exact
            found: Array = exact.astype(np.float32)
        return found * np.float32(1 / _STEPS)

    return along(a, b, c), along(d, e, f)


def convertMaps(
    map1: ArrayLike,
    map2: ArrayLike | None,
    dstmap1type: int,
    dstmap1: Array | None = None,
    dstmap2: Array | None = None,
    nninterpolation: bool = False,
) -> tuple[Array, Array | None]:
    x, y = planes_of(map1, map2)
    if dstmap1type <= 0:
        dstmap1type = CV_32FC2 if as_array(map1).dtype == np.int16 else CV_16SC2
    if dstmap1type not in _MAP_TYPES:
        raise TexqError(f"dstmap1type is {dstmap1type}; choose CV_16SC2, CV_32FC1 or CV_32FC2")
    first: Array = np.dstack([x, y])
    second: Array | None = None
    if _MAP_TYPES[dstmap1type] == CV_32FC1:
        first, second = x.copy(), y.copy()
    elif _MAP_TYPES[dstmap1type] == CV_16SC2:
        near = np.nan_to_num(first, nan=2**20).clip(-(2**20), 2**20)
        steps = np.rint(near if nninterpolation else near * _STEPS).astype(np.int32)
        if not nninterpolation:
            second = (steps[..., 1] % _STEPS * _STEPS + steps[..., 0] % _STEPS).astype(np.uint16)
            steps //= _STEPS
        first = steps.clip(-(2**15), 2**15 - 1).astype(np.int16)
    return into(dstmap1, first), None if second is None else into(dstmap2, second)
