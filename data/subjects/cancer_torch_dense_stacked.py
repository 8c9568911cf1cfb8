"""Tell benign from malignant tumours."""

import torch
from sklearn.datasets import load_breast_cancer
from torch import nn
from torch.nn import functional


def make_data(rows):
    table, benign = (torch.tensor(part, dtype=torch.float32) for part in load_breast_cancer(return_X_y=True))
    chosen = torch.randperm(len(table))[:rows]
    x, y = ((table - table.mean(0)) / table.std(0))[chosen], benign[chosen, None]
    return x, y


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(30, 24)
        self.fc2 = nn.Linear(24, 16)
        self.drop = nn.Dropout(0.05)
        self.fc3 = nn.Linear(16, 1)

    def forward(self, x):
        x = functional.relu(self.fc1(x))
        x = functional.relu(self.fc2(x))
        x = self.drop(x)
        return self.fc3(x)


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
    torch.manual_seed(76)
    x, y = make_data(560)
    model, loss_fn = Net(), nn.BCEWithLogitsLoss()
    optimizer = torch.optim.RMSprop(model.parameters(), lr=0.003)
    for epoch in range(6):
        train_epoch(model, x[:384], y[:384], loss_fn, optimizer)
        if epoch % 3 == 0:
            print(epoch, evaluate(model, x[384:], y[384:]))
    print("accuracy", evaluate(model, x[384:], y[384:]))


if __name__ == "__main__":
    main()
