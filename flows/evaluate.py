from prefect import flow
from prefect.artifacts import create_image_artifact, create_table_artifact

from flows.stage import fan_out, main
from tasks.answers import Answers
from tasks.defects import Detections
from tasks.evaluate import evaluate_classifiers, report_benchmarks
from tasks.graph import as_task
from tasks.layout import Layout
from tasks.params import Profile, load_params
from tasks.references import References
from whyfit.diagnosis.workers import platform
from whyfit.lab.catalogue.jobs import detect
from whyfit.lab.methods.in_full import scores_in_full
from whyfit.lab.methods.jobs import answer


@flow
def evaluate(profile: Profile) -> None:
    """Score the classifiers on unseen subjects, every method on the benchmarks, and the detectors on the catalogue."""
    layout = Layout(profile)
    starting = as_task(platform).submit()
    figures = as_task(evaluate_classifiers)(layout)
    create_table_artifact(
        [{"faults": name, **figures[name]} for name in ("all", "mild")], "classifiers", "On unseen subjects"
    )

    params, machine, model = load_params(profile), starting.result(), layout.models / "model.npz"
    references, detections = References(params, machine), Detections(params, machine, model)
    for name, scores in fan_out(scores_in_full, references.missing()):
        references.add(name, scores)
    answers = Answers(params, machine, model, references)
    todo = answers.missing()
    for name, given in fan_out(answer, {name: answers.arguments(each) for name, each in todo.items()}):
        answers.add(todo[name], given)
    for name, found in fan_out(detect, detections.missing()):
        detections.add(name, found)
    summary, plot = as_task(report_benchmarks)(layout, answers.table(), references.cases, detections.table())
    create_table_artifact(summary.to_dicts(), "scores", "Each method on each suite")
    create_image_artifact(plot, "time-against-f3", "Time against F3")


if __name__ == "__main__":
    main(evaluate, trains=True)
