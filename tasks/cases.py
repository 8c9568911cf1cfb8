"""The benchmark cases in data/benchmarks."""

import fnmatch
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from tasks.layout import BENCHMARKS
from tasks.seed import bundle
from whyfit.core.errors import WhyfitError
from whyfit.core.program import Program, digest_of

VERSIONS = {"faulty": "train.py", "fixed": "fixed.py"}


class Fault(BaseModel, frozen=True):
    code: str
    layers: tuple[int, ...]
    lines: tuple[int, ...]


class Case(BaseModel):
    """data/benchmarks/README.md describes the fields."""

    folder: Path
    faults: list[Fault]
    alternatives: list[list[str]]
    published: dict[str, dict[str, Any]]

    @property
    def name(self) -> str:
        return f"{self.benchmark}/{self.folder.name}"

    @property
    def benchmark(self) -> str:
        return self.folder.parent.name

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys(fault.code for fault in self.faults))

    def program(self, version: str, data_folder: Path | None) -> Program:
        return bundle(self.folder / VERSIONS[version], data_folder)

    def digest(self, version: str, data_folder: Path | None) -> str:
        """The same for a program that is in both benchmarks."""
        source = (self.folder / VERSIONS[version]).read_bytes()
        return digest_of(hashlib.sha256(source).hexdigest(), data_folder is None)


def load_cases(patterns: Sequence[str]) -> list[Case]:
    """`patterns` match names such as study22/D1."""
    paths = {f"{path.parent.parent.name}/{path.parent.name}": path for path in sorted(BENCHMARKS.glob("*/*/case.yaml"))}
    if unmatched := [each for each in patterns if not fnmatch.filter(paths, each)]:
        raise WhyfitError(f"params.yaml lists the case {unmatched[0]}, but {BENCHMARKS} has none of that name")
    return [_read(path) for name, path in paths.items() if any(fnmatch.fnmatchcase(name, each) for each in patterns)]


def _read(path: Path) -> Case:
    try:
        return Case(folder=path.parent, **yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, ValidationError, TypeError) as error:
        raise WhyfitError(f"{path} is no valid case: {' '.join(str(error).split())}") from error
