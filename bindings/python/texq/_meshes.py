"""Triangles with one texture and one light, and the relief that a height map gives them."""

import ctypes
import math
from collections.abc import Sequence
from contextlib import ExitStack
from ctypes import byref
from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _header, _options
from ._abi import TexqError, check, int32, library
from ._arrays import Array, address_of, as_array, as_image, describe, result_size
from ._context import Context, default_context
from ._drawing import Matrix, draw_into
from ._options import Address, Result, Sampler, SamplerArguments, address_modes
from ._sampling import as_int32
from ._texture import Source, texture_of

# The floats that each vertex has.
_WIDTHS = {"positions": 3, "uvs": 2, "normals": 3, "tangents": 4}


class Mesh(NamedTuple):
    """Each array has a row for each vertex, but `indices` has three vertices for each triangle.

    Positions are x, y and z, or for a mesh warp just x and y. Without indices, the vertices are
    taken in order. A tangent is x, y, z and a sign, as in glTF.
    """

    positions: ArrayLike
    uvs: ArrayLike
    indices: ArrayLike | None = None
    normals: ArrayLike | None = None
    tangents: ArrayLike | None = None


class _Described:
    """A texq_mesh, and the arrays that it points at."""

    def __init__(self, mesh: Mesh) -> None:
        positions = as_array(mesh.positions)
        if positions.shape[1:] == (2,):
            positions = np.pad(positions, ((0, 0), (0, 1)))
        vertices = len(np.atleast_1d(positions))
        self._arrays: dict[str, Array] = {}
        for name, width in _WIDTHS.items():
            if (given := positions if name == "positions" else getattr(mesh, name)) is not None:
                self._arrays[name] = rows = np.ascontiguousarray(as_array(given), np.float32)
                if rows.shape != (vertices, width):
                    raise TexqError(f"{name} has shape {rows.shape}; it must be {vertices, width}")
        corners = vertices
        if mesh.indices is not None:
            indices = np.ascontiguousarray(as_int32("indices", as_array(mesh.indices)))
            if indices.shape[1:] not in ((), (3,)):
                raise TexqError(f"indices has shape {indices.shape}; it must be (N, 3)")
            if indices.min(initial=0) < 0:
                raise TexqError(f"indices holds {indices.min()}; vertices count from 0")
            self._arrays["indices"], corners = indices, indices.size
        if corners % 3:
            raise TexqError(f"the mesh has {corners} corners, which are not whole triangles")
        self.triangles = corners // 3
        places = {name: address_of(array) for name, array in self._arrays.items()}
        self._as_parameter_ = byref(
            _header.Mesh(int32("the vertex count", vertices), self.triangles, **places)
        )


def _numbers(name: str, given: ArrayLike, *shape: int) -> Matrix:
    values = np.ascontiguousarray(as_array(given), np.float64)
    if values.shape not in (shape, (math.prod(shape),)):
        raise TexqError(f"{name} has shape {values.shape}; it must be {shape}")
    return values


def _seen_by(camera: ArrayLike | None) -> _header.RenderOptions:
    options = _header.RenderOptions()
    if camera is not None:
        # The pointer keeps its array alive, and the struct keeps the pointer.
        options.camera = options.kept = _numbers("camera", camera, 4, 4).ctypes.data_as(
            ctypes.c_void_p
        )
    return options


def look_at(
    eye: ArrayLike,
    target: ArrayLike,
    size: Sequence[float],
    *,
    up: ArrayLike = (0, 1, 0),
    fov: float = 40,
    near: float | None = None,
) -> Matrix:
    """The 4x4 camera for a right-handed scene, in a (width, height) frame `fov` degrees high.

    It draws what is at least `near` ahead: by default 1/65536 of the way to the target.
    """
    points = _numbers("eye", eye, 3), _numbers("target", target, 3), _numbers("up", up, 3)
    if near is None:
        x, y, z = (points[0] - points[1]).tolist()
        near = math.sqrt(x * x + y * y + z * z) / 65536 or 1
    width, height = size
    camera = np.empty((4, 4))
    check(library.texq_look_at(*map(address_of, points), fov, near, width, height, camera.ctypes))
    return camera


