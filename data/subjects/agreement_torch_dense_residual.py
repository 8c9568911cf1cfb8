"""Tell whether two of five readings have the same sign."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 9, 64

torch.manual_seed(11)
ROWS = 640
x = torch.randn(ROWS, 5)
y = (x[:, :1] * x[:, 3:4] > 0).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Linear(5, 24)
        self.block = nn.Sequential(nn.Linear(24, 24), nn.SiLU())
        self.head = nn.Linear(24, 1)

    def forward(self, x):
        x = functional.silu(self.stem(x))
        x = x + self.block(x)
        return self.head(x)


net = ResidualNet()
opt = torch.optim.AdamW(net.parameters(), lr=0.02, weight_decay=0.01)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.binary_cross_entropy_with_logits(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.binary_cross_entropy_with_logits(net(x_val), y_val).item())
