"""Each call takes a Texture, or an array that it reads in place."""

import ctypes
from collections.abc import Callable, Sequence
from ctypes import byref
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi, _options
from ._abi import TexqError, check, int32, library
from ._arrays import Array, as_image, check_size, deliver, describe, workspace
from ._context import Context, default_context
from ._options import Alpha, Color, Meaning, MipArguments, Result, SamplerArguments, named
from ._texture import Texture, level_shape

Source = Texture | ArrayLike
Matrix = NDArray[np.float64]


def _texture_of(source: Source, meaning: Meaning) -> Texture:
    if not isinstance(source, Texture):
        return Texture(
            source,
            color=meaning.get("color", "linear"),
            alpha=meaning.get("alpha", "data"),
            copy=False,
        )
    if "color" in meaning or "alpha" in meaning:
        raise TexqError("a Texture has its color and alpha already")
    return source


def _column(given: ArrayLike, dtype: DTypeLike, shape: tuple[int, ...]) -> Array:
    """One value for each sample, at a constant stride."""
    flat = np.broadcast_to(np.asarray(given, dtype), shape).reshape(-1)
    return flat if flat.strides[0] != 0 else flat.copy()


def mips(
    image: ArrayLike,
    *,
    out: Sequence[Array] | None = None,
    context: Context | None = None,
    **options: Unpack[MipArguments],
) -> list[Array]:
    """The chain, with the image itself first. `out` has an array for each level after that one."""
    base = as_image("image", image)
    settings = _options.mip_options(options)
    whole = max(base.shape[:2]).bit_length()
    count = min(whole, max(1, settings.levels or whole))
    targets: Sequence[Array | None] = [None] * (count - 1) if out is None else out
    if len(targets) != count - 1:
        raise TexqError(f"out has {len(targets)} arrays, for {count - 1} levels")
    written = [base]
    for level, target in enumerate(targets, 1):
        written.append(workspace(target, level_shape(base.shape, level), base.dtype, written))
    meaning = (
        named("color", Color, options.get("color")),
        named("alpha", Alpha, options.get("alpha")),
    )
    pointers = (ctypes.POINTER(_abi.Image) * count)(
        *(ctypes.pointer(describe(each, *meaning)) for each in written)
    )
    check(library.texq_reduce(context or default_context(), pointers, count, byref(settings)))
    return [base, *map(deliver, written[1:], targets)]


