"""What a verdict promises. The programs are in tests/programs/answers."""

import subprocess
import sys

import pytest
import yaml

from whyfit.faults.examples import CLASSIFIER, REGRESSOR, TORCH_LOOP
from whyfit.reports.text import to_text


@pytest.fixture
def answer(diagnose, sample):
    return lambda name, **settings: diagnose(sample(f"answers/{name}"), **settings)


def lines(report):
    return sorted(each.place.line for each in report.findings)


def test_one_defect_does_not_hide_the_next(answer):
    report = answer("three-defects.py")
    assert sorted(each.place.line for each in report.findings if each.type == "api-misuse") == [9, 14, 23]


@pytest.mark.parametrize("name", ["at-chance.py", pytest.param("trainer-only.py", marks=pytest.mark.slow)])
def test_a_loop_that_does_not_learn_is_not_healthy(answer, name):
    report = answer(name, budget=25)
    assert report.verdict in ("faulty", "inconclusive"), to_text(report)
    assert "Keras" not in to_text(report)


@pytest.mark.slow
def test_the_patched_script_predicts_both_classes(answer):
    report = answer("argmax-on-one-unit.py")
    assert lines(report) == [12, 16]
    report.patch.apply()
    printed = subprocess.check_output([sys.executable, report.program], text=True).split("[[")[-1]
    assert {"0", "1"} <= set(printed)


@pytest.mark.slow
def test_a_crash_after_fit_does_not_hide_the_training(answer):
    assert lines(answer("crash-after-fit-hides-training.py")) == [12, 16]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "budget"), [("certain-head-no-gain.py", 300), ("slow-model-says-nothing.py", 25)])
def test_what_is_certain_is_said_whatever_the_gain_or_the_budget(answer, worker, name, budget):
    worker.platform()
    report = answer(name, budget=budget)
    assert [(each.type, each.basis) for each in report.findings] == [("activation", "observed")], to_text(report)
    assert 'Dense(1, activation="sigmoid")' in report.patch.diff


@pytest.mark.slow
def test_classes_stay_classes(answer):
    diff = answer("classes-read-as-amounts.py").patch.diff
    assert 'Dense(3, activation="softmax")' in diff
    assert "sparse_categorical_crossentropy" in diff


@pytest.mark.slow
def test_advice_fits_the_framework(answer):
    report = answer("units-is-an-array.py")
    assert lines(report)[0] == 10
    assert "`units` must be an integer" in report.findings[0].message
    assert "torch" not in to_text(report).lower()


def test_a_slip_after_training_is_a_finding(answer):
    (finding,) = answer("typo-after-fit.py").findings
    assert (finding.place.line, "modle" in finding.message) == (11, True)


def test_a_crash_under_hydra_is_at_its_line_of_the_config(answer):
    (finding,) = answer("hydra-crash").findings
    assert (finding.place.file, finding.place.line) == ("config.yaml", 1)


@pytest.mark.slow
def test_a_patch_to_an_anchor_loads_and_names_who_shares_it(answer):
    report = answer("yaml-anchor")
    (finding,) = report.findings
    assert (finding.place.file, finding.place.line) == ("config.yaml", 3)
    assert yaml.safe_load(report.patch.after["config.yaml"])["train"]["lr"] > 1e-4
    assert "finetune.lr" in finding.caveat


def test_a_patch_that_breaks_the_rest_of_the_script_is_not_verified(diagnose):
    script = REGRESSOR.replace("Dense(1)", 'Dense(1, activation="relu")')
    report = diagnose(script + "assert model.predict(x).min() >= 0\n")
    assert (report.verdict, report.patch) == ("inconclusive", None)
    assert "in the script itself" in report.message


def test_a_crash_that_only_the_tracer_causes_is_not_the_users(diagnose):
    report = diagnose(TORCH_LOOP + "import sys\nassert 'whyfit' not in str(sys._getframe().f_code.co_names).lower()\n")
    assert report.findings == ()
    assert "does not fail by itself" in to_text(report)


@pytest.mark.parametrize(
    ("right", "wrong", "patched"),
    [
        ("model.compile", "print(model.layers[0].output_shape)\nmodel.compile", "layers[0].output.shape"),
        ('"mse"', '"logcosh"', '"log_cosh"'),
        ("keras.Input((3,)),\n    layers.Dense(32,", "layers.Dense(32, batch_input_shape=(None, 3),", "batch_shape="),
        ("fit(x, y,", "fit(x.tolist(), y.tolist(),", "np.a"),
    ],
)
def test_a_port_from_keras_2_has_a_patch(diagnose, right, wrong, patched):
    report = diagnose(REGRESSOR.replace(right, wrong))
    assert [each.basis for each in report.findings] == ["verified"], to_text(report)
    assert patched in report.patch.diff


def test_a_model_may_be_exported(diagnose):
    report = diagnose(CLASSIFIER + "model.export('served')\nimport tensorflow as tf\ntf.saved_model.load('served')\n")
    assert (report.verdict, report.skipped) == ("healthy", ())
