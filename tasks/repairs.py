"""Choose killed mutants, keep their repair searches as they come in, and make the table `repairs` of them."""

import itertools
import json
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl
import polars.selectors as cs

from tasks.expectations import Validator, among, between, holding, refuse
from tasks.kill_check import mutant_name
from tasks.layout import CACHE, Layout
from tasks.params import Params
from tasks.seed import load_chains, subjects_of
from whyfit.core.finding import Strength
from whyfit.core.program import Program, digest_of
from whyfit.faults.table import FAULT_TYPES
from whyfit.frameworks.table import VOCABULARY
from whyfit.lab.cache import Cache, code_digest
from whyfit.lab.mutation.plan import Chain
from whyfit.lab.tables.parquet import read_table, write_table
from whyfit.source.patcher import render
from whyfit.source.sources import Sources

_DIAGNOSIS = ("allowance", "investigation", "scored", "search", "settings", "suspects", "trials", "workers")
REPAIR_CODE = (
    *("core", "source", "runtime", "frameworks", "faults", "checks", "lab/repairs"),
    *("diagnosis/classifier", "diagnosis/features", *(f"diagnosis/{name}.py" for name in _DIAGNOSIS)),
)
KEY = ("mutant", "trial", "edit")
# A search trains a mutant a dozen times, so one with more steps than this is left out.
MAX_STEPS = 1000
# Above this score there is too little to gain, and the search tries no guess.
MAX_SCORE = 0.85
# A trial of a `fit` takes so many times as long as one of a loop, and so its mutants are drawn that much less often.
COST_OF_A_FIT = 3
_ROW: dict[str, Any] = {
    "trial": pl.Int16,
    **dict.fromkeys(("edit", "rule", "type", "direction", "evidence"), pl.String),
    "rank": pl.Int16,
    "earlier_types": pl.List(pl.String),
    **dict.fromkeys(("before", "after", "gain"), pl.Float64),
    "kept": pl.Boolean,
}


class Repairs:
    def __init__(self, params: Params, layout: Layout) -> None:
        self._layout, subjects = layout, subjects_of(params)
        chains, chosen = load_chains(layout, subjects), _chosen(layout, params.kill_check.of(params.profile).repairs)
        self._programs = {name: _mutant(name, subject, subjects[subject], chains[subject]) for name, subject in chosen}
        provenance = json.loads((layout.data / "provenance.json").read_text())
        platform = {name: value for name, value in provenance.items() if name not in ("seed", "kill_check")}
        self._how = params.device, params.kill_check.of(params.profile).backend
        self._cache = Cache(CACHE / "repairs", digest_of(code_digest(REPAIR_CODE), platform))

    def missing(self) -> dict[str, tuple[Any, ...]]:
        return {name: (x, *self._how) for name, x in self._programs.items() if self._cache.get(x.digest) is None}

    def add(self, mutant: str, rows: Sequence[Mapping[str, Any]]) -> None:
        table = pl.DataFrame(rows, schema_overrides=_ROW) if rows else pl.DataFrame(schema=_ROW)
        self._cache.put(self._programs[mutant].digest, table.cast({cs.starts_with("dy_"): pl.Float32}))

    def store(self) -> pl.DataFrame:
        """Validate and write the table, and return it."""
        parts = [pl.DataFrame(schema={"mutant": pl.String, **_ROW})]
        for name, program in self._programs.items():
            rows = self._cache.get(program.digest)
            assert rows is not None, f"{name} has not been searched"
            parts.append(rows.with_columns(mutant=pl.lit(name)))
        repairs = pl.concat(parts, how="diagonal").unique(KEY, keep="first", maintain_order=True)
        validate_repairs(repairs, read_table(self._layout.data, "mutants"))
        write_table(self._layout.data, "repairs", repairs, KEY)
        return repairs


def validate_repairs(repairs: pl.DataFrame, mutants: pl.DataFrame) -> None:
    conditions = {
        "mutant_is_killed": pl.col("mutant").is_in(mutants.filter("killed")["mutant"].implode()),
        "gain_unless_it_fails": pl.col("gain").is_null() == pl.col("after").is_null(),
        "gain_is_finite": pl.col("gain").fill_null(0).abs() <= 1,
    }
    checked, must_hold = holding(repairs, KEY, conditions)
    expectations = [
        *among("type", FAULT_TYPES),
        *among("evidence", [each.name.lower() for each in Strength]),
        *between("before", -1, 1),
        *must_hold,
    ]
    refuse("the table of repairs", Validator().failures("repairs", checked, KEY, expectations))


def _chosen(layout: Layout, count: int) -> list[tuple[str, str]]:
    """Mutants with their subjects, drawn by a hash. Raising `count` keeps the earlier ones."""
    structure = read_table(layout.data, "structure").select("mutant", "st_steps", "st_loop")
    killed = read_table(layout.data, "mutants").filter("killed").join(structure, "mutant")
    suited = killed.filter(10 ** pl.col("st_steps") <= MAX_STEPS, pl.col("score") <= MAX_SCORE)

    def turn(row: tuple[str, str, float]) -> int:
        name, _, is_loop = row
        return int(digest_of(name), 16) * (1 if is_loop else COST_OF_A_FIT)

    return [row[:2] for row in sorted(suited.select("mutant", "subject", "st_loop").rows(), key=turn)[:count]]


def _mutant(name: str, subject: str, program: Program, chains: Sequence[Chain]) -> Program:
    """Its faults are those of one chain, without any that survived."""
    parts = (x for chain in chains for size in range(len(chain)) for x in itertools.combinations(chain, size + 1))
    faults = next(each for each in parts if mutant_name(subject, each) == name)
    rewrites = [rewrite for fault in faults for edit in fault.edits for rewrite in edit.rewrites]
    return program.with_files(render(Sources(program.files, VOCABULARY), rewrites))
