"""Tell whether a series falls, stays or rises."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 6, 64

torch.manual_seed(8)
ROWS = 640
y = torch.randint(3, (ROWS,))
x = (0.4 * (y[:, None] - 1) * torch.linspace(-2.5, 2.5, 6) + 0.4 * torch.randn(ROWS, 6))[:, :, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(1, 12, batch_first=True)
        self.head = nn.Linear(12, 3)

    def forward(self, x):
        states, _ = self.rnn(x)
        return self.head(states[:, -1])


net = Reader()
opt = torch.optim.Adam(net.parameters(), lr=0.02)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.cross_entropy(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.cross_entropy(net(x_val), y_val).item())
