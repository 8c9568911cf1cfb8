from whyfit.core.edit import Edit
from whyfit.core.finding import Finding
from whyfit.core.patch import Patch
from whyfit.core.report import Report, Verdict
from whyfit.lab.methods.effort import Meter

PATCH = Patch(None, {"train.py": b"a\nb\nc\nd\n"}, {"train.py": b"a\nB\nc\nd\ne\nf\n"})


def effort(report, *trials):
    meter = Meter()
    for words in trials:
        meter.note(tuple(Edit("loss", each, each, (), ()) for each in words))
    return meter.effort(report)


def test_the_trials_are_counted_up_to_the_first_with_the_whole_patch():
    findings = tuple(Finding("loss", "", fix=each) for each in "xy")
    report = Report(Verdict.FAULTY, "train.py", "whyfit", findings=findings, patch=PATCH)
    found = effort(report, "", "x", "x", "z", "xyz", "xy", "yx")
    assert (found.trials, found.trials_to_patch, found.changed_lines) == (4, 3, 3)


def test_without_a_patch_only_the_trials_count():
    found = effort(Report(Verdict.HEALTHY, "train.py", "whyfit"), "x")
    assert (found.trials, found.trials_to_patch, found.changed_lines) == (1, None, None)
