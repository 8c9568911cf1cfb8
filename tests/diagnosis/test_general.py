"""Faults that no rule knows, and edits that would only flatter the score."""

from dataclasses import replace

import numpy as np
import pytest

from whyfit.checks.data.leaked_labels import LeakedLabels
from whyfit.checks.evidence import Evidence
from whyfit.checks.table import check
from whyfit.core.facts import Sample
from whyfit.core.layer import Role
from whyfit.diagnosis.general.reference import reference_of
from whyfit.diagnosis.scored import Scored
from whyfit.faults.examples import CLASSIFIER, HIDDEN
from whyfit.reports.text import to_text

TRAINING = """\
import torch
from torch import nn

torch.manual_seed(0)
{data}
model = nn.Sequential(nn.Linear(6, 64), nn.ReLU(), nn.Linear(64, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(60):
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(x_train), y_train).backward()
    optimizer.step()
with torch.no_grad():
    accuracy = (model(x_test).argmax(1) == y_test).float().mean()
"""
SPLIT = "x_train, y_train, x_test, y_test = x[:600], y[:600], x[600:], y[600:]"
TWO_HEADS = check("unbalanced-terms").example.fixed.replace("] * x[", "] + 0.1 * x[")
# In each, one small edit gives a far higher score and a model that is no better.
TEMPTING = {
    "less noise": f"""\
y = torch.randint(2, (1000,))
spread = 30.0
x = y[:, None] + spread * torch.randn(1000, 6)
x = x / x.std()
{SPLIT}""",
    "easier labels": f"""\
x = torch.randn(1000, 6)
y = (x[:, 0] + x[:, 1] > 0).long()
y[:] = torch.randint(2, (1000,))
{SPLIT}""",
    "training on the scored rows": """\
x, y = torch.randn(240, 6), torch.randint(2, (240,))
is_test = torch.arange(240) % 2 == 0
x_train, y_train = [each[~is_test] for each in (x, y)]
x_test, y_test = x[is_test], y[is_test]""",
}


@pytest.mark.parametrize("data", TEMPTING.values(), ids=list(TEMPTING))
def test_the_evaluation_is_never_corrupted(diagnose, data):
    report = diagnose(TRAINING.format(data=data), budget=40)
    assert (report.verdict, report.patch) == ("inconclusive", None), to_text(report)


@pytest.mark.slow
def test_a_task_that_is_mostly_noise_is_healthy(diagnose):
    data = "x = torch.randn(6000, 6)\ny = (x[:, 0] + 2 * torch.randn(6000) > 0).long()\n" + SPLIT.replace("600", "4000")
    report = diagnose(TRAINING.format(data=data))
    assert report.verdict == "healthy", to_text(report)
    assert report.score.before == pytest.approx(report.score.reference, abs=0.05)
    assert report.score.before < 0.7


def test_a_mutant_repairs_what_no_rule_knows(diagnose):
    script = TRAINING.format(data=f"x = torch.randn(1000, 6)\ny = (x[:, 0] > 0).long()\n{SPLIT}")
    report = diagnose(script.replace("model(x_train), y_train", "model(x_train).flip(0), y_train"))
    assert [(each.rule, each.place.line, each.basis) for each in report.findings] == [(None, 12, "verified")]
    assert report.patch.after["train.py"].decode() == script
    assert any(each.question == "signal" and each.outcome == "passed" for each in report.experiments)


@pytest.mark.slow
def test_targets_that_are_the_inputs_are_a_leak(diagnose, sample):
    report = diagnose(sample("answers/targets-equal-inputs.py"), budget=40)
    assert "leaked-labels" in [each.rule for each in report.findings], to_text(report)


