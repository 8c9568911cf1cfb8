import polars as pl
from prefect import flow
from prefect.artifacts import create_table_artifact

from flows.stage import fan_out, main
from tasks.layout import Layout
from tasks.params import Profile, load_params
from tasks.repairs import Repairs
from whyfit.lab.repairs.jobs import search_repair


@flow
def repair(profile: Profile) -> None:
    """Run the repair search on killed mutants, and keep each edit that it tries."""
    repairs = Repairs(load_params(profile), Layout(profile))
    for name, rows in fan_out(search_repair, repairs.missing()):
        repairs.add(name, rows)
    by_evidence = repairs.store().group_by("evidence").agg(edits=pl.len(), kept=pl.sum("kept")).sort("evidence")
    create_table_artifact(by_evidence.to_dicts(), "repairs", "The edits that were tried, by their evidence")


if __name__ == "__main__":
    main(repair, trains=True)
