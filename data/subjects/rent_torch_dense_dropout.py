"""Predict a standardised rent from ten features of a flat."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 9, 64

torch.manual_seed(75)
ROWS = 640
x = torch.randn(ROWS, 10)
y = x @ torch.randn(10, 1) / 4 + x[:, :1].relu() - 0.4 + 0.1 * torch.randn(ROWS, 1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


net = nn.Sequential(nn.Linear(10, 48), nn.ReLU(), nn.Dropout(0.15), nn.Linear(48, 1))
opt = torch.optim.SGD(net.parameters(), lr=0.1)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.mse_loss(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.mse_loss(net(x_val), y_val).item())
