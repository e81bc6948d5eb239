"""Arrays that are no texture of the library's, cut into some that are."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from ._abi import TexqError
from ._arrays import TYPES, Array, check_size, deliver, workspace

Drawn = TypeVar("Drawn")

_SIGN = np.uint16(0x8000)


def is_texture(array: Array) -> bool:
    """Also true of a shape that is no image's at all, which as_image() refuses."""
    dtype = array.dtype
    has_type = dtype in TYPES or dtype.newbyteorder("=") in TYPES
    return (has_type and array.shape[2:] <= (4,)) or array.ndim not in (2, 3)


def only_copies(options: Mapping[str, Any]) -> bool:
    """Whether a sampler gives each pixel one of the source's texels."""
    return (
        options.get("filter") == "nearest"
        and all(options.get(name, "nearest") == "nearest" for name in ("mag_filter", "min_filter"))
        and options.get("mip_filter", "none") == "none"
        and options.get("max_anisotropy", 1) == 1
    )


def _border_of(given: object, channels: int, dtype: np.dtype[Any]) -> Array:
    values = np.asarray(given)
    if values.ndim > 1 or values.size > max(channels, 4):
        raise TexqError(f"border has {values.size} values, for {channels} channels")
    if values.ndim:
        values = np.concatenate([values, np.zeros(channels, values.dtype)])[:channels]
    if dtype.kind in "iub":
        values = np.rint(values) if values.dtype.kind == "f" else values
        least, most = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        for value in values.ravel().tolist():
            if not least <= value <= most:
                raise TexqError(f"border value {value} is outside the range of {dtype}")
    return np.full(channels, values, dtype)


class Layers:
    """Groups of up to four channels. Signed integers are moved up by half of their range, which
    changes no filter's result, and texels that are only copied go as their bits."""

    def __init__(self, array: Array, options: Mapping[str, Any], copies: bool) -> None:
        check_size("image", array.shape[1], array.shape[0])
        self.dtype = dtype = array.dtype.newbyteorder("=")
        self._channels = array.shape[2:]
        if 0 in self._channels:
            raise TexqError(f"image has shape {array.shape}, with no channels")
        if dtype.kind not in "iubfc" or not (dtype in TYPES or dtype == np.int16 or copies):
            raise TexqError(
                f"image is {dtype}; it must be uint8, uint16, int16, float16 or float32, "
                "or any numbers under the nearest filter"
            )
        for name, plain in ("color", "linear"), ("alpha", "data"):
            if options.get(name, plain) != plain:
                raise TexqError(
                    f"{name} is {options[name]!r}, which needs up to 4 channels of uint8, uint16, "
                    "float16 or float32"
                )
        self._is_biased = dtype == np.int16 and not copies
        self._stored = (
            dtype if dtype in TYPES else np.dtype(np.uint8 if dtype.itemsize == 1 else np.uint16)
        )
        texels = self._store(np.atleast_3d(array))
        border = self._store(_border_of(options.get("border", 0), (*self._channels, 1)[0], dtype))
        self._parts = [
            (texels[..., first : first + 4], border[first : first + 4].tolist())
            for first in range(0, len(border), 4)
        ]
        self._options = dict(options)

    def _store(self, values: Array) -> Array:
        stored: Array = np.ascontiguousarray(values, self.dtype).view(self._stored)
        return stored ^ _SIGN if self._is_biased else stored

    def draw(
        self, draw: Callable[[Array, dict[str, Any]], Drawn], default_address: str
    ) -> list[Drawn]:
        """What `draw` makes of each layer and its options."""
        address = "border" if "border" in self._options else default_address
        options = {"address": address, **self._options}
        return [draw(texels, options | {"border": border}) for texels, border in self._parts]

    def join(self, drawn: list[Array], out: Array | None, result: str = "texel") -> Array:
        if result in ("lod", "index"):
            joined = drawn[0]
        elif result == "float" and self.dtype not in TYPES:
            raise TexqError(f"result is 'float', which {self.dtype} texels cannot give")
        else:
            joined = drawn[0] if len(drawn) == 1 else np.concatenate(drawn, axis=-1)
            if result == "texel":
                joined = (joined ^ _SIGN if self._is_biased else joined).view(self.dtype)
            joined = joined.reshape(joined.shape[:-1] + self._channels)
        if out is not None:
            workspace(out, joined.shape, joined.dtype, ())
        return deliver(joined, out)
