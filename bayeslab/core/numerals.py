"""Numbers as people write them, and the marks that stand for a missing one."""

import re
from typing import NamedTuple

MISSING_MARKS = frozenset(
    ["na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "#n/a", "#null!", ".", "-", "--", "–", "—", "?"]
)
#: The words for no answer, in a level or a value label.
NO_ANSWER = re.compile(
    r"(missing|unknown|refused?|no (answer|response|data|opinion)"
    r"|not (answered|applicable|asked|available|given|known|stated)"
    r"|(i )?(don.?t|do not) know|prefer not to \w+|does(n.?t| not) apply.*|can.?t (choose|say)"
    r"|#[\w/]+[!?]|n/?a|d/?k(/na)?|n\.?[dr]"
    r"|k\. ?a|wei(ß|ss) nicht|keine angabe|ne sai[st] pas|no sabe|no sé|weet niet)\.?",
    re.IGNORECASE,
)

_PLAIN = re.compile(r"[+-]?(?:\d+(?:([.,])\d*)?|([.,])\d+)(?:[eE][+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?", re.ASCII)
_WITH_UNIT = re.compile(r"([+-]?)([$€£]) ?(.+)|(.+?) ?([%$€£])")
_TYPOGRAPHY = str.maketrans("−–－\u00a0\u202f\u2009’．，０１２３４５６７８９", "---   '.,0123456789")


class Style(NamedTuple):
    """How a number is written."""

    #: The decimal mark, or "" if there is none.
    decimal: str = ""
    #: The mark between thousands.
    thousands: str = ""
    #: Whether `decimal` could as well separate thousands, as in 1,234.
    ambiguous: bool = False
    unit: str = ""


class Numeral(NamedTuple):
    """What a piece of text says as a number."""

    value: float
    style: Style


_WHOLE = Style()


def read_numeral(text: str) -> Numeral | None:
    """The number in trimmed text, or None if it is not one."""
    if not text.isascii():
        text = text.translate(_TYPOGRAPHY)
    if plain := _PLAIN.fullmatch(text):
        mark = plain[1] or plain[2]
        style = Style(mark, "", bool(_GROUPED.fullmatch(text))) if mark else _WHOLE
        return Numeral(float(text.replace(",", ".")), style)
    if grouped := _GROUPED.fullmatch(text):
        value = float(text.replace(grouped[1], "").replace(",", "."))
        return Numeral(value, Style(grouped[2] or "", grouped[1]))
    if len(text) < 40 and (marked := _WITH_UNIT.fullmatch(text)):
        bare = read_numeral(marked[4] or marked[1] + marked[3])
        if bare and not bare.style.unit:
            return Numeral(bare.value, bare.style._replace(unit=marked[2] or marked[5]))
    return None


def is_number(cell: object) -> bool:
    """Whether a cell is a number, or text that spells one."""
    return read_numeral(cell.strip()) is not None if isinstance(cell, str) else True
