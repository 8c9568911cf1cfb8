"""Is the program as good as it should be? If not, find the part at fault, and an edit that no rule wrote."""

import functools
import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import replace

from whyfit.checks.evidence import Evidence
from whyfit.core.edit import Edit, compatible
from whyfit.core.experiment import Experiment, Outcome, Part, Question
from whyfit.core.finding import Category, Finding, Strength
from whyfit.core.kinds import Kind
from whyfit.core.layer import Role
from whyfit.core.place import Span
from whyfit.core.report import noting_breakage
from whyfit.diagnosis.general.experiments import CLEAR_SIGNAL, SOME_SIGNAL, from_records
from whyfit.diagnosis.general.hunt import Hunt
from whyfit.diagnosis.general.reference import Reference, reference_of
from whyfit.diagnosis.general.upstream import Spoiling, lost_at, parted_at
from whyfit.diagnosis.investigation import Investigation
from whyfit.diagnosis.search import AS_GOOD
from whyfit.diagnosis.trials import Edits, Trial
from whyfit.faults.mutants.parts import Parts
from whyfit.faults.mutants.ranking import Mutant, mutants_of

# A model is behind if the reference leads by this much, and by this share of its own lead over the trivial score.
LEAD, LEAD_SHARE = 0.1, 0.2
# A program that gets less than this share of the way to the perfect score might do better.
MEDIOCRE = 0.7
# Below this share, it is healthy only beside a reference.
WEAK = 0.2
# A repair for which only its gain speaks must come this share of the way to the reference.
MOST = 0.6
# The shares of the time that is left: for experiments, for a hunt with a reason, and for one on the off chance.
EXPERIMENT_SHARE, HUNT_SHARE, OFF_CHANCE_SHARE = 0.2, 0.55, 0.15
# That for experiments on a script that calls `fit`. Their run also counts as that of the script itself.
OWN_RUN_SHARE = 0.4
# That for a hunt before the rules have guessed, which these experiments call for, since each blames a narrow part.
EARLY_SHARE = 0.35
_POINTED = (Question.UPSTREAM, Question.MODES, Question.OTHER_ROWS, Question.LOSS_FOLLOWS_SCORE)
# A mutant may take this many times as long as the program, and so many seconds more.
SLOWER, MORE_SECONDS = 4, 6.0
BLAMED, CLEARED = 3.0, 0.5
MAX_EXAMINED_MUTANTS = 12
_LOOKING_AHEAD = (Role.ATTENTION, Role.RECURRENT, Role.CONVOLUTION)


