from dataclasses import replace
from random import Random

import numpy as np

from whyfit.core.edit import OLD, Action, Edit, Rewrite, number, present
from whyfit.core.kinds import Kind
from whyfit.faults import lineage
from whyfit.faults.base import Captured, Faults, FaultType, fault
from whyfit.faults.edits import edit_of, setting_edit
from whyfit.faults.examples import with_step
from whyfit.faults.preprocessing import takes_amounts, transform
from whyfit.frameworks.editor import Setting

NAME = "data"
_RANDOM = "$numpy.random.default_rng(0)"


class Data(FaultType):
    """The rows themselves mislead: their labels, their order or their balance.

    Labels that were shuffled apart from their inputs carry no signal. Rows sorted by class make `validation_split` cut
    whole classes off, and without shuffling the model only remembers the last class. A rare class is cheapest ignored.
    """

    name, code = NAME, "OTHER"
    example = with_step("rng.shuffle(x_train)")

    def faults(self, captured: Captured, rng: Random) -> Faults:
        facts, task = captured.facts, captured.facts.task
        names = lineage.training_names(captured)
        if facts.fit.is_loop and facts.fit.shuffled:
            yield fault("unshuffled", set_shuffle(captured, False), weight=0.1)
        if misaligned := misalign(captured):
            yield fault("misaligned", misaligned, harsh=True)
        if facts.fit.is_loop:
            yield from _in_each_batch(captured, rng)
        if not names or facts.training.y is None:
            return
        x, y = names
        share, count = rng.choice((0.5, 0.7, 0.9)), f"len({y})"

        def select(selection: str, description: str, direction: str) -> Edit | None:
            return lineage.select_rows(captured, "rows", selection, description, direction)

        def alter(part: str, template: str, description: str, direction: str) -> Edit | None:
            value = captured.editor.data(facts.fit.call, part)
            rewrites = lineage.wrapped(captured, [value] if value else [], template)
            return Edit(NAME, "rows", description, lineage.fit_place(captured), rewrites, direction)

        def partly(chosen: str, other: str) -> str:
            return f"{OLD}[$numpy.where({chosen}, {other}, $numpy.arange({count}))]"

        drawn, mixed = f"({_RANDOM}.random({count}) < {share})", f"{_RANDOM}.permutation({count})"
        yield fault("wrong-labels", alter("y", partly(drawn, mixed), f"mix up {share:.0%} of the labels", "labels"))
        kept = rng.choice((8, 15, 30))
        if not facts.fit.validation_split and facts.scored_on != "split":
            # Repeated to the old length, so that the fault is a lack of data and not of steps.
            yield fault("few-rows", select(f"$numpy.arange({count}) % {kept}", f"keep {kept} rows", "size"), weight=0.6)
        if takes_amounts(facts):
            noise = f"{OLD} + {_RANDOM}.normal(0, {rng.choice((1, 2, 4))} * {x}.std(), {x}.shape)"
            yield fault("noise", alter("x", noise, "add noise to the inputs", "noise"), weight=0.6)
        classes = f"{y}.argmax(axis=1)" if task.one_hot else f"{y}.reshape({count}, -1)[:, 0]"
        sort = select(f"$numpy.argsort({classes}, kind='stable')", "sort the rows by label", "order")
        if task.kind is not Kind.AUTOENCODER and (unshuffled := set_shuffle(captured, False)) and sort:
            both = replace(sort, description="sort the rows, unshuffled", rewrites=sort.rewrites + unshuffled.rewrites)
            yield fault(
                "sorted", sort if facts.fit.validation_split else both, weight=4 if facts.fit.validation_split else 1
            )
        if task.kind in (Kind.BINARY, Kind.MULTICLASS):
            first = f"({classes} == {classes}[0])"
            rare = f"$numpy.flatnonzero({first} | ({_RANDOM}.random({count}) < {rng.choice((0.02, 0.05))}))"
            unbalanced = f"{_RANDOM}.permutation($numpy.resize({rare}, {count}))"
            yield fault("unbalanced", select(unbalanced, "make all classes but one rare", "balance"))
            overlap = partly(f"{first} & {drawn}", f"$numpy.argmin({first})")
            yield fault("overlap", alter("y", overlap, f"give {share:.0%} of a class another's label", "labels"))
        if facts.fit.callbacks and facts.later and not facts.fit.validation_split:
            argument = captured.editor.argument(Setting.VALIDATION)
            yield fault("no-validation", setting_edit(NAME, "rows", [argument], "None", "drop the validation data"))

    def repairs(self, captured: Captured) -> list[Edit]:
        return present([shuffle(captured)] if not captured.facts.fit.shuffled else [])


