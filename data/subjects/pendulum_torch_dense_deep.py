"""Predict a pendulum's height and torque from its angle and length."""

import torch
from torch import nn


def make_data(rows):
    x = 3 * torch.rand(rows, 2) - 1.5
    y = torch.stack([2 * (1.5 * x[:, 0]).cos() - 0.7, x[:, 0].sin() * (1 + 0.5 * x[:, 1])], dim=1)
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
    return (model(x) - y).pow(2).mean().item()


def main():
    torch.manual_seed(82)
    x, y = make_data(640)
    model, loss_fn = (
        nn.Sequential(nn.Linear(2, 24), nn.Tanh(), nn.Linear(24, 12), nn.Tanh(), nn.Linear(12, 2)),
        nn.MSELoss(),
    )
    optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
    for epoch in range(10):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("squared error", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
