"""Samples at coordinates: many in one call, or one at a time through a bound sampler."""

import copy
import ctypes
import functools
import math
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from ctypes import byref
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _abi, _header, _options
from ._abi import TexqError, check, library
from ._arrays import Array, address_of, as_array, deliver, is_packed, workspace
from ._options import Compare, Result, Sampler, SamplerArguments, named
from ._texture import Source, Texture, Texture3D, layers_of, texture_of


def _column(given: ArrayLike, dtype: DTypeLike, shape: tuple[int, ...]) -> Array:
    """One value for each sample, at a constant stride."""
    values = np.asarray(given, dtype)
    flat = (values if values.shape == shape else np.broadcast_to(values, shape)).reshape(-1)
    return flat if flat.strides[0] != 0 else flat.copy()


def as_int32(name: str, given: ArrayLike) -> Array:
    values = np.asarray(given)
    if values.dtype == np.int32:
        return values
    # Every int32 is exact in float64, and whatever rounds is out of range.
    numbers = values.astype(np.float64)
    wrong = (numbers != np.clip(np.rint(numbers), -(2**31), 2**31 - 1)).ravel()
    if wrong.any():
        when = "with q16 " if name in ("u", "v", "w") else ""
        raise TexqError(
            f"{name} holds {values.ravel()[wrong.argmax()]}; {when}it must hold 32-bit integers"
        )
    return numbers.astype(np.int32)


def _layout(texture: Texture, result: Result) -> tuple[tuple[int, ...], DTypeLike]:
    """The shape and the type of one result."""
    if result == "lod":
        return (), np.float32
    if result == "index":
        return (2,), np.int32
    return texture._channels, np.float32 if result == "float" else texture.dtype


class Extras(NamedTuple):
    """What a sample may have besides its place."""

    lod: ArrayLike | None = None
    derivatives: ArrayLike | None = None
    layer: ArrayLike | None = None
    compare: Compare | None = None
    reference: ArrayLike | None = None

    def reads_mips(self) -> bool:
        return self.lod is not None or self.derivatives is not None


# By their fields in texq_batch: the values, their type, and how many a sample has if it is several.
Columns = dict[str, tuple[Array, DTypeLike, int]]


def _columns_of(extras: Extras, derivatives: int) -> Columns:
    columns: Columns = {}
    if extras.lod is not None:
        columns["lod"] = as_array(extras.lod), np.float32, 0
    if extras.derivatives is not None:
        columns["derivatives"] = as_array(extras.derivatives), np.float32, derivatives
    if extras.layer is not None:
        columns["layers"] = as_int32("layer", extras.layer), np.int32, 0
    if extras.reference is not None:
        columns["references"] = as_array(extras.reference), np.float32, 0
    return columns


def _point_at(batch: _header.Batch, columns: Columns) -> tuple[tuple[int, ...], list[Array]]:
    """Gives the shape that they broadcast to, and the arrays that the batch now reads."""
    shapes = set()
    for name, (values, _, count) in columns.items():
        if count and values.shape[-1:] != (count,):
            raise TexqError(f"{name} has shape {values.shape}; it must end in {count}")
        shapes.add(values.shape[:-1] if count else values.shape)
    shape = shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    read = []
    for name, (values, dtype, count) in columns.items():
        if count:
            read.append(np.ascontiguousarray(np.broadcast_to(values, (*shape, count)), dtype))
        else:
            read.append(_column(values, dtype, shape))
            setattr(batch, f"{name.removesuffix('s')}_stride", read[-1].strides[0])
        setattr(batch, name, address_of(read[-1]))
    batch.count = math.prod(shape)
    return shape, read


def _answer(
    texture: Texture,
    sampler: bytes,
    batch: _header.Batch,
    columns: Columns,
    layout: tuple[tuple[int, ...], DTypeLike],
    out: Array | None,
) -> Array:
    shape, read = _point_at(batch, columns)
    written = workspace(out, shape + layout[0], layout[1], read + texture._viewed, is_packed)
    batch.results = address_of(written)
    texture._sample(sampler, batch)
    return deliver(written, out)


def sample_at(texture: Texture, sampler: bytes, u: Array, v: Array, out: Array | None) -> Array:
    """Texels, for float32 coordinates of one shape."""
    places: Columns = {"u": (u, np.float32, 0), "v": (v, np.float32, 0)}
    return _answer(texture, sampler, _header.Batch(), places, _layout(texture, "texel"), out)


def _texture_for(
    source: Source, options: SamplerArguments, has_depth: bool
) -> AbstractContextManager[Texture]:
    if isinstance(source, Texture) or (np.ndim(source) != 4 and not has_depth):
        return texture_of(source, options)
    color, alpha = options.get("color", "linear"), options.get("alpha", "data")
    return nullcontext(
        (Texture3D if has_depth else Texture)(source, color=color, alpha=alpha, copy=False)
    )


