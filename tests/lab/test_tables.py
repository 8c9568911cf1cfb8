import json
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from whyfit.core.errors import WhyfitError
from whyfit.lab.tables import database
from whyfit.lab.tables.parquet import read_table, write_table
from whyfit.lab.tables.schema import TABLES, VIEWS

ROOT = Path(__file__).parents[2]
RELEASE = [ROOT / "data/release", ROOT / "reports/release"]
PAGE = (ROOT / "docs/tables.md").read_text()


def subjects(folder, *names):
    write_table(folder, "subjects", pl.DataFrame({"subject": names}), ["subject"])


def test_the_example_queries_of_the_docs_return_rows():
    queries = re.findall(r"```sql\n(.*?)```", PAGE, re.S)
    assert len(queries) == 12
    with database.reading(RELEASE) as connection:
        for query in queries:
            assert database.query(connection, query).fetchall(), query


def test_every_column_has_a_comment_and_is_in_the_docs(tmp_path):
    database.build_database(RELEASE, tmp_path / "all.duckdb")
    with database.reading([tmp_path / "all.duckdb"]) as connection:
        bare = (
            "FROM duckdb_columns() JOIN duckdb_tables() t USING (table_name) SELECT "
            "column_name WHERE duckdb_columns.comment IS NULL"
        )
        assert connection.sql(bare).fetchall() == []
    assert all(f"`{name}`" in PAGE for name in (*TABLES, *VIEWS))
    assert all(f"`{column}`" in PAGE for name, table in TABLES.items() if name != "signals" for column in table.columns)


def test_the_command_reads_the_released_corpus_when_nothing_is_built(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/release").symlink_to(RELEASE[0])

    def sql(query, format_):
        command = [sys.executable, "-m", "whyfit", "sql", query, "--format", format_]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert json.loads(sql("SELECT count(*) AS killed FROM mutants WHERE killed", "json"))[0]["killed"] >= 4000
    assert sql("SELECT 'a,b' AS x, NULL AS y", "csv") == 'x,y\n"a,b",\n'
    assert "[red]\ufffd" in sql("SELECT '[red]' || chr(27)", "table")


@pytest.mark.parametrize(
    "query",
    ["DROP VIEW subjects", "COPY subjects TO 'x.csv'", "SELECT 1; SELECT 2", "EXPLAIN ANALYZE COPY subjects TO 'x'"],
)
def test_queries_cannot_write(tmp_path, monkeypatch, query):
    monkeypatch.chdir(tmp_path)
    subjects(tmp_path, "a")
    with pytest.raises(WhyfitError, match="read-only"), database.reading([tmp_path]) as connection:
        database.query(connection, query)


def test_a_query_and_a_rebuild_do_not_disturb_each_other(tmp_path):
    subjects(tmp_path, "old")
    path = tmp_path / "it's.duckdb"
    database.build_database([tmp_path], path)
    with database.reading([path]) as connection:
        subjects(tmp_path, "new")
        database.build_database([tmp_path], path)
        assert connection.sql("SELECT subject FROM subjects").fetchall() == [("old",)]
    with database.reading([path]) as connection:
        assert connection.sql("SELECT subject FROM subjects").fetchall() == [("new",)]


@pytest.mark.parametrize(("damage", "cause"), [("cut", "damaged"), ("newer", "format version 3")])
def test_a_damaged_or_newer_table(tmp_path, damage, cause):
    path = tmp_path / "subjects.parquet"
    pl.DataFrame({"subject": ["a"], "format_version": [3]}).write_parquet(path)
    if damage == "cut":
        path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(WhyfitError, match=cause):
        read_table(tmp_path, "subjects")
    with pytest.raises(WhyfitError, match=cause), database.reading([tmp_path]):
        pass


def test_a_full_disk_loses_nothing(tmp_path):
    subjects(tmp_path, "kept")
    script = f"""
import pathlib, resource, signal, polars as pl
from whyfit.core.errors import WhyfitError
from whyfit.lab.tables.parquet import write_table
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    write_table(pathlib.Path({str(tmp_path)!r}), "subjects", pl.DataFrame({{"subject": range(10**5)}}), [])
except WhyfitError as error:
    print(error)
"""
    assert "cannot write" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert [path.name for path in tmp_path.iterdir()] == ["subjects.parquet"]
    assert read_table(tmp_path, "subjects")["subject"].to_list() == ["kept"]
