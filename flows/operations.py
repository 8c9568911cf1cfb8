"""The flows that `make serve` deploys."""

from pathlib import Path
from typing import Annotated, Literal

import polars as pl
from prefect import flow, get_run_logger
from prefect.artifacts import create_table_artifact
from pydantic import Field

from flows.stage import with_progress
from tasks import diagnoses
from tasks.dvc import dvc_repro
from tasks.graph import as_task
from tasks.params import load_params
from whyfit.diagnosis.settings import Settings

Stage = Literal[
    "seed", "kill_check", "extract_features", "validate", "repair", "train", "neutrality", "evaluate", "mine"
]


@flow
def rebuild(up_to: Stage = "evaluate", force: bool = False) -> None:
    """Bring the profile of params.yaml up to date with `dvc repro`. Each stage that runs appears as a flow run.

    Args:
        up_to: The last stage to run. `mine` needs no other, and also runs after `evaluate`.
        force: Also run the stages that are up to date.
    """
    stages = [up_to, "mine"] if load_params().mine and up_to == "evaluate" else [up_to]
    dvc_repro([*stages, "--force"] if force else stages, get_run_logger().info)


@flow
def reevaluate() -> None:
    """Run the evaluate stage again on the model that is built."""
    load_params()
    dvc_repro(["--single-item", "--force", "evaluate"], get_run_logger().info)


@flow
def diagnose_folder(folder: str = "examples", pattern: str = "*.py", budget: Annotated[int, Field(ge=1)] = 120) -> None:
    """Diagnose each script of a folder into the table `diagnoses`. This executes the scripts.

    Args:
        folder: A path on the machine that serves, absolute or relative to the checkout.
        pattern: Which files to take, such as `*/train.py` or `*.ipynb`.
        budget: Seconds for each script.
    """
    settings, scripts = Settings(budget, device=load_params().device), diagnoses.scripts_in(Path(folder), pattern)
    rows = [
        diagnoses.store_diagnosis(script, as_task(diagnoses.diagnose_script)(script, settings))
        for script in with_progress(scripts, len(scripts), "diagnose script")
    ]
    create_table_artifact(diagnoses.for_a_reader(pl.concat(rows)), "diagnoses", "Each script's findings, or its cause")
