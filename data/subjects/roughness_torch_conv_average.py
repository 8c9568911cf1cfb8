"""Estimate how rough a profile is."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(67)
ROWS = 640
y = 2 * torch.rand(ROWS, 1) - 1
phase = (1.3 + y) * torch.arange(20) + 6 * torch.rand(ROWS, 1)
x = (1.4 * phase.sin() + 0.1 * torch.randn(ROWS, 20))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


batch_size = 64
model = nn.Sequential(nn.Conv1d(1, 8, kernel_size=5), nn.ReLU(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(8, 1))
optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
for step in range(48):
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
