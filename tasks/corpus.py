"""The labelled examples in a corpus: killed mutants are faulty; subjects and harmless survivors are healthy."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import polars.selectors as cs
from sklearn.model_selection import GroupKFold

from whyfit.core.errors import WhyfitError
from whyfit.core.task import Array
from whyfit.diagnosis.classifier import deepfd
from whyfit.lab.mutation.kill import Outcome
from whyfit.lab.tables.parquet import read_table

FEATURES = cs.starts_with("ft_", "dy_", "st_")
# A mild fault leaves at least this share of what its subject gains over the trivial score.
MILD = 0.5


def labelled_runs(folder: Path) -> pl.DataFrame:
    """One row a run, with its features, its mutant's `types`, and its subject's `framework`, `dataset` and `family`."""
    subjects = read_table(folder, "subjects").select(
        "subject", "framework", "dataset", "family", "trivial", best="score"
    )
    mutants = read_table(folder, "mutants").filter(
        pl.col("outcome").is_in([Outcome.ORIGINAL, Outcome.KILLED, Outcome.HARMLESS])
    )
    labels = mutants.join(subjects, "subject").select(
        "mutant",
        "subject",
        "framework",
        "dataset",
        "family",
        "outcome",
        types=pl.when("killed").then("fault_types").otherwise(pl.lit([], pl.List(pl.String))),
        mild=pl.col("score") - pl.col("trivial") >= MILD * (pl.col("best") - pl.col("trivial")),
    )
    return labels.join(read_table(folder, "features"), "mutant").sort("mutant", "seed")


def per_mutant(runs: pl.DataFrame) -> pl.DataFrame:
    """The median over its runs, so that each mutant weighs the same however many it needed."""
    return runs.drop("seed").group_by("mutant", maintain_order=True).agg((~FEATURES).first(), FEATURES.median())


def within_deepfd(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows that have no fault outside DeepFD's five types. It is meant for Keras, so others only stand in."""
    known = rows.filter(pl.col("types").list.set_difference(list(deepfd.TYPES)).list.len() == 0)
    return known.filter(framework="keras") if "keras" in known["framework"] else known


def labels_of(rows: pl.DataFrame, types: Sequence[str]) -> Array:
    return rows.select(pl.col("types").list.contains(each).alias(each) for each in types).to_numpy()


def folds_of(rows: pl.DataFrame, count: int) -> Array:
    """Each row's fold. A family of near-identical subjects is never divided."""
    families = rows["family"].to_numpy()
    if len(set(families)) < count:
        raise WhyfitError(f"{count} folds need as many families of subjects, but there are {len(set(families))}")
    folds = np.zeros(len(rows), int)
    for fold, (_, held) in enumerate(GroupKFold(count).split(families, groups=families)):
        folds[held] = fold
    return folds


def census(folder: Path) -> dict[str, Any]:
    """How many there are of each kind of subject and mutant."""
    subjects = read_table(folder, "subjects").filter("healthy")
    mutants = read_table(folder, "mutants").join(subjects.select("subject", "framework"), "subject")
    killed = mutants.filter("killed")

    def counts(column: pl.Series) -> dict[str, int]:
        return dict(sorted(Counter(column).items()))

    return {
        "families": subjects["family"].n_unique(),
        "frameworks": counts(subjects["framework"]),
        "architectures": counts(subjects["architecture"]),
        "outcomes": counts(mutants["outcome"]),
        "killed_by_type": counts(killed["fault_types"].explode()),
        "killed_with_several_faults": int((killed["fault_types"].list.len() > 1).sum()),
        "killed_by_loop_faults": int(killed["operators"].list.last().str.starts_with("loop-").sum()),
    }
