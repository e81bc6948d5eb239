"""Searches for this machine's fastest schedules, and writes a table for -DTEXQ_TUNING."""

import argparse
import re
import shutil
import sys
from pathlib import Path

from ..files import write_json, write_whole
from ..machine import cpu_name
from .build import Build, FailureError, usable_backends
from .journal import Journal, OutOfTimeError
from .report import report
from .search import Search
from .subjects import CPU_SUBJECTS, GPU_BACKENDS, GPU_SUBJECTS, subjects_of


def seconds(text: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) *([smh]?)", text.lower())
    if not found:
        raise argparse.ArgumentTypeError(f"'{text}' is not a time such as 30s, 10m or 1h")
    return float(found[1]) * {"m": 60, "h": 3600}.get(found[2], 1)


def parse() -> argparse.Namespace:
    names = list(dict.fromkeys(subject.name for subject in CPU_SUBJECTS + GPU_SUBJECTS))
    parser = argparse.ArgumentParser(
        "scripts/tune", description=__doc__, epilog="Kernels: " + ", ".join(names)
    )
    add = parser.add_argument
    add("--kernel", action="append", choices=names, metavar="NAME", help="tune just this one")
    add("--budget", type=seconds, default="10m", help="when to stop searching (default: 10m)")
    add("--backend", help="one of `texq backends`, or gpu for any GPU (default: the first)")
    add("--out", type=Path, metavar="FILE", help="the table (default: build/tune/BACKEND.json)")
    add("--restart", action="store_true", help="forget what earlier runs measured")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    add("--work", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    tunable = [name for name in usable_backends(options.build) if name != "portable"]
    options.backend = options.backend or next(iter(tunable), "portable")
    if options.backend == "gpu":
        options.backend = next((name for name in tunable if name in GPU_BACKENDS), "gpu")
    if options.backend not in tunable:
        parser.error(f"cannot tune '{options.backend}' here; only: {', '.join(tunable) or 'none'}")
    subjects = subjects_of(options.backend)
    for name in set(options.kernel or ()) - {each.name for each in subjects}:
        parser.error(f"{options.backend} has no kernel '{name}'")
    options.subjects = [
        each for each in subjects if not options.kernel or each.name in options.kernel
    ]
    options.out = options.out or options.work / f"{options.backend}.json"
    if options.out.suffix.lower() != ".json":
        parser.error(f"--out must end in .json, and is '{options.out}'")
    return options


def tune(options: argparse.Namespace) -> None:
    build = Build(options.build, options.backend, options.work)
    if options.restart and build.work.exists():
        shutil.rmtree(build.work)
    search = Search(build, Journal(build.work / "journal.json", options.budget), options.subjects)
    try:
        search.run()
    except OutOfTimeError:
        print("The budget is spent. Run the same command to search on.", file=sys.stderr)
    finally:
        table = dict(sorted(search.table.items()))
        write_json(options.out, {"backend": build.backend, "cpu": cpu_name(), "choices": table})
    text = report(search, cpu_name())
    write_whole(options.out.with_suffix(".md"), text)
    print(f"{text}\nTo build with this table: scripts/test -DTEXQ_TUNING={options.out.resolve()}")


try:
    tune(parse())
except KeyboardInterrupt:
    sys.exit("tune: interrupted. Run the same command to search on.")
except (FailureError, OSError) as failure:
    sys.exit(f"tune: {failure}")
