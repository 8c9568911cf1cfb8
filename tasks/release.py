"""Publish the full profile: its model into the package, its tables and figures under release/."""

import hashlib
import json
import shutil

import polars as pl

from tasks.kill_check import TRAINING_CODE
from tasks.layout import RELEASE, Layout
from tasks.validate import CORPUS
from whyfit.core.errors import WhyfitError
from whyfit.core.files import replacing, write_atomically
from whyfit.diagnosis.classifier.store import SHIPPED, load_model
from whyfit.lab.cache import code_digest
from whyfit.lab.catalogue.entry import GROUPS
from whyfit.lab.catalogue.linking import links_to
from whyfit.lab.tables.parquet import FORMAT_VERSION, read_table, write_table

MAX_MODEL_BYTES, MAX_CORPUS_BYTES = 10_000_000, 40_000_000
REPORTS = (
    "scores.csv",
    "searches.csv",
    "results.parquet",
    "benchmarks.html",
    "neutrality.json",
    "defects.parquet",
    "detections.parquet",
    "defects.html",
    "classifiers.json",
    "by_type.csv",
    "table5.csv",
    "validation.json",
    "mining.json",
)


def release_corpus(source: Layout) -> int:
    """Return its size in bytes. Only the first run of each mutant keeps its signals."""
    if json.loads((source.data / "provenance.json").read_text())["code"] != code_digest(TRAINING_CODE):
        raise WhyfitError(f"{source.data} was trained by other code than this; `dvc repro` brings it up to date")
    for name in (*CORPUS, "repairs"):
        table = read_table(source.data, name)
        write_table(RELEASE.data, name, table.filter(pl.col("seed") == 0) if name == "signals" else table, [])
    release_fixes(source)
    write_atomically(RELEASE.data / "provenance.json", (source.data / "provenance.json").read_bytes())
    size = sum(path.stat().st_size for path in RELEASE.data.iterdir())
    if size > MAX_CORPUS_BYTES:
        raise WhyfitError(f"{RELEASE.data} has {size / 1e6:.0f} MB; expected at most {MAX_CORPUS_BYTES / 1e6:.0f}")
    return size


def release_fixes(source: Layout) -> None:
    """Also the links from the catalogue to them, which go into the package."""
    fixes = read_table(source.data, "fixes")
    write_table(RELEASE.data, "fixes", fixes, [])
    write_atomically(GROUPS, links_to(fixes))


def release_model(source: Layout) -> int:
    """Return its size in bytes. Its card says which file it is, what made it and how well it does."""
    path = source.models / "model.npz"
    card = {
        "format_version": FORMAT_VERSION,
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "provenance": json.loads(load_model(path).provenance),
        "figures": json.loads((source.reports / "classifiers.json").read_text()),
    }
    if (size := path.stat().st_size) > MAX_MODEL_BYTES:
        raise WhyfitError(f"{path} has {size / 1e6:.0f} MB; expected at most {MAX_MODEL_BYTES / 1e6:.0f}")
    write_atomically(SHIPPED, path.read_bytes())
    write_atomically(RELEASE.models / "card.json", json.dumps(card, indent=2) + "\n")
    return size


def release_reports(source: Layout) -> None:
    for name in REPORTS:
        with replacing(RELEASE.reports / name) as temporary:
            shutil.copyfile(source.reports / name, temporary)
