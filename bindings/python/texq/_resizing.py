from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from numpy.typing import ArrayLike

from . import _options
from ._abi import TexqError, check, library
from ._arrays import Array, as_array, as_image, deliver, describe, result_size, workspace
from ._context import Context, default_context
from ._layers import Layers, is_texture
from ._options import ResizeArguments, Result, named
from ._texture import Texture


def resize(
    image: ArrayLike,
    size: Sequence[int] | None = None,
    *,
    result: Result = "texel",
    out: Array | None = None,
    context: Context | None = None,
    **options: Unpack[ResizeArguments],
) -> Array:
    """Stretches the image to `size`, (width, height), or else to that of `out`. By default sharp.

    `origin` is where the result's top-left corner lies in the image, and `step` is the texels to a
    pixel. Both are (across, down).
    """
    if result not in ("texel", "float"):
        raise TexqError(f"result is {result!r}; choose from texel, float")
    if size is None and out is not None:
        size = as_array(out).shape[1::-1]
    width, height = result_size(size)

    def draw(texels: Array, given: Mapping[str, Any], to: Array | None = None) -> Array:
        source = as_image("image", texels)
        color, alpha = named("color", given.get("color")), named("alpha", given.get("alpha"))
        dtype = source.dtype if result == "texel" else "float32"
        written = workspace(to, (height, width, *source.shape[2:]), dtype, [source])
        check(
            library.texq_resize(
                context or default_context(),
                describe(source, color, alpha),
                _options.resize_options(given),
                describe(written, color if result == "texel" else 0, alpha),
            )
        )
        return deliver(written, to)

    if isinstance(image, Texture):
        raise TexqError("image is a Texture; resize takes an array, such as its level(0)")
    array = as_array(image)
    if is_texture(array):
        return draw(array, options, out)
    if options.get("coverage") or named("normals", options.get("normals")):
        raise TexqError("coverage and normals need up to 4 channels that are not int16")
    layers = Layers(array, options, str(options.get("kernel")).endswith("nearest"))
    return layers.join(layers.draw(draw, "clamp"), out, result)
