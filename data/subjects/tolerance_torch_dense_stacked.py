"""Tell whether a part lies within tolerance in all of three measures."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset


@dataclass
class Config:
    epochs: int = 9
    batch_size: int = 64
    learning_rate: float = 0.04
    clip_norm: float = 2.0


def make_data(rows):
    x = torch.randn(rows, 3)
    y = (x.abs().amax(dim=1, keepdim=True) < 1.25).float()
    return x, y


class Rows(Dataset):
    def __init__(self, x, y):
        self.pairs = list(zip(x, y, strict=True))

    def __len__(self):
        return len(self.pairs)

    def __getitem__(self, index):
        return self.pairs[index]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(3, 24)
        self.fc2 = nn.Linear(24, 16)
        self.drop = nn.Dropout(0.05)
        self.fc3 = nn.Linear(16, 1)

    def forward(self, x):
        x = functional.relu(self.fc1(x))
        x = functional.relu(self.fc2(x))
        x = self.drop(x)
        return self.fc3(x)


class Trainer:
    def __init__(self, config):
        self.config = config
        self.model = Net()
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


torch.manual_seed(44)
config = Config()
x, y = make_data(640)
trainer = Trainer(config)
trainer.run(DataLoader(Rows(x[:384], y[:384]), batch_size=config.batch_size, shuffle=True))
print("held-out loss", trainer.validate(DataLoader(Rows(x[384:], y[384:]), batch_size=128)))
