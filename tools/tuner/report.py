"""What a search found, in Markdown."""

import statistics

from .build import AUTOSCHEDULERS
from .search import ROUNDS, Search
from .verdict import Verdict


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def heading(*cells: str) -> list[str]:
    return ["", row(*cells), "|" + "---|" * len(cells)]


def default_against_tuned(search: Search) -> list[str]:
    """Timed afresh, since the trials that chose the winners flatter them."""
    build = search.build
    changed: dict[str, list[str]] = {}
    for subject in search.subjects:
        before = build.table.get(subject.name, {})
        for knob, value in search.table.get(subject.name, {}).items():
            if knob in subject.knobs and before.get(knob) != value:
                changed.setdefault(subject.case, []).append(f"`{subject.name}` {knob}={value}")
    if not changed:
        return ["", "No candidate beat the default by more than the noise."]
    lines = heading("Case", "Default, ms", "Tuned, ms", "Speed-up", "Changes")
    for case, changes in changed.items():
        sides: tuple[list[str], list[str]] = ([], build.changes(search.table))
        rounds = build.trial(case, search.expected(case), sides, ROUNDS[-1])
        times = (f"{statistics.median(side):.2f}" for side in zip(*rounds, strict=True))
        lines.append(row(case, *times, str(Verdict.of(rounds)), ", ".join(changes)))
    return lines


def autoschedulers(search: Search) -> list[str]:
    kernels = dict.fromkeys(kernel for kernel, _ in search.autoscheduled)
    if not kernels:
        return ["", "Not run."]
    return heading("Kernel", *AUTOSCHEDULERS) + [
        row(
            f"`{kernel}`",
            *(search.autoscheduled.get((kernel, name), "not run") for name in AUTOSCHEDULERS),
        )
        for kernel in kernels
    ]


def report(search: Search, cpu: str) -> str:
    lines = [
        f"# Tuning of {search.build.backend} on {cpu}",
        "",
        "A speed-up is that of a whole benchmark case: a median, with its 95% interval.",
        "",
        "## Default against tuned",
        *default_against_tuned(search),
        "",
        "## Autoschedulers against the tuned schedule",
        *autoschedulers(search),
    ]
    return "\n".join(lines) + "\n"
