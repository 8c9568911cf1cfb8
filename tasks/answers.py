"""Keep the methods' answers on benchmark programs, and make the table `results` of them."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import polars as pl

from tasks.cases import VERSIONS, Case, load_cases
from tasks.layout import CACHE
from tasks.params import Params
from tasks.references import References
from whyfit.core.program import Program, digest_of
from whyfit.diagnosis.entry import WHYFIT
from whyfit.diagnosis.settings import Settings
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.cache import Cache, code_digest
from whyfit.lab.methods.jobs import Answer
from whyfit.lab.methods.table import PREDICTING, SEARCHING
from whyfit.runtime.messages import Platform

DIAGNOSIS_CODE = ("core", "source", "runtime", "frameworks", "faults", "checks", "diagnosis", "lab/methods")
# The benchmarks have no code for a general defect, so it counts as a wrong answer.
OTHER_CODE = "OTHER"
SHARE_OF_GAP = 0.8
_ANSWER: dict[str, Any] = {
    **dict.fromkeys(("method", "verdict"), pl.String),
    **dict.fromkeys(("codes", "fixes"), pl.List(pl.String)),
    **dict.fromkeys(("lines", "layers"), pl.List(pl.Int32)),
    **dict.fromkeys(("after", "seconds", "seconds_to_patch"), pl.Float64),
    **dict.fromkeys(("trials", "trials_to_patch", "changed_lines"), pl.Int32),
}


@dataclass(frozen=True)
class Question:
    case: Case
    version: str
    methods: tuple[str, ...]
    seed: int = 0

    @property
    def name(self) -> str:
        return f"{self.case.name} {self.version} {self.seed} {self.methods[0]}"


class Answers:
    """They need the `references`, since the methods that search are asked only about faults that reproduce."""

    def __init__(self, params: Params, platform: Platform, model: Path, references: References) -> None:
        self._params, self._model, self._references = params, model.read_bytes(), references
        chosen, cases, ours = params.evaluate.of(params.profile), references.cases, (WHYFIT.name,)
        reproducing = list(filter(references.reproduces, cases)) if chosen.searching else []
        stability = load_cases(chosen.stability)
        self._questions = [
            *(Question(case, version, ours) for version in VERSIONS for case in cases),
            *(Question(case, "faulty", (name,)) for name in SEARCHING for case in reproducing),
            *(Question(case, version, tuple(PREDICTING)) for version in VERSIONS for case in cases),
            *(Question(case, "faulty", ours, seed) for case in stability for seed in range(1, params.evaluate.seeds)),
        ]
        context = code_digest(DIAGNOSIS_CODE), hashlib.sha256(self._model).hexdigest(), asdict(platform)
        self._cache = Cache(CACHE / "evaluate", digest_of(context, params.device, params.evaluate.budget))

    def missing(self) -> dict[str, Question]:
        """Cases that are in both benchmarks are asked once."""
        distinct = {self._key(each): each for each in self._questions}
        return {each.name: each for key, each in distinct.items() if self._cache.get(key) is None}

    def arguments(self, question: Question) -> tuple[Program, tuple[str, ...], Settings]:
        params = self._params
        # One trial at a time, since other cases run beside it.
        settings = Settings(params.evaluate.budget, question.seed, device=params.device, model=self._model, jobs=1)
        return question.case.program(question.version, params.data_folder), question.methods, settings

    def add(self, question: Question, answers: Sequence[Answer]) -> None:
        self._cache.put(self._key(question), pl.DataFrame(list(map(_row, answers)), _ANSWER))

    def table(self) -> pl.DataFrame:
        return pl.concat(map(self._rows, self._questions))

    def _rows(self, question: Question) -> pl.DataFrame:
        case, rows = question.case, self._cache.get(self._key(question))
        assert rows is not None, f"{question.name} has not been answered"
        faulty, fixed = (self._references.mean(case, version) for version in VERSIONS)
        closes_gap = (pl.col("after") >= faulty + SHARE_OF_GAP * (fixed - faulty)).fill_null(False)
        labels = {"benchmark": case.benchmark, "case": case.folder.name, "version": question.version}
        return rows.select(
            *(pl.lit(value).alias(name) for name, value in labels.items()),
            pl.lit(question.seed).alias("seed"),
            pl.all(),
            reproduces=pl.lit(self._references.reproduces(case)),
            truth=pl.lit(case.codes, pl.List(pl.String)),
            before=pl.lit(self._references.mean(case, question.version)),
            repaired=closes_gap & (question.version == "faulty"),
        )

    def _key(self, question: Question) -> str:
        program = question.case.digest(question.version, self._params.data_folder)
        return digest_of(program, question.methods, question.seed)


def _row(answer: Answer) -> dict[str, Any]:
    findings = answer.report.findings
    return {
        "method": answer.report.method,
        "verdict": answer.report.verdict.value,
        "codes": [FAULT_TYPES[each.type].code if each.type in FAULT_TYPES else OTHER_CODE for each in findings],
        "fixes": [each.fix for each in findings],
        "lines": [each.place.line for each in findings],
        "layers": [each.layer for each in findings],
        "after": answer.after,
        **asdict(answer.effort),
    }
