"""Tag a song with the genres that it belongs to."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset


@dataclass
class Config:
    epochs: int = 7
    batch_size: int = 64
    learning_rate: float = 0.3
    clip_norm: float = 2.0


def make_data(rows):
    y = (torch.rand(rows, 5) < 0.35).float()
    x = (y - 0.35) @ torch.randn(5, 12) + 0.4 * torch.randn(rows, 12)
    return x, y


class Rows(Dataset):
    def __init__(self, x, y):
        self.pairs = list(zip(x, y, strict=True))

    def __len__(self):
        return len(self.pairs)

    def __getitem__(self, index):
        return self.pairs[index]


class Trainer:
    def __init__(self, config):
        self.config = config
        self.model = nn.Sequential(nn.Linear(12, 24), nn.BatchNorm1d(24), nn.ReLU(), nn.Linear(24, 5))
        self.criterion = nn.BCEWithLogitsLoss()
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


torch.manual_seed(82)
config = Config()
x, y = make_data(640)
trainer = Trainer(config)
trainer.run(DataLoader(Rows(x[:384], y[:384]), batch_size=config.batch_size, shuffle=True))
print("held-out loss", trainer.validate(DataLoader(Rows(x[384:], y[384:]), batch_size=128)))
