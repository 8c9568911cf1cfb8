"""Tell benign from malignant tumours."""

import argparse

import torch
from sklearn.datasets import load_breast_cancer
from torch import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.005)
args = parser.parse_args()

torch.manual_seed(36)
ROWS = 560
table, benign = (torch.tensor(part, dtype=torch.float32) for part in load_breast_cancer(return_X_y=True))
chosen = torch.randperm(len(table))[:ROWS]
x, y = ((table - table.mean(0)) / table.std(0))[chosen], benign[chosen, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


model = nn.Sequential(nn.Linear(30, 24), nn.Tanh(), nn.Linear(24, 1), nn.Sigmoid())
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
