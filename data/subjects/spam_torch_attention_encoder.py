"""Tell whether a message holds a banned word."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(96)
ROWS = 640
x = torch.randint(30, (ROWS, 6))
y = (x < 3).any(dim=1, keepdim=True).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(30, 12)
        self.block = nn.TransformerEncoderLayer(12, nhead=2, dim_feedforward=16, dropout=0.0, batch_first=True)
        self.head = nn.Linear(12, 1)

    def forward(self, x):
        x = self.block(self.embed(x))
        return self.head(x.mean(dim=1))


batch_size = 64
model = Encoder()
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(36):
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
