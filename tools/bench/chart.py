"""The ratio table as a picture."""

from pathlib import Path

from matplotlib.figure import Figure

from .rows import Row


def draw_chart(rows: list[Row], title: str, path: Path) -> None:
    figure = Figure(figsize=(8, 1.2 + 0.27 * len(rows)), layout="constrained")
    axes = figure.subplots()
    # Bars grow from 1, so that a loss points the other way.
    bars = axes.barh(
        [row.name for row in rows],
        [row.ratio - 1 for row in rows],
        left=1,
        color=["tab:blue" if row.ratio >= 1 else "tab:orange" for row in rows],
    )
    axes.bar_label(bars, [f"{row.ratio:.2f}" for row in rows], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.set_xlim(min(1, *(row.ratio for row in rows)) / 1.5, max(row.ratio for row in rows) * 1.5)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.set(title=title, xlabel="The peer's time over texq's: above 1, texq is faster")
    axes.spines[["top", "right"]].set_visible(False)
    partial = path.with_suffix(".partial" + path.suffix)
    figure.savefig(partial)
    partial.replace(path)
