"""Learn from the table `repairs` which edits are worth trying, and measure that on subjects that were not seen."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import polars.selectors as cs
from sklearn.metrics import roc_auc_score

from tasks import fitting
from tasks.params import Boosting
from whyfit.core.task import Array
from whyfit.diagnosis.classifier.boosted import Boosted
from whyfit.diagnosis.classifier.order import HELPS, HOPELESS, UNDOES, order_features
from whyfit.lab.tables.parquet import read_table

# An edit helps if it gains what a diagnosis asks of likely evidence.
LEAST_GAIN = 0.09
# Fewer helpful edits teach less than the probability of their type tells already.
MIN_HELPFUL = 100
BOOSTING = Boosting(trees=150, depth=4, rate=0.06)
# The highest of these is chosen that leaves out at most this share of the further guesses that undo a fault.
CUT_OFFS, MOST_LOST = (0.2, 0.15, 0.1, 0.05, HOPELESS), 0.01


@dataclass(frozen=True)
class Tried:
    """One row an edit. `y` has a column for helping and one for undoing the fault."""

    edits: pl.DataFrame
    x: pl.DataFrame
    y: Array
    folds: Array

    @classmethod
    def of(cls, data: Path, held_out: pl.DataFrame) -> "Tried | None":
        """`held_out` has each mutant's fold, and the probability of each type from a model that never saw that fold."""
        if not (data / "repairs.parquet").exists() or (repairs := read_table(data, "repairs")).is_empty():
            return None
        structure = read_table(data, "features").filter(seed=0).select("mutant", cs.starts_with("st_"))
        chances = held_out.unpivot(index=["mutant", "fold"], variable_name="type", value_name="probability")
        edits = (
            repairs.join(structure, "mutant")
            .join(read_table(data, "mutants").select("mutant", "fault_types"), "mutant")
            .join(chances, ["mutant", "type"])
            .sort("mutant", "trial", "edit")
        )
        helps = (pl.col("gain") >= LEAST_GAIN).fill_null(False)
        y = edits.select(helps=helps, undoes=helps & pl.col("fault_types").list.contains(pl.col("type"))).to_numpy()
        if y[:, 0].sum() < MIN_HELPFUL:
            return None
        return cls(edits, order_features(edits), y, edits["fold"].to_numpy())

    def fit(self, seed: int) -> Boosted:
        sums = self._held_out_sums(seed)
        chances = fitting.held_out_probabilities(sums, self.y, self.folds)[:, 0]
        return Boosted(
            features=np.array(self.x.columns),
            types=np.array([HELPS, UNDOES]),
            calibration=fitting.calibrate(sums, self.y),
            threshold=np.array(cut_off(chances[self._is_further & self.y[:, 1]])),
            trees=fitting.fit_boosted(self.x.to_numpy(), self.y, BOOSTING, seed),
        )

    def figures(self, seed: int) -> dict[str, float]:
        """For guesses, since only those are ordered or left out."""
        chances = fitting.held_out_probabilities(self._held_out_sums(seed), self.y, self.folds)[:, 0]
        (helps, undoes), is_guess, is_further = self.y.T, self._is_guess, self._is_further
        cut_offs = {fold: cut_off(chances[is_further & undoes & (self.folds != fold)]) for fold in set(self.folds)}
        is_left_out = chances < np.array([cut_offs[fold] for fold in self.folds])
        figures = {
            "auc": roc_auc_score(helps[is_guess], chances[is_guess]),
            "auc_of_type_alone": roc_auc_score(helps[is_guess], self.x["probability"].to_numpy()[is_guess]),
            "cut_off": cut_off(chances[is_further & undoes]),
            "futile_left_out": is_left_out[is_further & ~helps].mean(),
            "helpful_left_out": is_left_out[is_further & helps].mean(),
            "undoing_left_out": is_left_out[is_further & undoes].mean(),
        }
        counts = {"mutants": self.edits["mutant"].n_unique(), "edits": len(self.edits), "helpful": int(helps.sum())}
        return counts | {name: round(float(each), 3) for name, each in figures.items()}

    @property
    def _is_guess(self) -> Array:
        return self.edits["rule"].is_null().to_numpy()

    @property
    def _is_further(self) -> Array:
        """A guess on top of another edit."""
        return self._is_guess & (self.x["earlier"].to_numpy() > 0)

    def _held_out_sums(self, seed: int) -> Array:
        return fitting.held_out_sums(self.x.to_numpy(), self.y, self.folds, BOOSTING, seed)


def cut_off(undoing: Array) -> float:
    """`undoing` are the held-out chances to help of the edits that did undo a fault."""
    safe = (each for each in CUT_OFFS if len(undoing) and (undoing < each).mean() <= MOST_LOST)
    return next(safe, HOPELESS)
