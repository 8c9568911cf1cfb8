"""Tell whether a part lies within tolerance in all of three measures."""

import torch
from torch import nn


def make_data(rows):
    x = torch.randn(rows, 3)
    y = (x.abs().amax(dim=1, keepdim=True) < 1.25).float()
    return x, y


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
    torch.manual_seed(85)
    x, y = make_data(640)
    model, loss_fn = (
        nn.Sequential(nn.Linear(3, 24), nn.BatchNorm1d(24), nn.LeakyReLU(), nn.Linear(24, 1)),
        nn.BCEWithLogitsLoss(),
    )
    optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
    for epoch in range(10):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
