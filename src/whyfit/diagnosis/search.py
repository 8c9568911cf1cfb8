"""Find the fewest edits that repair a program. docs/diagnosis.md gives the reasons for each step."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from whyfit.core.edit import Edit, compatible
from whyfit.core.finding import Finding, Strength
from whyfit.diagnosis.suspects import SPEEDING_UP
from whyfit.diagnosis.trials import Edits, Trial

# What a repair must gain: so many times the least gain that is worth having, and this share of the whole repair's gain.
_DEMANDS = {
    Strength.OBSERVED: (1, 0.0),
    Strength.DIRECT: (1, 0.08),
    Strength.LIKELY: (3, 0.15),
    Strength.GUESS: (4, 0.2),
}
MAX_ADDITIONS = 3
# A repair with better evidence is preferred while it gains this share of what the best one gains.
CLOSE_ENOUGH = 0.8
# Of two edits that have only their odds to speak for them, the likelier one is preferred while it gains this share.
AS_GOOD = 0.93
# Another value for the same setting is taken if it scores this much higher.
BETTER_VALUE = 0.02
# More or larger steps help almost any program. They repair one only if it missed this share of what it could reach.
FAR_FROM_DONE = 0.2
# Or else if they gain this much and leave no error to speak of.
SHORT_OF_PERFECT, PERFECT = 0.12, 0.99
# In a program that is behind the reference, likely evidence needs to close no more than this share of the lag.
SHARE_OF_LAG = 0.4


@dataclass(frozen=True)
class Choice:
    suspect: Finding
    edit: Edit

    @property
    def only_speeds_up(self) -> bool:
        """Without direct evidence that the steps are too small or too few."""
        is_unproven = self.suspect.strength < Strength.DIRECT or self.suspect.rule == "few-epochs"
        is_slower = self.edit.type == "learning-rate" and self.edit.direction == "lower"
        return is_unproven and self.edit.type in SPEEDING_UP and not is_slower


Repair = tuple[Choice, ...]


# Trains the program with each set of edits, perhaps several at a time. It remembers what it has trained.
Scoring = Callable[[Sequence[Edits]], list[Trial]]


@dataclass(frozen=True)
class Terms:
    """`noise` is that of a score. A repair whose trial takes `costly_seconds` is not polished, so that time is left to
    confirm it. A run of more than `most_epochs` would be cut short. The program is behind the reference by `lag`.
    """

    min_gain: float
    noise: float = 0.0
    costly_seconds: float = math.inf
    most_epochs: float = math.inf
    lag: float = math.inf


class Search:
    """`suspects_of` gathers suspects from the runs of a trial, since one fault can hide the symptoms of another.

    `passes` counts how often each pass changed the repair, which shows which ones earn their cost.
    """

    def __init__(
        self,
        score: Scoring,
        suspects_of: Callable[[Trial], list[Finding]],
        terms: Terms,
        progress: Callable[[str], object] = lambda message: None,
    ) -> None:
        self._score, self._suspects_of, self._terms, self._progress = score, suspects_of, terms, progress
        self._base = self.trial(())
        self.passes: Counter[str] = Counter()

    def find(self, observed: Repair) -> Repair:
        """`observed` are the repairs of faults that need no proof. They are part of every trial."""
        repair = self._apply(observed, self._from_evidence, self._polished, self._hastened)
        for _ in range(MAX_ADDITIONS):
            larger = self._apply(repair, self._extended)
            if larger == repair and self._is_futile(repair, observed):
                # What gained so little may stand in the way of the real repair.
                afresh = self._apply(observed, self._extended)
                larger = repair if afresh == observed else afresh
            if larger == repair:
                break
            repair = self._apply(larger, self._polished)
        return self._apply(repair, self._pruned)

    def best_of(self, repair: Repair, suspects: Sequence[Finding], otherwise: Repair) -> Repair:
        """With the first suspect's edit that gains about the most, and without what that makes needless."""
        options = [joined(repair, [each]) for each in suspects]
        scores = [each.score for each in self._trials(options)]
        if max(scores) <= self.trial(otherwise).score:
            return otherwise
        self.passes["mutation"] += 1
        enough = max(scores) - (1 - AS_GOOD) * abs(max(scores) - self.trial(repair).level)
        return self._apply(next(x for x, score in zip(options, scores, strict=True) if score >= enough), self._pruned)

    def completed(self, repair: Repair) -> Repair:
        """With the repair of a second fault, which shows only now that the first is gone."""
        return self._apply(repair, self._extended, self._pruned)

    def trial(self, repair: Iterable[Choice]) -> Trial:
        return self._trials([tuple(repair)])[0]

    def demand(self, strength: Strength, whole_gain: float = 0.0) -> float:
        factor, share = _DEMANDS[strength]
        least = factor * self._terms.min_gain
        if strength is Strength.LIKELY:
            least = min(least, max(self._terms.min_gain, SHARE_OF_LAG * self._terms.lag))
        return max(least, share * whole_gain, self._terms.noise)

    def without(self, repair: Repair, choice: Choice) -> Trial:
        return self.trial(each for each in repair if each is not choice)

    def _apply(self, repair: Repair, *passes: Callable[[Repair], Repair]) -> Repair:
        for each in passes:
            repair, earlier = each(repair), repair
            self.passes[each.__name__.strip("_")] += repair != earlier
        return repair

    def _trials(self, repairs: Sequence[Repair]) -> list[Trial]:
        return self._score([edits_of(repair) for repair in repairs])

    def _is_futile(self, repair: Repair, observed: Repair) -> bool:
        gain = self.trial(repair).level - self.trial(observed).level
        return repair != observed and gain < self.demand(Strength.LIKELY)

    def _distinct(self, suspect: Finding) -> list[Edit]:
        """Its repairs, up to the first that trains longer than a run may: later ones would be cut to the same run."""
        most = self._terms.most_epochs
        too_long = [bool(each.overrides and (each.overrides.epochs or 0) > most) for each in suspect.repairs]
        return [each for at, each in enumerate(suspect.repairs) if not (too_long[at] and any(too_long[:at]))]

    def _room(self, repair: Repair) -> float:
        return 1 - self.trial(repair).level

    def _worth(self, choice: Choice, smaller: Trial, larger: Trial) -> bool:
        demand = self.demand(choice.suspect.strength, larger.level - self._base.level)
        return larger.level - smaller.level >= max(demand, demand_of_haste((choice,), larger))

    def _from_evidence(self, observed: Repair) -> Repair:
        """Faults come coupled, so all repairs with direct evidence are tried together."""
        direct = [each for each in self._suspects_of(self._base) if each.strength is Strength.DIRECT]
        together = joined(observed, direct)
        if together == observed or self._room(observed) < self.demand(Strength.DIRECT):
            return observed
        self._progress(f"Trying to repair: {', '.join(dict.fromkeys(choice.suspect.type for choice in together))}")
        if len(together) - len(observed) < 2 or self._room(together) < self.demand(Strength.LIKELY):
            return together if self.trial(together).runs else self._runnable(observed, direct)
        # One of them may do harm, or not run at all.
        fewer = [tuple(each for each in together if each is not choice) for choice in together[len(observed) :]]
        scores = [trial.score for trial in self._trials(fewer)]
        if max(scores) > self.trial(together).score + self.demand(Strength.LIKELY):
            return fewer[scores.index(max(scores))]
        return together if self.trial(together).runs else self._runnable(observed, direct)

    def _runnable(self, repair: Repair, suspects: Sequence[Finding]) -> Repair:
        for suspect in suspects:
            options = (_with(repair, Choice(suspect, edit)) for edit in suspect.repairs)
            repair = next((each for each in options if each and self.trial(each).runs), repair)
        return repair

    def _polished(self, repair: Repair) -> Repair:
        """Try the other values that each suspect offers."""
        for index in range(len(repair)):
            choice, others = repair[index], repair[:index] + repair[index + 1 :]
            if choice.suspect.strength is Strength.OBSERVED or self._room(repair) < 2 * BETTER_VALUE:
                continue
            if self.trial(repair).seconds > self._terms.costly_seconds:
                continue
            edits = [each for each in self._distinct(choice.suspect) if compatible(edits_of(others), [each])]
            options = [(*others[:index], Choice(choice.suspect, edit), *others[index:]) for edit in edits]
            for option, trial in zip(options, self._trials(options), strict=True):
                if trial.score > self.trial(repair).score + BETTER_VALUE:
                    repair = option
        return repair

    def _hastened(self, repair: Repair) -> Repair:
        """A higher rate in place of the longest training, which the user would wait for in every run."""
        longest = next((x for x in repair if x.suspect.rule == "few-epochs" and x.edit != x.suspect.repairs[0]), None)
        if not longest:
            return repair
        shorter = tuple(Choice(x.suspect, x.suspect.repairs[0]) if x is longest else x for x in repair)
        suspects = self._suspects_of(trial) if (trial := self.trial(shorter)).runs else []
        faster = (
            _with(shorter, Choice(suspect, edit))
            for suspect in suspects
            for edit in suspect.repairs
            if (edit.type, edit.direction) == ("learning-rate", "higher")
        )
        enough = self.trial(repair).score - BETTER_VALUE
        return next((each for each in faster if each and self.trial(each).score >= enough), repair)

    def _extended(self, repair: Repair) -> Repair:
        """Add the one further edit that is best supported among those that work; failing that, many at once."""
        current = self.trial(repair)
        if not current.runs:
            return repair
        used = {choice.suspect.rule for choice in repair} - {None}
        left = [x for x in self._suspects_of(current) if x.rule not in used and x.strength < Strength.OBSERVED]
        whole = 1 - self._base.level
        left = [each for each in left if 1 - current.level >= self.demand(each.strength, whole)]
        working: list[tuple[Repair, float]] = []
        guesses = [each for each in left if each.strength is Strength.GUESS]
        for tier in ([each for each in left if each not in guesses], guesses):
            options = [
                option
                for suspect in tier
                for edit in self._distinct(suspect)[: 3 if suspect.rule else 1]
                if (option := _with(repair, Choice(suspect, edit)))
            ]
            if options:
                self._progress(f"Trying up to {len(options)} more edits")
            working += self._working(current, options)
            if working and max(gain for _, gain in working) >= CLOSE_ENOUGH**2 * (1 - current.level):
                break
        if working:
            best = max(gain for _, gain in working)
            return next(option for option, gain in working if gain >= CLOSE_ENOUGH * best)
        return self._all_at_once(repair, left)

    def _working(self, current: Trial, options: Sequence[Repair]) -> list[tuple[Repair, float]]:
        """In order of evidence, until one leaves nothing for the later ones to beat."""
        working, wave = [], 2
        for start in range(0, len(options), wave):
            chosen = options[start : start + wave]
            for option, trial in zip(chosen, self._trials(chosen), strict=True):
                if self._worth(option[-1], current, trial):
                    working.append((option, trial.level - current.level))
            if any(gain >= CLOSE_ENOUGH * (1 - current.level) for _, gain in working):
                break
        return working

    def _all_at_once(self, repair: Repair, suspects: Sequence[Finding]) -> Repair:
        """For faults of which neither gains alone. Edits that did harm on their own stay out."""
        current = self.trial(repair)
        floor = current.score - self.demand(Strength.DIRECT)
        harmless = []
        for suspect in suspects:
            option = suspect.repairs and _with(repair, Choice(suspect, suspect.repairs[0]))
            alone = self.trial(option) if option else Trial(())
            if alone.runs and (alone.score >= floor or suspect.strength > Strength.GUESS):
                harmless.append(suspect)
        larger = joined(repair, harmless)
        gain = self.trial(larger).level - current.level if len(larger) > len(repair) + 1 else 0.0
        return self._pruned(larger) if gain >= 2 * self.demand(Strength.GUESS) else repair

    def _pruned(self, repair: Repair) -> Repair:
        """Drop what is not needed, the least supported first, so that a cause outlives what only compensates for it."""
        whole = self.trial(repair)
        if not whole.runs:
            return tuple(choice for choice in repair if choice.suspect.strength is Strength.OBSERVED)
        self._progress("Removing edits that are not needed")
        ranked = sorted(repair, key=lambda each: -each.suspect.strength)
        for choice in reversed(ranked):
            smaller = self.without(repair, choice)
            if choice.suspect.strength is not Strength.OBSERVED and not self._worth(
                choice, smaller, self.trial(repair)
            ):
                repair = tuple(each for each in repair if each is not choice)
        return repair


def edits_of(repair: Repair) -> Edits:
    return tuple(choice.edit for choice in repair)


def only_speeds_up(repair: Repair) -> bool:
    return all(choice.only_speeds_up for choice in repair)


def is_unproven(repair: Repair) -> bool:
    """Whether only its gain speaks for it."""
    return all(choice.only_speeds_up or choice.suspect.strength < Strength.DIRECT for choice in repair)


def demand_of_haste(repair: Repair, after: Trial) -> float:
    """What edits must gain that only make more or larger steps."""
    if not (after.runs and only_speeds_up(repair)):
        return 0.0
    demand = FAR_FROM_DONE * (after.level - after.runs[0].trivial)
    return min(demand, SHORT_OF_PERFECT) if after.level >= PERFECT else demand


def _with(repair: Repair, choice: Choice) -> Repair | None:
    return (*repair, choice) if compatible(edits_of(repair), [choice.edit]) else None


def joined(repair: Repair, suspects: Iterable[Finding]) -> Repair:
    """Add the first repair of each suspect that goes with those before it."""
    for suspect in suspects:
        repair = next(filter(None, (_with(repair, Choice(suspect, edit)) for edit in suspect.repairs)), repair)
    return repair
