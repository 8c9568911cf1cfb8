"""Features of a program's structure and data, known before any training. Their names start with `st_`."""

import math
import warnings

import numpy as np

from whyfit.core import statistics
from whyfit.core.facts import Facts, Option
from whyfit.core.functions import REGRESSION_LOSSES
from whyfit.core.kinds import Kind
from whyfit.core.layer import POOLINGS, Role
from whyfit.faults.learning_rate import usual_rates

_HEADS = ("linear", "sigmoid", "softmax", "relu", "tanh")
_LOSSES = ("binary_crossentropy", "categorical_crossentropy", "mean_squared_error", "mean_absolute_error", "hinge")
_OPTIMIZERS = ("SGD", "Adam", "RMSprop", "Adagrad", "Adadelta", "Ftrl")
_SQUASHING = ("sigmoid", "hard_sigmoid", "softmax")


def structure_features(facts: Facts) -> dict[str, float]:
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        features = _objective(facts) | _schedule(facts) | _layers(facts) | _data(facts)
    return {f"st_{name}": float(np.clip(np.nan_to_num(float(value)), -1e6, 1e6)) for name, value in features.items()}


def _log(value: float) -> float:
    return math.log10(max(abs(value), 1e-20)) if math.isfinite(value) else 20.0


def _objective(facts: Facts) -> dict[str, float]:
    task, loss, head = facts.task, facts.loss, facts.head_activation
    exclusive = task.classifies and task.kind is not Kind.MULTILABEL and task.width > 1
    wanted = "linear" if loss.from_logits or not task.classifies else "softmax" if exclusive else "sigmoid"
    return {
        **{f"task_{kind}": task.kind is kind for kind in Kind},
        **{f"head_{name}": head == name for name in _HEADS},
        **{f"loss_{name}": loss.name.removeprefix("sparse_") == name for name in _LOSSES},
        "one_hot": task.one_hot,
        "outputs": _log(task.width),
        "from_logits": loss.from_logits,
        "head_fits_task": head == wanted,
        "loss_fits_task": ("categorical_cross" if exclusive else "binary_cross") in loss.name
        if task.classifies
        else loss.name in REGRESSION_LOSSES,
    }


def _schedule(facts: Facts) -> dict[str, float]:
    fit, optimizer = facts.fit, facts.optimizer
    clipping = map(optimizer.value, (Option.CLIP_NORM, Option.CLIP_VALUE, Option.CLIP_GLOBAL_NORM))
    return {
        **{f"optimizer_{name.lower()}": optimizer.name == name for name in _OPTIMIZERS},
        "rate": _log(optimizer.rate),
        "rate_over_usual": _log(optimizer.rate / usual_rates(facts)[0]),
        "rate_left": _log(optimizer.rates[-1] / max(optimizer.rates)) if any(optimizer.rates) else 0,
        "rate_times_steps": _log(optimizer.rate * fit.steps),
        "momentum": optimizer.value(Option.MOMENTUM),
        "clipping": _log(min(filter(None, clipping), default=100)),
        "epochs": _log(fit.epochs),
        "batch_size": _log(fit.batch_size),
        "steps": _log(fit.steps),
        "steps_per_epoch": _log(fit.steps_per_epoch),
        "shuffled": fit.shuffled,
        "weighted": fit.weighted,
        "callbacks": fit.callbacks,
        "loop": fit.is_loop,
        "never_updates": fit.is_loop and not optimizer.rates,
    }


