"""The rows of everyday warps and remaps, against cv2."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np
import texq

from .case import HD, Array, Case, Rows, Size, drop_in, portable

SIZES = (224, 224), (640, 480), HD, (4000, 3000)
FORMATS = {
    "grey8": (1, np.uint8),
    "rgb8": (3, np.uint8),
    "rgba8": (4, np.uint8),
    "float": (1, np.float32),
    "rgb-float": (3, np.float32),
}
# Where a photographed page's corners lie in the frame.
PAGE = np.array([(0.08, 0.05), (0.93, 0.1), (0.97, 0.95), (0.04, 0.9)], np.float32)
FRAME = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
BARREL, PINCUSHION = -0.25, 0.15


def noise(size: Size, form: str, seed: int = 1) -> Array:
    """Any alpha is opaque, as a photograph's is."""
    channels, kind = FORMATS[form]
    image = np.random.default_rng(seed).integers(0, 256, (*size[::-1], channels), np.uint8)
    image[..., 3:] = 255
    return image.astype(kind).squeeze()


def flattening(size: Size) -> Array:
    scale = np.array(size, np.float32)
    return np.asarray(cv2.getPerspectiveTransform(PAGE * scale, FRAME * scale))


def lens(size: Size, k1: float) -> tuple[Array, Array]:
    width, height = size
    camera = np.array([[0.8 * width, 0, width / 2], [0, 0.8 * width, height / 2], [0, 0, 1]])
    bending = np.array([k1, 0.08, 0, 0])
    x, y = cv2.initUndistortRectifyMap(camera, bending, np.eye(3), camera, size, cv2.CV_32FC1)
    return np.asarray(x), np.asarray(y)


def plain() -> Iterator[Case]:
    for size in SIZES:
        centre = size[0] / 2, size[1] / 2
        maps = lens(size, BARREL)
        for form in FORMATS:
            image = noise(size, form)
            out = np.empty_like(image)
            name = f"plain/{size[0]}x{size[1]} {form}"
            for degrees in (5, 30):
                turn = cv2.getRotationMatrix2D(centre, degrees, 1)
                yield drop_in(f"{name} turn {degrees}", "warpAffine", image, turn, size, out)
            yield drop_in(f"{name} page", "warpPerspective", image, flattening(size), size, out)
            yield drop_in(f"{name} lens", "remap", image, *maps, cv2.INTER_LINEAR, out)


def default_filter(row: str, size: Size, form: str) -> Case:
    image = noise(size, form)
    out = np.empty_like(image)
    matrix = flattening(size) if row == "default-enlarge" else np.linalg.inv(flattening(size))
    meaning: dict[str, Any] = {"color": "srgb", "alpha": "straight" if form == "rgba8" else "data"}
    return Case(
        f"{row}/{size[0]}x{size[1]} {form}",
        lambda: texq.warp(image, matrix, size, out=out, **meaning),
        (lambda: cv2.warpPerspective(image, matrix, size, out),),
        lambda: texq.warp(portable(image, **meaning), matrix, size),
    )


def page_scans(row: str) -> Iterator[Case]:
    return (default_filter(row, size, form) for size in SIZES for form in ("rgb8", "rgba8"))


def crop() -> Iterator[Case]:
    image, out = noise(HD, "rgb8"), np.empty((112, 112, 3), np.uint8)
    matrix = np.array(cv2.getRotationMatrix2D((900, 500), 17, 0.6))
    matrix[:, 2] += 56 - 900, 56 - 500
    for name, border in ("constant", cv2.BORDER_CONSTANT), ("reflect-101", cv2.BORDER_REFLECT_101):
        arguments = image, matrix, (112, 112), out, cv2.INTER_LINEAR, border
        yield drop_in(f"crop/{name}", "warpAffine", *arguments)


def remap_half() -> Iterator[Case]:
    floats = noise(HD, "rgba8").astype(np.float32) / 255
    halves = floats.astype(np.float16)
    maps = lens(HD, PINCUSHION)
    st_map = ((np.dstack(maps) + 0.5) / HD).astype(np.float32)
    ours, peers = np.empty_like(halves), np.empty_like(floats)
    yield Case(
        "remap-half/rgba",
        lambda: texq.remap(halves, st_map, out=ours),
        (lambda: cv2.remap(floats, *maps, cv2.INTER_LINEAR, peers),),
        lambda: texq.remap(portable(halves), st_map),
    )


def prepared() -> Iterator[Case]:
    image = noise(HD, "rgb8")
    out = np.empty_like(image)
    maps = lens(HD, BARREL)
    plan = texq.plan_remap(HD, np.dstack(maps), filter="bilinear", texels=True, corner_aligned=True)
    kinds = maps, cv2.convertMaps(*maps, cv2.CV_16SC2)
    peers = tuple(partial(cv2.remap, image, x, y, cv2.INTER_LINEAR, out) for x, y in kinds)
    yield Case("prepared/rgb8", lambda: plan(image, out=out), peers)


def prepared_default() -> Iterator[Case]:
    """Each call gets an array, so it builds that frame's mips."""
    once = default_filter("prepared-default", HD, "rgb8")
    image = noise(HD, "rgb8")
    out = np.empty_like(image)
    matrix = np.linalg.inv(flattening(HD))
    plan = texq.plan_warp(HD, matrix, HD)
    peer = partial(cv2.warpPerspective, image, matrix, HD, out)
    yield Case(once.name, lambda: plan(image, color="srgb", out=out), (peer,), once.expected)


ROWS: Rows = {
    ("plain", "plain-worst"): plain,
    ("default-enlarge",): partial(page_scans, "default-enlarge"),
    ("default-shrink",): partial(page_scans, "default-shrink"),
    ("crop",): crop,
    ("remap-half",): remap_half,
    ("prepared",): prepared,
    ("prepared-default",): prepared_default,
}
