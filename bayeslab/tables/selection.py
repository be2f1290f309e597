"""The columns of one step or test, read as the user has declared them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..core.arguments import Rows
from ..core.declared import Codes, Declared, Respellings
from ..core.record import Fact, Missing, Respelt, incomplete
from ..core.samples.coding import coding_of
from ..core.samples.column import Mask
from ..core.samples.sample import Sample, read_sample
from ..core.spelling import Spellings, as_text, number_in
from ..core.wording import format_list
from .id_columns import may_hold_ids, names_people
from .levels import Levels, combined
from .names import require_table
from .people import People, identity_of


class Selection:
    """A table's `scores` and its categories. `checks.ask_about` must pass them before they are used.

    `amounts` are scores that predict the others. The `factors` divide the rows into cells, and other `categories` do
    not. `named` holds the levels that the call itself names, by their column. If it is about `only_named` levels, no
    other row is read.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        *,
        scores: Sequence[str] = (),
        amounts: Sequence[str] = (),
        factors: Sequence[str] = (),
        categories: Sequence[str] = (),
        id: str | None = None,
        between: Sequence[str] = (),
        named: Mapping[str, Sequence[object]] | None = None,
        only_named: bool = False,
        missing: Codes = (),
        real: Codes = (),
        same: Respellings = (),
    ) -> None:
        require_table(table)
        if not len(table):
            raise ValueError("The table has no rows.")
        self.table, self.scores, self.factors, self.id = table, [*scores, *amounts], list(factors), id
        self._amounts = amounts
        self.named, self.only_named = named or {}, only_named
        self._categories = list(dict.fromkeys([*factors, *categories]))
        used = {name: table[name] for name in (*self.scores, *self._categories)}
        self.declared = self._narrowed(Declared.of(table.columns, missing, real, same, used))
        identity = identity_of(table, id, tuple(between))
        self.people = People.of(table, identity, self.declared) if identity else None

    def sides_of(self, value: object, declared: Declared) -> tuple[list[str], list[str]]:
        """The columns of scores that hold a value, and the columns of categories that do."""
        holders = declared.holders(value)
        # In a predictor, a small number may well name a group, as 0 children does.
        is_small = abs(number_in(as_text(value)) or 0) < 9
        scores = [
            name for name in holders if name in self.scores and not (is_small and name in self._amounts)
        ]
        return scores, [name for name in holders if name not in scores]

    def _narrowed(self, declared: Declared) -> Declared:
        """A plain code is not meant for a level that the call names, nor for other columns than a pair gives it."""
        missing: list[tuple[Any, Any]] = []
        for column, value in declared.missing:
            if column is None and any(Spellings(levels).matching(value) for levels in self.named.values()):
                missing += [(name, value) for name in self.scores]
            elif column is not None or not (
                any(name is not None and each == value for name, each in declared.missing)
                and all(self.sides_of(value, declared))
            ):
                missing.append((column, value))
        return replace(declared, missing=missing)

    @cached_property
    def levels(self) -> dict[str, Levels]:
        """The levels of each column of categories."""
        found = {
            name: Levels.of(self.table, name, self.declared, self.named.get(name, ()))
            for name in self._categories
        }
        return {
            name: self.people.sharing(each) if self.people and name in self.factors else each
            for name, each in found.items()
        }

    @cached_property
    def rows(self) -> Mask:
        """The rows that the call is about."""
        rows = np.ones(len(self.table), dtype=bool)
        for name, named in self.named.items() if self.only_named else ():
            rows &= np.isin(self.levels[name].places, list(map(self.levels[name].find, named)))
        return rows

    @cached_property
    def cells(self) -> Rows:
        """Each row's combination of the factors' levels, or -1."""
        return combined(
            [np.where(self.rows, 0, -1), *(self.levels[name].places for name in self.factors)],
            len(self.table),
        )

    @cached_property
    def samples(self) -> dict[str, Sample]:
        """The numbers in each column of scores."""
        whole = {name: self.table[name] for name in self.scores}
        return {
            name: read_sample(
                str(name),
                cells if self.rows.all() else cells.where(self.rows),
                self.declared,
                coding_of(cells),
            )
            for name, cells in whole.items()
        }

    @property
    def record(self) -> tuple[Fact, ...]:
        """How the columns were read."""
        read: list[Levels | Sample] = [*self.levels.values(), *self.samples.values()]
        read += [self.people.ids] if self.people and self.people.ids.column not in self.levels else []
        return tuple(self._without_ids(fact) for each in read for fact in each.record)

    def holds_ids(self, column: str, *, surely: bool = False) -> bool:
        """Whether a column's values could tell who took part."""
        is_declared = bool(self.people and column == self.people.ids.column)
        return is_declared or names_people(column) or (not surely and may_hold_ids(self.table, column))

    def _without_ids(self, fact: Fact) -> Fact:
        if isinstance(fact, Respelt) and self.holds_ids(fact.column):
            return replace(fact, pairs=())
        if isinstance(fact, Missing) and self.people and fact.column == self.people.ids.column:
            return replace(fact, codes=())
        return fact

    def complete(
        self, gaps: Mapping[str, Mask], noun: str, rows: Mask | None = None
    ) -> tuple[Mask, tuple[Fact, ...]]:
        """Which lines have no gap in any column, and the fact that the others were left out.

        Where the lines are `rows` of the table, one that is blank beside its owner's score is nobody's loss.
        """
        lacking: Mask = np.any(list(gaps.values()), axis=0)
        kept = ~lacking if rows is None else rows & ~lacking
        if rows is not None:
            lacking &= rows
            if self.people:
                places = self.people.places
                lacking &= ~np.isin(places, places[kept & (places >= 0)])
                # Each person counts once, however many rows they have.
                lacking[lacking] = ~pd.Series(places[lacking]).duplicated().to_numpy() | (places[lacking] < 0)
        counts = tuple(
            (str(name), count) for name, each in gaps.items() if (count := int((each & lacking).sum()))
        )
        if not kept.any():
            raise ValueError(
                f"No {noun} has every value that is needed. Of {lacking.sum():,}, these are missing: "
                f"{format_list(f'{name} in {count:,}' for name, count in counts)}."
            )
        return kept, incomplete(lacking.sum(), noun, *counts)
