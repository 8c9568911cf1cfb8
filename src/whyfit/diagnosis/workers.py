"""The workers of one command, or of a long-lived process such as a member of a pool or a cluster."""

import importlib.metadata
import importlib.util
import re
import threading
from dataclasses import replace

from whyfit.core.kinds import EngineChoice
from whyfit.core.program import Program
from whyfit.frameworks.guess import framework_of, seems_portable, seems_recurrent, seems_to_loop, slow_imports
from whyfit.frameworks.table import JAX_STANDING_IN, KERAS, KERAS_ON_TENSORFLOW
from whyfit.runtime.framework import Framework
from whyfit.runtime.looping import Looping, Trainer
from whyfit.runtime.messages import Platform
from whyfit.runtime.preferring import Preferring
from whyfit.runtime.worker import Worker

# The shares of the budget for the training in one run of a loop: as a rule, and if its steps are very slow.
RUN_SHARE, LONGEST_RUN_SHARE = 1 / 16, 0.45


class Workers:
    """One for each framework, started when it is first asked for."""

    def __init__(self, verbose: bool = False) -> None:
        self._verbose, self._lock = verbose, threading.Lock()
        self._started: dict[Framework, Worker] = {}

    def of(self, framework: Framework, program: Program | None = None) -> Worker:
        """It also imports what is slow to import of the program."""
        slow = slow_imports(program) if program else ()
        with self._lock:
            if framework not in self._started:
                self._started[framework] = Worker(framework, self._verbose, preload=["whyfit.checks.watch", *slow])
            self._started[framework].preload(slow)
            return self._started[framework]

    def for_watching(self, program: Program) -> Worker:
        return self.of(framework_of(program), program)

    def for_training(self) -> Worker:
        """The one that captures a `fit`."""
        return self.of(KERAS)

    def for_engine(self, program: Program, choice: EngineChoice = EngineChoice.AUTO) -> Worker | Preferring:
        """For many trainings of a `fit`, which repay the start of a worker on JAX."""
        if choice is EngineChoice.JAX:
            return self.of(JAX_STANDING_IN)
        if choice is EngineChoice.TENSORFLOW:
            return self.of(KERAS_ON_TENSORFLOW)
        if KERAS is KERAS_ON_TENSORFLOW and JAX_STANDING_IN.is_installed and seems_portable(program):
            return Preferring(self.of(JAX_STANDING_IN), self.for_training)
        return self.for_training()

    def for_diagnosing(self, program: Program) -> Worker | Preferring:
        """A diagnosis needs the script's own backend anyway. A second one pays for recurrence, or for its GPU."""
        pays = seems_recurrent(program) or importlib.util.find_spec("jax_plugins")
        return self.for_engine(program) if pays else self.for_training()

    def for_loop(self, program: Program, budget: float | None = None, longest: float = LONGEST_RUN_SHARE) -> Looping:
        """Without a budget, no run is shortened."""
        worker = self.for_watching(program)
        return Looping(worker, budget * RUN_SHARE, budget * longest) if budget else Looping(worker)

    def trainer(
        self, program: Program, budget: float | None = None, choice: EngineChoice = EngineChoice.AUTO
    ) -> Trainer:
        """By the program's text."""
        return self.for_loop(program, budget) if seems_to_loop(program) else self.for_engine(program, choice)

    def close(self) -> None:
        while self._started:
            self._started.popitem()[1].close()


SHARED = Workers()


def platform(choice: EngineChoice = EngineChoice.TENSORFLOW) -> Platform:
    """Where JAX may train, the GPUs are those that it sees. The versions are those of all that may."""
    if choice is EngineChoice.TENSORFLOW or (choice is EngineChoice.AUTO and not JAX_STANDING_IN.is_installed):
        return SHARED.of(KERAS_ON_TENSORFLOW).platform()
    seen = SHARED.of(JAX_STANDING_IN).platform()
    if choice is EngineChoice.JAX or not KERAS_ON_TENSORFLOW.is_installed:
        return seen
    # It comes under several names, and takes longer to import than to look up.
    installed = {each.name: each.version for each in importlib.metadata.distributions()}
    others = {name: version for name, version in installed.items() if re.fullmatch(r"tensorflow([-_]cpu)?", name)}
    return replace(seen, versions={**seen.versions, **others})
