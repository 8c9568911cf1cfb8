"""Tables as Parquet files that carry a format version, and have the same bytes for the same rows."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from whyfit.core.errors import WhyfitError
from whyfit.core.files import replacing

# That of the JSON files beside the tables, and of each table that has not changed.
FORMAT_VERSION = 1
# The columns that version 2 of a table has added, each with the value that it has in the rows of version 1.
ADDED_IN_2 = {"subjects": {"framework": "keras"}}


def version_of(name: str) -> int:
    return 2 if name in ADDED_IN_2 else FORMAT_VERSION


def lacking(name: str, version: int) -> Mapping[str, str]:
    """What a reader adds to a table of this version. The stored file stays as it is."""
    return ADDED_IN_2.get(name, {}) if version < 2 else {}


def versioned(name: str, table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(format_version=pl.lit(version_of(name), pl.Int16))


def write_table(folder: Path, name: str, table: pl.DataFrame, key: Sequence[str]) -> None:
    table = versioned(name, table.sort(key, maintain_order=True) if key else table)
    with replacing(folder / f"{name}.parquet") as temporary, temporary.open("wb") as file:
        try:
            table.rechunk().write_parquet(file, compression_level=9)
        except pl.exceptions.ComputeError as error:  # How polars reports a full disk.
            raise OSError(str(error)) from error


def read_table(folder: Path, name: str) -> pl.DataFrame:
    path = folder / f"{name}.parquet"
    if not path.is_file():
        raise WhyfitError(f"the table {path} is missing; `dvc repro` builds it")
    try:
        table = pl.read_parquet(path, glob=False)
        version = checked_version(path, name, table["format_version"].max() or version_of(name))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise WhyfitError(f"the table {path} is damaged ({cause}); restore it with `dvc checkout` or git") from error
    return table.drop("format_version").with_columns(pl.lit(x).alias(key) for key, x in lacking(name, version).items())


def checked_version(path: Path, name: str, version: object) -> int:
    newest = version_of(name)
    if not isinstance(version, int) or version > newest:
        raise WhyfitError(f"{path} has format version {version}, but this whyfit reads up to {newest}; upgrade")
    return version
