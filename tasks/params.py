"""params.yaml, validated."""

from enum import StrEnum
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from whyfit.core.errors import WhyfitError
from whyfit.core.kinds import Device, EngineChoice
from whyfit.faults.table import FAULT_TYPES

Count = Annotated[int, Field(strict=True, gt=0)]
Seed = Annotated[int, Field(strict=True, ge=0)]
Share = Annotated[float, Field(gt=0, lt=1)]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]
T = TypeVar("T")


class Profile(StrEnum):
    QUICK = "quick"
    FULL = "full"
    PAPER = "paper"


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _PerProfile(_Section, Generic[T]):
    quick: T
    full: T
    paper: T

    def of(self, profile: Profile) -> T:
        return getattr(self, profile)


class Subjects(_Section):
    subjects: list[str] = Field(min_length=1)
    chains: Count
    operators: Literal["", "deepfd"] = ""
    rows: Count | None = None
    chains_of: dict[str, Count] = {}
    harsh: Annotated[float, Field(gt=0, le=1)] = 1.0

    def chains_for(self, subject: str) -> int:
        return next((count for pattern, count in self.chains_of.items() if fnmatchcase(subject, pattern)), self.chains)


class SeedParams(_PerProfile[Subjects]):
    seed: Seed
    lengths: list[Weight] = Field(min_length=1, max_length=5)
    types: dict[str, Weight] = Field(min_length=1)

    @field_validator("types")
    @classmethod
    def _known(cls, types: dict[str, float]) -> dict[str, float]:
        if unknown := sorted(types.keys() - FAULT_TYPES.keys()):
            raise ValueError(f"{unknown[0]} is no fault type; expected one of {', '.join(FAULT_TYPES)}")
        return types


class Runs(_Section):
    runs: Annotated[Count, Field(ge=2)]
    batch: Annotated[Count, Field(ge=2)]
    backend: EngineChoice = EngineChoice.TENSORFLOW
    repairs: Annotated[int, Field(strict=True, ge=0)] = 0


class KillCheckParams(_PerProfile[Runs]):
    p_value: Share
    effect: Weight


class DeepFDParams(_Section):
    neighbours: Count
    tree_depth: Count
    trees: Count
    forest_depth: Count
    features_per_split: Annotated[Count, Field(le=160)]


class Boosting(_Section):
    trees: Count
    depth: Count
    rate: Share


class TrainParams(_Section):
    seed: Seed
    folds: Annotated[Count, Field(ge=2)]
    threshold: Share | None
    candidates: list[Boosting] = Field(min_length=1)
    deepfd: DeepFDParams


class Search(_Section):
    cases: list[str]
    candidates: Count


class NeutralityParams(_PerProfile[Search]):
    runs: Annotated[Count, Field(ge=2)]


class Cases(_Section):
    cases: list[str] = Field(min_length=1)
    stability: list[str] = []
    defects: list[str] = []
    searching: bool = False


class EvaluateParams(_PerProfile[Cases]):
    budget: Count
    runs: Annotated[Count, Field(ge=2)]
    seeds: Count


class Repository(_Section):
    source: str = Field(min_length=1)
    commit: str = Field(min_length=1)
    set_aside: bool = False


class MineParams(_PerProfile[list[Repository]]):
    pass


class Params(_Section):
    profile: Profile
    device: Device
    workers: Count | None
    scheduler: str | None
    data_folder: Path | None
    schedule: str = Field(pattern=r"^\S+( \S+){4}$")
    seed: SeedParams
    kill_check: KillCheckParams
    train: TrainParams
    neutrality: NeutralityParams
    evaluate: EvaluateParams
    # Files from before this stage have no such section.
    mine: MineParams | None = None


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise yaml.MarkedYAMLError(problem=f"the key {twice[0]} appears twice", problem_mark=node.start_mark)
        return super().construct_mapping(node, deep)


def load_params(profile: Profile | None = None, path: Path = Path("params.yaml")) -> Params:
    """`profile` overrides the file's own."""
    try:
        params = Params.model_validate(yaml.load(path.read_bytes(), _Loader))
    except OSError as error:
        raise WhyfitError(f"cannot read {path}: {error.strerror}; run this in the root of the checkout") from error
    except yaml.YAMLError as error:
        raise WhyfitError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, each['loc'])) or 'top level'}: {each['msg']}" for each in error.errors())
        raise WhyfitError(f"{path} is not valid. {'. '.join(problems)}") from error
    return params.model_copy(update={"profile": profile or params.profile})
