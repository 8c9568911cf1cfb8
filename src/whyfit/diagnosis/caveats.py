"""Say why a program is not known to be healthy, and what a diagnosis has left unchecked."""

from dataclasses import dataclass

from whyfit.core.report import Skipped
from whyfit.diagnosis.general.means import GeneralMeans
from whyfit.diagnosis.investigation import Investigation
from whyfit.diagnosis.search import Repair, only_speeds_up
from whyfit.diagnosis.steadiness import unsteadiness
from whyfit.diagnosis.trials import Trial

LARGE_GAIN = 0.2


@dataclass
class Caveats:
    """`dropped` is a repair that the search chose for its `screened` trial, and that is not reported.

    The script itself has `refuted` it, or it gets only `partly_to` the reference, or else fresh seeds show no gain.
    A repair is `unconfirmed` if there was no time for fresh seeds.
    """

    investigation: Investigation
    general: GeneralMeans
    dropped: Repair = ()
    screened: Trial | None = None
    refuted: bool = False
    partly_to: float | None = None
    unconfirmed: bool = False

    def doubt(self, base: Trial, has_findings: bool) -> str | None:
        investigation, learns = self.investigation, self.investigation.learns(base)
        is_comparable = base.figure is None and (learns or self.general.reference)
        reason = (self.general.doubt(base) if is_comparable else None) or self._unlucky(base)
        reason = reason or unsteadiness(investigation, base)
        if investigation.trials.ran_out and (has_findings or not self.general.vouches):
            advice = "a larger --budget may find more" if has_findings else f"so far, {self._tried()}; raise --budget"
            seen = f"{reason}. " if reason and not has_findings else ""
            return f"{seen}The budget ran out before every suspect was tried; {advice}."
        if has_findings:
            return None
        if investigation.has_one_label:
            return (
                "Every training row has the same label, so there is nothing to tell apart. "
                "Check how the labels are made and split, or choose another call with --fit."
            )
        if learns and not reason:
            return None
        message = f"{reason or 'The program scores no better than a trivial answer'}, and {self._tried()}."
        if (share := base.runs[0].step_share) < 1:
            return f"{message} Only {share:.1%} of its training fits the budget; raise --budget."
        cause = "" if reason else " The data may hold no signal."
        return f"{message}{cause} --metric chooses another score, and --verbose shows each trial."

    def skipped(self, base: Trial, uses_engine: bool) -> list[Skipped]:
        facts, reasons = self.investigation.facts, {}
        if not uses_engine:
            reasons["several seeds"] = (
                "whyfit's fast training is not faithful to this script, so only the script itself was run"
            )
        if self.investigation.trials.ran_out and self.general.vouches:
            reasons["some suspects"] = "the budget ran out, but the program does as well as the reference"
        if self.unconfirmed:
            reasons["fresh seeds"] = "the budget ran out, so the scores are those of the search"
        if base.runs[0].step_share < 1:
            reasons["too few epochs"] = "the runs were shortened to fit the budget"
        if facts.scored_on == "training":
            reasons["overfitting"] = "there are no held-out rows, and too few rows to hold some out"
        if facts.inputs > 1 or facts.outputs > 1:
            reasons["heads, losses and scaling"] = "no rule edits them in a model with several inputs or outputs"
        if hidden := next((each for each in facts.learners if not each.created and each.trains), None):
            name = hidden.kind if facts.fit.is_loop else hidden.name
            reasons["layer settings"] = f"{name} is custom or is made outside the project's files"
        return [Skipped(*each) for each in reasons.items()]

    def _unlucky(self, base: Trial) -> str | None:
        """A fault that strikes only some starting weights may escape the fresh seeds."""
        if not (self.dropped and self.screened) or self.refuted or only_speeds_up(self.dropped):
            return None
        if base.figure is not None or self.screened.level - base.level < LARGE_GAIN:
            return None
        return f"From its first seeds the program scores {base.score:.2f}, or {self.screened.score:.2f} with a patch"

    def _tried(self) -> str:
        if self.refuted:
            return "the patch that helps in whyfit's own training fails or gains nothing in the script itself"
        if self.dropped:
            edits = "; ".join(choice.edit.description for choice in self.dropped)
            if self.partly_to is not None:
                return f"the best patch ({edits}) gets only to {self.partly_to:.2f}, so the cause lies elsewhere"
            if self.unconfirmed:
                return f"no time was left to confirm the best patch ({edits})"
            return f"fresh seeds did not confirm the best patch ({edits})"
        if (count := self.investigation.trials.edits_tried) > 1:
            return f"none of the {count} edits that were tried helps"
        return "the one edit that was tried does not help" if count else "no edit could be tried"