def render(
    source: Source,
    mesh: Mesh,
    size: Sequence[int] | None = None,
    *,
    camera: ArrayLike | None = None,
    background: float | Sequence[float] = 0,
    light: ArrayLike = (0, 0, 0),
    ambient: float = 0,
    normal_map: Source | None = None,
    green_down: bool = False,
    signed_normals: bool = False,
    height_map: Source | None = None,
    parallax: float = 0,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[SamplerArguments],
) -> Array:
    """Draws the mesh in the source's colours. By default anisotropic, with clamp, and unlit.

    `size` is (width, height): by default that of `out`, or else the source's. With no `camera`, x
    and y are pixels. `light` points towards a distant light. White in `height_map` stands
    `parallax` widths of that map above the surface.
    """
    how = _seen_by(camera)
    how.flags = _header.NORMAL_MAP_GREEN_DOWN * bool(green_down)
    how.flags |= _header.NORMAL_MAP_SIGNED * bool(signed_normals)
    how.background = _options.border_of(background, "background")
    how.light = tuple(_numbers("light", light, 3).tolist())
    how.ambient, how.parallax = ambient, parallax
    with ExitStack() as textures:
        texture = textures.enter_context(texture_of(source, options))
        read: list[Array] = []
        for name, given in ("normal_map", normal_map), ("height_map", height_map):
            if given is not None:
                data = textures.enter_context(texture_of(given, {}, texture.context))
                setattr(how, name, data._as_parameter_)
                read += data._viewed
        if size is None:
            size = (texture if out is None else as_array(out)).shape[1::-1]
        arguments = texture, _options.sampler(options), _Described(mesh), byref(how)
        return draw_into(texture, size, result, out, read, library.texq_render, *arguments)


def render_stmap(
    mesh: Mesh,
    size: Sequence[int],
    *,
    camera: ArrayLike | None = None,
    context: Context | None = None,
) -> Array:
    """Each pixel's u and v for remap(), and then two 1s. Off the mesh, it is -1, -1, 0 and 0."""
    width, height = result_size(size)
    st_map = np.empty((height, width, 4), np.float32)
    owner, how = context or default_context(), _seen_by(camera)
    check(library.texq_render_stmap(owner, _Described(mesh), byref(how), describe(st_map)))
    return st_map


def displace(
    heights: Source,
    mesh: Mesh,
    scale: float,
    *,
    segments: int = 1,
    keep_normals: bool = False,
    **options: Unpack[Sampler],
) -> Mesh:
    """Cuts each edge into `segments`, and moves vertices out by `scale` where `heights` is white.

    `keep_normals` is for when a normal map already shows the slopes.
    """
    described, segments = _Described(mesh), int32("segments", segments)
    triangles = described.triangles * segments**2
    if segments < 1 or triangles > _header.MAX_TRIANGLES:
        raise TexqError(
            f"segments is {segments}; it must be at least 1, and take the mesh's "
            f"{described.triangles} triangles to at most {_header.MAX_TRIANGLES}"
        )
    vertices = described.triangles * (segments + 1) * (segments + 2) // 2
    made: dict[str, Array] = {name: np.empty((vertices, _WIDTHS[name]), "f4") for name in _WIDTHS}
    made["indices"] = np.empty((triangles, 3), np.uint32)
    flags = _header.DISPLACE_KEEP_NORMALS * bool(keep_normals)
    places = {name: address_of(array) for name, array in made.items()}
    how = _header.Displacement(flags, segments, scale, vertices, triangles, **places)
    with texture_of(heights, {}) as texture:
        sampler = _options.sampler(options, Sampler)
        check(library.texq_displace(texture, sampler, described, byref(how)))
    return Mesh(**made)


def normal_map(
    heights: ArrayLike,
    scale: float = 0.02,
    *,
    green_down: bool = False,
    address: Address | tuple[Address, Address] | None = None,
    border: float | None = None,
    channels: int = 3,
    dtype: DTypeLike | None = None,
    context: Context | None = None,
) -> Array:
    """The normals of the first channel, where white stands `scale` widths of the image above black.

    0 to full intensity stands for -1 to 1, in `dtype` or else the heights' type. By default clamp.
    """
    source = as_image("heights", heights)
    shape = *source.shape[:2], channels
    normals = as_image("the result", np.empty(shape, source.dtype if dtype is None else dtype))
    modes = address_modes(address or ("clamp" if border is None else "border"))
    flags = _header.NORMAL_MAP_GREEN_DOWN * bool(green_down)
    how = _header.NormalOptions(flags, *modes, border or 0)
    owner = context or default_context()
    check(library.texq_normal_map(owner, describe(source), scale, byref(how), describe(normals)))
    return normals
