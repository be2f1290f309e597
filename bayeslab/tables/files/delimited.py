"""CSV, TSV and other text files. pandas splits them into cells, and is told here how."""

import codecs
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import chardet
import numpy as np
import pandas as pd

from ...core.numerals import is_number
from ...core.progress import with_progress
from ...core.samples.column import Column
from . import limits
from .grid import ROWS_SAMPLED, Grid, Notes
from .other_programs import require_table_text
from .outline import Outline
from .text_column import column_of, storage

# Left to choose among all encodings, any detector misreads a short file with one accented letter.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# In order of preference: commas are the likeliest to be part of a cell.
_SEPARATORS = (b"\t", b";", b"|", b",")
_R_OPENING = re.compile(rb'"[^\n]*"\n"')
_QUOTED = re.compile(rb'"[^"]*"')
_GAP = re.compile(rb'("[^"\n]*")|[ \t]+')
_PARTING_COMMA = re.compile(rb"\A.*,|(?<!\d),|,(?!\d)")


def read_delimited(path: Path, encoding: str | None, notes: Notes) -> Grid:
    """The cells of a text file."""
    content = _as_utf8(path.read_bytes(), encoding, notes)
    require_table_text(path.name, content)
    separator = shown = _find_separator(content, spaces_allowed=path.suffix.lower() != ".csv")
    if separator == b" ":
        content, separator = _with_tabs(content), b"\t"
    # Excel saves every formatted row, however empty.
    content = content[: content.index(b"\n", len(content.rstrip(separator + b" \n"))) + 1]
    if _R_OPENING.match(content) and _has_row_names(Outline(_opening(content), separator)):
        content = b'""' + separator + content
    outline = Outline(content, separator)
    outline.require_closed_quotes()
    limits.require_shape(len(outline.widths), int(outline.widths.max()))
    columns = _columns(content, separator, outline.longest_cells())
    return Grid(columns, np.arange(len(outline.widths)) + 1, outline.widths, shown.decode()).filled()


def _columns(content: bytes, separator: bytes, longest: list[int]) -> list[Column]:
    types = dict(enumerate(map(storage, longest)))
    # pandas takes the number of columns from the first line.
    table = pd.read_csv(
        io.BytesIO(separator.join(b"%d" % place for place in types) + b"\n" + content),
        sep=separator.decode(),
        dtype={str(place): kind for place, kind in types.items()},
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
    )
    kinds = with_progress(list(types.values()), "Reading the columns")
    return [
        column_of("", np.ascontiguousarray(cells, dtype=kind))
        for kind, (_, cells) in zip(kinds, table.items(), strict=True)
    ]


def _has_row_names(outline: Outline) -> bool:
    """Whether this is from R's write.table, which puts no name above the quoted names of the rows."""
    return len(outline.widths) > 1 and bool(outline.widths[1] == outline.widths[0] + 1)


def _as_utf8(content: bytes, named: str | None, notes: Notes) -> bytes:
    """The text in UTF-8, with a line feed alone at the end of each line."""
    mend = 'Save it as "CSV UTF-8", or name its encoding, such as cp1250.'
    found = (
        named or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    )
    try:
        decoded = content.decode(found or "utf-8")
        text = (content if found in ("ascii", "utf-8") else decoded.encode()).removeprefix(codecs.BOM_UTF8)
    except LookupError:
        raise ValueError(
            f'There is no encoding called {found!r}. "utf-8" and "cp1252" are examples.'
        ) from None
    except UnicodeError:
        raise ValueError(f"The file cannot be read as {found or 'plain'} text. {mend}") from None
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(b"\0")) + 1
        raise ValueError(f"The file is not plain text: line {line} holds a null character. {mend}")
    if found and not named and not found.lower().startswith("utf-8") and not content.isascii():
        doubt = (
            "" if found.lower().startswith("utf") else " If letters look wrong, name the file's own encoding."
        )
        notes.append(f"The text is not UTF-8, and was read as {found}.{doubt}")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Excel's code for the end of a line, which other programs carry over, would hide a number's form.
    return text.replace(b"_x000D_", b"") + b"\n"


def _opening(content: bytes) -> bytes:
    lines = islice(io.BytesIO(content), ROWS_SAMPLED)
    return b"".join(line for line in lines if line.strip())


def _with_tabs(content: bytes) -> bytes:
    """Columns that stood between runs of spaces."""
    return b"\n".join(
        _GAP.sub(lambda found: found[1] or b"\t", line.strip()) for line in content.split(b"\n")
    )


def _agreement(content: bytes, separator: bytes) -> int:
    """How many rows have the commonest number of cells above one, if most rows are split at all."""
    widths = Outline(content, separator).widths.tolist()
    ending = widths[len(widths) // 2 :]
    # The longest of several columns may go on alone.
    opens_evenly = len(set(widths[:4])) == 1
    goes_on = 2 * ending.count(1) <= len(ending)
    return max(Counter(width for width in widths if width > 1).values(), default=0) * (
        goes_on or opens_evenly
    )


def _find_separator(content: bytes, *, spaces_allowed: bool) -> bytes:
    """The separator that splits the opening rows most evenly. `csv.Sniffer` trips on titles and decimal commas."""
    opening = _opening(content)
    agreements = {separator: _agreement(opening, separator) for separator in _SEPARATORS}
    if not _PARTING_COMMA.search(_QUOTED.sub(b'""', opening)):
        # Every comma stands between digits, and the row of names has none, so they are decimal marks.
        del agreements[b","]
    best = max(agreements, key=agreements.__getitem__)
    if spaces_allowed and not agreements[best]:
        rows = (spaced := _with_tabs(opening)).decode().splitlines()
        if _agreement(spaced, b"\t") >= max(len(rows) - 1, 1) and any(
            map(is_number, rows[-1].replace('"', "").split("\t"))
        ):
            return b" "
    return best
