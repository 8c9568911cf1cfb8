"""Tell which of three rings a point lies on."""

import torch
from torch import nn
from torch.nn import functional


def make_data(rows):
    y = torch.randint(3, (rows,))
    angle, radius = 2 * torch.pi * torch.rand(rows), 0.3 + 0.8 * y + 0.17 * torch.randn(rows)
    x = torch.stack([radius * angle.cos(), radius * angle.sin()], dim=1)
    return x, y


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(2, 24)
        self.out = nn.Linear(24, 3)

    def forward(self, x):
        x = functional.relu(self.hidden(x))
        return functional.log_softmax(self.out(x), dim=1)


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
    torch.manual_seed(93)
    x, y = make_data(640)
    model, loss_fn = Net(), nn.NLLLoss()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.2, momentum=0.9)
    for epoch in range(10):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
