"""Predict the drag on a body from its speed, size and angle."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 8, 64

torch.manual_seed(60)
ROWS = 640
x = torch.randn(ROWS, 3).clamp(-2, 2)
y = (0.6 * x[:, 0] ** 2 + 0.5 * x[:, 1] + 0.3 * x[:, 2].abs() - 0.8 + 0.05 * torch.randn(ROWS))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(3, 24)
        self.fc2 = nn.Linear(24, 16)
        self.drop = nn.Dropout(0.05)
        self.fc3 = nn.Linear(16, 1)

    def forward(self, x):
        x = functional.relu(self.fc1(x))
        x = functional.relu(self.fc2(x))
        x = self.drop(x)
        return self.fc3(x)


net = Net()
opt = torch.optim.Adam(net.parameters(), lr=0.02)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.huber_loss(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.huber_loss(net(x_val), y_val).item())