def sample(
    source: Source,
    u: ArrayLike,
    v: ArrayLike,
    *,
    lod: ArrayLike | None = None,
    derivatives: ArrayLike | None = None,
    q16: bool = False,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """A result for each of the coordinates, which broadcast. By default trilinear, with clamp.

    The last axis of `derivatives` is du/dx, dv/dx, du/dy and dv/dy. With those or `lod`, an array
    gets mips for the call, while a Texture is sampled with the levels that it has.
    """
    texture = _texture_of(source, options)
    sampler = _options.sampler(options)
    details = [] if lod is None else [np.shape(lod)]
    if derivatives is not None:
        if np.shape(derivatives)[-1:] != (4,):
            raise TexqError(f"derivatives has shape {np.shape(derivatives)}; it must end in 4")
        details.append(np.shape(derivatives)[:-1])
    shape = np.broadcast_shapes(np.shape(u), np.shape(v), *details)
    batch = _abi.Batch(coordinate_type=q16, result_type=named("result", Result, result))
    inputs = {
        name: _column(each, np.int32 if q16 else np.float32, shape)
        for name, each in (("u", u), ("v", v))
    }
    if lod is not None:
        inputs["lod"] = _column(lod, np.float32, shape)
    for name, column in inputs.items():
        setattr(batch, name, column.ctypes.data)
        setattr(batch, f"{name}_stride", column.strides[0])
    if derivatives is not None:
        inputs["derivatives"] = np.ascontiguousarray(
            np.broadcast_to(derivatives, (*shape, 4)), np.float32
        )
        batch.derivatives = inputs["derivatives"].ctypes.data
    if details and texture is not source:
        texture.build_mips(
            kernel=options.get("kernel", "box"),
            address=options.get("address", "clamp"),
            border=options.get("border", 0),
        )

    layouts: dict[str, tuple[tuple[int, ...], DTypeLike]] = {
        "texel": (texture.shape[2:], texture.dtype),
        "float": (texture.shape[2:], np.float32),
        "lod": ((), np.float32),
        "index": ((2,), np.int32),
    }
    channels, dtype = layouts[result]
    written = workspace(
        out,
        shape + channels,
        dtype,
        [*inputs.values(), *texture._viewed],
        lambda each: each.flags.c_contiguous,
    )
    batch.count = inputs["u"].size
    batch.results = written.ctypes.data
    check(library.texq_sample(texture, byref(sampler), byref(batch)))
    return deliver(written, out)


def _draw(
    texture: Texture,
    size: Sequence[int],
    result: Result,
    out: Array | None,
    inputs: list[Array],
    call: Callable[[_abi.Image], int],
) -> Array:
    if result not in ("texel", "float"):
        raise TexqError(f"result is {result!r}; choose from texel, float")
    width, height = size
    check_size("the result", width, height)
    dtype = texture.dtype if result == "texel" else np.dtype(np.float32)
    written = workspace(out, (height, width, *texture.shape[2:]), dtype, inputs + texture._viewed)
    destination = texture._describe(written)
    if result == "float":
        destination.color = named("color", Color, "linear")
    check(call(destination))
    return deliver(written, out)


def as_matrix(given: ArrayLike) -> Matrix:
    values = np.asarray(given, np.float64)
    if values.shape not in ((2, 3), (3, 3), (6,), (9,)):
        raise TexqError(f"the matrix has shape {values.shape}; it must be 2x3 or 3x3")
    matrix = np.eye(3)
    matrix.flat[: values.size] = values
    return matrix


def warp(
    source: Source,
    matrix: ArrayLike,
    size: Sequence[int] | None = None,
    *,
    inverse: bool = False,
    origin: Sequence[int] = (0, 0),
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """Draws through a matrix from source to result, or with `inverse` the other way.

    `size` is (width, height): by default that of `out`, or else the source's. A result that starts
    at `origin`, (left, top), has the bytes of that crop. By default anisotropic, with border.
    """
    texture = _texture_of(source, options)
    sampler = _options.sampler(options)
    square = as_matrix(matrix)
    left, top = origin
    region = _abi.WarpOptions(
        direction=bool(inverse), left=int32("left", left), top=int32("top", top)
    )
    if size is None:
        size = (texture.shape if out is None else out.shape)[1::-1]
    return _draw(
        texture,
        size,
        result,
        out,
        [],
        lambda to: library.texq_warp(
            texture, byref(sampler), square.ctypes, byref(region), byref(to)
        ),
    )


def remap(
    source: Source,
    st_map: ArrayLike,
    *,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """Draws through a map whose first two channels are u and v. The defaults are warp()'s."""
    texture = _texture_of(source, options)
    sampler = _options.sampler(options)
    given = np.asarray(st_map)
    coordinates = as_image(
        "st_map", given.astype(np.float32) if given.dtype == np.float64 else given
    )
    return _draw(
        texture,
        coordinates.shape[1::-1],
        result,
        out,
        [coordinates],
        lambda to: library.texq_remap(
            texture, byref(sampler), byref(describe(coordinates)), byref(to)
        ),
    )


def rotation(degrees: float, centre: Sequence[float], to: Sequence[float] | None = None) -> Matrix:
    """Turns anticlockwise about the source's point `centre`, and puts that at `to`."""
    (x, y), (to_x, to_y) = centre, centre if to is None else to
    matrix = np.empty((3, 3))
    check(library.texq_rotation(degrees, x, y, to_x, to_y, matrix.ctypes))
    return matrix


def corner_pin(size: Sequence[float], corners: ArrayLike) -> Matrix:
    """Puts the corners of a (width, height) source, clockwise from the top left, at four points."""
    width, height = size
    points = np.ascontiguousarray(corners, np.float64)
    if points.size != 8:
        raise TexqError(f"corners has {points.size} values, not 8")
    matrix = np.empty((3, 3))
    check(library.texq_corner_pin(width, height, points.ctypes, matrix.ctypes))
    return matrix
