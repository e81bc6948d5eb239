"""One job for the Python package and for its peers."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import numpy as np
import texq
import texq.cv
from numpy.typing import NDArray

Array = NDArray[Any]
Size = tuple[int, int]
Draw = Callable[[], Array]

HD = 1920, 1080


@dataclass(frozen=True)
class Case:
    name: str
    ours: Draw
    peers: tuple[Callable[[], Any], ...]  # of which the fastest counts
    # The same job by another route, if the peer draws another picture.
    expected: Draw | None = None

    def check(self) -> None:
        drawn = self.ours().copy()
        if self.expected:
            right = np.array_equal(drawn, self.expected())
        else:
            right = np.abs(self.peers[0]().astype(np.float32) - drawn).max() <= 2
        if not right:
            sys.exit(f"{self.name}: the picture is wrong")

    def measure(self) -> dict[str, object]:
        self.check()
        height, width = self.ours().shape[:2]
        sides = *self.peers, self.ours
        best = [math.inf] * len(sides)
        for _ in range(min(max(round(2e7 / (width * height)), 4), 60)):
            for side, draw in enumerate(sides):
                start = time.perf_counter()
                draw()
                best[side] = min(best[side], 1e3 * (time.perf_counter() - start))
        peer, ours = min(best[:-1]), best[-1]
        print(f"{self.name:44} {ours:8.3f} ms {peer / ours:5.2f}", file=sys.stderr)
        return {"name": self.name, "ours_ms": ours, "peer_ms": peer, "ratio": peer / ours}


# What makes the cases, by the names of their rows.
Rows = dict[tuple[str, ...], Callable[[], Iterator[Case]]]


def drop_in(name: str, function: str, *arguments: object) -> Case:
    ours, peer = (partial(getattr(module, function), *arguments) for module in (texq.cv, cv2))
    return Case(name, ours, (peer,))


def portable(image: Array, **meaning: Any) -> texq.Texture:
    return texq.Texture(image, copy=False, context=texq.Context("portable"), **meaning)
