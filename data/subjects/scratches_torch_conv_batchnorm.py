"""Tell whether a scratch on a tile runs down or across."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 7, 64

torch.manual_seed(27)
ROWS = 640
y = torch.randint(2, (ROWS, 1)).float()
tiles = 0.7 * torch.randn(ROWS, 6, 6)
tiles[torch.arange(ROWS), torch.randint(6, (ROWS,))] += 2
x = torch.where(y[:, :, None] > 0, tiles, tiles.mT)[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


net = nn.Sequential(
    nn.Conv2d(1, 8, kernel_size=3),
    nn.BatchNorm2d(8),
    nn.ReLU(),
    nn.AdaptiveMaxPool2d(1),
    nn.Flatten(),
    nn.Linear(8, 1),
    nn.Sigmoid(),
)
opt = torch.optim.Adam(net.parameters(), lr=0.03)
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
