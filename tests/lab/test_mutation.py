import math
from pathlib import Path
from random import Random

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.genmod.generalized_linear_model import GLM

from whyfit.core.edit import Overrides
from whyfit.core.program import Program
from whyfit.core.runs import Request
from whyfit.diagnosis.significance import KillTest, compare
from whyfit.faults.base import fault
from whyfit.faults.examples import CLASSIFIER
from whyfit.faults.learning_rate import set_rate
from whyfit.faults.loss import set_loss
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.mutation.kill import KillChecker

SCORES = st.lists(st.floats(0, 1), min_size=5, max_size=5)


@pytest.fixture(scope="module")
def loop_checker(workers):
    pytest.importorskip("torch")
    source = (Path(__file__).parents[2] / "data/subjects/drag_torch_dense_layernorm.py").read_bytes()
    program = Program("train.py", {"train.py": source})
    with KillChecker(workers.trainer(program), program, KillTest(runs=6, batch=3)) as checker:
        yield checker


def test_the_glm_agrees_with_the_wald_statistic():
    first, second = [0.9, 0.8, 0.85, 0.95], [0.7, 0.8, 0.75, 0.85]
    effect = 0.1 / math.sqrt((np.var(first, ddof=1) + np.var(second, ddof=1)) / 2)
    found = compare(first, second)
    assert found.effect == pytest.approx(effect)
    assert found.p_value == pytest.approx(2 * scipy.stats.norm.sf(effect * math.sqrt(2)))


def test_zero_variance_and_nan():
    assert compare([1, 1], [1, 1]).p_value == 1
    assert (compare([1, 1], [0.5, 0.5]).p_value, compare([1, 1], [0.5, 0.5]).effect) == (0, math.inf)
    assert compare([1, 1], [math.nan, math.nan], floor=-1).drop == 2


@given(SCORES, SCORES)
def test_only_the_worse_of_two_can_be_killed(first, second):
    forth, back = compare(first, second), compare(second, first)
    assert forth.p_value == pytest.approx(back.p_value, abs=1e-6)
    assert not (KillTest(5).verdict(forth, 5) and KillTest(5).verdict(back, 5))


def test_a_program_is_seldom_killed_against_itself(worker, project):
    with worker.open(project(CLASSIFIER)) as session:
        scores = np.array([run.score for run in session.train(Request(tuple(range(200)), Overrides(epochs=3)))])
    assert scores.std() > 0.01
    test, rng = KillTest(), np.random.default_rng(0)

    def killed():
        first, second = rng.permutation(scores)[:20].reshape(2, 10)
        verdicts = (test.verdict(compare(first[:runs], second[:runs]), runs) for runs in (5, 10))
        return next(each for each in verdicts if each is not None)

    assert np.mean([killed() for _ in range(600)]) <= 0.05


def test_batches_of_three_seldom_kill_an_equal_program():
    test, rng = KillTest(runs=9, batch=3), np.random.default_rng(0)

    def killed():
        first, second = rng.normal(size=(2, 9))
        verdicts = (test.verdict(compare(first[:runs], second[:runs]), runs) for runs in (3, 6, 9))
        return next(each for each in verdicts if each is not None)

    assert np.mean([killed() for _ in range(3000)]) <= 0.05


@pytest.mark.parametrize(
    "operator",
    [
        "loop-no-clearing",
        "loop-early-clearing",
        "loop-no-update",
        "loop-shifted-labels",
        "loop-noise",
        "loop-hasty-schedule",
        "loop-broadcast",
    ],
)
def test_a_fault_of_a_loop_is_killed(loop_checker, operator):
    drawn = (each for own in FAULT_TYPES.values() for each in own.faults(loop_checker.captured, Random(0)) if each)
    (mutant,) = loop_checker.check((next(each for each in drawn if each.operator == operator),))
    assert mutant.outcome == "killed", mutant


def test_a_chain_goes_on_past_a_survivor_and_a_crash(worker, project):
    with KillChecker(worker, project(CLASSIFIER), KillTest()) as checker:
        captured = checker.captured
        edits = set_rate(captured, 0.011), set_loss(captured, "categorical_crossentropy"), set_rate(captured, 1e-6)
        mutants = checker.check(tuple(fault("test", edit) for edit in edits))
    assert [each.outcome for each in mutants] == ["harmless", "crashed", "killed"]
    assert [len(each.faults) for each in mutants] == [1, 1, 1]
    assert len(mutants[2].runs) == 5  # The outcome was clear after the first batch of seeds.


def test_the_p_value_is_that_of_the_gaussian_glm():
    first, second = [0.91, 0.93, 0.9, 0.95, 0.92], [0.9, 0.88, 0.93, 0.87]
    design = [[1, 0]] * len(first) + [[1, 1]] * len(second)
    assert compare(first, second).p_value == pytest.approx(GLM(first + second, design).fit().pvalues[1])
