"""Textures that are larger than memory: tiled ones, partial ones and surveys."""

import ctypes
import weakref
from collections.abc import Callable, Iterable, Sequence
from ctypes import byref
from typing import Any, NamedTuple, NoReturn, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _abi, _header
from ._abi import TexqError, check, int32, library
from ._arrays import TYPES, Array, as_array, as_image
from ._context import Context, default_context
from ._options import Alpha, Color, named
from ._texture import Texture


class Piece(NamedTuple):
    """A rectangle inside a level."""

    level: int
    left: int
    top: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """What picks it from its level's array."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)


def _piece_of(given: _header.Piece) -> Piece:
    return Piece(*(getattr(given, name) for name in Piece._fields))


class CacheCounts(NamedTuple):
    hits: int
    misses: int
    bytes_read: int
    bytes_held: int
    peak_bytes: int


def _destroy(handle: ctypes.c_void_p, _outlives_it: Context) -> None:
    library.texq_cache_destroy(handle)


class Cache:
    """Tiles, for any number of textures and threads. `nbytes` is its budget, or 0 for 256 MiB."""

    def __init__(self, nbytes: int = 0, *, context: Context | None = None) -> None:
        if not 0 <= nbytes < 2**64:
            raise TexqError(f"nbytes is {nbytes}, which is out of range")
        self.context = context or default_context()
        self._as_parameter_ = handle = ctypes.c_void_p()
        check(library.texq_cache_create(self.context, int(nbytes), byref(handle)))
        weakref.finalize(self, _destroy, handle, self.context).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Cache cannot be copied or pickled; make one where it is used")

    @property
    def counts(self) -> CacheCounts:
        """Since it was made."""
        counted = _header.CacheCounts()
        check(library.texq_cache_count(self, byref(counted)))
        return CacheCounts(*(getattr(counted, name) for name in CacheCounts._fields))


class Tiling(TypedDict, total=False):
    levels: int
    color: Color
    alpha: Alpha


class Paged(Texture):
    """A texture whose texels are not all in memory."""

    def _adopt(self, shape: Sequence[int], dtype: DTypeLike, meaning: tuple[int, int]) -> None:
        self.shape = tuple(shape)
        self.dtype = np.dtype(dtype).newbyteorder("=")
        self._meaning = meaning
        self._viewed = []
        self._channels = self.shape[2:]
        self._as_parameter_ = ctypes.c_void_p()

    def _tiling(
        self, shape: Sequence[int], dtype: DTypeLike, tile: Sequence[int], options: Tiling
    ) -> bytes:
        for name in options.keys() - Tiling.__annotations__:
            raise TypeError(f"there is no option {name!r}")
        meaning = named("color", options.get("color")), named("alpha", options.get("alpha"))
        self._adopt(shape, dtype, meaning)
        if self.dtype not in TYPES:
            raise TexqError(f"dtype is {self.dtype}; it must be uint8, uint16, float16 or float32")
        if len(self.shape) not in (2, 3):
            raise TexqError(f"shape is {self.shape}; it must be (H, W) or (H, W, 1 to 4)")
        if len(tile) != 2:
            raise TexqError(f"tile is {tile}; it must be (width, height)")
        height, width, channels = (int32("shape", side) for side in (*self.shape, 1)[:3])
        counts = int32("levels", options.get("levels", 1)), *(int32("tile", side) for side in tile)
        kind = TYPES.index(self.dtype)
        return bytes(_header.Tiling(width, height, channels, kind, *meaning, *counts))

    def __getstate__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


_LOAD = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,
    ctypes.POINTER(_header.Piece),
    ctypes.POINTER(_header.Image),
    ctypes.POINTER(ctypes.c_char * _header.MESSAGE_BYTES),
)


def _loader(
    load: Callable[[Piece], ArrayLike], dtype: np.dtype[Any], channels: Iterable[int]
) -> Any:
    def fill(_user: object, wanted: Any, image: Any, message: Any) -> int:
        try:
            piece = _piece_of(wanted.contents)
            tile, shape = as_array(load(piece)), (piece.height, piece.width, *channels)
            if tile.shape != shape or tile.dtype.newbyteorder("=") != dtype:
                raise TexqError(f"{piece} came as {tile.dtype} {tile.shape}, not {dtype} {shape}")
            texels = (ctypes.c_char * tile.nbytes).from_address(image.contents.pixels)
            np.copyto(np.frombuffer(memoryview(texels), dtype).reshape(shape), tile)
        # ctypes would print it, and carry on as if the tile had been filled.
        except BaseException as failure:
            text = f"{type(failure).__name__}: {failure}".replace("\n", " ").encode(
                errors="replace"
            )
            message.contents.value = text[: _header.MESSAGE_BYTES - 1]
            _abi.load_failures.clear()
            _abi.load_failures[message.contents.value.decode(errors="replace")] = failure
            return 1
        return 0

    return _LOAD(fill)


class TiledTexture(Paged):
    """A texture of that array shape, whose tiles come from load(piece) when a call reaches them.

    `tile` is (width, height), and `levels` is how many `load` can give. Any thread may call it. If
    it raises, so does the call, with a TexqError that has its words and its cause.
    """

    def __init__(
        self,
        load: Callable[[Piece], ArrayLike],
        shape: Sequence[int],
        dtype: DTypeLike,
        *,
        tile: Sequence[int] = (64, 64),
        cache: Cache | None = None,
        **options: Unpack[Tiling],
    ) -> None:
        tiling = self._tiling(shape, dtype, tile, options)
        self.cache = cache or Cache()
        self.context = self.cache.context
        self._load = _loader(load, self.dtype, self._channels)
        made = byref(self._as_parameter_)
        check(library.texq_texture_create_tiled(self.cache, tiling, self._load, None, made))
        self._own(self.cache)


class PartialTexture(Paged):
    """A texture of that array shape, which has only the pieces that are added to it."""

    def __init__(
        self,
        shape: Sequence[int],
        dtype: DTypeLike,
        *,
        context: Context | None = None,
        **options: Unpack[Tiling],
    ) -> None:
        tiling = self._tiling(shape, dtype, (0, 0), options)
        self.context = context or default_context()
        check(library.texq_texture_create_partial(self.context, tiling, byref(self._as_parameter_)))
        self._own()

    def add(self, piece: Piece, image: ArrayLike) -> None:
        """The image is read in place if it can be."""
        array = as_image("image", image)
        level, left, top, width, height = (int32("piece", number) for number in piece)
        if array.shape[:2] != (height, width):
            raise TexqError(f"image has shape {array.shape}, for a piece of {width}x{height}")
        check(library.texq_texture_add_piece(self, level, left, top, self._describe(array)))
        self._viewed.append(array)


class Survey(Paged):
    """A texture of that array shape with no texels, which notes what calls would read.

    They give read-only zeros. The same calls can then be made on a PartialTexture of those needs.
    With `tile`, (width, height), each tile has a need of its own, and otherwise each level does.
    """

    def __init__(
        self,
        shape: Sequence[int],
        dtype: DTypeLike,
        *,
        tile: Sequence[int] = (0, 0),
        context: Context | None = None,
        **options: Unpack[Tiling],
    ) -> None:
        tiling = self._tiling(shape, dtype, tile, options)
        self.context = context or default_context()
        check(library.texq_texture_create_survey(self.context, tiling, byref(self._as_parameter_)))
        self._own()

    def take_needs(self) -> list[Piece]:
        """Of the calls since the last time."""
        needs: list[Piece] = []
        while True:
            need = _header.Piece()
            check(library.texq_texture_take_need(self, byref(need)))
            if not need.width:
                return needs
            needs.append(_piece_of(need))

    def _destination(
        self, shape: tuple[int, ...], dtype: DTypeLike, color: int, *_: object
    ) -> tuple[Array, bytes]:
        zeros = np.broadcast_to(np.zeros((), dtype), shape)
        height, width, channels = (*shape, 1)[:3]
        fields = width, height, channels, TYPES.index(zeros.dtype), color, self._meaning[1]
        return zeros, _abi.IMAGE.pack(_abi.IMAGE.size, *fields, 0, 0, 0)
