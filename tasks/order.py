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
        return Boosted(
            features=np.array(self.x.columns),
            types=np.array([HELPS, UNDOES]),
            calibration=fitting.calibrate(self._held_out_sums(seed), self.y),
            threshold=np.array(HOPELESS),
            trees=fitting.fit_boosted(self.x.to_numpy(), self.y, BOOSTING, seed),
        )

    def figures(self, seed: int) -> dict[str, float]:
        """For edits without direct evidence, since only those are ordered or left out."""
        chances = fitting.held_out_probabilities(self._held_out_sums(seed), self.y, self.folds)
        is_weak = self.edits["evidence"].is_in(["likely", "guess"]).to_numpy()
        is_further = is_weak & (self.x["earlier"].to_numpy() > 0)
        helps, is_left_out = self.y[:, 0], chances[:, 0] < HOPELESS
        figures = {
            "auc": roc_auc_score(helps[is_weak], chances[is_weak, 0]),
            "auc_of_type_alone": roc_auc_score(helps[is_weak], self.x["probability"].to_numpy()[is_weak]),
            "futile_left_out": is_left_out[is_further & ~helps].mean(),
            "helpful_left_out": is_left_out[is_further & helps].mean(),
        }
        counts = {"mutants": self.edits["mutant"].n_unique(), "edits": len(self.edits), "helpful": int(helps.sum())}
        return counts | {name: round(float(each), 3) for name, each in figures.items()}

    def _held_out_sums(self, seed: int) -> Array:
        return fitting.held_out_sums(self.x.to_numpy(), self.y, self.folds, BOOSTING, seed)
