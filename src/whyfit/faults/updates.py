"""Break the three statements with which a loop learns: clear the gradients, differentiate, update."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from whyfit.core.edit import Action, Edit, Rewrite
from whyfit.frameworks.captured import Captured
from whyfit.source import statements
from whyfit.source.syntax import path, receiver


@dataclass(frozen=True)
class Updating:
    captured: Captured
    clearing: ast.Call
    backward: ast.Call
    update: ast.Call

    @classmethod
    def of(cls, captured: Captured) -> "Updating | None":
        """None unless the loop writes each of them once."""
        sources = captured.sources
        clearings, backwards = list(sources.calls("zero_grad")), list(sources.calls("backward"))
        if not captured.facts.fit.is_loop or len(clearings) != 1 or len(backwards) != 1:
            return None
        updates = [each for each in sources.calls("step") if path(receiver(each)) == path(receiver(clearings[0]))]
        return cls(captured, clearings[0], backwards[0], updates[0]) if len(updates) == 1 else None

    def without_clearing(self) -> Edit:
        rewrite = statements.removed(self.captured.sources, self.clearing)
        return self._edit("never clear the gradients", [rewrite], "removed")

    def cleared_too_early(self) -> Edit:
        rewrites = statements.moved(self.captured.sources, self.clearing, Action.AFTER, self.backward)
        return self._edit("clear the gradients before the update", rewrites, "order")

    def without_update(self) -> Edit:
        rewrite = statements.removed(self.captured.sources, self.update)
        return self._edit("never update the weights", [rewrite], "removed")

    def _edit(self, description: str, rewrites: Sequence[Rewrite], direction: str) -> Edit:
        return Edit("optimizer", "updates", description, (rewrites[0].span,), tuple(rewrites), direction)
