"""Rebuild spectra that three sources make."""

import torch
from torch import nn


def make_data(rows):
    x = torch.randn(rows, 3) @ torch.randn(3, 12) / 1.7 + 0.05 * torch.randn(rows, 12)
    y = x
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
    torch.manual_seed(76)
    x, y = make_data(640)
    model, loss_fn = nn.Sequential(nn.Linear(12, 8), nn.ELU(), nn.Linear(8, 12)), nn.MSELoss()
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    for epoch in range(8):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("squared error", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
