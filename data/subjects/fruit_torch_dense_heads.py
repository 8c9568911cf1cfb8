"""Predict both the kind and the ripeness of a fruit."""

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(24)
ROWS = 640
y = torch.randint(3, (ROWS,))
z = torch.randn(ROWS, 1)
x = 1.1 * torch.randn(3, 6)[y] + 0.6 * z * torch.randn(6) + 0.3 * torch.randn(ROWS, 6)


class TwoHeads(nn.Module):
    def __init__(self):
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(6, 24), nn.ReLU())
        self.amount = nn.Linear(24, 1)
        self.kind = nn.Linear(24, 3)

    def forward(self, x):
        shared = self.trunk(x)
        return self.kind(shared), self.amount(shared)


model = TwoHeads()
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
loader = DataLoader(TensorDataset(x[:384], y[:384], z[:384]), batch_size=64, shuffle=True)

for _epoch in range(7):
    for inputs, kinds, amounts in loader:
        logits, estimates = model(inputs)
        loss = functional.cross_entropy(logits, kinds) + 0.5 * functional.mse_loss(estimates, amounts)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

with torch.no_grad():
    logits, estimates = model(x[384:])
    print(functional.cross_entropy(logits, y[384:]).item(), functional.mse_loss(estimates, z[384:]).item())
