"""The tuner and the benchmark report. Nothing here depends on how long a trial takes."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from tools.bench.rows import rows_of, table
from tools.tuner.build import Build, FailureError, usable_backends
from tools.tuner.journal import Journal, OutOfTimeError
from tools.tuner.report import report
from tools.tuner.search import Search
from tools.tuner.subjects import TRAVERSAL, Subject, subjects_of
from tools.tuner.verdict import Verdict

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["TEXQ_BUILD"])
BACKEND = usable_backends(BUILD)[0]
WITH_OPENCL = "opencl" in (*usable_backends(BUILD), os.environ.get("TEXQ_REQUIRED_BACKEND"))


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class Noise(unittest.TestCase):
    def test_a_steady_gain_wins_despite_an_outlier(self):
        self.assertTrue(Verdict.of([(1.05, 1)] * 14 + [(1, 9)]).wins)

    def test_a_gain_inside_the_noise_does_not(self):
        verdict = Verdict.of([(1.2, 1)] * 9 + [(0.9, 1)] * 6)
        self.assertEqual((verdict.speedup, verdict.wins), (1.2, False))

    def test_a_tiny_gain_does_not(self):
        self.assertFalse(Verdict.of([(1.005, 1)] * 15).wins)


class ScriptedBuild:
    """A tile width of 32 is the fastest, and 64 is faster still but wrong."""

    backend = "scripted"

    def __init__(self, interrupt_at=None):
        self.table = {"untouched": {"registers": 4}}
        self.trials = 0
        self.interrupt_at = interrupt_at

    def changes(self, table):
        return [table.get(TRAVERSAL, {}).get("tile_width", 16)]

    def reference_hash(self, case):
        return "hash"

    def trial(self, case, expected, sides, rounds):
        if self.trials == self.interrupt_at:
            raise KeyboardInterrupt
        self.trials += 1
        if sides[1] == [64]:
            raise FailureError("its bytes differ from the reference")
        return [tuple(2.0 if side == [32] else 3.0 for side in sides)] * rounds


class Searching(InFolder):
    def search(self, build, budget=3600):
        subject = Subject(TRAVERSAL, "affine/rgba8", {"tile_width": (8, 32, 64)})
        return Search(build, Journal(self.folder / "journal.json", budget), [subject])

    def test_takes_the_fastest_right_candidate_and_keeps_other_entries(self):
        search = self.search(ScriptedBuild())
        search.run()
        expected = {"untouched": {"registers": 4}, TRAVERSAL: {"tile_width": 32}}
        self.assertEqual(search.table, expected)
        self.assertIn("| affine/rgba8 | 3.00 | 2.00 | 1.50x", report(search, "a CPU"))

    def test_resumes_without_repeating_a_trial(self):
        with self.assertRaises(KeyboardInterrupt):
            self.search(ScriptedBuild(interrupt_at=3)).run()
        resumed = self.search(ScriptedBuild())
        resumed.run()
        (self.folder / "journal.json").unlink()
        whole = self.search(ScriptedBuild())
        whole.run()
        self.assertEqual(resumed.table, whole.table)
        self.assertEqual(resumed.build.trials, whole.build.trials - 3)

    def test_starts_nothing_once_the_budget_is_spent(self):
        with self.assertRaises(OutOfTimeError):
            self.search(ScriptedBuild(interrupt_at=0), budget=0).run()


class RealKernels(InFolder):
    def test_a_candidate_with_other_bytes_is_rejected(self):
        build = Build(BUILD, BACKEND, self.folder)
        case, kernel = "affine/rgba8", "blend_one_u8x4"
        expected = build.reference_hash(case)
        right = build.changes({kernel: {"registers": 1}, TRAVERSAL: {"tile_width": 128}})
        self.assertEqual(len(build.trial(case, expected, ([], right), 3)), 3)
        wrong = [f"{kernel}={build.compile('blend_one_u8x3', {})}"]
        with self.assertRaisesRegex(FailureError, "differ from the reference"):
            build.trial(case, expected, ([], wrong), 3)

    def test_every_subject_is_in_the_manifest(self):
        for backend in usable_backends(BUILD):
            known = {TRAVERSAL, *Build(BUILD, backend, self.folder).manifest["kernels"]}
            self.assertLessEqual({subject.name for subject in subjects_of(backend)}, known)

    @unittest.skipUnless(WITH_OPENCL, "OpenCL is not usable here")
    def test_a_gpu_candidate_takes_the_incumbents_place(self):
        build = Build(BUILD, "opencl", self.folder)
        case, kernel = "gpu-rot/rgba8", "warp_words_u8"
        expected = build.reference_hash(case)
        right = build.changes({kernel: {"block_width": 64}})
        self.assertEqual(len(build.trial(case, expected, ([], right), 1)), 1)
        wrong = [f"{kernel}={build.compile('copy_u8', {})}"]
        with self.assertRaisesRegex(FailureError, "differ from the reference"):
            build.trial(case, expected, ([], wrong), 1)

    def test_bad_usage_names_the_cause(self):
        for flag in ("--budget=soon", "--kernel=nothing", "--backend=portable", "--out=table.md"):
            command = [sys.executable, "-m", "tools.tuner", f"--build={BUILD}", "--work=.", flag]
            done = subprocess.run(command, capture_output=True, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(flag.split("=")[1], done.stderr.splitlines()[-1])


class Tables(InFolder):
    def configure(self, choices):
        path = self.folder / "my table.json"
        path.write_text(json.dumps({"backend": "avx2", "choices": choices}))
        return self.configure_with(path)

    def configure_with(self, *tables):
        command = [os.environ["TEXQ_CMAKE"], "-S", ROOT, "-B", self.folder, "-GNinja"]
        command += ["-DTEXQ_BUILD_TOOLS=OFF", f"-DTEXQ_TUNING={';'.join(map(str, tables))}"]
        return subprocess.run(command, capture_output=True, text=True)

    def inputs_of(self, output):
        """Less those that only have to be built first."""
        command = ["ninja", "-C", self.folder, "-t", "query", output]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        lines = report.partition("  outputs:")[0].splitlines()[2:]
        return [line.strip(" |") for line in lines if "||" not in line]

    def test_a_releases_tables_still_serve(self):
        tables = sorted(ROOT.glob("tests/data/*/tuning/*.json"))
        self.assertEqual(self.configure_with(*tables).stderr, "")
        self.assertIn(" block_height=2 block_width=32", (self.folder / "build.ninja").read_text())
        choices = json.loads(tables[0].read_text())["choices"]
        build = Build(BUILD, BACKEND, self.folder)
        changes = build.changes(
            {name: choices[name] for name in (TRAVERSAL, "halve_u8x4", "place")}
        )
        expected = build.reference_hash("affine/rgba8")
        self.assertEqual(len(build.trial("affine/rgba8", expected, ([], changes), 1)), 1)

    def test_the_next_build_uses_the_table(self):
        done = self.configure({"halve_u8x4": {"prefetch": 448}, TRAVERSAL: {"tile_width": 128}})
        self.assertEqual(done.returncode, 0, done.stderr)
        rules = (self.folder / "build.ninja").read_text().splitlines()
        (rule,) = (line for line in rules if "prefetch=448" in line)
        self.assertIn("-f texqk_avx2_halve_u8x4 ", rule)
        self.assertIn("tile_width=128", (self.folder / "tables/avx2.cpp").read_text())

    def test_a_kernel_is_remade_only_for_its_own_file_of_generators(self):
        self.assertEqual(self.configure_with().stderr, "")
        program = "generators/generate-mip-halve"
        self.assertEqual(self.inputs_of("kernels/texqk_avx2_halve_u8x4.o"), [program])
        (source,) = (each for each in self.inputs_of(program) if each.endswith(".o"))
        self.assertTrue(source.endswith("generators/mip/halve.cpp.o"))

    def test_a_bad_table_is_refused_by_name(self):
        self.assertIn("halve_u9x4", self.configure({"halve_u9x4": {"strip": 16}}).stderr)
        self.assertIn("wide", self.configure({"halve_u8x4": {"strip": "wide"}}).stderr)


class Report(unittest.TestCase):
    def test_everyday_rows_are_means_and_plain_also_has_its_worst(self):
        cases = [
            {"name": f"{row}/{ratio}", "ours_ms": 1, "peer_ms": ratio, "ratio": ratio}
            for row in ("plain", "default-shrink")
            for ratio in (8, 2)
        ]
        found = [(row.name, round(row.ratio, 9)) for row in rows_of(cases)]
        self.assertEqual(found, [("plain", 4), ("plain-worst", 2), ("default-shrink", 4)])

    def test_a_row_is_its_worst_case(self):
        rows = rows_of(
            [
                {"name": "mip/rgba8", "ours_ms": 1, "peer_ms": 3, "ratio": 3, "over_floor": 1.1},
                {"name": "mip/float", "ours_ms": 4, "peer_ms": 6, "ratio": 1.5, "over_floor": 2},
                {"name": "trilinear/rgba8", "ours_ms": 1, "peer_ms": 2, "ratio": 2},
            ]
        )
        self.assertEqual(
            [row.as_json() for row in rows],
            [{"row": "mip", "ratio": 1.5, "over_floor": 2}, {"row": "trilinear", "ratio": 2}],
        )
        self.assertIn("| `mip` (float) | 4.00 | 6.00 | 1.50 | 2.00 |", table(rows))


if __name__ == "__main__":
    unittest.main()
