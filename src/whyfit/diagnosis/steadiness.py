"""A program that learns from some starting weights and not from others, which the mean of a few runs hides."""

from dataclasses import replace

from whyfit.diagnosis.investigation import BASELINE_SHARE, Investigation
from whyfit.diagnosis.trials import Trial

# A run has failed if it ends this far below the best one, and twice the noise of its score.
FAILED_BY = 0.2
# Runs are cheap if the allowance has so many for screening.
CHEAP_RUNS, MORE_RUNS = 3, 9
LEAST_FAILURES = 2


def add_seeds_if_unsteady(investigation: Investigation) -> None:
    """Every later trial then has as many, so that an edit is not credited with the luck of its seeds."""
    base = investigation.baseline
    if len(base.runs) < CHEAP_RUNS or not _failures(investigation, base):
        return
    wider = investigation.trials.run((), investigation.seeds(MORE_RUNS), investigation.share_of_time(BASELINE_SHARE))
    investigation.trials.ran_out = False
    if wider.runs:
        investigation.baseline = wider
        investigation.allowance = replace(investigation.allowance, screening_runs=MORE_RUNS, confirming_runs=MORE_RUNS)


def unsteadiness(investigation: Investigation, base: Trial) -> str | None:
    """Why a program whose mean score is good is not healthy."""
    if len(failures := _failures(investigation, base)) < LEAST_FAILURES:
        return None
    return (
        f"The result depends on the seed: the best of {len(base.runs)} runs scores {max(base.scores):.2f}, "
        f"but {len(failures)} score {max(failures):.2f} or less"
    )


def shortfall(investigation: Investigation, trial: Trial) -> float:
    """What the failed runs cost the mean. A few runs do not tell that."""
    if len(trial.runs) < MORE_RUNS or not _failures(investigation, trial):
        return 0.0
    return max(trial.scores) - trial.level


def _failures(investigation: Investigation, trial: Trial) -> list[float]:
    levels = [max(run.score, run.trivial) for run in trial.runs]
    return [each for each in levels if max(levels) - each >= max(FAILED_BY, 2 * investigation.noise)]
