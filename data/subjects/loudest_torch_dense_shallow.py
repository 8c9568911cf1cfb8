"""Find which of four channels has the largest swing."""

import torch
from torch import nn


def make_data(rows):
    x = torch.randn(rows, 4)
    y = x.abs().argmax(dim=1)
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
    return (model(x).argmax(dim=1) == y).float().mean().item()


def main():
    torch.manual_seed(74)
    x, y = make_data(640)
    model, loss_fn = nn.Sequential(nn.Linear(4, 24), nn.ReLU(), nn.Linear(24, 4)), nn.CrossEntropyLoss()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.04)
    for epoch in range(9):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
