"""OpenCV's ways with `src` and `dst`."""

from numpy.typing import ArrayLike

from .._abi import TexqError
from .._arrays import Array, as_array


def image_of(src: ArrayLike) -> Array:
    """A lone channel loses its axis, and an array with one axis is a row."""
    image = as_array(src)
    shape = image.shape
    if len(shape) == 3:
        return image[..., 0] if shape[2] == 1 else image
    if len(shape) not in (1, 2):
        raise TexqError(f"src has shape {shape}; it must be (H, W) or (H, W, C)")
    return image if len(shape) == 2 else image[None]


def reusable(dst: Array | None, image: Array, rows_and_columns: tuple[int, ...]) -> Array | None:
    """A view of `dst`, unless it has another size or type. OpenCV passes over such a one too."""
    if dst is None:
        return None
    view = as_array(dst)
    wanted = rows_and_columns + image.shape[2:]
    if view.dtype != image.dtype:
        return None
    if view.shape == wanted:
        return view
    return view[..., 0] if image.ndim == 2 and view.shape == (*wanted, 1) else None


def returned(drawn: Array, out: Array | None, dst: Array | None) -> Array:
    return drawn if out is None or dst is None else dst


def into(given: Array | None, made: Array) -> Array:
    """Fills an output argument, unless it has another shape or type."""
    if given is None or (given.shape, given.dtype) != (made.shape, made.dtype):
        return made
    given[...] = made
    return given
