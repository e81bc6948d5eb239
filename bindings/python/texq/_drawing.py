"""Warps and remaps, in one call or planned for many."""

import copy
import ctypes
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from ctypes import byref
from operator import index
from typing import Any, NoReturn, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _header, _options
from ._abi import TexqError, check, int32, library
from ._arrays import (
    Array,
    as_array,
    as_image,
    check_sides,
    check_size,
    deliver,
    describe,
    result_size,
)
from ._context import Context, default_context
from ._options import Horizon, Meaning, Result, Sampler, SamplerArguments, named
from ._texture import Source, Texture, layers_of, texture_of

Matrix = NDArray[np.float64]


def draw_into(
    texture: Texture,
    size: Sequence[int],
    result: Result,
    out: Array | None,
    inputs: list[Array],
    call: Callable[..., int],
    *before_destination: object,
) -> Array:
    if result not in ("texel", "float"):
        raise TexqError(f"result is {result!r}; choose from texel, float")
    width, height = size
    width, height = index(width), index(height)
    check_size("the result", width, height)
    dtype = texture.dtype if result == "texel" else np.dtype(np.float32)
    shape, color = (
        (height, width, *texture._channels),
        texture._meaning[0] if result == "texel" else 0,
    )
    written, destination = texture._destination(shape, dtype, color, out, inputs)
    check(call(*before_destination, destination))
    return deliver(written, out)


def entries_of(given: ArrayLike) -> list[float]:
    """All nine of a matrix."""
    values = np.asarray(as_array(given), np.float64)
    if values.shape not in ((2, 3), (3, 3), (6,), (9,)):
        raise TexqError(f"the matrix has shape {values.shape}; it must be 2x3 or 3x3")
    entries: list[float] = values.ravel().tolist()
    return entries if len(entries) == 9 else [*entries, 0.0, 0.0, 1.0]


def warp_options(inverse: bool, origin: Sequence[int], horizon: Horizon) -> bytes:
    left, top = origin
    side = named("horizon", "centre" if horizon == "center" else horizon)
    return bytes(_header.WarpOptions(bool(inverse), int32("left", left), int32("top", top), side))


def _as_map(st_map: ArrayLike) -> Array:
    given = as_array(st_map)
    return as_image("st_map", given.astype(np.float32) if given.dtype == np.float64 else given)


def warp_through(
    texture: Texture,
    sampler: bytes,
    entries: Sequence[float],
    region: bytes,
    size: Sequence[int],
    result: Result,
    out: Array | None,
) -> Array:
    arguments = texture, sampler, _abi.MATRIX.pack(*entries), region
    return draw_into(texture, size, result, out, [], library.texq_warp, *arguments)


