"""One job for the Python package and for its peers."""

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


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def require(name: str, is_right: bool) -> None:
    if not is_right:
        sys.exit(f"{name}: the picture is wrong")


@dataclass(frozen=True)
class Race:
    """Sides that take turns, and each give the seconds that they took."""

    name: str
    ours: Callable[[], float]
    peers: tuple[Callable[[], float], ...]
    rounds: int

    def measure(self) -> dict[str, object]:
        times = [[1e3 * side() for side in (*self.peers, self.ours)] for _ in range(self.rounds)]
        peer, ours = min(min(turn[:-1]) for turn in times), min(turn[-1] for turn in times)
        print(f"{self.name:44} {ours:8.3f} ms {peer / ours:5.2f}", file=sys.stderr)
        return {"name": self.name, "ours_ms": ours, "peer_ms": peer, "ratio": peer / ours}


@dataclass(frozen=True)
class Case:
    name: str
    ours: Draw
    peers: tuple[Callable[[], Any], ...]  # of which the fastest counts
    # The same job by another route, if the peer draws another picture.
    expected: Draw | None = None

    def measure(self) -> dict[str, object]:
        drawn = self.ours().copy()
        if self.expected:
            require(self.name, np.array_equal(drawn, self.expected()))
        else:
            require(self.name, np.abs(self.peers[0]().astype(np.float32) - drawn).max() <= 2)
        height, width = drawn.shape[:2]
        rounds = min(max(round(2e7 / (width * height)), 4), 60)
        peers = tuple(partial(seconds, peer) for peer in self.peers)
        return Race(self.name, partial(seconds, self.ours), peers, rounds).measure()


# What makes the cases, by the names of their rows.
Rows = dict[tuple[str, ...], Callable[[], Iterator[Case | Race]]]


def drop_in(name: str, function: str, *arguments: object) -> Case:
    ours, peer = (partial(getattr(module, function), *arguments) for module in (texq.cv, cv2))
    return Case(name, ours, (peer,))


def portable(image: Array, **meaning: Any) -> texq.Texture:
    return texq.Texture(image, copy=False, context=texq.Context("portable"), **meaning)
