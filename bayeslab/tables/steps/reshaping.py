"""From a column for each condition to a row for each score, and back."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...core.arguments import listed
from ...core.declared import Codes, Respellings
from ...core.refusal import Mend, Refusal, raise_first, with_whole_mends
from ...core.samples.coding import Coding
from ...core.spelling import Spellings, format_rows, quoted
from ...core.wording import count_of
from ..checks import ask_about
from ..checks.repeats import Headcount
from ..files.limits import MOST_CELLS
from ..names import Names, columns_named, find_column, new_name, require_distinct, require_table
from ..origin import derived
from ..people import identity_of
from ..selection import Selection
from .averaging import one_row_each

MOST_CONDITIONS = 1000


@with_whole_mends
def to_long(
    table: pd.DataFrame,
    columns: Mapping[str, str | Sequence[str]],
    *,
    factors: Sequence[str],
    outcome: str,
    id: str | None = None,
    keep: Names | None = None,
    missing: Codes = (),
    real: Codes = (),
    independent_rows: bool = False,
) -> pd.DataFrame:
    """Give each score in `columns` a row of its own.

    Parameters
    ----------
    columns, factors
        Each column with its level of each factor, and the factors' names.
    outcome
        The name of the new column of scores.
    id
        The column that says whose row it is. If the table has none of that name, it is added, and numbers the
        rows. Without `id` or an earlier `identify`, the columns are separate groups, so that a row is nobody and
        only the scores are kept.
    keep
        The other columns to repeat beside each score, if not all of them.

    Examples
    --------
    >>> table = pd.DataFrame({"t1": [3, 4], "t2": [5, 7]})
    >>> to_long(table, {"t1": "before", "t2": "after"}, factors=["time"], outcome="mood", id="person").values.tolist()
    [[1, 'before', 3.0], [2, 'before', 4.0], [1, 'after', 5.0], [2, 'after', 7.0]]
    """
    require_table(table)
    if not isinstance(columns, Mapping):
        raise TypeError('Give each column with its level, as in {"t1": "before", "t2": "after"}.')
    cells = {find_column(table, column): listed(levels) for column, levels in columns.items()}
    factors = [str(factor) for factor in listed(factors)]
    if len(cells) < 2 or any(len(levels) != len(factors) for levels in cells.values()):
        raise ValueError(f"Name at least two columns, each with {count_of(len(factors), 'level')}.")
    id = id or getattr(identity_of(table), "id", None)
    has_ids = bool(id and Spellings(table.columns).matching(id))
    id = find_column(table, id) if id and has_ids else id
    require_distinct(id, *cells)
    wanted = set(
        table.columns
        if keep is None
        else [id, *columns_named(table, [each for each in listed(keep) if each != id])]
    )
    rest = table[[name for name in table.columns if id and name in wanted and name not in cells]]
    if rest.size * len(cells) > MOST_CELLS:
        raise Refusal(
            f"With the other {rest.shape[1]:,} columns beside each score, the table would have "
            f"{rest.size * len(cells):,} cells, and the limit is {MOST_CELLS:,}. Keep only the columns that you need.",
            *[Mend("the ids are enough", {"keep": [id]}, effect="keeps every score")] * (rest.shape[1] > 1),
        )
    chosen = Selection(table, scores=list(cells), missing=missing, real=real)
    ask_about(chosen, "step" if has_ids else "test", independent_rows=independent_rows, one_measure=True)
    if id and not has_ids:
        rest.insert(0, id, np.arange(1, len(rest) + 1))
    long = rest.iloc[np.tile(np.arange(len(rest)), len(cells))].copy()
    for place, factor in enumerate(factors):
        long[new_name(long, factor)] = np.repeat([str(levels[place]) for levels in cells.values()], len(rest))
    outcome, samples = new_name(long, outcome), chosen.samples.values()
    long[outcome] = np.concatenate([sample.values for sample in samples])
    # The user has named these levels apart.
    codings = {factor.strip(): Coding(real=tuple(long[factor.strip()].unique())) for factor in factors}
    codings[outcome] = Coding(
        is_percentage=all(each.coding.is_percentage for each in samples), is_computed=True
    )
    # Beneath a shorter group there are empty cells, which are no missing scores.
    long = long if id else long.dropna(subset=outcome)
    return derived(
        long, table, *chosen.record, codings=codings, identity=identity_of(table, id) if id else None
    )


@with_whole_mends
def to_wide(
    table: pd.DataFrame,
    *,
    id: str,
    outcome: str,
    by: Names,
    between: Names = (),
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
) -> pd.DataFrame:
    """Give each person one row, with a column of `outcome` for each condition in `by`.

    Other columns are kept if they never change within a person. `between` names the groups in each of which
    people are numbered afresh.

    Examples
    --------
    >>> table = pd.DataFrame({"who": [1, 1, 2, 2], "time": ["pre", "post"] * 2, "mood": [3, 5, 4, 7]})
    >>> to_wide(table, id="who", outcome="mood", by=["time"]).to_dict("list")
    {'who': [1, 2], 'mood pre': [3.0, 4.0], 'mood post': [5.0, 7.0]}
    """
    id, outcome = find_column(table, id), find_column(table, outcome)
    by, between = columns_named(table, by), columns_named(table, between)
    require_distinct(id, outcome, *by, *between)
    if not by:
        raise ValueError("Name at least one column of conditions.")
    chosen = Selection(
        table, scores=[outcome], factors=by, id=id, between=between, missing=missing, real=real, same=same
    )
    people, cells = chosen.people, chosen.cells
    assert people
    if cells.max() >= MOST_CONDITIONS or people.count() * cells.max() > MOST_CELLS:
        raise ValueError(
            f"{quoted(by)} would make {cells.max() + 1:,} columns for "
            f"{count_of(people.count(), 'participant')}. The limits "
            f"are {MOST_CONDITIONS:,} columns and {MOST_CELLS:,} cells. Are the participant and the conditions swapped?"
        )
    ask_about(chosen, "step")
    if (unplaced := (people.places < 0) | (cells < 0)).any():
        raise ValueError(
            f"There is no value for one of {quoted([id, *between, *by])} in {format_rows(table.index[unplaced])}. "
            "Leave those rows out first."
        )
    raise_first(Headcount.of(chosen).within_cells())
    wide, sample = (
        one_row_each(chosen, people.places).drop(columns=[outcome, *by], errors="ignore"),
        chosen.samples[outcome],
    )
    scores = np.full((len(wide), cells.max() + 1), np.nan)
    known = ~np.isnan(sample.values)
    scores[people.places[known], cells[known]] = sample.values[known]
    names = [
        new_name(
            wide, " ".join([str(outcome), *(each.names[each.places[row]] for each in chosen.levels.values())])
        )
        for row in np.unique(cells, return_index=True)[1]
    ]
    wide = pd.concat([wide, pd.DataFrame(scores, wide.index, names)], axis=1)
    codings = dict.fromkeys(names, Coding(is_percentage=sample.coding.is_percentage, is_computed=True))
    return derived(wide, table, *chosen.record, codings=codings, identity=people.identity)
