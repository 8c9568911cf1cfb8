"""How well each benchmark program and its fix train, which tells whether a fault reproduces and what repairs it."""

import math
import statistics
from dataclasses import asdict

import polars as pl

from tasks.cases import VERSIONS, Case, load_cases
from tasks.kill_check import TRAINING_CODE
from tasks.layout import CACHE
from tasks.params import Params
from whyfit.core.program import Program, digest_of
from whyfit.diagnosis.significance import KillTest, compare
from whyfit.lab.cache import Cache, code_digest
from whyfit.runtime.messages import Platform

REFERENCE_CODE = (*TRAINING_CODE, "lab/methods/in_full.py")


class References:
    def __init__(self, params: Params, platform: Platform) -> None:
        self._params, self.cases = params, load_cases(params.evaluate.of(params.profile).cases)
        context = digest_of(code_digest(REFERENCE_CODE), asdict(platform), params.evaluate.runs)
        self._cache = Cache(CACHE / "references", context)
        distinct = {self._key(case, version): (case, version) for case in self.cases for version in VERSIONS}
        self._programs = {f"{case.name} {version}": (case, version) for case, version in distinct.values()}

    def missing(self) -> dict[str, tuple[Program, int]]:
        return {
            name: (case.program(version, self._params.data_folder), self._params.evaluate.runs)
            for name, (case, version) in self._programs.items()
            if self._cache.get(self._key(case, version)) is None
        }

    def add(self, name: str, scores: list[float]) -> None:
        self._cache.put(self._key(*self._programs[name]), pl.DataFrame({"score": scores}, {"score": pl.Float64}))

    def mean(self, case: Case, version: str) -> float:
        return statistics.fmean(self._scores(case, version) or [math.nan])

    def reproduces(self, case: Case) -> bool:
        faulty, fixed = (self._scores(case, version) for version in VERSIONS)
        test = KillTest(len(faulty), p_value=self._params.kill_check.p_value, effect=self._params.kill_check.effect)
        return bool(faulty and fixed and test.verdict(compare(fixed, faulty), test.runs))

    def _scores(self, case: Case, version: str) -> list[float]:
        scores = self._cache.get(self._key(case, version))
        assert scores is not None, f"{case.name} {version} has not been trained"
        return scores["score"].to_list()

    def _key(self, case: Case, version: str) -> str:
        return case.digest(version, self._params.data_folder)
