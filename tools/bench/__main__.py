"""Times texq beside its peers, and prints the ratios. Above 1, texq is faster."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ..files import write_json
from ..machine import cpu_name
from .chart import draw_chart
from .rows import rows_of, table


def new_file(text: str) -> Path:
    """Checked before the minutes of timing, and not after them."""
    path = Path(text)
    if not path.parent.is_dir() or path.is_dir():
        raise argparse.ArgumentTypeError(f"'{text}' is not a file in a folder that exists")
    return path


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    add = parser.add_argument
    add("--backend", default="auto", help="the back end to time (default: the fastest here)")
    add("--rows", default=".", metavar="REGEX", help="only rows that match, such as ^mip")
    add("--json", type=new_file, metavar="FILE", help="write the ratios as JSON")
    add("--chart", type=new_file, metavar="FILE", help="draw them as PNG or SVG")
    add("--program", required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.chart and options.chart.suffix.lower() not in {".png", ".svg"}:
        parser.error(f"--chart must end in .png or .svg, and is '{options.chart}'")
    return options


def main(options: argparse.Namespace) -> int:
    # The peer gets the same instructions as the back end.
    limits = {"OPENCV_CPU_DISABLE": "AVX512-SKX"} if options.backend == "avx2" else {}
    # OpenCV loads OpenBLAS, whose idle threads would spin beside the timed one.
    limits["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.NamedTemporaryFile() as results:
        command = [options.program, f"--backend={options.backend}"]
        command += [f"--benchmark_filter={options.rows}", f"--benchmark_out={results.name}"]
        if subprocess.call(command, stdout=sys.stderr, env=os.environ | limits) != 0:
            return 1
        measured = json.loads(results.read() or "{}")
    cases = measured.get("benchmarks", [])
    # texq.cv has no choice of back end.
    if options.backend == "auto":
        script = [sys.executable, "-P", "-m", "tools.bench.python_rows", options.rows]
        cases = json.loads(subprocess.check_output(script, env=os.environ | limits)) + cases
    if not cases:
        sys.exit(f"bench: no row matches '{options.rows}'")
    rows = rows_of(cases)
    context = measured.get("context", {})
    backend = context.get("backend", options.backend)
    title = f"{backend} on {cpu_name()}"
    print(f"{title}, with OpenCV {context.get('OpenCV', 'from PyPI')}\n\n{table(rows)}")
    if options.json:
        listed = [row.as_json() for row in rows]
        write_json(options.json, {"cpu": cpu_name(), "backend": backend, "rows": listed})
    if options.chart:
        draw_chart(rows, title, options.chart)
    return 0


sys.exit(main(parse()))
