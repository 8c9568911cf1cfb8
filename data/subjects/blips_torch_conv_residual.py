"""Tell which of three short shapes is hidden in a signal."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(96)
ROWS = 640
shapes = torch.tensor([[2.0, 2, -2, -2], [2, -2, 2, -2], [-2, 2, 2, -2]])
y = torch.randint(3, (ROWS,))
places = torch.randint(16, (ROWS, 1)) + torch.arange(4)
x = (0.6 * torch.randn(ROWS, 20)).scatter_add(1, places, shapes[y])[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Conv1d(1, 8, kernel_size=5)
        self.conv = nn.Conv1d(8, 8, kernel_size=3, padding=1)
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + functional.relu(self.conv(x))
        return self.head(x.mean(dim=2))


batch_size = 64
model = ResidualNet()
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(48):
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
