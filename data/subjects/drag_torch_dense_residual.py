"""Predict the drag on a body from its speed, size and angle."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset


@dataclass
class Config:
    epochs: int = 8
    batch_size: int = 64
    learning_rate: float = 0.03
    clip_norm: float = 2.0


def make_data(rows):
    x = torch.randn(rows, 3).clamp(-2, 2)
    y = (0.6 * x[:, 0] ** 2 + 0.5 * x[:, 1] + 0.3 * x[:, 2].abs() - 0.8 + 0.05 * torch.randn(rows))[:, None]
    return x, y


class Rows(Dataset):
    def __init__(self, x, y):
        self.pairs = list(zip(x, y, strict=True))

    def __len__(self):
        return len(self.pairs)

    def __getitem__(self, index):
        return self.pairs[index]


class ResidualNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Linear(3, 24)
        self.block = nn.Sequential(nn.Linear(24, 24), nn.ReLU())
        self.head = nn.Linear(24, 1)

    def forward(self, x):
        x = functional.relu(self.stem(x))
        x = x + self.block(x)
        return self.head(x)


class Trainer:
    def __init__(self, config):
        self.config = config
        self.model = ResidualNet()
        self.criterion = nn.MSELoss()
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=config.learning_rate, momentum=0.9)
        self.scheduler = torch.optim.lr_scheduler.StepLR(self.optimizer, step_size=4, gamma=0.5)

    def run(self, loader):
        for _epoch in range(self.config.epochs):
            for features, target in loader:
                self.optimizer.zero_grad()
                loss = self.criterion(self.model(features), target)
                loss.backward()
                nn.utils.clip_grad_norm_(self.model.parameters(), self.config.clip_norm)
                self.optimizer.step()
            self.scheduler.step()

    @torch.no_grad()
    def validate(self, loader):
        self.model.eval()
        return sum(self.criterion(self.model(features), target).item() for features, target in loader) / len(loader)


torch.manual_seed(46)
config = Config()
x, y = make_data(640)
trainer = Trainer(config)
trainer.run(DataLoader(Rows(x[:384], y[:384]), batch_size=config.batch_size, shuffle=True))
print("held-out loss", trainer.validate(DataLoader(Rows(x[384:], y[384:]), batch_size=128)))
