"""Adding the columns of a second table, such as a list of items or of participants' groups."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd

from ...core.arguments import Rows
from ...core.record import InStudy, Joined, Made
from ...core.refusal import Mend, Refusal
from ...core.samples.coding import coding_of
from ...core.samples.column import Mask
from ...core.spelling import Spellings, as_text, format_rows, number_in, quoted
from ...core.wording import count_of
from ..levels import Levels, combined, comparable, factorized
from ..names import Names, columns_named, find_column
from ..origin import derived, record_of
from ..people import identity_of


def _keys(table: pd.DataFrame, other: pd.DataFrame, pairs: Mapping[str, str]) -> tuple[Rows, Rows]:
    """A number for each row's key in both tables, or -1 where a part of it is empty."""
    parts = []
    for own, theirs in pairs.items():
        sides = [Levels.of(table, own, are_ids=True), Levels.of(other, theirs, are_ids=True)]
        numbers = [list(map(number_in, each.names)) for each in sides]
        # A spreadsheet turns 007 into 7, often in only one of two files.
        are_numbers = all(None not in each and len(set(each)) == len(each) for each in numbers)
        both = (
            [a.spread(b) for a, b in zip(sides, numbers, strict=True)] if are_numbers else comparable(*sides)
        )
        parts.append(pd.factorize(np.concatenate(both))[0])
    keys = combined(parts, len(table) + len(other))
    return keys[: len(table)], keys[len(table) :]


def _examples(table: pd.DataFrame, rows: Mask) -> str:
    distinct = table[rows].drop_duplicates().itertuples(index=False)
    return quoted([", ".join(map(as_text, row)) for row in distinct], most=5)


def join_table(
    table: pd.DataFrame,
    other: pd.DataFrame,
    *,
    on: Names | Mapping[str, str],
    bring: Names = (),
    unmatched: Literal["keep"] | None = None,
) -> pd.DataFrame:
    """Give each row of `table` the columns of the row of `other` that has the same key.

    No row is ever added or lost. A key that stands twice in `other`, with different values, is refused.

    Parameters
    ----------
    on
        The column that both tables have, or several. If their names differ, give ``{"word": "Item"}``.
    bring
        The columns of `other` to add, if not all of them.
    unmatched
        "keep" says that rows whose key is not in `other` get empty cells. It is asked for if there are any.

    Examples
    --------
    >>> trials = pd.DataFrame({"word": ["cat", "dog", "cat"], "rt": [500, 520, 610]})
    >>> words = pd.DataFrame({"word": ["dog", "cat"], "frequency": [75, 23]})
    >>> join_table(trials, words, on="word")["frequency"].tolist()
    [23, 75, 23]
    """
    given = on if isinstance(on, Mapping) else {name: name for name in columns_named(table, on)}
    pairs = {find_column(table, own): find_column(other, theirs) for own, theirs in given.items()}
    if not pairs or unmatched not in (None, "keep"):
        raise ValueError(
            'on names the column to match by, as in on="word", and unmatched can only be "keep".'
        )
    own, theirs = list(pairs), list(pairs.values())
    identity, known = identity_of(table), Spellings(other.columns)
    afresh = identity.between if identity and identity.id in own else ()
    if lacking := [name for name in afresh if name not in own and known.matching(name)]:
        raise Refusal(
            f"People are numbered afresh in each {quoted(lacking)}, so their ids alone would match "
            f"other people's rows.",
            Mend(
                "that must match too",
                {"on": pairs | {name: name for name in lacking}},
                effect="keeps them apart",
            ),
        )
    names = columns_named(other, bring) or [name for name in other.columns if name not in theirs]
    if not names:
        raise ValueError("The second table has no column to add, besides its key.")
    taken = Spellings(table.columns)
    if clashing := [name for name in names if taken.matching(name)]:
        new = tuple(name for name in names if name not in clashing)
        mend = Mend("only the new columns are wanted", {"bring": new}, effect=f"adds {quoted(new, most=4)}")
        raise Refusal(f"Both tables have {quoted(clashing, most=4)}.", *[mend] * bool(new))
    wanted, offered = _keys(table, other, pairs)
    source = np.full(max(wanted.max(initial=0), offered.max(initial=0)) + 2, -1)
    source[offered[offered >= 0]] = np.flatnonzero(offered >= 0)
    is_used = (offered >= 0) & np.isin(offered, wanted)
    for name in names:
        values = factorized(other[name])[0]
        if (differs := is_used & (values != values[source[offered]])).any():
            rows = offered == offered[differs.argmax()]
            raise ValueError(
                f"In the second table, {_examples(other[theirs], rows)} has more than one value of {name!r} "
                f"({format_rows(other.index[rows])}), so joining would multiply rows. Match by a further column, "
                "leave this one out, or correct that table."
            )
    found, notes = source[wanted], list(table.attrs.get("notes", ()))
    if (unused := (offered >= 0) & ~is_used).any():
        notes.append(f"No row here matches the second table's {_examples(other[theirs], unused)}.")
    if (found < 0).all():
        raise ValueError(
            f"No value of {quoted(own)} is in the second table's {quoted(theirs)}. Check the keys."
        )
    if (strays := (found < 0) & (wanted >= 0)).any():
        notes.append(f"The second table has no row for {_examples(table[own], strays)}.")
        if unmatched is None:
            effect = f"gives {count_of(int(strays.sum()), 'row')} empty cells"
            said = " ".join(notes[len(table.attrs.get("notes", ())) :][::-1])
            raise Refusal(
                said, Mend("some keys have no match, as expected", {"unmatched": "keep"}, effect=effect)
            )
    added = pd.DataFrame(
        {name: other[name].array.take(found, allow_fill=True) for name in names}, table.index
    )
    made = (
        fact if isinstance(fact, Made) else InStudy("the second table", fact)
        for fact in record_of(other)
        if not isinstance(fact, Made) or fact.column in names
    )
    fact = Joined(tuple(map(str, names)), tuple(map(str, own)), int((found < 0).sum()))
    codings = {name: coding_of(other[name]) for name in names}
    result = derived(pd.concat([table, added], axis=1), table, *made, fact, codings=codings)
    result.attrs["notes"] = tuple(notes)
    return result
