from prefect import flow
from prefect.artifacts import create_table_artifact

from flows.stage import main
from tasks import train as work
from tasks.graph import as_task
from tasks.layout import Layout
from tasks.params import Profile, load_params


@flow
def train(profile: Profile) -> None:
    """Fit DeepFD's classifiers, ours, and the order of the search."""
    layout = Layout(profile)
    losses = as_task(work.train)(layout.data, layout.models, load_params(profile).train)
    rows = [{"candidate": name, "held-out log loss": round(loss, 4)} for name, loss in losses.items()]
    create_table_artifact(rows, "candidates", "Our classifier's candidates")


if __name__ == "__main__":
    main(train)
