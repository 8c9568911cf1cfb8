from random import Random

from whyfit.core.edit import Edit, number, present
from whyfit.core.facts import Option
from whyfit.faults.base import Captured, Faults, FaultType, fault, log_uniform
from whyfit.faults.edits import edit_of
from whyfit.faults.examples import CLASSIFIER, Example
from whyfit.faults.updates import Updating

_DEEPFD = ("SGD", "RMSprop", "Adam", "Adadelta", "Adagrad")


class Optimizer(FaultType):
    """The update rule does not suit the problem, or one of its options defeats it.

    Plain SGD, Adagrad and Adadelta barely move at their default rates. Tight clipping has the same effect, and a
    momentum near 1 overshoots.
    """

    name, code = "optimizer", "OCH"
    example = Example(CLASSIFIER, "keras.optimizers.Adam(0.01)", '"adadelta"')

    def faults(self, captured: Captured, rng: Random) -> Faults:
        others = [each for each in _DEEPFD if each != captured.facts.optimizer.name]
        yield fault("deepfd-swap", swap_optimizer(captured, rng.choice(others)), weight=1.5)
        yield fault("default", set_optimizer(captured, rng.choice(("SGD", "Adagrad", "Adadelta", "Ftrl"))), weight=1.5)
        yield fault("other", swap_optimizer(captured, rng.choice(("Adamax", "Nadam"))), weight=0.15)
        if captured.facts.optimizer.name in ("SGD", "Adagrad"):
            clipping = rng.choice((Option.CLIP_NORM, Option.CLIP_VALUE))
            yield fault("clipping", set_option(captured, clipping, number(log_uniform(rng, 1e-4, 1e-2))))
        if captured.facts.optimizer.name == "SGD":
            yield fault("momentum", set_option(captured, Option.MOMENTUM, rng.choice(("0.999", "1.0"))), weight=0.5)
        if updating := Updating.of(captured):
            yield fault("loop-no-clearing", updating.without_clearing(), weight=1.5)
            yield fault("loop-early-clearing", updating.cleared_too_early(), weight=0.5, harsh=True)
            yield fault("loop-no-update", updating.without_update(), weight=0.5, harsh=True)

    def repairs(self, captured: Captured) -> list[Edit]:
        if captured.facts.optimizer.name in ("Adam", "AdamW", "Nadam"):
            return []
        return present([set_optimizer(captured, "Adam", 0.01), set_optimizer(captured, "Adam")])


def set_optimizer(captured: Captured, name: str, rate: float | None = None) -> Edit | None:
    """Replace the optimizer with all its arguments. It takes the place of the rate, wherever that is written."""
    description = f"use {{}} instead of {captured.facts.optimizer.name}"
    return edit_of(captured.editor.set_optimizer(name, rate), "optimizer", "rate", description, direction=name)


def swap_optimizer(captured: Captured, name: str) -> Edit | None:
    """Change the update rule and keep the rate, if one is written."""
    if name == (old := captured.facts.optimizer.name):
        return None
    change, description = captured.editor.swap_update_rule(name), f"use {name} instead of {old}"
    return edit_of(change, "optimizer", "optimizer", description, direction=name) or set_optimizer(captured, name)


def set_option(captured: Captured, option: Option, code: str) -> Edit | None:
    given, change = captured.facts.optimizer.options.get(option), captured.editor.set_option(option, code)
    return edit_of(change, "optimizer", "optimizer", "set {}", direction=given.argument if given else option.value)
