"""Tell whether a scratch on a tile runs down or across."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(63)
ROWS = 640
y = torch.randint(2, (ROWS, 1)).float()
tiles = 0.7 * torch.randn(ROWS, 6, 6)
tiles[torch.arange(ROWS), torch.randint(6, (ROWS,))] += 2
x = torch.where(y[:, :, None] > 0, tiles, tiles.mT)[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(1, 8, kernel_size=3)
        self.head = nn.Linear(8, 1)

    def forward(self, x):
        x = functional.relu(self.conv(x))
        return self.head(x.amax(dim=(2, 3)))


batch_size = 64
model = ConvNet()
optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
for step in range(42):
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
