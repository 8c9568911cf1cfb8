"""Tell a fast hum from a slow one."""

import torch
from torch import nn


def make_data(rows):
    y = torch.randint(2, (rows, 1)).float()
    phase = (0.8 + 0.6 * y) * torch.arange(24) + 6 * torch.rand(rows, 1)
    x = (0.9 * phase.sin() + 0.8 * torch.randn(rows, 24))[:, None]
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
    torch.manual_seed(54)
    x, y = make_data(640)
    model, loss_fn = (
        nn.Sequential(
            nn.Conv1d(1, 8, kernel_size=5), nn.ReLU(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(8, 1)
        ),
        nn.BCEWithLogitsLoss(),
    )
    optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
    for epoch in range(7):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
