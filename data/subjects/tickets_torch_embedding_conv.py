"""Route a support ticket by its words."""

import argparse

import torch
from torch import nn
from torch.nn import functional

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=7)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--lr", type=float, default=0.03)
args = parser.parse_args()

torch.manual_seed(84)
ROWS = 640
y = torch.randint(4, (ROWS,))
topical = 5 * y[:, None] + torch.randint(5, (ROWS, 8))
x = torch.where(torch.rand(ROWS, 8) < 0.4, topical, torch.randint(20, 40, (ROWS, 8)))
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class TextNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(40, 12)
        self.conv = nn.Conv1d(12, 8, kernel_size=3, padding=1)
        self.head = nn.Linear(8, 4)

    def forward(self, x):
        x = functional.relu(self.conv(self.table(x).transpose(1, 2)))
        return functional.log_softmax(self.head(x.amax(dim=2)), dim=1)


model = TextNet()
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
