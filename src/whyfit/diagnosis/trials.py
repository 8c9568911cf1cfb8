"""Edit a setting, train several runs, and keep the scores: the core of verification and of neutrality analysis."""

import logging
import math
import statistics
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import psutil

from whyfit.checks.watch import FollowRows
from whyfit.core.edit import Edit, Overrides, split_overrides
from whyfit.core.errors import DiskFullError, OutOfTimeError, ProcessDiedError, ScriptError, WhyfitError
from whyfit.core.experiment import Experiment
from whyfit.core.facts import Facts
from whyfit.core.runs import SEEDS_PER_SEED, Request, Run
from whyfit.core.stage import Stage
from whyfit.diagnosis.scored import Scored
from whyfit.frameworks.captured import Captured
from whyfit.runtime.backend import Rehearse
from whyfit.runtime.devices import usable_cores
from whyfit.runtime.looping import Looping, LoopSession, Trainer
from whyfit.runtime.messages import Options, Plan, Reach, Rehearsed
from whyfit.runtime.worker import Session, Worker

Edits = tuple[Edit, ...]
T = TypeVar("T")
R = TypeVar("R")
MAX_JOBS = 4
IDLE_SESSIONS = 4
# A script that holds more than this is neither kept waiting nor run more than twice at a time.
HEAVY_BYTES = 250_000_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trial:
    """A trial without runs failed with `error`, and is worse than any other."""

    edits: Edits
    runs: tuple[Run, ...] = ()
    error: WhyfitError | None = None
    seconds: float = 0.0
    scored: Scored | None = None

    @property
    def scores(self) -> list[float]:
        return [run.score for run in self.runs]

    @property
    def score(self) -> float:
        return statistics.fmean(self.scores) if self.runs else -math.inf

    @property
    def figure(self) -> float | None:
        """What the script printed, where that is its score."""
        figures = [run.figure for run in self.runs if run.figure is not None]
        return statistics.fmean(figures) if figures else None

    @property
    def level(self) -> float:
        """The score, or the trivial one if that is higher: to get from nonsense to the mean repairs nothing."""
        return max(self.score, self.runs[0].trivial) if self.runs else -math.inf


