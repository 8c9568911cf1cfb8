"""Which suspects the search tries, and in what order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from whyfit.core.edit import Edit
from whyfit.core.finding import Finding
from whyfit.diagnosis.classifier.boosted import Boosted, Prediction
from whyfit.diagnosis.classifier.order import HELPS, UNDOES, context_of, order_features
from whyfit.diagnosis.investigation import Investigation
from whyfit.diagnosis.suspects import guess, is_guess
from whyfit.diagnosis.trials import Edits, Trial

# An edit that would only make up for the fault counts for this share of one that undoes it.
MAKING_UP = 0.25
# From the trial that is to be improved on, and its suspects.
Ordering = Callable[[Trial, list[Finding]], list[Finding]]


def fixed_order(trial: Trial, suspects: list[Finding]) -> list[Finding]:
    """All of them, as the tables of checks and of fault types list them."""
    return suspects


@dataclass(frozen=True)
class Chances:
    helps: float
    undoes: float

    @property
    def promise(self) -> float:
        return self.undoes + MAKING_UP * max(0.0, self.helps - self.undoes)


class LearntOrder:
    """The rules keep their order, since it decides between a cause and its symptom. The guesses follow by promise.

    Only guesses are ever left out: real programs have coupled faults that the rules know and the corpus lacks.
    """

    def __init__(self, investigation: Investigation) -> None:
        self._investigation, self._base = investigation, investigation.baseline
        self._features: dict[tuple[Edits, float], pl.DataFrame] = {}
        predictions = investigation.model.boosted.predict(self._features_of(self._base))
        self._predictions: dict[str, Prediction] = {each.type: each for each in predictions}

    def __call__(self, trial: Trial, suspects: list[Finding]) -> list[Finding]:
        investigation, order = self._investigation, self._investigation.model.order
        suspects = list(map(self._predicted, suspects))
        guesses = list(filter(is_guess, suspects))
        chances = self._chances(order, trial, guesses) if order and guesses else self._by_type(guesses)
        if order and self._has_worked(trial):
            guesses = [each for each in guesses if chances[each.repairs[0]].helps >= order.threshold]
        guesses.sort(key=lambda each: -chances[each.repairs[0]].promise)
        return [each for each in suspects if not is_guess(each)] + guesses[: investigation.allowance.guesses]

    def _features_of(self, trial: Trial) -> pl.DataFrame:
        """The search asks about the same trial several times."""
        if (key := (trial.edits, trial.score)) not in self._features:
            self._features[key] = self._investigation.features(trial)
        return self._features[key]

    def _has_worked(self, trial: Trial) -> bool:
        gain = trial.level - self._base.level
        return gain >= 3 * self._investigation.settings.min_gain and self._investigation.learns(trial)

    def _predicted(self, suspect: Finding) -> Finding:
        if not (prediction := self._predictions.get(suspect.type)):
            return suspect
        if is_guess(suspect):
            return guess(prediction, *suspect.repairs)
        return replace(suspect, probability=prediction.probability)

    def _probability(self, edit: Edit) -> float:
        return self._predictions[edit.type].probability if edit.type in self._predictions else 0.0

    def _by_type(self, suspects: Sequence[Finding]) -> dict[Edit, Chances]:
        """For a model that was trained without repairs, as those of format version 1 are."""
        return {x: Chances(self._probability(x), self._probability(x)) for each in suspects for x in each.repairs}

    def _chances(self, order: Boosted, trial: Trial, suspects: Sequence[Finding]) -> dict[Edit, Chances]:
        pairs = [(suspect, edit) for suspect in suspects for edit in suspect.repairs]
        rows = [context_of(each, edit, trial.edits) | {"probability": self._probability(edit)} for each, edit in pairs]
        state = self._features_of(trial).drop("mutant").median()
        edits = pl.DataFrame(rows, schema_overrides={"earlier_types": pl.List(pl.String)}).join(state, how="cross")
        predicted = order.probabilities(order_features(edits).select(order.features.tolist()).to_numpy())
        helps, undoes = (predicted[:, order.types.tolist().index(name)] for name in (HELPS, UNDOES))
        return {edit: Chances(*each) for (_, edit), *each in zip(pairs, helps, undoes, strict=True)}
