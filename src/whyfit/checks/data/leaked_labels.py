import ast

import numpy as np

from whyfit.checks.base import Check, Evidence, Finding, Kind, Strength
from whyfit.core import statistics
from whyfit.core.edit import OLD, Action, Edit, Rewrite
from whyfit.core.task import Array
from whyfit.faults import lineage
from whyfit.faults.examples import Example
from whyfit.faults.mutants.expressions import shifted
from whyfit.source.syntax import argument, literal

MIN_ROWS, MIN_COLUMNS = 100, 3
_WINDOWING = ("timeseries_dataset_from_array",)
_NEXT_TOKEN = """\
import torch
from torch import nn

text = torch.arange(3000) % 8
model = nn.Sequential(nn.Embedding(8, 16), nn.Linear(16, 8))
optimizer = torch.optim.Adam(model.parameters(), 0.02)
for step in range(30):
    starts = torch.randint(2900, (16,)).tolist()
    x = torch.stack([text[i : i + 8] for i in starts])
    y = torch.stack([text[i + 1 : i + 9] for i in starts])
    loss = nn.functional.cross_entropy(model(x).flatten(0, 1), y.flatten())
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
"""


class LeakedLabels(Check):
    """## What it does
    Looks for labels that are the input tokens themselves, for one column of a table that gives the label exactly, and
    for a forecast's target inside its own window. Labels that the script computes from a column are left alone.

    ## Why it is bad
    The model only learns to copy. Its score is too good, and is gone where the answer is not known beforehand.
    """

    name, type = "leaked-labels", "data"
    tasks, needs_runs = frozenset({Kind.BINARY, Kind.MULTICLASS, Kind.REGRESSION}), False
    example = Example(_NEXT_TOKEN, "i + 1 : i + 9", "i : i + 8")

    def in_facts(self, seen: Evidence) -> Finding | None:
        facts, captured, x, y = seen.facts, seen.captured, seen.facts.training.x, seen.facts.training.y
        if y is not None and x.ndim == 3 and facts.inputs == 1:
            return self._in_window(seen, x, y)
        if y is None or x.ndim != 2 or x.shape[1] < MIN_COLUMNS or facts.inputs > 1:
            return None
        if x.shape == y.shape and x.dtype.kind in "iu" and facts.task.values and (x == y).all():
            steps = lineage.history(captured, captured.editor.data(facts.fit.call, "y"))
            places = (*map(captured.sources.span, steps[:1]), *lineage.fit_place(captured))
            message = "each label is the input at its own position; expected the next one"
            return self.suspect(message, Strength.OBSERVED, *_shifts(seen, steps), places=places)
        labels = statistics.classes(facts, facts.training) if facts.task.classifies else y
        if labels is None or labels.size != len(x) or len(x) < MIN_ROWS or _is_computed(seen):
            return None
        wanted, columns = labels.ravel().astype(np.float64), statistics.table(facts.training).T
        leaking = [at for at, values in enumerate(columns) if _gives(values, wanted, facts.task.classifies)]
        if not 0 < len(leaking) <= len(columns) / 2:  # Where most columns give the label, the task is just easy.
            return None
        steps = lineage.history(captured, captured.editor.data(facts.fit.call, "x"))
        places = (*map(captured.sources.span, steps[:4]), *lineage.fit_place(captured))
        message = f"column {leaking[0]} of the inputs is the label itself; expected it to be left out"
        return self.suspect(message, Strength.OBSERVED, places=places)

    def _in_window(self, seen: Evidence, x: Array, y: Array) -> Finding | None:
        """A forecast whose target is one of the values that it is given."""
        sources = seen.captured.sources
        windowing = [each for each in sources.calls(*_WINDOWING) if argument(each, 1, "targets")]
        if not windowing or seen.facts.task.classifies or y.size != len(x) or len(x) < MIN_ROWS:
            return None
        steps = np.flatnonzero((x == y.reshape(-1, 1, 1)).all(axis=0).any(axis=1))
        if not len(steps) or not y.std():
            return None
        targets, edits = argument(windowing[0], 1, "targets") or windowing[0], []
        if (length := argument(windowing[0], 2, "sequence_length")) and not steps[0]:
            rewrite = Rewrite(sources.span(targets), Action.WRAP, f"{OLD}[{sources.code(length)} :]")
            edits.append(Edit("data", "shift", "take each target from behind its window", (rewrite.span,), (rewrite,)))
        message = f"each target is the value at position {steps[0]} of its own window; expected a later one"
        return self.suspect(message, Strength.OBSERVED, *edits, places=(sources.span(windowing[0]),))


def _gives(column: Array, labels: Array, are_classes: bool) -> bool:
    """Also if it was scaled or numbered otherwise."""
    if not are_classes:
        return bool(abs(np.corrcoef(column, labels)[0, 1]) > 1 - 1e-6)
    distinct = (len(np.unique(each, axis=0)) for each in (column, labels, np.stack([column, labels], axis=1)))
    return len(sizes := set(distinct)) == 1 and 1 < sizes.pop() <= len(labels) / 10


def _is_computed(seen: Evidence) -> bool:
    """Whether the script takes a column of a table that it has drawn at random, as made-up data does."""
    sources, flow = seen.captured.sources, seen.captured.arguments.paths.flow
    columns = (
        x
        for x in sources.nodes(ast.Subscript)
        if isinstance(x.slice, ast.Tuple) and literal(x.slice.elts[-1]) is not None
    )
    tables = (ast.unparse(origin) for each in columns for origin in flow.origins(each.value))
    return any(word in each for each in tables for word in ("rand", "rng", "normal", "uniform"))


def _shifts(seen: Evidence, steps: list[ast.stmt]) -> list[Edit]:
    sources, edits = seen.captured.sources, []
    for cut in (x for step in steps[:3] for x in ast.walk(step) if isinstance(x, ast.Slice) and x.lower and x.upper):
        rewrite = Rewrite(sources.span(cut), Action.REPLACE, ast.unparse(shifted(cut, ast.Add())))
        edits.append(Edit("data", "shift", "take the labels one position later", (rewrite.span,), (rewrite,)))
    return edits
