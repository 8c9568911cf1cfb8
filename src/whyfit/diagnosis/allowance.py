"""How much training a budget pays for. For a `fit` it is estimated and not timed, so that it is reproducible."""

from dataclasses import dataclass

from whyfit.core.facts import Facts

# Measured on one core of a recent server, for the compiled loops.
MULTIPLICATIONS_PER_SECOND = 7e9
SECONDS_PER_LAYER_STEP = 4e-5
SECONDS_PER_TIME_STEP = 1.5e-4
SECONDS_TO_READ_A_BATCH = 3e-4
# What a script's own `fit` takes on top of that, and the share of the budget for a shortened run of it.
SECONDS_PER_OWN_STEP, SECONDS_PER_OWN_EPOCH = 1.5e-3, 0.1
SHARE_PER_OWN_RUN = 1 / 10
# A run may take this share of the budget, so that a search can afford some dozens of them.
SHARE_PER_RUN = 1 / 36
# A loop is timed instead. With more epochs, one run of it may take this share.
SHARE_PER_LOOP = 1 / 10
# A repair may train longer than the program did, by up to this factor on that share.
ROOM_FOR_REPAIRS = 1.5
# Unless runs are cheap, only so many of the most promising edits are tried without evidence from a rule.
FEW_GUESSES = 6


@dataclass(frozen=True)
class Allowance:
    """Each run sees at most `max_rows` rows. Trials are screened on some runs, and confirmed on others."""

    max_rows: int
    screening_runs: int
    confirming_runs: int
    guesses: int | None = FEW_GUESSES

    @classmethod
    def of(cls, facts: Facts, budget: float) -> "Allowance":
        fit, seconds = facts.fit, budget * SHARE_PER_RUN
        rows = fit.epochs * fit.rows_per_epoch
        if fit.is_loop:
            affordable = int(rows * budget * SHARE_PER_LOOP / fit.seconds)
            is_cheap = fit.seconds < seconds / 3
            return cls(max(2 * rows, affordable), 2 if is_cheap else 1, 3 if fit.seconds < 3 * seconds else 2)
        cost = rows * seconds_per_row(facts, fit.batch_size)
        if cost > seconds:
            return cls(max(int(rows * seconds / cost), 8 * fit.batch_size), 2, 3)
        longest = int(
            ROOM_FOR_REPAIRS * seconds / seconds_per_row(facts, 32 if fit.rows_per_epoch > 32 else fit.batch_size)
        )
        if cost < seconds / 6:
            return cls(max(rows, longest), 3, 5, None)
        return cls(max(rows, longest), *((3, 5) if cost < seconds / 3 else (2, 4)))


def own_rows(facts: Facts, budget: float) -> int:
    """The most rows for a shortened run under the script's own `fit`, which is far slower for a small model."""
    fit = facts.fit
    overhead = SECONDS_PER_OWN_STEP / fit.batch_size + SECONDS_PER_OWN_EPOCH / fit.rows_per_epoch
    return max(int(budget * SHARE_PER_OWN_RUN / overhead), 8 * fit.batch_size)


def seconds_per_row(facts: Facts, batch_size: int) -> float:
    time_steps = sum(layer.input_shape[0] for layer in facts.layers if layer.is_recurrent)
    per_step = SECONDS_PER_LAYER_STEP * (2 + len(facts.layers)) + SECONDS_PER_TIME_STEP * time_steps
    per_step += 0 if facts.fit.has_arrays else SECONDS_TO_READ_A_BATCH
    per_step += 10 * sum(layer.parameters for layer in facts.layers if layer.trains) / MULTIPLICATIONS_PER_SECOND
    # The backward pass costs twice the forward pass, and starts at the first layer that trains.
    first = next((layer.index for layer in facts.layers if layer.trains), 0)
    work = sum(layer.multiplications * (3 if layer.index >= first else 1) for layer in facts.layers)
    return work / MULTIPLICATIONS_PER_SECOND + per_step / min(batch_size, facts.fit.rows_per_epoch)
