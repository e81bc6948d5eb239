"""The benchmark's cases, gathered into rows."""

from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

# These are the geometric mean of their cases. Every other row is the worst of its own.
MEANS = {"plain", "default-enlarge", "default-shrink", "resize-cv"}
ALSO_WORST = {"plain"}


@dataclass(frozen=True)
class Row:
    name: str
    variant: str  # empty if the row has only one
    ours_ms: float
    peer_ms: float
    ratio: float
    over_floor: float | None

    def as_json(self) -> dict[str, object]:
        fields: dict[str, object] = {"row": self.name, "ratio": round(self.ratio, 3)}
        if self.over_floor is not None:
            fields["over_floor"] = round(self.over_floor, 3)
        return fields


def rows_of(cases: list[dict[str, Any]]) -> list[Row]:
    """From the `benchmarks` of Google Benchmark's JSON."""
    grouped: dict[str, list[dict[str, Any]]] = {}
    for case in cases:
        grouped.setdefault(case["name"].split("/")[0], []).append(case)
    rows = []
    for name, variants in grouped.items():
        if name in MEANS:
            keys = "ours_ms", "peer_ms", "ratio"
            ours, peer, ratio = (geometric_mean(case[key] for case in variants) for key in keys)
            rows.append(Row(name, "", ours, peer, ratio, None))
            if name not in ALSO_WORST:
                continue
        worst = min(variants, key=lambda case: case["ratio"])
        variant = worst["name"].split("/")[1] if len(variants) > 1 else ""
        times = (worst["ours_ms"], worst["peer_ms"])
        label = f"{name}-worst" if name in MEANS else name
        rows.append(Row(label, variant, *times, worst["ratio"], worst.get("over_floor")))
    return rows


def table(rows: list[Row]) -> str:
    lines = ["| Row | texq, ms | Peer, ms | Ratio | Over floor |", "|---|--:|--:|--:|--:|"]
    for row in rows:
        name = f"`{row.name}`" + (f" ({row.variant})" if row.variant else "")
        floor = "" if row.over_floor is None else f"{row.over_floor:.2f}"
        times = f"{row.ours_ms:.2f} | {row.peer_ms:.2f}"
        lines.append(f"| {name} | {times} | {row.ratio:.2f} | {floor} |")
    return "\n".join(lines)
