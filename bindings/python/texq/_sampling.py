"""Samples at coordinates: many in one call, or one at a time through a bound sampler."""

import copy
import ctypes
import functools
import weakref
from collections.abc import Callable, Sequence
from ctypes import byref
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _abi, _options
from ._abi import TexqError, check, library
from ._arrays import Array, address_of, as_array, deliver, workspace
from ._options import Result, Sampler, SamplerArguments, named
from ._texture import Source, Texture, layers_of, texture_of


def _column(given: ArrayLike, dtype: DTypeLike, shape: tuple[int, ...]) -> Array:
    """One value for each sample, at a constant stride."""
    values = np.asarray(given, dtype)
    flat = (values if values.shape == shape else np.broadcast_to(values, shape)).reshape(-1)
    return flat if flat.strides[0] != 0 else flat.copy()


def _q16(name: str, given: ArrayLike) -> Array:
    values = np.asarray(given)
    if values.dtype == np.int32:
        return values
    # Every int32 is exact in float64, and whatever rounds is out of range.
    numbers = values.astype(np.float64)
    wrong = (numbers != np.clip(np.rint(numbers), -(2**31), 2**31 - 1)).ravel()
    if wrong.any():
        raise TexqError(
            f"{name} holds {values.ravel()[wrong.argmax()]}; with q16 it must hold 32-bit integers"
        )
    return numbers.astype(np.int32)


def _layout(texture: Texture, result: Result) -> tuple[tuple[int, ...], DTypeLike]:
    """The shape and the type of one result."""
    if result == "lod":
        return (), np.float32
    if result == "index":
        return (2,), np.int32
    return texture.shape[2:], np.float32 if result == "float" else texture.dtype


def _is_packed(array: Array) -> bool:
    return array.flags.c_contiguous


def _batch_of(u: Array, v: Array, q16: bool, result: int) -> _abi.Batch:
    places = address_of(u), address_of(v), None, None
    return _abi.Batch(bool(q16), result, u.size, *places, u.strides[0], v.strides[0])


def _answer(
    texture: Texture,
    sampler: bytes,
    batch: _abi.Batch,
    read: list[Array],
    shape: tuple[int, ...],
    result: Result,
    out: Array | None,
) -> Array:
    channels, kind = _layout(texture, result)
    written = workspace(out, shape + channels, kind, read + texture._viewed, _is_packed)
    batch.results = address_of(written)
    check(library.texq_sample(texture, sampler, byref(batch)))
    return deliver(written, out)


def sample_at(texture: Texture, sampler: bytes, u: Array, v: Array, out: Array | None) -> Array:
    """Texels, for float32 coordinates of one shape."""
    read = [_column(u, np.float32, u.shape), _column(v, np.float32, u.shape)]
    return _answer(
        texture, sampler, _batch_of(read[0], read[1], False, 0), read, u.shape, "texel", out
    )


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
    u, v = as_array(u), as_array(v)
    lod, derivatives = (None if each is None else as_array(each) for each in (lod, derivatives))
    if layers := layers_of(source, options):
        how: dict[str, Any] = {"lod": lod, "derivatives": derivatives, "q16": q16, "result": result}
        drawn = layers.draw(lambda part, own: sample(part, u, v, **how, **own), "clamp")
        return layers.join(drawn, out, result)
    sampler = _options.sampler(options)
    details = [] if lod is None else [np.shape(lod)]
    if derivatives is not None:
        if np.shape(derivatives)[-1:] != (4,):
            raise TexqError(f"derivatives has shape {np.shape(derivatives)}; it must end in 4")
        details.append(np.shape(derivatives)[:-1])
    shape = np.shape(u)
    if details or np.shape(v) != shape:
        shape = np.broadcast_shapes(shape, np.shape(v), *details)
    dtype = np.int32 if q16 else np.float32
    if q16:
        u, v = _q16("u", u), _q16("v", v)
    read = [_column(u, dtype, shape), _column(v, dtype, shape)]
    batch = _batch_of(read[0], read[1], q16, named("result", result))
    if lod is not None:
        read.append(_column(lod, np.float32, shape))
        batch.lod, batch.lod_stride = read[-1].ctypes.data, read[-1].strides[0]
    if derivatives is not None:
        read.append(np.ascontiguousarray(np.broadcast_to(derivatives, (*shape, 4)), np.float32))
        batch.derivatives = read[-1].ctypes.data

    with texture_of(source, options) as texture:
        if details and texture is not source:
            texture.build_mips(
                kernel=options.get("kernel", "box"),
                address=options.get("address", "clamp"),
                border=options.get("border", 0),
            )
        return _answer(texture, sampler, batch, read, shape, result, out)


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
