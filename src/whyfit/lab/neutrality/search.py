"""Breadth-first search over the neighbours that are no worse than their parent."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from whyfit.diagnosis.investigation import Investigation
from whyfit.diagnosis.significance import KillTest, compare
from whyfit.diagnosis.trials import Trial
from whyfit.lab.neutrality.moves import State, edits_of, neighbours

QUEUED = 5
# Some neighbour is always no worse, so only a bound ends the search. No alternative in the study has more edits.
MAX_DEPTH = 3
# Means that differ by less than this count as equal. Two programs that are both at the ceiling never tie exactly.
TIE = 0.002


@dataclass(frozen=True)
class Node:
    """`parent` is an index into the graph's nodes. `better` means significantly better than the known fix."""

    parent: int | None
    depth: int
    edits: tuple[str, ...]
    score: float
    alternative: bool
    better: bool


@dataclass(frozen=True)
class Repair:
    """An alternative, reduced to the edits that it needs."""

    types: tuple[str, ...]
    edits: tuple[str, ...]
    score: float


@dataclass(frozen=True)
class Graph:
    """A search has `ended` if its queue ran empty before its candidates or its time did."""

    metric: str
    target: float
    candidates: int
    nodes: tuple[Node, ...]
    repairs: tuple[Repair, ...]
    ended: bool = False


def explore(investigation: Investigation, fixed: Sequence[float], candidates: int) -> Graph:
    """`fixed` are the scores of the known fix; each candidate gets as many runs. The reduction trains a few more."""
    trials, seeds, test = investigation.trials, investigation.seeds(len(fixed)), KillTest(len(fixed))
    target, rng = sum(fixed) / len(fixed), Random(investigation.settings.seed)
    trials.max_rows = None

    def trial(state: State) -> Trial:
        return trials.run(edits_of(state), seeds, investigation.deadline)

    def node(parent: int | None, depth: int, own: Trial) -> Node:
        better = bool(test.verdict(compare(own.scores, fixed), len(fixed)))
        return Node(
            parent, depth, tuple(x.description for x in own.edits), own.score, own.score >= target - TIE, better
        )

    root = trial(frozenset())
    if root.error:
        raise root.error
    states: list[State] = [frozenset()]
    nodes, seen, queue = [node(None, 0, root)], set(states), deque([0])
    while queue and len(seen) <= candidates and not trials.ran_out:
        parent = queue.popleft()
        fresh = [x for x in dict.fromkeys(neighbours(investigation.captured, states[parent], rng)) if x not in seen]
        fresh = fresh[: candidates + 1 - len(seen)]
        seen.update(fresh)
        ranked = sorted(zip(fresh, trials.map(trial, fresh), strict=True), key=lambda pair: -pair[1].score)
        for rank, (state, own) in enumerate(x for x in ranked if x[1].score >= nodes[parent].score - TIE):
            # What lies beyond an alternative would be reduced to that one again.
            if rank < QUEUED and own.score < target - TIE and nodes[parent].depth + 1 < MAX_DEPTH:
                queue.append(len(nodes))
            if rank < QUEUED or own.score >= target - TIE:
                states.append(state)
                nodes.append(node(parent, nodes[parent].depth + 1, own))
        investigation.settings.progress(f"{len(seen) - 1} of {candidates} candidates")

    ended = not queue and len(seen) <= candidates and not trials.ran_out
    reduced: list[State] = []
    for state in (state for state, each in zip(states[1:], nodes[1:], strict=True) if each.alternative):
        if not any(known <= state for known in reduced):
            for move in sorted(state, key=lambda move: move.slot):
                state = state - {move} if trial(state - {move}).score >= target - TIE else state
            reduced.append(state)
    repairs = [
        Repair(tuple(sorted({x.type for x in edits})), tuple(x.description for x in edits), trial(state).score)
        for state in dict.fromkeys(reduced)
        if (edits := edits_of(state))
    ]
    return Graph(investigation.facts.task.metric.value, target, len(seen) - 1, tuple(nodes), tuple(repairs), ended)
