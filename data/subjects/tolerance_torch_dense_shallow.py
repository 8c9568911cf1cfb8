"""Tell whether a part lies within tolerance in all of three measures."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 10, 64

torch.manual_seed(32)
ROWS = 640
x = torch.randn(ROWS, 3)
y = (x.abs().amax(dim=1, keepdim=True) < 1.25).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


net = nn.Sequential(nn.Linear(3, 24), nn.ReLU(), nn.Linear(24, 1), nn.Sigmoid())
opt = torch.optim.Adam(net.parameters(), lr=0.05)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.binary_cross_entropy(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.binary_cross_entropy(net(x_val), y_val).item())
