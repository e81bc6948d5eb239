import functools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import index
from typing import Any, Unpack

import dask.array as da
import numpy as np
from dask.array.core import normalize_chunks
from numpy.typing import ArrayLike

from .. import _drawing, _options, _resizing
from .._abi import TexqError
from .._arrays import Array, check_sides
from .._context import Context
from .._layers import Layers, is_texture, only_copies
from .._options import Horizon, MipArguments, ResizeArguments, Result, SamplerArguments
from .._texels import fix_nonfinite
from .._texture import Texture, level_shape
from ._drawing import drawn
from ._graph import Chunks, Graph, Grid, Key, Region

Options = Mapping[str, Any]
_FOR_TEXTURE = "color", "alpha", "context"


def _as_image(role: str, given: ArrayLike) -> da.Array:
    array: da.Array = da.asarray(given)
    if array.ndim not in (2, 3):
        raise TexqError(f"{role} has shape {array.shape}; it must be (H, W) or (H, W, C)")
    if np.isnan(array.shape).any():
        raise TexqError(f"{role} has chunks of unknown size; call its compute_chunk_sizes()")
    check_sides(role, array.shape[1], array.shape[0])
    native: da.Array = array.astype(array.dtype.newbyteorder("="))
    return native


def _size_of(size: Sequence[int]) -> tuple[int, int]:
    if len(size) != 2:
        raise TexqError(f"size is {size}; it must be (width, height)")
    width, height = index(size[0]), index(size[1])
    check_sides("the result", width, height)
    return width, height


def _chunks_for(size: Sequence[int], chunks: Any, like: da.Array) -> Chunks:
    """By default those of `like`. A chunk always has all the channels."""
    if chunks is None:
        # A small source's side says nothing of how to cut a large result.
        chunks = tuple(max(sides) if len(sides) > 1 else max(*sides, 1024) for sides in like.chunks)
    wanted = chunks[:2] if isinstance(chunks, tuple | list) else chunks
    texel = np.dtype((np.void, like.itemsize * (*like.shape, 1)[2]))
    return tuple(normalize_chunks(wanted, tuple(size[::-1]), dtype=texel))


def _for_call(options: Options) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in _FOR_TEXTURE}


def _layer(number: int, options: Options, copies: bool, block: Array) -> Array:
    return Layers(block, options, copies).draw(lambda texels, _: texels, "")[number]


def _joined(layers: Layers, result: str, *blocks: Array) -> Array:
    return layers.join(list(blocks), None, result)


def _by_layers(
    source: da.Array,
    options: Options,
    address: str,
    copies: bool,
    result: str,
    draw: Callable[[Grid, Options], list[da.Array]],
) -> list[da.Array]:
    """As texq's own calls do for int16, and for more than four channels."""
    grid = Grid(source)
    texel = np.zeros((1, 1, *source.shape[2:]), source.dtype)
    if is_texture(texel):
        return draw(grid, options)
    if options.get("coverage") or _options.named("normals", options.get("normals")):
        raise TexqError("coverage and normals need up to 4 channels that are not int16")

    def blockwise(work: Callable[..., Array], like: Array, *arrays: da.Array) -> da.Array:
        axes, given = "yxc"[: like.ndim], []
        for array, own in zip(arrays, map(chr, range(0x100, 0x10000)), strict=False):
            given += [array, f"yx{own}"[: array.ndim]]
        channels = {"c": like.shape[2]} if like.ndim == 3 else {}
        made: da.Array = da.blockwise(
            work, axes, *given, new_axes=channels, concatenate=True, meta=like[:0, :0]
        )
        return made

    layers = Layers(texel, options, copies)
    each = [
        draw(Grid(blockwise(partial(_layer, number, options, copies), like, grid.array)), own)
        for number, (like, own) in enumerate(layers.draw(lambda *both: both, address))
    ]
    join = partial(_joined, layers, result)
    like = join(*(np.zeros((1, 1, own[0].shape[2]), own[0].dtype) for own in each))
    return [blockwise(join, like, *arrays) for arrays in zip(*each, strict=True)]


def _reduce(options: Options, texture: Texture, region: Region) -> Array:
    return texture.build_mips(**options).level(1, region=region)


def _next_level(level: Grid, options: Options) -> Grid:
    height, width = level_shape(level.array.shape, 1)[:2]
    call = partial(_reduce, _for_call(options) | {"levels": 2})
    chunks = _chunks_for((width, height), level.tile[::-1], level.array)
    texture = {name: options[name] for name in _FOR_TEXTURE if name in options}
    return Grid(drawn("mip", call, lambda _: level, chunks, texture), level.tile)


def _repair(slices: tuple[slice, slice], texels: Array) -> Array:
    return np.ascontiguousarray(fix_nonfinite(texels)[slices])


def _repaired(source: Grid) -> Grid:
    if source.array.dtype.kind != "f":
        return source
    graph = Graph("repair", source.array)

    def block(region: Region) -> Key:
        wide = region.grown(1).within(source.whole)
        work = partial(_repair, region.slices_in(wide))
        return graph.add("chunk", region, work, graph.read(source, wide))

    like = np.zeros((1, 1, *source.array.shape[2:]), source.array.dtype)
    return Grid(graph.array(source.array.chunks, like, block), source.tile)


