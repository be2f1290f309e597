"""Doubts about a table. Each is a guess, so it changes nothing, and becomes a question to the table's owner."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...core.record import Computed
from ...core.refusal import Mend, Refusal, raise_first
from ...core.samples.coding import source_of
from ...core.samples.sample import doubt_about
from ...core.spelling import quoted
from ..selection import Selection
from .doubtful_levels import about_blocks, about_marks, about_spellings
from .repeats import about_rows, about_shared_ids
from .tallies import about_tallies

_ROUNDING = 1e-9


def doubts(
    chosen: Selection,
    purpose: Literal["test", "step", "trimming"],
    *,
    independent_rows: bool = False,
    one_measure: bool = False,
    averaged_over: Sequence[str] | None = None,
    could_repeat: bool = False,
) -> Iterator[Refusal]:
    """Every question about the `chosen` columns, in one order for all calls: levels, people, then scores.

    Parameters
    ----------
    purpose
        A test counts each row once, and takes each level for a group. Trimming is there to remove extreme scores.
    one_measure
        Whether the columns of scores are all of one kind, as a scale's items are.
    averaged_over
        If people's rows are to be averaged: the columns that the user knows to vary within them.
    could_repeat
        Whether the test can take a further factor within people.
    """
    yield from _about_codes_of_two_kinds(chosen)
    if chosen.people and chosen.id is not None:
        yield from about_spellings(chosen.people.ids, chosen, are_ids=True)
        if purpose != "trimming":
            yield from about_blocks(chosen.people.ids, chosen.table)
    for name, levels in chosen.levels.items():
        yield from about_spellings(levels, chosen)
        if purpose == "test" and not chosen.only_named:
            yield from about_marks(levels, chosen)
        if name in chosen.factors:
            yield from about_blocks(levels, chosen.table)
    samples = list(chosen.samples.values())
    if purpose == "test" and (chosen.id is not None or not independent_rows):
        yield from about_tallies(chosen, by_name=True) if not samples else ()
        yield from about_rows(chosen, could_repeat=could_repeat)
        # Any column of whole numbers could be counts, so that is the last guess.
        yield from about_tallies(chosen, by_name=False) if not samples else ()
    yield from _about_centring(chosen) if purpose == "test" else ()
    if chosen.people and averaged_over is not None:
        yield from about_shared_ids(chosen, chosen.people, averaged_over)
    for measure in [samples] if one_measure else [[each] for each in samples]:
        if doubt := doubt_about(measure, chosen.declared, slips=purpose != "trimming"):
            yield doubt


def ask_about(chosen: Selection, purpose: Literal["test", "step", "trimming"], **how: Any) -> None:
    """Raise the first of the `doubts`, if there is one."""
    raise_first(doubts(chosen, purpose, **how))


def _about_centring(chosen: Selection) -> Iterator[Refusal]:
    """A step that centres each group, or each of its people, leaves only rounding to tell the groups apart."""
    for fact in getattr(source_of(chosen.table), "record", ()):
        if chosen.factors and isinstance(fact, Computed) and fact.by and fact.column in chosen.samples:
            means = (
                pd.Series(chosen.samples[fact.column].values)
                .groupby(chosen.cells)
                .mean()
                .drop(-1, errors="ignore")
            )
            if means.abs().max() < _ROUNDING:
                yield Refusal(
                    f"{fact.column!r} was centred separately for each {quoted(fact.by)}, which has set the mean of "
                    "every group to 0. Test the scores from before that step."
                )


def _about_codes_of_two_kinds(chosen: Selection) -> Iterator[Refusal]:
    """A code for a missing score that also names a group would delete that group."""
    for value in (value for column, value in chosen.declared.missing if column is None):
        scores, groups = chosen.sides_of(value, chosen.declared)
        if scores and groups:
            alone = Selection(chosen.table, categories=groups).levels.values()
            rows = np.any([np.isin(each.places, each.matching(value)) for each in alone], axis=0)
            yield Refusal(
                f"{value!r} was declared missing, and it is both a score in {quoted(scores)} and a level of "
                f"{quoted(groups)}.",
                Mend(
                    "it is a missing score, and a real level",
                    {"missing": [(name, value) for name in scores]},
                    effect="keeps that level",
                ),
                Mend(
                    "it is missing in both", {"missing": [(name, value) for name in (*scores, *groups)]}
                ).leaving_out(int(rows.sum()), len(rows), "row"),
            )
