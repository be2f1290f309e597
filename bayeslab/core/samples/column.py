"""From a column's cells to numbers or text. This is the one place that decides what is missing."""

import copy
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arguments import Array, Rows
from ..numerals import MISSING_MARKS, Style, read_numeral
from ..refusal import Mend, Refusal
from ..spelling import as_text, folded, quoted, trimmed
from ..wording import count_of

Cells: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

#: What a cell can be. A mark is a customary sign for a missing number, such as NA.
EMPTY, NUMBER, WORD, MARK, DECLARED = range(5)

_DIGIT = re.compile(r"\d")


def runs_of(rows: Mask) -> Rows:
    """Where each unbroken run of these rows starts and stops."""
    return np.flatnonzero(np.diff(rows, prepend=False, append=False)).reshape(-1, 2)


@dataclass(frozen=True)
class Percentage:
    """A cell that a spreadsheet stores as 0.55 and shows as 55%."""

    shown: float

    def __str__(self) -> str:
        return f"{self.shown:.12g}%"


@dataclass
class Tidying:
    """What was done to which columns, gathered so that each kind of change is reported once."""

    columns: dict[str, list[str]] = field(default_factory=dict)

    def add(self, change: str, column: str) -> None:
        """Record a change, worded to be followed by the names of the columns."""
        self.columns.setdefault(change, []).append(column)

    def notes(self) -> list[str]:
        return [f"{change} {quoted(columns, most=6)}." for change, columns in self.columns.items()]


class Form(NamedTuple):
    """All that a cell shows but its value, so that 12.5 and 73.1 have one form."""

    kind: int
    #: How a number was written, if it was text.
    style: Style | None = None
    has_digit: bool = False
    has_stray_spaces: bool = False
    #: Digits alone, of which a number would lose the first (007) or the last (16 or more).
    is_padded: bool = False
    is_long: bool = False


def read_cell(cell: Any) -> tuple[float, Form]:
    """A cell's number, or nan, and its form."""
    if isinstance(cell, Percentage):
        return cell.shown, Form(NUMBER, Style(unit="%"))
    if not isinstance(cell, str):
        return cell, Form(EMPTY if math.isnan(cell) else NUMBER)
    text, is_spaced = trimmed(cell), cell != cell.strip()
    if numeral := read_numeral(text):
        digits = len(text) if text.isdigit() else 0
        return numeral.value, Form(
            NUMBER, numeral.style, True, is_spaced, digits > 1 and text[0] == "0", digits >= 16
        )
    kind = (MARK if text.casefold() in MISSING_MARKS else WORD) if text else EMPTY
    return math.nan, Form(kind, None, bool(_DIGIT.search(text)), is_spaced)


