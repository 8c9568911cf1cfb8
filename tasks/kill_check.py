"""Keep the results of kill checks as they come in, and make tables of them."""

import importlib.metadata
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import polars as pl
import polars.selectors as cs

from tasks.layout import CACHE, Layout
from tasks.params import Params
from tasks.seed import CHAIN
from whyfit.core.files import write_atomically
from whyfit.core.program import Program, digest_of
from whyfit.core.signals import MEASURES, SIGNALS, START_MEASURES
from whyfit.diagnosis.significance import KillTest
from whyfit.frameworks.guess import seems_to_loop
from whyfit.lab.cache import Cache, code_digest
from whyfit.lab.mutation.kill import Mutant, Outcome
from whyfit.lab.mutation.plan import Chain
from whyfit.lab.tables.parquet import FORMAT_VERSION, read_table, write_table
from whyfit.runtime.devices import resolve
from whyfit.runtime.messages import Platform

TRAINING_CODE = (
    *("core", "source", "runtime", "frameworks", "faults", "lab/mutation"),
    *("diagnosis/features/structure.py", "diagnosis/significance.py", "diagnosis/workers.py"),
)
# A subject is healthy if each of its runs beats the trivial score by this much.
HEALTHY_MARGIN = 0.1

_TEXTS, _NUMBER = pl.List(pl.String), pl.Float32
_MUTANT = {
    **dict.fromkeys(("mutant", "subject", "parent", "outcome"), pl.String),
    "killed": pl.Boolean,
    **dict.fromkeys(("fault_types", "operators", "directions", "edits"), _TEXTS),
    "layers": pl.List(pl.Int16),
    **dict.fromkeys(("drop", "effect", "p_value"), pl.Float64),
    "error": pl.String,
}
_RUN = {
    **{"seed": pl.Int32, "score": pl.Float64, "trivial": pl.Float64, "loop": pl.String, "epochs": pl.Int32},
    **dict.fromkeys(("backend", "device"), pl.String),
}
_START = {f"start_{name}": _NUMBER for name in START_MEASURES}
_TRACE = {"epoch": pl.Int32, "step": pl.Int32, **dict.fromkeys((*SIGNALS, *MEASURES), _NUMBER)}


class Results:
    """One entry of the cache holds the runs of one chain. The empty chain is the subject itself."""

    def __init__(self, params: Params, platform: Platform, programs: Mapping[str, Program]) -> None:
        runs = params.kill_check.of(params.profile)
        self.test = KillTest(runs.runs, runs.batch, params.kill_check.p_value, params.kill_check.effect)
        self.device, self.backend = resolve(params.device, platform.gpus), runs.backend
        code = code_digest(TRAINING_CODE)
        context = {"code": code, "device": self.device, "backend": self.backend, **platform.versions}
        if any(map(seems_to_loop, programs.values())):
            context["torch"] = importlib.metadata.version("torch")
        self._cache = Cache(CACHE / "kill_check", digest_of(context, asdict(self.test), FORMAT_VERSION))
        self._digests = {name: program.digest for name, program in programs.items()}
        self._provenance = {
            "format_version": FORMAT_VERSION,
            **context,
            "profile": params.profile,
            "local_data_sets": params.data_folder is not None,
            "seed": params.seed.model_dump(include={"seed", "lengths", "types", params.profile}),
            "kill_check": asdict(self.test),
        }

    def missing(self, subject: str, chains: Sequence[Chain]) -> list[Chain]:
        return [chain for chain in dict.fromkeys([(), *chains]) if self._get(subject, chain) is None]

    def add(self, subject: str, chains: Sequence[Chain], mutants: Sequence[Sequence[Mutant]]) -> None:
        for chain, made in zip(chains, mutants, strict=True):
            self._cache.put(
                self._key(subject, chain), pl.concat([_rows(subject, each) for each in made], how="diagonal")
            )

    def store(self, layout: Layout, chains: Mapping[str, Sequence[Chain]]) -> pl.DataFrame:
        """Write the tables, without the subjects that are not healthy, and return the table of subjects."""
        parts = [self._get(subject, chain) for subject, own in chains.items() for chain in [(), *own]]
        rows = pl.concat([each for each in parts if each is not None], how="diagonal", rechunk=True)
        rows = rows.unique(["mutant", "seed"], keep="first", maintain_order=True)
        originals = rows.filter(pl.col("outcome") == Outcome.ORIGINAL).group_by("subject", maintain_order=True)
        learnt = (pl.col("score") - pl.col("trivial")).min() >= HEALTHY_MARGIN
        scores = originals.agg(pl.mean("score"), pl.first("trivial"), healthy=learnt)
        subjects = read_table(layout.data, "plans").drop("chains").join(scores, "subject")
        rows = rows.filter(pl.col("subject").is_in(subjects.filter("healthy")["subject"].to_list()))
        trained, by_mutant = rows.drop_nulls("seed"), rows.group_by("mutant", maintain_order=True)
        mutants = by_mutant.agg(pl.first(*list(_MUTANT)[1:]), pl.mean("score"), runs=pl.count("seed").cast(pl.Int32))
        signals = trained.select("mutant", "seed", "trace").explode("trace").unnest("trace")
        write_table(layout.data, "subjects", subjects, ["subject"])
        write_table(layout.data, "mutants", mutants, ["subject", "mutant"])
        write_table(layout.data, "runs", trained.select("mutant", *_RUN, *_START), ["mutant", "seed"])
        write_table(layout.data, "signals", signals, ["mutant", "seed", "step"])
        structure = trained.select("mutant", cs.starts_with("st_")).unique("mutant", maintain_order=True)
        write_table(layout.data, "structure", structure, ["mutant"])
        write_atomically(layout.data / "provenance.json", json.dumps(self._provenance, indent=2) + "\n")
        return subjects

    def _get(self, subject: str, chain: Chain) -> pl.DataFrame | None:
        return self._cache.get(self._key(subject, chain))

    def _key(self, subject: str, chain: Chain) -> str:
        return digest_of(self._digests[subject], CHAIN.dump_json(chain).decode())


