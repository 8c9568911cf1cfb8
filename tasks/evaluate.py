"""Write the metrics, plots and pages of the evaluate stage."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import ChoiceLoader, FileSystemLoader
from matplotlib.figure import Figure

from tasks import scores
from tasks.cases import Case
from tasks.corpus import census
from tasks.defects import report_defects
from tasks.generalisation import Generalisation
from tasks.headlines import headlines
from tasks.layout import CACHE, Layout
from tasks.neutrality import alternative_codes, load_graphs
from tasks.params import Boosting, TrainParams
from whyfit.core.files import write_atomically
from whyfit.core.program import digest_of
from whyfit.diagnosis.classifier.store import load_model
from whyfit.lab.cache import Cache
from whyfit.lab.neutrality.drawing import draw
from whyfit.lab.tables.database import build_database
from whyfit.lab.tables.parquet import FORMAT_VERSION, write_table
from whyfit.reports.html import data_url, templates

_CLASSIFIER_CODE = ("tasks/corpus.py", "tasks/fitting.py", "tasks/generalisation.py", "tasks/order.py")


def evaluate_classifiers(layout: Layout) -> dict[str, Any]:
    """This refits the classifier a dozen times, so its files are kept while the corpus, the model and the code stay."""
    inputs = [layout.models / "model.npz", layout.data / "features.parquet", *map(Path, _CLASSIFIER_CODE)]
    cache = Cache(CACHE / "classifiers", digest_of([hashlib.sha256(path.read_bytes()).hexdigest() for path in inputs]))
    if (files := cache.get("")) is None:
        cache.put("", files := pl.DataFrame([_classifier_files(layout)]))
    for name, content in files.row(0, named=True).items():
        write_atomically(layout.reports / name, content)
    return json.loads(files["classifiers.json"].item())


def _classifier_files(layout: Layout) -> dict[str, str]:
    model = load_model(layout.models / "model.npz")
    provenance = json.loads(model.provenance)
    params, chosen = TrainParams(**provenance["train"]), Boosting(**provenance["chosen"])
    measured = Generalisation(layout.data, layout.models, params, chosen)
    figures = {
        "format_version": FORMAT_VERSION,
        "corpus": census(layout.data),
        "threshold": float(model.boosted.threshold),
        **measured.unseen_subjects(),
        "structure_alone": measured.on_features("st_"),
        "left_out": measured.data_sets_left_out(),
        "order": measured.order(),
        "deepfd": measured.deepfd_on_unseen_subjects(),
    }
    return {
        "classifiers.json": json.dumps(figures, indent=2) + "\n",
        "by_type.csv": measured.by_type().write_csv(),
        "table5.csv": measured.table5().write_csv(),
    }


def report_benchmarks(
    layout: Layout, results: pl.DataFrame, cases: Sequence[Case], detections: pl.DataFrame
) -> tuple[pl.DataFrame, str]:
    """Return the rows of scores.csv, and the plot of time against F3 as a data URL."""
    graphs = load_graphs(layout.reports / "neutrality.json")
    rows = scores.per_case(results, cases, alternative_codes(graphs))
    rows = pl.concat([rows, report_defects(layout, detections)], how="diagonal_relaxed")
    summary = scores.summary(rows)
    write_table(layout.reports, "results", results, ["benchmark", "case", "version", "seed"])
    build_database([layout.data, layout.reports], layout.reports / "whyfit.duckdb")
    write_atomically(layout.reports / "scores.csv", summary.write_csv())
    write_atomically(layout.reports / "searches.csv", scores.searches(results).write_csv())
    ours = {row.pop("suite"): row for row in summary.filter(method=scores.OURS).drop("method").to_dicts()}
    write_atomically(
        layout.reports / "benchmarks.json", json.dumps({"format_version": FORMAT_VERSION, **ours}, indent=2) + "\n"
    )

    environment, plot = templates(), data_url(_time_against_f3(summary))
    assert environment.loader
    environment.loader = ChoiceLoader([FileSystemLoader("tasks/templates"), environment.loader])
    faulty = results.filter(method=scores.OURS, seed=0, version="faulty")
    fixed = results.filter(method=scores.OURS, seed=0, version="fixed").select(
        "benchmark", "case", fixed="before", alarms="codes"
    )
    tested = summary.join(scores.comparisons(rows), ["suite", "method"], "left", maintain_order="left")
    page = environment.get_template("benchmarks.html").render(
        headlines=headlines(tested),
        suites=tested.partition_by("suite", as_dict=True),
        searches=scores.searches(results).to_dicts(),
        few_trials=scores.FEW_TRIALS,
        cases=faulty.join(fixed, ["benchmark", "case"], maintain_order="left").to_dicts(),
        stability=scores.stability(results).to_dicts(),
        graphs={name: (graph, data_url(draw(graph, name))) for name, graph in graphs.items()},
        plot=plot,
        format_version=FORMAT_VERSION,
    )
    write_atomically(layout.reports / "benchmarks.html", page)
    return summary, plot


def _time_against_f3(summary: pl.DataFrame) -> Figure:
    suites = summary.drop_nulls("median_seconds").filter(pl.col("suite").is_in(["study22", "deepfd58"]))
    parts = suites.partition_by("suite", as_dict=True)
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for axes, ((suite,), own) in zip(
        figure.subplots(1, max(1, len(parts)), squeeze=False)[0], parts.items(), strict=False
    ):
        for method, seconds, f3 in own.select("method", "median_seconds", "f3").iter_rows():
            axes.scatter(
                seconds,
                f3,
                label=method,
                marker="*" if method == scores.OURS else "o",
                s=120 if method == scores.OURS else 30,
            )
        axes.set(title=str(suite), xlabel="median seconds", ylabel="F3", ylim=(0, 1.03), xlim=(0, None))
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False, fontsize=8)
    return figure
