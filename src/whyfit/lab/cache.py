"""Finished work, stored under a hash of its inputs, the code that did it and the platform that it ran on."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from whyfit.core.files import replacing
from whyfit.core.program import digest_of


def code_digest(parts: Sequence[str]) -> str:
    """A hash of the Python files of packages and modules of the library, which are named relative to it."""
    root = Path(__file__).parents[1]
    assert all((root / part).exists() for part in parts), parts
    paths = [each for part in parts for each in (root / part, *sorted((root / part).rglob("*.py"))) if each.is_file()]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


@dataclass(frozen=True)
class Cache:
    """`context` is a hash of what all entries have in common."""

    folder: Path
    context: str

    def get(self, key: str) -> pl.DataFrame | None:
        """None for an entry that is missing or damaged: it is simply made again."""
        try:
            return pl.read_ipc(self._path(key).read_bytes())
        except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
            return None

    def put(self, key: str, table: pl.DataFrame) -> None:
        with replacing(self._path(key)) as temporary:
            temporary.write_bytes(table.write_ipc(None, compression="zstd").getvalue())

    def _path(self, key: str) -> Path:
        return self.folder / f"{digest_of(self.context, key)[:32]}.arrow"
