"""Compressed blocks."""

from collections.abc import Sequence
from ctypes import byref
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._abi import TexqError, check, int32, library
from ._arrays import (
    Array,
    address_of,
    as_array,
    as_image,
    deliver,
    describe,
    result_size,
    workspace,
)
from ._context import Context, default_context
from ._options import Alpha, BlockFormat, Effort, named
from ._texels import convert


def _number_of(format: BlockFormat) -> int:
    return 1 + named("format", str(format), get_args(BlockFormat))


def _texels_of(format: str) -> tuple[str, int]:
    """The type and the channel count."""
    if format.startswith("bc6h"):
        return "float16", 3
    dtype = "float32" if format.endswith("signed") else "uint16" if "eac" in format else "uint8"
    counts = {"bc4": 1, "eac-r11": 1, "bc5": 2, "eac-rg11": 2, "etc2-rgb": 3}
    return dtype, counts.get(format.removesuffix("-signed"), 4)


def compress(
    image: ArrayLike,
    format: BlockFormat,
    *,
    effort: Effort = "default",
    alpha: Alpha = "data",
    normal_map: bool = False,
    coverage: float = 0,
    coder: int = 1,
    context: Context | None = None,
) -> Array:
    """The blocks, as bytes in the shape (down, across, 8 or 16).

    The image is uint8, or for BC6H float16 or float32. Straight `alpha` weights colour, and each
    alpha stays on its side of the cutoff `coverage`.
    """
    number, source = _number_of(format), as_image("image", image)
    owner = context or default_context()
    if source.dtype == np.float32 and _texels_of(format)[0] == "float16":
        source = convert(source, np.float16, context=owner)
    down, across = ((side + 3) // 4 for side in source.shape[:2])
    blocks = np.empty((down, across, library.texq_compressed_bytes(number, 1, 1)), np.uint8)
    flags = _header.COMPRESS_NORMAL_MAP if normal_map else 0
    options = _header.CompressOptions(
        named("effort", effort), int32("coder", coder), flags, coverage
    )
    described = describe(source, 0, named("alpha", alpha))
    place = address_of(blocks), blocks.nbytes
    check(library.texq_compress(owner, described, number, byref(options), *place))
    return blocks


def decompress(
    blocks: ArrayLike | bytes,
    format: BlockFormat,
    size: Sequence[int] | None = None,
    *,
    out: Array | None = None,
    context: Context | None = None,
) -> Array:
    """The texels, with the format's type and channels.

    `size` is (width, height), and by default all that blocks in the shape of compress() cover.
    """
    number = _number_of(format)
    stored = as_array(memoryview(blocks) if isinstance(blocks, bytes) else blocks)
    if stored.dtype != np.uint8:
        raise TexqError(f"blocks is {stored.dtype}; it must be uint8")
    if size is None and stored.ndim == 3:
        size = 4 * stored.shape[1], 4 * stored.shape[0]
    width, height = result_size(size)
    shape = (height + 3) // 4, (width + 3) // 4, library.texq_compressed_bytes(number, 1, 1)
    if stored.size != np.prod(shape) or (stored.ndim == 3 and stored.shape != shape):
        raise TexqError(f"blocks has shape {stored.shape}; {width}x{height} of {format} is {shape}")
    stored = np.ascontiguousarray(stored)
    dtype, channels = _texels_of(format)
    texels = (height, width) if channels == 1 else (height, width, channels)
    written = workspace(out, texels, dtype, [stored])
    place = address_of(stored), stored.nbytes
    check(library.texq_decompress(context or default_context(), number, *place, describe(written)))
    return deliver(written, out)
