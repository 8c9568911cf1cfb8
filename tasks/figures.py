"""Write the figures of the README and the docs from reports/release: `python -m tasks.figures`.

A passage between `<!-- figures: NAME -->` and `<!-- end -->` comes from the macro NAME in templates/figures.md.
"""

import json
import re
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import Environment, StrictUndefined

from tasks.layout import RELEASE
from tasks.scores import savings, stability
from whyfit.core.files import write_atomically
from whyfit.lab.tables.parquet import read_table

_PASSAGE = re.compile(r"(<!-- figures: (\w+) -->\n).*?(^ *<!-- end -->)", re.DOTALL | re.MULTILINE)
_TEMPLATE = Path(__file__).parent / "templates/figures.md"


def outdated(root: Path) -> dict[Path, str]:
    """The pages whose figures are not those of the release, each with the text that it should have."""
    reports = root / RELEASE.reports
    results = read_table(reports, "results")
    figures = {
        "model": json.loads((reports / "classifiers.json").read_text()),
        "by_type": pl.read_csv(reports / "by_type.csv").to_dicts(),
        "table5": pl.read_csv(reports / "table5.csv").to_dicts(),
        "scores": _by_suite_and_method(reports / "scores.csv"),
        "searches": _by_suite_and_method(reports / "searches.csv"),
        "savings": savings(results),
        "same_from_each_seed": stability(results)["same"].to_list(),
        "graphs": json.loads((reports / "neutrality.json").read_text())["graphs"],
        "mining": json.loads((reports / "mining.json").read_text()),
    }
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    macros = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"), figures).module

    def written(passage: re.Match[str]) -> str:
        return f"{passage[1]}{getattr(macros, passage[2])().strip()}\n{passage[3]}"

    pages = {path: path.read_text(encoding="utf-8") for path in (root / "README.md", *sorted(root.glob("docs/*.md")))}
    return {path: new for path, old in pages.items() if (new := _PASSAGE.sub(written, old)) != old}


def _by_suite_and_method(path: Path) -> dict[tuple[str, str], dict[str, Any]]:
    return {(row["suite"], row["method"]): row for row in pl.read_csv(path).to_dicts()}


if __name__ == "__main__":
    for page, text in outdated(Path()).items():
        write_atomically(page, text)
        print(f"rewrote {page}")
