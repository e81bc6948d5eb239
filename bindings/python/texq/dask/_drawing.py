"""One of texq's calls, cut into regions that are each drawn from just what a survey found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from .._arrays import Array
from .._context import Context
from .._header import MAP_REACH
from .._texture import Texture
from .._tiled import PartialTexture, Piece, Survey, Tiling
from ._graph import Chunks, Graph, Grid, Key, Region, regions_of

# A region, and the pieces that it is drawn from.
Part = tuple[Region, list[Piece]]
# Draws a region from a texture. A remap's also gets that region of its map.
Call = Callable[..., Array]


@dataclass(frozen=True)
class Job:
    """What every task of a call is given."""

    call: Call
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    tile: tuple[int, int]
    tiling: Tiling
    context: Context | None
    map_region: Region | None = None  # the whole of it

    def on_map(self, region: Region) -> Region:
        return region.grown(MAP_REACH).within(self.map_region) if self.map_region else region

    def run(self, texture: Texture, region: Region, *st_map: Array) -> Array:
        wide = self.on_map(region)
        return self.call(texture, wide, *st_map)[region.slices_in(wide)]

    def survey(self) -> Survey:
        return Survey(self.shape, self.dtype, tile=self.tile, context=self.context, **self.tiling)

    def plan(self, most_texels: int, whole: Region, *st_map: Array) -> list[Part]:
        """Halves a chunk until no part needs too much."""
        survey, parts, waiting = self.survey(), [], [whole]
        while waiting:
            region = waiting.pop()
            slices = self.on_map(region).slices_in(self.on_map(whole))
            self.run(survey, region, *(each[slices] for each in st_map))
            needs = survey.take_needs()
            if region.area > 1 and _texels_in(needs) > most_texels:
                waiting += region.halves()
            else:
                parts.append((region, needs))
        return parts

    def draw(self, part: Part, pieces: Sequence[Array], *st_map: Array) -> Array:
        region, needs = part
        texture = PartialTexture(self.shape, self.dtype, context=self.context, **self.tiling)
        for need, piece in zip(needs, pieces, strict=True):
            texture.add(need, piece)
        return np.ascontiguousarray(self.run(texture, region, *st_map))


def _texels_in(needs: Sequence[Piece]) -> int:
    return sum(need.width * need.height for need in needs)


def _most_texels(source: Grid, one_pixel: Sequence[Piece]) -> int:
    """Enough for a level of mips from four chunks and their edges, and for regions of some size,
    since those overlap by what one pixel needs."""
    width, height = source.tile
    few = min(1 << 22, source.whole.area // 8)
    return max(5 * width * height, few, 4 * _texels_in(one_pixel))


def drawn(
    verb: str,
    call: Call,
    level: Callable[[int], Grid],
    chunks: Chunks,
    options: Mapping[str, Any],
    st_map: Grid | None = None,
) -> da.Array:
    """level(k) gives each of the source's levels that turn out to be needed. `options` are for the
    texture, and say how many there are."""
    source = level(0)
    tiling: Any = {name: options[name] for name in Tiling.__annotations__ if name in options}
    shape, dtype, context = source.array.shape, source.array.dtype, options.get("context")
    job = Job(call, shape, dtype, source.tile, tiling, context, st_map.whole if st_map else None)
    identity = call, source.array, tiling, chunks, st_map and st_map.array

    # This also refuses bad arguments now, and shows the result's type.
    survey = job.survey()
    middle = Region(sum(chunks[1]) // 2, sum(chunks[0]) // 2, 1, 1)
    like = call(survey, middle, *([np.zeros((1, 1, 2), np.float32)] if st_map else []))
    plan = partial(job.plan, _most_texels(source, survey.take_needs()))

    def map_for(graph: Graph, region: Region) -> list[Key]:
        return [graph.read(st_map, job.on_map(region))] if st_map else []

    regions = [region for _, region in regions_of(chunks)]
    if st_map:
        first = Graph(f"{verb}_survey", *identity)
        plans = first.compute(
            [
                first.add("chunk", each, partial(plan, each), *map_for(first, each))
                for each in regions
            ]
        )
    else:
        plans = [plan(region) for region in regions]
    parts = dict(zip(regions, plans, strict=True))
    graph = Graph(verb, *identity)

    def draw(part: Part) -> tuple[Region, Key]:
        region, needs = part
        pieces = [graph.read(level(need.level), Region(*need[1:])) for need in needs]
        work = partial(job.draw, part)
        return region, graph.add("draw", region, work, pieces, *map_for(graph, region))

    return graph.array(chunks, like, lambda whole: graph.join(whole, [*map(draw, parts[whole])]))
