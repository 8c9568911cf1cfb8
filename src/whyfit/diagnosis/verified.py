"""The default method: report what retraining confirms, and what can be seen directly."""

import functools
import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from whyfit.checks.evidence import Evidence
from whyfit.checks.facts import check_facts
from whyfit.checks.table import check
from whyfit.core.edit import compatible
from whyfit.core.errors import OutOfTimeError, ScriptError, WhyfitError
from whyfit.core.finding import Basis, Finding, Strength
from whyfit.core.merge import merged
from whyfit.core.report import Alternative, Report, Skipped, Verdict, concluded
from whyfit.diagnosis.caveats import Caveats
from whyfit.diagnosis.general.means import GeneralMeans
from whyfit.diagnosis.investigation import LEARNT, Investigation
from whyfit.diagnosis.ordering import LearntOrder, Ordering, fixed_order
from whyfit.diagnosis.own_runs import OwnRuns
from whyfit.diagnosis.search import (
    CLOSE_ENOUGH,
    Choice,
    Repair,
    Search,
    Terms,
    demand_of_haste,
    edits_of,
    is_unproven,
    joined,
    only_speeds_up,
)
from whyfit.diagnosis.significance import compare
from whyfit.diagnosis.steadiness import add_seeds_if_unsteady, shortfall
from whyfit.diagnosis.suspects import SPEEDING_UP, gather, is_guess
from whyfit.diagnosis.trials import Edits, Trial
from whyfit.frameworks.captured import Captured

NAME, WITHOUT_RULES, WITHOUT_CLASSIFIER = "whyfit", "whyfit-no-rules", "whyfit-no-classifier"
P_VALUE = 0.05
FRESH_SEEDS = 100
MAX_ALTERNATIVES = 2
MAX_SUSPECTS = 3
_ABOUT_ROWS = ("preprocessing", "data")
# The shares of the budget: for the whole search, for one trial of an edit that turns out to be slow, and for a trial
# that counts as costly.
SEARCH_SHARE, TRIAL_SHARE, COSTLY_SHARE = 0.6, 0.3, 0.15
# That of the time that is left for a second fault.
SECOND_SHARE = 0.35


def diagnose(investigation: Investigation, mended: Callable[[], Sequence[Finding]] = tuple) -> Report:
    """`mended` waits for the general defects that have a repair after which they are gone."""
    try:
        diagnosis = _Diagnosis(investigation, mended)
    except (OutOfTimeError, ScriptError) as error:
        if report := _certain(investigation, error):
            return report
        raise
    return diagnosis.report()


def diagnose_without_rules(investigation: Investigation) -> Report:
    """To measure what the general means and the classifier's guesses find alone."""
    return replace(_Diagnosis(investigation, tuple, uses_rules=False).report(), method=WITHOUT_RULES)


def _certain(investigation: Investigation, error: WhyfitError) -> Report | None:
    """What is wrong on any data is said even if not one run comes about."""
    captured, skipped = investigation.captured, [Skipped("retraining", str(error))]
    found = [each for each in check_facts(Evidence(captured, ()), skipped) if each.strength is Strength.OBSERVED]
    edits = edits_of(joined((), found))
    report = Report(Verdict.INCONCLUSIVE, captured.program.entry, NAME, patch=captured.patch(edits) if edits else None)
    findings = merged(investigation.reported(each, Basis.OBSERVED) for each in found)
    return concluded(report, findings, skipped) if findings else None


