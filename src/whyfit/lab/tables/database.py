"""DuckDB over the Parquet tables: build a database file, and query without being able to change anything."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from whyfit.core.errors import WhyfitError
from whyfit.core.files import replacing
from whyfit.lab.tables.parquet import checked_version, lacking, version_of
from whyfit.lab.tables.schema import TABLES, VIEWS

_OFFLINE: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def build_database(folders: Sequence[Path], path: Path) -> None:
    """The new file takes the old one's place at once, so a query that is under way reads the old one to its end."""
    with replacing(path) as temporary:
        try:
            with duckdb.connect(temporary, config=_OFFLINE) as connection:
                _load(connection, folders, "TABLE")
        except duckdb.IOException as error:
            raise OSError(str(error)) from error


@contextmanager
def reading(sources: Sequence[Path]) -> Iterator[duckdb.DuckDBPyConnection]:
    """One database file, or folders of Parquet tables."""
    first = sources[0]
    if not first.exists():
        raise WhyfitError(f"{first} does not exist; expected a DuckDB file or a folder of Parquet tables")
    try:
        with duckdb.connect(":memory:" if first.is_dir() else first, not first.is_dir(), _OFFLINE) as connection:
            if first.is_dir():
                _load(connection, sources, "VIEW")
            else:
                for (name,) in connection.sql("SELECT table_name FROM duckdb_tables()").fetchall():
                    if name in TABLES:
                        _migrate_in_view(connection, name, first)
            yield connection
    except duckdb.Error as error:
        raise WhyfitError(str(error)) from error


def query(connection: duckdb.DuckDBPyConnection, sql: str) -> duckdb.DuckDBPyRelation:
    statements = connection.extract_statements(sql)
    explains_a_write = "ANALY" in sql.upper() and any(each.type == duckdb.StatementType.EXPLAIN for each in statements)
    if len(statements) != 1 or statements[0].type not in _READING or explains_a_write:
        raise WhyfitError("whyfit sql is read-only, and takes one SELECT, DESCRIBE, SHOW or SUMMARIZE statement")
    return connection.sql(sql)


def _load(connection: duckdb.DuckDBPyConnection, folders: Sequence[Path], kind: str) -> None:
    paths = {
        name: path for folder in reversed(folders) for name in TABLES if (path := folder / f"{name}.parquet").is_file()
    }
    if not paths:
        raise WhyfitError(f"{folders[0]} holds no table of whyfit; `dvc repro` builds them")
    for name, path in paths.items():
        try:
            stored = f"read_parquet({_text(str(path))})"
            added = _added_columns(connection, name, stored, path)
            connection.execute(f"CREATE {kind} {name} AS SELECT *{added} FROM {stored}")
        except (duckdb.InvalidInputException, duckdb.BinderException) as error:
            raise WhyfitError(
                f"the table {path} is damaged ({error}); restore it with `dvc checkout` or git"
            ) from error
        comments = [f"COMMENT ON {kind} {name} IS {_text(TABLES[name].about)}"]
        for column in connection.sql(f"FROM {name}").columns:
            if comment := TABLES[name].comment(column):
                comments.append(f"COMMENT ON COLUMN {name}.{_identifier(column)} IS {_text(comment)}")
        connection.execute(";".join(comments))
    for name, view in VIEWS.items():
        if view.needs in paths and (view.needs != "features" or "mutants" in paths):
            connection.execute(f"CREATE VIEW {name} AS {view.query}; COMMENT ON VIEW {name} IS {_text(view.about)}")


def _migrate_in_view(connection: duckdb.DuckDBPyConnection, name: str, path: Path) -> None:
    """The file is read-only, so a temporary view of the same name stands before an older table."""
    ((database,),) = connection.sql("SELECT current_database()").fetchall()
    stored = f"{_identifier(database)}.main.{name}"
    if added := _added_columns(connection, name, stored, path):
        connection.execute(f"CREATE TEMPORARY VIEW {name} AS SELECT *{added} FROM {stored}")


def _added_columns(connection: duckdb.DuckDBPyConnection, name: str, stored: str, path: Path) -> str:
    """What follows `SELECT *` to give a stored table today's columns."""
    ((version,),) = connection.sql(f"SELECT coalesce(max(format_version), {version_of(name)}) FROM {stored}").fetchall()
    present = connection.sql(f"FROM {stored}").columns
    added = lacking(name, checked_version(path, name, version))
    return "".join(f", {_text(value)} AS {column}" for column, value in added.items() if column not in present)


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
