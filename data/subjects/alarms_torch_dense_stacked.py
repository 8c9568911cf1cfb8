"""Raise any of four alarms from six gauges."""

import argparse

import torch
from torch import nn
from torch.nn import functional

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=10)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.04)
args = parser.parse_args()

torch.manual_seed(97)
ROWS = 640
x = torch.randn(ROWS, 6)
y = torch.stack([x[:, 0] > 0.3, x[:, 1].abs() > 0.8, x[:, 2] + x[:, 3] < 0, x[:, 4].abs() < 0.6], dim=1).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(6, 24)
        self.fc2 = nn.Linear(24, 16)
        self.drop = nn.Dropout(0.05)
        self.fc3 = nn.Linear(16, 4)

    def forward(self, x):
        x = functional.relu(self.fc1(x))
        x = functional.relu(self.fc2(x))
        x = self.drop(x)
        return torch.sigmoid(self.fc3(x))


model = Net()
criterion = nn.BCELoss()
optimizer = torch.optim.Adam(model.parameters(), lr=args.lr)
schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, gamma=0.85)

for _epoch in range(args.epochs):
    for rows in torch.randperm(len(x_train)).split(args.batch_size):
        loss = criterion(model(x_train[rows]), y_train[rows])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    schedule.step()

model.eval()
with torch.no_grad():
    print("held-out loss", criterion(model(x_val), y_val).item())
