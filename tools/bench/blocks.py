"""The rows of block compression, each of which must be nearly as good as its peer's."""

import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

import cv2
import ispc_texcomp as ispc
import numpy as np
import texq

from .case import Array, Race, Rows, require, seconds

Format = Literal["bc1", "bc6h", "bc7"]


def whole_blocks(image: Array) -> Array:
    return image[: len(image) // 4 * 4, : image.shape[1] // 4 * 4].copy()


def baked(source: str | Path, dtype: str, command: str) -> Array:
    """The RGBA texels that a command makes of a file."""
    with tempfile.TemporaryDirectory() as folder:
        made = Path(folder, "made.dds")
        name, *flags = command.split()
        subprocess.check_call(["texq", name, "-q", source, made, *flags])
        stored = made.read_bytes()
    height, width = np.frombuffer(stored, np.uint32, 2, 12)
    return whole_blocks(np.frombuffer(stored, dtype, offset=148).reshape(height, width, 4))


def pictures() -> Iterator[tuple[str, Array]]:
    folder = Path(os.environ["TEXQ_PHOTOGRAPH"]).parent
    coffee, chelsea, grass = (
        baked(folder / f"{name}.png", "uint8", "mip --levels 1 --swizzle rgb1")
        for name in ("coffee", "chelsea", "grass")
    )
    yield "coffee", coffee
    yield "chelsea", chelsea
    blades = cv2.resize(grass[..., 0], (2048, 2048), interpolation=cv2.INTER_CUBIC)
    cut_out = coffee.copy()
    cut_out[..., 3] = np.clip(12 * (blades[:400, :600].astype(int) - 110), 0, 255)
    yield "cut-out", cut_out
    yield "normal map", baked(folder / "brick.png", "uint8", "normals")


def as_seen(texels: Array, source: Array) -> Array:
    """From 0 to 1: logarithms of halves, and colour as far as its alpha shows it."""
    if source.dtype == np.float16:
        return np.asarray(np.log2(texels[..., :3] + np.float64(2**-10)) / 26)
    colour, alpha = texels[..., :3] / 255, texels[..., 3:] / 255
    return colour if source[..., 3].min() == 255 else np.dstack([colour * alpha, alpha])


def race(format: Format, name: str, source: Array, peer: Callable[[], Any], loss: float) -> Race:
    compress = partial(
        texq.compress, source, format, alpha="straight", normal_map=name == "normal map"
    )
    ours = partial(compress, context=texq.Context(threads=1))
    case = f"{format}/{name}"
    require(case, np.array_equal(ours(), compress(context=texq.Context("portable"))))
    wanted = source.copy()
    if format == "bc1":
        wanted[..., 3] = np.where(source[..., 3] < 128, 0, 255)
    decibels = []
    for blocks in ours(), peer():
        found = texq.decompress(blocks, format, source.shape[1::-1])
        error = as_seen(found, wanted) - as_seen(wanted, wanted)
        decibels.append(-10 * np.log10(np.mean(error**2)))
    print(f"{case:44} {decibels[0]:.2f} dB, and the peer {decibels[1]:.2f}", file=sys.stderr)
    require(case, decibels[0] >= decibels[1] - loss)
    return Race(case, partial(seconds, ours), (partial(seconds, peer),), 9)


def surface(image: Array) -> ispc.RGBASurface:
    return ispc.RGBASurface(image.tobytes(), image.shape[1], len(image), image.strides[0])


def bc7() -> Iterator[Race]:
    for name, image in pictures():
        settings = ispc.BC7EncSettings.from_profile(
            "alpha_veryfast" if name == "cut-out" else "veryfast"
        )
        yield race(
            "bc7", name, image, partial(ispc.compress_blocks_bc7, surface(image), settings), 0.2
        )


def bc6h() -> Iterator[Race]:
    source = os.environ.get("TEXQ_HDR") or os.environ["TEXQ_PHOTOGRAPH"]
    image = baked(source, "float16", "mip --levels 1 --type half --swizzle rgb1")
    # The peer takes a sign for a high bit.
    image[image <= 0] = 0
    settings = ispc.BC6HEncSettings.from_profile("fast")
    yield race(
        "bc6h", "half", image, partial(ispc.compress_blocks_bc6h, surface(image), settings), 0.3
    )


def bc1() -> Iterator[Race]:
    """The peer is libsquish, as release 220dc44 called it."""
    compress_image = ctypes.CDLL("libsquish.so.0")["_ZN6squish13CompressImageEPKhiiPviPf"]

    def peer(image: Array) -> Array:
        blocks = np.empty(image.size // 8, np.uint8)
        compress_image(image.ctypes, image.shape[1], len(image), blocks.ctypes, 1, None)
        return blocks

    for name, image in pictures():
        yield race("bc1", name, image, partial(peer, image), 0.3)


ROWS: Rows = {("bc7",): bc7, ("bc6h",): bc6h, ("bc1",): bc1}
