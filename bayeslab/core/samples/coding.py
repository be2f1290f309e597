"""What is known of a table's column beyond its cells. The core never sees the table itself."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..declared import Declared
from ..record import Fact, Missing

#: The key in pandas' `attrs` of a table's `Source`.
ORIGIN = "origin"


class Coding(NamedTuple):
    """What its file and the steps so far have said of one column."""

    #: Value labels, by their codes.
    labels: Mapping[Any, str] = {}
    #: The labelled codes that are no points of the scale, such as "don't know".
    off_scale: frozenset[Any] = frozenset()
    is_percentage: bool = False
    #: The question that was asked, or the variable's label.
    wording: str = ""
    #: The order of its levels, if the file gives one.
    order: tuple[str, ...] = ()
    #: The codes that were declared missing when the file was read.
    missing: Missing | None = None
    #: What the user has answered in an earlier step, and need not be asked again.
    real: tuple[Any, ...] = ()
    same: tuple[tuple[Any, Any], ...] = ()
    #: Whether it was computed from checked scores, so that a 0 or a -1 in it is no code.
    is_computed: bool = False


class Source(Protocol):
    """The table that columns were taken from."""

    @property
    def columns(self) -> Sequence[Any]: ...

    def coding(self, column: Any) -> Coding: ...

    def facts(self, parts: Sequence[Any]) -> tuple[Fact, ...]: ...

    def ids_of(self, column: Any) -> Sequence[str]: ...

    def lists_people(self) -> bool: ...

    def require_people(self, columns: Sequence[Any], declared: Declared, *, as_groups: bool) -> None: ...

    def require_no_summary(self, sample: Any, declared: Declared) -> None: ...


def source_of(cells: object) -> Source | None:
    """What `read_table` or a step left with a table or a column."""
    source: Source | None = getattr(cells, "attrs", {}).get(ORIGIN)
    # Saved and read back by pandas, it is only text.
    return source if hasattr(source, "coding") else None


def coding_of(column: object) -> Coding:
    """What still holds of a table's column."""
    source = source_of(column)
    return source.coding(column) if source else Coding()
