"""Changing the format of texels, and finding and mending those that are not finite."""

from ctypes import byref
from typing import NamedTuple

from numpy.typing import ArrayLike, DTypeLike

from . import _header
from ._abi import check, library
from ._arrays import Array, as_array, as_image, copy_for, deliver, describe, workspace
from ._context import Context, default_context
from ._options import Alpha, Color, named


def convert(
    image: ArrayLike,
    dtype: DTypeLike | None = None,
    *,
    color: Color = "linear",
    alpha: Alpha = "data",
    to_color: Color | None = None,
    to_alpha: Alpha | None = None,
    out: Array | None = None,
    context: Context | None = None,
) -> Array:
    """The image in another type, colour space or alpha mode, with integers scaled to 0..1.

    Whatever is not given stays as it is, except that floats are always linear.
    """
    source = as_image("image", image)
    if dtype is None:
        dtype = source.dtype if out is None else as_array(out).dtype
    written = as_image("the result", workspace(out, source.shape, dtype, [source]))
    to_color = to_color or (color if written.dtype.kind == "u" else "linear")
    before = describe(source, named("color", color), named("alpha", alpha))
    after = describe(written, named("color", to_color), named("alpha", to_alpha or alpha))
    check(library.texq_convert(context or default_context(), before, after))
    return deliver(written, out)


class Nonfinite(NamedTuple):
    """How many channel values are NaN or infinite, and where the first is in reading order."""

    total: int
    x: int
    y: int
    channel: int


def find_nonfinite(image: ArrayLike, *, context: Context | None = None) -> Nonfinite | None:
    """None if every value is finite."""
    source, found = as_image("image", image), _header.Nonfinite()
    check(library.texq_find_nonfinite(context or default_context(), describe(source), byref(found)))
    return Nonfinite(found.count, found.x, found.y, found.channel) if found.count else None


def fix_nonfinite(
    image: ArrayLike, *, out: Array | None = None, context: Context | None = None
) -> Array:
    """The image, with the mean of its finite neighbours in place of each NaN and infinity."""
    written = copy_for(out, as_image("image", image))
    check(library.texq_fix_nonfinite(context or default_context(), describe(written)))
    return deliver(written, out)
