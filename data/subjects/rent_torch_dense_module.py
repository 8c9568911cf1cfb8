"""Predict a standardised rent from ten features of a flat."""

import argparse

import torch
from torch import nn
from torch.nn import functional

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.02)
args = parser.parse_args()

torch.manual_seed(16)
ROWS = 640
x = torch.randn(ROWS, 10)
y = x @ torch.randn(10, 1) / 4 + x[:, :1].relu() - 0.4 + 0.1 * torch.randn(ROWS, 1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(10, 24)
        self.out = nn.Linear(24, 1)

    def forward(self, x):
        x = functional.relu(self.hidden(x))
        return self.out(x)


model = Net()
criterion = nn.MSELoss()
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
