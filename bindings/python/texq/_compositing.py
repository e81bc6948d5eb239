from numpy.typing import ArrayLike

from ._abi import check, library
from ._arrays import Array, as_image, copy_for, deliver, describe
from ._context import Context, default_context
from ._options import Alpha, Color, named


def composite(
    image: ArrayLike,
    plate: ArrayLike,
    mask: ArrayLike | None = None,
    *,
    color: Color = "linear",
    alpha: Alpha = "straight",
    out: Array | None = None,
    context: Context | None = None,
) -> Array:
    """The image over the plate, in the plate's type. `mask` scales the image's opacity.

    `alpha` is that of whichever of the two has it, and `color` that of whichever holds integers.
    """
    top, under = as_image("image", image), as_image("plate", plate)
    shares = None if mask is None else as_image("mask", mask)
    written = copy_for(out, under, [top] if shares is None else [top, shares])

    def described(array: Array) -> bytes:
        space = named("color", color)
        return describe(array, space if array.dtype.kind == "u" else 0, named("alpha", alpha))

    through = None if shares is None else describe(shares)
    owner = context or default_context()
    check(library.texq_composite(owner, described(top), through, described(written)))
    return deliver(written, out)
