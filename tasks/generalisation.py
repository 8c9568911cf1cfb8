"""How well the classifiers do on subjects that they have not seen, and DeepFD's Table 5."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.base import clone
from sklearn.metrics import brier_score_loss, precision_recall_fscore_support
from sklearn.model_selection import GroupShuffleSplit, ShuffleSplit
from sklearn.preprocessing import MinMaxScaler

from tasks import corpus, fitting
from tasks.order import Tried
from tasks.params import Boosting, TrainParams
from tasks.train import TYPES
from whyfit.core.task import Array
from whyfit.diagnosis.classifier import deepfd
from whyfit.diagnosis.features.extract import DEEPFD_FEATURES
from whyfit.lab.mutation.kill import Outcome
from whyfit.lab.tables.parquet import read_table

PAPER_SETS = ("mnist", "cifar10", "circle", "blob", "reuters", "imdb")
# Cao et al., ICSE 2022, Table 5: accuracy in percent, in the order of PAPER_SETS.
PUBLISHED = {
    "nearest neighbours": (69.29, 52.63, 45.20, 83.95, 79.69, 93.30),
    "decision tree": (63.15, 53.94, 55.50, 79.01, 79.69, 88.80),
    "random forest": (81.58, 64.47, 61.36, 87.65, 81.25, 93.30),
}
SPLITS = 5


class Generalisation:
    def __init__(self, data: Path, models: Path, params: TrainParams, chosen: Boosting) -> None:
        self._params, self._chosen = params, chosen
        self._runs = corpus.labelled_runs(data)
        self._rows = corpus.per_mutant(self._runs)
        held_out = self._rows.select("mutant").join(read_table(models, "held_out"), "mutant", maintain_order="left")
        self._tried = Tried.of(data, held_out)
        self._chances, self._folds = held_out.select(TYPES).to_numpy(), held_out["fold"].to_numpy()
        self._y = corpus.labels_of(self._rows, TYPES)

    def unseen_subjects(self) -> dict[str, Any]:
        mild = self._rows["mild"].to_numpy() | ~self._y.any(axis=1)
        frameworks, folds = self._rows["framework"].to_numpy(), self._folds
        return {
            "all": self._figures(self._chances, folds),
            "mild": self._figures(self._chances, folds, mild),
            "frameworks": {x: self._figures(self._chances, folds, frameworks == x) for x in sorted(set(frameworks))},
        }

    def order(self) -> dict[str, float] | None:
        return self._tried.figures(self._params.seed) if self._tried else None

    def by_type(self) -> pl.DataFrame:
        said = self._said(self._chances, self._folds)
        figures = precision_recall_fscore_support(self._y, said, zero_division=0)
        names = ("precision", "recall", "f1", "mutants")
        return pl.DataFrame({"type": TYPES, **{name: each.round(3) for name, each in zip(names, figures, strict=True)}})

    def on_features(self, prefix: str) -> dict[str, float]:
        """The same model and folds, with only the features whose names start so."""
        x = self._rows.select(pl.selectors.starts_with(prefix)).to_numpy()
        sums = fitting.held_out_sums(x, self._y, self._folds, self._chosen, self._params.seed)
        return self._figures(fitting.held_out_probabilities(sums, self._y, self._folds), self._folds)

    def data_sets_left_out(self) -> dict[str, dict[str, float]]:
        """Each of the paper's sets in turn, and all others together. Each is calibrated on the rest."""
        groups = np.array([each if each in PAPER_SETS else "others" for each in self._rows["dataset"]])
        if len(set(groups)) < 2:
            return {}
        sums = fitting.held_out_sums(
            self._rows.select(corpus.FEATURES).to_numpy(), self._y, groups, self._chosen, self._params.seed
        )
        chances = fitting.held_out_probabilities(sums, self._y, groups)
        return {str(name): self._figures(chances, groups, groups == name) for name in np.unique(groups)}

    def deepfd_on_unseen_subjects(self) -> dict[str, float]:
        """With its vote and union, on the Keras mutants that have only its five types."""
        runs = corpus.within_deepfd(self._runs).join(
            self._rows.select("mutant").with_columns(fold=self._folds), "mutant", maintain_order="left"
        )
        truth, said = [], []
        for fold in np.unique(runs["fold"]):
            model = fitting.fit_deepfd(runs.filter(pl.col("fold") != fold), self._params)
            for own in runs.filter(fold=fold).partition_by("mutant"):
                truth.append(corpus.labels_of(own, deepfd.TYPES)[0])
                voters = model.diagnose(own.select(DEEPFD_FEATURES).to_numpy())
                said.append([each in voters for each in deepfd.TYPES])
        y, guess = np.array(truth), np.array(said)
        flagged = guess[~y.any(axis=1)].any(axis=1).mean()
        return {
            "mutants": len(y),
            "macro_f1": round(fitting.macro_f1(y, guess), 3),
            "healthy_flagged": round(float(flagged), 3),
        }

    def table5(self) -> pl.DataFrame:
        """Exact-match accuracy over runs, as the mean of five 7:3 splits by run and five by subject."""
        rows = []
        for index, name in enumerate(PAPER_SETS):
            runs = corpus.within_deepfd(self._runs).filter(dataset=name)
            if runs["subject"].n_unique() < 3:
                continue
            x, y = runs.select(DEEPFD_FEATURES).to_numpy().astype(np.float64), corpus.labels_of(runs, deepfd.TYPES)
            options = {"n_splits": SPLITS, "test_size": 0.3, "random_state": self._params.seed}
            splits = {
                "by_run": list(ShuffleSplit(**options).split(x)),
                "by_subject": list(GroupShuffleSplit(**options).split(x, groups=runs["subject"].to_numpy())),
            }
            for classifier, estimator in fitting.deepfd_estimators(self._params).items():
                ours = {
                    how: round(float(np.mean([_accuracy(estimator, x, y, *s) for s in each])), 1)
                    for how, each in splits.items()
                }
                rows.append(
                    {
                        "dataset": name,
                        "classifier": classifier,
                        "runs": len(x),
                        "published": PUBLISHED[classifier][index],
                        **ours,
                    }
                )
        return pl.DataFrame(rows)

    def _said(self, chances: Array, folds: Array) -> Array:
        return chances >= (self._params.threshold or fitting.held_out_thresholds(chances, self._y, folds))

    def _figures(self, chances: Array, folds: Array, chosen: Array | None = None) -> dict[str, float]:
        chosen = np.ones(len(chances), bool) if chosen is None else chosen
        said = self._said(chances, folds)[chosen]
        y, chances, outcome = self._y[chosen], chances[chosen], self._rows["outcome"].to_numpy()[chosen]
        single = y.sum(axis=1) == 1
        top = np.take_along_axis(y, np.argsort(-chances, axis=1, kind="stable")[:, :3], axis=1)
        shares = {
            "top1": top[single, 0],
            "top3": top[single].any(axis=1),
            "subjects_flagged": said[outcome == Outcome.ORIGINAL].any(axis=1),
            "harmless_flagged": said[outcome == Outcome.HARMLESS].any(axis=1),
        }
        return {
            "mutants": int(y.any(axis=1).sum()),
            "macro_f1": round(fitting.macro_f1(y, said), 3),
            **{name: round(float(each.mean()), 3) for name, each in shares.items() if len(each)},
            "brier": round(float(brier_score_loss(y.ravel(), chances.ravel())), 4),
        }


def _accuracy(estimator: Any, x: Array, y: Array, training: Array, test: Array) -> float:
    scaler = MinMaxScaler().fit(x[training])
    fitted = clone(estimator).fit(scaler.transform(x[training]), y[training])
    return 100 * float((fitted.predict(scaler.transform(x[test])) == y[test]).all(axis=1).mean())
