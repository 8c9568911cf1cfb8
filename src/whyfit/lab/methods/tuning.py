"""What a user would otherwise do: let Optuna's TPE tune the settings that whyfit can edit, within the same budget."""

import importlib.util
import time
from collections.abc import Mapping, Sequence
from typing import Any

from whyfit.core.edit import Edit, compatible, present
from whyfit.core.errors import WhyfitError
from whyfit.core.finding import Basis, Finding
from whyfit.core.report import Report
from whyfit.diagnosis.investigation import Investigation
from whyfit.diagnosis.search import PERFECT
from whyfit.diagnosis.verified import FRESH_SEEDS, TRIAL_SHARE
from whyfit.faults.activation import hidden_activators, set_activation, set_head
from whyfit.faults.batch_size import set_batch_size
from whyfit.faults.epochs import longer, set_epochs
from whyfit.faults.layer_size import set_width
from whyfit.faults.learning_rate import set_rate
from whyfit.faults.loss import fitting_loss, set_loss
from whyfit.faults.optimizer import set_optimizer
from whyfit.faults.preprocessing import standardise_targets
from whyfit.faults.table import FAULT_TYPES
from whyfit.frameworks.captured import Captured

NAME = "optuna"
RATES = (1e-5, 1.0)
OPTIMIZERS = ("Adam", "RMSprop", "SGD", "Adadelta")
# The share of the budget for the search. The rest is for the best trial on fresh seeds.
SEARCH_SHARE = 0.85
# Optuna's default of ten random trials would be most of those that the budget allows.
RANDOM_TRIALS = 5
_KEEP = "as it is"
# These have a list of usual values below. The others offer what whyfit would try.
_LISTED = ("loss", "activation", "learning-rate", "epochs", "optimizer", "batch-size", "layer-size")
# Each setting's edits by their words.
Space = Mapping[str, Mapping[str, Edit]]


def diagnose(investigation: Investigation) -> Report:
    base, best = investigation.baseline, _best_edits(investigation)
    seeds = investigation.seeds(investigation.allowance.screening_runs, FRESH_SEEDS)
    after = investigation.trials.run(best, seeds, investigation.deadline) if best else base
    if not after.runs:  # The time is up, so the search's own run stands.
        after = investigation.trials.run(best, [base.runs[0].seed], investigation.deadline)
    if after.level - base.level < max(investigation.settings.min_gain, investigation.noise):
        return investigation.predicting(NAME, [])
    changes = (Finding(each.type, "the best trial of the tuning has another value", repairs=(each,)) for each in best)
    return investigation.report(NAME, [investigation.reported(each, Basis.PREDICTED) for each in changes], base, after)


def _best_edits(investigation: Investigation) -> Sequence[Edit]:
    """Each trial is one run, as is usual in tuning."""
    if not importlib.util.find_spec("optuna"):
        raise WhyfitError("the method optuna needs Optuna; run: pip install optuna")
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    captured, trials, base = investigation.captured, investigation.trials, investigation.baseline
    sampler = optuna.samplers.TPESampler(seed=investigation.settings.seed, n_startup_trials=RANDOM_TRIALS)
    study, space = optuna.create_study(direction="maximize", sampler=sampler), _space(captured)
    end, limit = investigation.share_of_time(SEARCH_SHARE), TRIAL_SHARE * investigation.settings.budget
    best, best_score = list[Edit](), base.score
    while best_score < PERFECT and not trials.ran_out and time.monotonic() < end:
        asked = study.ask()
        edits = _suggested(asked, captured, space)
        score = trials.run(edits, [base.runs[0].seed], end, limit=limit).score
        study.tell(asked, max(score, -1.0))
        if score > best_score:
            best, best_score = edits, score
    return best


def _space(captured: Captured) -> Space:
    facts, hidden = captured.facts, hidden_activators(captured.facts)
    losses = dict.fromkeys((fitting_loss(facts), "mean_squared_error"))
    options: dict[str, Sequence[Edit | None]] = {
        "epochs": [set_epochs(captured, each) for each in (2 * facts.fit.epochs, longer(facts))],
        "batch size": [set_batch_size(captured, each) for each in (16, 32, 128)],
        "loss": [set_loss(captured, each, facts.loss.from_logits and "entropy" in each) for each in losses],
        "head": [set_head(captured, each) for each in ("linear", "sigmoid", "softmax")],
        "activation": [set_activation(captured, hidden, each) for each in ("relu", "tanh")],
        "width": [set_width(captured, facts.hidden, each) for each in (32, 64)],
        "targets": [] if facts.task.classifies else [standardise_targets(captured)],
        **{name: each.repairs(captured) for name, each in FAULT_TYPES.items() if name not in _LISTED},
    }
    return {name: {each.description: each for each in edits} for name in options if (edits := present(options[name]))}


def _suggested(trial: Any, captured: Captured, space: Space) -> list[Edit]:
    """Of two edits that cannot both be spelt, the first stays."""
    rate = trial.suggest_float("rate", *RATES, log=True)
    name = trial.suggest_categorical("optimizer", list(dict.fromkeys((captured.facts.optimizer.name, *OPTIMIZERS))))
    is_own = name == captured.facts.optimizer.name
    edits = present([set_rate(captured, rate) if is_own else set_optimizer(captured, name, rate)])
    for setting, options in space.items():
        chosen = options.get(trial.suggest_categorical(setting, [_KEEP, *options]))
        if chosen and compatible(edits, [chosen]):
            edits.append(chosen)
    return edits
