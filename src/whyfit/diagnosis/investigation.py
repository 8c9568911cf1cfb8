"""One program under diagnosis: what every method starts from."""

import functools
import math
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import polars as pl

from whyfit.core.edit import Edit
from whyfit.core.errors import OutOfTimeError
from whyfit.core.finding import Basis, Category, Finding
from whyfit.core.merge import merged
from whyfit.core.place import Place
from whyfit.core.program import Program
from whyfit.core.report import Curve, Fidelity, Report, Score, Skipped, Verdict, concluded
from whyfit.core.runs import SEEDS_PER_SEED, Run
from whyfit.diagnosis.allowance import Allowance, own_rows
from whyfit.diagnosis.classifier.store import Model, load_model, shipped_model
from whyfit.diagnosis.features.extract import features_of
from whyfit.diagnosis.features.structure import structure_features
from whyfit.diagnosis.settings import Settings
from whyfit.diagnosis.trials import Trial, Trials
from whyfit.faults import lineage
from whyfit.faults.table import FAULT_TYPES
from whyfit.frameworks.captured import Captured
from whyfit.runtime.looping import Looping, Trainer
from whyfit.runtime.messages import Options
from whyfit.source import configs

# If the first runs take this share of the time that is left, the estimate of their cost was too low.
BASELINE_SHARE = 0.3
SHORTER_BY = 8
# A program learns if it beats the trivial score by this much, and by twice the noise of its score.
LEARNT = 0.05
_STRUCTURAL = {"activation", "missing-layer", "redundant-layer"}


