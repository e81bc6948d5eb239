"""Finished measurements, so that an interrupted search takes up where it stopped."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from ..files import write_json

Answer = TypeVar("Answer")


class OutOfTimeError(Exception):
    pass


class Journal:
    def __init__(self, path: Path, budget_seconds: float) -> None:
        self.path = path
        self.answers: dict[str, object] = json.loads(path.read_text()) if path.exists() else {}
        self.deadline = time.monotonic() + budget_seconds

    @property
    def seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def recall(self, question: object, measure: Callable[[], Answer]) -> Answer:
        """Measures only what is not known yet, and starts nothing after the deadline."""
        key = json.dumps(question, sort_keys=True)
        if key not in self.answers:
            if self.seconds_left == 0:
                raise OutOfTimeError
            self.answers[key] = measure()
            write_json(self.path, self.answers)
        return cast("Answer", self.answers[key])