class _Diagnosis:
    def __init__(
        self, investigation: Investigation, mended: Callable[[], Sequence[Finding]], uses_rules: bool = True
    ) -> None:
        self.mended, self.uses_rules, self.is_loop = mended, uses_rules, investigation.facts.fit.is_loop
        add_seeds_if_unsteady(investigation)
        self.investigation, self.trials, self.base = investigation, investigation.trials, investigation.baseline
        self.order: Ordering = LearntOrder(investigation) if investigation.settings.uses_classifier else fixed_order
        self.general = GeneralMeans(investigation)
        self.suspects = self._suspects_of(self.base)
        self.search_deadline, settings = investigation.share_of_time(SEARCH_SHARE), investigation.settings
        most_epochs = (self.trials.max_rows or math.inf) / investigation.facts.fit.rows_per_epoch
        self.terms = Terms(
            settings.min_gain, investigation.noise, COSTLY_SHARE * settings.budget, most_epochs, self.general.lag
        )
        self.search_by = functools.partial(
            Search, suspects_of=self._suspects_of, terms=self.terms, progress=settings.progress
        )
        self.search, self.own_runs = self.search_by(self._screen), OwnRuns(investigation)
        self.uses_engine = self.seeks_more = True
        self.caveats = Caveats(investigation, self.general)

    def report(self) -> Report:
        observed, unrepaired = self._observed()
        pinpointed, unrepaired = ((), unrepaired) if observed else self._pinpointed(unrepaired)
        repair, misfits = (pinpointed, ()) if pinpointed else self._searched(observed)
        if not self.is_loop and self._needs_own_runs(repair, observed):
            self.uses_engine, self.base = False, self.own_runs.scoring([()])[0]
            if self.base.error:
                raise self.base.error
            self.search = self.search_by(self.own_runs.scoring, suspects_of=self._worth_own_runs(repair))
            repair, misfits = self._searched(observed)
        if self.uses_engine and self._may_mutate() and not (unrepaired or pinpointed):
            repair = self._beyond_rules(repair, observed)
        if self._leaves_more(repair):
            self.search_deadline = self.investigation.share_of_time(SECOND_SHARE)
            repair, self.trials.ran_out = self.search.completed(repair), False
        if is_unproven(repair) and (stuck := self._stuck(repair)):
            repair, unrepaired = (), [*unrepaired, stuck]
        before, after = self._confirm(repair)
        basis = self._basis(repair, before, after)
        if basis is Basis.OBSERVED:
            dropped = tuple(choice for choice in repair if choice.suspect.strength < Strength.OBSERVED)
            self.caveats.dropped, self.caveats.screened = dropped, self.search.trial(repair)
            repair = tuple(choice for choice in repair if choice not in dropped)
            before, after = self._confirm(repair)
        findings = [self._finding(repair, choice, Basis.OBSERVED if choice in misfits else basis) for choice in repair]
        if basis is Basis.VERIFIED:  # What the patch removes was another view of the same fault.
            unrepaired = [each for each in unrepaired if not (each.rule and self._is_gone(repair, each))]
        if spoilt := self.general.spoilt():  # It knows the step, and a rule only that the rows are wrong.
            unrepaired = [
                replace(x, spans=(*spoilt.spans, *x.spans)) if x.type in _ABOUT_ROWS else x for x in unrepaired
            ]
        if self.uses_engine and not (findings or unrepaired):
            unrepaired = self.general.unrepaired()
        findings += [replace(self.investigation.reported(each, Basis.OBSERVED), fix=None) for each in unrepaired]
        doubt = self.caveats.doubt(self.base, bool(findings))
        alternatives = self._alternatives(repair) if basis is Basis.VERIFIED else ()
        self.investigation.skipped += self.caveats.skipped(self.base, self.uses_engine)
        before, after = before if before.runs else self.base, after if after and after.runs else None
        report = self.investigation.report(NAME, findings, before, after, doubt)
        patch = self.investigation.captured.patch(edits_of(repair)) if repair else None
        report = report if self.uses_engine else replace(report, before=(), after=())
        if report.score and self.general.reference and self.base.figure is None:
            report = replace(report, score=replace(report.score, reference=self.general.reference.score))
        report = replace(report, alternatives=alternatives, patch=patch, experiments=self.general.experiments)
        return replace(report, suspects=self._open_suspects(report))

    def _searched(self, observed: Repair) -> tuple[Repair, Repair]:
        """The repair, and the part of it that only puts a misfit right."""
        if not self.seeks_more:
            return observed, ()
        repair = observed if self.investigation.has_one_label else self._steadied(self.search.find(observed))
        logging.getLogger(__name__).debug("passes that changed the repair: %s", dict(self.search.passes))
        misfits = self._misfits(repair)
        return repair + misfits, misfits

    def _steadied(self, repair: Repair) -> Repair:
        """With a further edit for the runs that still fail. A few of them move the mean too little to ask for one."""
        if not (repair and self.uses_engine and (lag := shortfall(self.investigation, self.search.trial(repair)))):
            return repair
        return self.search_by(self._screen, terms=replace(self.terms, lag=lag)).completed(repair)

    def _stuck(self, repair: Repair) -> Finding | None:
        """A contradiction that no edit reaches. It explains a program that is behind better than any guess does."""
        direct = (each for each in self.suspects if each.rule and each.strength is Strength.DIRECT and not each.repairs)
        found = next((each for each in direct if check(each.rule or "").contradicts), None)
        return found if found and not self._does_well() and not (repair and self._is_gone(repair, found)) else None

    def _leaves_more(self, repair: Repair) -> bool:
        """Whether a mutant has repaired one fault, and the rules have not looked at what is left."""
        is_mutant = bool(repair) and not (repair[-1].suspect.rule or is_guess(repair[-1].suspect))
        return is_mutant and self.uses_engine and self.general.is_behind(self.search.trial(repair))

    def _may_mutate(self) -> bool:
        return not (self.investigation.settings.figure or self.investigation.has_one_label)

    def _pinpointed(self, unrepaired: list[Finding]) -> tuple[Repair, list[Finding]]:
        """A mutant of the part that the evidence blames, sought before any guess; and the faults that it leaves."""
        about_rows = [each for each in unrepaired if each.rule and each.type in _ABOUT_ROWS]
        leads = [each for each in self.suspects if each.rule and each.repairs]
        has_lead = any(each.strength is Strength.DIRECT for each in leads)
        if self._does_well() or not self._may_mutate() or (has_lead and not about_rows):
            return (), unrepaired
        mutants = self.general.pinpointed(bool(about_rows), any(each.type not in SPEEDING_UP for each in leads))
        self.search_deadline, self.trials.ran_out = self.investigation.share_of_time(SEARCH_SHARE), False
        if not (repair := self.search.best_of((), mutants, otherwise=()) if mutants else ()):
            return (), unrepaired
        if not about_rows:
            return repair, unrepaired
        # The scored rows were free to change only so that this fault could go.
        gone = [each for each in about_rows if self._is_gone(repair, each)]
        return tuple(Choice(each, repair[0].edit) for each in gone[:1]), [x for x in unrepaired if x not in gone]

    def _beyond_rules(self, repair: Repair, observed: Repair) -> Repair:
        """With a mutant of the source, where the rules leave the program short of what it should reach."""
        current = self.search.trial(repair)
        if observed or not current.runs:  # What is observed is repaired first, and may be all that is wrong.
            return repair
        is_guessed = all(each.only_speeds_up or each.suspect.strength is Strength.GUESS for each in repair)
        if repair and is_guessed and (causes := self.general.causes(current)):
            return joined((), causes[:1])
        if repair and not is_guessed and (causes := self.general.telltale(current)):
            # A rule that points at the same line has the better words for it.
            lines = {(span.file, span.line) for each in edits_of(repair) for span in each.places}
            if (causes[0].repairs[0].places[0].file, causes[0].repairs[0].places[0].line) not in lines:
                return joined((), causes[:1])
        # What gained so little may stand in the way of the real repair.
        kept = repair if self.investigation.learns(current) and not only_speeds_up(repair) else ()
        if kept == repair or self.general.is_behind(current) or not self.investigation.learns(current):
            start = self.search.trial(kept)
            if suspects := self.general.suspects(start, self.investigation.learns(start)):
                self.search_deadline, self.trials.ran_out = self.investigation.share_of_time(0.5), False
                return self.search.best_of(kept, suspects, otherwise=repair)
        return repair

    def _worth_own_runs(self, screened: Repair) -> Callable[[Trial], list[Finding]]:
        """They are slow. If the script itself learns, only direct evidence and what helped in the engine get some."""
        if not self.investigation.learns(self.base):
            return self._suspects_of
        helped = [replace(choice.suspect, repairs=(choice.edit,)) for choice in screened]
        direct = [each for each in self.suspects if each.strength is Strength.DIRECT]
        return lambda _: [*direct, *(each for each in helped if each.strength < Strength.DIRECT)]

    def _needs_own_runs(self, repair: Repair, observed: Repair) -> bool:
        """Only the script prints its figure. Else it is asked before it is blamed, and may contradict the engine."""
        if self.investigation.settings.figure:
            return True
        if repair == observed and (self._does_well() or self.investigation.has_one_label):
            return False
        self.investigation.settings.progress("Running the script itself")
        if self.own_runs.contradict(self.base, edits_of(repair)):
            return True
        # It may keep up where the engine lags behind the reference, as by going back to its best checkpoint.
        (real,), is_comparable = self.own_runs.scoring([()]), self.investigation.facts.scored_on != "split"
        keeps_up = bool(real.runs) and self.investigation.learns(real) and not self.general.is_behind(real)
        return repair == observed and self.investigation.learns(self.base) and is_comparable and keeps_up

    def _basis(self, repair: Repair, before: Trial, after: Trial | None) -> Basis:
        """Observed, if no gain is shown: then only what needs no proof is reported."""
        if not self._is_gain(repair, before, after):
            return Basis.OBSERVED
        if after and is_unproven(repair) and self.base.figure is None and self.general.falls_short(after):
            self.caveats.partly_to = after.score
            return Basis.OBSERVED
        if self.is_loop:  # Each of its runs is the script itself.
            return Basis.VERIFIED
        demand = self.search.demand(max(choice.suspect.strength for choice in repair))
        if (confirmed := self.own_runs.confirm(edits_of(repair), demand)) is None:
            reason = "it could not be run to its end within the budget, so the patch is not verified; raise --budget"
            self.investigation.skipped.append(Skipped("the patched script itself", reason))
            return Basis.PREDICTED
        self.caveats.refuted = not confirmed
        return Basis.VERIFIED if confirmed else Basis.OBSERVED

    def _screen(self, candidates: Sequence[Edits]) -> list[Trial]:
        """From the seeds of the baseline."""
        seeds, limit = [run.seed for run in self.base.runs], TRIAL_SHARE * self.investigation.settings.budget
        return self.trials.map(
            lambda edits: self.trials.run(edits, seeds, self.search_deadline, limit=limit), candidates
        )

    def _suspects_of(self, trial: Trial) -> list[Finding]:
        return self.order(trial, gather(self.investigation, trial, self.uses_rules))

    def _observed(self) -> tuple[Repair, list[Finding]]:
        """For each observed fault, the first repair after which it is gone; and the faults without one."""
        repair: Repair = joined((), self.mended() if self.is_loop or not self._does_well() else ())
        if repair and not self.is_loop:
            # The engine trains one fit, so it would blame a first stage for what a defect does to a later one.
            self.seeks_more = False
            self.investigation.skipped.append(Skipped("other training faults", "run again once the patch is applied"))
            return repair, []
        unrepaired = []
        for suspect in (each for each in self.suspects if each.strength is Strength.OBSERVED):
            options = ((*repair, Choice(suspect, x)) for x in suspect.repairs if compatible(edits_of(repair), [x]))
            if larger := next((each for each in options if self._is_gone(each, suspect)), None):
                repair = larger
            elif suspect.spans:
                unrepaired.append(suspect)
        if not (repair or unrepaired) and (leak := self.general.leak()):
            return (joined((), [leak]), []) if leak.repairs else ((), [leak])
        return repair, unrepaired

    def _misfits(self, repair: Repair) -> Repair:
        """What the evidence still shows is put right along with any repair, even one that works alone.

        That is a loss or head that contradicts the labels, and a fault whose repair has gained by itself.
        """
        if not repair or self.search.trial(repair).level - self.base.level < self.search.demand(Strength.LIKELY):
            return ()
        floor, whole = self.search.trial(repair).score - self.search.demand(Strength.DIRECT), repair
        for suspect in self.suspects:
            edit = next((each for each in suspect.repairs if compatible(edits_of(whole), [each])), None)
            if not (suspect.rule and edit and suspect.strength is Strength.DIRECT):
                continue
            if check(suspect.rule).contradicts:
                is_left = not self._is_gone(whole, suspect)
            else:
                is_left = self._is_further_fault(whole, Choice(suspect, edit))
            if is_left:
                larger = (*whole, Choice(suspect, edit))
                whole = larger if self.search.trial(larger).score >= floor else whole
        return whole[len(repair) :]

    def _is_further_fault(self, repair: Repair, choice: Choice) -> bool:
        """Whether the patched program shows the same evidence, and its edit gains on top of that, or much alone."""
        if choice.only_speeds_up or choice.edit.type in {each.edit.type for each in repair}:
            return False
        left = self._suspects_of(self.search.trial(repair))
        if not any(each.rule == choice.suspect.rule and each.strength is Strength.DIRECT for each in left):
            return False
        on_top = self.search.trial([*repair, choice]).level - self.search.trial(repair).level
        if on_top >= self.search.demand(Strength.DIRECT):
            return True
        return self.search.trial([choice]).level - self.base.level >= self.search.demand(Strength.LIKELY)

    def _is_gone(self, repair: Repair, suspect: Finding) -> bool:
        edits, finder = edits_of(repair), check(suspect.rule or "")()
        facts = self.trials.facts(edits, self.investigation.share_of_time(0.5))
        if not facts or len(facts.later) < len(self.investigation.facts.later):
            return False
        return not finder.is_seen(Evidence(Captured(self.investigation.captured.edited(edits), facts), self.base.runs))

    def _confirm(self, repair: Repair) -> tuple[Trial, Trial | None]:
        """Train the original and the patched source from seeds that played no part in choosing the repair."""
        if not repair:
            return self.base, None
        self.investigation.settings.progress("Confirming the patch on fresh seeds")
        if not self.uses_engine:
            before, after = self.own_runs.scoring([(), edits_of(repair)], attempt=1)
            self.caveats.unconfirmed = isinstance(after.error, OutOfTimeError)
            return self._as_screened(repair) if self.caveats.unconfirmed else (before, after)
        count, edits = self.investigation.allowance.confirming_runs, edits_of(repair)

        def pair(start: int) -> list[Trial]:
            seeds, deadline = self.investigation.seeds(count, start), self.investigation.deadline
            return self.trials.map(lambda each: self.trials.run(each, seeds, deadline, from_source=True), [edits, ()])

        after, before = pair(FRESH_SEEDS)
        self.caveats.unconfirmed = isinstance(after.error, OutOfTimeError)
        if self.caveats.unconfirmed:
            return self._as_screened(repair)
        if not before.runs:
            return self.base, after
        if after.level > before.level + LEARNT and not self._is_gain(repair, before, after):
            # A fault that strikes only some runs needs more of them.
            more = pair(FRESH_SEEDS + count)
            after, before = (Trial(a.edits, a.runs + b.runs) for a, b in zip((after, before), more, strict=True))
        return before, after

    def _as_screened(self, repair: Repair) -> tuple[Trial, Trial | None]:
        """The runs that chose a repair flatter it, so they count only if it gains far more than chance would."""
        after = self.search.trial(repair)
        return self.base, after if after.level - self.base.level >= self.search.demand(Strength.GUESS) else None

    def _is_gain(self, repair: Repair, before: Trial, after: Trial | None) -> bool:
        if not (after and after.runs and before.runs):
            return False
        demand = max(self.search.demand(max(x.suspect.strength for x in repair)), demand_of_haste(repair, after))
        significant = not self.uses_engine or compare(after.scores, before.scores).p_value < P_VALUE
        return after.level - before.level >= demand and significant and self.investigation.learns(after)

    def _does_well(self) -> bool:
        return self.investigation.learns(self.base) and not self.general.doubt(self.base)

    def _finding(self, repair: Repair, choice: Choice, basis: Basis) -> Finding:
        without = self.search.without(repair, choice) if basis is not Basis.OBSERVED else None
        if without and choice.suspect.strength is Strength.OBSERVED:
            is_needed = self.search.trial(repair).level - without.level >= self.search.demand(Strength.OBSERVED)
            basis = basis if is_needed and basis is Basis.VERIFIED else Basis.OBSERVED
        finding = self.investigation.reported(choice.suspect, basis, choice.edit)
        if self.base.figure is not None:
            return replace(finding, without=without.figure if without and len(repair) > 1 else None)
        if is_guess(choice.suspect):
            message = f"no rule points here, but changing it repairs the training; {finding.message}"
            finding = replace(finding, message=message)
        return replace(finding, without=without.score if without and without.runs and len(repair) > 1 else None)

    def _open_suspects(self, report: Report) -> tuple[Finding, ...]:
        """What a check or the classifier points to, and no retraining confirmed."""
        undecided, reported = report.verdict is Verdict.INCONCLUSIVE, {each.type for each in report.findings}

        def is_worth_naming(suspect: Finding) -> bool:
            if not suspect.rule:
                return undecided and (suspect.probability or 0) >= float(self.investigation.model.boosted.threshold)
            return undecided or suspect.strength is Strength.DIRECT or not suspect.repairs

        left = [each for each in self.suspects if each.type not in reported and each.strength < Strength.OBSERVED]
        return merged(self.investigation.reported(x, Basis.PREDICTED) for x in filter(is_worth_naming, left))[
            :MAX_SUSPECTS
        ]

    def _alternatives(self, repair: Repair) -> tuple[Alternative, ...]:
        """Single edits of other types that get almost as far."""
        if self.base.runs[0].step_share < 1 or self.trials.ran_out or self.is_loop or not self.uses_engine:
            return ()
        firsts = {choice.edit.type: choice for choice in repair}
        for suspect in (each for each in self.suspects if each.rule):
            for edit in suspect.repairs:
                firsts.setdefault(edit.type, Choice(suspect, edit))
        tried = [each.edit for each in firsts.values() if each not in repair][:MAX_ALTERNATIVES]
        enough = self.base.level + CLOSE_ENOUGH * (self.search.trial(repair).level - self.base.level)
        return tuple(
            Alternative(
                edit.type, edit.description, self.investigation.captured.sources.place(edit.places[0]), trial.score
            )
            for edit, trial in zip(tried, self._screen([(edit,) for edit in tried]), strict=True)
            if trial.level >= enough
        )