def _in_each_batch(captured: Captured, rng: Random) -> Faults:
    """A loop's rows are in reach only as they are fed."""
    facts, place = captured.facts, lineage.fit_place(captured)
    inputs, labels = (captured.editor.data(facts.fit.call, part) for part in "xy")
    if labels and facts.training.y is not None:
        share, count = rng.choice((0.5, 0.7, 0.9)), f"len({captured.sources.code(labels.node)})"
        drawn, rows = f"{_RANDOM}.random({count}) < {share}", f"$numpy.arange({count})"
        rewrites = lineage.wrapped(captured, [labels], f"{OLD}[$numpy.where({drawn}, {rows} - 1, {rows})]")
        description = f"give {share:.0%} of each batch the labels of the row before"
        yield fault("loop-shifted-labels", Edit(NAME, "rows", description, place, rewrites, "labels"))
    if inputs and takes_amounts(facts):
        x, spread = lineage.atom(captured.sources.code(inputs.node)), rng.choice((1, 2, 4))
        noise = f"{captured.editor.arrays}.asarray({_RANDOM}.normal(0, {spread}, {x}.shape), dtype={x}.dtype)"
        rewrites = lineage.wrapped(captured, [inputs], f"{OLD} + {noise}")
        yield fault("loop-noise", Edit(NAME, "rows", "augment each batch with strong noise", place, rewrites, "noise"))


def misalign(captured: Captured) -> Edit | None:
    """Shuffle the labels alone: all of them for a `fit`, and those of each batch in a loop."""
    facts, labels = captured.facts, captured.editor.data(captured.facts.fit.call, "y")
    if not labels or facts.training.y is None or not (facts.fit.is_loop or lineage.training_names(captured)):
        return None
    template = f"{OLD}[{_RANDOM}.permutation(len({captured.sources.code(labels.node)}))]"
    rewrites = lineage.wrapped(captured, [labels], template)
    return Edit(NAME, "rows", "shuffle only the labels", lineage.fit_place(captured), rewrites, "labels")


def set_shuffle(captured: Captured, shuffled: bool) -> Edit | None:
    argument = captured.editor.argument(Setting.SHUFFLE)
    return setting_edit(NAME, "shuffle", [argument], str(shuffled), "pass {}", direction="order")


def shuffle(captured: Captured) -> Edit | None:
    """Shuffle the training rows every epoch."""
    if captured.facts.fit.has_arrays:
        return set_shuffle(captured, True)
    rows = int(float(number(captured.facts.training.rows * 1.5 + 500, 1)))
    return edit_of(captured.editor.shuffle_stream(rows), NAME, "shuffle", "shuffle {}", direction="order")


def shuffle_rows(captured: Captured) -> Edit | None:
    """Shuffle once, before `validation_split` takes the last rows."""
    return lineage.select_rows(
        captured, "order", f"{_RANDOM}.permutation(len({{y}}))", "shuffle the rows first", "order"
    )


def balance(captured: Captured) -> Edit | None:
    facts = captured.facts
    if facts.training.y is None:
        return None
    sizes = np.bincount(facts.task.class_of(facts.training.y))
    weights = {label: sizes.sum() / np.count_nonzero(sizes) / size for label, size in enumerate(sizes) if size}
    code = "{" + ", ".join(f"{label}: {number(weight)}" for label, weight in weights.items()) + "}"
    argument = captured.editor.argument(Setting.CLASS_WEIGHTS)
    return setting_edit(NAME, "balance", [argument], code, "weight each class by its rarity", direction="balance")


def drop_weights(captured: Captured) -> Edit | None:
    given = map(captured.editor.argument, (Setting.CLASS_WEIGHTS, Setting.ROW_WEIGHTS))
    argument = next((each for each in given if each and each.hops), None)
    if not argument:
        return None
    rewrite = Rewrite(argument.call, Action.DROP_ARGUMENT, name=argument.name)
    return Edit(NAME, "balance", f"leave out {argument.name}", tuple(argument.spans), (rewrite,), "balance")


def recode(captured: Captured, positive: float) -> Edit | None:
    """Turn two labels into 0 and 1: before they are split, so that later code sees that too, or else at each use."""
    template = f'({OLD} == {positive:g}).astype("float32")'
    description = f"use 1 for the label {positive:g}, and 0 for the other"
    caveat = f"predict will return the probability of the label {positive:g}"
    if whole := lineage.before_split(captured, "y"):
        name, span = whole[0], captured.sources.span(whole[1])
        rewrite = Rewrite(span, Action.BEFORE, f"{name} = {template.replace(OLD, name)}")
        return Edit(NAME, "y", description, (*lineage.fit_place(captured), span), (rewrite,), caveat=caveat)
    edit = transform(captured, "y", template, "labels")
    return edit and replace(edit, type=NAME, description=description, caveat=caveat)