def kill_rates(layout: Layout) -> pl.DataFrame:
    """By the type of the fault that was added last."""
    tried = read_table(layout.data, "mutants").filter(pl.col("outcome") != Outcome.ORIGINAL)
    by_type = tried.group_by(fault_type=pl.col("fault_types").list.last())
    return by_type.agg(mutants=pl.len(), killed=pl.sum("killed"), rate=pl.mean("killed").round(2)).sort("fault_type")


def mutant_name(subject: str, faults: Chain) -> str:
    rewrites = [repr(edit.rewrites) for fault in faults for edit in fault.edits]
    return f"{subject}-{digest_of(rewrites)[:10]}" if faults else subject


def _rows(subject: str, mutant: Mutant) -> pl.DataFrame:
    """One row a run; one row without a seed for a mutant that crashed."""
    edits = mutant.edits
    shared: dict[str, Any] = {
        "mutant": mutant_name(subject, mutant.faults),
        "subject": subject,
        "parent": mutant_name(subject, mutant.faults[:-1]) if mutant.faults else None,
        "outcome": mutant.outcome.value,
        "killed": mutant.outcome is Outcome.KILLED,
        "fault_types": [edit.type for edit in edits],
        "operators": [fault.operator for fault in mutant.faults for _ in fault.edits],
        "directions": [edit.direction for edit in edits],
        "edits": [edit.description for edit in edits],
        "layers": [edit.layer for edit in edits],
        "error": mutant.error,
        **(asdict(mutant.comparison) if mutant.comparison else {}),
    }
    runs = [
        {name: getattr(run, name) for name in _RUN}
        | {f"start_{name}": run.start[name] for name in START_MEASURES}
        | {"loop": run.loop.value, "device": run.device and run.device.value}
        for run in mutant.runs
    ]
    table = pl.DataFrame([shared | run for run in runs or [{}]], _MUTANT | _RUN | _START)  # type: ignore[arg-type]
    traces = [pl.DataFrame(dict(run.trace)).select(*_TRACE).cast(_TRACE).to_struct() for run in mutant.runs]  # type: ignore[arg-type]
    table = table.with_columns(pl.Series("trace", traces or [None], pl.List(pl.Struct(_TRACE))))
    return table.with_columns(pl.lit(value, _NUMBER).alias(name) for name, value in mutant.structure.items())
