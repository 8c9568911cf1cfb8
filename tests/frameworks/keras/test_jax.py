"""The engine on JAX: that it trains as TensorFlow does, and that it is chosen only where it may be."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

from whyfit.core.kinds import EngineChoice
from whyfit.core.program import Program
from whyfit.core.runs import Request
from whyfit.faults.examples import CLASSIFIER, CONVOLUTION, HEAD, HIDDEN
from whyfit.frameworks.keras.engine.jax import draws
from whyfit.frameworks.keras.engine.jax.compiler import trim

HERE = Path(__file__).parent
SHORT = CLASSIFIER.replace("epochs=20", "epochs=2")


def runs_of(workers, source, choice=EngineChoice.AUTO):
    program = Program("train.py", {"train.py": source.encode()})
    with workers.for_engine(program, choice).open(program) as session:
        return session.train(Request((0, 1)))


@pytest.mark.slow
def test_the_parity_and_engine_tests_pass_on_jax(request):
    command = [sys.executable, "-m", "pytest", "-q", "-m", request.config.option.markexpr, "-p", "no:cacheprovider"]
    files = HERE / "test_parity.py", HERE / "test_engine.py"
    done = subprocess.run([*command, *files], env=os.environ | {"KERAS_BACKEND": "jax"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", ["uniform", "normal", "truncated_normal"])
def test_a_seed_draws_what_it_draws_on_tensorflow(name):
    for seed in (1, 987_654_321):
        expected = getattr(tf.random, f"stateless_{name}")([1001], [seed, 0])
        np.testing.assert_allclose(getattr(draws, f"_{name}")(seed, 1001)[:1001], expected, atol=1e-5)


@pytest.mark.parametrize(
    "source",
    [
        CONVOLUTION.replace("epochs=8", "epochs=2"),
        SHORT.replace(HIDDEN, "layers.Reshape((2, 2)), layers.GRU(4), layers.BatchNormalization()"),
        SHORT.replace(HEAD, f"layers.Rescaling(300), {HEAD}"),
    ],
    ids=["convolution", "recurrence", "saturated softmax"],
)
def test_both_backends_give_the_same_signals(workers, source):
    on_jax, on_tensorflow = (runs_of(workers, source, each)[1] for each in (EngineChoice.AUTO, EngineChoice.TENSORFLOW))
    assert (on_jax.backend, on_tensorflow.backend) == ("jax", "tensorflow")
    for name in ("loss", "loss_val", "weight_norm", "gradient_norm", "update_first", "spread_most", "dead", "score"):
        np.testing.assert_allclose(on_jax.trace[name], on_tensorflow.trace[name], rtol=0.03, atol=0.01, err_msg=name)


@pytest.mark.parametrize(
    "source",
    [
        SHORT.replace("import keras\n", "from tensorflow import keras\n"),
        SHORT.replace("Adam(", "Lamb("),
        SHORT.replace("model.compile", "model(x[:2]).numpy()\nmodel.compile"),
    ],
    ids=["uses it", "is faster on it", "fails without it"],
)
def test_a_program_keeps_to_tensorflow_if_it(workers, source):
    assert runs_of(workers, source)[0].backend == "tensorflow"


def test_the_cache_loses_its_oldest_programs(tmp_path):
    for age in range(5):
        (tmp_path / str(age)).write_bytes(bytes(100))
        os.utime(tmp_path / str(age), (1000 - age, 1000 - age))
    trim(tmp_path, 250)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["0", "1"]


def test_a_diagnosis_needs_no_tensorflow(tmp_path):
    (tmp_path / "hiding").mkdir()
    (tmp_path / "hiding/sitecustomize.py").write_text("import sys\nsys.modules['tensorflow'] = None\n")
    (tmp_path / "train.py").write_text(CLASSIFIER.replace("Adam(0.01)", "Adam(1e-7)"))
    command = [sys.executable, "-m", "whyfit", "diagnose", "train.py", "--format", "json", "--budget", "300"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "hiding")}, capture_output=True
    )
    findings = json.loads(done.stdout)["findings"]
    assert [(each["type"], each["basis"]) for each in findings] == [("learning-rate", "verified")]
