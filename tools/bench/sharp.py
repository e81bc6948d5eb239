"""The rows of resizes and of the wide filters, on a photograph."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any

import cv2
import cykooz_resizer as fast_image_resize  # type: ignore[import-untyped]
import numpy as np
import texq

from .case import HD, Array, Case, Rows, Size, drop_in, portable

RESIZES = ((4000, 3000), (1280, 960)), (HD, (398, 224)), (HD, (2880, 1620))
METHODS = {"linear": cv2.INTER_LINEAR, "area": cv2.INTER_AREA, "cubic": cv2.INTER_CUBIC}


def photograph(size: Size) -> Array:
    return np.asarray(cv2.resize(np.asarray(cv2.imread(os.environ["TEXQ_PHOTOGRAPH"])), size))


def pictures() -> Iterator[tuple[str, Array, Array]]:
    """A name, a source and room for its result."""
    for old, new in RESIZES:
        name = f"{old[0]}x{old[1]} to {new[0]}x{new[1]}"
        yield name, photograph(old), np.empty((*new[::-1], 3), np.uint8)


def resizes(row: str, **options: Any) -> Iterator[Case]:
    peer = fast_image_resize
    lanczos = peer.ResizeOptions(resize_alg=peer.ResizeAlg.convolution(peer.FilterType.lanczos3))
    for name, image, out in pictures():
        source = peer.ImageData(*image.shape[1::-1], peer.PixelType.U8x3, image.tobytes())
        result = peer.ImageData(*out.shape[1::-1], peer.PixelType.U8x3)
        slowest = texq.Context("portable")
        yield Case(
            f"{row}/{name}",
            partial(texq.resize, image, out=out, **options),
            (partial(peer.Resizer().resize, source, result, lanczos),),
            partial(texq.resize, image, out.shape[1::-1], context=slowest, **options),
        )


def resize_cv() -> Iterator[Case]:
    for name, image, out in pictures():
        for label, method in METHODS.items():
            arguments = image, out.shape[1::-1], out, 0, 0, method
            yield drop_in(f"resize-cv/{name} {label}", "resize", *arguments)


def turn(row: str, method: int, filter_name: Any, color: Any) -> Iterator[Case]:
    image = photograph(HD)
    out = np.empty_like(image)
    matrix = texq.rotation(5, (HD[0] / 2, HD[1] / 2))
    yield Case(
        f"{row}/rgb8",
        lambda: texq.warp(image, matrix, filter=filter_name, color=color, out=out),
        (lambda: cv2.warpAffine(image, matrix[:2], HD, out, method),),
        lambda: texq.warp(portable(image, color=color), matrix, filter=filter_name),
    )


ROWS: Rows = {
    ("resize",): partial(resizes, "resize", kernel="lanczos3"),
    ("resize-sharp",): partial(resizes, "resize-sharp", color="srgb"),
    ("resize-cv",): resize_cv,
    ("bicubic",): partial(turn, "bicubic", cv2.INTER_CUBIC, "bicubic", "linear"),
    ("sharp-turn",): partial(turn, "sharp-turn", cv2.INTER_LANCZOS4, "sharp", "srgb"),
}
