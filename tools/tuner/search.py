"""Changes one choice at a time, and keeps a change that wins twice."""

import sys
from collections.abc import Callable, Sequence

from .build import AUTOSCHEDULERS, Build, FailureError
from .journal import Journal
from .subjects import GPU_BACKENDS, TRAVERSAL, Subject, Table
from .verdict import Verdict

# Among hundreds of candidates some win once by chance, so a winner runs again in a new process.
ROUNDS = (15, 41)

Rounds = list[tuple[float, float]]


def describe(outcome: Verdict | str) -> str:
    return f"failed: {outcome}" if isinstance(outcome, str) else str(outcome)


class Search:
    def __init__(self, build: Build, journal: Journal, subjects: Sequence[Subject]) -> None:
        self.build = build
        self.journal = journal
        self.subjects = subjects
        self.table: Table = dict(build.table)
        self.autoscheduled: dict[tuple[str, str], str] = {}

    def run(self) -> None:
        """Ends early with OutOfTimeError. The table is usable at every moment."""
        self.sweep()
        for subject in self.subjects:
            if subject.name != TRAVERSAL and self.build.backend not in GPU_BACKENDS:
                for autoscheduler in AUTOSCHEDULERS:
                    self.try_autoscheduler(subject, autoscheduler)
        # One choice can change which value of another is best.
        self.sweep()

    def sweep(self) -> None:
        for subject in self.subjects:
            for knob, values in subject.knobs.items():
                for value in values:
                    self.try_choice(subject, knob, value)

    def try_choice(self, subject: Subject, knob: str, value: int) -> None:
        held = self.table.get(subject.name, {})
        choices = held | {knob: value}
        if choices == held:
            return
        candidate = self.table | {subject.name: choices}

        def changes() -> list[str] | None:
            if subject.name != TRAVERSAL:
                old, new = (self.build.compile(subject.name, each) for each in (held, choices))
                if old.read_bytes() == new.read_bytes():
                    return None
            return self.build.changes(candidate)

        for rounds in ROUNDS:
            outcome = self.contest(subject.case, [subject.name, held, choices], changes, rounds)
            if not (isinstance(outcome, Verdict) and outcome.wins):
                break
        else:
            self.table = candidate
        if outcome is not None:
            taken = ", taken" if self.table is candidate else ""
            self.show(f"{subject.name} {knob}={value}: {describe(outcome)}{taken}")

    def try_autoscheduler(self, subject: Subject, autoscheduler: str) -> None:
        """For the report alone: the library has no Halide runtime, which their loops need."""

        def changes() -> list[str]:
            library = self.build.compile(subject.name, {}, autoscheduler)
            return [*self.build.changes(self.table), f"{subject.name}={library}"]

        outcome = self.contest(subject.case, [subject.name, autoscheduler], changes, ROUNDS[0])
        assert outcome is not None
        self.autoscheduled[subject.name, autoscheduler] = describe(outcome)
        self.show(f"{subject.name} by {autoscheduler}: {describe(outcome)}")

    def contest(
        self, case: str, question: object, changes: Callable[[], list[str] | None], rounds: int
    ) -> Verdict | str | None:
        """A verdict, the cause of a failure, or None where there is nothing to compare."""
        expected = self.expected(case)

        def measure() -> Rounds | str | None:
            try:
                candidate = changes()
                if candidate is None:
                    return None
                sides = (self.build.changes(self.table), candidate)
                return self.build.trial(case, expected, sides, rounds)
            except FailureError as failure:
                return str(failure)

        answer = self.journal.recall([question, rounds], measure)
        return Verdict.of(answer) if isinstance(answer, list) else answer

    def expected(self, case: str) -> str:
        return self.journal.recall(case, lambda: self.build.reference_hash(case))

    def show(self, line: str) -> None:
        minutes, seconds = divmod(round(self.journal.seconds_left), 60)
        print(f"[{minutes}:{seconds:02} left] {line}", file=sys.stderr, flush=True)
