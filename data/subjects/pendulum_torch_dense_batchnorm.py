"""Predict a pendulum's height and torque from its angle and length."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(46)
ROWS = 640
x = 3 * torch.rand(ROWS, 2) - 1.5
y = torch.stack([2 * (1.5 * x[:, 0]).cos() - 0.7, x[:, 0].sin() * (1 + 0.5 * x[:, 1])], dim=1)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


batch_size = 64
model = nn.Sequential(nn.Linear(2, 24), nn.BatchNorm1d(24), nn.GELU(), nn.Linear(24, 2))
optimizer = torch.optim.AdamW(model.parameters(), lr=0.02, weight_decay=0.01)
for step in range(54):
    picked = torch.randint(len(x_train), (batch_size,))
    xb, yb = x_train[picked], y_train[picked]
    loss = functional.huber_loss(model(xb), yb)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(step, loss.item())

model.eval()
with torch.no_grad():
    print("squared error", (model(x_val) - y_val).pow(2).mean().item())
