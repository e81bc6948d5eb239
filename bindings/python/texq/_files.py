"""Textures by name, through libtexq-files, which is not part of the package."""

import ctypes
import functools
import os
import weakref
from collections.abc import Sequence
from ctypes import byref
from typing import NoReturn

from . import _abi, _files_header, _header
from ._abi import TexqError, int32
from ._arrays import TYPES
from ._options import Alpha, Color, border_of, named
from ._tiled import Cache, Paged


@functools.cache
def _library() -> ctypes.CDLL:
    """It takes the package's libtexq for its own, since that is loaded and has the same name."""
    try:
        loaded = ctypes.CDLL("libtexq-files.so.1")
    except OSError as failure:
        raise TexqError(
            f"files need libtexq-files, which comes with the texq command on Linux: {failure}"
        ) from None
    _files_header.declare(loaded)
    return loaded


def _check(status: int) -> None:
    _abi.check(status, _library().texq_files_last_error)


def _destroy(handle: ctypes.c_void_p, _outlives_it: Cache) -> None:
    _library().texq_files_destroy(handle)


def _close(handle: ctypes.c_void_p, _outlives_it: "Files") -> None:
    _library().texq_file_close(handle)


class _OpenFile:
    def __init__(self, files: "Files", name: bytes, options: _files_header.FileOptions) -> None:
        self.files = files
        self._as_parameter_ = handle = ctypes.c_void_p()
        _check(_library().texq_file_open(files, name, byref(options), byref(handle)))
        weakref.finalize(self, _close, handle, files).atexit = False


class FileTexture(Paged):
    """From Files.open(). It cannot be changed."""

    def __init__(self, file: _OpenFile, handle: ctypes.c_void_p) -> None:
        shape = _header.Image()
        _abi.check(_abi.library.texq_texture_describe(handle, 0, byref(shape)))
        channels = (shape.channels,) if shape.channels > 1 else ()
        meaning = shape.color, shape.alpha
        self._adopt((shape.height, shape.width, *channels), TYPES[shape.type], meaning)
        self._as_parameter_ = handle
        self._file = file
        self.context = file.files.cache.context

    def build_mips(self, *_: object, **__: object) -> NoReturn:
        raise TexqError("a file's texture cannot be changed")

    set_level = build_mips


def _texture_of(file: _OpenFile, tile: int) -> ctypes.c_void_p:
    handle = ctypes.c_void_p()
    _check(_library().texq_file_texture(file, int32("tile", tile), byref(handle)))
    return handle


class UdimSet(FileTexture):
    """From Files.open(), for sample(), in which v counts up. Its shape is its lowest tile's."""

    def __init__(self, file: _OpenFile, lowest: ctypes.c_void_p) -> None:
        super().__init__(file, lowest)
        # So that no other call can take one tile for the whole.
        self._as_parameter_ = ctypes.c_void_p()

    def tile(self, number: int) -> FileTexture | None:
        """None if it has no file."""
        handle = _texture_of(self._file, number)
        return FileTexture(self._file, handle) if handle else None

    def _sample(self, sampler: bytes, batch: _header.Batch) -> None:
        _check(_library().texq_file_sample(self._file, sampler, byref(batch)))

    def _require_one(self) -> NoReturn:
        raise TexqError("only sample() takes a UDIM set; tile() gives one of its textures")


class Files:
    """What any number of files share: a cache, and a limit on open files, by default 100."""

    def __init__(self, cache: Cache | None = None, *, open_files: int = 0) -> None:
        self.cache = cache or Cache()
        options = _files_header.FilesOptions(int32("open_files", open_files))
        self._as_parameter_ = handle = ctypes.c_void_p()
        _check(
            _library().texq_files_create(
                self.cache.context, self.cache, byref(options), byref(handle)
            )
        )
        weakref.finalize(self, _destroy, handle, self.cache).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("Files cannot be copied or pickled; make one where it is used")

    def open(
        self,
        name: str | os.PathLike[str],
        *,
        color: Color | None = None,
        alpha: Alpha | None = None,
        channels: str | Sequence[str] = (),
        missing: float | Sequence[float] = 0,
        build_mips: bool = True,
    ) -> FileTexture:
        """A tiled EXR, TIFF or TX is read a tile at a time, and any other file whole.

        `color` and `alpha` take the place of what the file says. A name with <UDIM> in it gives a
        UdimSet, which has the colour `missing` where it has no file. Without `build_mips`, a
        file of one level stays so, and is warped as an array is.
        """
        path = os.fsencode(name)
        if b"\0" in path:
            raise TexqError("name has a null character")
        names = channels if isinstance(channels, str) else ",".join(channels)
        options = _files_header.FileOptions(
            (color is not None) * _files_header.FILE_COLOR
            | (alpha is not None) * _files_header.FILE_ALPHA
            | (not build_mips) * _files_header.FILE_NO_BUILT_MIPS,
            named("color", color),
            named("alpha", alpha),
            names.encode() or None,
            border_of(missing, "missing"),
        )
        file = _OpenFile(self, path, options)
        kind = UdimSet if b"<udim>" in path.lower() else FileTexture
        return kind(file, _texture_of(file, 0))
