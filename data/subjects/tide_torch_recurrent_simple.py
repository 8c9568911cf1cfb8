"""Forecast the next level of a tide."""

import torch
from torch import nn


def make_data(rows):
    levels = 1.3 * (0.7 * torch.arange(7) + 6.3 * torch.rand(rows, 1)).sin() + 0.05 * torch.randn(rows, 7)
    x, y = levels[:, :6, None], levels[:, 6:]
    return x, y


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.RNN(1, 12, batch_first=True)
        self.head = nn.Linear(12, 1)

    def forward(self, x):
        states, _ = self.rnn(x)
        return self.head(states[:, -1])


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
    torch.manual_seed(79)
    x, y = make_data(640)
    model, loss_fn = Reader(), nn.MSELoss()
    optimizer = torch.optim.RMSprop(model.parameters(), lr=0.005)
    for epoch in range(8):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("squared error", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