class Investigation:
    def __init__(self, captured: Captured, trials: Trials, settings: Settings, deadline: float) -> None:
        self.captured, self.trials, self.settings, self.deadline = captured, trials, settings, deadline
        self.facts = captured.facts
        self.skipped: list[Skipped] = []
        self.allowance = Allowance.of(self.facts, settings.budget)
        trials.max_rows, trials.on_trial = self.allowance.max_rows, settings.on_trial

    @functools.cached_property
    def model(self) -> Model:
        return load_model(self.settings.model) if self.settings.model else shipped_model()

    @functools.cached_property
    def baseline(self) -> Trial:
        """The program as it is."""
        self.settings.progress("Training the program as it is")
        seeds = self.seeds(self.allowance.screening_runs)
        trial = self.trials.run((), seeds, self.share_of_time(BASELINE_SHARE))
        if self.facts.fit.is_loop and trial.error:  # Its first run has been made already.
            trial, self.trials.ran_out = self.trials.run((), seeds[:1], self.deadline), False
        if isinstance(trial.error, OutOfTimeError):
            rows = min(self.allowance.max_rows, self.facts.fit.epochs * self.facts.fit.rows_per_epoch)
            self.trials.max_rows, self.trials.ran_out = max(1, rows // SHORTER_BY), False
            trial = self.trials.run((), seeds, self.deadline)
        if isinstance(trial.error, OutOfTimeError):
            weights = sum(layer.parameters for layer in self.facts.layers)
            raise OutOfTimeError(
                f"the script reached fit, but even a shortened run of its {weights:,} weights did not end"
            )
        if trial.error:
            raise trial.error
        return trial

    def more_runs(self, count: int) -> Trial:
        """The baseline with up to `count` runs; fewer if it had to be shortened or the time runs out."""
        runs = self.baseline.runs
        if runs[0].step_share == 1:
            batches = [self.seeds(count)[at : at + len(runs)] for at in range(len(runs), count, len(runs))]
            more = self.trials.map(lambda seeds: self.trials.run((), seeds, self.deadline), batches)
            runs += tuple(run for trial in more for run in trial.runs)
        return Trial((), runs)

    def seeds(self, count: int, start: int = 0) -> tuple[int, ...]:
        first = self.settings.seed * SEEDS_PER_SEED + start
        return tuple(range(first, first + count))

    def share_of_time(self, share: float) -> float:
        """The moment at which this share of the remaining budget is spent."""
        now = time.monotonic()
        return now + share * (self.deadline - now)

    @property
    def rows_of_own_runs(self) -> int | None:
        """After how many the script itself is cut short. None if the baseline is whole."""
        if self.baseline.runs[0].step_share == 1 or not (rows := self.trials.max_rows):
            return None
        return rows if self.facts.fit.is_loop else min(rows, own_rows(self.facts, self.settings.budget))

    def features(self, trial: Trial) -> pl.DataFrame:
        return features_of(trial.runs, structure_features(self.facts))

    @property
    def noise(self) -> float:
        """The largest standard error that the choice of the scored rows gives an accuracy."""
        facts = self.facts
        if facts.scored_on in ("training", "printed"):
            return 0.0
        held = facts.held_out
        rows, labels = (held.rows, held.y) if held else (facts.training.rows / 4, facts.training.y)
        positions = labels[0].size if facts.fit.is_loop and labels is not None and facts.task.values else 1
        return 0.5 / math.sqrt(rows * positions)

    @property
    def has_one_label(self) -> bool:
        """A split of sorted rows can leave one label for training, but then the held-out rows have another."""
        facts = self.facts
        labels = [each.y for each in (facts.training, facts.validation) if each and each.y is not None]
        return bool(labels or not facts.fit.is_loop) and all(
            (each == labels[0][0]).all() for each in labels if each.shape[1:] == labels[0].shape[1:]
        )

    def learns(self, trial: Trial) -> bool:
        return trial.score - trial.runs[0].trivial >= max(LEARNT, 2 * self.noise)

    def reported(self, suspect: Finding, basis: Basis, edit: Edit | None = None) -> Finding:
        """At the place of `edit`, else of the suspect's first repair, else wherever its type is set, else at `fit`."""
        finding, captured = replace(suspect, basis=basis, place=Place(self.captured.program.entry)), self.captured
        if edit := edit or next(iter(suspect.repairs), None):
            finding = replace(finding, type=edit.type, spans=edit.places, fix=edit.description)
            shared = (configs.sharers(captured.sources, each.span) for each in edit.rewrites)
            finding = replace(finding, layer=edit.layer, caveat=edit.caveat or next(filter(None, shared), None))
        if not (finding.rule or finding.category) and basis is Basis.VERIFIED and finding.type in _STRUCTURAL:
            finding = replace(finding, category=Category.ARCHITECTURE_CONVENTION)
        spans = finding.spans or (FAULT_TYPES[finding.type].places(captured) if finding.type in FAULT_TYPES else ())
        spans = spans or lineage.fit_place(captured)
        return captured.sources.located(replace(finding, spans=spans)) if spans else finding

    def report(
        self,
        method: str,
        findings: Iterable[Finding],
        before: Trial,
        after: Trial | None = None,
        doubt: str | None = None,
    ) -> Report:
        """`doubt` says why a program without findings is not known to be healthy."""
        facts, run = self.facts, before.runs[0]
        step_share = min(each.runs[0].step_share for each in (before, after or before))
        report = Report(
            Verdict.INCONCLUSIVE if doubt else Verdict.HEALTHY,
            self.captured.program.entry,
            method,
            doubt,
            self._score(before, after),
            Fidelity(run.data_share, step_share, len(before.runs)),
            patch=self.captured.patch(after.edits) if after else None,
            before=tuple(map(curve_of, before.runs)),
            after=tuple(map(curve_of, after.runs)) if after else (),
            isolation=facts.isolation,
        )
        return concluded(report, merged(findings), self.skipped)

    def _score(self, before: Trial, after: Trial | None) -> Score:
        if before.figure is not None:
            return Score("figure", "printed", None, before.figure, after.figure if after else None)
        facts, trivial = self.facts, before.runs[0].trivial
        return Score(facts.task.metric.value, facts.scored_on, trivial, before.score, after.score if after else None)

    def predicting(self, method: str, suspects: Iterable[Finding], trial: Trial | None = None) -> Report:
        """The report of a method that does not verify what it says."""
        return self.report(method, [self.reported(each, Basis.PREDICTED) for each in suspects], trial or self.baseline)


@contextmanager
def investigate(
    worker: Trainer, program: Program, settings: Settings, deadline: float | None = None
) -> Iterator[Investigation]:
    """Capture a program. The deadline is a value of `time.monotonic()`; without one, the budget starts now."""
    deadline = deadline or time.monotonic() + settings.budget
    settings.progress("Starting the framework and running the script")
    options = Options(seed=settings.seed, metric=settings.metric, figure=settings.figure)
    with worker.claim(settings.device, deadline) as gpu:
        try:
            session = worker.open(program, options, gpu, deadline)
        except OutOfTimeError:
            goal = "come to its end" if isinstance(worker, Looping) else "reached fit"
            raise OutOfTimeError(
                f"the script had not {goal}; it may loop for ever, or be slow to load its data"
            ) from None
        captured = Captured(program, session.facts)
        with closing(Trials(worker, captured, session, options, gpu, settings.jobs)) as trials:
            yield Investigation(captured, trials, settings, deadline)


def curve_of(run: Run) -> Curve:
    return Curve(
        (0, *map(int, run.trace["step"])),
        *((run.start[name], *map(float, run.trace[name])) for name in ("score", "loss_sample")),
    )
