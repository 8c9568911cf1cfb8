"""Predict which customers leave."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(36)
ROWS = 640
x = torch.randn(ROWS, 6)
risk = x[:, 0] ** 2 - 1 + x[:, 1] - 0.5 * x[:, 2].abs()
y = (risk + 0.2 * torch.randn(ROWS) > -0.3).float()[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


model = nn.Sequential(nn.Linear(6, 48), nn.ReLU(), nn.Dropout(0.15), nn.Linear(48, 1))
criterion = nn.BCEWithLogitsLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.03, weight_decay=0.0001)

for _epoch in range(8):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", ((model(x_val) > 0).float() == y_val).float().mean().item())
