# ruff: noqa: N802, N803

import functools
from collections.abc import Callable, Mapping, Sequence
from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _options
from .._abi import TexqError
from .._arrays import Array, as_array, as_image, check_size
from .._drawing import entries_of, warp_options, warp_through
from .._layers import Layers, is_texture
from .._options import Address, Filter
from .._sampling import sample_at
from .._texture import View
from . import _constants as cv
from ._images import image_of, returned, reusable
from ._maps import Planes, planes_of, positions_of, rounded
from ._matrices import inverted
from ._transparent import draw_onto

Scalar = float | Sequence[float] | None
# Takes a texture, a sampler and an `out`.
Call = Callable[[View, bytes, Array | None], Array]

# OpenCV's warps take INTER_AREA for INTER_LINEAR too.
_FILTERS: dict[int, Filter] = {
    cv.INTER_NEAREST: "nearest",
    cv.INTER_LINEAR: "bilinear",
    cv.INTER_CUBIC: "opencv-cubic",
    cv.INTER_AREA: "bilinear",
    cv.INTER_LANCZOS4: "opencv-lanczos4",
}
_ADDRESSES: dict[int, Address] = {
    cv.BORDER_CONSTANT: "border",
    cv.BORDER_REPLICATE: "clamp",
    cv.BORDER_REFLECT: "mirror",
    cv.BORDER_WRAP: "wrap",
    cv.BORDER_REFLECT_101: "mirror-101",
    cv.BORDER_TRANSPARENT: "border",
}
_FOR_RESIZE = {
    cv.INTER_LINEAR_EXACT: "INTER_LINEAR_EXACT",
    cv.INTER_NEAREST_EXACT: "INTER_NEAREST_EXACT",
}
_DIRECTIONS = warp_options(False, (0, 0), "both"), warp_options(True, (0, 0), "both")


class _Sampling:
    """What the flags and the border mode ask for."""

    def __init__(self, flags: int, borderMode: int) -> None:
        if flags & cv.WARP_RELATIVE_MAP:
            raise TexqError("WARP_RELATIVE_MAP is not supported")
        method = flags & ~(cv.WARP_FILL_OUTLIERS | cv.WARP_INVERSE_MAP)
        if method not in _FILTERS:
            name = _FOR_RESIZE.get(method, f"the flag value {flags}")
            raise TexqError(f"{name} is not supported in a warp")
        # An array has nothing round it to be isolated from.
        mode = borderMode & ~cv.BORDER_ISOLATED
        if mode not in _ADDRESSES:
            raise TexqError(f"borderMode {borderMode} is not supported")
        self.filter = _FILTERS[method]
        self.is_inverse = bool(flags & cv.WARP_INVERSE_MAP)
        self.is_transparent = mode == cv.BORDER_TRANSPARENT
        self.in_steps = method == cv.INTER_LANCZOS4
        address = _ADDRESSES[mode]
        self.has_border = address == "border"
        plain = {"filter": self.filter, "address": address, "nan_outside": self.has_border}
        # For a matrix, and for maps.
        self.options = plain, plain | {"texels": True, "corner_aligned": True}
        self.samplers = tuple(map(_options.sampler, self.options))


_sampling = functools.cache(_Sampling)


def _border_for(image: Array, borderValue: Scalar) -> list[float]:
    """Four values, which repeat over any more channels."""
    given = np.atleast_1d(np.asarray(0 if borderValue is None else borderValue, float))
    if given.ndim > 1 or given.size > 4:
        raise TexqError(f"borderValue has {given.size} values; it may have at most 4")
    values = np.resize(np.concatenate([given, np.zeros(4 - given.size)]), (*image.shape, 1)[2])
    if image.dtype.kind not in "iu":
        return list((values != 0 if image.dtype.kind == "b" else values).tolist())
    limits = np.iinfo(image.dtype)
    whole = np.rint(np.nan_to_num(values)).tolist()
    return [min(max(int(value), limits.min), limits.max) for value in whole]


def _draw(
    image: Array, how: _Sampling, for_map: bool, borderValue: Scalar, out: Array | None, call: Call
) -> Array:
    if is_texture(image) and type(borderValue) is int and borderValue == 0:
        with View(as_image("src", image)) as texture:
            return call(texture, how.samplers[for_map], out)

    def draw(texels: Array, options: Mapping[str, Any], to: Array | None = None) -> Array:
        with View(as_image("src", texels)) as texture:
            return call(texture, _options.sampler(options), to)

    options = how.options[for_map] | {"border": _border_for(image, borderValue)}
    if is_texture(image):
        return draw(image, options, out)
    layers = Layers(image, options, how.filter == "nearest")
    return layers.join(layers.draw(draw, "border"), out)


