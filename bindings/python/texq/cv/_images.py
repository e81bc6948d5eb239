"""OpenCV's ways with `src` and `dst`."""

from numpy.typing import ArrayLike

from .._abi import TexqError
from .._arrays import Array, as_array


def image_of(src: ArrayLike) -> Array:
    """A lone channel loses its axis, and an array with one axis is a row."""
    image = as_array(src)
    if not 1 <= image.ndim <= 3:
        raise TexqError(f"src has shape {image.shape}; it must be (H, W) or (H, W, C)")
    if image.ndim == 1:
        return image[None]
    return image[..., 0] if image.shape[2:] == (1,) else image


def reusable(dst: Array | None, image: Array, rows_and_columns: tuple[int, ...]) -> Array | None:
    """A view of `dst`, unless it has another size or type. OpenCV passes over such a one too."""
    if dst is None:
        return None
    view = as_array(dst)
    view = view[..., 0] if view.shape[2:] == (1,) else view
    fits = view.dtype == image.dtype and view.shape == rows_and_columns + image.shape[2:]
    return view if fits else None


def returned(drawn: Array, out: Array | None, dst: Array | None) -> Array:
    return drawn if out is None or dst is None else dst
