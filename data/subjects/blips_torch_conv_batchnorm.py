"""Tell which of three short shapes is hidden in a signal."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(42)
ROWS = 640
shapes = torch.tensor([[2.0, 2, -2, -2], [2, -2, 2, -2], [-2, 2, 2, -2]])
y = torch.randint(3, (ROWS,))
places = torch.randint(16, (ROWS, 1)) + torch.arange(4)
x = (0.6 * torch.randn(ROWS, 20)).scatter_add(1, places, shapes[y])[:, None]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


model = nn.Sequential(
    nn.Conv1d(1, 8, kernel_size=5),
    nn.BatchNorm1d(8),
    nn.ReLU(),
    nn.AdaptiveMaxPool1d(1),
    nn.Flatten(),
    nn.Linear(8, 3),
    nn.LogSoftmax(dim=1),
)
criterion = nn.NLLLoss()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)

for _epoch in range(7):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", (model(x_val).argmax(dim=1) == y_val).float().mean().item())
