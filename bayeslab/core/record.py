"""What was done to the data on their way to a test, as facts. `writeup/preparation.py` puts each into words.

No fact holds a participant's id or a file's name.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, dataclass_transform

from .reporting import writeup


@dataclass_transform(frozen_default=True)
class Fact:
    """One thing that was done. Each kind is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Made(Fact):
    """A fact about the values of `column`, which is stale once other code has changed them."""

    column: str


class Condition(NamedTuple):
    """One comparison in a rule: of `column` with `values`, with an `other` column, or with `hidden` ids."""

    column: str
    sign: str
    values: tuple[float | str, ...] = ()
    other: str = ""
    hidden: int = 0


class Conditions(NamedTuple):
    """Parts joined by "and" or "or", or one part under "not"."""

    word: str
    parts: tuple["Condition | Conditions", ...]


class Excluded(Fact):
    """`count` of so many rows did not meet a rule, `undecided` of them for a missing value."""

    count: int
    of: int
    rule: Condition | Conditions
    reason: str = ""
    undecided: int = 0
    #: How many people there were before and after, if that is known.
    people: tuple[int, int] | None = None
    #: Whether the rule only chose a part of the table to analyse, such as one study.
    is_selection: bool = False
    #: Whether each row stood for a number of people.
    are_cells: bool = False


class SetAside(Fact):
    """Rows of each of so many `files` that were not read as data."""

    count: int
    mark: Literal["unchosen", "summary", "hidden", "filtered", "preview"]
    files: int = 0


class Untraced(Fact):
    """Rows that other code removed after the last step."""

    count: int


class Incomplete(Fact):
    """So many scores, pairs, trials, rows or participants lacked a value. `gaps` counts them by column."""

    count: int
    noun: str
    gaps: tuple[tuple[str, int], ...] = ()


class Unpaired(Fact):
    """People who had a score in only one of two conditions."""

    count: int


class Unused(Fact):
    """Rows with `levels` of `column` that the test was not about."""

    count: int
    column: str
    levels: tuple[str, ...]


class EmptyLevels(Fact):
    """Levels of a table of counts in which nobody was counted."""

    column: str
    levels: tuple[str, ...]


class Missing(Fact):
    """The user declared that `codes` in `column` stand for a missing value."""

    column: str
    codes: tuple[str, ...]
    count: int


class Respelt(Fact):
    """Spellings that counted as another. For ids there is only their `count`."""

    column: str
    pairs: tuple[tuple[str, str], ...]
    count: int
    #: Whether the user said so. Otherwise they differed only in capitals, spaces or hyphens.
    is_declared: bool


class Labelled(Made):
    """The lowest and the highest code of a labelled scale, each with its label."""

    low: tuple[float, str]
    high: tuple[float, str]


class Coded(Fact):
    """The categories of a predictor that became 0 and 1."""

    column: str
    zero: str
    one: str


class Counted(Fact):
    """The answer that was a success, and those that were failures."""

    column: str
    success: str
    failures: tuple[str, ...]


class Averaged(Made):
    """Each person's `summary` of from `fewest` to `most` trials."""

    summary: str
    in_each_condition: bool
    fewest: int
    most: int
    trials: int


class Scored(Made):
    """A scale, which is the `summary` of so many `items` wherever at `least` so many were answered."""

    summary: str
    items: int
    reversed: int
    alpha: float | None
    least: int
    unscored: int
    #: The lowest and highest answers, about which items were reversed.
    ends: tuple[float, float] | None = None


class Recoded(Made):
    """Values of `source` that were replaced. For ids there is only their `count`. None stands for missing."""

    source: str
    changes: tuple[tuple[str, str | None], ...]
    count: int


class Computed(Made):
    """An operation, whose `formula` has a place for each of the columns or numbers that it is `of`."""

    formula: str
    of: tuple[str | float, ...]
    by: tuple[str, ...] = ()


class FilledDown(Made):
    """Empty cells that took the value of their block or their person."""

    count: int


class Split(Made):
    """A part of the text in `source`."""

    source: str


class Joined(Fact):
    """`columns` that came from a second table, by these `keys`. So many rows had no match there."""

    columns: tuple[str, ...]
    keys: tuple[str, ...]
    unmatched: int


class InStudy(Fact):
    """A fact about one of several studies, or about a table that was joined."""

    study: str
    fact: Fact


def incomplete(count: Any, noun: str, *gaps: tuple[str, int]) -> tuple[Fact, ...]:
    """The fact that so many lacked a value, if any did."""
    return (Incomplete(int(count), noun, gaps),) if count else ()


def of_cells(record: Sequence[Fact]) -> tuple[Fact, ...]:
    """The same facts, for a table whose rows have turned out to be counts."""
    return tuple(replace(fact, are_cells=True) if isinstance(fact, Excluded) else fact for fact in record)


def in_words(record: Sequence[Fact]) -> tuple[str, ...]:
    """The facts as plain sentences."""
    return tuple(writeup().said(record)) if record else ()


class Recorded:
    """Mixin for data and results, which keep a `record`."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out or changed, in sentences."""
        return in_words(self.record)  # type: ignore[attr-defined]
