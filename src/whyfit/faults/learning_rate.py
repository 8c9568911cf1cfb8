from random import Random

from whyfit.core.edit import Edit, Overrides, number, present
from whyfit.core.facts import Facts, Option
from whyfit.faults.base import Captured, Faults, FaultType, fault, log_uniform
from whyfit.faults.edits import edit_of
from whyfit.faults.examples import CLASSIFIER, Example
from whyfit.faults.schedule import is_advanced_each_update, other_pace

# The rates at which each optimizer usually works. Adam and its kin have the last.
_USUAL = {
    "SGD": (0.003, 0.5),
    "Adagrad": (0.005, 0.5),
    "Adadelta": (0.1, 2.0),
    "Ftrl": (0.01, 1.0),
    "LBFGS": (0.01, 2.0),
    "Lion": (2e-5, 0.01),
}
_ADAPTIVE, _ADAPTIVE_FINE_TUNING = (2e-4, 0.03), (5e-6, 0.001)


class LearningRate(FaultType):
    """The steps are too large or too small.

    With too high a rate the loss jumps about, units die or the weights overflow. With too low a rate the weights
    hardly leave their starting values.
    """

    name, code = "learning-rate", "HLR"
    example = Example(CLASSIFIER, "Adam(0.01)", "Adam(2.0)")

    def faults(self, captured: Captured, rng: Random) -> Faults:
        rate = captured.facts.optimizer.rate
        yield fault("deepfd-tiny", set_rate(captured, log_uniform(rng, 1e-16, 1e-10)), weight=0.3, harsh=True)
        yield fault("deepfd-huge", set_rate(captured, rng.uniform(1, 10)), weight=0.4, harsh=True)
        yield fault("higher", set_rate(captured, rate * log_uniform(rng, 10, 1000)))
        yield fault("lower", set_rate(captured, rate / log_uniform(rng, 10, 1000)), weight=1.2)
        if captured.facts.fit.is_loop and not is_advanced_each_update(captured):
            yield fault("loop-hasty-schedule", other_pace(captured), weight=2)

    def repairs(self, captured: Captured) -> list[Edit]:
        rate, (low, high) = captured.facts.optimizer.rate, usual_rates(captured.facts)
        rates = [rate * 10, rate / 10] if low <= rate <= high else sensible_rates(captured.facts)
        return present(set_rate(captured, each) for each in rates if low / 10 <= each <= high * 4)


def usual_rates(facts: Facts) -> tuple[float, float]:
    low, high = _range_of(facts)
    # Momentum adds up about 1 / (1 - momentum) steps.
    momentum = facts.optimizer.value(Option.MOMENTUM)
    return (low / 3, high / 3) if facts.optimizer.name == "SGD" and momentum >= 0.8 else (low, high)


def sensible_rates(facts: Facts) -> list[float]:
    usual = _range_of(facts)
    if usual == _ADAPTIVE_FINE_TUNING:
        return [1e-4, 3e-5, 5e-4]
    return [0.01, 0.001, 0.003] if usual[1] <= 0.03 else [1.0, 0.3] if usual[1] >= 1 else [0.1, 0.01, 0.03]


def usual_in_words(facts: Facts) -> str:
    low, high = usual_rates(facts)
    purpose = " on pretrained weights" if _range_of(facts) == _ADAPTIVE_FINE_TUNING else ""
    return f"{facts.optimizer.name} usually works from {low:g} to {high:g}{purpose}"


def _range_of(facts: Facts) -> tuple[float, float]:
    return _USUAL.get(facts.optimizer.name, _ADAPTIVE_FINE_TUNING if facts.fine_tunes else _ADAPTIVE)


def set_rate(captured: Captured, rate: float) -> Edit | None:
    optimizer, code = captured.facts.optimizer, number(rate)
    if float(code) == optimizer.rate or not optimizer.rate:
        return None
    direction = "higher" if rate > optimizer.rate else "lower"
    description = f"{'raise' if rate > optimizer.rate else 'lower'} the learning rate from {optimizer.rate:g} to {code}"
    overrides = None if optimizer.scheduled or captured.facts.fit.is_loop else Overrides(rate=float(code))
    change = captured.editor.set_rate(rate)
    return edit_of(change, "learning-rate", "rate", description, direction=direction, overrides=overrides)


def gets_far(facts: Facts) -> bool:
    """Whether the whole run, however slow, adds up to a thousand steps at the lowest usual rate."""
    return facts.optimizer.rate * facts.fit.steps >= 1000 * usual_rates(facts)[0]


def constant_rate(captured: Captured) -> Edit | None:
    """Do without the schedule, or without the callback that lowers the rate."""
    optimizer, control = captured.facts.optimizer, captured.facts.fit.rate_control
    setting, description = "rate", f"keep the learning rate at {optimizer.rate:g}"
    if control and not optimizer.scheduled:
        setting, description = "decay", f"leave out {control.kind}, and {description}"
    return edit_of(captured.editor.hold_rate(), "learning-rate", setting, description, direction="higher")
