"""Raise any of four alarms from six gauges."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(46)
ROWS = 640
x = torch.randn(ROWS, 6)
y = torch.stack([x[:, 0] > 0.3, x[:, 1].abs() > 0.8, x[:, 2] + x[:, 3] < 0, x[:, 4].abs() < 0.6], dim=1).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


model = nn.Sequential(nn.Linear(6, 24), nn.ReLU(), nn.Linear(24, 4))
criterion = nn.BCEWithLogitsLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.05)

for _epoch in range(9):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", ((model(x_val) > 0).float() == y_val).float().mean().item())
