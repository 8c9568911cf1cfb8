"""Read the subjects, and store the chains of faults that were planned for them."""

import fnmatch
import re
from collections.abc import Mapping
from pathlib import Path

import polars as pl
from pydantic import TypeAdapter

from tasks.layout import SUBJECTS, Layout
from tasks.params import Params
from whyfit.core.errors import WhyfitError
from whyfit.core.program import Program, read_script
from whyfit.frameworks.keras.capture import datasets
from whyfit.lab.mutation.jobs import Seeding
from whyfit.lab.mutation.plan import Chain
from whyfit.lab.tables.parquet import read_table, write_table

CHAIN: TypeAdapter[Chain] = TypeAdapter(Chain)
# As the other tables call them.
FRAMEWORK_NAMES = {"keras": "keras", "torch": "pytorch"}


def bundle(script: Path, data_folder: Path | None, rows: int | None = None) -> Program:
    """A program that carries its source and its local data sets, so that it can run on any worker."""
    source = read_script(script)
    copies = {name: datasets.read_copy(data_folder, name) for name in datasets.needed_by(source)} if data_folder else {}
    arguments = ("--rows", str(rows)) if rows and b"--rows" in source else ()
    return Program(script.name, {script.name: source}, arguments=arguments, datasets=copies)


def subjects_of(params: Params) -> dict[str, Program]:
    chosen, scripts = params.seed.of(params.profile), sorted(SUBJECTS.glob("*.py"))
    programs: dict[str, Program] = {}
    for pattern in chosen.subjects:
        matching = [script for script in scripts if fnmatch.fnmatchcase(script.stem, pattern)]
        if not matching:
            raise WhyfitError(f"seed.{params.profile}.subjects lists {pattern}, but {SUBJECTS} has no such script")
        programs |= {script.stem: bundle(script, params.data_folder, chosen.rows) for script in matching}
    return dict(sorted(programs.items()))


def store_plans(layout: Layout, programs: Mapping[str, Program], plans: Mapping[str, Seeding]) -> None:
    rows = [
        {
            "subject": name,
            "framework": FRAMEWORK_NAMES[plan.framework],
            "dataset": name.partition("_")[0],
            "architecture": _architecture(plan.layers),
            "task": plan.task,
            "family": _family(name, plan),
            "layers": list(plan.layers),
            "weights": plan.weights,
            "optimizer": plan.optimizer,
            "epochs": plan.epochs,
            "digest": programs[name].digest,
            "chains": [CHAIN.dump_json(chain).decode() for chain in plan.chains],
        }
        for name, plan in plans.items()
    ]
    write_table(layout.data, "plans", pl.DataFrame(rows, schema_overrides={"chains": pl.List(pl.String)}), ["subject"])


def load_chains(layout: Layout, programs: Mapping[str, Program]) -> dict[str, list[Chain]]:
    plans = read_table(layout.data, "plans")
    if dict(plans.select("subject", "digest").iter_rows()) != {name: each.digest for name, each in programs.items()}:
        raise WhyfitError("the subjects or their data changed after the faults were planned; run the seed stage again")
    return {name: list(map(CHAIN.validate_json, chains)) for name, chains in plans["subject", "chains"].iter_rows()}


def _architecture(layers: tuple[str, ...]) -> str:
    kinds = {
        "attention": "Attention|Transformer",
        "embedding": "Embedding",
        "recurrent": "LSTM|GRU|RNN",
        "convolutional": "Conv",
    }
    return next((name for name, pattern in kinds.items() if re.search(pattern, " ".join(layers))), "dense")


def _family(name: str, plan: Seeding) -> str:
    """Subjects with the same data and the same kind of network are near-identical, so they share a fold."""
    return f"{name.partition('_')[0]} {_architecture(plan.layers)} {plan.task}"
