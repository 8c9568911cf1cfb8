"""Report the value at the one position that is flagged."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(13)
ROWS = 640
values, flags = torch.randn(ROWS, 5), torch.eye(5)[torch.randint(5, (ROWS,))]
x, y = torch.stack([values, 2 * flags - 0.4], dim=2), (values * flags).sum(dim=1, keepdim=True)
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Attender(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(2, 12)
        self.attention = nn.MultiheadAttention(12, num_heads=2, batch_first=True)
        self.head = nn.Linear(12, 1)

    def forward(self, x):
        x = self.embed(x)
        x = x + self.attention(x, x, x, need_weights=False)[0]
        return self.head(x.mean(dim=1))


batch_size = 64
model = Attender()
optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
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
