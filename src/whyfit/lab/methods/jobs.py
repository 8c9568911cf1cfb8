"""Run several methods on one benchmark program, each as a user would. This runs on a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from whyfit.core.errors import WhyfitError
from whyfit.core.program import Program
from whyfit.core.report import Report
from whyfit.diagnosis.entry import WHYFIT, WITHOUT_CLASSIFIER, diagnose, failure
from whyfit.diagnosis.settings import Settings
from whyfit.diagnosis.workers import SHARED
from whyfit.lab.methods.effort import Effort, Meter
from whyfit.lab.methods.in_full import scores_in_full
from whyfit.lab.methods.table import METHODS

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
    answers = []
    for name in methods:
        meter = Meter()
        try:
            report = diagnose(program, replace(settings, on_trial=meter.note), SHARED, METHODS[name])
        except Exception as error:  # One method's crash is its answer, and must not cost the others theirs.
            report = failure(WhyfitError(repr(error)), program.entry, name, settings)
        answers.append(Answer(report, meter.effort(report), _after(program, report)))
    return answers


def _after(program: Program, report: Report) -> float | None:
    """A method's own figure counts if it comes from the patched source, in full and on fresh seeds."""
    if not (report.patch and report.score and report.fidelity):
        return None
    is_confirmed = report.method in (WHYFIT.name, WITHOUT_CLASSIFIER.name)
    if is_confirmed and report.fidelity.step_share == 1 and report.score.after is not None:
        return report.score.after
    scores = scores_in_full(program.with_files(report.patch.after), JUDGING_RUNS, FIRST_JUDGING_SEED)
    return sum(scores) / len(scores) if scores else None
