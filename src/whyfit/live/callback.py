"""`whyfit.Callback`: suspects from one ordinary run."""

import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Self, cast

from whyfit.core.facts import Facts
from whyfit.core.program import Program
from whyfit.core.runs import Run
from whyfit.diagnosis import entry, unverified
from whyfit.diagnosis.settings import Settings
from whyfit.diagnosis.workers import Workers
from whyfit.frameworks.keras.observer import Observer
from whyfit.reports.terminal import harmless

# A run that gets this far from the trivial score to the perfect one has nothing worth reporting.
GOOD_PROGRESS = 0.9


class Callback(Observer):
    """Prints its suspects when training ends, and keeps them in `suspects` as pairs of fault type and evidence.

    Nothing is retrained, so nothing is verified. If it fails, it says so and training goes on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.suspects: list[tuple[str, str]] = []

    def _recorded(self, facts: Facts, run: Run) -> None:
        method, recording = entry.Method(unverified.NAME, unverified.diagnose), cast(Workers, _Recording(facts, run))
        report = entry.diagnose(Program(""), Settings(), recording, method)
        is_good = run.score - run.trivial >= GOOD_PROGRESS * (1 - run.trivial)
        self.suspects = [] if is_good else [(each.type, each.message) for each in report.findings]
        lines = [f"whyfit suspects {type_}: {message}" for type_, message in self.suspects]
        lines += [f"whyfit could not check {each.check}: {each.reason}" for each in report.skipped]
        print(harmless("\n".join(lines) or report.message or "whyfit has no suspect."), file=sys.stderr)

    def _failed(self, error: Exception) -> None:
        self.suspects = []
        print(harmless(f"whyfit: stopped watching this run: {error}"), file=sys.stderr)


@dataclass(frozen=True)
class _Recording:
    """Stands in for the workers, a worker and its session, and answers with the run that has taken place."""

    facts: Facts
    run: Run
    pid = None

    def for_diagnosing(self, *_: object) -> Self:
        return self

    open = for_diagnosing

    def claim(self, *_: object) -> AbstractContextManager[None]:
        return nullcontext()

    def train(self, *_: object) -> list[Run]:
        return [self.run]

    def close(self) -> None:
        pass
