"""Report the value at the one position that is flagged."""

import torch
from torch import nn
from torch.nn import functional

EPOCHS, BATCH_SIZE = 8, 64

torch.manual_seed(75)
ROWS = 640
values, flags = torch.randn(ROWS, 5), torch.eye(5)[torch.randint(5, (ROWS,))]
x, y = torch.stack([values, 2 * flags - 0.4], dim=2), (values * flags).sum(dim=1, keepdim=True)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(2, 12)
        self.block = nn.TransformerEncoderLayer(12, nhead=2, dim_feedforward=16, dropout=0.0, batch_first=True)
        self.head = nn.Linear(12, 1)

    def forward(self, x):
        x = self.block(self.embed(x))
        return self.head(x.mean(dim=1))


net = Encoder()
opt = torch.optim.Adam(net.parameters(), lr=0.02)
for _ in range(EPOCHS):
    order = torch.randperm(len(x_train))
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        loss = functional.mse_loss(net(x_train[rows]), y_train[rows])
        loss.backward()
        opt.step()
        opt.zero_grad()

net.eval()
with torch.no_grad():
    print("held-out loss", functional.mse_loss(net(x_val), y_val).item())
