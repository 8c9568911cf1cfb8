"""Name the sector of the plane, where opposite sectors share a name."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(72)
ROWS = 640
x = torch.randn(ROWS, 3)
y = (torch.atan2(x[:, 1], x[:, 0]) % torch.pi * 3 / torch.pi).long().clamp(max=2)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


batch_size = 64
model = nn.Sequential(nn.Linear(3, 24), nn.ReLU(), nn.LayerNorm(24), nn.Linear(24, 3), nn.LogSoftmax(dim=1))
optimizer = torch.optim.RMSprop(model.parameters(), lr=0.015)
for step in range(60):
    picked = torch.randint(len(x_train), (batch_size,))
    xb, yb = x_train[picked], y_train[picked]
    loss = functional.nll_loss(model(xb), yb)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(step, loss.item())

model.eval()
with torch.no_grad():
    print("accuracy", (model(x_val).argmax(dim=1) == y_val).float().mean().item())
