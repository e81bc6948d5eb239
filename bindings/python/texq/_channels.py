"""Packing, filling and measuring the channels of a texture that is being baked."""

from collections.abc import Collection, Sequence
from ctypes import byref
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _header
from ._abi import TexqError, check, int32, library
from ._arrays import Array, as_image, copy_for, deliver, describe
from ._context import Context, default_context
from ._options import Address, Color, address_modes, named


def pack_channels(
    channels: Sequence[ArrayLike | float],
    *,
    invert: Collection[int] = (),
    dtype: DTypeLike | None = None,
    context: Context | None = None,
) -> Array:
    """An image from 1 to 4 channels, each a picture of one channel or a constant from 0 to 1.

    Integers are scaled to `dtype`, by default the first picture's. The channels that `invert`
    numbers become 1 minus their value, as in a normal map whose green points the other way.
    """
    pictures = {
        place: as_image(f"channel {place}", given)
        for place, given in enumerate(channels)
        if np.ndim(given) > 0
    }
    if not pictures or not set(invert) <= set(range(len(channels))):
        raise TexqError("channels needs a picture, and invert must count among them from 0")
    first = next(iter(pictures.values()))
    shape = *first.shape[:2], len(channels)
    packed = as_image("the result", np.empty(shape, first.dtype if dtype is None else dtype))
    for place, given in enumerate(channels):
        picture = pictures.get(place)
        if picture is not None and picture.shape[2:] not in ((), (1,)):
            raise TexqError(f"channel {place} has shape {picture.shape}; it must be (H, W)")
        scale, offset = 1.0, np.asarray(given, float).item() if picture is None else 0.0
        if place in invert:
            scale, offset = -1.0, 1 - offset
        source = None if picture is None else describe(picture)
        owner = context or default_context()
        check(library.texq_copy_channel(owner, source, 0, scale, offset, describe(packed), place))
    return packed


def copy_channel(
    source: ArrayLike,
    channel: int,
    image: ArrayLike,
    to: int,
    *,
    scale: float = 1,
    offset: float = 0,
    out: Array | None = None,
    context: Context | None = None,
) -> Array:
    """The image, with its channel `to` set to offset + scale * that channel of `source`.

    Integers count from 0 to 1.
    """
    picture = as_image("source", source)
    written = copy_for(out, as_image("image", image), [picture])
    taken = describe(picture), int32("channel", channel), scale, offset
    owner = context or default_context()
    check(library.texq_copy_channel(owner, *taken, describe(written), int32("to", to)))
    return deliver(written, out)


def bleed(
    image: ArrayLike,
    *,
    color: Color = "linear",
    address: Address | tuple[Address, Address] = "clamp",
    out: Array | None = None,
    context: Context | None = None,
) -> Array:
    """The image, whose alpha is straight, with nearby colour in each texel that is clear."""
    written = copy_for(out, as_image("image", image))
    options = _header.BleedOptions(*address_modes(address))
    described = describe(written, named("color", color), named("alpha", "straight"))
    check(library.texq_bleed(context or default_context(), described, byref(options)))
    return deliver(written, out)


class Measures(NamedTuple):
    """Each has a value for each channel, with integers scaled to the range from 0 to 1."""

    least: Array
    most: Array
    mean_squared_error: Array


def measure(
    image: ArrayLike, other: ArrayLike | None = None, *, context: Context | None = None
) -> Measures:
    """The range of the image's finite values, and how far they are from those of `other`."""
    first = as_image("image", image)
    second = None if other is None else as_image("other", other)
    found = _header.Measures()
    owner = context or default_context()
    compared = None if second is None else describe(second)
    check(library.texq_measure(owner, describe(first), compared, byref(found)))
    return Measures(
        *(np.array(getattr(found, name)[: found.channels]) for name in Measures._fields)
    )
