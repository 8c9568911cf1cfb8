"""Tell whether a series falls, stays or rises."""

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(1)
ROWS = 640
y = torch.randint(3, (ROWS,))
x = (0.4 * (y[:, None] - 1) * torch.linspace(-2.5, 2.5, 6) + 0.4 * torch.randn(ROWS, 6))[:, :, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.RNN(1, 12, batch_first=True)
        self.head = nn.Linear(12, 3)

    def forward(self, x):
        states, _ = self.rnn(x)
        return functional.log_softmax(self.head(states[:, -1]), dim=1)


model = Reader()
criterion = nn.NLLLoss()
optimizer = torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)

for _epoch in range(7):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", (model(x_val).argmax(dim=1) == y_val).float().mean().item())
