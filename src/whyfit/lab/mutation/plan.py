"""Plan chains of faults for a subject."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from whyfit.core.edit import compatible
from whyfit.faults.base import Fault
from whyfit.faults.table import FAULT_TYPES
from whyfit.frameworks.captured import Captured

Chain = tuple[Fault, ...]
_ATTEMPTS = 30


@dataclass(frozen=True)
class Mix:
    """How often each fault type and each length of a chain is drawn.

    Only operators whose names start with `operators` are used, and a harsh fault keeps the share `harsh` of its weight.
    """

    types: Mapping[str, float]
    lengths: Sequence[float] = (1,)
    operators: str = ""
    harsh: float = 1.0

    def weight_of(self, fault: Fault) -> float:
        return fault.weight * (self.harsh if fault.harsh else 1)


def plan_chain(captured: Captured, rng: Random, length: int, mix: Mix, avoid: Sequence[Fault] = ()) -> Chain:
    """Up to `length` faults of different types. Only the last may be harsh, or there would be nothing left to break."""
    chain: list[Fault] = []
    for _ in range(_ATTEMPTS * length):
        edits = [edit for each in chain for edit in each.edits]
        if len(edits) >= length:
            break
        name = rng.choices(list(mix.types), list(mix.types.values()))[0]
        options = [
            each
            for each in FAULT_TYPES[name].faults(captured, rng)
            if each
            and each.operator.startswith(mix.operators)
            and compatible(edits, each.edits)
            and not {edit.type for edit in edits} & {edit.type for edit in each.edits}
            and len(edits) + len(each.edits) <= max(length, 2)
            and not (each.harsh and len(edits) + len(each.edits) < length)
            and (chain or each not in avoid)
        ]
        if options:
            chain += rng.choices(options, [mix.weight_of(each) for each in options])
    return tuple(chain)


def plan_chains(captured: Captured, seed: str, count: int, mix: Mix) -> list[Chain]:
    """Raising `count` keeps the earlier chains as they are."""
    chains: list[Chain] = []
    for index in range(count):
        rng = Random(f"{seed} {index}")
        length = rng.choices(range(1, len(mix.lengths) + 1), mix.lengths)[0]
        firsts = [chain[0] for chain in chains]
        if chain := plan_chain(captured, rng, length, mix, firsts):
            chains.append(chain)
    return chains
