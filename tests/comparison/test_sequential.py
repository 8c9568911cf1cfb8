"""The error rates of the test, in a simulation on the scores that the released corpus has recorded."""

from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from whyfit.comparison.sequential import LOOKS, decided

MARGIN, COMPARISONS = 0.03, 3000
RUNS = Path(__file__).parents[2] / "data/release/runs.parquet"


def shares(loss):
    """Both versions draw their scores from those of one program. They share no luck, which is the hardest case."""
    by_program = pl.read_parquet(RUNS).sort("mutant", "seed").group_by("mutant", maintain_order=True).agg("score")
    recorded = [np.array(each) for each in by_program["score"].to_list() if len(each) >= 9]
    rng, effects = np.random.default_rng(0), Counter()
    for at in rng.integers(len(recorded), size=COMPARISONS):
        old, new = rng.choice(recorded[at], (2, max(LOOKS)))
        looks = (decided((new - loss - old)[:count].tolist(), MARGIN).effect for count in LOOKS)
        effects[next((each for each in looks if each != "unclear"), "unclear")] += 1
    return Counter({effect: count / COMPARISONS for effect, count in effects.items()})


def test_equal_versions_are_seldom_called_worse():
    found = shares(0.0)
    assert found["worse"] <= 0.02
    assert found["same"] > 0.4


def test_a_loss_of_twice_the_margin_is_seldom_called_the_same():
    found = shares(2 * MARGIN)
    assert found["same"] <= 0.02
    assert found["worse"] > 0.5


def test_the_looks_spend_two_percent():
    assert sum(LOOKS.values()) == pytest.approx(0.02)


def test_a_sure_loss_within_the_margin_is_the_same_and_an_unsure_one_is_unclear():
    assert decided([-0.010, -0.011, -0.009, -0.010], MARGIN).effect == "same"
    assert decided([-0.3, 0.0, 0.0, 0.0], MARGIN).effect == "unclear"
