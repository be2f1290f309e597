"""What a table carries in its `attrs`, so that a lone column can still be checked and reported on."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from ..core.arguments import Rows
from ..core.declared import Declared
from ..core.record import Excluded, Fact, Made, SetAside, Untraced
from ..core.refusal import Mend, Refusal, raise_first
from ..core.samples.coding import ORIGIN, Coding, source_of
from ..core.samples.sample import Sample, question_about
from ..core.spelling import FILE_ROW, folded, typed
from .checks.repeats import Headcount, averaging_of
from .files.summaries import start_of_foot
from .id_columns import is_serial, named_people
from .people import ONE_EACH, Identity, People, identity_of, rows_are_people


class Origin(str):
    """The table that columns come from. It is a string so that pandas can still save `attrs` as JSON."""

    table: pd.DataFrame
    #: The table as it was made, by which a change in pandas is known.
    made: pd.DataFrame
    codings: Mapping[Any, Coding]
    record: tuple[Fact, ...]
    identity: Identity | None

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def __deepcopy__(self, memo: object) -> Self:
        # pandas copies `attrs` at every operation.
        return self

    @property
    def columns(self) -> Sequence[Any]:
        return self.table.columns.tolist()

    def _is_as_made(self, cells: "pd.Series[Any]") -> bool:
        """Whether a column still holds the values that it was made with, in the rows that it has left."""
        if cells.name not in self.made.columns:
            return False
        own, known = self.made[cells.name], cells.notna().to_numpy()
        for places in (_places(own.index, cells.index), np.arange(len(own))):
            if places is not None and len(places) == len(cells):
                old = own.iloc[places[known]]
                if old.notna().all() and np.array_equal(old.to_numpy(), cells.to_numpy()[known]):
                    return True
        return False

    def coding(self, column: "pd.Series[Any]") -> Coding:
        coding = self.codings.get(column.name, Coding())
        if coding == Coding() or self._is_as_made(column):
            return coding
        # A label that stands in a cell means what it meant. A number may have been turned round.
        return Coding() if column.dtype.kind in "iuf" else Coding(coding.labels, coding.off_scale)

    def facts(self, parts: Sequence["pd.Series[Any] | pd.DataFrame"]) -> tuple[Fact, ...]:
        """The facts that still hold of a table, or of some columns from it."""
        made = {fact.column for fact in self.record if isinstance(fact, Made)}
        columns = [
            cells
            for part in parts
            for cells in (
                [part]
                if isinstance(part, pd.Series)
                else (part.iloc[:, at] for at, name in enumerate(part.columns) if name in made or not at)
            )
        ]
        changed = {cells.name for cells in columns if not self._is_as_made(cells)}
        facts = [fact for fact in self.record if not (isinstance(fact, Made) and fact.column in changed)]
        are_side_by_side = all(part.index.equals(parts[0].index) for part in parts)
        lost = len(self.made) - (len(parts[0]) if are_side_by_side else sum(map(len, parts)))
        if lost < 0:
            return tuple(fact for fact in facts if not isinstance(fact, Excluded | SetAside))
        if lost and any(isinstance(fact, Excluded) for fact in facts):
            # Without the further loss, the counts would not add up to the sample's size.
            return (
                (*facts, Untraced(lost))
                if not changed
                else tuple(fact for fact in facts if not isinstance(fact, Excluded))
            )
        return tuple(facts)

    def require_people(self, columns: Sequence[Any], declared: Declared, *, as_groups: bool) -> None:
        """Refuse columns in whose rows a person comes more than once."""
        groups = columns if as_groups else columns[:1]
        traced = [rows for cells in groups if (rows := self._rows_of(cells)) is not None]
        table, cells = self.table, np.zeros(len(self.table), dtype=np.intp)
        scores = np.zeros(len(table))
        if is_traced := len(traced) == len(groups):
            table, cells = (
                table.iloc[np.concatenate(traced)],
                np.repeat(np.arange(len(groups)), list(map(len, traced))),
            )
            scores = np.concatenate(
                [pd.to_numeric(each.dropna(), errors="coerce").to_numpy(float) for each in groups]
            )
        if not len(table):
            return
        if rows_are_people(self.table):
            if is_traced and np.bincount(np.concatenate(traced)).max() > 1:
                raise Refusal(
                    "Each row is one person, and some rows have a score in more than one of these groups.",
                    Mend("they are the same people", call="TTest.paired", effect="pairs each row's scores"),
                    Mend(
                        "the columns only stand side by side",
                        {"independent_rows": True},
                        effect=f"counts {len(table):,} people",
                    ),
                )
            return
        names = [name for name in dict.fromkeys(each.name for each in columns) if name in table.columns]
        people = People.of(table, identity) if (identity := identity_of(self.table)) else None
        count = Headcount(table, cells, scores, people, names, averaging_of(names, (), declared))
        # Rows that pandas has renumbered still repeat people if they outnumber them.
        if is_traced or (count.suspects and max(each.count() for each in groups) > count.suspects.count()):
            raise_first(count.within_cells())
        raise_first(count.across_cells(lambda _: Mend("they are the same people", call="TTest.paired")))

    def _rows_of(self, cells: "pd.Series[Any]") -> Rows | None:
        """The table's rows in which a column has a value, unless it has been regrouped or renumbered."""
        places = _places(self.table.index, cells.index) if cells.index.name == FILE_ROW else None
        if places is None and len(cells) == len(self.table):
            places = np.arange(len(cells))
        return None if places is None else places[cells.notna().to_numpy()]

    def ids_of(self, cells: "pd.Series[Any]") -> Sequence[str]:
        """Whose each of a column's rows is, as far as that is known."""
        id = getattr(identity_of(self.table), "id", None) or named_people(self.table)
        places = _places(self.table.index, cells.index)
        return list(map(folded, self.table[id].iloc[places])) if id and places is not None else ()

    def lists_people(self) -> bool:
        """Whether the last row is somebody's, and not just the end of the longest column."""
        return any(
            cells.notna().iloc[-1]
            and (cells.dtype.kind not in "iuf" or is_serial(cells.to_numpy(dtype=float)))
            for _, cells in self.table.items()
        )

    def require_no_summary(self, sample: Sample, declared: Declared) -> None:
        """Refuse a mean or a total under a short column. Its row is the longer column's, so the reader kept it."""
        scores = sample.values[~np.isnan(sample.values)]
        foot = scores[start_of_foot(scores[:, None], np.zeros(len(scores), dtype=bool)) :]
        if found := [typed(value) for value in foot if value not in sample.real]:
            why = "at its end. That may be a summary of the scores above, such as their mean or total."
            raise question_about(found, [sample], declared, why)


