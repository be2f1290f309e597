"""A contingency table from a table of people."""

import numpy as np
import pandas as pd

from ...core.declared import Codes, Respellings
from ...core.models import Contingency, Factor
from ...core.models.counts import tested, whole_counts
from ...core.record import incomplete, of_cells
from ...core.refusal import Mend, Refusal, with_whole_mends
from ...core.spelling import number_in
from ..checks import ask_about
from ..names import find_column, require_distinct
from ..origin import record_of
from ..selection import Selection
from .cells import Categories, require_few_levels
from .predictors import is_yes


def _require_categories(column: Categories) -> None:
    name, levels = column.factor
    numbers = [number for number in map(number_in, levels) if number is not None]
    are_amounts = len(numbers) > 12 or (len(numbers) > 5 and any(number % 1 for number in numbers))
    if are_amounts or len(levels) > max(12, len(column.places) / 2):
        raise Refusal(
            f"{name!r} has {len(levels)} different values, so it seems to hold scores or ids, and not categories.",
            Mend("they are scores, to be compared between groups", call="anova"),
        )


@with_whole_mends
def contingency_from_table(
    table: pd.DataFrame,
    *,
    outcome: str,
    group: str,
    fixed: str = "rows",
    concentration: float | None = None,
    counts: str | None = None,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
    independent_rows: bool = False,
) -> Contingency:
    """The Bayes factor that two columns of categories are related, from a table with a row for each person.

    Parameters
    ----------
    outcome, group
        The columns and the rows of the contingency table.
    fixed
        "rows" if the design set the groups' sizes, and "total" if it set only the size of the sample.
    concentration
        As for `contingency`.
    counts
        The column that says how many people each row stands for, if the rows are not single people.
    missing, real, same, independent_rows
        As for `anova`.

    Examples
    --------
    >>> table = pd.DataFrame({"arm": ["new"] * 9 + ["old"] * 6, "well": ["yes"] * 8 + ["no"] * 6 + ["yes"]})
    >>> contingency_from_table(table, outcome="well", group="arm", concentration=1).counts.tolist()
    [[8, 1], [1, 5]]
    """
    names = [find_column(table, name) for name in (group, outcome, *([] if counts is None else [counts]))]
    require_distinct(*names)
    chosen = Selection(table, factors=names[:1], categories=names[1:2], missing=missing, real=real, same=same)
    for levels in chosen.levels.values():
        require_few_levels(levels)
    rows, columns = Categories.of(chosen, names[0]), Categories.of(chosen, names[1])
    gaps = {each.factor.name: each.places < 0 for each in (rows, columns)}
    sizes = np.ones(len(table), dtype=int) if counts is None else whole_counts(table[names[2:]])[:, 0]
    kept, lost = chosen.complete(gaps, "participant", chosen.rows)
    record = record_of(table)
    if counts is not None:
        weighed = ((name, int(sizes[each].sum())) for name, each in gaps.items() if each.any())
        record, lost = of_cells(record), incomplete(sizes[~kept].sum(), "participant", *weighed)
    counted = np.zeros((len(rows.factor.levels), len(columns.factor.levels)), dtype=np.int64)
    np.add.at(counted, (rows.places[kept], columns.places[kept]), sizes[kept])
    if counts is None:
        _require_categories(rows)
        _require_categories(columns)
    ask_about(chosen, "test", independent_rows=independent_rows or counts is not None)
    # A report gives the share of the first outcome.
    order = np.argsort(
        [not is_yes(level) or len(counted.T) > 2 for level in columns.factor.levels], kind="stable"
    )
    outcomes = Factor(columns.factor.name, tuple(columns.factor.levels[place] for place in order))
    return tested(
        counted[:, order],
        rows.factor,
        outcomes,
        (*record, *chosen.record, *lost),
        fixed=fixed,
        concentration=concentration,
    )
