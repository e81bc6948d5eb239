"""Stand-ins for scipy.ndimage's geometry, with its arguments and defaults, in 2 and 3 dimensions.

Each also takes `antialias`, which filters minification, and `labels`, which gives each voxel the
label that has the most linear weight.
"""

import math
import warnings
from collections.abc import Sequence
from typing import Any, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._abi import TexqError
from ._arrays import Array, as_array
from ._drawing import rotation
from ._volumes import Boundary, Interpolation, VolumeOptions, checked_shape, resample, resample_at

__all__ = ["affine_transform", "map_coordinates", "rotate", "shift", "zoom"]

Output = Array | DTypeLike | None


class _ArgumentError(TexqError, RuntimeError):
    """Also of the kind that SciPy raises."""


def __getattr__(name: str) -> Any:
    raise AttributeError(f"texq.ndimage has no {name}; it has only {', '.join(__all__)}")


def _input(given: ArrayLike) -> Array:
    array = as_array(given)
    if array.ndim not in (2, 3):
        raise _ArgumentError(f"the input has {array.ndim} dimensions; it must have 2 or 3")
    return array


def _options(
    output: Output, order: int, mode: str, cval: Any, prefilter: bool, antialias: bool, labels: bool
) -> VolumeOptions:
    cubic: Interpolation = "cubic" if prefilter else "b-spline"
    ways: dict[int, Interpolation] = {0: "nearest", 1: "linear", 3: cubic}
    if order not in ways:
        raise _ArgumentError(f"order is {order}; it must be 0, 1 or 3")
    modes = (*get_args(Boundary), "grid-mirror")
    if mode not in modes:
        raise _ArgumentError(f"mode is {mode!r}; choose from {', '.join(modes)}")
    # The nearest voxel's label has all the weight, unless there are several probes.
    votes = bool(labels) and (order > 0 or bool(antialias))
    options = VolumeOptions(
        interpolation="linear" if votes else ways[order],
        boundary=cast(Boundary, "reflect" if mode == "grid-mirror" else mode),
        fill=cval,
        antialias=antialias,
        labels=votes,
    )
    if isinstance(output, type | np.dtype | str):
        options["dtype"] = output
    elif output is not None:
        options["out"] = as_array(cast(ArrayLike, output))
    return options


def _each_axis(name: str, given: ArrayLike, count: int) -> list[float]:
    values = np.asarray(given, np.float64)
    if values.shape not in ((), (count,)):
        raise _ArgumentError(f"{name} has shape {values.shape}; it must be one number or {count}")
    if not np.isfinite(values).all():
        raise _ArgumentError(f"{name} is {given!s}; it must be finite")
    return cast(list[float], np.broadcast_to(values, count).tolist())


def _unmoved_axis(source: Array, shape: Sequence[int], matrix: Array, origin: Array) -> int | None:
    """An axis of separate pictures, such as a photograph's channels, which needs no blending."""
    for axis in range(3 if source.ndim == len(shape) == 3 else 0):
        unit = np.identity(3)[axis]
        is_apart = (matrix[axis, :3] == unit).all() and (matrix[:, axis] == unit).all()
        if is_apart and origin[axis] + matrix[axis, 3] == 0 and shape[axis] == source.shape[axis]:
            return axis
    return None


def _transform(
    source: Array,
    shape: Sequence[int],
    matrix: Array,
    origin: ArrayLike,
    options: VolumeOptions,
    apart: int | None = None,
) -> Array:
    shape, out = tuple(shape), options.get("out")
    if out is not None and out.shape != shape:
        raise _ArgumentError(f"output has shape {out.shape}; it must be {shape}")
    origins = np.broadcast_to(origin, len(shape))
    if apart is None and options["interpolation"] != "b-spline":
        apart = _unmoved_axis(source, shape, matrix, origins)
    if apart is None:
        options["origin"] = origins.tolist()
        return resample(source, shape, matrix=matrix, **options)
    order = [apart, *(axis for axis in range(3) if axis != apart)]
    if out is None:
        out = np.empty(checked_shape(shape), options.get("dtype", source.dtype.newbyteorder("=")))
    options |= VolumeOptions(out=out.transpose(order), planes=True, origin=origins[order].tolist())
    resample(source.transpose(order), matrix=matrix[order][:, [*order, 3]], **options)
    return out


def _by_axes(steps: ArrayLike, offsets: ArrayLike) -> Array:
    diagonal = np.diag(np.asarray(steps, np.float64))
    return np.column_stack([diagonal, np.broadcast_to(offsets, len(diagonal))])


def affine_transform(
    input: ArrayLike,
    matrix: ArrayLike,
    offset: ArrayLike = 0.0,
    output_shape: Sequence[int] | None = None,
    output: Output = None,
    order: int = 3,
    mode: str = "constant",
    cval: Any = 0.0,
    prefilter: bool = True,
    *,
    antialias: bool = False,
    labels: bool = False,
) -> Array:
    """The result's index `o` has the input at `matrix @ o + offset`."""
    source = _input(input)
    options = _options(output, order, mode, cval, prefilter, antialias, labels)
    if output_shape is None:
        out = options.get("out")
        output_shape = source.shape if out is None else out.shape
    count, given = source.ndim, np.asarray(matrix, np.float64)
    if given.shape in ((count, count + 1), (count + 1, count + 1)):
        if given[count:].tolist() not in ([], [[0] * count + [1]]):
            raise _ArgumentError(f"the matrix's last row is {given[count]}, which is not affine")
        given, offset = given[:count, :count], given[:count, count]
    offsets = np.asarray(_each_axis("offset", offset, count))
    if given.shape == (count,) and len(output_shape) == count:
        # SciPy adds before it multiplies here, and so rounds in that way.
        origin = np.divide(offsets, given, out=np.zeros(count), where=given != 0)
        steps = _by_axes(given, np.where(given == 0, offsets, 0))
        return _transform(source, output_shape, steps, origin, options)
    if given.shape != (count, len(output_shape)):
        raise _ArgumentError(
            f"matrix has shape {given.shape}, for an input of {count} dimensions and an output of "
            f"{len(output_shape)}"
        )
    return _transform(source, output_shape, np.column_stack([given, offsets]), 0.0, options)


