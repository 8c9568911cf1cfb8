"""Two ReLU units before inputs that are all positive: from some starting weights neither is ever active."""

from whyfit.diagnosis.steadiness import MORE_RUNS
from whyfit.reports.text import to_text

UNSTEADY = """\
import keras
import numpy as np

x = np.random.default_rng(0).uniform(0, 1, (600, 1)).astype("float32")
y = (x[:, 0] > 0.5).astype("int32")
model = keras.Sequential(
    [keras.Input((1,)), keras.layers.Dense(2, activation="relu"), keras.layers.Dense(1, activation="sigmoid")]
)
model.compile(keras.optimizers.Adam(0.05), "binary_crossentropy")
model.fit(x, y, epochs=10, validation_split=0.3, verbose=0)
"""


def test_runs_that_disagree_are_no_ground_for_healthy(diagnose, monkeypatch):
    monkeypatch.setattr("whyfit.diagnosis.verified.gather", lambda *_: [])
    monkeypatch.setattr("whyfit.diagnosis.general.means.reference_of", lambda facts: None)
    monkeypatch.setattr("whyfit.diagnosis.general.means.mutants_of", lambda *_: [])
    report = diagnose(UNSTEADY)
    assert (report.verdict, report.fidelity.runs) == ("inconclusive", MORE_RUNS), to_text(report)
    assert "depends on the seed" in report.message


def test_a_steady_program_gets_no_further_runs(diagnose):
    report = diagnose(UNSTEADY.replace("Dense(2,", "Dense(32,"))
    assert report.verdict == "healthy"
    assert report.fidelity.runs < MORE_RUNS
