"""Where a cube's faces lie in an array."""

from typing import Literal, cast, get_args

import numpy as np
from numpy.typing import ArrayLike

from ._abi import TexqError, check, library
from ._arrays import Array, as_array, as_image, check_size, describe
from ._context import default_context
from ._options import named

# A name's place is its value in texq.h, but "faces" is a column with the shape (6, N, N, C).
Layout = Literal["column", "strip", "3x2", "cross", "vertical-cross", "eac", "exr", "faces"]
_LAYOUTS = get_args(Layout)
_GRIDS = (1, 6), (6, 1), (3, 2), (4, 3), (3, 4), (3, 2), (1, 6), (1, 6)


def refuse_grey_faces(array: Array) -> None:
    """They would be read as a picture of six rows, with many channels."""
    if array.ndim == 3 and len(array) == 6 and array.shape[1] == array.shape[2] > 4:
        raise TexqError(f"image has shape {array.shape}; grey faces need a last axis of 1")


def as_column(given: ArrayLike) -> Array:
    """An image, from one or from a stack with the shape (N, H, W, C)."""
    array = as_array(given)
    refuse_grey_faces(array)
    if array.ndim == 4:
        array = array.reshape(len(array) * array.shape[1], *array.shape[2:])
    return as_image("image", array)


def layout_of(width: int, height: int) -> Layout:
    for layout, (columns, rows) in zip(_LAYOUTS, _GRIDS, strict=True):
        if width * rows == height * columns:
            return cast(Layout, layout)
    raise TexqError(f"the cube is {width}x{height}; it must be 1x6, 6x1, 3x2, 4x3 or 3x4 squares")


def for_projection(layout: Layout, projection: str) -> Layout:
    return "eac" if (layout, projection) == ("3x2", "eac") else layout


def grid_of(layout: Layout) -> tuple[int, int]:
    return _GRIDS[named("layout", layout, _LAYOUTS)]


def arrange_cube(
    image: ArrayLike, layout: Layout = "faces", *, from_layout: Layout | None = None
) -> Array:
    """The same faces in another layout. By default, the image's shape shows its own."""
    source = as_column(image)
    height, width = source.shape[:2]
    own = from_layout or layout_of(width, height)
    side = max(1, width // grid_of(own)[0])
    columns, rows = grid_of(layout)
    check_size("the result", columns * side, rows * side)
    made = np.empty((rows * side, columns * side, *source.shape[2:]), source.dtype)
    first, second = (0 if each == "faces" else _LAYOUTS.index(each) for each in (own, layout))
    check(
        library.texq_arrange_cube(
            default_context(), describe(source), first, describe(made), second
        )
    )
    return made.reshape(6, side, side, -1) if layout == "faces" else made