def _layers(facts: Facts) -> dict[str, float]:
    layers, learners, hidden = facts.layers, facts.learners or list(facts.layers), facts.hidden
    activations = [facts.activator(each).activation for each in hidden if each.role is not Role.EMBEDDING]
    windows = [each for each in layers if each.window]
    gains = [each.initial_gain for each in learners]
    widths = [each.width for each in hidden if each.width] or [1000]
    before_head = layers[: learners[-1].index]
    return {
        "hidden_layers": len(hidden),
        "hidden_dense": sum(each.role is Role.DENSE for each in hidden),
        "parameters": _log(sum(each.parameters for each in layers)),
        "narrowest": _log(min(widths)),
        "widest": _log(max(widths)),
        "convolutions": len(windows),
        "poolings": sum(each.role in POOLINGS for each in layers),
        "recurrent": any(each.is_recurrent for each in layers),
        "embedding": any(each.role is Role.EMBEDDING for each in layers),
        "attention": facts.has_attention,
        "batch_normalisation": any(each.role is Role.BATCH_NORM for each in before_head),
        "linear_share": activations.count("linear") / max(1, len(activations)),
        "squashing_share": sum(each in _SQUASHING for each in activations) / max(1, len(activations)),
        "squashing_layers": sum(each.activation in _SQUASHING for each in before_head),
        "hidden_softmax": any(each.activation == "softmax" for each in before_head),
        "softmax_layer": any(x.activation == "softmax" and x.role is Role.ACTIVATION and not x.knobs for x in layers),
        "behind_head": len(layers) - 1 - facts.activator(learners[-1]).index,
        "window": max((max(each.window) for each in windows), default=0),
        "window_share": max((max(x.window) / max(x.input_shape[:-1]) for x in windows), default=0),
        "stride": max((max(each.strides) for each in windows), default=0),
        "dropout": max(each.dropout for each in layers),
        "penalty": _log(max((factor for each in layers for factor in each.penalties.values()), default=1e-8)),
        "gain_least": _log(min(gains)),
        "gain_most": _log(max(gains)),
        "bias_least": min(each.bias_mean for each in learners),
        "bias_most": max(each.bias_mean for each in learners),
        "unbiased_share": sum(each.has_bias is False for each in learners) / len(learners),
        "first_input_spread": _log(learners[0].input_spread),
        "first_input_offset": _log(learners[0].input_mean),
        "first_input_peak": _log(learners[0].input_peak),
    }


def _data(facts: Facts) -> dict[str, float]:
    x, y = statistics.table(facts.training), statistics.targets(facts, facts.training)
    spreads = np.nanstd(x, axis=0)
    held_out = facts.validation or next((each for each in facts.later if each.y is not None), facts.training)
    distance, ratio = statistics.shift(facts.training, held_out)
    signal = statistics.label_signal(facts, facts.training)
    own, other = statistics.classes(facts, facts.training), statistics.classes(facts, held_out)
    return {
        "rows": _log(facts.training.rows),
        "input_rank": facts.training.x.ndim - 1,
        "input_size": _log(x.shape[1]),
        "input_unevenness": _log(spreads.max() / (np.median(spreads) + 1e-12)),
        "target_spread": _log(y.std()),
        "target_offset": _log(y.mean()),
        "negative_targets": (y < 0).mean(),
        "imbalance": _log(statistics.imbalance(facts)),
        "sortedness": statistics.sortedness(facts),
        "duplicates": facts.duplicate_share,
        "label_signal": signal,
        "label_signal_beyond_linear": signal - _linear_signal(x, y),
        "label_signal_gap": statistics.label_signal(facts, held_out) - signal,
        "held_out_distance": _log(distance + 0.01),
        "held_out_spread": _log(ratio),
        "held_out_classes": 0 if own is None or other is None else _distance(own, other),
    }


def _linear_signal(x: np.ndarray, y: np.ndarray) -> float:
    """The adjusted R² of a linear map from some of the columns."""
    x = np.nan_to_num(x[:, :: -(-x.shape[1] // statistics.KEPT_COLUMNS)], posinf=0, neginf=0)
    x, y = (x - x.mean(axis=0)) / (x.std(axis=0) + 1e-12), y - y.mean(axis=0)
    if len(x) <= 2 * x.shape[1] or not (np.isfinite(x).all() and np.isfinite(y).all() and y.any()):
        return 0.0
    missed = np.square(y - x @ np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ y)).sum() / np.square(y).sum()
    return float(1 - missed * len(x) / (len(x) - x.shape[1]))


def _distance(first: np.ndarray, second: np.ndarray) -> float:
    """The total variation between two sets' class shares."""
    size = max(first.max(), second.max()) + 1
    shares = [np.bincount(each, minlength=size) / len(each) for each in (first, second)]
    return float(np.abs(shares[0] - shares[1]).sum() / 2)
