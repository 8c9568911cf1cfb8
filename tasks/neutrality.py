"""Keep the neutrality graphs of benchmark cases, and write their files."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import TypeAdapter

from tasks.cases import VERSIONS, load_cases
from tasks.layout import CACHE
from tasks.params import Params
from whyfit.core.files import write_atomically
from whyfit.core.program import digest_of
from whyfit.diagnosis.settings import A_DAY, Settings
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.cache import Cache, code_digest
from whyfit.lab.neutrality.search import Graph
from whyfit.lab.tables.parquet import FORMAT_VERSION
from whyfit.runtime.messages import Platform

_DIAGNOSIS = ("allowance", "investigation", "scored", "settings", "significance", "trials", "workers")
SEARCH_CODE = (
    *("core", "source", "runtime", "frameworks", "faults", "checks", "lab/neutrality"),
    *("diagnosis/classifier", "diagnosis/features", *(f"diagnosis/{name}.py" for name in _DIAGNOSIS)),
)

_GRAPHS: TypeAdapter[dict[str, Graph]] = TypeAdapter(dict[str, Graph])


class Searches:
    def __init__(self, params: Params, platform: Platform) -> None:
        chosen, settings = params.neutrality.of(params.profile), Settings(A_DAY, device=params.device, jobs=1)
        self.arguments: dict[str, tuple[Any, ...]] = {
            case.name: (
                *(case.program(each, params.data_folder) for each in VERSIONS),
                settings,
                chosen.candidates,
                params.neutrality.runs,
            )
            for case in load_cases(chosen.cases)
        }
        context = code_digest(SEARCH_CODE), asdict(platform), params.device
        self._cache = Cache(CACHE / "neutrality", digest_of(context, chosen.candidates, params.neutrality.runs))

    def missing(self) -> list[str]:
        return [name for name in self.arguments if self._cache.get(self._key(name)) is None]

    def add(self, name: str, graph: Graph) -> None:
        self._cache.put(self._key(name), pl.DataFrame({"graph": [json.dumps(asdict(graph))]}))

    def store(self, path: Path) -> None:
        entries = {name: self._cache.get(self._key(name)) for name in self.arguments}
        graphs = {name: json.loads(entry.item()) for name, entry in entries.items() if entry is not None}
        write_atomically(path, json.dumps({"format_version": FORMAT_VERSION, "graphs": graphs}) + "\n")

    def _key(self, name: str) -> str:
        return digest_of([program.digest for program in self.arguments[name][:2]])


def load_graphs(path: Path) -> dict[str, Graph]:
    return _GRAPHS.validate_python(json.loads(path.read_text())["graphs"])


def alternative_codes(graphs: Mapping[str, Graph]) -> dict[str, list[list[str]]]:
    return {
        name: [[FAULT_TYPES[x].code for x in repair.types] for repair in graph.repairs]
        for name, graph in graphs.items()
    }
