import pytest

from whyfit.core.kinds import Device, EngineChoice
from whyfit.faults.examples import TORCH_TRAINING
from whyfit.lab.repairs import jobs
from whyfit.lab.tables.schema import TABLES


def test_each_edit_is_kept_with_its_own_gain(project, workers, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr(jobs, "SHARED", workers)
    program = project(TORCH_TRAINING.replace("lr=0.02", "lr=2e-6").replace("range(12)", "range(6)"))

    rows = jobs.search_repair(program, Device.CPU, EngineChoice.AUTO)

    first = next(each for each in rows if each["kept"] and not each["earlier_types"])
    assert (first["rule"], first["evidence"], first["direction"]) == ("low-rate", "direct", "higher")
    assert first["gain"] > 0.4 > first["before"]
    assert first["dy_score"] < 0.2  # The features are those from before the edit.
    assert all(TABLES["repairs"].comment(column) for column in first)