class GeneralMeans:
    def __init__(self, investigation: Investigation) -> None:
        self._investigation, self._trials, self._base = investigation, investigation.trials, investigation.baseline
        self._facts, self._seen = investigation.facts, Evidence(investigation.captured, self._base.runs)
        self.experiments: tuple[Experiment, ...] = ()
        self.reference: Reference | None = None
        self._spoiling: Spoiling | None = None
        self._blamed_by_rule: tuple[Part, ...] = ()
        with noting_breakage("the reference learner", investigation.skipped):
            self.reference = reference_of(self._facts)

    def is_behind(self, trial: Trial) -> bool:
        """A loss that aims at something else than the score may well be."""
        if not (self.reference and trial.runs) or self._facts.loss.deliberate:
            return False
        return self._leads(self.reference.score, trial.level, trial.runs[0].trivial) or bool(self._lagging(trial))

    @property
    def lag(self) -> float:
        """How far the program is behind the reference, or infinity if it is not."""
        is_known = self.reference and self.is_behind(self._base) and not self._lagging(self._base)
        return self.reference.score - self._base.level if self.reference and is_known else math.inf

    @property
    def vouches(self) -> bool:
        """Whether the program is so good, and so close to the reference, that no untried suspect can matter much."""
        return bool(self.reference) and not self.is_behind(self._base) and self._seen.progress >= MEDIOCRE

    def doubt(self, trial: Trial) -> str | None:
        """Why a program that learns is not healthy."""
        if not self.reference:
            return self._too_weak(trial)
        if not self.is_behind(trial):
            return None
        learner, score = self.reference.learner, self.reference.score
        return (
            self._lagging(trial) or f"{learner} scores {score:.2f} on the same rows, and the program {trial.score:.2f}"
        )

    def falls_short(self, after: Trial) -> bool:
        """Whether a patched program is still behind, and has not come most of the way to the reference."""
        if not (self.reference and self.is_behind(after)) or self._seen.shortened:
            return False
        return after.level - self._base.level < MOST * (self.reference.score - self._base.level)

    def suspects(self, current: Trial, learns: bool) -> list[Finding]:
        """Mutants that gain on top of the edits of `current`, if there is cause to look for any."""
        has_cause = not learns or self.doubt(current) or (not current.edits and self._has_parted())
        is_explained = bool(self.reference and self.reference.is_thorough) or self._seen.shortened
        is_explained |= self._facts.task.kind is Kind.AUTOENCODER  # It is kept from a perfect score on purpose.
        if has_cause:
            return self._hunted(current, self._goal(current), HUNT_SHARE)
        if not current.edits and self._seen.progress < MEDIOCRE and not is_explained:
            return self._hunted(current, 1.0, OFF_CHANCE_SHARE, (1 - current.level) / 2)
        return self.telltale(None) if not (current.edits or is_explained) else []

    def telltale(self, repaired: Trial | None) -> list[Finding]:
        """Mutants of code that looks like a slip. They must get as far as another repair, or halve what is missed."""
        goal, level = repaired.level if repaired else 1.0, self._base.level
        least = (AS_GOOD if repaired else 0.5) * (goal - level)
        mutants = [each for each in self._mutants(()) if each.is_telltale] if goal - level >= 2 * LEAD else []
        return self._among(mutants, self._base, goal, OFF_CHANCE_SHARE, least) if mutants else []

    def pinpointed(self, are_rows_blamed: bool, is_model_suspected: bool) -> list[Finding]:
        """Mutants of a part that an experiment blames, or of the rows if a rule does and has no repair for them.

        A model that cannot overfit one batch needs more than larger steps, but rules know many of the causes.
        """
        self._examine()
        pointed = _POINTED if is_model_suspected else (*_POINTED, Question.ONE_BATCH)
        if are_rows_blamed:
            self._blamed_by_rule = (Part.DATA, Part.EVALUATION)
        elif not (self._has_parted() or any(map(self._failure, pointed))):
            return []
        return self._hunted(self._base, self._goal(self._base), EARLY_SHARE)

    def causes(self, hastened: Trial) -> list[Finding]:
        """Mutants that get as far as more or larger steps do, which may only make up for a fault.

        Those steps have shown that the rows can be learnt, so the rows stay.
        """
        gain = hastened.level - self._base.level
        return self._hunted(self._base, hastened.level, OFF_CHANCE_SHARE, 0.8 * gain, keeps_rows=True)

    def leak(self) -> Finding | None:
        """With a mutant that mends it, if there is one."""
        found = self.reads_ahead()
        return found and replace(found, repairs=tuple(filter(None, [self._passing(Question.LATER_POSITIONS)])))

    def reads_ahead(self) -> Finding | None:
        """A model of the next token that reads later ones has a score that is too good."""
        if not self._facts.training.has_next_inputs_as_labels:
            return None
        self._examine()
        if not (failure := self._failure(Question.LATER_POSITIONS)):
            return None
        layers = [each for each in self._facts.layers if each.role in _LOOKING_AHEAD]
        calls = (x for each in layers for x in (each.applied or each.added, each.created))
        found = Finding("missing-layer", f"the labels are the next inputs. {failure.evidence[:-1]}")
        return replace(
            found, spans=tuple(each.span for each in calls if each), category=Category.ARCHITECTURE_CONVENTION
        )

    def spoilt(self) -> Finding | None:
        """The step that spoils the rows, if they were followed back to one."""
        if not (self._spoiling and (failure := self._failure(Question.UPSTREAM))):
            return None
        return self._blaming(
            failure, "data" if self._spoiling.misaligns else "preprocessing", self._spoiling.stage.span
        )

    def unrepaired(self) -> list[Finding]:
        """For a program that no edit repairs: the parts that an experiment proves to be at fault."""
        if spoilt := self.spoilt():
            return [spoilt]
        if self._has_parted() and (failure := self._failure(Question.HELD_OUT_ALIKE)):
            return [self._blaming(failure, "preprocessing")]
        failure = self._failure(Question.MODES) or self._failure(Question.OTHER_ROWS)
        is_proven = failure and self.is_behind(self._base) and not self._seen.shortened
        return [self._blaming(failure, Category.ARCHITECTURE_CONVENTION)] if failure and is_proven else []

    def _too_weak(self, trial: Trial) -> str | None:
        """Without a reference, nothing shows that so little is all there is to learn."""
        trivial = trial.runs[0].trivial
        if self._facts.loss.deliberate or trial.score - trivial >= WEAK * (1 - trivial):
            return None
        return f"The program scores {trial.score:.2f}, and a trivial answer {trivial:.2f}"

    def _leads(self, best: float, score: float, trivial: float) -> bool:
        return best - score >= max(LEAD, LEAD_SHARE * (best - trivial), 3 * self._investigation.noise)

    def _lagging(self, trial: Trial) -> str | None:
        """One output that is behind, which the mean over several may hide."""
        references = self.reference.by_output if self.reference else ()
        scores = map(statistics.fmean, zip(*(run.by_output for run in trial.runs), strict=False))
        for output, best, score in zip(self._facts.every_output, references, scores, strict=False):
            if output.weight and self._leads(best.score, max(score, 0.0), 0.0):
                return (
                    f"{best.learner} scores {best.score:.2f} for the output {output.name}, and the program {score:.2f}"
                )
        return None

    @functools.cached_property
    def _recorded(self) -> tuple[Experiment, ...]:
        return tuple(from_records(self._seen, self.reference))

    def _examine(self) -> None:
        if not self.experiments:
            self._investigation.settings.progress("Running experiments")
            share = EXPERIMENT_SHARE if self._facts.fit.is_loop else OWN_RUN_SHARE
            on_model = self._examined((), self._investigation.share_of_time(share))
            missing = Question.ONE_BATCH.left_open("The script did not end in time for experiments on its model.")
            self.experiments = (*self._recorded, *self._upstream(), *(on_model or [missing]))
            if not self._facts.training.has_next_inputs_as_labels:  # A tagger may well read ahead.
                self.experiments = tuple(x for x in self.experiments if x.question is not Question.LATER_POSITIONS)

    def _upstream(self) -> list[Experiment]:
        """Only for rows in which neither the program nor the reference finds what it should."""
        investigation, is_lost = self._investigation, bool(self._failure(Question.SIGNAL))
        if not (self._has_parted() or (is_lost and self._seen.progress < SOME_SIGNAL)):
            return []
        with noting_breakage("following the rows", investigation.skipped):
            stages, trivial = (
                self._trials.stages(investigation.share_of_time(EXPERIMENT_SHARE)),
                self._base.runs[0].trivial,
            )
            found = (lost_at if is_lost else parted_at)(self._facts, stages, trivial + CLEAR_SIGNAL * (1 - trivial))
            if found and self._parts.statement_at(found.stage.span) not in self._parts.making_up:
                self._spoiling = found
                return [found.experiment(is_lost)]
        return [Question.UPSTREAM.left_open("No one step was found before which the rows were any better.")]

    def _examined(self, edits: Edits, deadline: float) -> tuple[Experiment, ...]:
        return self._trials.examine(edits, deadline, self._investigation.rows_of_own_runs)

    def _failure(self, question: Question) -> Experiment | None:
        return next((x for x in self.experiments or self._recorded if x.question is question and x.failed), None)

    def _holds_signal(self) -> bool:
        return any(each.question is Question.SIGNAL and each.outcome is Outcome.PASSED for each in self._recorded)

    def _has_parted(self) -> bool:
        """Whether the model and the reference both do well on training rows and badly on the held-out ones."""
        return (
            bool(self._failure(Question.HELD_OUT_ALIKE))
            and self._seen.final("score_train") - self._base.level > 2 * LEAD
        )

    def _goal(self, current: Trial) -> float:
        best = max(self.reference.score, self.reference.unseen) if self.reference else 0.0
        return best if best > current.level + LEAD else 1.0

    def _weights(self) -> dict[Part, float]:
        """Rows that hold signal and are alike leave little to blame on the data."""
        weights = dict.fromkeys(Part, 1.0)
        for each in self.experiments:
            if each.outcome is Outcome.PASSED and each.question in (Question.SIGNAL, Question.HELD_OUT_ALIKE):
                weights[each.question.parts[0]] = weights[Part.LABELS] = CLEARED
        for each in (each for each in self.experiments if each.failed):
            # Most faults make a model ignore its inputs, and a cheap learner finds no signal in many sound ones.
            is_vague = each.question in (Question.SHUFFLED_INPUTS, Question.SIGNAL)
            weights |= {part: max(weights[part], BLAMED / 2 if is_vague else BLAMED) for part in each.question.parts}
        return weights | dict.fromkeys(self._blamed_by_rule, BLAMED)

    def _mutants(self, edits: Edits) -> list[Mutant]:
        with noting_breakage("mutation of the source", self._investigation.skipped):
            focus = self._spoiling.stage.span if self._spoiling else None
            mutants = mutants_of(self._investigation.captured, self._weights(), focus)
            return [each for each in mutants if compatible(edits, [each.edit])]
        return []

    def _hunted(
        self, current: Trial, goal: float, share: float, least: float = 0.0, keeps_rows: bool = False
    ) -> list[Finding]:
        self._examine()
        mutants = [each for each in self._mutants(current.edits) if not (keeps_rows and each.makes_rows)]
        return self._among(mutants, current, goal, share, least)

    def _among(self, mutants: list[Mutant], current: Trial, goal: float, share: float, least: float) -> list[Finding]:
        investigation = self._investigation
        investigation.settings.progress(f"Trying up to {len(mutants)} small changes to the source")
        end, seeds = investigation.share_of_time(share), [self._base.runs[0].seed]
        slowest = SLOWER * max(self._base.seconds, self._facts.fit.seconds) + MORE_SECONDS

        def trial(edit: Edit) -> Trial:
            limit = min(slowest, end - time.monotonic())
            return self._trials.run((*current.edits, edit), seeds, investigation.deadline, limit=limit)

        def trying(edits: Sequence[Edit]) -> list[Trial]:
            return self._trials.map(trial, edits) if time.monotonic() < end else []

        demand = max(least, 4 * investigation.settings.min_gain, (goal - current.level) / 2, 2 * investigation.noise)
        blamed = {part for each in self.experiments if each.failed for part in each.question.parts}
        blamed |= set(self._blamed_by_rule)
        if self._failure(Question.SHUFFLED_INPUTS) and self._seen.progress < SOME_SIGNAL and not self._holds_signal():
            blamed.add(Part.DATA)
        hunt = Hunt(current, demand, goal, blamed, functools.partial(self._leaks, current.edits))
        return [self._suspect(each) for each in hunt.among(mutants, trying)]

    def _leaks(self, earlier: Edits, edit: Edit) -> bool:
        """To take the mask from a model of the next token is the cheapest way to raise its score."""
        if not self._facts.training.has_next_inputs_as_labels:
            return False
        results = self._examined((*earlier, edit), self._investigation.deadline)
        return not any(x.question is Question.LATER_POSITIONS and x.outcome is Outcome.PASSED for x in results)

    def _passing(self, question: Question) -> Edit | None:
        """A mutant with which an experiment passes."""
        deadline = self._investigation.share_of_time(HUNT_SHARE)
        edits = [x.edit for x in self._mutants(()) if x.part in question.parts and not x.tunes]
        # One that only leaves something out, such as the attention, would pass too.
        for edit in [each for each in edits if each.direction != "removed"][:MAX_EXAMINED_MUTANTS]:
            if any(x.question is question and x.outcome is Outcome.PASSED for x in self._examined((edit,), deadline)):
                return edit
        return None

    def _suspect(self, mutant: Mutant) -> Finding:
        failures = [each for each in self.experiments if each.failed and mutant.part in each.question.parts]
        failures.sort(key=lambda each: each.question is not Question.UPSTREAM)
        reasons = [f"{doubt}." for doubt in [self.doubt(self._base)] if doubt] + [x.evidence for x in failures[:1]]
        message = " ".join(
            [f"no rule points here, but changing this part of the {mutant.part} repairs the training.", *reasons]
        )
        if mutant.makes_rows and self._spoiling and self._spoiling.misaligns:
            mutant = replace(mutant, edit=replace(mutant.edit, type="data"))
        found = Finding(mutant.edit.type, message.removesuffix("."))
        category = Category(found.type) if found.type in list(Category) else Category.API_MISUSE
        return replace(found, category=category, repairs=(mutant.edit,), strength=Strength.GUESS)

    def _blaming(self, failure: Experiment, type_: str, at: Span | None = None) -> Finding:
        """By default at the nearest lines of the part."""
        lines = [at] if at else self._lines_of(failure.question.parts)
        message = f"{failure.evidence} No edit that was tried repairs that"
        return replace(Finding(str(type_), message[0].lower() + message[1:]), spans=tuple(lines[:6]))

    def _lines_of(self, parts: Sequence[Part]) -> list[Span]:
        sources, fed = self._investigation.captured.sources, self._parts.fed
        return [sources.span(each) for part in parts for each in fed if fed[each].part is part]

    @functools.cached_property
    def _parts(self) -> Parts:
        return Parts(self._investigation.captured)
