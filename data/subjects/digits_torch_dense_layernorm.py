"""Recognise small handwritten digits."""

from dataclasses import dataclass

import torch
from sklearn.datasets import load_digits
from torch import nn
from torch.utils.data import DataLoader, Dataset


@dataclass
class Config:
    epochs: int = 7
    batch_size: int = 64
    learning_rate: float = 0.01
    clip_norm: float = 2.0


def make_data(rows):
    pixels, digits = load_digits(return_X_y=True)
    chosen = torch.randperm(len(digits))[:rows]
    x, y = (torch.tensor(pixels, dtype=torch.float32)[chosen] - 5) / 6, torch.tensor(digits)[chosen]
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
        self.model = nn.Sequential(
            nn.Linear(64, 32), nn.Tanh(), nn.LayerNorm(32), nn.Linear(32, 10), nn.LogSoftmax(dim=1)
        )
        self.criterion = nn.NLLLoss()
        self.optimizer = torch.optim.AdamW(self.model.parameters(), lr=config.learning_rate, weight_decay=0.01)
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


torch.manual_seed(7)
config = Config()
x, y = make_data(640)
trainer = Trainer(config)
trainer.run(DataLoader(Rows(x[:384], y[:384]), batch_size=config.batch_size, shuffle=True))
print("held-out loss", trainer.validate(DataLoader(Rows(x[384:], y[384:]), batch_size=128)))
