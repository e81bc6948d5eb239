"""Includes run one way, and no folder grows into a hall."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

MOST_SOURCES = 20

# Each tree's folders. One may include itself and those before it, and the files at the top of a
# tree may include them all.
FOLDERS = {
    "runtime": (
        "core cache image block mip tiled resize bake texture sample filter sphere batch warp"
        " lighting geometry mesh volume lut gpu"
    ),
    "generators": (
        "math schedule base image block mip resize sample filter warp sphere mesh volume lut gpu"
    ),
    "io": "shared stream block picture image exr tiff texture mesh",
    "cli": "job batch sphere bake mip demo commands flags",
    "plugin": "frei0r",
    "bench": "shared",
    "tests": (
        "reference block_reference volume_reference support core image block mip tiled resize"
        " sample warp sphere mesh volume gpu kernels io cli plugin release"
    ),
}

# What each tree may include of the others. All may include <texq/texq.h>.
USES = {
    "runtime": "common",
    "generators": "common",
    "io": "common",
    "corpus": "common io",
    "cli": "common io corpus",
    "plugin": "common io",
    "files": "io runtime/core",
    "check": "common io corpus runtime",
    "playground": "common corpus runtime",
    "tests": "common io corpus",
    "tests/gpu": "runtime/gpu",
    "tests/kernels": "runtime",
    "bench": "common io corpus runtime check tests/reference",
}

# The rest of the runtime reaches it only through runtime/core/gpu_backend.h.
BEHIND_SEAM = "runtime/gpu"


def may_include(folder: str, other: str) -> bool:
    tree, _, name = folder.partition("/")
    other_tree, _, other_name = other.partition("/")
    if folder == other:
        return True
    if tree != other_tree:
        used = f"{USES.get(tree, '')} {USES.get(folder, '')}".split()
        return other_tree in used or other in used
    order = [*FOLDERS.get(tree, "").split(), ""]
    return other != BEHIND_SEAM and name in order and other_name in order[: order.index(name)]


def faults(sources: Mapping[str, str]) -> Iterator[str]:
    """Takes the text of each C or C++ file, by its path from the project's root."""
    folders = {path: str(PurePosixPath(path).parent) for path in sources}
    for path, text in sources.items():
        quoted = re.findall(r'^#include "([^"]*/[^"]*)"', text, re.MULTILINE)
        angled = re.findall(r"^#include <([^>]*/[^>]*)>", text, re.MULTILINE)
        for included in quoted + [name for name in angled if name in sources]:
            if included not in sources:
                yield f"{path} includes {included}, which is not a path from the project's root"
            elif not may_include(folders[path], folders[included]):
                yield f"{path} includes {included}, against the order in tools/lint/layers.py"
    for folder, count in Counter(folders.values()).items():
        if count > MOST_SOURCES:
            yield f"{folder}/ has {count} sources; split it into folders of up to {MOST_SOURCES}"
