"""From the methods' answers to the figures of each suite."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
import scipy.stats

from tasks import metrics
from tasks.cases import Case
from whyfit.diagnosis.entry import WITHOUT_CLASSIFIER
from whyfit.lab.methods.table import SEARCHING

COLUMNS = ("recall", "precision", "f3", "detected", "diagnosed", "located", "repaired", "false_alarms")
OURS = "whyfit"
# A small budget, in trials.
FEW_TRIALS = 3


def per_case(results: pl.DataFrame, cases: Sequence[Case], found: Mapping[str, list[list[str]]]) -> pl.DataFrame:
    """One row a suite, method and case. `found` are the alternatives of our own search, by case.

    The published outputs are rescored on the same cases, as methods whose names end in `(published)`.
    """
    rows = []
    for case in (each for each in cases if each.faults):
        own = results.filter(benchmark=case.benchmark, case=case.folder.name, seed=0)
        alarms = {row["method"]: bool(row["codes"]) for row in own.filter(version="fixed").iter_rows(named=True)}
        suites = {case.benchmark: [case.codes]}
        if case.benchmark == "study22":
            suites["study22-alternatives"] = [case.codes, *case.alternatives]
        if case.name in found:
            suites["neutrality"] = [case.codes, *found[case.name]]
        answers = [_ours(case, row, alarms.get(row["method"])) for row in own.filter(version="faulty").to_dicts()]
        for (suite, truths), answer in itertools.product(suites.items(), [*answers, *_published(case)]):
            said = answer["said"]
            row = {"case": case.name, **answer, "said": None}
            if said is not None:
                codes = [code for code, _ in said]
                row |= metrics.by_type(codes, truths)._asdict()
                row = {"detected": bool(codes), "diagnosed": row["recall"] > 0, **row}
                row |= {f"layer_{k}": v for k, v in metrics.by_type_and_layer(said, case.faults)._asdict().items()}
            if answer["method"] not in SEARCHING:
                rows.append({"suite": f"{suite}-all", **row})
            if own["reproduces"][0]:
                rows.append({"suite": suite, **row})
    return pl.DataFrame(rows, infer_schema_length=None).drop("said")


def summary(rows: pl.DataFrame) -> pl.DataFrame:
    """The columns of scores.csv."""
    means = (pl.col(name).cast(pl.Float64).mean().round(3) for name in COLUMNS)
    by_method = rows.group_by("suite", "method", maintain_order=True)
    return by_method.agg(pl.len().alias("cases"), *means, median_seconds=pl.median("seconds").round(1)).sort(
        "suite", maintain_order=True
    )


def comparisons(rows: pl.DataFrame) -> pl.DataFrame:
    """Each method's F3 with a 95% bootstrap interval, by type and layer, and the Wilcoxon test against ours."""
    table = []
    for (suite, method), own in rows.drop_nulls("f3").group_by("suite", "method", maintain_order=True):
        f3 = own["f3"].to_numpy()
        means = np.random.default_rng(0).choice(f3, (5000, len(f3))).mean(axis=1)
        ours = (
            own.select("case")
            .join(rows.filter(suite=suite, method=OURS), "case", maintain_order="left")["f3"]
            .to_numpy()
        )
        p_value = float(scipy.stats.wilcoxon(ours, f3, method="approx").pvalue) if (ours != f3).any() else None
        low, high = np.quantile(means, [0.025, 0.975])
        layered = own.select(pl.selectors.starts_with("layer_").mean()).row(0, named=True)
        table.append({"suite": suite, "method": method, "f3_low": low, "f3_high": high, **layered, "p_value": p_value})
    return pl.DataFrame(table, infer_schema_length=None)


def searches(results: pl.DataFrame) -> pl.DataFrame:
    """The columns of searches.csv: what a repair costs each method that searches, on the faults that reproduce."""
    column = pl.col
    answers = results.filter("reproduces", column("method").is_in([OURS, *SEARCHING]), version="faulty", seed=0)
    of_repairs = column("trials_to_patch", "seconds_to_patch", "changed_lines").filter("repaired")
    figures = answers.group_by("method", suite="benchmark").agg(
        cases=pl.len(),
        repaired=pl.mean("repaired"),
        repaired_in_few_trials=(column("repaired") & (column("trials_to_patch") <= FEW_TRIALS)).fill_null(False).mean(),
        median_trials=pl.median("trials"),
    )
    medians = answers.group_by("method", suite="benchmark").agg(of_repairs.median().name.prefix("median_"))
    table = figures.join(medians, ["suite", "method"]).with_columns(pl.selectors.float().round(3))
    return table.select("suite", pl.exclude("suite")).sort("suite", "method")


def savings(results: pl.DataFrame) -> dict[str, dict[str, float]]:
    """The learnt order's cost over the fixed order's, on the cases that both repair: its median, and in total."""
    repairs = results.filter("reproduces", "repaired", seed=0)
    pairs = repairs.filter(method=OURS).join(repairs.filter(method=WITHOUT_CLASSIFIER.name), ["benchmark", "case"])
    ratios = {}
    for name in ("trials_to_patch", "trials", "seconds_to_patch", "seconds"):
        learnt, fixed = pl.col(name), pl.col(f"{name}_right")
        both = pairs.filter(learnt > 0, fixed > 0)
        figures = both.select(cases=pl.len(), median=(learnt / fixed).median(), total=learnt.sum() / fixed.sum())
        ratios[name] = figures.row(0, named=True)
    return ratios


def stability(results: pl.DataFrame) -> pl.DataFrame:
    """Our answer from each seed, for the cases that had several."""
    answers = results.filter(method=OURS, version="faulty").sort("benchmark", "case", "seed")
    said = pl.col("codes").list.sort().list.join(" ")
    by_case = answers.group_by("benchmark", "case", maintain_order=True).agg(answers=said, same=said.n_unique() == 1)
    return by_case.filter(pl.col("answers").list.len() > 1)


def _ours(case: Case, row: dict[str, Any], alarm: bool | None) -> dict[str, Any]:
    return {
        "method": row["method"],
        "said": [(code, [] if at is None else [at]) for code, at in zip(row["codes"], row["layers"], strict=True)],
        "located": metrics.is_located(row["codes"], row["lines"], case.faults),
        "repaired": row["repaired"],
        "false_alarms": alarm,
        "seconds": row["seconds"],
    }


def _published(case: Case) -> Iterator[dict[str, Any]]:
    for tool, result in case.published.items():
        said = metrics.parse_output(result["output"]) if "output" in result else None
        flags: dict[str, bool] = {
            name: bool(result[name]) for name in ("detected", "diagnosed", "located") if name in result
        }
        yield {"method": f"{tool} (published)", "said": said, **flags}
