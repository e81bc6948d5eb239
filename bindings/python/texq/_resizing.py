from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from . import _header, _options
from ._abi import TexqError, check, library
from ._arrays import (
    Array,
    as_array,
    as_image,
    check_sides,
    deliver,
    describe,
    region_of,
    result_size,
    workspace,
)
from ._context import Context, default_context
from ._drawing import draw_into
from ._layers import Layers, is_texture
from ._options import ResizeArguments, Result, named
from ._texture import Source, Texture, texture_of


def _aim_at_region(
    options: _header.ResizeOptions,
    region: tuple[int, int, int, int],
    size: Sequence[int] | None,
    source: tuple[int, ...],
) -> None:
    if size is None or len(size) != 2:
        raise TexqError(f"size is {size}; a region needs that of the whole, (width, height)")
    check_sides("the result", *size)
    if options.coverage:
        raise TexqError("coverage is the whole result's, so it takes no region")
    options.left, options.top = region[:2]
    for axis, (pixels, texels) in enumerate(zip(size, source[1::-1], strict=True)):
        if not 0 <= region[axis] <= pixels - region[2 + axis]:
            raise TexqError(f"region is {region}, which is not inside {size[0]}x{size[1]}")
        options.step[axis] = options.step[axis] or texels / pixels


def resize(
    image: Source,
    size: Sequence[int] | None = None,
    *,
    region: Sequence[int] | None = None,
    result: Result = "texel",
    out: Array | None = None,
    context: Context | None = None,
    **options: Unpack[ResizeArguments],
) -> Array:
    """Stretches the image to `size`, (width, height), or else to that of `out`. By default sharp.

    `origin` is where the result's top-left corner lies in the image, and `step` is the texels to a
    pixel. Both are (across, down). A `region`, (left, top, width, height), has the bytes of that
    crop of the result.
    """
    if result not in ("texel", "float"):
        raise TexqError(f"result is {result!r}; choose from texel, float")
    if size is None and out is not None and region is None:
        size = as_array(out).shape[1::-1]
    left, top, (width, height) = (0, 0, result_size(size)) if region is None else region_of(region)

    def settings(given: Mapping[str, Any], shape: tuple[int, ...]) -> bytes:
        made = _options.resize_options(given)
        if region is not None:
            _aim_at_region(made, (left, top, width, height), size, shape)
        return bytes(made)

    def draw(texels: Array, given: Mapping[str, Any], to: Array | None = None) -> Array:
        source = as_image("image", texels)
        color, alpha = named("color", given.get("color")), named("alpha", given.get("alpha"))
        dtype = source.dtype if result == "texel" else "float32"
        written = workspace(to, (height, width, *source.shape[2:]), dtype, [source])
        check(
            library.texq_resize(
                context or default_context(),
                describe(source, color, alpha),
                settings(given, source.shape),
                describe(written, color if result == "texel" else 0, alpha),
            )
        )
        return deliver(written, to)

    if isinstance(image, Texture):
        if context is not None:
            raise TexqError("a Texture has its context already")
        with texture_of(image, options) as texture:
            call = library.texq_resize_texture, texture, settings(options, texture.shape[-3:])
            return draw_into(texture, (width, height), result, out, [], *call)
    array = as_array(image)
    if is_texture(array):
        return draw(array, options, out)
    if options.get("coverage") or named("normals", options.get("normals")):
        raise TexqError("coverage and normals need up to 4 channels that are not int16")
    layers = Layers(array, options, str(options.get("kernel")).endswith("nearest"))
    return layers.join(layers.draw(draw, "clamp"), out, result)
