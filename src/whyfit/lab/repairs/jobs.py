"""Search for the repair of one mutant, and keep every edit that was tried. This runs on a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import polars.selectors as cs

from whyfit.core.edit import Edit
from whyfit.core.errors import ScriptError
from whyfit.core.finding import Finding, Strength
from whyfit.core.kinds import Device, EngineChoice
from whyfit.core.program import Program
from whyfit.diagnosis.classifier.order import context_of
from whyfit.diagnosis.investigation import Investigation, investigate
from whyfit.diagnosis.search import Search, Terms, edits_of, joined
from whyfit.diagnosis.settings import A_DAY, Settings
from whyfit.diagnosis.suspects import gather, is_guess
from whyfit.diagnosis.trials import Edits, Trial
from whyfit.diagnosis.workers import SHARED

MAX_TRIALS = 12
LEAST_ROWS, LONGER = 10_000, 2


def search_repair(program: Program, device: Device, backend: EngineChoice) -> list[dict[str, Any]]:
    """The mutant's rows of the table `repairs`. The search needs no model."""
    settings = Settings(A_DAY, device=device, jobs=1)
    try:
        with investigate(SHARED.trainer(program, choice=backend), program, settings) as investigation:
            return list(_Recording(investigation).rows())
    except ScriptError:  # Its task was known only from its subject.
        return []


class _Recording:
    def __init__(self, investigation: Investigation) -> None:
        fit = investigation.facts.fit
        # Each run of a loop costs as much as the first; the engine's second one is almost free.
        investigation.allowance = replace(investigation.allowance, screening_runs=1 if fit.is_loop else 2)
        investigation.trials.max_rows = max(LEAST_ROWS, LONGER * fit.epochs * fit.rows_per_epoch)
        self._investigation = investigation
        self._trials: dict[frozenset[Edit], Trial] = {frozenset(): investigation.baseline}
        self._suspects: dict[Edit, Finding] = {}

    def rows(self) -> Iterator[dict[str, Any]]:
        """One for each edit of a trial that was also trained without that edit."""
        kept = self._search()
        for number, (edits, trial) in enumerate(self._trials.items()):
            for edit in trial.edits:
                without = self._trials.get(edits - {edit})
                if not (without and without.runs):
                    continue
                yield {
                    "trial": number,
                    "edit": edit.description,
                    "rule": self._suspects[edit].rule,
                    **context_of(self._suspects[edit], edit, without.edits),
                    "before": without.score,
                    "after": trial.score if trial.runs else None,
                    "gain": trial.level - without.level if trial.runs else None,
                    "kept": edit in kept,
                    **self._investigation.features(without).select(cs.starts_with("dy_")).median().row(0, named=True),
                }

    def _search(self) -> Edits:
        investigation = self._investigation
        most_epochs = (investigation.trials.max_rows or 0) / investigation.facts.fit.rows_per_epoch
        terms = Terms(investigation.settings.min_gain, investigation.noise, most_epochs=most_epochs)
        observed = [each for each in self._suspects_of(investigation.baseline) if each.strength is Strength.OBSERVED]
        return edits_of(Search(self._scoring, self._suspects_of, terms).find(joined((), observed)))

    def _suspects_of(self, trial: Trial) -> list[Finding]:
        suspects = gather(self._investigation, trial)
        for suspect in suspects:
            self._suspects = dict.fromkeys(suspect.repairs, suspect) | self._suspects
        # In a fixed order, the trials would run out before the last fault types had their turn.
        guesses = list(filter(is_guess, suspects))
        Random(self._investigation.captured.program.digest).shuffle(guesses)
        return [each for each in suspects if not is_guess(each)] + guesses

    def _scoring(self, candidates: Sequence[Edits]) -> list[Trial]:
        investigation = self._investigation
        seeds = [run.seed for run in investigation.baseline.runs]
        for edits in candidates:
            if frozenset(edits) not in self._trials and len(self._trials) <= MAX_TRIALS:
                self._trials[frozenset(edits)] = investigation.trials.run(edits, seeds, investigation.deadline)
        return [self._trials.get(frozenset(edits), Trial(edits)) for edits in candidates]
