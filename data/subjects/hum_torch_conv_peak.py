"""Tell a fast hum from a slow one."""

import argparse

import torch
from torch import nn
from torch.nn import functional

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.02)
args = parser.parse_args()

torch.manual_seed(22)
ROWS = 640
y = torch.randint(2, (ROWS, 1)).float()
phase = (0.8 + 0.6 * y) * torch.arange(24) + 6 * torch.rand(ROWS, 1)
x = (0.9 * phase.sin() + 0.8 * torch.randn(ROWS, 24))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(1, 8, kernel_size=5)
        self.head = nn.Linear(8, 1)

    def forward(self, x):
        x = functional.relu(self.conv(x))
        return torch.sigmoid(self.head(x.amax(dim=2)))


model = ConvNet()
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
