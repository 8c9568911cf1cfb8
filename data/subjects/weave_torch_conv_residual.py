"""Tell the direction of a weave."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 6, 64

torch.manual_seed(98)
ROWS = 640
y = torch.randint(3, (ROWS,))
down, across = torch.meshgrid(torch.arange(6.0), torch.arange(6.0), indexing="ij")
phase = 1.6 * torch.stack([down, across, down + across])[y] + 6 * torch.rand(ROWS, 1, 1)
x = (0.8 * phase.sin() + 0.8 * torch.randn(ROWS, 6, 6))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Conv2d(1, 8, kernel_size=3)
        self.conv = nn.Conv2d(8, 8, kernel_size=3, padding=1)
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + functional.relu(self.conv(x))
        return self.head(x.mean(dim=(2, 3)))


net = ResidualNet()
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