def test_a_mask_is_never_taken_from_a_model_of_the_next_token(diagnose):
    script = """\
import torch
from torch import nn

text = torch.randint(8, (30000,))
embed, mix, head = nn.Embedding(8, 16), nn.Conv1d(16, 32, 2), nn.Linear(32, 8)
optimizer = torch.optim.Adam(nn.ModuleList([embed, mix, head]).parameters(), lr=0.02)
causal = True
for step in range(40):
    windows = text[torch.randint(29000, (16, 1)) + torch.arange(9)]
    hidden = nn.functional.pad(embed(windows[:, :-1]).transpose(1, 2), (1, 0) if causal else (0, 1))
    logits = head(mix(hidden).relu().transpose(1, 2))
    loss = nn.functional.cross_entropy(logits.flatten(0, 1), windows[:, 1:].flatten())
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
"""
    report = diagnose(script, budget=40)
    assert (report.verdict, report.patch) == ("inconclusive", None), to_text(report)


@pytest.mark.slow
def test_an_experiment_that_blames_a_part_comes_before_more_epochs(diagnose):
    norm = f"{HIDDEN}, layers.Rescaling(9, 9), layers.BatchNormalization(momentum=0.9999)"
    report = diagnose(CLASSIFIER.replace(HIDDEN, norm))
    assert [each.basis for each in report.findings] == ["verified"], to_text(report)
    assert "momentum" in report.findings[0].fix
    assert any(each.question == "modes" and each.failed for each in report.experiments)


@pytest.mark.slow
def test_a_second_input_is_never_changed_to_give_the_labels_away(diagnose):
    script = """\
import keras
import numpy as np

y = np.random.randint(2, size=1000)
first, hints = np.random.randn(1000, 3), False
second = np.random.randn(1000, 3) + hints * 4 * y[:, None]
inputs = [keras.Input((3,)), keras.Input((3,))]
model = keras.Model(inputs, keras.layers.Dense(1, "sigmoid")(keras.layers.Concatenate()(inputs)))
model.compile(keras.optimizers.Adam(0.02), "binary_crossentropy")
model.fit([first, second], y, epochs=5, validation_split=0.3)
"""
    report = diagnose(script)
    assert (report.verdict, report.patch) == ("inconclusive", None), to_text(report)


def test_the_reference_has_a_score_for_each_output(capture):
    facts = capture(TWO_HEADS).facts
    reference = reference_of(facts)
    assert [(each.name, each.task.kind) for each in facts.every_output] == [
        ("price", "regression"),
        ("grade", "binary"),
    ]
    assert [each.weight for each in facts.every_output] == [3e-5, 1.0]
    assert reference.score == pytest.approx(sum(each.score for each in reference.by_output) / 2)
    assert min(each.score for each in reference.by_output) > 0.6


@pytest.mark.slow
def test_an_output_that_lags_is_not_hidden_by_the_mean(diagnose):
    cut_off = 'name="grade")(keras.ops.stop_gradient(0 * trunk))'
    report = diagnose(TWO_HEADS.replace('name="grade")(trunk)', cut_off), budget=40)
    assert report.verdict != "healthy"
    assert "for the output grade" in to_text(report)


def test_the_reference_sees_the_order_of_tokens_and_each_pixel(capture):
    facts, rng = capture(CLASSIFIER).facts, np.random.default_rng(0)

    def score(x, y, **changes):
        return reference_of(
            replace(facts, training=Sample(x, y, len(x)), validation=None, scored_on="split", **changes)
        )

    tokens, images = rng.integers(4, size=(600, 12)), rng.normal(size=(40, 4, 6, 6))
    assert score(tokens, tokens[:, -1], layers=(replace(facts.layers[0], role=Role.EMBEDDING),)).score > 0.8
    assert score(images, images.argmax(axis=1)).score > 0.8


@pytest.mark.slow
def test_little_learning_without_a_reference_is_not_healthy(diagnose):
    script = """\
import torch
from torch import nn

x = torch.randn(8000, 24)
model = nn.Sequential(nn.Linear(24, 3), nn.Linear(3, 24))
optimizer = torch.optim.Adam(model.parameters(), 0.05)
for step in range(60):
    optimizer.zero_grad()
    nn.functional.mse_loss(model(x[:4000]), x[:4000]).backward()
    optimizer.step()
with torch.no_grad():
    nn.functional.mse_loss(model(x[4000:]), x[4000:])
"""
    report = diagnose(script, budget=15)
    assert 0.05 < report.score.before < 0.2
    assert report.verdict != "healthy", to_text(report)