class Trials:
    """Trials that differ only in overrides or seeds share a session, and so a traced graph."""

    def __init__(
        self,
        worker: Trainer,
        captured: Captured,
        original: Session | LoopSession,
        options: Options,
        gpu: int | None,
        jobs: int | None,
    ) -> None:
        self._worker, self._captured, self._gpu = worker, captured, gpu
        reach = Reach.EVALUATE if captured.facts.scored_on == "evaluate" else Reach.FIT
        self._options = replace(options, reach=reach, kind=captured.facts.task.kind)
        heavy = _own_bytes(original) > HEAVY_BYTES
        self.jobs = at_a_time(jobs, gpu, 2 if heavy else MAX_JOBS)
        self._max_idle = int(gpu is None and not heavy) * IDLE_SESSIONS
        self._idle: list[tuple[frozenset[Edit], Session | LoopSession]] = [(frozenset(), original)]
        self._done: dict[object, Trial] = {}
        self._lock = threading.Lock()
        self._pool = ThreadPoolExecutor(self.jobs)
        self.max_rows: int | None = None
        self.ran_out = False
        self.on_trial: Callable[[Edits], object] = lambda edits: None
        self.own_worker: Callable[[], Worker] = lambda: worker if isinstance(worker, Worker) else worker.worker
        self._rehearsed: dict[object, Rehearsed | WhyfitError] = {}

    def run(
        self,
        edits: Iterable[Edit],
        seeds: Sequence[int],
        deadline: float,
        from_source: bool = False,
        limit: float = math.inf,
    ) -> Trial:
        """With `from_source`, no shortcut is taken: the patched script itself is captured and trained.

        A trial that takes more than `limit` seconds has failed. One that meets the deadline sets `ran_out`.
        """
        edits = tuple(edits)
        in_source, overrides = (edits, Overrides()) if from_source else split_overrides(edits)
        key = frozenset(in_source), overrides, tuple(seeds), self.max_rows
        if key in self._done:
            return replace(self._done[key], edits=edits)
        started = time.monotonic()
        end = min(deadline, started + limit)
        try:
            session = self._session(in_source, end)
            runs = session.train(Request(tuple(seeds), overrides, self.max_rows), end)
            trial = Trial(edits, tuple(runs), None, time.monotonic() - started, Scored.of(session.facts))
            self._keep(in_source, session)
        except WhyfitError as error:
            if isinstance(error, DiskFullError):
                raise
            trial = Trial(edits, error=error)
            if isinstance(error, OutOfTimeError) and end == deadline:
                self.ran_out = True
                return trial
        log.debug("%.3f %s %s", trial.score, [edit.description for edit in edits], trial.error or "")
        self._done[key] = trial
        self.on_trial(edits)
        return trial

    def rehearse(self, edits: Edits, seed: int, deadline: float, max_rows: int | None) -> Rehearsed | WhyfitError:
        """Run the edited script itself, without the engine."""
        if (key := (frozenset(edits), seed)) not in self._rehearsed:
            try:
                job = Rehearse(self._captured.edited(edits), replace(self._options, seed=seed), self._gpu, max_rows)
                self._rehearsed[key] = self.own_worker().run(job, deadline)
            except (OutOfTimeError, ScriptError, ProcessDiedError) as error:
                self.ran_out |= isinstance(error, OutOfTimeError)
                return error
            log.debug("the script itself: %s %s", [edit.description for edit in edits], self._rehearsed[key])
            self.on_trial(edits)
        return self._rehearsed[key]

    def examine(self, edits: Edits, deadline: float, max_rows: int | None) -> tuple[Experiment, ...]:
        """Run the edited script itself, and then experiments on its model. There are none if it fails."""
        program, options = self._captured.edited(edits), replace(self._options, examines=True)
        with suppress(OutOfTimeError, ScriptError, ProcessDiedError):
            if not isinstance(self._worker, Looping):
                rehearsed = self.own_worker().run(Rehearse(program, options, self._gpu, max_rows), deadline)
                # The model is scored before the experiments, so `rehearse` need not run the script again.
                self._rehearsed.setdefault((frozenset(edits), options.seed), rehearsed)
                return rehearsed.experiments
            session = self._worker.open(program, options, self._gpu)
            return self._worker.observe(session, options.seed * SEEDS_PER_SEED, max_rows, deadline).experiments
        return ()

    def stages(self, deadline: float) -> tuple[Stage, ...]:
        """Of the rows of the script as it is. There are none if it cannot be followed in time."""
        plan = Plan((deadline - time.monotonic()) / 4, self._options.seed)
        job = FollowRows(self._captured.program, plan, self._captured.facts.training.x[0].size)
        with suppress(OutOfTimeError, ScriptError, ProcessDiedError):
            worker = self._worker.worker if isinstance(self._worker, Looping) else self.own_worker()
            return worker.run(job, deadline) if plan.seconds > 0 else ()
        return ()

    @property
    def edits_tried(self) -> int:
        return len({edit for trial in self._done.values() for edit in trial.edits})

    def map(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """Several at a time."""
        return list(self._pool.map(function, items) if len(items) > 1 else map(function, items))

    def facts(self, edits: Edits, deadline: float | None) -> Facts | None:
        """What the edited script does up to its end, without training."""
        with suppress(WhyfitError):
            options = replace(self._options, reach=Reach.END)
            with self._worker.open(self._captured.edited(edits), options, self._gpu, deadline) as session:
                return session.facts
        return None

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for _, session in self._idle:
            session.close()

    def _session(self, edits: Edits, deadline: float | None) -> Session | LoopSession:
        with self._lock:
            for entry in self._idle:
                if entry[0] == frozenset(edits):
                    self._idle.remove(entry)
                    return entry[1]
        return self._worker.open(self._captured.edited(edits), self._options, self._gpu, deadline)

    def _keep(self, edits: Edits, session: Session | LoopSession) -> None:
        with self._lock:
            self._idle.append((frozenset(edits), session))
            while len(self._idle) > self._max_idle:
                # The original is asked for most often, so it goes last.
                self._idle.pop(next((at for at, entry in enumerate(self._idle) if entry[0]), 0))[1].close()


def _own_bytes(session: Session | LoopSession) -> int:
    with suppress(psutil.Error):
        return psutil.Process(session.pid).memory_full_info().uss if session.pid else 0
    return 0


def at_a_time(jobs: int | None, gpu: int | None, most: int = MAX_JOBS) -> int:
    return 1 if gpu is not None else jobs or min(usable_cores(), most)
