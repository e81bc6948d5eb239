"""Drop-ins for OpenCV's warps: its arguments, flag values, pixel centres and border modes."""

# ruff: noqa: N802, N803

import functools
from collections.abc import Sequence
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from . import _options
from ._abi import TexqError
from ._arrays import Array, as_image, check_size
from ._drawing import entries_of, warp_options, warp_through
from ._options import Address, Filter
from ._sampling import sample_at
from ._texture import View

INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, INTER_LANCZOS4 = range(5)
WARP_FILL_OUTLIERS, WARP_INVERSE_MAP, WARP_RELATIVE_MAP = 8, 16, 32
BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_REFLECT_101 = range(5)
BORDER_TRANSPARENT = 5
BORDER_DEFAULT = BORDER_REFLECT101 = BORDER_REFLECT_101

# OpenCV's warps take INTER_AREA for INTER_LINEAR too.
_FILTERS: dict[int, Filter] = {
    INTER_NEAREST: "nearest",
    INTER_LINEAR: "bilinear",
    INTER_AREA: "bilinear",
}
_ADDRESSES: dict[int, Address] = {
    BORDER_CONSTANT: "border",
    BORDER_REPLICATE: "clamp",
    BORDER_REFLECT: "mirror",
    BORDER_WRAP: "wrap",
    BORDER_REFLECT_101: "mirror-101",
}
_REFUSED_FILTERS = {
    INTER_CUBIC: "INTER_CUBIC",
    INTER_LANCZOS4: "INTER_LANCZOS4",
    5: "INTER_LINEAR_EXACT",
    6: "INTER_NEAREST_EXACT",
}

Scalar = float | Sequence[float]


_DIRECTIONS = warp_options(False, (0, 0), "both"), warp_options(True, (0, 0), "both")


def _sampler(flags: int, borderMode: int, for_map: bool, border: Scalar = 0) -> bytes:
    if flags & WARP_RELATIVE_MAP:
        raise TexqError("WARP_RELATIVE_MAP is not supported")
    method = flags & ~(WARP_FILL_OUTLIERS | WARP_INVERSE_MAP)
    if method not in _FILTERS:
        name = _REFUSED_FILTERS.get(method, f"the flag value {flags}")
        raise TexqError(f"{name} is not supported; use INTER_NEAREST or INTER_LINEAR")
    if borderMode not in _ADDRESSES:
        name = (
            "BORDER_TRANSPARENT" if borderMode == BORDER_TRANSPARENT else f"borderMode {borderMode}"
        )
        raise TexqError(f"{name} is not supported")
    options = {"filter": _FILTERS[method], "address": _ADDRESSES[borderMode], "border": border}
    units = {"texels": for_map, "corner_aligned": for_map}
    return _options.sampler(options | units | {"nan_outside": borderMode == BORDER_CONSTANT})


_sampler_with_no_border = functools.cache(_sampler)


def _prepare(
    src: ArrayLike, flags: int, borderMode: int, borderValue: Scalar, for_map: bool
) -> tuple[Array, bytes]:
    image = as_image("src", src)
    if image.shape[2:] == (1,):
        image = image[..., 0]
    if type(borderValue) is type(flags) is type(borderMode) is int and borderValue == 0:
        return image, _sampler_with_no_border(flags, borderMode, for_map)
    border = np.atleast_1d(np.asarray(borderValue, float))
    if image.dtype.kind == "u":
        border = np.clip(np.rint(border), 0, np.iinfo(image.dtype).max)
    return image, _sampler(index(flags), index(borderMode), for_map, border.tolist())


def _reusable(dst: Array | None, image: Array, rows_and_columns: tuple[int, ...]) -> Array | None:
    """As in OpenCV, a `dst` of another size or type is passed over."""
    fits = (
        dst is not None
        and dst.dtype == image.dtype
        and dst.shape == rows_and_columns + image.shape[2:]
    )
    return dst if fits else None


def _warp(
    src: ArrayLike,
    M: ArrayLike,
    rows: int,
    dsize: Sequence[int] | None,
    dst: Array | None,
    flags: int,
    borderMode: int,
    borderValue: Scalar,
) -> Array:
    if np.shape(M) != (rows, 3):
        raise TexqError(f"M has shape {np.shape(M)}; it must be {rows}x3")
    image, sampler = _prepare(src, flags, borderMode, borderValue, False)
    width, height = image.shape[1::-1] if dsize is None or 0 in dsize else dsize
    # Moves the pixel centres by a half, without a matrix product, whose last bits vary by machine.
    a, b, c, d, e, f, g, h, i = entries_of(M)
    c, f, i = c - (a + b) / 2, f - (d + e) / 2, i - (g + h) / 2
    entries = a + g / 2, b + h / 2, c + i / 2, d + g / 2, e + h / 2, f + i / 2, g, h, i
    region = _DIRECTIONS[bool(flags & WARP_INVERSE_MAP)]
    out = _reusable(dst, image, (height, width))
    with View(image) as texture:
        return warp_through(texture, sampler, entries, region, (width, height), "texel", out)


def warpAffine(
    src: ArrayLike,
    M: ArrayLike,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Scalar = 0,
    hint: int = 0,
) -> Array:
    """`hint` only allows approximations, so it changes nothing here."""
    return _warp(src, M, 2, dsize, dst, flags, borderMode, borderValue)


def warpPerspective(
    src: ArrayLike,
    M: ArrayLike,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Scalar = 0,
    hint: int = 0,
) -> Array:
    """Draws both sides of the horizon, as OpenCV does."""
    return _warp(src, M, 3, dsize, dst, flags, borderMode, borderValue)


def _planes_of(map1: ArrayLike, map2: ArrayLike | None) -> list[Array]:
    planes: list[Array] = []
    maps = [np.asarray(each) for each in (map1, map2) if each is not None]
    for each in maps:
        if each.size and each.dtype != np.float32:
            name = "CV_16SC2" if each.dtype == np.int16 else each.dtype
            raise TexqError(f"{name} maps are not supported; use float32")
        if each.size:
            planes.extend(each.transpose(2, 0, 1) if each.ndim == 3 else [each])
    if len(planes) != 2 or planes[0].shape != planes[1].shape or planes[0].ndim != 2:
        shapes = [each.shape for each in maps if each.size]
        raise TexqError(
            f"the maps have shapes {shapes}; they must be two of (H, W), or one (H, W, 2)"
        )
    return planes


def remap(
    src: ArrayLike,
    map1: ArrayLike,
    map2: ArrayLike | None,
    interpolation: int,
    dst: Array | None = None,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Scalar = 0,
    hint: int = 0,
) -> Array:
    """The maps are float32: x and y apart, or both in `map1`."""
    image, sampler = _prepare(src, interpolation, borderMode, borderValue, True)
    x, y = _planes_of(map1, map2)
    check_size("map1", x.shape[1], x.shape[0])
    with View(image) as texture:
        return sample_at(texture, sampler, x, y, _reusable(dst, image, x.shape))