def warp(
    source: Source,
    matrix: ArrayLike,
    size: Sequence[int] | None = None,
    *,
    inverse: bool = False,
    origin: Sequence[int] = (0, 0),
    horizon: Horizon = "centre",
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """Draws through a matrix from source to result, or with `inverse` the other way.

    `size` is (width, height): by default that of `out`, or else the source's. A result that starts
    at `origin`, (left, top), has the bytes of that crop. By default anisotropic, with border.

    Of a perspective matrix's two sides, `horizon` draws the one with the source's centre, the one
    where the matrix's divisor is positive, or both.
    """
    if size is None and out is not None:
        size = as_array(out).shape[1::-1]
    if layers := layers_of(source, options):
        how: dict[str, Any] = {"inverse": inverse, "origin": origin, "horizon": horizon}
        drawn = layers.draw(
            lambda part, own: warp(part, matrix, size, result=result, **how, **own), "border"
        )
        return layers.join(drawn, out, result)
    with texture_of(source, options) as texture:
        if size is None:
            size = texture.shape[1::-1]
        sampler, region = _options.sampler(options), warp_options(inverse, origin, horizon)
        return warp_through(texture, sampler, entries_of(matrix), region, size, result, out)


def remap(
    source: Source,
    st_map: ArrayLike,
    *,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """Draws through a map whose first two channels are u and v. The defaults are warp()'s."""
    if layers := layers_of(source, options):
        drawn = layers.draw(lambda part, own: remap(part, st_map, result=result, **own), "border")
        return layers.join(drawn, out, result)
    with texture_of(source, options) as texture:
        sampler = _options.sampler(options)
        coordinates = _as_map(st_map)
        arguments = texture, sampler, describe(coordinates)
        size = coordinates.shape[1::-1]
        return draw_into(texture, size, result, out, [coordinates], library.texq_remap, *arguments)


def identity_map(
    size: Sequence[int], *, v_up: bool = False, context: Context | None = None
) -> Array:
    """The map of (width, height) with which remap() changes nothing."""
    width, height = result_size(size)
    st_map = np.empty((height, width, 2), np.float32)
    flags = _header.SAMPLER_V_UP * bool(v_up)
    check(library.texq_identity_map(context or default_context(), flags, describe(st_map)))
    return st_map


def _destroy(handle: ctypes.c_void_p, _outlives_it: Context) -> None:
    library.texq_plan_destroy(handle)


class Plan:
    """From plan_warp(), plan_remap() or plan_reproject(). Many threads may call it at once."""

    def __init__(
        self,
        make: Callable[..., int],
        source_size: Sequence[int],
        size: Sequence[int],
        options: Mapping[str, Any],
        context: Context | None,
        *mapping: object,
    ) -> None:
        width, height = source_size
        check_sides("the source", width, height)
        self.source_size = index(width), index(height)
        self.size = index(size[0]), index(size[1])
        self.context = context or default_context()
        self._options = copy.deepcopy(options)
        self._as_parameter_ = handle = ctypes.c_void_p()
        # Each call gives the border, which may be for more than four channels.
        sampler = _options.sampler(
            {**options, "border": 0} if "border" in options else options, Sampler
        )
        check(make(self.context, *self.source_size, sampler, *mapping, byref(handle)))
        weakref.finalize(self, _destroy, handle, self.context).atexit = False

    def __copy__(self) -> Self:
        """A plan never changes."""
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Plan cannot be pickled; send its arguments, and make it where it is used"
        )

    @property
    def nbytes(self) -> int:
        """The memory that it keeps for its pixels."""
        return int(library.texq_plan_bytes(self))

    def _texture_of(self, source: Source, meaning: Meaning) -> AbstractContextManager[Texture]:
        return texture_of(source, meaning, self.context)

    def __call__(
        self,
        source: Source,
        *,
        result: Result = "texel",
        out: Array | None = None,
        **meaning: Unpack[Meaning],
    ) -> Array:
        """Gives the bytes of the call that was planned, for a source of any format."""
        for name in meaning.keys() - {"color", "alpha"}:
            raise TypeError(f"there is no option {name!r} here; a plan's sampler is fixed")

        def draw(part: Source, options: Mapping[str, Any], to: Array | None = None) -> Array:
            with self._texture_of(part, meaning) as texture:
                call, border = library.texq_plan_apply, []
                if "border" in options:
                    call = library.texq_plan_apply_with_border
                    border = [_options.border_of(options["border"])]
                return draw_into(texture, self.size, result, to, [], call, self, texture, *border)

        if layers := layers_of(source, {**self._options, **meaning}):
            return layers.join(layers.draw(draw, "border"), out, result)
        return draw(source, self._options, out)


def plan_warp(
    source_size: Sequence[int],
    matrix: ArrayLike,
    size: Sequence[int] | None = None,
    *,
    inverse: bool = False,
    origin: Sequence[int] = (0, 0),
    horizon: Horizon = "centre",
    context: Context | None = None,
    **options: Unpack[Sampler],
) -> Plan:
    """Works out a warp() once, for any number of sources of `source_size`, (width, height)."""
    width, height = source_size if size is None else size
    check_size("the result", width, height)
    mapping = _abi.MATRIX.pack(*entries_of(matrix)), warp_options(inverse, origin, horizon)
    size = index(width), index(height)
    return Plan(library.texq_plan_warp, source_size, size, options, context, *mapping, *size)


def plan_remap(
    source_size: Sequence[int],
    st_map: ArrayLike,
    *,
    context: Context | None = None,
    **options: Unpack[Sampler],
) -> Plan:
    """The same for a remap(). The plan does not read the map again."""
    coordinates = _as_map(st_map)
    size, described = coordinates.shape[1::-1], describe(coordinates)
    return Plan(library.texq_plan_remap, source_size, size, options, context, described)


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
