"""Runs clang-tidy on the files named after a build folder, from the project's root.

Nearly all its time goes on parsing library headers, so a folder's files are first tried as one. If
that finds anything, they are checked one by one, and only that verdict counts.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Flags = tuple[str, ...]

# Any macro makes the check for repeated includes start afresh.
BETWEEN_FILES = "#define TEXQ_NEXT_FILE\n#undef TEXQ_NEXT_FILE\n"


def flags_by_file(build: Path) -> dict[Path, Flags]:
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        command = shlex.split(entry["command"])
        found[Path(entry["file"]).resolve()] = tuple(command[1 : command.index("-o")])
    return found


def findings(*arguments: str | Path) -> str:
    done = subprocess.run(["clang-tidy", "--quiet", *arguments], capture_output=True, text=True)
    if done.returncode == 0:
        return ""
    notes = re.sub(r".* generated\.\n", "", done.stderr)
    return f"{done.stdout}{notes}clang-tidy failed on {arguments[0]}\n"


def findings_in_group(build: Path, files: list[Path], flags: Flags) -> str:
    if flags and len(files) > 1:
        # Pasted, since some checks pass over included files. The order is the reverse of the
        # build's, which shows a file that leans on its neighbours' includes.
        joined = build / "-".join(files[0].parts)
        joined.write_bytes(BETWEEN_FILES.encode().join(map(Path.read_bytes, reversed(files))))
        if not findings(joined, "--", *flags):
            return ""
    return "".join(findings(file, "-p", build) for file in files)


def tidy(build: Path, files: list[Path]) -> str:
    flags = flags_by_file(build)
    groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for file in sorted(files):
        groups[file.parent, flags.get(file.resolve(), ())].append(file)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return "".join(pool.map(lambda key: findings_in_group(build, groups[key], key[1]), groups))


if __name__ == "__main__":
    sys.exit(tidy(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]) or None)
