"""Predict a standardised rent from ten features of a flat."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(94)
ROWS = 640
x = torch.randn(ROWS, 10)
y = x @ torch.randn(10, 1) / 4 + x[:, :1].relu() - 0.4 + 0.1 * torch.randn(ROWS, 1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


model = nn.Sequential(nn.Linear(10, 24), nn.ELU(), nn.Linear(24, 12), nn.ELU(), nn.Linear(12, 1))
criterion = nn.L1Loss()
optimizer = torch.optim.NAdam(model.parameters(), lr=0.01)

for _epoch in range(8):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("squared error", (model(x_val) - y_val).pow(2).mean().item())
