"""Estimate how rough a profile is."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 7, 64

torch.manual_seed(44)
ROWS = 640
y = 2 * torch.rand(ROWS, 1) - 1
phase = (1.3 + y) * torch.arange(20) + 6 * torch.rand(ROWS, 1)
x = (1.4 * phase.sin() + 0.1 * torch.randn(ROWS, 20))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Conv1d(1, 8, kernel_size=5)
        self.conv = nn.Conv1d(8, 8, kernel_size=3, padding=1)
        self.head = nn.Linear(8, 1)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + functional.relu(self.conv(x))
        return self.head(x.mean(dim=2))


net = ResidualNet()
opt = torch.optim.AdamW(net.parameters(), lr=0.015, weight_decay=0.01)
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
