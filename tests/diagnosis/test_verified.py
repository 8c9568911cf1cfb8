"""Whole diagnoses, one for each kind of decision that the search makes."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from whyfit.checks.table import check
from whyfit.diagnosis.entry import Method
from whyfit.diagnosis.trials import Trials
from whyfit.faults.examples import CLASSIFIER, HIDDEN, REGRESSOR, SPLIT
from whyfit.lab.methods import constant
from whyfit.lab.methods.table import METHODS
from whyfit.reports.json import to_dict
from whyfit.reports.text import to_text

PROGRAMS = Path(__file__).parents[1] / "programs"
TOO_FAST = check("high-rate").example.faulty.replace("epochs=20", "epochs=8")


def said(report):
    return [(finding.type, finding.place.line, finding.basis) for finding in report.findings]


@pytest.mark.slow
def test_coupled_faults_are_repaired_together(diagnose):
    report = diagnose(CLASSIFIER.replace("Dense(32,", "Dense(1,").replace("Adam(0.01)", "Adam(1e-6)"))
    assert said(report) == [("layer-size", 12, "verified"), ("learning-rate", 15, "verified")]
    assert report.score.after > 0.9
    assert all(finding.without < 0.7 for finding in report.findings)
    report.patch.apply()
    assert diagnose(Path("train.py").read_text()).verdict == "healthy"


@pytest.mark.slow
def test_a_cause_is_preferred_to_what_compensates_for_it(diagnose):
    report = diagnose(check("large-batch").example.faulty)
    assert said(report) == [("batch-size", 16, "verified")]
    assert [each.type for each in report.alternatives] == ["epochs"]


def test_an_odd_setting_that_does_no_harm_is_no_finding(diagnose):
    script = CLASSIFIER.replace(f"{HIDDEN},", "layers.Dense(256, activation='relu'), layers.Dropout(0.6),")
    assert diagnose(script).verdict == "healthy"


@pytest.mark.slow
def test_labels_that_nothing_can_learn_are_inconclusive(diagnose):
    report = diagnose(
        CLASSIFIER.replace(SPLIT, f"y = rng.integers(0, 4, 900)\n{SPLIT}").replace("=20", "=5"), budget=30
    )
    assert (report.verdict, report.findings) == ("inconclusive", ())
    assert "no-signal" in [each.rule for each in report.suspects]


def test_unscaled_rows_for_predict_are_observed_and_patched(diagnose):
    script = REGRESSOR.replace("\n\nmodel =", "\nraw = x * 40 + 7\nx = (raw - 7) / 40\n\nmodel =")
    report = diagnose(script + "model.predict(raw[:100])\n")
    assert said(report) == [("preprocessing", 9, "observed")]
    assert "+model.predict((raw[:100] - 7) / 40)" in report.patch.diff


@pytest.mark.slow
def test_numbers_that_name_things_get_an_embedding(diagnose):
    names = f"x = rng.integers(0, 60, (900, 4))\ny = rng.integers(0, 4, 60)[x[:, 0]]\n{SPLIT}"
    assert "Embedding" in diagnose(CLASSIFIER.replace(SPLIT, names)).patch.diff


@pytest.mark.slow
def test_long_training_is_shortened_and_the_epochs_are_not_blamed(diagnose):
    report = diagnose(CLASSIFIER.replace("epochs=20", "epochs=10**6").replace('"softmax"', '"relu"'), budget=60)
    assert said(report) == [("activation", 13, "verified")]
    assert report.fidelity.step_share < 0.01
    assert "judged on shortened runs" in to_text(report)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_report(diagnose):
    first, second = (diagnose(TOO_FAST, seed=5) for _ in range(2))
    assert first.findings
    assert to_dict(first) == to_dict(second)


@pytest.mark.slow
def test_a_fine_tuning_project_is_patched_in_its_config(diagnose, tmp_path):
    shutil.copytree(PROGRAMS / "finetune", tmp_path, dirs_exist_ok=True)
    base = PCA(30, random_state=0).fit(load_digits().data / 16)
    np.savez(tmp_path / "base.npz", kernel=base.components_.T, bias=-base.mean_ @ base.components_.T)
    before = (tmp_path / "config.yaml").read_text()
    report = diagnose((tmp_path / "train.py").read_text())
    assert [(each.type, str(each.place)) for each in report.findings] == [("learning-rate", "config.yaml:8:18")]
    assert report.score.after > 0.9
    report.patch.apply()
    assert (tmp_path / "config.yaml").read_text() == before.replace("0.000001", "0.01")
    assert not (tmp_path / "tuned.keras").exists()


@pytest.mark.parametrize(
    ("method", "rule", "type_"),
    [
        ("whyfit-unverified", "high-rate", "learning-rate"),
        ("deepfd", "high-rate", "learning-rate"),
        ("umlaut", "high-rate", "learning-rate"),
        ("deeplocalize", "missing-labels", "activation"),
        ("deepdiagnosis", "head-range", "activation"),
        ("autotrainer", "slow-optimizer", "optimizer"),
        ("neuralint", "starting-weights", "weight-init"),
        ("constant", "few-epochs", "activation"),
    ],
)
def test_the_other_methods_predict(diagnose, method, rule, type_):
    assert method in METHODS
    report = diagnose(check(rule).example.faulty, method)
    assert (type_, "predicted") in [(each.type, each.basis) for each in report.findings]


def test_a_loss_that_contradicts_the_labels_is_repaired_along_with_the_repair(diagnose):
    script = CLASSIFIER.replace(SPLIT, f"y = np.eye(4)[y]\n{SPLIT}").replace("Adam(0.01)", "Adam(1e-6)")
    report = diagnose(script.replace("sparse_categorical_crossentropy", "huber"))
    assert [(each.type, each.basis) for each in report.findings] == [
        ("learning-rate", "verified"),
        ("loss", "observed"),
    ]


@pytest.mark.slow
def test_a_constant_head_is_a_fault_even_on_data_without_signal(diagnose):
    script = REGRESSOR.replace("\n\nmodel =", "\ny = rng.random(len(x))\n\nmodel =")
    report = diagnose(script.replace("Dense(1)", 'Dense(1, activation="softmax")').replace("=20", "=3"), budget=30)
    assert [(each.type, each.basis) for each in report.findings] == [("activation", "observed")]


def test_a_clear_repair_is_kept_when_no_time_is_left_for_fresh_seeds(diagnose, monkeypatch):
    run = Trials.run

    def hurried(self, edits, seeds, deadline, from_source=False, **rest):
        return run(self, edits, seeds, 0 if from_source else deadline, from_source, **rest)

    monkeypatch.setattr(Trials, "run", hurried)
    report = diagnose(TOO_FAST)
    assert [(each.type, each.basis) for each in report.findings] == [("learning-rate", "verified")]
    assert "fresh seeds" in [each.check for each in report.skipped]


def test_a_custom_loss_is_left_alone_if_it_is_lowest_at_the_targets(diagnose):
    own = "def own(truth, guess):\n    return keras.ops.maximum(0.95 * (truth - guess), 0.05 * (guess - truth))\n"
    assert diagnose(own + REGRESSOR.replace('"mse"', "own")).findings == ()


@pytest.mark.slow
def test_tuning_repairs_by_changing_many_settings(diagnose):
    report = diagnose(CLASSIFIER.replace("Adam(0.01)", "Adam(1e-6)"), "optuna", budget=30)
    assert report.score.after > report.score.before + 0.2
    assert len(report.findings) > 1
    assert {each.basis for each in report.findings} == {"predicted"}


def test_another_method_trains_on_the_scripts_own_backend(diagnose, monkeypatch):
    def backend_of(investigation):
        return replace(constant.diagnose(investigation), message=investigation.baseline.runs[0].backend)

    monkeypatch.setitem(METHODS, "backend", Method("backend", backend_of))
    assert diagnose(REGRESSOR.replace("=20", "=2"), "backend").message == "tensorflow"
