"""What an answer has cost: the trials that it took, and the lines that its patch changes."""

import difflib
import time
from dataclasses import dataclass

from whyfit.core.edit import Edit
from whyfit.core.patch import Patch
from whyfit.core.report import Report


@dataclass(frozen=True)
class Effort:
    """docs/tables.md describes these, as columns of `results`."""

    seconds: float
    trials: int
    trials_to_patch: int | None
    seconds_to_patch: float | None
    changed_lines: int | None


class Meter:
    """Give `note` to a diagnosis as its `on_trial`. Further seeds of the same edits are no new trial."""

    def __init__(self, seconds_so_far: float = 0.0) -> None:
        self._started = time.monotonic() - seconds_so_far
        self._ended: dict[frozenset[str], float] = {}

    def note(self, edits: tuple[Edit, ...]) -> None:
        if edits:
            self._ended.setdefault(frozenset(each.description for each in edits), self._seconds())

    def effort(self, report: Report) -> Effort:
        fixes = {each.fix for each in report.findings if each.fix} if report.patch else set()
        # A finding that stands for several edits joins their words.
        holding = (
            (number, seconds)
            for number, (edits, seconds) in enumerate(self._ended.items(), 1)
            if fixes and all(any(each in fix for each in edits) for fix in fixes)
        )
        number, seconds = next(holding, (None, None))
        lines = changed_lines(report.patch) if report.patch else None
        return Effort(self._seconds(), len(self._ended), number, seconds, lines)

    def _seconds(self) -> float:
        return round(time.monotonic() - self._started, 1)


def changed_lines(patch: Patch) -> int:
    """A line that is rewritten counts once."""
    sides = ((patch.before[name].splitlines(), patch.after[name].splitlines()) for name in patch.after)
    blocks = (each for old, new in sides for each in difflib.SequenceMatcher(None, old, new, False).get_opcodes())
    return sum(max(end - start, new_end - new) for kind, start, end, new, new_end in blocks if kind != "equal")
