"""Recognise small handwritten digits."""

import torch
from sklearn.datasets import load_digits
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 8, 64

torch.manual_seed(53)
ROWS = 640
pixels, digits = load_digits(return_X_y=True)
chosen = torch.randperm(len(digits))[:ROWS]
x, y = (torch.tensor(pixels, dtype=torch.float32)[chosen] - 5) / 6, torch.tensor(digits)[chosen]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


net = nn.Sequential(nn.Linear(64, 48), nn.ReLU(), nn.Dropout(0.15), nn.Linear(48, 10))
opt = torch.optim.SGD(net.parameters(), lr=0.1, momentum=0.9)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.cross_entropy(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.cross_entropy(net(x_val), y_val).item())
