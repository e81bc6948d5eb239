"""Tasks that cut rectangles from chunked arrays, and put them together."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, product
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph

from .._arrays import Array

Key = tuple[Any, ...]
Chunks = tuple[tuple[int, ...], ...]


class Region(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height

    def within(self, other: "Region") -> "Region":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return Region(left, top, right - left, bottom - top)

    def grown(self, margin: int) -> "Region":
        left, top, width, height = self
        return Region(left - margin, top - margin, width + 2 * margin, height + 2 * margin)

    def halves(self) -> tuple["Region", "Region"]:
        left, top, width, height = self
        if width >= height:
            half = width // 2
            return Region(left, top, half, height), Region(left + half, top, width - half, height)
        half = height // 2
        return Region(left, top, width, half), Region(left, top + half, width, height - half)

    def slices_in(self, outer: "Region") -> tuple[slice, slice]:
        left, top = self.left - outer.left, self.top - outer.top
        return slice(top, top + self.height), slice(left, left + self.width)


def regions_of(chunks: Chunks) -> Iterator[tuple[tuple[int, int], Region]]:
    """With the row and column of each."""
    rows, columns = (
        list(enumerate(zip(accumulate(sides, initial=0), sides, strict=False)))
        for sides in chunks[:2]
    )
    for (row, (top, height)), (column, (left, width)) in product(rows, columns):
        yield (row, column), Region(left, top, width, height)


class Grid:
    """An array whose chunks have one size, but for the last ones, and all its channels."""

    def __init__(self, array: da.Array, tile: tuple[int, int] | None = None) -> None:
        self.tile = tile or (max(array.chunks[1]), max(array.chunks[0]))
        self.array: da.Array = array.rechunk((*self.tile[::-1], -1)[: array.ndim])
        self.whole = Region(0, 0, array.shape[1], array.shape[0])

    def parts_of(self, region: Region) -> Iterator[tuple[Key, Region]]:
        """The chunks that it meets, and where they lie."""
        width, height = self.tile
        rows = range(region.top // height, (region.top + region.height - 1) // height + 1)
        columns = range(region.left // width, (region.left + region.width - 1) // width + 1)
        for row, column in product(rows, columns):
            key = (self.array.name, row, column, 0)[: self.array.ndim + 1]
            yield key, Region(column * width, row * height, width, height).within(self.whole)


def _cut(slices: tuple[slice, slice], chunk: Array) -> Array:
    """A view would keep the whole chunk alive."""
    return np.array(chunk[slices])


def _join(whole: Region, places: Sequence[Region], parts: Sequence[Array]) -> Array:
    joined = np.empty((whole.height, whole.width, *parts[0].shape[2:]), parts[0].dtype)
    for place, part in zip(places, parts, strict=True):
        joined[place.slices_in(whole)] = part
    return joined


class Graph:
    """The tasks of one array. Their constant arguments are bound, so that Dask leaves them be."""

    def __init__(self, verb: str, *identity: object) -> None:
        self._verb, self._token = verb, tokenize(*identity)
        self._tasks: dict[Any, Any] = {}
        self._read: dict[str, Any] = {}

    def _name(self, step: str = "") -> str:
        return f"texq_{self._verb}{step and '_'}{step}-{self._token}"

    def add(self, step: str, index: Key, work: Callable[..., Any], *inputs: object) -> Key:
        key = (self._name(step), *index)
        self._tasks[key] = (work, *inputs)
        return key

    def join(self, whole: Region, parts: Sequence[tuple[Region, Key]], index: Key = ()) -> Key:
        places, keys = zip(*parts, strict=True)
        if len(keys) == 1:
            return parts[0][1]
        return self.add("join", (*index, *whole), partial(_join, whole, places), list(keys))

    def read(self, grid: Grid, region: Region) -> Key:
        """Only what it has of each chunk goes to the worker that wants it."""
        self._read[grid.array.name] = grid.array
        number = list(self._read).index(grid.array.name)
        parts = []
        for key, chunk in grid.parts_of(region):
            part = region.within(chunk)
            if part != chunk:
                key = self.add("cut", (number, *part), partial(_cut, part.slices_in(chunk)), key)
            parts.append((part, key))
        return self.join(region, parts, (number,))

    def _collected(self, name: str) -> HighLevelGraph:
        return HighLevelGraph.from_collections(name, self._tasks, list(self._read.values()))

    def compute(self, keys: Sequence[Key]) -> list[Any]:
        key = self.add("", (), list, list(keys))
        return list(Delayed(key, self._collected(key[0]), layer=key[0]).compute())

    def array(self, chunks: Chunks, like: Array, block: Callable[[Region], Key]) -> da.Array:
        """`like` has its type and channels."""
        name, channels = self._name(), like.shape[2:]
        for index, region in regions_of(chunks):
            self._tasks[(name, *index, *[0] * len(channels))] = block(region)
        whole = *chunks[:2], *((count,) for count in channels)
        return da.Array(self._collected(name), name, whole, meta=like[:0, :0])