def _remap(
    image: Array, how: _Sampling, maps: Planes, borderValue: Scalar, out: Array | None
) -> Array:
    if how.is_transparent:
        return draw_onto(image, how.filter, maps, out)
    if how.in_steps and how.has_border and 1 in image.shape[:2]:
        # Positions stop at three times a side, from where these taps would still reach one texel.
        height, width = image.shape[:2]
        wider = np.empty((height + 1, width + 1, *image.shape[2:]), image.dtype)
        wider[...] = _border_for(image, borderValue)
        wider[:height, :width] = image
        image = wider
    return _draw(
        image, how, True, borderValue, out, lambda view, bits, to: sample_at(view, bits, *maps, to)
    )


def _warp(
    src: ArrayLike,
    M: ArrayLike,
    rows: int,
    dsize: Sequence[int] | None,
    dst: Array | None,
    flags: int | None,
    borderMode: int | None,
    borderValue: Scalar,
) -> Array:
    matrix = as_array(M)
    if matrix.shape != (rows, 3):
        raise TexqError(f"M has shape {matrix.shape}; it must be {rows}x3")
    image = image_of(src)
    how = _sampling(cv.INTER_LINEAR if flags is None else index(flags), index(borderMode or 0))
    width, height = image.shape[1::-1] if dsize is None or min(dsize) <= 0 else dsize
    out = reusable(dst, image, (height, width))
    a, b, c, d, e, f, g, h, i = given = entries_of(matrix)
    if how.in_steps or how.is_transparent:
        check_size("the result", width, height)
        inverse = inverted(given)
        if not np.isfinite(given).all() or not any(inverse[:6]):
            raise TexqError("M is singular, or holds a value that is not finite")
        to_source = given if how.is_inverse else inverse
        maps = positions_of(to_source, (index(width), index(height)), how.in_steps)
        return returned(_remap(image, how, maps, borderValue, out), out, dst)
    # Moves the pixel centres by a half, without a matrix product, whose last bits vary by machine.
    c, f, i = c - (a + b) / 2, f - (d + e) / 2, i - (g + h) / 2
    entries = a + g / 2, b + h / 2, c + i / 2, d + g / 2, e + h / 2, f + i / 2, g, h, i
    region = _DIRECTIONS[how.is_inverse]

    # The quotes spare every call the building of a union.
    def call(view: View, sampler: bytes, to: "Array | None") -> Array:
        return warp_through(view, sampler, entries, region, (width, height), "texel", to)

    return returned(_draw(image, how, False, borderValue, out, call), out, dst)


def warpAffine(
    src: ArrayLike,
    M: ArrayLike,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int | None = cv.INTER_LINEAR,
    borderMode: int | None = cv.BORDER_CONSTANT,
    borderValue: Scalar = 0,
    hint: int | None = 0,
) -> Array:
    """`hint` only allows approximations, so it changes nothing here."""
    return _warp(src, M, 2, dsize, dst, flags, borderMode, borderValue)


def warpPerspective(
    src: ArrayLike,
    M: ArrayLike,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int | None = cv.INTER_LINEAR,
    borderMode: int | None = cv.BORDER_CONSTANT,
    borderValue: Scalar = 0,
    hint: int | None = 0,
) -> Array:
    """Draws both sides of the horizon, as OpenCV does."""
    return _warp(src, M, 3, dsize, dst, flags, borderMode, borderValue)


def remap(
    src: ArrayLike,
    map1: ArrayLike,
    map2: ArrayLike | None,
    interpolation: int | None,
    dst: Array | None = None,
    borderMode: int | None = cv.BORDER_CONSTANT,
    borderValue: Scalar = 0,
    hint: int | None = 0,
) -> Array:
    """The maps are float32, with x and y apart or both in `map1`, or else CV_16SC2."""
    image = image_of(src)
    how = _sampling(index(interpolation or 0), index(borderMode or 0))
    x, y = planes_of(map1, map2)
    out = reusable(dst, image, x.shape)
    maps = (rounded(x), rounded(y)) if how.in_steps else (x, y)
    return returned(_remap(image, how, maps, borderValue, out), out, dst)
