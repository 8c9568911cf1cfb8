"""Route a support ticket by its words."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset


@dataclass
class Config:
    epochs: int = 7
    batch_size: int = 64
    learning_rate: float = 0.03
    clip_norm: float = 2.0


def make_data(rows):
    y = torch.randint(4, (rows,))
    topical = 5 * y[:, None] + torch.randint(5, (rows, 8))
    x = torch.where(torch.rand(rows, 8) < 0.4, topical, torch.randint(20, 40, (rows, 8)))
    return x, y


class Rows(Dataset):
    def __init__(self, x, y):
        self.pairs = list(zip(x, y, strict=True))

    def __len__(self):
        return len(self.pairs)

    def __getitem__(self, index):
        return self.pairs[index]


class BagOfWords(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(40, 12)
        self.hidden = nn.Linear(12, 24)
        self.head = nn.Linear(24, 4)

    def forward(self, x):
        x = self.table(x).mean(dim=1)
        x = functional.relu(self.hidden(x))
        return self.head(x)


class Trainer:
    def __init__(self, config):
        self.config = config
        self.model = BagOfWords()
        self.criterion = nn.CrossEntropyLoss()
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


torch.manual_seed(14)
config = Config()
x, y = make_data(640)
trainer = Trainer(config)
trainer.run(DataLoader(Rows(x[:384], y[:384]), batch_size=config.batch_size, shuffle=True))
print("held-out loss", trainer.validate(DataLoader(Rows(x[384:], y[384:]), batch_size=128)))