def sample_with(
    texture: Texture,
    options: Mapping[str, Any],
    batch: _header.Batch,
    places: Columns,
    extras: Extras,
    result: Result,
    out: Array | None,
) -> Array:
    compare = named("compare", extras.compare)
    batch.result_type = named("result", result)
    columns = places | _columns_of(extras, 6 if "directions" in places else 4)
    layout = _layout(texture, "lod" if compare and result != "index" else result)
    sampler = _options.sampler(options, compare=compare, has_w="w" in columns)
    return _answer(texture, sampler, batch, columns, layout, out)


def sample(
    source: Source,
    u: ArrayLike,
    v: ArrayLike,
    w: ArrayLike | None = None,
    *,
    lod: ArrayLike | None = None,
    derivatives: ArrayLike | None = None,
    q16: bool = False,
    layer: ArrayLike | None = None,
    compare: Compare | None = None,
    reference: ArrayLike | None = None,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """A result for each of the coordinates, which broadcast. By default trilinear, with clamp.

    The last axis of `derivatives` is du/dx, dv/dx, du/dy and dv/dy. With those or `lod`, an array
    gets mips for the call, while a Texture is sampled with the levels that it has.

    `layer` picks from a Texture that has several, or from an array with the shape (N, H, W, C).
    With `compare`, a result is the share of the taps that its `reference` passes against, as in a
    shadow map. `w` goes through the slices of a Texture3D, or of an array that one would take.
    """
    u, v = as_array(u), as_array(v)
    extras = Extras(lod, derivatives, layer, compare, reference)
    if w is None and (layers := layers_of(source, options)):
        if compare is not None:
            raise TexqError("compare needs one channel of uint8, uint16, float16 or float32")
        how: dict[str, Any] = {**extras._asdict(), "q16": q16, "result": result}
        drawn = layers.draw(lambda part, own: sample(part, u, v, **how, **own), "clamp")
        return layers.join(drawn, out, result)
    dtype = np.int32 if q16 else np.float32
    places: Columns = {
        name: (as_int32(name, values) if q16 else as_array(values), dtype, 0)
        for name, values in (("u", u), ("v", v), ("w", w))
        if values is not None
    }
    with _texture_for(source, options, w is not None) as texture:
        if extras.reads_mips() and texture is not source:
            texture.build_mips(
                kernel=options.get("kernel", "box"),
                address=options.get("address", "clamp"),
                border=options.get("border", 0),
            )
        return sample_with(texture, options, _header.Batch(bool(q16)), places, extras, result, out)


def _destroy(handle: ctypes.c_void_p, _outlives_it: Texture) -> None:
    library.texq_bound_sampler_destroy(handle)


class BoundSampler:
    """A texture and sample()'s options, checked once, for code that has one sample at a time.

    After build_mips() or set_level(), the texture needs a new one.
    """

    def __init__(
        self, texture: Texture, *, result: Result = "texel", **options: Unpack[Sampler]
    ) -> None:
        if not isinstance(texture, Texture):
            raise TypeError(f"texture is a {type(texture).__name__}; it must be a Texture")
        texture._require_one()
        sampler = _options.sampler(options, Sampler)
        self._handle = handle = ctypes.c_void_p()
        check(library.texq_bind_sampler(texture, sampler, named("result", result), byref(handle)))
        weakref.finalize(self, _destroy, handle, texture).atexit = False
        self._layout = _layout(texture, result)
        self._made_from: tuple[Texture, dict[str, Any]] = (
            texture,
            {"result": result, **copy.deepcopy(options)},
        )

    def __reduce__(self) -> tuple[Callable[..., "BoundSampler"], tuple[object, ...]]:
        texture, options = self._made_from
        return functools.partial(BoundSampler, **options), (texture,)

    def __call__(
        self,
        u: float,
        v: float,
        *,
        lod: float | None = None,
        derivatives: Sequence[float] | None = None,
    ) -> Array:
        if derivatives is not None and len(derivatives) != 4:
            raise TexqError(f"derivatives has {len(derivatives)} values, not 4")
        written = np.empty(*self._layout)
        check(
            library.texq_sample_one(
                self._handle,
                u,
                v,
                None if lod is None else byref(ctypes.c_float(lod)),
                None if derivatives is None else (ctypes.c_float * 4)(*derivatives),
                address_of(written),
            )
        )
        return written

    def packet(
        self,
        u: ArrayLike,
        v: ArrayLike,
        *,
        lod: ArrayLike | None = None,
        derivatives: ArrayLike | None = None,
    ) -> Array:
        """A few samples at once, whose arguments broadcast as they do for sample()."""
        columns: Columns = {"u": (as_array(u), np.float32, 0), "v": (as_array(v), np.float32, 0)}
        columns |= _columns_of(Extras(lod, derivatives), 4)
        shape, read = _point_at(_header.Batch(), columns)
        packed = dict(zip(columns, map(np.ascontiguousarray, read), strict=True))
        written = np.empty(shape + self._layout[0], self._layout[1])
        arrays = *map(packed.get, ("u", "v", "lod", "derivatives")), written
        count = _abi.int32("the count of samples", math.prod(shape))
        places = (None if array is None else array.ctypes for array in arrays)
        check(library.texq_sample_packet(self._handle, count, *places))
        return written
