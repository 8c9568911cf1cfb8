"""Predict which customers leave."""

import torch
from torch import nn
from torch.nn import functional


def make_data(rows):
    x = torch.randn(rows, 6)
    risk = x[:, 0] ** 2 - 1 + x[:, 1] - 0.5 * x[:, 2].abs()
    y = (risk + 0.2 * torch.randn(rows) > -0.3).float()[:, None]
    return x, y


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Linear(6, 24)
        self.block = nn.Sequential(nn.Linear(24, 24), nn.ReLU())
        self.head = nn.Linear(24, 1)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + self.block(x)
        return self.head(x)


def train_epoch(model, x, y, loss_fn, optimizer, batch_size=64):
    model.train()
    for rows in torch.randperm(len(x)).split(batch_size):
        optimizer.zero_grad()
        output = model(x[rows])
        loss = loss_fn(output, y[rows])
        loss.backward()
        optimizer.step()


@torch.no_grad()
def evaluate(model, x, y):
    model.eval()
    return ((model(x) > 0).float() == y).float().mean().item()


def main():
    torch.manual_seed(87)
    x, y = make_data(640)
    model, loss_fn = ResidualNet(), nn.BCEWithLogitsLoss()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    for epoch in range(9):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
