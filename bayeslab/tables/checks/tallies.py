"""A table with a row for each cell and its count, which would pass for one person in each."""

import math
import re
from collections.abc import Iterator

import pandas as pd

from ...core.refusal import Mend, Refusal
from ...core.samples.coding import coding_of
from ...core.spelling import quoted
from ..id_columns import names_people
from ..levels import factorized
from ..people import rows_are_people
from ..selection import Selection

_COUNT_NAME = re.compile(
    r"(?<![a-z])(n|counts?|freq(uency)?|number|total|weight|people|cases)(?![a-z])", re.I
)
#: A table of cells has only its factors, its counts and perhaps their percentages.
_MOST_COLUMNS = 20


def about_tallies(chosen: Selection, *, by_name: bool) -> Iterator[Refusal]:
    """Columns that may say how many people each row stands for: those that are named so, or else the last few."""
    table, used = chosen.table, list(chosen.levels)
    if (
        chosen.people
        or rows_are_people(table)
        or table.shape[1] > _MOST_COLUMNS
        or any(map(names_people, table.columns))
    ):
        return
    numeric = [name for name, cells in table.items() if name not in used and cells.dtype.kind in "iuf"]
    whole = [name for name in numeric if (table[name] >= 0).all() and not (table[name] % 1).any()]
    are_single = (
        not pd.DataFrame({name: each.places for name, each in chosen.levels.items()}).duplicated().any()
    )
    for name in [name for name in whole if _COUNT_NAME.search(str(name))] if by_name else whole[:-4:-1]:
        # Further factors split the cells. A column that only numbers the rows does not.
        others = {each: factorized(cells)[0] for each, cells in table.items() if each != name}
        splitting = (
            ()
            if are_single
            else [each for each, places in others.items() if 0 < places.max() < len(table) - 1]
        )
        factors = {each: others[each] for each in (*used, *splitting)}
        # Cells that hold nobody are often left out.
        cells = math.prod(int(places.max()) + 1 for places in factors.values())
        is_crossed = are_single or cells <= (2 if by_name else 1.2) * len(table)
        if is_crossed and not pd.DataFrame(factors).duplicated().any():
            total = f"counts {table[name].sum():,.0f} people"
            yield Refusal(
                f"No combination of {quoted(factors)} has more than one row, so the rows may be cells "
                f"and not people. The test needs counts, not percentages.",
                *[Mend(f"{name!r} says how many people each row stands for", {"counts": name}, effect=total)]
                * (not coding_of(table[name]).is_percentage),
                Mend(
                    "every row is one person",
                    {"independent_rows": True},
                    effect=f"counts {len(table):,} people",
                ),
            )
