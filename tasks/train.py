"""Choose our classifier by grouped cross-validation, and fit it, the order of the search and DeepFD on the corpus."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import log_loss

from tasks import corpus, fitting
from tasks.order import Tried
from tasks.params import TrainParams
from whyfit.core.task import Array
from whyfit.diagnosis.classifier.boosted import Boosted
from whyfit.diagnosis.classifier.store import Model, save_model
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.tables.parquet import write_table

TYPES = tuple(FAULT_TYPES)


def train(data: Path, models: Path, params: TrainParams) -> dict[str, float]:
    """Write model.npz, and each mutant's probabilities from models that never saw its family. Return the log losses."""
    runs = corpus.labelled_runs(data)
    rows = corpus.per_mutant(runs)
    features = rows.select(corpus.FEATURES)
    x, y, folds = features.to_numpy(), corpus.labels_of(rows, TYPES), corpus.folds_of(rows, params.folds)
    sums = [fitting.held_out_sums(x, y, folds, each, params.seed) for each in params.candidates]
    chances = [fitting.held_out_probabilities(each, y, folds) for each in sums]
    losses = _losses(chances, y)
    best = int(np.argmin(losses))
    boosted = Boosted(
        features=np.array(features.columns),
        types=np.array(TYPES),
        calibration=fitting.calibrate(sums[best], y),
        threshold=np.array(params.threshold or fitting.best_threshold(chances[best], y)),
        trees=fitting.fit_boosted(x, y, params.candidates[best], params.seed),
    )
    held_out = pl.DataFrame(_chosen_on_other_folds(chances, y, folds).round(6), list(TYPES), orient="row")
    held_out = held_out.with_columns(rows["mutant"], fold=folds)
    order = tried.fit(params.seed) if (tried := Tried.of(data, held_out)) else None
    provenance = json.loads((data / "provenance.json").read_text())
    provenance |= {"train": params.model_dump(), "chosen": params.candidates[best].model_dump()}
    deepfd = fitting.fit_deepfd(corpus.within_deepfd(runs), params)
    save_model(Model(deepfd, boosted, json.dumps(provenance), order), models / "model.npz")
    write_table(models, "held_out", held_out, ["mutant"])
    return {str(candidate): loss for candidate, loss in zip(params.candidates, losses, strict=True)}


def _losses(candidates: Sequence[Array], y: Array) -> list[float]:
    return [float(log_loss(y.ravel(), each.ravel())) for each in candidates]


def _chosen_on_other_folds(candidates: Sequence[Array], y: Array, folds: Array) -> Array:
    """Each fold's probabilities from the candidate that does best on the others."""
    chosen = np.zeros(y.shape)
    for fold in np.unique(folds):
        held = folds == fold
        best = int(np.argmin(_losses([each[~held] for each in candidates], y[~held])))
        chosen[held] = candidates[best][held]
    return chosen
