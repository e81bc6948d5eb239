"""What an engine needs to light a scene by a sky."""

import ctypes
import warnings
from collections.abc import Mapping
from operator import index
from typing import Any, Literal, Unpack, get_args

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _header
from ._abi import TexqError, check, library
from ._arrays import TYPES, Array, describe
from ._context import Context, default_context
from ._options import named
from ._panoramas import SkyArguments, panorama_of
from ._texture import Source

Prefilter = Literal["ggx", "irradiance"]
Spacing = Literal["linear", "filament"]


def _check_names(options: Mapping[str, Any]) -> None:
    for name in options.keys() - SkyArguments.__annotations__.keys():
        raise TypeError(f"there is no option {name!r}")


def _in_range(name: str, value: int, most: int) -> int:
    if not 1 <= index(value) <= most:
        raise TexqError(f"{name} is {value}; it must be from 1 to {most}")
    return index(value)


def _floating(dtype: DTypeLike) -> DTypeLike:
    if np.dtype(dtype) not in TYPES[2:]:
        raise TexqError(f"dtype is {np.dtype(dtype)}; it must be float16 or float32")
    return dtype


def prefilter(
    sky: Source,
    kind: Prefilter = "ggx",
    size: int | None = None,
    *,
    levels: int | None = None,
    spacing: Spacing = "linear",
    dtype: DTypeLike = np.float16,
    **options: Unpack[SkyArguments],
) -> list[Array]:
    """A cube's levels, each with the shape (6, N, N, 4), by default down to 1x1.

    `size` is a face's side: by default 256, or 32 for irradiance. Level k of n has the roughness
    k / (n - 1) under "ggx", unless `spacing` is "filament". Irradiance is divided by pi.
    """
    _check_names(options)
    how = _header.PrefilterOptions(
        named("kind", kind, get_args(Prefilter)), named("spacing", spacing, get_args(Spacing))
    )
    usual = 32 if kind == "irradiance" else 256
    side = _in_range("size", usual if size is None else size, _header.MAX_PREFILTER_SIDE)
    count = side.bit_length() if levels is None else _in_range("levels", levels, side.bit_length())
    made = [np.empty((6, side >> k, side >> k, 4), _floating(dtype)) for k in range(count)]
    columns = (describe(each.reshape(-1, *each.shape[2:])) for each in made)
    with panorama_of(sky, options) as texture:
        check(
            library.texq_prefilter(texture, bytes(how), (ctypes.c_char_p * count)(*columns), count)
        )
    if made[0].dtype == np.float16 and made[0].max() == np.finfo(np.float16).max:
        message = "the result reaches 65504, where float16 clips it; dtype=np.float32 keeps it"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return made


def harmonics(sky: Source, **options: Unpack[SkyArguments]) -> NDArray[np.float64]:
    """Red, green and blue of the radiance's nine coefficients, in the order that texq.h gives."""
    _check_names(options)
    coefficients = np.empty((9, 3))
    with panorama_of(sky, options) as texture:
        check(library.texq_harmonics(texture, coefficients.ctypes))
    return coefficients


def brdf_table(
    size: int = 128, *, dtype: DTypeLike = np.float16, context: Context | None = None
) -> Array:
    """The split sum's scale and bias, with n.v across and roughness down."""
    side = _in_range("size", size, 4096)
    table = np.empty((side, side, 2), _floating(dtype))
    check(library.texq_brdf_table(context or default_context(), describe(table)))
    return table
