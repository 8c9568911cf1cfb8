"""Assign points to one of five clusters."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(22)
ROWS = 640
centres = 1.2 * torch.randn(5, 8)
y = torch.randint(5, (ROWS,))
x = (centres[y] + torch.randn(ROWS, 8)) / 1.5
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


model = nn.Sequential(nn.Linear(8, 24), nn.ReLU(), nn.Linear(24, 5))
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)

for _epoch in range(6):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", (model(x_val).argmax(dim=1) == y_val).float().mean().item())
