"""Tell which of three short shapes is hidden in a signal."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 8, 64

torch.manual_seed(36)
ROWS = 640
shapes = torch.tensor([[2.0, 2, -2, -2], [2, -2, 2, -2], [-2, 2, 2, -2]])
y = torch.randint(3, (ROWS,))
places = torch.randint(16, (ROWS, 1)) + torch.arange(4)
x = (0.6 * torch.randn(ROWS, 20)).scatter_add(1, places, shapes[y])[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(1, 8, kernel_size=5)
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        x = functional.relu(self.conv(x))
        return self.head(x.amax(dim=2))


net = ConvNet()
opt = torch.optim.Adam(net.parameters(), lr=0.03)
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