def _draw_with_mips(
    verb: str,
    call: Callable[..., Array],
    source: da.Array,
    chunks: Chunks,
    result: Result,
    options: Options,
    st_map: Grid | None = None,
) -> da.Array:
    def draw(base: Grid, own: Options) -> list[da.Array]:
        # Those that the library builds for a texture that has none.
        address = own.get("address", "clamp")
        modes = (address, address) if isinstance(address, str) else address
        reducing = {name: own[name] for name in ("kernel", *_FOR_TEXTURE) if name in own}
        reducing["address"] = tuple("clamp" if mode == "border" else mode for mode in modes)

        @functools.cache
        def level(number: int) -> Grid:
            if number == 0:
                return base
            return _next_level(_repaired(base) if number == 1 else level(number - 1), reducing)

        texture = {**own, "levels": max(base.array.shape[:2]).bit_length()}
        work = partial(call, _for_call(own) | {"result": result})
        return [drawn(verb, work, level, chunks, texture, st_map)]

    _options.sampler({**options, "border": 0})
    return _by_layers(source, options, "border", only_copies(options), result, draw)[0]


def _warp(how: Options, options: Options, texture: Texture, region: Region) -> Array:
    left, top = how["origin"]
    placed = {**how, "origin": (left + region.left, top + region.top), "size": region[2:]}
    return _drawing.warp(texture, **placed, **options)


def warp(
    source: ArrayLike,
    matrix: ArrayLike,
    size: Sequence[int] | None = None,
    *,
    inverse: bool = False,
    origin: Sequence[int] = (0, 0),
    horizon: Horizon = "centre",
    result: Result = "texel",
    chunks: Any = None,
    **options: Unpack[SamplerArguments],
) -> da.Array:
    """As texq.warp(). The result's `chunks` are by default the size of the source's."""
    array = _as_image("source", source)
    size = _size_of(array.shape[1::-1] if size is None else size)
    entries = _drawing.entries_of(matrix)
    how = {"matrix": entries, "inverse": inverse, "origin": origin, "horizon": horizon}
    cut = _chunks_for(size, chunks, array)
    return _draw_with_mips("warp", partial(_warp, how), array, cut, result, options)


def _remap(options: Options, texture: Texture, _region: Region, st_map: Array) -> Array:
    return _drawing.remap(texture, st_map, **options)


def remap(
    source: ArrayLike,
    st_map: ArrayLike,
    *,
    result: Result = "texel",
    chunks: Any = None,
    **options: Unpack[SamplerArguments],
) -> da.Array:
    """As texq.remap(). The result's `chunks` are by default the size of the map's.

    The map is computed once now, to find what each chunk needs of the source.
    """
    array, places = _as_image("source", source), _as_image("st_map", st_map)
    cut = _chunks_for(places.shape[1::-1], chunks, places)
    return _draw_with_mips("remap", _remap, array, cut, result, options, Grid(places))


def _resize(options: Options, texture: Texture, region: Region) -> Array:
    return _resizing.resize(texture, region=region, **options)


def _refuse_coverage(options: Options) -> None:
    if options.get("coverage"):
        raise TexqError("coverage needs whole levels, which no worker holds")


def resize(
    image: ArrayLike,
    size: Sequence[int],
    *,
    result: Result = "texel",
    context: Context | None = None,
    chunks: Any = None,
    **options: Unpack[ResizeArguments],
) -> da.Array:
    """As texq.resize(), but with no `coverage`. `chunks` is as for warp()."""
    array, whole = _as_image("image", image), _size_of(size)
    _refuse_coverage(options)

    def draw(base: Grid, own: Options) -> list[da.Array]:
        call = partial(_resize, _for_call(own) | {"size": whole, "result": result})
        cut = _chunks_for(whole, chunks, array)
        return [drawn("resize", call, lambda _: base, cut, {**own, "context": context})]

    copies = str(options.get("kernel")).endswith("nearest")
    return _by_layers(array, options, "clamp", copies, result, draw)[0]


def mips(
    image: ArrayLike,
    *,
    context: Context | None = None,
    chunks: Any = None,
    **options: Unpack[MipArguments],
) -> list[da.Array]:
    """As texq.mips(), but with no `coverage`. Every level has `chunks`, as for warp()."""
    array = _as_image("image", image)
    _refuse_coverage(options)
    whole = max(array.shape[:2]).bit_length()
    count = min(whole, max(1, _options.mip_options({**options, "border": 0}).levels or whole))

    def draw(base: Grid, own: Options) -> list[da.Array]:
        levels = [base]
        while len(levels) < count:
            levels.append(_next_level(levels[-1], {**own, "context": context}))
        return [level.array for level in levels]

    chain = _by_layers(array, options, "clamp", False, "texel", draw)
    if chunks is None:
        return chain
    return [
        level.rechunk((*_chunks_for(level.shape[1::-1], chunks, level), -1)[: level.ndim])
        for level in chain
    ]
