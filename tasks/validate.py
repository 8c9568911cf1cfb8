"""Great Expectations suites for the corpus: schema, ranges, NaN, keys and labels."""

import json
from pathlib import Path
from typing import Any

import great_expectations.expectations as expect
import polars as pl

from tasks.expectations import Validator, among, between, holding, refuse
from whyfit.core.files import write_atomically
from whyfit.core.runs import Loop
from whyfit.core.signals import SIGNALS
from whyfit.diagnosis.features.extract import DEEPFD_FEATURES, LIMIT
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.mutation.kill import HARMLESS_DROP, Outcome
from whyfit.lab.tables.parquet import FORMAT_VERSION, read_table
from whyfit.lab.tables.schema import TABLES

CORPUS = ("subjects", "mutants", "runs", "signals", "features")
_KEYS = {"subjects": ["subject"], "mutants": ["mutant"], "signals": ["mutant", "seed", "step"]}


def validate(data: Path, report: Path) -> dict[str, int]:
    """Write the report and return each table's number of expectations; or raise, naming the columns and rows."""
    tables = {name: read_table(data, name) for name in CORPUS}
    validator = Validator()
    # The other suites read the columns, so those are checked first.
    failures = [x for name in tables for x in validator.failures(name, tables[name].head(0), _key(name), _schema(name))]
    counts = {}
    if not failures:
        for name, (table, expectations) in _suites(tables).items():
            failures += validator.failures(name, table, _key(name), expectations)
            counts[name] = len(expectations) + len(_schema(name))
    refuse(f"the corpus in {data}", failures)
    summary = {"format_version": FORMAT_VERSION, "expectations": counts, "failures": []}
    write_atomically(report, json.dumps(summary, indent=2) + "\n")
    return counts


def _schema(name: str) -> list[Any]:
    columns = [each for each in TABLES[name].columns if not each.endswith("*") and each not in TABLES[name].added]
    columns += DEEPFD_FEATURES if name == "features" else ()
    return [expect.ExpectTableColumnsToMatchSet(column_set=columns, exact_match=False)]


def _suites(tables: dict[str, pl.DataFrame]) -> dict[str, tuple[pl.DataFrame, list[Any]]]:
    """Each table with its expectations."""
    subjects, mutants, runs, _, features = tables.values()
    column, outcome, run = pl.col, pl.col("outcome"), pl.struct("mutant", "seed")
    types, subject_score = (
        column("fault_types"),
        column("subject").replace_strict(dict(subjects["subject", "score"].rows()), default=None),
    )

    def runs_of(table: pl.DataFrame) -> pl.Series:
        return table.select(run).to_series().implode()

    conditions: dict[str, dict[str, pl.Expr]] = {
        "subjects": {},
        "mutants": {
            "subject_exists": column("subject").is_in(subjects["subject"].implode()),
            "parent_exists": (outcome == Outcome.ORIGINAL) | column("parent").is_in(mutants["mutant"].implode()),
            "killed_agrees_with_outcome": column("killed") == (outcome == Outcome.KILLED),
            "killed_is_worse": ~column("killed") | (column("drop") > 0),
            "fault_types_are_known": types.list.set_difference(list(FAULT_TYPES)).list.len() == 0,
            "fault_types_only_with_edits": (types.list.len() == 0) == (outcome == Outcome.ORIGINAL),
            "harmless_is_close": (outcome != Outcome.HARMLESS)
            | ((column("score") - subject_score).abs() <= HARMLESS_DROP + 1e-9),
            "has_runs_unless_crashed": column("mutant").is_in(runs["mutant"].implode()) == (outcome != Outcome.CRASHED),
        },
        "runs": {
            "mutant_exists": column("mutant").is_in(mutants["mutant"].implode()),
            "has_features": run.is_in(runs_of(features)),
        },
        "signals": {"run_exists": run.is_in(runs_of(runs))},
        "features": {"run_exists": run.is_in(runs_of(runs))},
    }
    measured = [name for name in features.columns if name.startswith(("ft_", "dy_", "st_"))]
    expectations = {
        "subjects": [*between("score", -1, 1), *between("trivial", 0, 1), *among("framework", ("keras", "pytorch"))],
        "mutants": [
            *among("outcome", Outcome),
            expect.ExpectColumnValuesToBeBetween(column="p_value", min_value=0, max_value=1),
        ],
        "runs": [*between("score", -1, 1), *between("epochs", 1, 10**7), *among("loop", Loop)],
        # The two losses may be NaN: that is a symptom.
        "signals": [
            x
            for name in SIGNALS
            if name not in ("loss", "loss_val")
            for x in between(name, 0, 1 if name.startswith("acc") else 10**9)
        ],
        "features": [each for name in measured for each in between(name, -2 * LIMIT**2, 2 * LIMIT**2)],
    }
    suites = {}
    for name, table in tables.items():
        checked, must_hold = holding(table, _key(name), conditions[name])
        suites[name] = checked, [expect.ExpectTableRowCountToBeBetween(min_value=1), *must_hold, *expectations[name]]
    return suites


def _key(name: str) -> list[str]:
    return _KEYS.get(name, ["mutant", "seed"])
