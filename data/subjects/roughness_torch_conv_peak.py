"""Estimate how rough a profile is."""

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(77)
ROWS = 640
y = 2 * torch.rand(ROWS, 1) - 1
phase = (1.3 + y) * torch.arange(20) + 6 * torch.rand(ROWS, 1)
x = (1.4 * phase.sin() + 0.1 * torch.randn(ROWS, 20))[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(1, 8, kernel_size=5)
        self.head = nn.Linear(8, 1)

    def forward(self, x):
        x = functional.relu(self.conv(x))
        return self.head(x.amax(dim=2))


model = ConvNet()
criterion = nn.HuberLoss()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)

for _epoch in range(8):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("squared error", (model(x_val) - y_val).pow(2).mean().item())
