"""Name the sector of the plane, where opposite sectors share a name."""

import argparse

import torch
from torch import nn
from torch.nn import functional

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=9)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.04)
args = parser.parse_args()

torch.manual_seed(24)
ROWS = 640
x = torch.randn(ROWS, 3)
y = (torch.atan2(x[:, 1], x[:, 0]) % torch.pi * 3 / torch.pi).long().clamp(max=2)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Linear(3, 24)
        self.block = nn.Sequential(nn.Linear(24, 24), nn.ReLU())
        self.head = nn.Linear(24, 3)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + self.block(x)
        return self.head(x)


model = ResidualNet()
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.AdamW(model.parameters(), lr=args.lr, weight_decay=0.01)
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
