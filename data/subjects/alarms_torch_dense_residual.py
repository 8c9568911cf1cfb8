"""Raise any of four alarms from six gauges."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(79)
ROWS = 640
x = torch.randn(ROWS, 6)
y = torch.stack([x[:, 0] > 0.3, x[:, 1].abs() > 0.8, x[:, 2] + x[:, 3] < 0, x[:, 4].abs() < 0.6], dim=1).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Linear(6, 24)
        self.block = nn.Sequential(nn.Linear(24, 24), nn.ReLU())
        self.head = nn.Linear(24, 4)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + self.block(x)
        return self.head(x)


batch_size = 64
model = ResidualNet()
optimizer = torch.optim.RMSprop(model.parameters(), lr=0.01)
for step in range(60):
    picked = torch.randint(len(x_train), (batch_size,))
    xb, yb = x_train[picked], y_train[picked]
    loss = functional.binary_cross_entropy_with_logits(model(xb), yb)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(step, loss.item())

model.eval()
with torch.no_grad():
    print("accuracy", ((model(x_val) > 0).float() == y_val).float().mean().item())
