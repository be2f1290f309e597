"""A t-test from a table with a row for each score."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ...core.arguments import Rows, listed
from ...core.data import TTest
from ...core.declared import Codes, Respellings
from ...core.record import Fact, Unpaired, Unused, incomplete
from ...core.refusal import Mend, Refusal, with_whole_mends
from ...core.samples.layouts import Scores
from ...core.spelling import quoted
from ..checks import ask_about
from ..levels import Levels
from ..names import find_column, require_distinct
from ..origin import record_of
from ..people import People
from ..selection import Selection


@with_whole_mends
def ttest_from_table(
    table: pd.DataFrame,
    *,
    outcome: str,
    group: str,
    levels: Iterable[object],
    id: str | None = None,
    variances: Any = None,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
    independent_rows: bool = False,
) -> TTest:
    """Compare two groups or conditions in a table that has a row for each score.

    Parameters
    ----------
    outcome, group
        The column of scores, and the column that says which group or condition each belongs to.
    levels
        The two values of `group` to compare. The effect is the first minus the second.
    id
        The column that says whose score it is. Giving it makes the test paired.
    variances
        "equal" or "unequal", for two separate groups. It is asked for when the choice matters.
    missing, real, same
        As for `anova`.
    independent_rows
        Says that every row is a different person, although a column's values suggest otherwise.

    Returns
    -------
    TTest
        Its `notes` say what was left out.

    Examples
    --------
    >>> table = pd.DataFrame({"group": ["a", "a", "b", "b"], "score": [5, 7, 2, 4]})
    >>> ttest_from_table(table, outcome="score", group="group", levels=("a", "b")).summary()
    't(2) = 2.12, n = 2 and 2'
    """
    outcome, group = find_column(table, outcome), find_column(table, group)
    id, wanted = None if id is None else find_column(table, id), listed(levels)
    require_distinct(outcome, group, id)
    if id is not None and variances is not None:
        raise ValueError(
            "A paired test has one set of differences, so it has no variances to choose between."
        )
    chosen = Selection(
        table,
        scores=[outcome],
        factors=[group],
        id=id,
        named={group: wanted},
        only_named=True,
        missing=missing,
        real=real,
        same=same,
    )
    groups = chosen.levels[group]
    if len(wanted) != 2 or isinstance(levels, set | frozenset):
        raise ValueError(
            'levels must name two levels in order, as in levels=("treatment", "control"). The levels of '
            f"{group!r} are {quoted(groups.names)}."
        )
    pair = list(map(groups.find, wanted))
    if pair[0] == pair[1]:
        raise ValueError(
            f"levels names {groups.names[pair[0]]!r} twice. Choose two of {quoted(groups.names)}."
        )
    ask_about(chosen, "test", independent_rows=independent_rows)
    names, values = [groups.names[place] for place in pair], chosen.samples[outcome].values
    record = [*record_of(table), *chosen.record, *unused_rows(groups, pair)]
    if id is None or chosen.people is None:
        record += chosen.complete({outcome: np.isnan(values)}, "score", chosen.rows)[1]
        scores = Scores.of(names, [values[groups.places == place] for place in pair], record)
        return TTest.of_groups(scores, variances, outcome=str(outcome))
    sides = _paired(chosen.people, groups, pair, values, record)
    return TTest.of_pairs(Scores.of(names, sides, record, paired=2), outcome=str(outcome))


def unused_rows(levels: Levels, used: Iterable[int], sizes: Any = None) -> list[Fact]:
    """The facts about the rows that have another level, or none. Each stands for one observation, or for `sizes`."""
    others, column = sorted(set(range(len(levels.names))).difference(used)), str(levels.column)
    blank, *counts = np.bincount(levels.places + 1, sizes, len(levels.names) + 1).astype(int).tolist()
    unused = Unused(sum(counts[at] for at in others), column, tuple(levels.names[at] for at in others))
    return [*[unused] * bool(others), *incomplete(blank, "row", (column, blank))]


def _paired(people: People, groups: Levels, pair: list[int], values: Any, record: list[Fact]) -> list[Any]:
    """Each person's first and second score. Those who lack one are added to `record`."""
    came: Rows = np.array([people.each(np.where(groups.places == place, 1, np.nan)) == 1 for place in pair])
    if not came.all(axis=0).any():
        raise Refusal(
            f"No value of {people.identity.id!r} occurs in both {quoted(groups.names[at] for at in pair)}, so there "
            "are no pairs.",
            Mend(
                "the groups are different people",
                {"id": None},
                effect=f"compares {came[0].sum():,} with {came[1].sum():,}",
            ),
        )
    sides = [
        people.each(np.where(groups.places == place, values, np.nan))[came.all(axis=0)] for place in pair
    ]
    nameless, single = (
        int((np.isin(groups.places, pair) & (people.places < 0)).sum()),
        int((came.sum(axis=0) == 1).sum()),
    )
    record += [
        *incomplete(nameless, "row", (str(people.identity.id), nameless)),
        *[Unpaired(single)] * bool(single),
        *incomplete(np.isnan(sides).any(axis=0).sum(), "pair"),
    ]
    return sides
