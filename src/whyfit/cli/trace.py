import json
import time
from pathlib import Path
from typing import Annotated

import typer

from whyfit.cli import options
from whyfit.core.errors import WhyfitError
from whyfit.core.files import write_atomically
from whyfit.core.kinds import Device

# The script may take this long to reach `fit`. Its training has no limit here.
SECONDS_TO_REACH_FIT = 600


def trace(
    words: options.Words = None,
    runs: Annotated[int, typer.Option(min=1, max=1000, help="How many seeds to train from.")] = 10,
    format_: options.Format = options.PlainFormat.TEXT,
    out: Annotated[Path | None, typer.Option(help="Keep the features, one row a run, as .parquet or .csv.")] = None,
    module: options.Module = None,
    fit: options.Fit = 1,
    metric: options.ScoreMetric = None,
    seed: options.Seed = 0,
    device: options.OnDevice = Device.AUTO,
    verbose: options.Verbose = False,
) -> None:
    """Train a script's program in full from several seeds, and print the scores."""
    from whyfit.core.runs import Request
    from whyfit.runtime.looping import Looping
    from whyfit.runtime.messages import Options

    program = options.program_of(words, module, fit)
    if out and out.suffix not in (".parquet", ".csv"):
        raise WhyfitError(f"--out takes a name that ends in .parquet or .csv, not {out.name}")
    with (
        options.trainer(program, verbose) as worker,
        options.progress(verbose) as progress,
        worker.claim(device) as gpu,
    ):
        progress("Running the script")
        deadline = None if isinstance(worker, Looping) else time.monotonic() + SECONDS_TO_REACH_FIT
        with worker.open(program, Options(seed=seed, metric=metric), gpu, deadline) as session:
            progress(f"Training {runs} runs")
            facts, done = session.facts, session.train(Request(tuple(range(seed * runs, (seed + 1) * runs))))
    if out:
        from whyfit.diagnosis.features.extract import features_of
        from whyfit.diagnosis.features.structure import structure_features
        from whyfit.lab.tables.parquet import versioned, write_table

        features = features_of(done, structure_features(facts)).drop("mutant")
        if out.suffix == ".csv":
            write_atomically(out, versioned("features", features).write_csv())
        else:
            write_table(out.parent, out.stem, features, ["seed"])
    name, scores = facts.task.metric.value, [run.score for run in done]
    if format_ is options.PlainFormat.JSON:
        details = {"trivial": done[0].trivial, "on": facts.scored_on, "loop": done[0].loop.value}
        print(json.dumps({"schema_version": 1, "metric": name, "scores": scores, **details}, indent=2))
    else:
        print(f"{name}: mean {sum(scores) / runs:.3f} over {runs} runs (trivial {done[0].trivial:.3f})")
        print(" ".join(f"{score:.3f}" for score in scores))
