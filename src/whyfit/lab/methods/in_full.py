"""Train a benchmark program without shortening it. This belongs to no method's budget, and runs on a worker."""

import time

from whyfit.core.errors import WhyfitError
from whyfit.core.program import Program
from whyfit.core.runs import Request
from whyfit.diagnosis.workers import SHARED

MAX_SECONDS = 600


def scores_in_full(program: Program, runs: int, first_seed: int = 0) -> list[float]:
    """Nothing for a program that does not train."""
    deadline, seeds = time.monotonic() + MAX_SECONDS, tuple(range(first_seed, first_seed + runs))
    try:
        with SHARED.for_training().open(program, deadline=deadline) as session:
            return [run.score for run in session.train(Request(seeds), deadline)]
    except WhyfitError:
        return []