def _places(whole: pd.Index, part: pd.Index) -> Rows | None:
    """Where the rows of `part` stand in `whole`, if its index still says."""
    if whole.equals(part):
        return np.arange(len(whole))
    if (
        whole.name != part.name
        or not whole.is_unique
        or (places := whole.get_indexer(part)).min(initial=0) < 0
    ):
        return None
    return np.asarray(places)


def record_of(table: pd.DataFrame) -> tuple[Fact, ...]:
    """What was left out of a table, or done to it, as far as it still holds."""
    origin = source_of(table)
    return origin.facts([table]) if origin else ()


def stamped(
    table: pd.DataFrame,
    codings: Mapping[Any, Coding],
    record: Iterable[Fact],
    identity: Identity | None = None,
) -> pd.DataFrame:
    """`table`, made the origin of its columns."""
    origin = Origin("table")
    origin.table, origin.made = table, table.copy(deep=False)
    origin.made.attrs = {}
    origin.codings = {name: coding for name, coding in codings.items() if coding != Coding()}
    origin.record, origin.identity = tuple(record), identity
    table.attrs[ORIGIN] = origin
    return table


def derived(
    table: pd.DataFrame,
    old: pd.DataFrame,
    *facts: Fact,
    codings: Mapping[Any, Coding] | None = None,
    declared: Declared | None = None,
    identity: Identity | None = None,
) -> pd.DataFrame:
    """A table that a step made from `old`, with new `facts`, and `codings` for the columns that have new values.

    What the step was told of its columns' spellings and real values goes with them.
    """
    origin, table, record = source_of(old), table.copy(deep=False), record_of(old)
    table.attrs = dict(old.attrs)
    known = getattr(origin, "codings", {})
    kept = {
        name: origin.coding(old[name])
        for name in known
        if origin and name in old.columns and name in table.columns
    }
    for name in declared.used if declared else ():
        coding = kept.get(name, Coding())
        real, same = (*coding.real, *declared.real_in(name)), (*coding.same, *declared.same_in(name))  # type: ignore[union-attr]
        kept[name] = coding._replace(real=real, same=same)
    if rows_are_people(old) and len(table) <= len(old):
        identity = identity or ONE_EACH
    return stamped(
        table, kept | dict(codings or {}), dict.fromkeys([*record, *facts]), identity or identity_of(old)
    )
