"""A fault that no rule knows, so that the order of the guesses decides what its repair costs."""

from pathlib import Path

import pytest

from whyfit.faults.examples import TORCH_TRAINING
from whyfit.lab.methods.effort import Meter
from whyfit.reports.text import to_text

NARROW = TORCH_TRAINING.replace("nn.Linear(4, 32), nn.ReLU(), nn.Linear(32, 4)", "nn.Linear(4, 4)").replace(
    "range(12)", "range(5)"
)
STORED_MODEL = Path(__file__).parents[1] / "promises/stored/model.npz"


@pytest.fixture
def trials_to_patch(diagnose, monkeypatch):
    monkeypatch.setattr("whyfit.diagnosis.suspects.check_facts", lambda seen, skipped: [])

    def run(method="whyfit", **settings):
        meter = Meter()
        report = diagnose(NARROW, method, on_trial=meter.note, jobs=1, **settings)
        assert report.method == method
        assert [(each.type, each.basis) for each in report.findings] == [("missing-layer", "verified")], to_text(report)
        return meter.effort(report).trials_to_patch

    return run


@pytest.mark.slow
def test_the_learnt_order_comes_to_the_repair_sooner_than_the_fixed_one(trials_to_patch):
    assert trials_to_patch() < trials_to_patch("whyfit-no-classifier")


def test_a_model_of_version_1_orders_by_type(diagnose):
    report = diagnose(TORCH_TRAINING.replace("lr=0.02", "lr=2e-6"), model=STORED_MODEL)
    assert [(each.type, each.basis) for each in report.findings] == [("learning-rate", "verified")]