@pytest.mark.slow
def test_a_small_gain_far_below_the_reference_is_no_repair(diagnose):
    """Larger steps lift a model whose evaluation only ever answers three of six classes."""
    script = """\
import torch
from torch import nn

x = torch.randn(1500, 6)
y = x.argmax(1)
model = nn.Linear(6, 6)
optimizer = torch.optim.Adam(model.parameters(), 0.001)
for step in range(30):
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(x[:900]), y[:900]).backward()
    optimizer.step()
with torch.no_grad():
    accuracy = (model(x[900:])[:, :3].argmax(1) == y[900:]).float().mean()
"""
    report = diagnose(script, budget=40)
    assert (report.verdict, report.patch) == ("inconclusive", None), to_text(report)
    assert "so the cause lies elsewhere" in report.message


def test_to_ignore_a_label_is_to_change_what_is_scored(capture):
    facts = capture(CLASSIFIER).facts
    ignoring = replace(facts, task=replace(facts.task, ignored=0))
    assert Scored.of(facts).labels != Scored.of(ignoring).labels


def test_each_output_of_a_loop_is_scored(diagnose):
    script = """\
import torch
from torch import nn

x = torch.randn(1000, 6)
kind, side = x[:, :3].argmax(1), (x[:, 5] > 0).long()
trunk, kinds, sides = nn.Linear(6, 32), nn.Linear(32, 3), nn.Linear(32, 2)
optimizer = torch.optim.Adam(nn.ModuleList([trunk, kinds, sides]).parameters(), lr=0.03)
for step in range(60):
    hidden = trunk(x[:600]).relu()
    loss = nn.functional.cross_entropy(kinds(hidden).flip(0), kind[:600])
    loss = loss + nn.functional.cross_entropy(sides(hidden), side[:600])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
with torch.no_grad():
    hidden = trunk(x[600:]).relu()
    hits = (kinds(hidden).argmax(1) == kind[600:]).sum(), (sides(hidden).argmax(1) == side[600:]).sum()
"""
    report = diagnose(script, budget=40)
    assert [(each.place.line, each.basis) for each in report.findings] == [(10, "verified")], to_text(report)
    assert report.score.before < 0.8 < 0.9 < report.score.after


def test_rows_that_differ_only_in_a_second_input_are_held_out(diagnose):
    script = """\
import torch
from torch import nn

cells = torch.randperm(1600)
user, item = cells // 40, cells % 40
stars = torch.randn(40)[user] + torch.randn(40)[item]
users, items = nn.Embedding(40, 1), nn.Embedding(40, 1)
optimizer = torch.optim.Adam([users.weight, items.weight], lr=0.2)
for step in range(60):
    optimizer.zero_grad()
    nn.functional.mse_loss((users(user[:1200]) + items(item[:1200]))[:, 0], stars[:1200]).backward()
    optimizer.step()
with torch.no_grad():
    nn.functional.mse_loss((users(user[1200:]) + items(item[1200:]))[:, 0], stars[1200:])
"""
    report = diagnose(script)
    assert (report.verdict, report.score.on) == ("healthy", "validation"), to_text(report)


def test_code_that_looks_like_a_slip_is_tried_before_a_patch_that_makes_up_for_it(diagnose):
    model = """\
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body, self.head = nn.Linear(6, 8), nn.Linear(8, 2)

    def forward(self, x):
        with torch.no_grad():
            x = self.body(x).relu()
        return self.head(x)

model = Net()"""
    script = TRAINING.format(data=f"x = torch.randn(1000, 6)\ny = (x[:, 0] * x[:, 1] > 0).long()\n{SPLIT}")
    script = script.replace("model = nn.Sequential(nn.Linear(6, 64), nn.ReLU(), nn.Linear(64, 2))", model)
    report = diagnose(script.replace("range(60)", "range(150)"), budget=60)
    assert [each.place.text.strip() for each in report.findings] == ["with torch.no_grad():"], to_text(report)


