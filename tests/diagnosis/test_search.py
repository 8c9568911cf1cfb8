"""The search's logic, on scores that a formula gives."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyfit.core.edit import Edit
from whyfit.core.finding import Finding, Strength
from whyfit.core.runs import Loop, Run
from whyfit.diagnosis.search import Search, Terms
from whyfit.diagnosis.trials import Trial


def edit(name):
    """`rate=1` and `rate=2` are two values of one setting."""
    return Edit(name, name.partition("=")[0], name, (), ())


def suspect(strength, *names):
    return Finding(names[0], "", names[0], strength=strength, repairs=tuple(map(edit, names)))


def search(formula, *suspects, lag=math.inf):
    """`formula` scores a set of edits' names, and gives None for a program that does not run."""

    def trial(edits):
        score = formula({each.description for each in edits})
        return Trial(edits, () if score is None else (Run(0, score, 0.0, Loop.FIT, 1, {}, {}, {}),))

    return Search(lambda candidates: list(map(trial, candidates)), lambda trial: list(suspects), Terms(0.03, lag=lag))


def found(searching):
    return {choice.edit.description for choice in searching.find(())}


def test_coupled_faults_are_repaired_together():
    searching = search(lambda names: 0.9 if {"a", "b"} <= names else 0.2, *(suspect(Strength.DIRECT, x) for x in "abc"))
    assert found(searching) == {"a", "b"}
    assert +searching.passes == {"from_evidence": 1, "pruned": 1}


def test_a_cause_is_preferred_to_a_guess_that_gains_a_little_more():
    def formula(names):
        return 0.95 if "guess" in names else 0.9 if "cause" in names else 0.2

    assert found(search(formula, suspect(Strength.LIKELY, "cause"), suspect(Strength.GUESS, "guess"))) == {"cause"}


@pytest.mark.parametrize(("strength", "expected"), [(Strength.DIRECT, {"a"}), (Strength.GUESS, set())])
def test_the_weaker_the_evidence_the_more_a_repair_must_gain(strength, expected):
    assert found(search(lambda names: 0.5 + 0.05 * len(names), suspect(strength, "a"))) == expected


def test_the_best_value_of_a_setting_is_taken():
    searching = search(
        lambda names: 0.9 if "rate=2" in names else 0.2 + 0.3 * len(names), suspect(Strength.DIRECT, "rate=1", "rate=2")
    )
    assert found(searching) == {"rate=2"}


def test_an_edit_that_does_not_run_costs_the_others_nothing():
    searching = search(
        lambda names: None if "a" in names else 0.2 + 0.7 * len(names), *(suspect(Strength.DIRECT, x) for x in "ab")
    )
    assert found(searching) == {"b"}


def test_guesses_of_which_neither_gains_alone():
    assert found(
        search(lambda names: 0.9 if len(names) == 2 else 0.2, *(suspect(Strength.GUESS, x) for x in "ab"))
    ) == {"a", "b"}


@given(st.lists(st.tuples(st.sampled_from(list(Strength)[:3]), st.floats(-0.2, 0.2)), max_size=4))
def test_each_edit_of_a_repair_earns_its_place(effects):
    gains = {str(at): gain for at, (_, gain) in enumerate(effects)}
    suspects = [suspect(strength, str(at)) for at, (strength, _) in enumerate(effects)]
    names = found(search(lambda names: 0.2 + sum(gains[each] for each in names), *suspects))
    assert all(gains[each] >= 0.03 - 1e-9 for each in names)


@pytest.mark.parametrize(("gain", "expected"), [(0.1, {"cause"}), (0.4, {"cause", "epochs"})])
def test_more_epochs_join_a_repair_only_if_it_is_far_from_done_without_them(gain, expected):
    def formula(names):
        return 1 - gain * ("epochs" not in names) if "cause" in names else 0.2

    more = Finding("epochs", "", "few-epochs", strength=Strength.DIRECT, repairs=(edit("epochs"),))
    assert found(search(formula, suspect(Strength.DIRECT, "cause"), more)) == expected


@pytest.mark.parametrize(("best", "expected"), [(0.95, set()), (1.0, {"optimizer"})])
def test_larger_steps_repair_a_program_that_is_nearly_done_only_if_no_error_is_left(best, expected):
    faster = suspect(Strength.LIKELY, "optimizer")
    assert found(search(lambda names: best if names else best - 0.14, faster)) == expected


@pytest.mark.parametrize(("lag", "expected"), [(math.inf, set()), (0.15, {"a"})])
def test_likely_evidence_needs_to_gain_less_where_little_can_be_reached(lag, expected):
    assert found(search(lambda names: 0.2 + 0.07 * len(names), suspect(Strength.LIKELY, "a"), lag=lag)) == expected


@pytest.mark.parametrize(("hastened", "expected"), [(0.9, {"epochs=100", "rate"}), (0.7, {"epochs=400"})])
def test_a_higher_rate_takes_the_place_of_the_longest_training(hastened, expected):
    def formula(names):
        return 0.9 if "epochs=400" in names else hastened if {"epochs=100", "rate"} <= names else 0.2

    lengths = tuple(Edit("epochs", "epochs", each, (), ()) for each in ("epochs=100", "epochs=400"))
    rate = Edit("learning-rate", "rate", "rate", (), (), "higher")
    few = Finding("epochs", "", "few-epochs", strength=Strength.DIRECT, repairs=lengths)
    slow = Finding("learning-rate", "", "slow-progress", strength=Strength.LIKELY, repairs=(rate,))
    assert found(search(formula, few, slow)) == expected
