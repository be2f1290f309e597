"""The data files of SPSS and Stata, both through pyreadstat."""

import datetime
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyreadstat

from ...core.samples.column import Cells
from . import limits
from .grid import Notes
from .labelled import MOST_GROUPS, Variable, as_dates, within
from .text_column import column_of

#: The formats of dates, each with the day from which it counts, and the seconds in its unit.
_DATES = {
    r"[AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR": ("1582-10-14", 1),
    r"%-?t?d": ("1960-01-01", 86_400),
    r"%-?t[cC]": ("1960-01-01", 0.001),
}
_TIME = re.compile(r"[DM]?TIME")


def read_variables(path: Path, program: str, encoding: str | None, notes: Notes) -> list[Variable]:
    """The variables in a file of `program`, which is "SPSS" or "Stata"."""
    read = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta
    is_garbled = False
    try:
        try:
            table, about = _read(read, path, encoding)
        except (pyreadstat.ReadstatError, UnicodeError):
            # One bad byte stops pyreadstat. Latin-1 has none, and leaves the bytes for `text` to read.
            (table, about), is_garbled = _read(read, path, "latin1"), True
            notes.append(
                "Some text is not in the file's own encoding. It was read as UTF-8, with � for a bad byte."
            )
    except (pyreadstat.ReadstatError, UnicodeError) as error:
        raise ValueError(
            f"The {program} file cannot be read ({error}). Save it again in {program}, or as CSV."
        ) from None

    def text(value: Any) -> Any:
        return (
            value.encode("latin1").decode(errors="replace")
            if is_garbled and isinstance(value, str)
            else value
        )

    return [_variable(name, cells, about, text) for name, cells in table.items()]


def _read(read: Any, path: Path, encoding: str | None) -> tuple[pd.DataFrame, Any]:
    _, about = read(str(path), metadataonly=True, encoding=encoding)
    width = len(about.column_names)
    limits.require_shape(about.number_rows or 0, width)
    # A file need not record its number of rows.
    most = limits.MOST_CELLS // max(width, 1) + 1
    table, about = read(
        str(path), user_missing=True, encoding=encoding, row_limit=most, disable_datetime_conversion=True
    )
    limits.require_shape(*table.shape)
    return table, about


def _variable(name: Any, column: "pd.Series[Any]", about: Any, text: Callable[[Any], Any]) -> Variable:
    missing = [(span["lo"], span["hi"]) for span in about.missing_ranges.get(name, [])]
    labels = {text(code): text(label) for code, label in about.variable_value_labels.get(name, {}).items()}
    cells: Cells
    if (kind := about.readstat_variable_types[name]) == "string":
        cells = np.fromiter(map(text, column.fillna("")), object)
    else:
        numbers = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float)
        # Stata's usual type keeps 0.1 as 0.100000001, and shows the digits that were typed.
        numbers = numbers.astype(np.float32).astype(str).astype(float) if kind == "float" else numbers
        cells = _as_shown(numbers, about.original_variable_types[name] or "", missing)
        # Stata's missing values .a to .z arrive as letters.
        labels = {code: label for code, label in labels.items() if not isinstance(code, str)}
        if letters := about.missing_user_values.get(name):
            cells, is_letter = cells.astype(object), column.isin(letters).to_numpy()
            cells[is_letter], missing = "." + column[is_letter], [(".a", ".z")]
    is_scale = about.variable_measure.get(name) in ("ordinal", "scale")
    wording = text(about.column_names_to_labels.get(name) or "")
    return Variable(column_of(text(name), cells), wording, labels, missing, MOST_GROUPS - is_scale)


def _as_shown(numbers: Cells, form: str, missing: list[tuple[Any, Any]]) -> Cells:
    """Dates and times as text."""
    count = next((count for pattern, count in _DATES.items() if re.match(pattern, form)), None)
    if not count and not _TIME.match(form):
        return numbers
    known = np.where(np.isin(numbers, within(missing, np.unique(numbers))), np.nan, numbers)
    if count:
        return as_dates(known * count[1], count[0])
    return np.fromiter(
        (str(datetime.timedelta(seconds=each)) if abs(each) < 1e13 else "" for each in known), object
    )
