"""texq.cv against cv2, on one pinned core. Prints cases as texq-bench does."""

import json
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import cv2
import numpy as np
import texq.cv

SIDE, WIDTH, HEIGHT = 2048, 1920, 1080
ROUNDS = 25
FLAGS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP

# Takes cv2 or texq.cv, the source and the destination.
Call = Callable[[Any, Any, Any], object]


def calls() -> Iterator[tuple[str, Call]]:
    shift = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    rot, keystone = (
        np.linalg.inv(shift) @ matrix @ shift
        for matrix in (
            texq.rotation(-30, (WIDTH / 2, HEIGHT / 2), (SIDE / 2, SIDE / 2)),
            np.array([[1.1, 0.1, 8], [0.05, 1.6, 8], [0.00008, 0.0002, 1]]),
        )
    )
    size = WIDTH, HEIGHT
    yield (
        "warpAffine",
        lambda cv, src, dst: cv.warpAffine(src, rot[:2], size, dst, FLAGS, cv.BORDER_WRAP),
    )
    yield (
        "warpPerspective",
        lambda cv, src, dst: cv.warpPerspective(src, keystone, size, dst, FLAGS, cv.BORDER_WRAP),
    )
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    x, y = ((a * columns + b * rows + c).astype(np.float32) for a, b, c in rot[:2])
    yield "remap", lambda cv, src, dst: cv.remap(src, x, y, cv.INTER_LINEAR, dst, cv.BORDER_WRAP)


def measure(name: str, call: Call, channels: tuple[int, ...]) -> dict[str, object]:
    source = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, *channels), np.uint8)
    outputs = [np.zeros((HEIGHT, WIDTH, *channels), np.uint8) for _ in range(2)]
    best = [math.inf, math.inf]
    for _ in range(ROUNDS):
        for side, module in enumerate((texq.cv, cv2)):
            start = time.perf_counter()
            call(module, source, outputs[side])
            best[side] = min(best[side], 1e3 * (time.perf_counter() - start))
    if cv2.absdiff(outputs[0], outputs[1]).max() > 2:
        sys.exit(f"{name}: the two pictures differ")
    return {"name": name, "ours_ms": best[0], "peer_ms": best[1], "ratio": best[1] / best[0]}


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    cases = []
    for function, call in calls():
        for texel, channels in (("grey8", ()), ("rgb8", (3,)), ("rgba8", (4,))):
            cases.append(measure(f"python/{function} {texel}", call, channels))
            print("{name:30} {ours_ms:7.2f} ms {ratio:5.2f}".format_map(cases[-1]), file=sys.stderr)
    json.dump(cases, sys.stdout)


main()
