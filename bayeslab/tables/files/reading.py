"""From a file to a tidy table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from openpyxl.utils import column_index_from_string

from ...core.arguments import Rows, listed
from ...core.declared import Codes, Declared
from ...core.progress import with_progress
from ...core.record import Fact, Missing
from ...core.samples.coding import Coding
from ...core.samples.column import DECLARED, Cells, Column, Tidying
from ...core.samples.sample import with_labelled_codes
from ...core.spelling import FILE_ROW, find_name, format_rows
from ..id_columns import names_people
from ..origin import stamped
from .formats import DataFile, PathLike
from .grid import Grid, Notes
from .labelled import Variable
from .layout import choose_cases, find_table
from .row_choice import RowChoice, marked_rows, without_marked
from .stacking import stacked

_LETTERS = re.compile(r"\s*([A-Z]{1,3})\s*(?::|-|–|TO)\s*([A-Z]{1,3})\s*")
#: The libraries for SPSS, Stata and R read in one step, which can take seconds for a larger file than this.
_SLOW_BYTES = 1_000_000


def read_table(
    path: PathLike | Sequence[PathLike],
    *,
    sheet: str | None = None,
    rows: RowChoice | Mapping[str, RowChoice] | None = None,
    columns: str | None = None,
    set_aside: Literal["drop", "keep"] | None = None,
    summaries: Literal["drop", "keep"] | None = None,
    missing: Codes = (),
    text: str | Iterable[str] = (),
    decimal: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, text, Excel, SPSS (.sav), Stata (.dta) or R (.rds, .RData) file, or stack a list of them.

    Parameters
    ----------
    sheet
        The name of the sheet, if a workbook has several filled ones, or of the table, if an R file has several.
    rows
        The rows that hold data, as a spreadsheet numbers them: ``(2, 41)`` from the first to the last,
        or scattered, as ``[2, 3, 7]`` or ``"2-10, 12"``. For stacked files, it may be a dictionary by file.
    columns
        The letters of the table's first and last column, such as ``"A:F"``, if something stands beside it.
    set_aside
        "drop" or "keep", for rows that are hidden in Excel, filtered out in SPSS, or previews in Qualtrics.
    summaries
        "drop" or "keep", for all rows that may be a mean or a total, in every file.
    missing
        Codes that stand for a missing value: ``[-99, "refused"]`` for every column but the participants'
        ids, or ``{"anxiety": [99]}`` for some.
    text
        Columns to keep as text, in which nothing is read as a number or as a missing mark.
    decimal
        "." or ",", for a file whose numbers, such as 1,234, could be read in two ways.
    encoding
        For text that is not in UTF-8, UTF-16 or Windows-1252.
    quiet
        Do not print what was tidied.

    Returns
    -------
    pandas.DataFrame
        Its index holds each row's number in the file, and ``attrs["notes"]`` says what was tidied.
        Stacked files get a column ``file``.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    for keyword, choice in (("set_aside", set_aside), ("summaries", summaries)):
        if choice not in (None, "drop", "keep"):
            raise ValueError(f'{keyword} must be "drop" or "keep", not {choice!r}.')
    read = _Reader(
        sheet, _column_span(columns), set_aside, summaries, missing, listed(text), decimal, encoding
    ).read
    if isinstance(path, Iterable) and not isinstance(path, str):
        files = [DataFile(each) for each in path]
        table, title = stacked(files, rows, read), f"{len(files)} files"
    else:
        file = DataFile(path)
        title, is_slow = file.path.name, bool(file.program) and file.path.stat().st_size > _SLOW_BYTES
        for each in with_progress([file], "Reading the file", at_once=is_slow):
            table = read(each, rows.get(title) if isinstance(rows, Mapping) else rows)
    if table.attrs["notes"] and not quiet:
        print(f"Reading {title}:", *table.attrs["notes"], sep="\n  ")
    return table


@dataclass(frozen=True)
class _Reader:
    """The options that hold for every file."""

    sheet: str | None
    span: slice | None
    set_aside: str | None
    summaries: str | None
    missing: Codes
    text: list[str]
    decimal: str | None
    encoding: str | None

    def read(self, file: DataFile, rows: RowChoice | None) -> pd.DataFrame:
        notes: Notes = []
        variables, numbers, separator = self._data(file, rows, notes)
        names = [each.column.name for each in variables]
        as_text = {find_name(name, names, "column") for name in self.text}
        declared = Declared.of(names, self.missing)
        coded = [_declare_missing(each, declared, each.column.name in as_text) for each in variables]
        tidying, index, codings = Tidying(), pd.Index(numbers, name=FILE_ROW), {}
        cells = _converted(
            [each.column for each in variables], index, as_text, self.decimal, separator, tidying
        )
        for name, variable, fact in zip(names, variables, coded, strict=True):
            coding = Coding(wording=variable.wording)
            if name not in as_text:
                cells[name], coding = variable.labelled(cells[name], tidying)
            codings[name] = coding._replace(missing=fact)
        table = pd.DataFrame(cells, index=index)
        table.attrs["notes"] = (*(note for note in notes if isinstance(note, str)), *tidying.notes())
        return stamped(table, codings, (note for note in notes if isinstance(note, Fact)))

    def _data(self, file: DataFile, rows: RowChoice | None, notes: Notes) -> tuple[list[Variable], Rows, str]:
        """The named columns, the numbers of their rows, and what separated the cells."""
        contents, separator, hidden = file.read(self.sheet, self.encoding, notes), "", frozenset[int]()
        if isinstance(contents, Grid):
            separator, hidden = contents.separator, contents.hidden
            variables, numbers, doubt = find_table(contents, self.span, rows, self.summaries, notes)
        else:
            variables, numbers, doubt = choose_cases(contents, self.span or slice(None), rows, notes)
        # To name the rows is to have chosen. So this is asked first, or the answer to `doubt` would settle it too.
        marked = marked_rows([each.column for each in variables], numbers, hidden)
        kept = without_marked(marked, numbers, self.set_aside or (None if rows is None else "keep"), notes)
        if doubt:
            raise doubt
        if not kept.any():
            raise ValueError("Every row of the file is set aside, so no data are left.")
        return variables if kept.all() else [each[kept] for each in variables], numbers[kept], separator


def _column_span(letters: str | None) -> slice | None:
    if letters is None:
        return None
    if not isinstance(letters, str) or not (ends := _LETTERS.fullmatch(letters.upper())):
        raise ValueError(f'Give the columns by their first and last letter, as in "A:F", not {letters!r}.')
    first, last = sorted(map(column_index_from_string, ends.groups()))
    return slice(first - 1, last)


def _declare_missing(variable: Variable, declared: Declared, is_text: bool) -> Missing | None:
    """Apply the user's codes and the file's own. The fact is about the user's."""
    column, fact = variable.column, None
    is_spared = bool(declared.missing) and (is_text or _holds_ids(column))
    if codes := declared.missing_in(column.name, only_if_named=is_spared):
        column.declare_missing(with_labelled_codes(codes, variable.labels))
        if count := int(column.holds(DECLARED).sum()):
            fact = Missing(column.name, tuple(column.texts(column.kinds == DECLARED)), count)
    column.declare_missing(variable.declared_missing())
    return fact


