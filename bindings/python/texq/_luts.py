"""Colour tables."""

import ctypes
import os
import weakref
from collections.abc import Callable
from ctypes import byref
from pathlib import Path
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._abi import TexqError, check, int32, library
from ._arrays import Array, as_image, deliver, describe, workspace
from ._context import Context, default_context
from ._options import named

# A name's place is its value in texq.h.
LutInterpolation = Literal["tetrahedral", "trilinear"]


def _destroy(handle: ctypes.c_void_p, _outlives_it: Context) -> None:
    library.texq_lut_destroy(handle)


def _domain_of(name: str, given: ArrayLike) -> tuple[float, ...]:
    ends = np.asarray(given, np.float32)
    if ends.shape not in ((2,), (2, 3)) or not ends.any():
        raise TexqError(f"{name} is {given!s}; it must be the least and then the greatest")
    return tuple(np.broadcast_to(ends.reshape(2, -1), (2, 3)).ravel().tolist())


class Lut:
    """A colour table: a `shaper` of three curves, a `cube`, or the first and then the second.

    A cube has the shape (N, N, N, 3) and is indexed by blue, green and red, as in a .cube file. A
    shaper has the shape (N, 3). A domain is the least and the greatest number, or colour.
    """

    def __init__(
        self,
        cube: ArrayLike | None = None,
        shaper: ArrayLike | None = None,
        domain: ArrayLike = (0, 1),
        shaper_domain: ArrayLike = (0, 1),
        context: Context | None = None,
    ) -> None:
        tables = _header.LutTables(
            domain=_domain_of("domain", domain),
            shaper_domain=_domain_of("shaper_domain", shaper_domain),
        )
        if cube is not None:
            entries = np.ascontiguousarray(cube, np.float32)
            if entries.shape != (len(entries),) * 3 + (3,):
                raise TexqError(f"cube has shape {entries.shape}; it must be (N, N, N, 3)")
            tables.side, tables.cube = len(entries), entries.ctypes.data
        if shaper is not None:
            curves = np.ascontiguousarray(shaper, np.float32)
            if curves.shape != (len(curves), 3):
                raise TexqError(f"shaper has shape {curves.shape}; it must be (N, 3)")
            tables.shaper_length = int32("the shaper's length", len(curves))
            tables.shaper = curves.ctypes.data
        self._make(context, lambda *own: library.texq_lut_create(own[0], byref(tables), own[1]))

    def _make(self, context: Context | None, make: Callable[[Context, object], int]) -> None:
        self.context = context or default_context()
        self._as_parameter_ = handle = ctypes.c_void_p()
        check(make(self.context, byref(handle)))
        weakref.finalize(self, _destroy, handle, self.context).atexit = False

    @classmethod
    def parse(cls, text: str | bytes, *, context: Context | None = None) -> Self:
        """From the text of a .cube file."""
        data = text.encode() if isinstance(text, str) else bytes(text)
        lut = cls.__new__(cls)
        lut._make(context, lambda *own: library.texq_lut_parse(own[0], data, len(data), own[1]))
        return lut

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, context: Context | None = None) -> Self:
        """From a .cube file."""
        try:
            return cls.parse(Path(path).read_bytes(), context=context)
        except TexqError as failure:
            raise TexqError(f"cannot read {os.fspath(path)}: {failure}") from None

    def _tables(self) -> _header.LutTables:
        tables = _header.LutTables()
        check(library.texq_lut_describe(self, byref(tables)))
        return tables

    @staticmethod
    def _entries(address: int | None, *shape: int) -> Array | None:
        if address is None:
            return None
        return np.ctypeslib.as_array(
            ctypes.cast(address, ctypes.POINTER(ctypes.c_float)), shape
        ).copy()

    @property
    def cube(self) -> Array | None:
        tables = self._tables()
        return self._entries(tables.cube, *[tables.side] * 3, 3)

    @property
    def shaper(self) -> Array | None:
        tables = self._tables()
        return self._entries(tables.shaper, tables.shaper_length, 3)

    @property
    def domain(self) -> Array:
        return np.array(self._tables().domain, np.float32).reshape(2, 3)

    @property
    def shaper_domain(self) -> Array:
        return np.array(self._tables().shaper_domain, np.float32).reshape(2, 3)

    def __reduce__(self) -> tuple[type["Lut"], tuple[object, ...]]:
        return Lut, (self.cube, self.shaper, self.domain, self.shaper_domain, self.context)

    def apply(
        self,
        image: ArrayLike,
        interpolation: LutInterpolation = "tetrahedral",
        *,
        out: Array | None = None,
    ) -> Array:
        """The RGB or RGBA image through the table. It acts on the stored codes, and keeps alpha."""
        source = as_image("image", image)
        way = named("interpolation", interpolation, get_args(LutInterpolation))
        written = workspace(out, source.shape, source.dtype, [] if out is source else [source])
        check(library.texq_lut_apply(self, way, describe(source), describe(written)))
        return deliver(written, out)
