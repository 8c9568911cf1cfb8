import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whyfit.cli import options
from whyfit.cli.output import Format, deliver, require_page
from whyfit.cli.streams import warn
from whyfit.core.errors import WhyfitError
from whyfit.core.kinds import Device
from whyfit.core.report import Report, Verdict
from whyfit.diagnosis.settings import Settings

if TYPE_CHECKING:
    from whyfit.diagnosis.entry import Method

# The methods that read an option.
_ONLY_FOR = {"--min-gain": ("whyfit", "optuna"), "--model": ("whyfit", "deepfd")}


def diagnose(
    words: options.Words = None,
    format_: Annotated[Format, typer.Option("--format")] = Format.TEXT,
    html: options.Html = None,
    fix: Annotated[bool, typer.Option("--fix", help="Apply the patch.")] = False,
    budget: options.Budget = Settings.budget,
    method: Annotated[str, typer.Option(help="whyfit, whyfit-unverified, deepfd, or a peer's name.")] = "whyfit",
    module: options.Module = None,
    fit: options.Fit = 1,
    cell: options.Cell = None,
    metric: options.ScoreMetric = None,
    score: options.Score = None,
    lower_is_better: options.LowerIsBetter = False,
    min_gain: Annotated[
        float, typer.Option(min=0.001, max=1, help="The least gain that is a fault.")
    ] = Settings.min_gain,
    seed: options.Seed = 0,
    device: options.OnDevice = Device.AUTO,
    model: Annotated[Path | None, typer.Option(help="A model.npz from the pipeline, for the shipped one.")] = None,
    verbose: options.Verbose = False,
) -> int:
    """Name the fault, its line and a patch. This executes the script, and is no sandbox."""
    started = time.monotonic()
    from whyfit.diagnosis.workers import Workers

    if html:
        require_page(html)
    try:
        figure = options.figure_of(score, lower_is_better)
        program = options.up_to_cell(options.program_of(words, module, fit), cell)
        with closing(Workers(verbose)) as workers, options.progress(verbose) as progress:
            workers.for_watching(program)
            from whyfit.diagnosis import entry  # While that worker imports its framework.

            settings = Settings(budget, seed, metric, device, min_gain, model, progress=progress, figure=figure)
            report = entry.diagnose(
                program, settings, workers, entry.WHYFIT if method == "whyfit" else _method(method), started
            )
    except WhyfitError as error:
        report = Report(Verdict.ERROR, module or (words or [""])[0], method, str(error))
    if report.verdict is not Verdict.ERROR:
        given = {"--fit": fit > 1, "--metric": metric, "--min-gain": min_gain != Settings.min_gain, "--model": model}
        _warn_of_idle(report, [name for name, value in (given | {"--device": device is Device.GPU}).items() if value])
    return deliver(report, format_, html, fix)


def _method(name: str) -> "Method":
    from whyfit.lab.methods.table import METHODS

    if name not in METHODS:
        raise WhyfitError(f"{name} is no method; expected one of {', '.join(METHODS)}")
    return METHODS[name]


def _warn_of_idle(report: Report, training_options: list[str]) -> None:
    for name in training_options:
        if not report.score:
            warn(f"{name} does not apply, since nothing was retrained")
        elif name in _ONLY_FOR and not report.method.startswith(_ONLY_FOR[name]):
            warn(f"{name} does not apply to the method {report.method}")
