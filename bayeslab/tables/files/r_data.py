"""R's .rds and .RData files. rdata parses them, and nothing in them is run."""

import bz2
import gzip
import lzma
import math
import warnings
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rdata.parser import CharFlags, RObjectType, parse_data

from ...core.numerals import is_number
from ...core.samples.column import Cells
from ...core.spelling import quoted
from . import limits
from .grid import Notes
from .labelled import Variable, as_dates
from .sheets import choose_sheet
from .text_column import column_of

_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
# What the unpackers and rdata raise for a broken file, or for an object that rdata does not know.
_DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    RuntimeError,
    AssertionError,
    LookupError,
    ValueError,
)
_VECTORS = (RObjectType.LGL, RObjectType.INT, RObjectType.REAL, RObjectType.STR)
_ADVICE = 'In R, save the one table with saveRDS(as.data.frame(my_data), "my_data.rds"), or with write.csv.'


class RFile:
    """The data frames in a file. rdata's own DataFrames would lose the labels, so only its parser is used."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        try:
            with path.open("rb") as file, warnings.catch_warnings():
                # It warns unless it is told what kind of file to expect.
                warnings.filterwarnings("ignore", module="rdata")
                unpack = _UNPACKERS.get(file.peek(2)[:2])
                content = (unpack(file) if unpack else file).read(limits.LARGEST_UNPACKED + 1)
                parsed = parse_data(content) if len(content) <= limits.LARGEST_UNPACKED else None
        except _DAMAGE as error:
            raise ValueError(
                f"The R file is damaged, or holds something that cannot be read. {_ADVICE}"
            ) from error
        if parsed is None:
            raise ValueError(
                f"Unpacked, the R file takes over {limits.LARGEST_UNPACKED / 1e6:.0f} MB. {_ADVICE}"
            )
        self._encoding = encoding or parsed.extra.encoding or "utf-8"
        self._encoding = "utf-8" if self._encoding in ("ANSI_X3.4-1968", "US-ASCII") else self._encoding
        self.tables = self._tables(parsed.object, path.stem)

    def _members(self, pairs: Any) -> dict[str, Any]:
        """A workspace's objects, or an object's attributes, by their names."""
        members = {}
        while pairs is not None and pairs.info.type == RObjectType.LIST and pairs.tag:
            symbol = pairs.tag.referenced_object or pairs.tag
            members[self._text(symbol.value)], pairs = pairs.value
        return members

    def _text(self, letters: Any) -> str:
        flags = letters.info.gp
        encoding = (
            "utf-8" if flags & CharFlags.UTF8 else "cp1252" if flags & CharFlags.LATIN1 else self._encoding
        )
        return str((letters.value or b"").decode(encoding, errors="replace"))

    def _values(self, vector: Any) -> Cells:
        """Text, with "" for NA, or numbers, with nan."""
        if vector.info.type == RObjectType.STR:
            return np.fromiter(map(self._text, vector.value), object)
        numbers = np.ma.filled(np.ma.asarray(vector.value).astype(float), np.nan)
        # R's NA is a kind of nan at which numpy warns.
        return np.where(np.isnan(numbers), np.nan, numbers)

    def _attribute(self, owner: Any, name: str) -> list[Any]:
        found = self._members(owner.attributes).get(name)
        return list(self._values(found).tolist()) if found and found.info.type in _VECTORS else []

    def _tables(self, top: Any, name: str) -> dict[str, Any]:
        objects = self._members(top) or {name: top}
        if top.info.type == RObjectType.VEC and not self._attribute(top, "class"):
            objects = dict(zip(self._attribute(top, "names"), top.value, strict=False))
        return {
            name: each for name, each in objects.items() if "data.frame" in self._attribute(each, "class")
        }

    def variables(self, table: str | None, notes: Notes) -> list[Variable]:
        """The columns of the table that was named, or of the only one."""
        if not self.tables:
            raise ValueError(f"The R file holds no data frame. {_ADVICE}")
        frame = self.tables[choose_sheet(list(self.tables), table, "table")]
        row_names, columns = self._attribute(frame, "row.names"), frame.value
        # Rows without names are stored as NA and their number.
        height = int(abs(row_names[1])) if row_names and row_names[0] != row_names[0] else len(row_names)
        limits.require_shape(height, len(columns))
        names = self._attribute(frame, "names") or [""] * len(columns)
        is_plain = [each.info.type in _VECTORS and len(each.value) == height for each in columns]
        if others := [name for name, plain in zip(names, is_plain, strict=True) if not plain]:
            notes.append(
                f"Left out {quoted(others, most=4)}, in which a row does not hold one number or text."
            )
        found = [
            self._variable(*each) for *each, plain in zip(names, columns, is_plain, strict=True) if plain
        ]
        if isinstance(next(iter(row_names), 0), str) and not all(map(str.isdigit, row_names)):
            found.insert(0, Variable(column_of("row name", np.fromiter(row_names, object))))
        return found

    def _variable(self, name: str, vector: Any) -> Variable:
        def attribute(name: str) -> list[Any]:
            return self._attribute(vector, name)

        cells, classes, wording = self._values(vector), attribute("class"), str(*attribute("label")[:1])
        levels = attribute("levels")
        if "ordered" in classes and not any(map(is_number, levels)):
            labels = dict(enumerate(levels, 1))
            return Variable(
                column_of(name, cells), wording, labels, most_groups=math.inf, order=tuple(levels)
            )
        if "factor" in classes:
            # Its codes are only positions: the factor of the doses 10 and 20 holds 1 and 2.
            cells = np.fromiter(["", *levels], object)[np.nan_to_num(cells).astype(int)]
            return Variable(column_of(name, cells), wording, order=tuple(levels))
        if vector.info.type == RObjectType.LGL:
            cells = np.where(np.isnan(cells), "", np.where(cells == 0, "FALSE", "TRUE")).astype(object)
        elif "integer64" in classes:
            whole = np.asarray(vector.value, dtype=float).view(np.int64)
            cells = np.fromiter((str(each) if each > -(2**63) else "" for each in whole), object)
        elif "Date" in classes:
            cells = as_dates(cells * 86_400, "1970-01-01")
        elif "POSIXct" in classes:
            cells = as_dates(_on_the_clock(cells, *attribute("tzone")[:1]), "1970-01-01")
        # The package haven keeps what SPSS or Stata said.
        given = self._members(vector.attributes).get("labels")
        labels = (
            dict(zip(attribute("labels"), self._attribute(given, "names"), strict=False)) if given else {}
        )
        missing = [(code, code) for code in attribute("na_values")]
        missing += [(ends[0], ends[-1])] if (ends := attribute("na_range")) else []
        labels = {code: label for code, label in labels.items() if code == code}
        return Variable(column_of(name, cells), wording, labels, missing)


def _on_the_clock(seconds: Cells, zone: str = "") -> Cells:
    """Seconds since 1970 as a clock in that time zone counts them. Without a known zone, it is UTC."""
    try:
        local = pd.to_datetime(seconds, unit="s", utc=True).tz_convert(zone or "UTC").tz_localize(None)
    except (KeyError, ValueError, OverflowError):
        return seconds
    return np.asarray((local - pd.Timestamp(0)).total_seconds())
