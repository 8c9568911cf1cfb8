"""Predict which customers leave."""

import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=9)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.015)
args = parser.parse_args()

torch.manual_seed(18)
ROWS = 640
x = torch.randn(ROWS, 6)
risk = x[:, 0] ** 2 - 1 + x[:, 1] - 0.5 * x[:, 2].abs()
y = (risk + 0.2 * torch.randn(ROWS) > -0.3).float()[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


model = nn.Sequential(nn.Linear(6, 24), nn.ReLU(), nn.Linear(24, 12), nn.ReLU(), nn.Linear(12, 1), nn.Sigmoid())
criterion = nn.BCELoss()
optimizer = torch.optim.RMSprop(model.parameters(), lr=args.lr)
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
