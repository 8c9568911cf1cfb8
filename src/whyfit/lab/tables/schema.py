"""What each table and column means. The database's comments and docs/tables.md are made from this."""

from dataclasses import dataclass

from whyfit.core.signals import MEASURES, SIGNALS


@dataclass(frozen=True)
class Table:
    """A column that ends in `*` stands for all with that beginning. Older tables lack those that were `added`."""

    about: str
    columns: dict[str, str]
    added: tuple[str, ...] = ()

    def comment(self, column: str) -> str:
        patterns = (name for name in self.columns if name.endswith("*") and column.startswith(name[:-1]))
        return (self.columns | _EVERYWHERE).get(next(patterns, column), "")


_EVERYWHERE = {"format_version": "The version of the table's format."}
_RUN = {"mutant": "The mutant that was trained.", "seed": "The run's seed."}

TABLES = {
    "subjects": Table(
        "One row a script in data/subjects.",
        {
            "subject": "The script's name.",
            "framework": "keras or pytorch. Format version 1 lacks it, and is read as keras.",
            "dataset": "The data that it trains on.",
            "architecture": "dense, convolutional, recurrent, embedding or attention.",
            "task": "binary, multiclass, multilabel, regression or autoencoder.",
            "family": "Subjects of one family are near-identical, and share a fold.",
            "layers": "The kinds of its layers, in order.",
            "weights": "The number of its weights.",
            "optimizer": "Its optimizer.",
            "epochs": "Its epochs.",
            "digest": "A hash of its source, arguments and local data.",
            "score": "The mean score of its runs.",
            "trivial": "The score of the commonest class or the mean.",
            "healthy": "Whether each run beats the trivial score by 0.1. Only then does it have mutants.",
        },
    ),
    "mutants": Table(
        "One row a subject with edits, and one for each subject as it is. The lists have one entry an edit.",
        {
            "mutant": "The subject's name and a hash of the edits.",
            "subject": "The subject that was edited.",
            "parent": "The mutant without the last fault, with which this one was compared.",
            "outcome": "original, killed, harmless, survived or crashed.",
            "killed": "Whether it scores significantly worse than its parent.",
            "fault_types": "The type of each edit.",
            "operators": "The operator that made each edit.",
            "directions": "Which way each setting went, such as higher, or its new value.",
            "edits": "Each edit in words.",
            "layers": "The first layer that each edit touches, counted from 0, or null.",
            "drop": "The parent's mean score minus its own.",
            "effect": "Cohen's d of that drop; infinite where neither varies.",
            "p_value": "The GLM's p-value for that drop.",
            "error": "Why it crashed.",
            "score": "The mean score of its runs.",
            "runs": "How many runs the sequential test needed.",
        },
    ),
    "runs": Table(
        "One row a training from one seed.",
        {
            **_RUN,
            "score": "Balanced accuracy, or R² floored at -1, on held-out rows.",
            "trivial": "The score of the commonest class or the mean.",
            "loop": "The training loop that the engine chose.",
            "epochs": "The epochs that it took.",
            "backend": "tensorflow or jax. Older tables lack it, and were trained on TensorFlow.",
            "device": "cpu or gpu. Older tables lack it, and have it in provenance.json.",
            "start_*": "A measure before the first step; see docs/signals.md.",
        },
        added=("backend", "device"),
    ),
    "signals": Table(
        "One row a check of a run. The released corpus has them for the first run of each mutant.",
        {
            **_RUN,
            "epoch": "The epoch of the check, from 1.",
            "step": "The updates so far.",
            **dict.fromkeys(SIGNALS, "One of DeepFD's 20 signals; see docs/signals.md."),
            **dict.fromkeys(MEASURES, "One of our measures; see docs/signals.md."),
        },
    ),
    "features": Table(
        "One row a run.",
        {
            **_RUN,
            "ft_*": "DeepFD's 160 features, named ft_SIGNAL_STATISTIC.",
            "dy_*": "A scale-free feature of how the run went.",
            "st_*": "A feature of the program's structure or data.",
        },
    ),
    "repairs": Table(
        "One row an edit that the repair search tried on a killed mutant, where it also trained without that edit.",
        {
            "mutant": "The mutant that was to be repaired.",
            "trial": "The number of the trial in that search, from 1.",
            "edit": "The edit in words.",
            "rule": "The rule that offered it, or null for a guess.",
            "type": "Its fault type.",
            "direction": "Which way its setting went, such as higher, or its new value.",
            "evidence": "observed, direct, likely or guess.",
            "rank": "Its place among the edits that its rule offered, from 0.",
            "earlier_types": "The types of the trial's other edits.",
            "before": "The score without it.",
            "after": "The score with it, or null if that program fails.",
            "gain": "after minus before, where a score under the trivial one counts as that.",
            "kept": "Whether it is part of the repair that the search chose.",
            "dy_*": "A feature of the runs without it.",
        },
    ),
    "results": Table(
        "One row a method's answer on one version of a benchmark case.",
        {
            "benchmark": "study22 or deepfd58.",
            "case": "The case's folder.",
            "version": "faulty or fixed.",
            "method": "The method that answered.",
            "seed": "The seed of the diagnosis.",
            "reproduces": "Whether the faulty program scores significantly worse than its fix.",
            "truth": "The published fault codes.",
            "verdict": "healthy, faulty, inconclusive or error.",
            "codes": "The code of each finding.",
            "lines": "The line of each finding.",
            "layers": "The layer of each finding, or null.",
            "fixes": "The fix of each finding, or null.",
            "before": "The mean score of this version.",
            "after": "The mean score with the method's patch, from the same seeds.",
            "repaired": "Whether the patch closes 80% of the gap to the published fix.",
            "seconds": "The wall time of the diagnosis, without importing Keras.",
            "trials": "The distinct sets of edits that it trained. Older tables lack this and the next three.",
            "trials_to_patch": "Those up to the first that held all of its patch, or null.",
            "seconds_to_patch": "The wall time up to the end of that trial, or null.",
            "changed_lines": "The lines that its patch adds, removes or rewrites, or null.",
        },
        added=("trials", "trials_to_patch", "seconds_to_patch", "changed_lines"),
    ),
    "defects": Table(
        "One row an entry of the defect catalogue.",
        {
            "name": "The entry's name.",
            "title": "What goes wrong.",
            "category": "One of the six categories of general defect.",
            "also": "Other categories or fault types that name it fairly.",
            "framework": "keras, tensorflow or pytorch.",
            "pattern": "Its group of similar entries.",
            "violates": "The rule that the program breaks.",
            "symptom": "crash, nan, silent or slow.",
            "error": "The class of the exception that it raises, or null.",
            "lines": "The lines at which it can be fixed.",
            "published": "The bugs of gDefects4DL that it stands for.",
            "sources": "Other public reports of it.",
            "requirements": "What pip must install to run it.",
            "message": "The text of that exception, or null.",
            "failing_output": "The end of what the faulty program and its check print.",
            "passing_output": "The end of what the fixed program prints.",
            "groups": "The groups of mined fixes that make the same edit, with links to a few of them.",
            "similar": "The other entries of its pattern or its groups.",
            "support": "The entries, published bugs and other reports of its pattern, and the fixes of its groups.",
        },
    ),
    "detections": Table(
        "One row a detector and a program of the catalogue.",
        {
            "defect": "The entry's name.",
            "version": "faulty or fixed.",
            "method": "whyfit (diagnose) or whyfit-check.",
            "types": "The type of each finding.",
            "categories": "The category of each finding, or null.",
            "rules": "The rule of each finding, or null.",
            "lines": "The line of each finding.",
            "seconds": "The wall time, without importing the framework.",
        },
    ),
    "fixes": Table(
        "One row a single edit of a fix commit in a mined repository.",
        {
            "repository": "Its URL or path.",
            "commit": "The commit that made the edit.",
            "issue": "The issue that the commit names, else its pull request, or null.",
            "path": "The file.",
            "line": "The line before the fix. For an added statement, that of the one which it now precedes.",
            "framework": "keras, tensorflow or pytorch, by the file's imports.",
            "pattern": "The edit in the abstract. Null if no library has a part in it, or if it is one of many.",
            "group": "A hash of the pattern. An edit without one shares its group with its copies alone.",
            "fix": "One commit that stands for all copies of this fix.",
            "support": "The distinct fixes of the group.",
            "category": "One of the six categories of general defect, or null.",
            "found_by": "The rules of whyfit check whose finding the edit ends.",
            "set_aside": "Whether the repository was kept from view while checks were written.",
        },
    ),
    "diagnoses": Table(
        "One row a finding of the diagnose-folder deployment, or a script without any.",
        {
            "script": "The script's absolute path.",
            "diagnosed_at": "When, in UTC.",
            "verdict": "healthy, faulty, inconclusive or error.",
            "type": "The finding's fault type.",
            "file": "Its file.",
            "line": "Its line.",
            "message": "Its evidence, or the reason for the verdict.",
            "fix": "Its fix.",
            "score_before": "The script's score.",
            "score_after": "The score with the patch.",
            "patch": "The patch, for git apply in the script's folder.",
        },
    ),
}


