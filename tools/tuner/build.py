"""A CMake build of texq, which compiles candidates and runs trials of them."""

import ctypes
import hashlib
import json
import os
import signal
import subprocess
import textwrap
from itertools import count, takewhile
from pathlib import Path

from .subjects import GPU_BACKENDS, TRAVERSAL, Choices, Table

AUTOSCHEDULERS = ("Adams2019", "Mullapudi2016")
PATIENCE_SECONDS = 30


class FailureError(Exception):
    """A step that gave no result, and the cause."""


def run(*command: str | Path, patience: float | None = PATIENCE_SECONDS) -> str:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=patience,
            check=False,
            env=os.environ | {"HL_NUM_THREADS": "1"},
        )
    except subprocess.TimeoutExpired:
        raise FailureError(f"no answer in {patience} s") from None
    if done.returncode == 0:
        return done.stdout
    if done.returncode < 0 and not done.stderr:
        raise FailureError(signal.strsignal(-done.returncode))
    raise FailureError(textwrap.shorten(done.stderr.rpartition("Error:")[2], 120))


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def usable_backends(build: Path) -> list[str]:
    name_of = ctypes.CDLL(str(build / "lib/libtexq.so")).texq_backend_name
    name_of.restype = ctypes.c_char_p
    return [name.decode() for name in takewhile(bool, map(name_of, count()))]


class Build:
    def __init__(self, folder: Path, backend: str, work: Path) -> None:
        self.backend = backend
        self.manifest = json.loads((folder / f"tables/{backend}.json").read_text())
        self.table = self.without_retired(self.manifest["table"])
        self.trial_program = folder / "bin/texq-trial"
        self.generators = folder / "generators"
        programs = sorted({entry.split()[0] for entry in self.manifest["kernels"].values()})
        # What was measured holds only for the same code.
        version = digest(
            self.trial_program.read_bytes(),
            *((self.generators / program).read_bytes() for program in programs),
        )
        self.work = work / f"{backend}-{version}"

    def without_retired(self, table: Table) -> Table:
        """A release's table may name kernels and choices that have gone since."""
        retired = self.manifest["retired"].split(";")
        return {
            name: {knob: value for knob, value in choices.items() if knob not in retired}
            for name, choices in table.items()
            if name not in retired
        }

    def compile(self, kernel: str, choices: Choices, autoscheduler: str | None = None) -> Path:
        """Gives a shared object that holds the kernel."""
        program, generator, *fixed = self.manifest["kernels"][kernel].split()
        target = self.manifest["target"]
        options = [*fixed, *(f"{knob}={value}" for knob, value in sorted(choices.items()))]
        if autoscheduler:
            # Their loops may allocate and start threads.
            target = target.replace("-no_runtime", "")
            plugin = f"{self.manifest['halide']}/libautoschedule_{autoscheduler.lower()}.so"
            options += ["-p", plugin, f"autoscheduler={autoscheduler}"]
            options.append("autoscheduler.parallelism=1")
        folder = self.work / digest(" ".join([kernel, *options]).encode())
        library = folder / "kernel.so"
        if not library.exists():
            folder.mkdir(parents=True, exist_ok=True)
            names = ["-g", generator, "-f", "texq_candidate", "-n", "kernel", "-e", "object"]
            run(self.generators / program, *names, "-o", str(folder), f"target={target}", *options)
            if rename := self.manifest["rename"]:
                run(*rename.split(";"), folder / "kernel.o")
            run(self.manifest["linker"], "-shared", folder / "kernel.o", "-o", folder / "partial")
            (folder / "partial").replace(library)
        return library

    def changes(self, table: Table) -> list[str]:
        """How a table differs from the one built in, as texq-trial takes it."""
        table = self.without_retired(table)
        changes = [f"{knob}={value}" for knob, value in table.get(TRAVERSAL, {}).items()]
        for name, choices in table.items():
            if name != TRAVERSAL and choices != self.table.get(name, {}):
                changes.append(f"{name}={self.compile(name, choices)}")
        return changes

    def reference_hash(self, case: str) -> str:
        flags = ("--reference", f"--backend={self.backend}")
        return run(self.trial_program, case, *flags, patience=None).strip()

    def trial(
        self, case: str, expected: str, sides: tuple[list[str], list[str]], rounds: int
    ) -> list[tuple[float, float]]:
        """The incumbent's and the candidate's milliseconds in each round."""
        report = run(
            self.trial_program,
            case,
            f"--backend={self.backend}",
            f"--expect={expected}",
            f"--rounds={rounds}",
            *(f"--incumbent={change}" for change in sides[0]),
            *(f"--candidate={change}" for change in sides[1]),
            patience=(PATIENCE_SECONDS + rounds) * (10 if self.backend in GPU_BACKENDS else 1),
        )
        return [
            (each["incumbent_ms"], each["candidate_ms"])
            for each in json.loads(report)["benchmarks"]
            if each["run_type"] == "iteration"
        ]
