"""Assign points to one of five clusters."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(11)
ROWS = 640
centres = 1.2 * torch.randn(5, 8)
y = torch.randint(5, (ROWS,))
x = (centres[y] + torch.randn(ROWS, 8)) / 1.5
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Linear(8, 24)
        self.block = nn.Sequential(nn.Linear(24, 24), nn.ReLU())
        self.head = nn.Linear(24, 5)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + self.block(x)
        return self.head(x)


batch_size = 64
model = ResidualNet()
optimizer = torch.optim.SGD(model.parameters(), lr=0.2)
for step in range(42):
    picked = torch.randint(len(x_train), (batch_size,))
    xb, yb = x_train[picked], y_train[picked]
    loss = functional.cross_entropy(model(xb), yb)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(step, loss.item())

model.eval()
with torch.no_grad():
    print("accuracy", (model(x_val).argmax(dim=1) == y_val).float().mean().item())
