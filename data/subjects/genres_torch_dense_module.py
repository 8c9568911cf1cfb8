"""Tag a song with the genres that it belongs to."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 7, 64

torch.manual_seed(94)
ROWS = 640
y = (torch.rand(ROWS, 5) < 0.35).float()
x = (y - 0.35) @ torch.randn(5, 12) + 0.4 * torch.randn(ROWS, 12)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(12, 24)
        self.out = nn.Linear(24, 5)

    def forward(self, x):
        x = torch.tanh(self.hidden(x))
        return torch.sigmoid(self.out(x))


net = Net()
opt = torch.optim.Adam(net.parameters(), lr=0.02)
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
