"""No change to the code leaves a stale result: each stage's `deps` and each cache's key cover what is imported."""

from pathlib import Path

import grimp
import pytest
import yaml

from tasks.answers import DIAGNOSIS_CODE
from tasks.defects import DETECTION_CODE
from tasks.kill_check import TRAINING_CODE
from tasks.neutrality import SEARCH_CODE
from tasks.references import REFERENCE_CODE
from tasks.repairs import REPAIR_CODE
from whyfit.lab.mining.miner import CODE as MINING_CODE

ROOT = Path(__file__).parents[2]
STAGES = {
    name: stage
    for file in ("dvc.yaml", "release/dvc.yaml")
    for name, stage in yaml.safe_load((ROOT / file).read_bytes())["stages"].items()
}
KEYS = {
    "lab.mutation.jobs": TRAINING_CODE,
    "lab.methods.jobs": DIAGNOSIS_CODE,
    "lab.methods.in_full": REFERENCE_CODE,
    "lab.repairs.jobs": REPAIR_CODE,
    "lab.catalogue.jobs": DETECTION_CODE,
    "lab.neutrality.jobs": SEARCH_CODE,
    "lab.mining.miner": MINING_CODE,
}


@pytest.fixture(scope="module")
def uncovered():
    graph = grimp.build_graph("whyfit", "tasks", "flows", exclude_type_checking_imports=True, cache_dir=None)

    def find(module, listed):
        names = graph.find_upstream_modules(module) | {module}
        paths = (Path("src" if each.startswith("whyfit") else "", *each.split(".")) for each in names)
        files = (each / "__init__.py" if (ROOT / each).is_dir() else each.with_suffix(".py") for each in paths)
        return sorted(str(each) for each in files if not any(each.is_relative_to(x) for x in listed))

    return find


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_lists_what_it_imports(uncovered, name):
    deps = STAGES[name]["deps"]
    assert uncovered(f"flows.{name}", deps) == []
    assert [each for each in deps if each.startswith(("src", "tasks", "flows")) and not (ROOT / each).exists()] == []


@pytest.mark.parametrize("module", KEYS)
def test_a_cache_key_covers_what_its_work_imports(uncovered, module):
    assert uncovered(f"whyfit.{module}", [Path("src/whyfit", each) for each in KEYS[module]]) == []


def test_no_main_stage_waits_for_the_release():
    released = [Path(path) for out in STAGES["release"]["outs"] for path in out]
    needed = [Path(dep) for name, stage in STAGES.items() if name != "release" for dep in stage["deps"]]
    assert [x for x in released if any(x.is_relative_to(dep) or dep.is_relative_to(x) for dep in needed)] == []
