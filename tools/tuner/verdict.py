"""Tells a gain from noise."""

import math
import statistics
from dataclasses import dataclass

# Less than this can come from where code happens to lie in memory.
SMALLEST_GAIN = 1.01


@dataclass(frozen=True)
class Verdict:
    """The incumbent's time over the candidate's: its median, and the 95% interval of that."""

    speedup: float
    low: float
    high: float

    @classmethod
    def of(cls, rounds: list[tuple[float, float]]) -> "Verdict":
        # By rank, since a busy machine's times have no usual distribution.
        ratios = sorted(incumbent / candidate for incumbent, candidate in rounds)
        rank = max(0, math.floor((len(ratios) - 1.96 * math.sqrt(len(ratios))) / 2) - 1)
        return cls(statistics.median(ratios), ratios[rank], ratios[-1 - rank])

    @property
    def wins(self) -> bool:
        return self.low > 1 and self.speedup >= SMALLEST_GAIN

    def __str__(self) -> str:
        return f"{self.speedup:.2f}x ({self.low:.2f} to {self.high:.2f})"
