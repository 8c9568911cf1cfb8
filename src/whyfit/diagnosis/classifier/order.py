"""What the model that orders the search is told of an edit. The pipeline and a diagnosis both come through here."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from whyfit.core.edit import Edit
from whyfit.core.finding import Finding, Strength
from whyfit.faults.table import FAULT_TYPES

# It predicts whether an edit gains much, and whether it also undoes the fault instead of making up for it.
HELPS, UNDOES = "helps", "undoes"
# On top of a repair that has worked, an edit with less chance to help than this is not tried.
HOPELESS = 0.02
_DIRECTIONS = ("higher", "lower", "added", "removed")
# Of the runs that the edit would improve on, and of the program.
_STATE = (
    *("dy_score", "dy_score_gap", "dy_score_slope", "dy_score_jitter", "dy_diverged", "dy_loss_fall", "dy_loss_slope"),
    *("dy_loss_late_share", "dy_loss_rises", "dy_dead_end", "dy_saturated_end", "dy_weight_growth"),
)
_STRUCTURE = ("st_rate_over_usual", "st_hidden_layers", "st_narrowest", "st_label_signal_beyond_linear")


def context_of(suspect: Finding, edit: Edit, earlier: Sequence[Edit]) -> dict[str, Any]:
    """Columns of the table `repairs`."""
    return {
        "type": edit.type,
        "direction": edit.direction,
        "evidence": suspect.strength.name.lower(),
        "rank": suspect.repairs.index(edit),
        "earlier_types": [each.type for each in earlier],
    }


def order_features(edits: pl.DataFrame) -> pl.DataFrame:
    """Each row has an edit's context, its features, and the `probability` of its type before any edit."""
    column = pl.col
    strengths = {each.name.lower(): each.value for each in Strength}
    return edits.select(
        *((column("type") == name).alias(f"type_{name}") for name in FAULT_TYPES),
        *((column("direction") == name).alias(f"direction_{name}") for name in _DIRECTIONS),
        column("evidence").replace_strict(strengths),
        "rank",
        "probability",
        *_STATE,
        *_STRUCTURE,
        earlier=column("earlier_types").list.len(),
        type_again=column("earlier_types").list.contains(column("type")),
        short_of_neighbours=column("st_label_signal") - column("dy_score"),
    ).cast(pl.Float32)
