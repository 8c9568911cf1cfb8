"""Forecast the next level of a tide."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(97)
ROWS = 640
levels = 1.3 * (0.7 * torch.arange(7) + 6.3 * torch.rand(ROWS, 1)).sin() + 0.05 * torch.randn(ROWS, 7)
x, y = levels[:, :6, None], levels[:, 6:]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(1, 12, batch_first=True)
        self.head = nn.Linear(12, 1)

    def forward(self, x):
        states, _ = self.rnn(x)
        return self.head(states[:, -1])


batch_size = 64
model = Reader()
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
