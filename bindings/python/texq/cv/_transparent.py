"""BORDER_TRANSPARENT, under which what lies outside the source leaves `dst` showing."""

from typing import Any

import numpy as np

from .._arrays import Array
from .._compositing import composite
from .._options import Address, Filter
from .._sampling import sample
from ._maps import Planes

_AS_OPENCV: dict[str, Any] = {"texels": True, "corner_aligned": True, "nan_outside": True}
_REACH = {"bilinear": 1, "opencv-cubic": 2}


def _blended(image: Array, method: Filter, x: Array, y: Array, under: Array) -> Array:
    """Each tap outside the source takes the pixel's own value."""
    options: dict[str, Any] = {**_AS_OPENCV, "filter": method, "address": "border"}
    inside = sample(image.astype(np.float32), x, y, **options).reshape(len(x), -1)
    share = sample(np.ones(image.shape[:2], np.float32), x, y, **options)
    layer = np.stack(np.broadcast_arrays(inside, share[:, None]), axis=-1)
    plate = under.astype(np.float32).reshape(inside.shape)
    laid = np.empty_like(plate)
    for first in range(0, len(x), 1 << 16):
        rows = slice(first, first + (1 << 16))
        composite(layer[rows], plate[rows], alpha="premultiplied", out=laid[rows])
    if image.dtype.kind != "f":
        laid = np.rint(laid).clip(np.iinfo(image.dtype).min, np.iinfo(image.dtype).max)
    return laid.reshape(under.shape)


def draw_onto(image: Array, method: Filter, maps: Planes, dst: Array | None) -> Array:
    x, y = maps
    height, width = image.shape[:2]
    if dst is None:
        dst = np.zeros(x.shape + image.shape[2:], image.dtype)

    def within(before: float, after: float) -> Array:
        found: Array = (x >= -before) & (x < width + after) & (y >= -before) & (y < height + after)
        return found

    address: Address = "mirror-101" if method == "opencv-lanczos4" else "clamp"
    drawn = sample(image, x, y, filter=method, address=address, **_AS_OPENCV)
    if reach := _REACH.get(method):
        whole = within(1 - reach, -reach)
        edge = within(reach, reach - 1) & ~whole
        if edge.any():
            dst[edge] = _blended(image, method, x[edge], y[edge], dst[edge])
    else:
        whole = within(0.5, -0.5) if method == "nearest" else within(0, 0)
    np.copyto(dst, drawn, where=whole.reshape(whole.shape + (1,) * (dst.ndim - 2)))
    return dst
