import json
from typing import Annotated, Any

import typer

from whyfit.cli import options
from whyfit.core.kinds import Device
from whyfit.reports.terminal import harmless


def mutate(
    words: options.Words = None,
    mutants: Annotated[int, typer.Option(min=1, help="How many single faults to seed.")] = 20,
    runs: Annotated[int, typer.Option(min=2, help="Runs of each at most.")] = 10,
    format_: options.Format = options.PlainFormat.TEXT,
    module: options.Module = None,
    fit: options.Fit = 1,
    seed: options.Seed = 0,
    device: options.OnDevice = Device.AUTO,
    verbose: options.Verbose = False,
) -> None:
    """Seed faults into a healthy script, and report the share that its held-out data exposes."""
    program = options.program_of(words, module, fit)
    rows: list[dict[str, Any]] = []
    with (
        options.trainer(program, verbose) as worker,
        options.progress(verbose) as progress,
        worker.claim(device) as gpu,
    ):
        from whyfit.diagnosis.significance import KillTest
        from whyfit.faults.table import FAULT_TYPES
        from whyfit.lab.mutation.kill import KillChecker
        from whyfit.lab.mutation.plan import Mix, plan_chains

        progress("Training the program as it is")
        with KillChecker(worker, program, KillTest(runs, min(runs, 5)), gpu) as checker:
            chains = plan_chains(checker.captured, str(seed), mutants, Mix(dict.fromkeys(FAULT_TYPES, 1.0)))
            for done, chain in enumerate(chains, 1):
                progress(f"Mutant {done} of {len(chains)}")
                (mutant,) = checker.check(chain[:1])
                types, edits = [x.type for x in mutant.edits], [x.description for x in mutant.edits]
                score = mutant.score if mutant.runs else None
                rows.append({"outcome": mutant.outcome.value, "fault_types": types, "edits": edits, "score": score})
    killed, ran = (
        sum(row["outcome"] in kinds for row in rows) for kinds in (["killed"], ["killed", "harmless", "survived"])
    )
    if format_ is options.PlainFormat.JSON:
        summary = {
            "schema_version": 1,
            "score": checker.original.score,
            "mutation_score": killed / ran if ran else None,
        }
        print(json.dumps({**summary, "mutants": rows}, indent=2))
        return
    print(
        f"Mutation score: {killed} of {ran} killed ({killed / max(ran, 1):.0%}). "
        f"The script scores {checker.original.score:.3f}."
    )
    for row in sorted(rows, key=lambda row: str(row["outcome"])):
        shown = "" if row["score"] is None else f"{row['score']:.3f}"
        print(harmless(f"  {row['outcome']:8} {shown:>6}  {'; '.join(row['edits'])}"))