def _holds_ids(column: Column) -> bool:
    """Participant 99 is not a missing answer."""
    counts, span = np.bincount(column.places), np.ptp(column.values)
    is_count = (
        8 <= span < 1.1 * len(counts)
        and not (column.values % 1).any()
        and np.ptp(counts) <= counts.min() // 4
    )
    return names_people(column.name) or bool(is_count)


def _converted(
    columns: list[Column],
    rows: pd.Index,
    as_text: set[str],
    decimal: str | None,
    separator: str,
    tidying: Tidying,
) -> dict[str, Cells]:
    numeric = {
        column
        for column in columns
        if column.name not in as_text and column.is_numeric and not column.holds_codes
    }
    usual = {mark for column in numeric for mark in column.decimal_marks}
    # Between commas, "1,2" is as likely to be two answers, so it says nothing of other columns.
    usual -= {separator}
    # Failing evidence, a point is a decimal mark, except in the files of countries that write 1.234,5.
    european = separator == ";" or (separator != "," and any(each.suggests_thousands for each in numeric))
    usual = usual or (set() if european else {"."})
    return {
        column.name: column.as_numbers(
            tidying, decimal=decimal, usual=usual, locate=lambda places: format_rows(rows[places])
        )
        if column in numeric
        else column.as_text(tidying)
        for column in columns
    }
