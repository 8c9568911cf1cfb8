"""What release 0.1.0 wrote can still be opened. The files in stored/ are its own, and are never written anew."""

import json
import lzma
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.promises.surface import HERE, PROGRAMS, answer, broken_keys, frozen, keys_of, printed, run
from whyfit.lab.tables.parquet import read_table

STORED = HERE / "stored"
ROWS = frozen("stored/rows.json")
REPORT = frozen("stored/report.json")
# The budget is wide, so that a busy machine gives the same report.
FOR_THE_REPORT = ("diagnose", "examples/tags.py", "--budget", 600, "--format", "json")
WITH_THE_MODEL = ("diagnose", "healthy.py", "--method", "whyfit-unverified", "--model", STORED / "model.npz")


@pytest.fixture(scope="module", params=["parquet", "duckdb"])
def database(request, tmp_path_factory):
    if request.param == "parquet":
        return STORED
    # A DuckDB file is mostly empty blocks, so it is kept compressed.
    path = tmp_path_factory.mktemp("database") / "whyfit.duckdb"
    path.write_bytes(lzma.decompress((STORED / "whyfit.duckdb.xz").read_bytes()))
    return path


@pytest.mark.parametrize("table", ROWS)
def test_a_table_or_view_is_read_whole(database, table):
    columns, rows = ROWS[table]["columns"], ROWS[table]["rows"]
    read = json.loads(printed("sql", f"SELECT * FROM {table}", "--db", database, "--format", "json"))
    assert [[row[column] for column in columns] for row in read] == rows


def test_the_subjects_of_version_1_are_read_as_keras(database):
    read = json.loads(printed("sql", "SELECT DISTINCT framework FROM subjects", "--db", database, "--format", "json"))
    assert read == [{"framework": "keras"}]
    assert set(read_table(STORED, "subjects")["framework"]) == {"keras"}


@pytest.fixture(scope="module")
def diagnoses():
    with ThreadPoolExecutor(2) as pool:
        yield {
            "report": pool.submit(run, *FOR_THE_REPORT),
            "model": pool.submit(run, *WITH_THE_MODEL, "--format", "json", folder=PROGRAMS),
        }


def test_the_stored_model_answers(diagnoses):
    """It has one split a type, on `st_task_regression`. For a regression it gives bias-init log odds of 2 * 1 + 0.5."""
    findings = answer(diagnoses["model"].result(), 1)["findings"]
    predicted = {each["type"]: each["probability"] for each in findings if each["rule"] is None}
    assert predicted == {"bias-init": pytest.approx(0.9241, abs=1e-4)}


@pytest.fixture(scope="module")
def report(diagnoses):
    return answer(diagnoses["report"].result(), 1)


def test_a_report_has_every_stored_key_with_its_type(report):
    assert broken_keys(keys_of(REPORT), report) == {}


def test_a_report_says_what_the_stored_one_said(report):
    for key in ("schema_version", "verdict", "patch"):
        assert report[key] == REPORT[key], key
    (old,), (new,) = REPORT["findings"], report["findings"]
    for key in ("type", "file", "line"):
        assert new[key] == old[key], key
    assert is_same_rule(old["rule"], new["rule"]), new["rule"]


def is_same_rule(old, new):
    """A rule may have been merged into another. Its name then leads to that one's page, under either title."""
    old_page, new_page = (printed("explain", name).partition("\n") for name in (old, new))
    return old_page[0] == new_page[0] or old_page[2] == new_page[2]
