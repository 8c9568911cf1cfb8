"""The pieces of corpus building that run on a worker. All that they need comes in their arguments."""

from collections.abc import Sequence
from dataclasses import dataclass

from whyfit.core.errors import ScriptError
from whyfit.core.kinds import Device, EngineChoice
from whyfit.core.program import Program
from whyfit.diagnosis.significance import KillTest
from whyfit.diagnosis.workers import SHARED
from whyfit.frameworks.captured import Captured
from whyfit.frameworks.guess import seems_to_loop
from whyfit.lab.mutation.kill import KillChecker, Mutant
from whyfit.lab.mutation.plan import Chain, Mix, plan_chains


@dataclass(frozen=True)
class Seeding:
    """`layers` are the kinds of the subject's layers, in order."""

    framework: str
    task: str
    layers: tuple[str, ...]
    weights: int
    optimizer: str
    epochs: int
    chains: tuple[Chain, ...]


def plan_subject(program: Program, seed: str, count: int, mix: Mix) -> Seeding:
    worker = SHARED.for_loop(program) if seems_to_loop(program) else SHARED.for_training()
    with worker.open(program) as session:
        facts = session.facts
    if facts.files.keys() != program.files.keys():
        raise ScriptError(f"{program.entry} reads other source files; a subject must be one script")
    return Seeding(
        framework=facts.framework,
        task=facts.task.kind.value,
        layers=tuple(layer.kind for layer in facts.layers),
        weights=sum(layer.parameters for layer in facts.layers),
        optimizer=facts.optimizer.name,
        epochs=facts.fit.epochs,
        chains=tuple(plan_chains(Captured(program, facts), seed, count, mix)),
    )


def check_chains(
    program: Program, chains: Sequence[Chain], test: KillTest, device: Device, backend: EngineChoice
) -> list[list[Mutant]]:
    """The mutants of each chain. The empty chain stands for the subject itself."""
    worker = SHARED.trainer(program, choice=backend)
    with worker.claim(device) as gpu, KillChecker(worker, program, test, gpu) as checker:
        return [checker.check(chain) if chain else [checker.original] for chain in chains]