@dataclass(frozen=True)
class View:
    about: str
    needs: str
    query: str


VIEWS = {
    "kill_rate_by_operator": View(
        "How often each operator's fault is killed.",
        "mutants",
        """SELECT fault_types[-1] AS fault_type, operators[-1] AS operator, count(*) AS mutants,
                  count(*) FILTER (killed) AS killed, round(avg(killed::INT), 2) AS kill_rate
           FROM mutants WHERE outcome <> 'original' GROUP BY ALL ORDER BY ALL""",
    ),
    "features_by_fault_type": View(
        "The median of each feature over the runs of killed single-fault mutants, and of subjects.",
        "features",
        """SELECT coalesce(fault_types[1], 'healthy') AS fault_type, count(*) AS runs, median(COLUMNS('^(ft|dy|st)_'))
           FROM features JOIN mutants USING (mutant)
           WHERE outcome = 'original' OR (killed AND len(fault_types) = 1) GROUP BY 1 ORDER BY 1""",
    ),
    "results_by_method": View(
        "Each method's answers on the benchmark cases that reproduce.",
        "results",
        """SELECT benchmark, method, count(*) FILTER (version = 'faulty') AS cases,
                  round(avg(list_has_any(codes, truth)::INT) FILTER (version = 'faulty'), 2) AS diagnosed,
                  round(avg(repaired::INT) FILTER (version = 'faulty'), 2) AS repaired,
                  round(avg((len(codes) > 0)::INT) FILTER (version = 'fixed'), 2) AS false_alarms
           FROM results WHERE reproduces AND seed = 0 GROUP BY ALL ORDER BY ALL""",
    ),
}
