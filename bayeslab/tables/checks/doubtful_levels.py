"""Levels that may not be groups at all: marks for a missing answer, misspellings, and labels that head a block."""

import re
from collections.abc import Iterator
from itertools import permutations

import numpy as np
import pandas as pd

from ...core.numerals import MISSING_MARKS, NO_ANSWER
from ...core.refusal import Mend, Refusal
from ...core.spelling import as_typed, format_rows, number_in, quoted, resembles
from ...core.wording import count_of
from ..id_columns import named_people
from ..levels import Levels
from ..people import identity_of, rows_are_people
from ..selection import Selection
from ..steps.rules import PresenceRule

_LONG_CODE = re.compile(r"9{2,}[78]?|9[78]|6{2,3}|7{2,4}|8{2,4}")
#: A rare level has at most this share of the rows of the level that it resembles. A slip is made less often
#: than not, while the conditions of an experiment are about equally common.
_RARE = 0.5
#: Levels whose sizes are within this ratio were planned, so one that is called "unknown" is a condition.
_BALANCED = 1.25
#: Among more levels than this, such as words or countries, some resemble each other by chance.
_MOST_COMPARED = 50


def about_spellings(levels: Levels, chosen: Selection, *, are_ids: bool = False) -> Iterator[Refusal]:
    """Levels that may be one. If the call names some levels, others matter only where they resemble one of those."""
    named = {levels.names[at] for each in chosen.named.get(levels.column, ()) for at in levels.matching(each)}
    only_named = levels.column in chosen.named and (chosen.only_named or levels.column not in chosen.factors)
    counts = dict(zip(levels.names, levels.counts.tolist(), strict=True))

    def question(groups: list[list[str]], cause: str) -> Refusal:
        pairs = [(as_typed(each), as_typed(group[-1])) for group in groups for each in group[:-1]]
        is_shared = are_ids or any(set(chosen.declared.holders(each)) - {levels.column} for each, _ in pairs)
        merged = sum(counts[each] for group in groups for each in group[:-1])
        apart = [each for group in groups for each in group] if levels.twins else groups[0][:1]
        return Refusal(
            cause,
            Mend(
                "they are the same",
                {"same": [(levels.column, *pair) if is_shared else pair for pair in pairs]},
                effect=f"respells {count_of(merged, 'row')}",
            ),
            Mend(
                f"they are different {'people' if are_ids else 'groups'}",
                {"real": [(levels.column, each) if is_shared else each for each in map(as_typed, apart)]},
                effect="keeps them apart",
            ),
        )

    if twins := [
        sorted(each, key=counts.__getitem__) for each in levels.twins if not only_named or named & {*each}
    ]:
        listed = "; ".join(quoted(each) for each in twins[:4])
        yield question(twins, f"{levels.column!r} holds codes that differ only in their capitals: {listed}.")
    # Two levels alone are just two.
    for rare, common in permutations(counts, 2) if not are_ids and 2 < len(counts) <= _MOST_COMPARED else ():
        # Among the codes 1 to 12, 11 is no slip.
        has_neighbour = rare.isdecimal() and str(int(rare) - 1) in counts
        is_settled = {rare, common} & levels.real or {rare, common} <= named
        if (
            counts[rare] > counts[common]
            or has_neighbour
            or is_settled
            or (only_named and not {rare, common} & named)
        ):
            continue
        if resembles(rare, common, is_rare=counts[rare] <= _RARE * counts[common]):
            yield question(
                [[rare, common]],
                f"{levels.column!r} holds {rare!r} in {count_of(counts[rare], 'row')} and {common!r} in "
                f"{counts[common]:,}. They look like two spellings of one level.",
            )


def _coded_levels(names: list[str]) -> set[str]:
    """The levels that are like 99 among the codes 1 and 2."""
    numbers = {name: value for name in names if (value := number_in(name)) is not None and value % 1 == 0}
    long = {name for name, value in numbers.items() if _LONG_CODE.fullmatch(f"{abs(value):.0f}")}
    others = sorted(value for name, value in numbers.items() if name not in long and value not in (9, -9, -1))
    size = max(map(abs, others), default=0)
    found = {
        name for name in long if abs(numbers[name]) > 3 * size or numbers[name] < 0 <= min(others, default=0)
    }
    if others in ([*range(len(others))], [*range(1, len(others) + 1)]):
        # -1 and 1, with or without 0, is a common way to code a contrast.
        short = {9: size < 8, -9: True, -1: size > 1}
        found |= {name for name, value in numbers.items() if short.get(int(value))}
    return found


def about_marks(levels: Levels, chosen: Selection) -> Iterator[Refusal]:
    """Levels that look like "no answer"."""
    marks = _coded_levels(levels.names) | {levels.coding.labels[code] for code in levels.coding.off_scale}
    is_planned = levels.counts.max(initial=0) <= _BALANCED * levels.counts.min(initial=len(levels.places))
    for place, name in enumerate(levels.names):
        is_worded = NO_ANSWER.fullmatch(" ".join(name.split())) and not is_planned
        if (name in marks or name.casefold() in MISSING_MARKS or is_worded) and name not in levels.real:
            entries, rows = [(levels.column, as_typed(name))], levels.places == place
            yield Refusal(
                f"{levels.column!r} holds {as_typed(name)!r} ({format_rows(chosen.table.index[rows])}), which looks "
                "like a mark for a missing answer. It would be analysed as one more group.",
                Mend("it stands for a missing answer", {"missing": entries}).leaving_out(
                    int(rows.sum()), len(rows), "row"
                ),
                Mend(
                    "it is a real group",
                    {"real": entries},
                    effect=f"keeps its {count_of(int(rows.sum()), 'row')}",
                ),
            )


def identifying(table: pd.DataFrame, *, besides: str = "") -> list[Mend]:
    """The mend of saying whose each row is, if nobody has, and a column that is named as ids are has repeats."""
    id = "" if identity_of(table) or rows_are_people(table) else named_people(table)
    if id in ("", besides) or not table[id].dropna().duplicated().any():
        return []
    return [
        Mend(
            f"{id!r} says whose each row is", {"id": id}, "identify", f"counts {table[id].nunique():,} people"
        )
    ]


def about_blocks(levels: Levels, table: pd.DataFrame) -> Iterator[Refusal]:
    """Labels that stand only at the top of their blocks, so that the rows below would be left out."""
    filled = np.flatnonzero(table[levels.column].notna().to_numpy())
    blank = int((levels.places < 0).sum())
    if (
        len(filled) > 1
        and filled[0] == 0
        and np.diff(filled, append=len(table)).min() > 1
        and blank == len(table) - len(filled)
    ):
        yield Refusal(
            f"{levels.column!r} has a value only in the first row of each block "
            f"({format_rows(table.index[filled])}), so the other {blank:,} rows would be left out.",
            *identifying(table, besides=levels.column),
            Mend(
                "each value holds for the rows below it",
                {"columns": [levels.column]},
                "fill_down",
                f"fills {count_of(blank, 'row')}",
            ),
            Mend(
                "the rows without a value are to be left out",
                {"rule": PresenceRule.of(levels.column)},
                "keep_rows",
            ).leaving_out(blank, len(table), "row"),
        )
