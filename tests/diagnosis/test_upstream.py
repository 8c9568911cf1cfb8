"""The rows are followed back to the step that spoils them."""

import pytest

from whyfit.reports.text import to_text

# The rows are followed for a twentieth of it, which must do on a busy machine too.
BUDGET = 90
LOOP = """\
import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset

rng = np.random.default_rng(0)
x = rng.normal(size=(1000, 6)).astype("float32")
y = (x[:, 0] + x[:, 1] > 0).astype("int64")
{step}

class Rows(Dataset):
    def __init__(self, x, y):
        self.x, self.y = torch.tensor(x), torch.tensor(y)

    def __len__(self):
        return len(self.y)

    def __getitem__(self, index):
        row = self.x[index] * 2
        {transform}
        return row / 2, self.y[index]

model = nn.Sequential(nn.Linear(6, 32), nn.ReLU(), nn.Linear(32, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(3):
    for inputs, labels in DataLoader(Rows(x[:700], y[:700]), 50, shuffle=True):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(inputs), labels).backward()
        optimizer.step()
with torch.no_grad():
    for inputs, labels in DataLoader(Rows(x[700:], y[700:]), 100):
        hits = (model(inputs).argmax(1) == labels).sum()
"""
FIT = """\
import keras
import numpy as np
import tensorflow as tf

x = np.random.randn(1000, 6).astype("float32")
y = (x[:, 0] + x[:, 1] > 0).astype("int64")
train = tf.data.Dataset.from_tensor_slices((x[:700], y[:700])).shuffle(700)
train = train.batch(50)
train = train.map(lambda rows, labels: (rows @ tf.eye(6)[::-1], labels))
test = tf.data.Dataset.from_tensor_slices((x[700:], y[700:])).batch(50)
model = keras.Sequential([keras.Input((6,)), keras.layers.Dense(16, "relu"), keras.layers.Dense(1, "sigmoid")])
model.compile(keras.optimizers.Adam(0.02), "binary_crossentropy")
model.fit(train, epochs=4, validation_data=test)
"""


def upstream(report):
    return next(each.evidence for each in report.experiments if each.question == "upstream")


@pytest.mark.slow
def test_a_step_on_a_frame_that_loses_the_signal_is_named(diagnose):
    report = diagnose(
        LOOP.format(step="x = pd.DataFrame(x).sort_values(5).to_numpy()", transform="pass"), budget=BUDGET
    )
    assert upstream(report).startswith("The signal is lost at `pd.DataFrame(x).sort_values(5)`"), to_text(report)
    assert [(each.type, each.place.line) for each in report.findings] == [("data", 10)]


def test_a_step_inside_a_data_set_is_named(diagnose):
    report = diagnose(LOOP.format(step="", transform="row = torch.sin(40 * row)"), budget=BUDGET)
    assert "`torch.sin(40 * row)`" in upstream(report), to_text(report)
    assert [each.place.line for each in report.findings] == [21]


@pytest.mark.slow
def test_the_step_at_which_the_held_out_rows_part_ways_is_named(diagnose):
    report = diagnose(FIT, budget=BUDGET)
    assert "part ways at `train.map(" in upstream(report), to_text(report)
    assert [each.place.line for each in report.findings] == [9]
