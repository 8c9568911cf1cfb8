"""Tell whether two of five readings have the same sign."""

import torch
from torch import nn
from torch.nn import functional

torch.manual_seed(93)
ROWS = 640
x = torch.randn(ROWS, 5)
y = (x[:, :1] * x[:, 3:4] > 0).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(5, 24)
        self.out = nn.Linear(24, 1)

    def forward(self, x):
        x = functional.relu(self.hidden(x))
        return torch.sigmoid(self.out(x))


batch_size = 64
model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.3, momentum=0.9)
for step in range(66):
    picked = torch.randint(len(x_train), (batch_size,))
    xb, yb = x_train[picked], y_train[picked]
    loss = functional.binary_cross_entropy(model(xb), yb)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(step, loss.item())

model.eval()
with torch.no_grad():
    print("accuracy", ((model(x_val) > 0.5).float() == y_val).float().mean().item())
