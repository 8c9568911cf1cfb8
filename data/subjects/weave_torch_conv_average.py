"""Tell the direction of a weave."""

import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.05)
args = parser.parse_args()

torch.manual_seed(95)
ROWS = 640
y = torch.randint(3, (ROWS,))
down, across = torch.meshgrid(torch.arange(6.0), torch.arange(6.0), indexing="ij")
phase = 1.6 * torch.stack([down, across, down + across])[y] + 6 * torch.rand(ROWS, 1, 1)
x = (0.8 * phase.sin() + 0.8 * torch.randn(ROWS, 6, 6))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


model = nn.Sequential(
    nn.Conv2d(1, 8, kernel_size=3),
    nn.ReLU(),
    nn.AdaptiveAvgPool2d(1),
    nn.Flatten(),
    nn.Linear(8, 3),
    nn.LogSoftmax(dim=1),
)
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
