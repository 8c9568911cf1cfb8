"""Rebuild spectra that three sources make."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(2)
ROWS = 640
x = torch.randn(ROWS, 3) @ torch.randn(3, 12) / 1.7 + 0.05 * torch.randn(ROWS, 12)
y = x
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


model = nn.Sequential(nn.Linear(12, 24), nn.Tanh(), nn.Linear(24, 5), nn.Linear(5, 12))
criterion = nn.MSELoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)

for _epoch in range(8):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("squared error", (model(x_val) - y_val).pow(2).mean().item())
