"""Find which of four channels has the largest swing."""

import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=10)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.04)
args = parser.parse_args()

torch.manual_seed(43)
ROWS = 640
x = torch.randn(ROWS, 4)
y = x.abs().argmax(dim=1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


model = nn.Sequential(nn.Linear(4, 24), nn.GELU(), nn.Linear(24, 12), nn.GELU(), nn.Linear(12, 4))
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=args.lr, weight_decay=0.0001)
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
