"""Predict both the state and the wear of an engine."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(96)
ROWS = 640
x = torch.randn(ROWS, 4)
y, z = (x[:, 0].abs() > 0.7).long(), 0.7 * x[:, 1:2] + x[:, 2:3].abs() - 0.8


class TwoHeads(nn.Module):
    def __init__(self):
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(4, 24), nn.ReLU())
        self.amount = nn.Linear(24, 1)
        self.kind = nn.Linear(24, 2)

    def forward(self, x):
        shared = self.trunk(x)
        return self.kind(shared), self.amount(shared)


model = TwoHeads()
optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
BATCH_SIZE = 64

for _epoch in range(9):
    for rows in torch.randperm(384).split(BATCH_SIZE):
        inputs, kinds, amounts = x[rows], y[rows], z[rows]
        logits, estimates = model(inputs)
        loss = functional.cross_entropy(logits, kinds) + 1.5 * functional.mse_loss(estimates, amounts)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

with torch.no_grad():
    logits, estimates = model(x[384:])
    print(functional.cross_entropy(logits, y[384:]).item(), functional.mse_loss(estimates, z[384:]).item())
