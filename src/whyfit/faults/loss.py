import json
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from whyfit.core.edit import OLD, number
from whyfit.core.kinds import Kind
from whyfit.faults import lineage
from whyfit.faults.activation import set_head
from whyfit.faults.base import Captured, Edit, Facts, Faults, FaultType, fault, present
from whyfit.faults.edits import edit_of, setting_edit
from whyfit.faults.examples import REGRESSOR, Example
from whyfit.frameworks.editor import Setting

_REGRESSION_LOSSES = ("mean_absolute_error", "mean_absolute_percentage_error", "mean_squared_error")
_OTHER_LOSSES = (
    *("mean_squared_logarithmic_error", "hinge", "squared_hinge", "categorical_hinge", "log_cosh", "huber"),
    *("kl_divergence", "poisson", "cosine_similarity", "binary_crossentropy", "categorical_crossentropy"),
)


class Loss(FaultType):
    """The loss does not measure what the task needs.

    A regression loss on class numbers, a cross-entropy of the wrong kind, or one that takes logits for probabilities
    gives gradients that point away from a good model, or none at all.
    """

    name, code = "loss", "LCH"
    example = Example(REGRESSOR, '"mse"', '"cosine_similarity"')

    def faults(self, captured: Captured, rng: Random) -> Faults:
        facts, task = captured.facts, captured.facts.task
        sparse = task.classifies and task.width > 1 and bool(task.values)

        def wrong(*names: str) -> Edit | None:
            edit = rng.choice(spelt) if (spelt := present(set_loss(captured, each) for each in names)) else None
            if not (edit and sparse and facts.training.y is not None and facts.training.y.ndim == 1):
                return edit
            # Any other loss takes class numbers only as a column.
            labels = lineage.everywhere(captured, "y")
            column = lineage.wrapped(captured, labels or [], f"{OLD}[:, None]")
            return replace(edit, rewrites=edit.rewrites + column) if labels else None

        if facts.loss.is_crossentropy:
            yield fault("deepfd-to-regression", wrong(*_REGRESSION_LOSSES), harsh=sparse)
        elif not facts.fit.is_loop:  # PyTorch refuses amounts as probabilities.
            yield fault("deepfd-to-crossentropy", wrong("binary_crossentropy", "categorical_crossentropy"), harsh=True)
        # With class numbers as labels, most other losses would only crash.
        yield fault("other", wrong(*_OTHER_LOSSES[: 6 if sparse else None]), harsh=sparse)
        if facts.loss.from_logits:
            yield fault("logits-as-probabilities", set_logits(captured, False), weight=3)
        if not task.classifies:
            pair = None if facts.fit.is_loop else wrong("binary_crossentropy"), set_head(captured, "sigmoid")
            yield fault("with-head", *pair, weight=0.5)
        elif task.kind is Kind.MULTILABEL or task.width == 1:
            pair = wrong("categorical_crossentropy"), set_head(captured, "softmax")
            yield fault("with-head", *pair, weight=0.7, harsh=task.width == 1)
        else:
            pair = wrong("mean_absolute_error"), set_head(captured, rng.choice(("relu", "tanh")))
            yield fault("with-head", *pair, weight=0.4, harsh=sparse)
        if facts.fit.is_loop and task.kind is Kind.REGRESSION and task.width == 1:
            yield fault("loop-broadcast", _flatten_labels(captured), weight=2)

    def repairs(self, captured: Captured) -> list[Edit]:
        facts = captured.facts
        logits = facts.task.classifies and facts.head_activation == "linear"
        others = () if facts.task.classifies else ("mean_squared_error", "mean_absolute_error")
        return present([set_loss(captured, fitting_loss(facts), logits), *(set_loss(captured, x) for x in others)])


def _flatten_labels(captured: Captured) -> Edit | None:
    """A column of outputs then meets every label of its batch."""
    if not (labels := captured.editor.data(captured.facts.fit.call, "y")):
        return None
    rewrites = lineage.wrapped(captured, [labels], f"{OLD}.reshape(-1)")
    return Edit("loss", "loss", "give the loss its labels as a row", (rewrites[0].span,), rewrites, "shape")


def fitting_loss(facts: Facts) -> str:
    task = facts.task
    if not task.classifies:
        return "mean_squared_error"
    if task.kind is Kind.MULTILABEL or (task.kind is Kind.BINARY and task.width == 1):
        return "binary_crossentropy"
    return "categorical_crossentropy" if task.one_hot else "sparse_categorical_crossentropy"


def set_loss(captured: Captured, name: str, from_logits: bool = False) -> Edit | None:
    loss = captured.facts.loss
    if captured.facts.outputs > 1 or loss.name == "none" or (name, from_logits) == (loss.name, loss.from_logits):
        return None
    if name == loss.name and captured.editor.argument(Setting.TAKES_LOGITS):
        return set_logits(captured, from_logits)
    return edit_of(captured.editor.set_loss(name, from_logits), "loss", "loss", "use {}", direction=name)


def set_logits(captured: Captured, from_logits: bool) -> Edit | None:
    if not (argument := captured.editor.argument(Setting.TAKES_LOGITS)):
        return set_loss(captured, captured.facts.loss.name, from_logits)
    return setting_edit("loss", "loss", [argument], str(from_logits), "pass {} to the loss", direction="logits")


def set_term_weights(captured: Captured, weights: Sequence[float]) -> Edit | None:
    """One for each of several outputs."""
    outputs, values = captured.facts.every_output, [number(each) for each in weights]
    entries = ", ".join(f"{json.dumps(each.name)}: {value}" for each, value in zip(outputs, values, strict=True))
    code = f"{{{entries}}}" if outputs[0].is_named else f"[{', '.join(values)}]"
    return setting_edit("loss", "loss weights", [captured.editor.argument(Setting.LOSS_WEIGHT)], code, "pass {}")


def expects_logits(facts: Facts) -> bool:
    """Whether a loss object of the right kind was merely not told that the head gives logits."""
    loss = facts.loss
    right_kind = facts.task.classifies and loss.name == fitting_loss(facts)
    return bool(right_kind and facts.head_activation == "linear" and loss.created and not loss.from_logits)
