"""Tell whether a message holds a banned word."""

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(23)
ROWS = 640
x = torch.randint(30, (ROWS, 6))
y = (x < 3).any(dim=1, keepdim=True).float()
x_train, y_train, x_val, y_val = x[:384], y[:384], x[384:], y[384:]
loader = DataLoader(TensorDataset(x_train, y_train), batch_size=64, shuffle=True)


class BagOfWords(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(30, 12)
        self.hidden = nn.Linear(12, 24)
        self.head = nn.Linear(24, 1)

    def forward(self, x):
        x = self.table(x).mean(dim=1)
        x = functional.relu(self.hidden(x))
        return self.head(x)


model = BagOfWords()
criterion = nn.BCEWithLogitsLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.03)

for _epoch in range(8):
    for inputs, targets in loader:
        optimizer.zero_grad()
        loss = criterion(model(inputs), targets)
        loss.backward()
        optimizer.step()

model.eval()
with torch.no_grad():
    print("accuracy", ((model(x_val) > 0).float() == y_val).float().mean().item())
