"""Predict the drag on a body from its speed, size and angle."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(82)
ROWS = 640
x = torch.randn(ROWS, 3).clamp(-2, 2)
y = (0.6 * x[:, 0] ** 2 + 0.5 * x[:, 1] + 0.3 * x[:, 2].abs() - 0.8 + 0.05 * torch.randn(ROWS))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


batch_size = 64
model = nn.Sequential(nn.Linear(3, 24), nn.ReLU(), nn.Linear(24, 1))
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(54):
    picked = torch.randint(len(x_train), (batch_size,))
    xb, yb = x_train[picked], y_train[picked]
    loss = functional.mse_loss(model(xb), yb)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(step, loss.item())

model.eval()
with torch.no_grad():
    print("squared error", (model(x_val) - y_val).pow(2).mean().item())
