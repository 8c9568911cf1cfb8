"""Tell a fast hum from a slow one."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset


@dataclass
class Config:
    epochs: int = 7
    batch_size: int = 64
    learning_rate: float = 0.03
    clip_norm: float = 2.0


def make_data(rows):
    y = torch.randint(2, (rows, 1)).float()
    phase = (0.8 + 0.6 * y) * torch.arange(24) + 6 * torch.rand(rows, 1)
    x = (0.9 * phase.sin() + 0.8 * torch.randn(rows, 24))[:, None]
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
            nn.Conv1d(1, 8, kernel_size=5),
            nn.BatchNorm1d(8),
            nn.ReLU(),
            nn.AdaptiveMaxPool1d(1),
            nn.Flatten(),
            nn.Linear(8, 1),
        )
        self.criterion = nn.BCEWithLogitsLoss()
        self.optimizer = torch.optim.Adam(self.model.parameters(), lr=config.learning_rate)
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


torch.manual_seed(60)
config = Config()
x, y = make_data(640)
trainer = Trainer(config)
trainer.run(DataLoader(Rows(x[:384], y[:384]), batch_size=config.batch_size, shuffle=True))
print("held-out loss", trainer.validate(DataLoader(Rows(x[384:], y[384:]), batch_size=128)))
