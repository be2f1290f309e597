"""The table that a card leaves: a page of it at a time, a summary of each column, and the whole as a file."""

import csv
import io
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.utils import get_column_letter

from ..core.numerals import read_numeral
from ..core.record import in_words
from ..core.spelling import as_text
from ..core.wording import count_of
from ..tables import record_of
from ..tables.levels import factorized
from ..tables.people import People, identity_of
from .labels import column_labels, shortened

ROWS, COLUMNS, _LONGEST_CELL = 50, 20, 30
#: Past this, the columns that a step made would be out of sight at the far right.
_COLUMNS_IN_VIEW = 6
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


class Heading(NamedTuple):
    """What stands above a column."""

    label: str
    title: str = ""
    summary: str = ""
    missing: int = 0
    is_made: bool = False


class Sheet(NamedTuple):
    """The part of a table that is in view."""

    headings: list[Heading]
    #: Each row's number in the file, and its cells.
    rows: Sequence[tuple[object, list[str]]]
    #: The first row and column in view, and how many there are in all.
    corner: tuple[int, int] = (0, 0)
    shape: tuple[int, int] = (0, 0)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if pd.isna(value) else f"{value:.0f}" if value.is_integer() else f"{value:.6g}"
    text = "" if pd.isna(value) else str(value)
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"


def _notes(table: pd.DataFrame) -> list[str]:
    return list(dict.fromkeys([*table.attrs.get("notes", ()), *in_words(record_of(table))]))


class Preview:
    """A `table` that a card made from the one `before`. Each part is worked out when it is first shown."""

    def __init__(self, table: pd.DataFrame, before: pd.DataFrame | None) -> None:
        self._table, self._before = table, before
        self._made = [] if before is None else [name for name in table.columns if name not in before.columns]
        self._headings: dict[str, Heading] = {}

    @cached_property
    def size(self) -> str:
        rows = count_of(len(self._table), "row")
        if not (identity := identity_of(self._table)):
            return f"{rows}, each taken as a person"
        count = People.of(self._table, identity).count()
        return f"{rows} from {count:,} {'person' if count == 1 else 'people'}"

    @cached_property
    def notes(self) -> list[str]:
        said = [] if self._before is None else _notes(self._before)
        return [note for note in _notes(self._table) if note not in said]

    def _heading(self, name: str, label: str, title: str) -> Heading:
        cells = self._table[name].dropna()
        if cells.dtype.kind in "iufM" and len(cells):
            summary = f"{_cell(cells.min())} to {_cell(cells.max())}"
        else:
            summary = count_of(cells.nunique(), "value")
        return Heading(label, title, summary, len(self._table) - len(cells), name in self._made)

    def sheet(self, row: int = 0, column: int = 0) -> Sheet:
        """The page that starts there, or the last one."""
        table, (height, width) = self._table, self._table.shape
        row, column = (
            min(row, max(height - 1, 0) // ROWS * ROWS),
            min(column, (width - 1) // COLUMNS * COLUMNS),
        )
        order = dict.fromkeys([*self._made * (width > _COLUMNS_IN_VIEW), *table.columns])
        names = list(order)[column : column + COLUMNS]
        labels, titles = shortened(table.columns, _LONGEST_CELL), column_labels(table)
        for name in set(names) - self._headings.keys():
            self._headings[name] = self._heading(name, labels[name], titles[name])
        part = table.iloc[row : row + ROWS][names].astype(object).itertuples(name=None)
        # In stacked files, a row is "5 of p1.csv", and the next column names the file again.
        rows = [(str(number).partition(" of ")[0], list(map(_cell, cells))) for number, *cells in part]
        return Sheet([self._headings[name] for name in names], rows, (row, column), (height, width))

    def csv(self) -> bytes:
        """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

        def inert(value: Any) -> Any:
            if isinstance(value, str):
                return f"'{value}" if value.startswith(_FORMULA_SIGNS) and not read_numeral(value) else value
            return as_text(value) if isinstance(value, float) else value

        columns = []
        for name, cells in self._table.items():
            places, distinct = factorized(cells)
            texts = distinct if cells.dtype.kind in "iu" else map(inert, distinct)
            columns.append([inert(name), *np.array([*texts, ""], dtype=object)[places].tolist()])
        csv.writer(text := io.StringIO()).writerows(zip(*columns, strict=True))
        return text.getvalue().encode("utf-8-sig")

    def xlsx(self) -> bytes:
        """Every text is stored as text, so that 007 and =A1 stay as they are."""
        book, content = Workbook(write_only=True), io.BytesIO()
        sheet = book.create_sheet("Prepared table")

        def stored(value: Any) -> Any:
            if not isinstance(value, str):
                return None if pd.isna(value) else value
            cell = Cell(sheet, row=1, column=1, value=ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
            cell.data_type = "s"
            return cell

        rows = [tuple(self._table.columns), *self._table.itertuples(index=False, name=None)]
        for row in rows:
            sheet.append(list(map(stored, row)))
        book.save(content)
        return content.getvalue()


def as_in_the_file(rows: list[tuple[int, list[str]]]) -> Sheet:
    """The first and last rows of a file that could not be read, under a spreadsheet's letters."""
    ends = [*rows[: ROWS // 2], (None, ["…"]), *rows[-ROWS // 2 :]] if len(rows) > ROWS else rows
    shown = [(row or "", list(map(_cell, cells[: 3 * COLUMNS]))) for row, cells in ends]
    width = max(len(cells) for _, cells in shown)
    return Sheet([Heading(get_column_letter(place + 1)) for place in range(width)], shown)
