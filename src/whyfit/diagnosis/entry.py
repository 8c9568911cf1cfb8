"""The one way in, for the command, the Python function, the callback, the flows and the benchmarks."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from whyfit.checks.table import check
from whyfit.core.errors import (
    OtherBackendError,
    OutOfTimeError,
    ProcessDiedError,
    ScriptError,
    UnsuitedError,
    WhyfitError,
)
from whyfit.core.facts import Facts
from whyfit.core.finding import Finding, SeenIn
from whyfit.core.program import Program
from whyfit.core.report import Report, Skipped, Verdict, concluded
from whyfit.diagnosis import verified
from whyfit.diagnosis.as_it_is import judged
from whyfit.diagnosis.conclusion import conclusion
from whyfit.diagnosis.inspection import Inspection, Inspector
from whyfit.diagnosis.investigation import Investigation, investigate
from whyfit.diagnosis.settings import Settings
from whyfit.diagnosis.trainings import judged_in_turn, with_next_skipped
from whyfit.diagnosis.workers import Workers
from whyfit.frameworks.guess import seems_to_call_fit, seems_to_loop
from whyfit.frameworks.table import keras_on
from whyfit.runtime.looping import Trainer
from whyfit.runtime.worker import Worker


@dataclass(frozen=True)
class Method:
    """A way to diagnose a training. whyfit's own also looks for general defects."""

    name: str
    diagnose: Callable[[Investigation], Report]


Outcome = Report | WhyfitError | None
WHYFIT = Method(verified.NAME, verified.diagnose)
WITHOUT_CLASSIFIER = Method(verified.WITHOUT_CLASSIFIER, verified.diagnose)


def diagnose(
    program: Program, settings: Settings, workers: Workers, method: Method = WHYFIT, started: float | None = None
) -> Report:
    """A report, whatever happens to the program. The budget counts from `started`, a value of `time.monotonic()`."""
    deadline = (started or time.monotonic()) + settings.budget
    try:
        if method is WHYFIT:
            return _Entry(settings, workers, deadline).report(program)
        if method is WITHOUT_CLASSIFIER:
            report = _Entry(replace(settings, uses_classifier=False), workers, deadline).report(program)
            return replace(report, method=method.name)
        is_loop = seems_to_loop(program)
        trainer = workers.for_loop(program, settings.budget) if is_loop else workers.for_diagnosing(program)
        with investigate(trainer, program, settings, deadline) as investigation:
            return with_next_skipped(method.diagnose(investigation), investigation.facts, program.fit)
    except WhyfitError as error:
        return failure(error, program.entry, method.name, settings)


class _SupersededError(Exception):
    """The inspection has repaired a crash, so the training to diagnose is that of the patched program."""


class _Entry:
    """The inspection and the diagnosis of the training start side by side, since most scripts have no defect."""

    def __init__(self, settings: Settings, workers: Workers, deadline: float) -> None:
        self._settings, self._workers, self._deadline = settings, workers, deadline

    def report(self, program: Program) -> Report:
        pool = ThreadPoolExecutor(1)
        inspecting = pool.submit(self._inspect, program)
        pool.shutdown(wait=False)
        training = None
        if seems_to_call_fit(program):
            training = self._train(lambda: self._workers.for_diagnosing(program), program, inspecting)
        elif seems_to_loop(program):
            training = self._train(self._looping(program), program, inspecting)
        try:
            inspection = inspecting.result()
            if (
                type(training) is ScriptError
                and inspection.seen.fit_calls
                and inspection.seen.shortened
                and not inspection.has_findings
            ):
                inspection = self._inspect(program, every_epoch=True)
        except (OutOfTimeError, ProcessDiedError) as error:
            if not isinstance(training, Report):
                raise training or error from None
            return concluded(training, skipped=[Skipped("general defects", str(error), broke=True)])
        return conclusion(inspection, self._as_inspected(inspection, training, seems_to_loop(program)))

    def _inspect(self, program: Program, every_epoch: bool = False) -> Inspection:
        inspector = Inspector(self._workers.for_watching(program), self._settings, self._deadline)
        inspection = inspector.inspect(program, every_epoch)
        if backend := inspection.seen.backend:
            inspector = Inspector(self._workers.of(keras_on(backend)), self._settings, self._deadline)
            inspection = replace(inspector.inspect(program, every_epoch), backend=backend)
        return inspector.mended(inspection)

    def _as_inspected(self, inspection: Inspection, training: Outcome, was_loop: bool) -> Outcome:
        """The text may have misled, and a crash may have been repaired."""
        seen, program, done = inspection.seen, inspection.patched, Future[Inspection]()
        done.set_result(replace(inspection, crashes=()))
        if seen.fit_calls and (seen.fitted or not seen.crash):
            if inspection.crashes or was_loop or not training:
                training = self._train(lambda: self._workers.for_diagnosing(program), program, done)
            if isinstance(training, OtherBackendError):  # The engine screens; the script itself keeps its backend.
                training = self._train(lambda: self._workers.of(keras_on("tensorflow")), program, done)
            if isinstance(training, ScriptError) and not (isinstance(training, UnsuitedError) or inspection.findings):
                return judged(self._worker_of(inspection), program, self._settings, self._deadline, training)
        elif seen.steps and not seen.crash and (inspection.crashes or not was_loop):
            return self._train(self._looping(program), program, done)
        return training

    def _train(self, trainer: Callable[[], Trainer], program: Program, inspecting: Future[Inspection]) -> Outcome:
        try:
            return judged_in_turn(program, lambda each: self._train_one(trainer(), each, inspecting))
        except (ScriptError, OutOfTimeError, ProcessDiedError) as error:
            return error
        except _SupersededError:
            return None

    def _train_one(self, trainer: Trainer, program: Program, inspecting: Future[Inspection]) -> tuple[Report, Facts]:
        with investigate(trainer, program, self._settings, self._deadline) as investigation:
            facts = investigation.facts
            investigation.trials.own_worker = lambda: self._worker_of(_awaited(inspecting))
            if facts.fit.is_loop:
                _awaited(inspecting)
            return verified.diagnose(investigation, lambda: _mended(_awaited(inspecting), facts)), facts

    def _looping(self, program: Program) -> Callable[[], Trainer]:
        """Each training of a loop gets its own, since it is shortened in its own way."""
        return lambda: self._workers.for_loop(program, self._settings.budget)

    def _worker_of(self, inspection: Inspection | None) -> Worker:
        """The one with the backend of Keras that the script has chosen."""
        return (
            self._workers.of(keras_on(inspection.backend))
            if inspection and inspection.backend
            else self._workers.for_training()
        )


def _awaited(inspecting: Future[Inspection]) -> Inspection | None:
    inspection = None if inspecting.exception() else inspecting.result()
    if inspection and inspection.crashes:
        raise _SupersededError
    return inspection


def _mended(inspection: Inspection | None, facts: Facts) -> list[Finding]:
    """For a `fit`, only those that the run alone shows, since the facts give better repairs for the others."""
    found = [each for each in inspection.findings if each.repairs] if inspection else []
    if facts.fit.is_loop:
        return found
    return [each for each in found if each.rule and not each.vague and check(each.rule).detectors() == {SeenIn.RUN}]


def failure(error: WhyfitError, entry: str, method: str, settings: Settings) -> Report:
    if isinstance(error, OutOfTimeError):
        message = f"The budget of {settings.budget:g} s ran out: {error}. Raise --budget."
        return Report(Verdict.INCONCLUSIVE, entry, method, message)
    return Report(Verdict.ERROR, entry, method, str(error))