def map_coordinates(
    input: ArrayLike,
    coordinates: ArrayLike,
    output: Output = None,
    order: int = 3,
    mode: str = "constant",
    cval: Any = 0.0,
    prefilter: bool = True,
    *,
    antialias: bool = False,
    labels: bool = False,
) -> Array:
    """The input at some indices. `coordinates` has an array of them for each of its axes."""
    if antialias:
        raise _ArgumentError("antialias needs a matrix or a zoom; coordinates have no footprints")
    options = _options(output, order, mode, cval, prefilter, False, labels)
    return resample_at(_input(input), coordinates, **options)


def shift(
    input: ArrayLike,
    shift: ArrayLike,
    output: Output = None,
    order: int = 3,
    mode: str = "constant",
    cval: Any = 0.0,
    prefilter: bool = True,
    *,
    antialias: bool = False,
    labels: bool = False,
) -> Array:
    """The input, moved by so many voxels along each axis."""
    source = _input(input)
    options = _options(output, order, mode, cval, prefilter, antialias, labels)
    origin = np.negative(_each_axis("shift", shift, source.ndim))
    return _transform(source, source.shape, _by_axes([1] * source.ndim, 0), origin, options)


def zoom(
    input: ArrayLike,
    zoom: ArrayLike,
    output: Output = None,
    order: int = 3,
    mode: str = "constant",
    cval: Any = 0.0,
    prefilter: bool = True,
    *,
    grid_mode: bool = False,
    antialias: bool = False,
    labels: bool = False,
) -> Array:
    """The input with each side multiplied. Its outer centres stay, or by `grid_mode` its faces."""
    source = _input(input)
    options = _options(output, order, mode, cval, prefilter, antialias, labels)
    # Each keeps its own type, because a float32 product may round to another side.
    given: list[Any] = list(zoom) if np.iterable(zoom) else [zoom] * source.ndim
    factors = _each_axis("zoom", given, source.ndim)
    if min(factors) < 0 or max(factors) > 2**62:
        raise _ArgumentError(f"zoom is {zoom!s}; it must be from 0 to 2^62")
    shape = [round(float(side * factor)) for side, factor in zip(source.shape, given, strict=True)]
    if set(factors) == {1} and options["interpolation"] != "b-spline":
        options |= VolumeOptions(interpolation="nearest", antialias=False, labels=False)
    elif grid_mode and mode in ("constant", "wrap"):
        warnings.warn(
            f"with grid_mode, grid-{mode} suits the edges better than {mode}", stacklevel=2
        )
    steps, halves = [], []
    for before, after in zip(source.shape, shape, strict=True):
        # A lone voxel has no two centres to keep, and its footprint is the whole side.
        by_faces = grid_mode or (antialias and after == 1)
        old, new = (before, after) if by_faces else (before - 1, after - 1)
        step = old / new if new else 1.0
        # SciPy's last position can round to just outside, which leaves a face of cval.
        overshoots = (antialias or labels) and not by_faces and step * new > old
        steps.append(math.nextafter(step, 0) if overshoots else step)
        halves.append(0.5 if by_faces else 0.0)
    return _transform(source, shape, _by_axes(steps, np.negative(halves)), halves, options)


def rotate(
    input: ArrayLike,
    angle: float,
    axes: Sequence[int] = (1, 0),
    reshape: bool = True,
    output: Output = None,
    order: int = 3,
    mode: str = "constant",
    cval: Any = 0.0,
    prefilter: bool = True,
    *,
    antialias: bool = False,
    labels: bool = False,
) -> Array:
    """The input, turned by so many degrees in the plane of two axes."""
    source = _input(input)
    options = _options(output, order, mode, cval, prefilter, antialias, labels)
    count = source.ndim
    plane = sorted({int(axis) % count for axis in axes if axis in range(-count, count)})
    if len(axes) != 2 or len(plane) != 2:
        raise _ArgumentError(f"axes is {axes}; it must be two of the input's {count}")
    cosine, sine = rotation(float(angle), (0, 0))[0, :2].tolist()
    turn = [[cosine, sine], [-sine, cosine]]
    down, across = sides = [source.shape[axis] for axis in plane]
    if reshape:
        corners = [(0, a * down, b * across, a * down + b * across) for a, b in turn]
        sides = [int(max(ends) - min(ends) + 0.5) for ends in corners]
    shape, matrix = list(source.shape), np.identity(count + 1)[:count]
    for axis, (a, b), side in zip(plane, turn, sides, strict=True):
        centre = a * ((sides[0] - 1) / 2) + b * ((sides[1] - 1) / 2)
        matrix[axis, [*plane, count]] = a, b, (source.shape[axis] - 1) / 2 - centre
        shape[axis] = side
    return _transform(source, shape, matrix, 0.0, options, 3 - sum(plane) if count == 3 else None)
