"""What a user can ask of a diagnosis."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from whyfit.core.edit import Edit
from whyfit.core.figure import Figure
from whyfit.core.kinds import Device, Metric

# As a budget, for a search that must end with its trials and not with a clock, so that a rebuild gives the same result.
A_DAY = 86_400


@dataclass(frozen=True)
class Settings:
    """`budget` is in seconds.

    `model`, a file or its content, replaces the shipped one. `jobs` is how many trials run at a time.
    `on_trial` is told the edits of each trial as it ends.
    """

    budget: float = 120.0
    seed: int = 0
    metric: Metric | None = None
    device: Device = Device.AUTO
    min_gain: float = 0.03
    model: Path | bytes | None = None
    jobs: int | None = None
    progress: Callable[[str], object] = lambda step: None
    figure: Figure | None = None
    uses_classifier: bool = True
    on_trial: Callable[[tuple[Edit, ...]], object] = lambda edits: None
