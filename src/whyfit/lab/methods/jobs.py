"""Run several methods on one benchmark program. This runs on a worker."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from whyfit.core.errors import WhyfitError
from whyfit.core.program import Program
from whyfit.core.report import Report
from whyfit.diagnosis.entry import WHYFIT, WITHOUT_CLASSIFIER, diagnose, failure
from whyfit.diagnosis.investigation import investigate
from whyfit.diagnosis.settings import Settings
from whyfit.diagnosis.workers import SHARED
from whyfit.lab.methods.effort import Effort, Meter
from whyfit.lab.methods.in_full import scores_in_full
from whyfit.lab.methods.table import METHODS, PREDICTING

# A patch is judged on so many runs, from seeds that no method has used.
JUDGING_RUNS, FIRST_JUDGING_SEED = 3, 500


@dataclass(frozen=True)
class Answer:
    """`after` is the mean score of the patched program, trained in full."""

    report: Report
    effort: Effort
    after: float | None = None


def answer(program: Program, methods: Sequence[str], settings: Settings) -> list[Answer]:
    SHARED.for_training().wait_until_ready()
    answered: list[tuple[Report, Effort]] = []
    # Starting the script takes most of the time of the methods that do not search.
    if set(methods) <= set(PREDICTING):
        with suppress(WhyfitError):  # Each then starts by itself, on the script's own backend.
            answered = list(_from_one_start(program, methods, settings))
    for name in methods[len(answered) :]:
        meter = Meter()
        asking = partial(diagnose, program, replace(settings, on_trial=meter.note), SHARED, METHODS[name])
        answered.append(_metered(asking, meter, program, name, settings))
    return [Answer(report, effort, _after(program, report)) for report, effort in answered]


def _from_one_start(program: Program, methods: Sequence[str], settings: Settings) -> Iterator[tuple[Report, Effort]]:
    """The script is captured and trained as it is only once, and each method is charged the time of that."""
    started = time.monotonic()
    with investigate(SHARED.trainer(program, settings.budget), program, settings) as investigation:
        _ = investigation.baseline
        spent, trials = time.monotonic() - started, investigation.trials
        for name in methods:
            meter = Meter(spent)
            investigation.deadline = time.monotonic() + settings.budget - spent
            trials.on_trial, trials.ran_out = meter.note, False
            yield _metered(partial(METHODS[name].diagnose, investigation), meter, program, name, settings)


def _metered(
    asking: Callable[[], Report], meter: Meter, program: Program, method: str, settings: Settings
) -> tuple[Report, Effort]:
    try:
        report = asking()
    except Exception as error:  # One method's crash is its answer, and must not cost the others theirs.
        cause = error if isinstance(error, WhyfitError) else WhyfitError(repr(error))
        report = failure(cause, program.entry, method, settings)
    return report, meter.effort(report)


def _after(program: Program, report: Report) -> float | None:
    """A method's own figure counts if it comes from the patched source, in full and on fresh seeds."""
    if not (report.patch and report.score and report.fidelity):
        return None
    is_confirmed = report.method in (WHYFIT.name, WITHOUT_CLASSIFIER.name)
    if is_confirmed and report.fidelity.step_share == 1 and report.score.after is not None:
        return report.score.after
    scores = scores_in_full(program.with_files(report.patch.after), JUDGING_RUNS, FIRST_JUDGING_SEED)
    return sum(scores) / len(scores) if scores else None
