"""Fit the classifiers with scikit-learn, and export them as the plain arrays that the library reads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier

from tasks.corpus import labels_of, per_mutant
from tasks.params import Boosting, TrainParams
from whyfit.core.task import Array
from whyfit.diagnosis.classifier.deepfd import TYPES, DeepFD
from whyfit.diagnosis.classifier.trees import Trees
from whyfit.diagnosis.features.extract import DEEPFD_FEATURES

# Of those that do equally well, the highest is chosen.
THRESHOLDS = tuple(each / 20 for each in range(18, 3, -1))


def deepfd_estimators(params: TrainParams) -> dict[str, Any]:
    chosen = params.deepfd
    return {
        "nearest neighbours": KNeighborsClassifier(chosen.neighbours),
        "decision tree": DecisionTreeClassifier(max_depth=chosen.tree_depth, random_state=params.seed),
        "random forest": RandomForestClassifier(
            chosen.trees,
            max_depth=chosen.forest_depth,
            max_features=chosen.features_per_split,
            random_state=params.seed,
            n_jobs=-1,
        ),
    }


def fit_deepfd(runs: pl.DataFrame, params: TrainParams) -> DeepFD:
    """The trees learn from runs, as in the paper. The neighbours keep one row a mutant, which keeps the model small."""
    x, y = runs.select(DEEPFD_FEATURES).to_numpy(), labels_of(runs, TYPES)
    scaler, estimators, mutants = MinMaxScaler().fit(x.astype(np.float64)), deepfd_estimators(params), per_mutant(runs)
    weights = 1 / runs.select(pl.len().over("mutant")).to_numpy()[:, 0]
    tree, forest = (estimators[name].fit(x, y, sample_weight=weights) for name in ("decision tree", "random forest"))

    def shares(classes: Sequence[Array]) -> Callable[[Any], Array]:
        return lambda nodes: np.column_stack([nodes.value[:, at, : len(own)] @ own for at, own in enumerate(classes)])

    return DeepFD(
        offset=scaler.data_min_,
        scale=scaler.scale_,
        neighbours=np.array(params.deepfd.neighbours),
        examples=scaler.transform(mutants.select(DEEPFD_FEATURES).to_numpy().astype(np.float64)).astype(np.float32),
        labels=labels_of(mutants, TYPES),
        tree=export([tree], shares(tree.classes_)),
        forest=export(forest.estimators_, shares(forest.classes_)),
    )


def fit_boosted(x: Array, y: Array, boosting: Boosting, seed: int) -> tuple[Trees, ...]:
    """One ensemble for each column of `y`. Its sum is the log odds, up to calibration."""

    def fit(labels: Array) -> Trees:
        if labels.all() or not labels.any():
            return _constant(10.0 if labels[0] else -10.0)
        model = GradientBoostingClassifier(
            n_estimators=boosting.trees,
            max_depth=boosting.depth,
            learning_rate=boosting.rate,
            max_features=0.15,
            subsample=0.8,
            min_samples_leaf=5,
            init="zero",
            random_state=seed,
        ).fit(x, labels)
        return export(model.estimators_[:, 0], lambda nodes: boosting.rate * _filled_upwards(nodes)[:, None])

    with ThreadPoolExecutor(4) as pool:
        return tuple(pool.map(fit, y.T))


def sums_of(trees: Sequence[Trees], x: Array) -> Array:
    return np.column_stack([each.total(x)[:, 0] for each in trees])


def held_out_sums(x: Array, y: Array, folds: Array, boosting: Boosting, seed: int) -> Array:
    """Each row's sums from ensembles that never saw its fold."""
    sums = np.zeros(y.shape)
    for fold in np.unique(folds):
        held = folds == fold
        sums[held] = sums_of(fit_boosted(x[~held], y[~held], boosting, seed), x[held])
    return sums


def calibrate(sums: Array, y: Array) -> Array:
    """Platt's slope and intercept for each type, from held-out sums."""
    lines = []
    for column, labels in zip(sums.T, y.T, strict=True):
        fitted = LogisticRegression().fit(column[:, None], labels) if 0 < labels.sum() < len(labels) else None
        lines.append((fitted.coef_[0, 0], fitted.intercept_[0]) if fitted else (1.0, 0.0))
    return np.array(lines)


def held_out_probabilities(sums: Array, y: Array, folds: Array) -> Array:
    """Calibrate each fold on the others."""
    odds = np.zeros(y.shape)
    for fold in np.unique(folds):
        held = folds == fold
        slope, intercept = calibrate(sums[~held], y[~held]).T
        odds[held] = sums[held] * slope + intercept
    return 1 / (1 + np.exp(-odds))


def macro_f1(y: Array, said: Array) -> float:
    """Over the types that occur."""
    return float(f1_score(y, said, average=None, zero_division=0)[y.any(axis=0)].mean())


def best_threshold(chances: Array, y: Array) -> float:
    return max(THRESHOLDS, key=lambda each: macro_f1(y, chances >= each))


def held_out_thresholds(chances: Array, y: Array, folds: Array) -> Array:
    """Each row's threshold, as a column, chosen on the other folds."""
    chosen = {fold: best_threshold(chances[folds != fold], y[folds != fold]) for fold in np.unique(folds)}
    return np.array([[chosen[fold]] for fold in folds])


def export(estimators: Sequence[Any], values_of: Callable[[Any], Array]) -> Trees:
    nodes = [each.tree_ for each in estimators]
    roots = np.cumsum([0, *(each.node_count for each in nodes[:-1])])

    def children(side: str) -> Array:
        own = [np.where(getattr(x, side) < 0, np.arange(x.node_count), getattr(x, side)) for x in nodes]
        return np.concatenate([each + root for each, root in zip(own, roots, strict=True)]).astype(np.int32)

    return Trees(
        roots=roots.astype(np.int32),
        feature=np.concatenate([each.feature.clip(0) for each in nodes]).astype(np.int16),
        threshold=np.concatenate([each.threshold for each in nodes]),
        left=children("children_left"),
        right=children("children_right"),
        value=np.concatenate([values_of(each) for each in nodes]).astype(np.float32),
    )


def _filled_upwards(nodes: Any) -> Array:
    """Boosting corrects only the leaves. An inner node gets the mean of the leaves below it."""
    values, weights = nodes.value[:, 0, 0].copy(), nodes.weighted_n_node_samples
    left, right = nodes.children_left, nodes.children_right
    for node in np.flatnonzero(left >= 0)[::-1]:
        values[node] = (
            values[left[node]] * weights[left[node]] + values[right[node]] * weights[right[node]]
        ) / weights[node]
    return values


def _constant(value: float) -> Trees:
    node = np.zeros(1, np.int32)
    return Trees(node, node, np.zeros(1), node, node, np.full((1, 1), value, np.float32))
