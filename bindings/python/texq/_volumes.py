"""Resampling volumes of measurements, by a matrix, to a new shape or at coordinates."""

import ctypes
import math
from collections.abc import Sequence
from ctypes import byref
from operator import index
from typing import Any, Literal, TypedDict, Unpack, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _header
from ._abi import TexqError, check, library
from ._arrays import Array, as_array, deliver, workspace
from ._context import Context, default_context
from ._options import check_names, named

# A name's place is its value in texq.h.
Interpolation = Literal["linear", "nearest", "cubic", "b-spline"]
Boundary = Literal["nearest", "constant", "grid-constant", "mirror", "reflect", "wrap", "grid-wrap"]
NUMBERS = tuple(map(np.dtype, (np.uint8, np.uint16, np.int16, np.float32, np.float64)))


class VolumeOptions(TypedDict, total=False):
    interpolation: Interpolation
    boundary: Boundary
    fill: Any
    antialias: bool
    labels: bool
    planes: bool
    origin: Sequence[float]
    dtype: DTypeLike
    out: Array | None
    context: Context | None


def _native(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return dtype if dtype.isnative else dtype.newbyteorder("=")


def _described(array: Array, opaque: bool = False) -> _header.Volume:
    """With axes of 1 before its own."""
    more = 3 - array.ndim
    kind = _header.VOXEL_OPAQUE if opaque else NUMBERS.index(array.dtype)
    shape, strides = (1,) * more + array.shape, (array.itemsize,) * more + array.strides
    return _header.Volume(kind, array.itemsize if opaque else 0, shape, strides, array.ctypes.data)


def _readable(array: Array) -> Array:
    """In the machine's byte order, and not with strides that would all be 0, which means packed."""
    if array.ndim == 3 and array.size and not any(array.strides):
        array = np.broadcast_to(array[:1, :1].copy(), array.shape)
    return array.astype(_native(array.dtype), copy=False)


def checked_shape(given: Sequence[int]) -> tuple[int, ...]:
    """The library's own check would come after NumPy had allocated."""
    shape = tuple(map(index, given))
    if min(shape, default=0) < 0 or math.prod(shape) > _header.MAX_VOXELS:
        raise TexqError(
            f"the result has shape {shape}; it may have 0 to {_header.MAX_VOXELS} voxels"
        )
    return shape


def _converted(volume: Array, dtype: np.dtype[Any]) -> Array:
    """In parts, because each step of the rounding makes an array."""
    made = np.empty(volume.shape, dtype)
    step = max(1, 2**18 * len(volume) // max(volume.size, 1))
    for start in range(0, len(volume), step):
        made[start : start + step] = _stored(volume[start : start + step], dtype)
    return made


def _stored(values: ArrayLike, dtype: np.dtype[Any]) -> Array:
    """Integers are rounded and limited as the library does it."""
    given = np.asarray(values)
    if dtype.kind not in "iu" or given.dtype == dtype:
        is_zero = dtype.kind not in "fcb" and given.dtype.kind in "iuf" and not given.any()
        return np.zeros(given.shape, dtype) if is_zero else given.astype(dtype)
    least, most = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
    if given.dtype.kind in "iu":
        own = np.iinfo(given.dtype)
        return np.asarray(np.clip(given, max(least, own.min), min(most, own.max)), dtype)
    numbers = np.nan_to_num(given.astype(np.float64))
    whole = np.trunc(numbers + np.copysign(0.5, numbers))
    # The greatest integer may round up, past itself.
    inside = np.clip(whole, least, np.nextafter(float(most), 0)).astype(dtype)
    return np.where(whole >= most, np.asarray(most, dtype), inside)


class _Job:
    """A source and a destination as the library takes them, with its options."""

    def __init__(
        self, volume: Array, shape: Sequence[int], inputs: list[Array], options: VolumeOptions
    ) -> None:
        check_names(options, VolumeOptions)
        if volume.ndim not in (2, 3):
            raise TexqError(f"the input has {volume.ndim} dimensions; it must have 2 or 3")
        if max(volume.shape) > _header.MAX_SIDE or not volume.size:
            raise TexqError(
                f"the input has shape {volume.shape}; a side is 1 to {_header.MAX_SIDE} voxels"
            )
        shape = checked_shape(shape)
        self.out = options.get("out")
        given = options.get("dtype")
        usual = _native(volume.dtype) if self.out is None else as_array(self.out).dtype
        self.dtype = usual if given is None else np.dtype(given)
        made = _native(self.dtype)
        self.context = options.get("context") or default_context()
        self.options = self._options_of(volume, options)
        self.opaque = self._is_opaque(_native(volume.dtype), made)
        self.source = _readable(volume)
        fill = options.get("fill", 0)
        if self.opaque:
            if self.source.dtype != made:
                if self._can_convert_later(fill, made) and math.prod(shape) < volume.size:
                    made = self.source.dtype
                else:
                    self.source = _converted(self.source, made)
            self.fill = _stored(fill, made).reshape(())
            self.options.opaque_fill = self.fill.ctypes.data
        elif np.iscomplexobj(fill):
            raise TexqError(f"the fill is {fill}; it must be a real number")
        else:
            self.options.fill = float(fill)
        written = workspace(self.out, shape, self.dtype, [volume, *inputs], lambda _: True)
        self.written = written if written.dtype == made else np.empty(shape, made)

    @staticmethod
    def _options_of(volume: Array, options: VolumeOptions) -> _header.ResampleOptions:
        boundary = options.get("boundary", "grid-constant" if "fill" in options else None)
        made = _header.ResampleOptions(
            named("interpolation", options.get("interpolation"), get_args(Interpolation)),
            named("boundary", boundary, get_args(Boundary)),
            bool(options.get("antialias")) * _header.RESAMPLE_ANTIALIAS
            | bool(options.get("labels")) * _header.RESAMPLE_LABELS
            | bool(options.get("planes") or volume.ndim == 2) * _header.RESAMPLE_PLANES,
        )
        origin = tuple(options.get("origin", ()))
        made.origin = (0, 0, 0, *origin)[-3:]
        return made

    def _is_opaque(self, given: np.dtype[Any], made: np.dtype[Any]) -> bool:
        labels = bool(self.options.flags & _header.RESAMPLE_LABELS)
        copies = labels or (
            self.options.interpolation == _header.INTERPOLATION_NEAREST
            and not self.options.flags & _header.RESAMPLE_ANTIALIAS
        )
        for role, dtype in ("the input", given), ("the result", made):
            if dtype.hasobject or not 1 <= dtype.itemsize <= 256:
                raise TexqError(f"{role} is {dtype}; a voxel must be 1 to 256 bytes of plain data")
            if not copies and dtype not in NUMBERS:
                raise TexqError(
                    f"{role} is {dtype}; only uint8, uint16, int16, float32 and float64 are"
                    " blended, and other types need order 0 or labels"
                )
        if given != made and not {given.kind, made.kind} <= set(
            "biufc" if made.kind == "c" else "biuf"
        ):
            raise TexqError(f"the input is {given}, which cannot become {made}")
        return labels or given not in NUMBERS or made not in NUMBERS

    def _can_convert_later(self, fill: Any, made: np.dtype[Any]) -> bool:
        """Labels cannot, since two of them may become one."""
        if self.options.flags & _header.RESAMPLE_LABELS or np.iscomplexobj(fill):
            return False
        return bool(_stored(_stored(fill, self.source.dtype), made) == _stored(fill, made))

    def result(self) -> Array:
        written = self.written
        if written.dtype != _native(self.dtype):
            written = _converted(written, self.dtype)
        if self.out is None:
            return written.astype(self.dtype, copy=False)
        return deliver(written, self.out)


def resample(
    volume: ArrayLike,
    shape: Sequence[int] | None = None,
    *,
    matrix: ArrayLike | None = None,
    **options: Unpack[VolumeOptions],
) -> Array:
    """An array of 2 or 3 dimensions, stretched to `shape`. By default linear, with nearest.

    A `matrix` instead takes the result's indices, with a 1 after them, to the volume's. It has a
    row for each of the volume's axes. The options are those of texq_resample() in texq.h.
    """
    source, out = as_array(volume), options.get("out")
    if shape is None:
        shape = source.shape if out is None else as_array(out).shape
    job = _Job(source, shape, [], options)
    rows, columns = source.ndim, len(shape)
    if not 1 <= columns <= rows or (matrix is None and columns != rows):
        raise TexqError(f"shape is {tuple(shape)}, for an input of {rows} dimensions")
    if len(options.get("origin", shape)) != columns:
        raise TexqError(f"origin is {options['origin']}, for a result of {columns} dimensions")
    entries = None
    if matrix is not None:
        given = np.asarray(matrix, np.float64)
        if given.shape != (rows, columns + 1):
            raise TexqError(f"matrix has shape {given.shape}; it must be {(rows, columns + 1)}")
        whole = np.zeros((3, 4))
        whole[3 - rows :, 3 - columns :] = given
        entries = whole.tobytes()
    if job.written.size:
        first, second = _described(job.source, job.opaque), _described(job.written, job.opaque)
        check(
            library.texq_resample(
                job.context, byref(first), entries, byref(job.options), byref(second)
            )
        )
    return job.result()


def resample_at(
    volume: ArrayLike, coordinates: ArrayLike, **options: Unpack[VolumeOptions]
) -> Array:
    """The volume at some indices. `coordinates` has an array of them for each of its axes."""
    source = as_array(volume)
    listed = coordinates if isinstance(coordinates, list | tuple) else as_array(coordinates)
    if "planes" in options or "origin" in options:
        raise TexqError("coordinates take neither planes nor an origin")
    fits = np.iterable(listed) and len(listed) == source.ndim
    axes = [as_array(axis) for axis in listed] if fits else []
    if len({axis.shape for axis in axes}) != 1 or not axes[0].ndim:
        raise TexqError(f"coordinates must be {source.ndim} arrays of one shape, one for each axis")
    for axis in axes:
        if axis.dtype.kind not in "biuf":
            raise TexqError(f"coordinates are {axis.dtype}; they must be real numbers")
    job = _Job(source, axes[0].shape, axes, options)
    written = job.written
    if written.size:
        # A short last axis would leave most of each vector idle.
        if written.ndim > source.ndim or written.shape[-1] < 16:
            job.written = np.ascontiguousarray(written)
            written = job.written.reshape(-1)
        axes = [axis if axis.dtype in NUMBERS else axis.astype(np.float64) for axis in axes]
        axes = [_readable(axis.reshape(written.shape)) for axis in axes]
        volumes = [_described(axis) for axis in axes]
        pointers = (ctypes.c_void_p * 3)(*[None] * (3 - len(axes)), *map(ctypes.addressof, volumes))
        first, second = _described(job.source, job.opaque), _described(written, job.opaque)
        check(
            library.texq_resample_at(
                job.context, byref(first), pointers, byref(job.options), byref(second)
            )
        )
    return job.result()
