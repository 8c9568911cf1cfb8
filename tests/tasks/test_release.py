"""What is committed of a release agrees with itself."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tasks.figures import outdated
from tasks.release import MAX_CORPUS_BYTES
from tasks.repairs import validate_repairs
from whyfit.core.errors import WhyfitError
from whyfit.diagnosis.classifier.store import SHIPPED
from whyfit.lab.tables.parquet import read_table

ROOT = Path(__file__).parents[2]
DATA = ROOT / "data/release"


def test_the_figures_of_the_docs_are_those_of_the_release():
    assert list(outdated(ROOT)) == [], "run: make figures"


def test_a_figure_that_was_edited_is_written_again(tmp_path):
    shutil.copytree(ROOT / "reports/release", tmp_path / "reports/release")
    right = (ROOT / "README.md").read_text(encoding="utf-8")
    (tmp_path / "README.md").write_text(right.replace("macro F1 of 0.", "macro F1 of 1."), encoding="utf-8")
    assert outdated(tmp_path) == {tmp_path / "README.md": right}


def test_the_card_is_that_of_the_shipped_model_and_the_released_corpus():
    card = json.loads((ROOT / "models/release/card.json").read_text())
    assert card["sha256"] == hashlib.sha256(SHIPPED.read_bytes()).hexdigest()
    assert card["provenance"]["code"] == json.loads((DATA / "provenance.json").read_text())["code"]
    assert card["figures"] == json.loads((ROOT / "reports/release/classifiers.json").read_text())
    assert sum(each.stat().st_size for each in DATA.iterdir()) <= MAX_CORPUS_BYTES


def test_the_repairs_are_those_of_killed_mutants():
    repairs, mutants = read_table(DATA, "repairs"), read_table(DATA, "mutants")
    validate_repairs(repairs, mutants)
    with pytest.raises(WhyfitError, match="mutant_is_killed"):
        validate_repairs(repairs, mutants.head(1000))


def test_dvc_finds_the_release_as_it_was_recorded(tmp_path):
    for name in ("release", "data/release", "reports/release", "models/release"):
        shutil.copytree(ROOT / name, tmp_path / name)
    dvc = sys.executable, "-m", "dvc"
    (tmp_path / ".dvc").mkdir()
    shutil.copy(ROOT / ".dvc/config", tmp_path / ".dvc")
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    status = subprocess.run([*dvc, "status", "--json"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(status.stdout.splitlines()[-1]) == {}, "run: dvc commit --force release/dvc.yaml"
