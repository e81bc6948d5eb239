"""Checks what no other linter knows. Its arguments are the project's files, from its root."""

import sys
from pathlib import Path

from . import layers, references


def texts(*suffixes: str) -> dict[str, str]:
    return {path: Path(path).read_text("utf-8") for path in sys.argv[1:] if path.endswith(suffixes)}


sources = texts(".c", ".cpp", ".h")
pages = texts(".md")
faults = [
    *layers.faults(sources),
    *references.bad_citations(sources, pages),
    *references.bad_paths(sources | pages, set(sys.argv[1:])),
    *references.bad_links(pages, sys.argv[1:]),
]
sys.exit("\n".join(faults) or None)
