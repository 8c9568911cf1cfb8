"""Tell whether a message holds a banned word."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 7, 64

torch.manual_seed(59)
ROWS = 640
x = torch.randint(30, (ROWS, 6))
y = (x < 3).any(dim=1, keepdim=True).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class TextNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(30, 12)
        self.conv = nn.Conv1d(12, 8, kernel_size=3, padding=1)
        self.head = nn.Linear(8, 1)

    def forward(self, x):
        x = functional.relu(self.conv(self.table(x).transpose(1, 2)))
        return torch.sigmoid(self.head(x.amax(dim=2)))


net = TextNet()
opt = torch.optim.Adam(net.parameters(), lr=0.03)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.binary_cross_entropy(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.binary_cross_entropy(net(x_val), y_val).item())
