"""What the learnt order saves against the fixed one, on programs that are not in the corpus.

    python -m benchmarks.order data/cases/g/*

Each argument is a folder with a faulty `train.py`. Both orders diagnose it in turn, one trial at a time.
"""

import statistics
import sys
from contextlib import closing
from pathlib import Path

from tasks.scores import FEW_TRIALS
from whyfit.core.finding import Basis
from whyfit.core.program import Program
from whyfit.diagnosis.entry import WHYFIT, WITHOUT_CLASSIFIER, Method, diagnose
from whyfit.diagnosis.settings import Settings
from whyfit.diagnosis.workers import Workers
from whyfit.lab.methods.effort import Effort, Meter


def effort_of(script: Path, method: Method, workers: Workers) -> Effort | None:
    """None unless a finding is verified."""
    program = Program.from_script(script, ())
    workers.for_watching(program).wait_until_ready()
    meter = Meter()
    report = diagnose(program, Settings(jobs=1, on_trial=meter.note), workers, method)
    effort, found = meter.effort(report), [f"{each.type}:{each.place.line} {each.basis}" for each in report.findings]
    print(script.parent.name, method.name, report.verdict, found, effort, flush=True)
    return effort if any(each.basis is Basis.VERIFIED for each in report.findings) else None


def main(folders: list[str]) -> None:
    methods = WHYFIT, WITHOUT_CLASSIFIER
    with closing(Workers()) as workers:
        pairs = [[effort_of(Path(folder, "train.py"), each, workers) for each in methods] for folder in folders]
    for at, method in enumerate(methods):
        verified = [effort for pair in pairs if (effort := pair[at])]
        soon = sum((each.trials_to_patch or 0) <= FEW_TRIALS for each in verified)
        print(f"{method.name}: {len(verified)} of {len(pairs)} verified, {soon} within {FEW_TRIALS} trials")
    for name in ("trials_to_patch", "trials", "seconds_to_patch", "seconds"):
        values = [[getattr(each, name, None) for each in pair] for pair in pairs]
        if both := [(learnt, fixed) for learnt, fixed in values if learnt and fixed]:
            median = statistics.median(learnt / fixed for learnt, fixed in both)
            total = sum(learnt for learnt, _ in both) / sum(fixed for _, fixed in both)
            print(f"{name}, learnt over fixed on {len(both)} programs: median {median:.2f}, in total {total:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
