"""Keeps the bindings up with texq.h. Run it from the project's root."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from tools.bindings.header import FILES_HEADER, HEADER, Header, read_header
from tools.bindings.writers import layout_check_lines, python_lines, typescript_lines

# WebAssembly has one back end, and a module has one context for its whole life.
NOT_FOR_JAVASCRIPT = {"backend_name", "context_backend", "context_destroy"}
Copies = dict[Path, tuple[Header, Callable[[Header], Iterator[str]]]]


def copies_of(header: Header) -> Copies:
    files = read_header(HEADER.read_text() + FILES_HEADER.read_text()).without(header)
    return {
        Path("bindings/python/texq/_header.py"): (header, python_lines),
        Path("bindings/python/texq/_files_header.py"): (files, python_lines),
        Path("bindings/js/src/header.ts"): (header, typescript_lines),
    }


def called_in(code: str) -> set[str]:
    """Python writes library.texq_NAME, and TypeScript run("NAME") or _texq_NAME."""
    return set(re.findall(r'(?:\._?texq_|\b(?:run|handle|doubles)\(")(\w+)', code))


def faults(copies: Copies) -> Iterator[str]:
    for copy, (header, lines) in copies.items():
        if copy.read_text().splitlines() != "\n".join(lines(header)).splitlines():
            yield f"{copy} is behind its header; run scripts/lint --fix"
        sources = set(copy.parent.rglob(f"*{copy.suffix}")) - copies.keys()
        wanted = header.functions.keys() - (NOT_FOR_JAVASCRIPT if copy.suffix == ".ts" else ())
        for name in sorted(wanted - called_in("".join(map(Path.read_text, sources)))):
            yield f"{copy.parent} never calls texq_{name}"


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("check", "write", "print-layout-check"))
    action = parser.parse_args().action
    header = read_header(HEADER.read_text())
    if action == "write":
        for copy, (own, lines) in copies_of(header).items():
            copy.write_text("\n".join(lines(own)) + "\n")
    elif action == "print-layout-check":
        print(*layout_check_lines(header), sep="\n")
    else:
        return "\n".join(faults(copies_of(header))) or None
    return None


if __name__ == "__main__":
    sys.exit(main())
