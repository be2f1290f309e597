"""A column of a text file, read without a step of Python for each cell."""

import io
import re
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from ...core.arguments import Array, Rows
from ...core.samples.column import Cells, Column, Form, Mask, read_cell
from ...core.spelling import trimmed

#: For fewer distinct cells than this, reading each by itself is as quick.
_MANY = 100
_STIRRING = np.uint64(0x9E3779B97F4A7C15)
_PLAIN = re.compile(rb"[+-]?\d*[.,]?\d*([eE][+-]?\d\d?)? *")
# From 3.1, pandas always rounds as float() does, and warns of this option.
_IS_EXACT = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
_EXACTLY: dict[str, Any] = {} if _IS_EXACT else {"float_precision": "round_trip"}
#: Cells of fewer bytes than this are kept at a fixed width, which is quick. Longer ones would waste memory.
_LONGEST_FIXED = 64


def storage(longest: int) -> str:
    """The type in which to keep cells of up to so many bytes."""
    return f"S{longest // 8 * 8 + 8}" if longest < _LONGEST_FIXED else "O"


def column_of(name: str, cells: Cells) -> Column:
    """The quickest kind of column for a file's cells."""
    if cells.dtype == object and len(cells) > _MANY and set(map(type, cells)) == {str}:
        encoded = "\0".join(cells).replace("_x000D_", "").encode(errors="replace").split(b"\0")
        if len(encoded) == len(cells) and (kind := storage(max(map(len, encoded)))) != "O":
            cells = np.array(encoded, dtype=kind)
    return (TextColumn if cells.dtype.kind == "S" else Column)(name, cells)


class TextColumn(Column):
    """Cells in UTF-8, each padded by at least one zero byte to one width, which is a multiple of 8."""

    def _distinct(self, cells: Cells) -> tuple[Cells, Rows]:
        # pandas is quickest at telling integers apart, so each cell is stirred into one.
        parts = _as_integers(cells)
        keys = parts[:, 0].copy()
        for part in parts.T[1:]:
            keys = (keys ^ keys >> 29) * _STIRRING + part
        are_few = 2 * len(set(keys[:_MANY].tolist())) <= _MANY
        if not are_few and np.diff(np.sort(keys)).all():
            return cells, np.arange(len(cells))
        places, found = pd.factorize(keys, size_hint=_MANY if are_few else None)
        example = np.empty(len(found), dtype=np.intp)
        example[places] = np.arange(len(cells))
        if np.array_equal(_as_integers(cells[example][places]), parts):
            return cells[example], places
        # Two cells happened to share a key.
        return np.unique(cells, return_inverse=True)

    def _read(self, cells: Cells) -> tuple[Array, list[Form], Rows]:
        if len(cells) < _MANY:
            return super()._read(_decoded(cells))
        shapes, places = self._distinct(_shapes(cells))
        shapes, merged = self._distinct(_with_ids_alike(shapes))
        places = merged[places]
        _, forms, ids = super()._read(_decoded(shapes))
        is_number = np.array([form.style is not None for form in forms])[ids]
        is_plain = is_number & [bool(_PLAIN.fullmatch(shape)) for shape in shapes.tolist()]
        plain, odd = is_plain[places], (is_number & ~is_plain)[places]
        values = _numbers(cells, plain) if plain.any() else np.full(len(cells), np.nan)
        values[odd] = [read_cell(cell)[0] for cell in _decoded(cells[odd])]
        return values, forms, ids[places]

    def texts(self, cells: Mask | Rows | slice = slice(None)) -> Cells:
        joined = b"\0".join(stored := self._stored[cells].tolist())
        return np.fromiter(
            map(str.strip if joined.isascii() else trimmed, joined.decode().split("\0")), object, len(stored)
        )


def _as_integers(cells: Cells) -> Cells:
    return cells.view(np.uint64).reshape(len(cells), -1)


def _decoded(cells: Cells) -> Cells:
    return np.fromiter(map(bytes.decode, cells.tolist()), object)


def _numbers(cells: Cells, plain: Mask) -> Array:
    """pandas reads `plain` numbers three times as fast as float() does, but only from a file."""
    lines = cells.copy()
    lines[~plain] = b"0"
    lines.view(np.uint8)[cells.itemsize - 1 :: cells.itemsize] = ord("\n")
    text = io.BytesIO(lines.tobytes().translate(bytes.maketrans(b",", b"."), b"\0"))
    return np.where(
        plain, pd.read_csv(text, header=None, dtype=float, na_filter=False, **_EXACTLY)[0], np.nan
    )


def _shapes(cells: Cells) -> Cells:
    """For each cell, one of the same form, with 1 for each digit but a 0 that opens a number."""
    codes = cells.view(np.uint8)
    is_digit = codes - ord("0") < 10
    is_one = is_digit & (codes > ord("0"))
    is_one[1:] |= is_digit[1:] & is_digit[:-1]
    return np.asarray(codes + is_one.view(np.uint8) * (ord("1") - codes)).view(cells.dtype)


def _with_ids_alike(shapes: Cells) -> Cells:
    """No number or missing mark has both a digit and a letter other than e, so one shape serves for all such cells."""
    codes = shapes.view(np.uint8)
    letters, digits, others = (
        reduce(np.bitwise_or, _as_integers(each.view(shapes.dtype)).T) > 0
        for each in (
            ((codes | 0x20) - ord("a") < 26) & (codes | 0x20 != ord("e")),
            codes - ord("0") < 10,
            (codes > 0) & (codes - ord("!") > ord("~") - ord("!")),
        )
    )
    return np.where(letters & digits & ~others, b"x1", shapes)