def test_masks_of_255_under_a_loss_of_the_scripts_own_are_a_fault_whatever_the_score(diagnose):
    script = """\
import torch
from torch import nn

images = torch.randn(64, 1, 6, 6)
masks = (images > 1) * 255
targets = masks.float()
model = nn.Conv2d(1, 1, 1)
optimizer = torch.optim.Adam(model.parameters(), 0.2)
for step in range(40):
    for x, y in torch.utils.data.DataLoader(torch.utils.data.TensorDataset(images, targets), 64):
        p = model(x).sigmoid()
        optimizer.zero_grad()
        (1 - 2 * (p * y).sum() / (p.sum() + y.sum())).backward()
        optimizer.step()
"""
    report = diagnose(script, budget=40)
    assert "label-encoding" in [each.rule for each in report.findings], to_text(report)
    assert "255" in report.patch.diff


@pytest.mark.slow
def test_predictions_from_a_generator_that_shuffles_do_not_meet_its_stored_labels(diagnose):
    rows = """
class Rows(keras.utils.PyDataset):
    def __init__(self, x, y, shuffle=True):
        super().__init__()
        self.x, self.y, self.shuffle = x, y, shuffle
        self.order = rng.permutation(len(y)) if shuffle else np.arange(len(y))

    def __len__(self):
        return len(self.y) // 50

    def __getitem__(self, at):
        return tuple(each[self.order[50 * at : 50 * at + 50]] for each in (self.x, self.y))

rows = Rows(x_val, y_val)
print((model.predict(rows).argmax(1) == rows.y).mean())
"""
    report = diagnose(CLASSIFIER + rows)
    assert [each.rule for each in report.findings] == ["reshuffled"], to_text(report)
    assert "Rows(x_val, y_val, shuffle=False)" in report.patch.diff


@pytest.mark.slow
def test_a_forecast_of_a_value_inside_its_window_is_a_leak(diagnose):
    script = """\
import keras
import numpy as np

series = np.sin(np.arange(600) / 2).astype("float32")
rows = keras.utils.timeseries_dataset_from_array(series[:, None], series, 8, batch_size=32)
model = keras.Sequential([keras.Input((8, 1)), keras.layers.Flatten(), keras.layers.Dense(1)])
model.compile(keras.optimizers.Adam(0.05), "mse")
model.fit(rows, epochs=4)
"""
    report = diagnose(script)
    assert [each.rule for each in report.findings] == ["leaked-labels"], to_text(report)
    assert "series[8 :], 8" in report.patch.diff


def test_the_first_batch_of_a_second_model_is_no_evaluation_of_the_first(diagnose):
    script = """\
import torch
from torch import nn

x = torch.randn(1000, 6)
y = (x[:, 0] > 0).long()
first, second = nn.Linear(6, 2), nn.Linear(6, 2)
optimizer = torch.optim.Adam(first.parameters(), lr=0.1)
for step in range(40):
    optimizer.zero_grad()
    nn.functional.cross_entropy(first(x[:500]), y[:500]).backward()
    optimizer.step()
optimizer = torch.optim.Adam(second.parameters(), lr=0.1)
for step in range(40):
    optimizer.zero_grad()
    nn.functional.cross_entropy(second(x[500:]), y[500:]).backward()
    optimizer.step()
"""
    report = diagnose(script, budget=40)
    assert report.verdict == "healthy", to_text(report)


@pytest.mark.parametrize(("columns", "is_leak"), [(1, True), (4, False)])
def test_a_task_whose_every_column_gives_the_label_has_no_leak(capture, columns, is_leak):
    labelling = next(line for line in CLASSIFIER.splitlines() if line.startswith("y = "))
    script = CLASSIFIER.replace(labelling, f"y = np.arange(900) % 4\nx.T[:{columns}] = y")
    assert bool(LeakedLabels().in_facts(Evidence(capture(script), ()))) == is_leak
