"""Tell the direction of a weave."""

import torch
from torch import nn
from torch.nn import functional


def make_data(rows):
    y = torch.randint(3, (rows,))
    down, across = torch.meshgrid(torch.arange(6.0), torch.arange(6.0), indexing="ij")
    phase = 1.6 * torch.stack([down, across, down + across])[y] + 6 * torch.rand(rows, 1, 1)
    x = (0.8 * phase.sin() + 0.8 * torch.randn(rows, 6, 6))[:, None]
    return x, y


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(1, 8, kernel_size=3)
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        x = functional.relu(self.conv(x))
        return self.head(x.amax(dim=(2, 3)))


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
    torch.manual_seed(3)
    x, y = make_data(640)
    model, loss_fn = ConvNet(), nn.CrossEntropyLoss()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
    for epoch in range(7):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
