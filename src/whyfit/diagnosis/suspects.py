"""Gather suspects from the checks and from the fault types."""

import copy
import math
from dataclasses import replace

from whyfit.checks.evidence import Evidence
from whyfit.checks.facts import check_facts
from whyfit.core.edit import Edit, compatible
from whyfit.core.finding import Finding, Strength
from whyfit.diagnosis.classifier.boosted import Prediction
from whyfit.diagnosis.investigation import Investigation
from whyfit.diagnosis.trials import Trial
from whyfit.faults.table import FAULT_TYPES
from whyfit.frameworks.captured import Captured

# In a run that we cut short, these always gain, since they only make up for the steps that we left out.
SPEEDING_UP = {"epochs", "learning-rate", "batch-size", "optimizer"}


def gather(investigation: Investigation, trial: Trial, uses_rules: bool = True) -> list[Finding]:
    """Strongest first: those of the checks in their table's order, then a guess for each other edit worth trying."""
    seen = Evidence(_as_trained(investigation.captured, trial), trial.runs)
    found = sorted(check_facts(seen, investigation.skipped) if uses_rules else [], key=lambda each: -each.strength)
    if seen.facts.loss.deliberate:  # The score is not what such a loss aims at, so a gain alone shows nothing.
        return [each for each in found if each.strength >= Strength.DIRECT]
    known = {edit for each in found for edit in each.repairs}
    for name, fault_type in FAULT_TYPES.items():
        repairs = [] if seen.shortened and name in SPEEDING_UP else fault_type.repairs(seen.captured)
        found += [
            Finding(name, "it was tried in its turn", repairs=(edit,), strength=Strength.GUESS)
            for edit in repairs
            if edit not in known and compatible(trial.edits, [edit])
        ]
    return found


def is_guess(suspect: Finding) -> bool:
    """A mutant of the source has no rule either, but has a category."""
    return not (suspect.rule or suspect.category)


def guess(prediction: Prediction, *repairs: Edit) -> Finding:
    message = f"the classifier gives {prediction.type} {prediction.probability:.0%}"
    if prediction.reasons:
        message += f", mostly for {', '.join(f'{name}={value:.3g}' for name, value in prediction.reasons)}"
    return Finding(
        prediction.type, message, probability=prediction.probability, repairs=repairs, strength=Strength.GUESS
    )


def _as_trained(captured: Captured, trial: Trial) -> Captured:
    """What counts as few epochs or as slow progress depends on the batches and the epochs that a trial has by now."""
    run, fit, types = trial.runs[0], captured.facts.fit, {edit.type for edit in trial.edits}
    if "batch-size" in types and run.step_share == 1:
        fit = replace(fit, batch_size=math.ceil(fit.rows_per_epoch * run.epochs / run.trace["step"][-1]))
    if "epochs" in types and run.step_share == 1:
        fit = replace(fit, epochs=max(fit.epochs, run.epochs))
    trained = copy.copy(captured)
    trained.facts = replace(captured.facts, fit=fit)
    return trained
