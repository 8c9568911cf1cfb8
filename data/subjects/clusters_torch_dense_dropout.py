"""Assign points to one of five clusters."""

import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.01)
args = parser.parse_args()

torch.manual_seed(36)
ROWS = 640
centres = 1.2 * torch.randn(5, 8)
y = torch.randint(5, (ROWS,))
x = (centres[y] + torch.randn(ROWS, 8)) / 1.5
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


model = nn.Sequential(nn.Linear(8, 48), nn.ReLU(), nn.Dropout(0.15), nn.Linear(48, 5), nn.LogSoftmax(dim=1))
criterion = nn.NLLLoss()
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