class Column:
    """A column's distinct cells, each read once."""

    def __init__(self, name: str, cells: Cells) -> None:
        self.name = name
        #: `places` is each row's position among the distinct cells.
        self._stored, self.places = self._distinct(cells)
        #: `values` is each distinct cell as a number, or nan.
        self.values, self._forms, self._form_ids = self._read(self._stored)
        self.kinds = np.array([form.kind for form in self._forms], dtype=np.int8)[self._form_ids]

    def _distinct(self, cells: Cells) -> tuple[Cells, Rows]:
        if cells.dtype.kind == "f":
            return np.unique(cells, return_inverse=True)
        distinct = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        places = np.fromiter(map(distinct.__getitem__, cells), np.intp, len(cells))
        return np.fromiter(distinct, object), places

    def _read(self, cells: Cells) -> tuple[Array, list[Form], Rows]:
        """The cells' numbers, the forms that occur, and each cell's position among those."""
        if cells.dtype.kind == "f":
            return cells.copy(), [Form(NUMBER), Form(EMPTY)], np.isnan(cells).astype(np.intp)
        read = list(map(read_cell, cells))
        forms: dict[Form, int] = {}
        ids = np.array([forms.setdefault(form, len(forms)) for _, form in read], dtype=np.intp)
        return np.array([value for value, _ in read], dtype=float), list(forms), ids

    def texts(self, cells: Mask | Rows | slice = slice(None)) -> Cells:
        """These of the distinct cells, as text."""
        known = self.kinds[cells] != EMPTY
        return np.fromiter(
            (as_text(cell) if each else "" for cell, each in zip(self._stored[cells], known, strict=True)),
            object,
        )

    def __getitem__(self, rows: Mask | slice) -> Self:
        """Some of the rows. Cells that only the others hold are forgotten."""
        part, places, present = copy.copy(self), self.places[rows], np.zeros(len(self.kinds), dtype=bool)
        present[places] = True
        part.places = (np.cumsum(present) - 1)[places]
        for name in ("_stored", "values", "kinds", "_form_ids"):
            setattr(part, name, getattr(self, name)[present])
        return part

    def declare_missing(self, codes: Iterable[object]) -> None:
        """Take these numbers and words, however they are spelt, to stand for a missing value."""
        numerals = {folded(code): read_numeral(as_text(code)) for code in codes}
        if numerals:
            found = np.isin(self.values, [numeral.value for numeral in numerals.values() if numeral])
            wordy = np.isin(self.kinds, (WORD, MARK))
            found[wordy] = [folded(cell) in numerals for cell in self.texts(wordy)]
            self.kinds[found], self.values[found] = DECLARED, math.nan

    def holds(self, *kinds: int) -> Mask:
        """The rows whose cell is of one of these kinds."""
        return np.asarray(np.any([self.kinds == kind for kind in kinds], axis=0))[self.places]

    def where(self, test: Callable[[Form], bool]) -> Mask:
        """The distinct cells whose form passes a test."""
        return np.array(list(map(test, self._forms)), dtype=bool)[self._form_ids]

    @property
    def numbers(self) -> Array:
        """Each row's number, or nan. One such as 1,234 is taken as it stands, with a decimal mark."""
        return self.values[self.places]

    @property
    def styles(self) -> dict[Style, Mask]:
        """Which of the distinct cells are numbers written in each style."""
        known = list(dict.fromkeys(form.style for form in self._forms))
        if not any(known):
            return {}
        ids = np.array([known.index(form.style) for form in self._forms], dtype=np.int16)[self._form_ids]
        found = {style: (ids == each) & (self.kinds == NUMBER) for each, style in enumerate(known) if style}
        return {style: cells for style, cells in found.items() if cells.any()}

    @property
    def is_numeric(self) -> bool:
        """Whether it is a column of numbers, perhaps with some words among them."""
        numbers, words = self.kinds == NUMBER, self.kinds == WORD
        # Beside + and 0, a dash is a level too.
        words |= (self.kinds == MARK) & words.any()
        return bool(numbers.sum() >= words.sum() or numbers[self.places].sum() >= words[self.places].sum())

    @property
    def holds_codes(self) -> bool:
        """Whether these are codes such as 007, which would lose a digit as numbers. A score of 09 is not."""
        if len(self.values) <= len(self.places) // 2 and np.bincount(self.places).min() > 1:
            # As 1.1 and 1.10 do, each of which has several rows.
            fractions = self.values[self.values % 1 > 0]
            if len(np.unique(fractions)) < len(fractions) and len(self.decimal_marks) == 1:
                return True
        if not any(form.is_padded or form.is_long for form in self._forms) or list(self.styles) != [Style()]:
            return False
        whole = self.styles[Style()]
        padded, counts = self.where(lambda form: form.is_padded)[whole], np.bincount(self.places)[whole]
        are_ids = padded.mean() >= 0.5 or (padded.any() and np.mean(counts == np.median(counts)) > 0.8)
        return bool(are_ids or self.where(lambda form: form.is_long)[whole].any())

    @property
    def is_percentage(self) -> bool:
        """Whether every number has a per cent sign."""
        marked = sum(cells.sum() for style, cells in self.styles.items() if style.unit == "%")
        return bool(0 < marked == (self.kinds == NUMBER).sum())

    @property
    def suggests_thousands(self) -> bool:
        """Whether numbers such as 987 stand beside ones such as 1.234."""
        return any(style.ambiguous for style in self.styles) and any(
            (np.abs(self.values[cells]) > 100).any()
            for style, cells in self.styles.items()
            if not style.decimal
        )

    @property
    def decimal_marks(self) -> set[str]:
        """The decimal marks in numbers that can be read in only one way."""
        return {style.decimal for style in self.styles if style.decimal and not style.ambiguous}

    def as_text(self, tidying: Tidying) -> Cells:
        """Every cell as text, and nan where it is empty or declared missing."""
        return self._spread(self.texts(), self.kinds == DECLARED, tidying)

    def as_numbers(
        self, tidying: Tidying, *, decimal: str | None, usual: set[str], locate: Callable[[Rows], str]
    ) -> Cells:
        """Every cell as a number, except that words stay as they are.

        `decimal` is the mark that the user named, and `usual` holds those that the rest of the file points to.
        """
        values, words = self.values.copy(), self.kinds == WORD
        units = {style.unit for style in self.styles}
        units_differ = len(units) > 1 or ("%" in units and not self.is_percentage)
        changes: dict[str, None] = {}
        for (mark, thousands, ambiguous, unit), cells in self.styles.items():
            if ambiguous and not self._is_decimal(mark, int(cells.argmax()), decimal, usual, locate):
                values[cells], mark, thousands = np.round(values[cells] * 1000), "", mark
            if (unit and units_differ) or (decimal and (mark not in ("", decimal) or thousands == decimal)):
                words |= cells
                continue
            if mark == ",":
                changes["Read commas as decimal marks in"] = None
            if thousands:
                changes[f"Read {thousands!r} as separating thousands in"] = None
            if unit:
                changes[f"Removed the sign {unit} from the numbers in"] = None
        for change in changes:
            tidying.add(change, self.name)
        whole = np.isfinite(values) & (values == np.round(values)) & (np.abs(values) < 2**53)
        distinct: Cells = values
        if words.any():
            distinct = values.astype(object)
            distinct[whole] = values[whole].astype(np.int64)
            distinct[words] = self.texts(words)
            tidying.add(f"Kept text ({quoted(self.texts(words), most=3)}) among the numbers in", self.name)
        elif whole.all():
            distinct = values.astype(np.int64)
        return self._spread(distinct, np.isin(self.kinds, (DECLARED, MARK)), tidying)

    def _is_decimal(
        self, mark: str, example: int, decimal: str | None, usual: set[str], locate: Callable[[Rows], str]
    ) -> bool:
        """Whether `mark` is a decimal mark in numbers such as 1,234. Refuses if the file does not show it."""
        if decimal:
            return mark == decimal
        separates = any(style.thousands == mark for style in self.styles)
        if separates != (mark in self.decimal_marks):
            return not separates
        if usual == {mark} and not separates:
            return True
        text = self.texts(np.array([example]))[0]
        value, where = self.values[example], locate(np.flatnonzero(self.places == example)[:1])
        alike = self.where(
            lambda form: bool(form.style and form.style.ambiguous and form.style.decimal == mark)
        )
        such = f"{count_of(int(alike[self.places].sum()), 'such number')} in this column, and any in others,"
        raise Refusal(
            f"{text!r} in {where} of {self.name!r} could mean {value:g} or {value * 1000:.0f}.",
            Mend(f"it means {value:g}", {"decimal": mark}, "read_table", f"reads {such} as decimals"),
            Mend(
                f"it means {value * 1000:.0f}",
                {"decimal": "." if mark == "," else ","},
                "read_table",
                f"reads {such} as thousands",
            ),
            Mend(
                "it is not a number",
                {"text": [self.name]},
                "read_table",
                f"keeps this column as text in all {count_of(len(self.places), 'row')}",
            ),
        )

    def _spread(self, distinct: Cells, missing: Mask, tidying: Tidying) -> Cells:
        if self.where(lambda form: form.has_stray_spaces).any():
            tidying.add("Removed stray spaces in", self.name)
        if missing.any():
            marks = quoted(dict.fromkeys(self.texts(missing)), most=4)
            cells = count_of(int(missing[self.places].sum()), "cell")
            tidying.add(f"Read {marks} as missing in {cells} of", self.name)
        if (absent := missing | (self.kinds == EMPTY)).any():
            distinct[absent] = math.nan
        return distinct[self.places]
