"""Find which of four channels has the largest swing."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 9, 64

torch.manual_seed(4)
ROWS = 640
x = torch.randn(ROWS, 4)
y = x.abs().argmax(dim=1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


net = nn.Sequential(nn.Linear(4, 24), nn.BatchNorm1d(24), nn.ReLU(), nn.Linear(24, 4), nn.LogSoftmax(dim=1))
opt = torch.optim.SGD(net.parameters(), lr=0.2, momentum=0.9)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.nll_loss(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.nll_loss(net(x_val), y_val).item())
