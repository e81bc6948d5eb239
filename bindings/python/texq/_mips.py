import ctypes
from collections.abc import Sequence
from ctypes import byref
from typing import Unpack

from numpy.typing import ArrayLike

from . import _options
from ._abi import TexqError, check, library
from ._arrays import Array, as_array, as_image, deliver, describe, workspace
from ._context import Context, default_context
from ._layers import Layers, is_texture
from ._options import MipArguments, named
from ._texture import level_shape


def mips(
    image: ArrayLike,
    *,
    out: Sequence[Array] | None = None,
    context: Context | None = None,
    **options: Unpack[MipArguments],
) -> list[Array]:
    """The chain, with the image itself first. `out` has an array for each level after that one."""
    array = as_array(image)
    layers = None if is_texture(array) else Layers(array, options, False)
    base = array if layers else as_image("image", array)
    settings = _options.mip_options({**options, "border": 0} if layers else options)
    whole = max(base.shape[:2]).bit_length()
    count = min(whole, max(1, settings.levels or whole))
    targets: Sequence[Array | None] = [None] * (count - 1) if out is None else out
    if len(targets) != count - 1:
        raise TexqError(f"out has {len(targets)} arrays, for {count - 1} levels")
    if layers:
        if settings.coverage or settings.normals:
            raise TexqError("coverage and normals need up to 4 channels that are not int16")
        chains = layers.draw(lambda part, own: mips(part, context=context, **own), "clamp")
        levels = list(zip(*chains, strict=True))[1:]
        return [base, *map(layers.join, map(list, levels), targets)]
    written = [base]
    for level, target in enumerate(targets, 1):
        written.append(workspace(target, level_shape(base.shape, level), base.dtype, written))
    meaning = (
        named("color", options.get("color")),
        named("alpha", options.get("alpha")),
    )
    pointers = (ctypes.c_char_p * count)(*(describe(each, *meaning) for each in written))
    check(library.texq_reduce(context or default_context(), pointers, count, byref(settings)))
    return [base, *map(deliver, written[1:], targets)]
