"""Write the figures of the README and the docs from reports/release: `python -m tasks.figures`.

A passage between `<!-- figures: NAME -->` and `<!-- end -->` comes from the macro NAME in templates/figures.md.
"""

import json
import re
from pathlib import Path

import polars as pl
from jinja2 import Environment, StrictUndefined

from tasks.layout import RELEASE
from whyfit.core.files import write_atomically

_PASSAGE = re.compile(r"(<!-- figures: (\w+) -->\n).*?(^ *<!-- end -->)", re.DOTALL | re.MULTILINE)
_TEMPLATE = Path(__file__).parent / "templates/figures.md"


def outdated(root: Path) -> dict[Path, str]:
    """The pages whose figures are not those of the release, each with the text that it should have."""
    reports = root / RELEASE.reports
    scores = pl.read_csv(reports / "scores.csv")
    figures = {
        "model": json.loads((reports / "classifiers.json").read_text()),
        "by_type": pl.read_csv(reports / "by_type.csv").to_dicts(),
        "table5": pl.read_csv(reports / "table5.csv").to_dicts(),
        "scores": {(row["suite"], row["method"]): row for row in scores.to_dicts()},
        "graphs": json.loads((reports / "neutrality.json").read_text())["graphs"],
        "mining": json.loads((reports / "mining.json").read_text()),
    }
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    macros = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"), figures).module

    def written(passage: re.Match[str]) -> str:
        return f"{passage[1]}{getattr(macros, passage[2])().strip()}\n{passage[3]}"

    pages = {path: path.read_text(encoding="utf-8") for path in (root / "README.md", *sorted(root.glob("docs/*.md")))}
    return {path: new for path, old in pages.items() if (new := _PASSAGE.sub(written, old)) != old}


if __name__ == "__main__":
    for page, text in outdated(Path()).items():
        write_atomically(page, text)
        print(f"rewrote {page}")
