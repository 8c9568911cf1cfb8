"""Recognise small handwritten digits."""

import torch
from sklearn.datasets import load_digits
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(60)
ROWS = 640
pixels, digits = load_digits(return_X_y=True)
chosen = torch.randperm(len(digits))[:ROWS]
x, y = (torch.tensor(pixels, dtype=torch.float32)[chosen] - 5) / 6, torch.tensor(digits)[chosen]
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(64, 32)
        self.out = nn.Linear(32, 10)

    def forward(self, x):
        x = functional.relu(self.hidden(x))
        return self.out(x)


model = Net()
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)

for _epoch in range(7):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", (model(x_val).argmax(dim=1) == y_val).float().mean().item())
