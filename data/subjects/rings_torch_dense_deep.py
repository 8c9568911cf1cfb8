"""Tell which of three rings a point lies on."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 10, 64

torch.manual_seed(81)
ROWS = 640
y = torch.randint(3, (ROWS,))
angle, radius = 2 * torch.pi * torch.rand(ROWS), 0.3 + 0.8 * y + 0.17 * torch.randn(ROWS)
x = torch.stack([radius * angle.cos(), radius * angle.sin()], dim=1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


net = nn.Sequential(nn.Linear(2, 24), nn.ReLU(), nn.Linear(24, 12), nn.ReLU(), nn.Linear(12, 3))
opt = torch.optim.Adam(net.parameters(), lr=0.03)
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
