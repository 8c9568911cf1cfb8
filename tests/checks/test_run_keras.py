"""What is particular to TensorFlow and Keras: graphs, tapes, and crashes that are cured before training."""

import json
import textwrap

import pytest

from whyfit.faults.examples import CLASSIFIER, REGRESSOR

LOOP = """\
import keras, tensorflow as tf
x = tf.random.normal((32, 4))
y = x[:, :1] * 2
model = keras.Sequential([keras.Input((4,)), keras.layers.Dropout(0.1), keras.layers.Dense(1)])
optimizer = keras.optimizers.SGD(0.1)
@tf.function
def train(x, y, weight):
    with tf.GradientTape() as tape:
        error = model(x, training=True) - y
        loss = weight * tf.reduce_mean(tf.square(error))
    optimizer.apply(tape.gradient(loss, model.trainable_variables), model.trainable_variables)
    return loss
for step in range(40):
    train(x, y, tf.constant(1.0))
"""
DEFECTS = {
    "broadcast": ("x[:, :1]", "x[:, 0]", "accidental-broadcast", 9),
    "no training flag": (", training=True", "", "wrong-mode", 9),
    "retracing": ("tf.constant(1.0))", "1 / (1 + step % 6))", "retracing", 14),
    "cut": ("tf.square(error)", "tf.cast(error > 0, 'float32')", "crash", 10),
    "late root at 0": (
        "weight * tf.reduce_mean(tf.square(error))",
        "tf.reduce_mean(tf.sqrt(weight * error**2))",
        "non-finite",
        10,
    ),
}


def said(report):
    return [(each.rule, each.place.line) for each in report.findings]


@pytest.mark.parametrize("name", DEFECTS)
def test_a_defect_inside_a_graph(watch, name):
    old, new, rule, line = DEFECTS[name]
    script = LOOP.replace("constant(1.0)", "constant(float(step < 35))") if "late" in name else LOOP
    assert watch(script.replace(old, new)) == [(rule, line)]


def test_a_correct_loop(diagnose):
    assert diagnose(LOOP).verdict == "healthy"


@pytest.mark.slow
def test_crashes_are_cured_one_after_another_and_then_the_training_is_diagnosed(diagnose, tmp_path):
    script = CLASSIFIER.replace("Adam(0.01)", "Adam(lr=1e-6)").replace("Dense(4,", "Dense(2,")
    report = diagnose(script)
    found = [(each.category, each.type, each.place.line, each.basis) for each in report.findings]
    assert found == [
        ("api-misuse", "api-misuse", 15, "verified"),
        ("shape-mismatch", "layer-size", 13, "verified"),
        (None, "learning-rate", 15, "verified"),
    ]
    report.patch.apply()
    assert "Dense(4," in (patched := (tmp_path / "train.py").read_text())
    assert "Adam(learning_rate=0.0" in patched


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("fit(x_train, y_train", "fit(x_train, y_train[:5]", 16),
        ('"softmax"', '"softmx"', 13),
    ],
)
def test_a_keras_crash_without_a_cure(diagnose, old, new, line):
    assert old in CLASSIFIER
    report = diagnose(CLASSIFIER.replace(old, new))
    assert (said(report), report.patch) == ([("crash", line)], None)


def test_a_crash_in_a_custom_loss_is_not_blamed_on_fit(diagnose):
    loss = "def own(truth, guess):\n    return np.square(truth - guess)\n"
    assert said(diagnose(loss + REGRESSOR.replace('"mse"', "own"))) == [("crash", 2)]


def test_dropout_that_a_custom_layer_forces_on(watch):
    layer = """\
class Noisy(layers.Layer):
    def build(self, shape):
        self.drop = layers.Dropout(0.2)
    def call(self, x, training=None):
        return self.drop(x, training=True)
model ="""
    script = REGRESSOR.replace("model =", layer).replace("layers.Dense(1)", "Noisy(), layers.Dense(1)")
    assert watch(script.replace("epochs=20", "epochs=2") + "model.predict(x)") == [("wrong-mode", 13)]


def test_nan_in_a_custom_loss_is_traced_to_its_line_in_a_notebook(diagnose):
    loss = "def root(truth, guess):\n    return keras.ops.mean(keras.ops.sqrt(truth - guess))\n"
    start, _, rest = REGRESSOR.replace('"mse"', "root").partition("model = ")
    cells = [{"cell_type": "code", "source": each} for each in (start, loss, f"model = {rest}")]
    (finding,) = diagnose({"train.ipynb": json.dumps({"cells": cells})}).findings
    assert (finding.category, finding.place.cell, finding.place.line) == ("numeric", 2, 2)


@pytest.mark.parametrize(
    ("rest", "rule"),
    [
        ("data = data.shuffle(32).batch(8)\nprint((model.predict(data) > 0) == (y > 0))", "reshuffled"),
        ("data = data.map(lambda row: row[row > 0])\ndata = data.batch(8)\nlist(data)", "crash"),
    ],
)
def test_a_data_set(diagnose, rest, rule):
    start = LOOP.partition("optimizer")[0] + "data = tf.data.Dataset.from_tensor_slices(x)\n"
    assert said(diagnose(start + rest)) == [(rule, 7)]


def test_a_callback_that_fails_in_a_later_epoch(diagnose):
    late = "late = keras.callbacks.LearningRateScheduler(lambda epoch: 'fast' if epoch > 2 else 0.01)\n"
    script = REGRESSOR.replace("model.fit(x, y,", f"{late}model.fit(x, y, callbacks=[late],")
    assert said(diagnose(script)) == [("crash", 15)]


def test_an_eager_fit_is_reported_beside_the_faults_of_the_training(diagnose):
    report = diagnose(REGRESSOR.replace('"mse"', '"mse", run_eagerly=True').replace("epochs=20", "epochs=1"), budget=15)
    assert ("eager-fit", 14) in said(report)


def test_a_method_that_is_a_graph_is_watched(diagnose):
    body = LOOP[LOOP.index("@tf.function") : LOOP.index("for step")]
    method = "class Trainer:\n" + textwrap.indent(body.replace("train(", "train(self, "), "    ")
    script = LOOP.replace(body, f"{method}train = Trainer().train\n").replace(", training=True", "")
    assert said(diagnose(script)) == [("wrong-mode", 10)]


@pytest.mark.slow
def test_a_broadcast_in_the_loss_of_a_fit_is_repaired_and_verified(diagnose):
    own = "lambda y, answer: keras.ops.mean((keras.ops.ravel(y) - answer) ** 2)"
    report = diagnose(REGRESSOR.replace('"mse"', own))
    assert [(x.rule, x.type, x.basis) for x in report.findings] == [("accidental-broadcast", "loss", "verified")]
