from collections.abc import Sequence
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from .. import _resizing
from .._abi import TexqError
from .._arrays import Array, check_size
from .._header import MAX_SIDE
from .._options import ResizeKernel
from . import _constants as cv
from ._images import image_of, returned, reusable

_KERNELS: dict[int, ResizeKernel] = {
    cv.INTER_NEAREST: "opencv-nearest",
    cv.INTER_LINEAR: "opencv-linear",
    cv.INTER_LINEAR_EXACT: "opencv-linear",
    cv.INTER_CUBIC: "opencv-cubic",
    cv.INTER_AREA: "opencv-area",
    cv.INTER_LANCZOS4: "opencv-lanczos4",
}


def _exactly_nearest(texels: int, pixels: int) -> Array:
    """OpenCV adds up its steps, as Pillow does, and their rounding settles each tie."""
    steps = np.full(pixels, texels / pixels)
    steps[0] /= 2
    return steps.cumsum().astype(np.intp)


def resize(
    src: ArrayLike,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    fx: float | None = 0,
    fy: float | None = 0,
    interpolation: int | None = cv.INTER_LINEAR,
) -> Array:
    image = image_of(src)
    rows, columns = image.shape[:2]
    check_size("src", columns, rows)
    method = cv.INTER_LINEAR if interpolation is None else index(interpolation)
    if method not in _KERNELS and method != cv.INTER_NEAREST_EXACT:
        raise TexqError(f"interpolation is {method}, which is no INTER_ value")
    if dsize is not None and len(dsize) and min(dsize) > 0:
        width, height = map(index, dsize)
        fx, fy = width / columns, height / rows
    elif fx and fy and 0 < fx <= MAX_SIDE and 0 < fy <= MAX_SIDE:
        width, height = round(columns * float(fx)), round(rows * float(fy))
    else:
        raise TexqError(f"there is no dsize, and fx is {fx} and fy {fy}; both must be above 0")
    check_size("the result", width, height)
    out = reusable(dst, image, (height, width))
    if method == cv.INTER_NEAREST_EXACT:
        lines = image.take(_exactly_nearest(rows, height), 0, mode="clip")
        drawn = lines.take(_exactly_nearest(columns, width), 1, out, mode="clip")
        return returned(drawn, out, dst)
    # OpenCV copies an image that keeps its size, whatever the factors.
    step = (1, 1) if (width, height) == (columns, rows) else (1 / float(fx), 1 / float(fy))
    drawn = _resizing.resize(image, (width, height), kernel=_KERNELS[method], step=step, out=out)
    return returned(drawn, out, dst)
