import ctypes
import weakref
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from ctypes import byref
from typing import Any, Self, Unpack

from numpy.typing import ArrayLike, DTypeLike

from . import _abi, _header, _options
from ._abi import TexqError, check, library
from ._arrays import (
    Array,
    as_array,
    as_image,
    check_size,
    deliver,
    describe,
    is_packed,
    region_of,
    workspace,
)
from ._context import Context, default_context
from ._cubes import as_column
from ._layers import Layers, is_texture, only_copies
from ._options import Alpha, Color, Meaning, MipOptions, Projection, named

_AS_VIEW = bytes(_header.TextureOptions(storage=1))


def _destroy(handle: ctypes.c_void_p, _outlives_it: object) -> None:
    library.texq_texture_destroy(handle)


class Texture:
    """An image and its mips, kept for many calls.

    A copy is the faster to sample; with `copy=False` the array is read in place if it can be.
    If that array changes, set_level(0) or build_mips() renews a cube's corners and a map's poles.
    Many threads may sample a texture, but build_mips() and set_level() need it to themselves.

    An image with the shape (N, H, W, C) has N layers, or N faces of cubes, and so has each level.
    In any other, the faces and the `layers` lie from the top down. A `projection` lets it be
    sampled by direction, and the last three arguments describe that as texq.h does.
    """

    def __init__(
        self,
        image: ArrayLike,
        *,
        color: Color = "linear",
        alpha: Alpha = "data",
        copy: bool = True,
        context: Context | None = None,
        layers: int | None = None,
        projection: Projection = "flat",
        fov: float = 0,
        corner_aligned: bool = False,
        mirrored: bool = False,
    ) -> None:
        meaning = named("color", color), named("alpha", alpha)
        given = as_array(image)
        faces = 6 if projection in ("cube", "eac") else 1
        if given.ndim == 4:
            layers = max(len(given) // faces, 1) if layers is None else layers
            if len(given) != layers * faces:
                raise TexqError(f"image has {len(given)} faces or layers, not {layers * faces}")
        count = 1 if layers is None else _abi.int32("layers", layers)
        flags = bool(corner_aligned) | bool(mirrored) << 1
        options = _header.TextureOptions(
            not copy, count, named("projection", projection), flags, fov
        )
        self._create(as_column(given), meaning, context, bytes(options))
        self.shape: tuple[int, ...] = given.shape
        self._own()

    def _own(self, keeper: object = None) -> None:
        weakref.finalize(self, _destroy, self._as_parameter_, keeper or self.context).atexit = False

    def _create(
        self, array: Array, meaning: tuple[int, int], context: Context | None, options: bytes
    ) -> None:
        self.shape = array.shape
        self.dtype = array.dtype
        self.context = context or default_context()
        self._meaning = meaning
        self._options = options
        self._copies = options[_header.TextureOptions.storage.offset] == 0
        self._viewed: list[Array] = [] if self._copies else [array]
        self._channels = array.shape[2:]
        self._as_parameter_ = handle = ctypes.c_void_p()
        described = describe(array, *self._meaning)
        check(library.texq_texture_create(self.context, described, options, byref(handle)))

    def __getstate__(self) -> tuple[dict[str, Any], list[Array]]:
        """A copy has its own texels, on every level."""
        kept: dict[str, Any] = vars(self) | {"_as_parameter_": None, "_viewed": []}
        return kept, [self.level(level) for level in range(self.level_count)]

    def __setstate__(self, state: tuple[dict[str, Any], list[Array]]) -> None:
        kept, levels = state
        vars(self).update(kept)
        options = _header.TextureOptions.from_buffer_copy(kept.get("_options", _AS_VIEW))
        options.storage = 0
        self._create(self._column(levels[0]), self._meaning, self.context, bytes(options))
        self.shape = levels[0].shape
        self._own()
        for level, image in enumerate(levels[1:], 1):
            self.set_level(level, image)

    @property
    def level_count(self) -> int:
        return int(library.texq_texture_level_count(self))

    def build_mips(self, **options: Unpack[MipOptions]) -> "Texture":
        """Builds the chain from level 0, and returns the texture."""
        check(
            library.texq_texture_build_mips(self, byref(_options.mip_options(options, MipOptions)))
        )
        return self

    def set_level(self, level: int, image: ArrayLike) -> None:
        """Replaces a level, or adds the next one, and drops those after it."""
        array = self._column(image)
        level = _abi.int32("level", level)
        check(library.texq_texture_set_level(self, level, self._describe(array)))
        if not self._copies:
            self._viewed[level:] = [array]

    def level(
        self, level: int, *, region: Sequence[int] | None = None, out: Array | None = None
    ) -> Array:
        """A copy of it, or of a `region` of it, (left, top, width, height)."""
        self._require_one()
        level = _abi.int32("level", level)
        if not 0 <= level < self.level_count:
            raise TexqError(f"level is {level}; the texture has 0 to {self.level_count - 1}")
        described = ctypes.create_string_buffer(_abi.IMAGE.pack(_abi.IMAGE.size, *[0] * 9))
        check(library.texq_texture_describe(self, level, described))
        width, height = _abi.IMAGE.unpack_from(described)[1:3]
        stacked = self._slices_on(level)
        if region is not None or not stacked:
            left, top, size = region_of((0, 0, width, height) if region is None else region)
            shape = *size[::-1], *self._channels
            written, image = self._destination(shape, self.dtype, self._meaning[0], out, [])
            if region is None:
                check(library.texq_texture_read_level(self, level, image))
            else:
                check(library.texq_texture_read_region(self, level, left, top, image))
            return deliver(written, out)
        shape = *stacked, height // stacked[0], width, *self._channels
        written = workspace(out, shape, self.dtype, self._viewed, is_packed)
        check(library.texq_texture_read_level(self, level, self._describe(self._column(written))))
        return deliver(written, out)

    def _slices_on(self, level: int) -> tuple[int, ...]:
        """The axis of faces or layers that a level's array starts with, if it has one."""
        return self.shape[:-3]

    def _column(self, image: ArrayLike) -> Array:
        return as_column(image)

    def _destination(
        self,
        shape: tuple[int, ...],
        dtype: DTypeLike,
        color: int,
        out: Array | None,
        inputs: list[Array],
    ) -> tuple[Array, bytes]:
        """The workspace() for what is drawn from it, and its texq_image."""
        self._require_one()
        written = workspace(out, shape, dtype, inputs + self._viewed)
        return written, describe(written, color, self._meaning[1])

    def _require_one(self) -> None:
        """Refuses a set of textures."""

    def _sample(self, sampler: bytes, batch: _header.Batch) -> None:
        check(library.texq_sample(self, sampler, byref(batch)))

    def _describe(self, array: Array) -> bytes:
        return describe(array, *self._meaning)


class Texture3D(Texture):
    """A volume with the shape (D, H, W) or (D, H, W, C), which sample() reads at u, v and w.

    Each level has half the depth of the one before. Its mips take the box kernel.
    """

    def __init__(
        self,
        volume: ArrayLike,
        *,
        color: Color = "linear",
        alpha: Alpha = "data",
        copy: bool = True,
        context: Context | None = None,
    ) -> None:
        given = as_array(volume)
        column = self._column(given)
        options = _header.TextureOptions(not copy, depth=len(given))
        self._create(
            column, (named("color", color), named("alpha", alpha)), context, bytes(options)
        )
        self.shape = given.shape
        self._own()

    def set_level(self, level: int, image: ArrayLike) -> None:
        """Replaces a level, or adds the next one, and drops those after it."""
        given = as_array(image)
        wanted = tuple(
            max(1, side >> max(_abi.int32("level", level), 0)) for side in self.shape[:3]
        )
        if given.shape[:3] != wanted:
            raise TexqError(f"level {level} has shape {given.shape}; it must start with {wanted}")
        super().set_level(level, given)

    def _slices_on(self, level: int) -> tuple[int, ...]:
        return (max(1, self.shape[0] >> level),)

    def _column(self, image: ArrayLike) -> Array:
        array = as_array(image)
        if array.ndim not in (3, 4):
            raise TexqError(f"volume has shape {array.shape}; it must be (D, H, W) or (D, H, W, C)")
        depth, height, width, *channels = array.shape
        check_size("the volume, as a column of slices,", width, depth * height)
        return as_image("volume", array.reshape(depth * height, width, *channels))


Source = Texture | ArrayLike


class View(Texture):
    """Of an array from as_image(), for one call, which closes it sooner than a finalizer could."""

    def __init__(
        self,
        array: Array,
        meaning: tuple[int, int] = (0, 0),
        context: Context | None = None,
        options: bytes = _AS_VIEW,
    ) -> None:
        self._create(array, meaning, context, options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        library.texq_texture_destroy(self._as_parameter_)


def texture_of(
    source: Source, meaning: Meaning, context: Context | None = None
) -> AbstractContextManager[Texture]:
    if not isinstance(source, Texture):
        numbers = named("color", meaning.get("color")), named("alpha", meaning.get("alpha"))
        return View(as_image("image", source), numbers, context)
    if "color" in meaning or "alpha" in meaning:
        raise TexqError("a Texture has its color and alpha already")
    return nullcontext(source)


def layers_of(source: Source, options: Mapping[str, Any]) -> Layers | None:
    """If the source cannot be one texture."""
    if isinstance(source, Texture) or is_texture(array := as_array(source)):
        return None
    return Layers(array, options, only_copies(options))


def level_shape(base: tuple[int, ...], level: int) -> tuple[int, ...]:
    return max(1, base[0] >> level), max(1, base[1] >> level), *base[2:]
