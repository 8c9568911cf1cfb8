"""Predict a pendulum's height and torque from its angle and length."""

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(40)
ROWS = 640
x = 3 * torch.rand(ROWS, 2) - 1.5
y = torch.stack([2 * (1.5 * x[:, 0]).cos() - 0.7, x[:, 0].sin() * (1 + 0.5 * x[:, 1])], dim=1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(2, 24)
        self.out = nn.Linear(24, 2)

    def forward(self, x):
        x = functional.relu(self.hidden(x))
        return self.out(x)


model = Net()
criterion = nn.MSELoss()
optimizer = torch.optim.SGD(model.parameters(), lr=0.08, momentum=0.9)

for _epoch in range(9):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("squared error", (model(x_val) - y_val).pow(2).mean().item())
