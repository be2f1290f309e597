"""One list or column of scores, and the doubts about its values."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ..arguments import Array, Rows
from ..declared import Declared
from ..record import Fact, Labelled, Missing
from ..refusal import Mend, Refusal, WrongKind
from ..spelling import Spellings, as_text, format_rows, number_in, quoted, typed
from ..wording import count_of, format_input, format_list
from .coding import Coding, coding_of
from .column import DECLARED, NUMBER, Cells, Column, Mask, Tidying
from .suspects import suspect_values


@dataclass(frozen=True, eq=False)
class Sample:
    """Scores as floats, with nan where one is missing."""

    name: str
    values: Array
    #: The list or column that they were read from.
    source: Any
    coding: Coding
    #: Which of the missing ones were empty cells, and not codes.
    blank: Mask
    #: The values that the user has vouched for.
    real: frozenset[float]
    record: tuple[Fact, ...]

    @property
    def padding(self) -> int:
        """How many empty cells it ends in, as it does if another column is longer."""
        return int(np.logical_and.accumulate(self.blank[::-1]).sum())


def locate(source: Any, places: Rows) -> str:
    """Where these values are, as their owner would count."""
    if hasattr(source, "iloc"):
        return format_rows(source.index[places])
    return f"position{'s' if len(places) > 1 else ''} {format_list(places + 1, most=6)}"


def is_constant(values: Array, magnitude: float | None = None) -> bool:
    """Whether values differ by no more than the rounding of numbers of this `magnitude`."""
    size = float(np.abs(values).max()) if magnitude is None else magnitude
    return bool(np.ptp(values) <= 1e-13 * size)


def _plain_cell(cell: object) -> object:
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
        return float(cell) if cell == cell else ""
    return "" if cell is None or type(cell).__name__ in ("NAType", "NaTType") else str(cell)


def _cells_in(name: str, source: Any, coding: Coding) -> Cells:
    """The floats, or the floats and texts, of a list or column, with labels turned back into their codes."""
    if isinstance(source, str):
        raise TypeError(f'{source!r} is text, not scores. For a column of a table, write table["{source}"].')
    if np.ma.isMaskedArray(source):
        source = np.ma.filled(source.astype(float), np.nan)
    array = np.asarray(source) if hasattr(source, "dtype") else np.array(source, dtype=object)
    if array.ndim != 1:
        raise TypeError(f"{name!r} must be one list or column of scores, such as [4, 7, 5].")
    if array.dtype.kind in "iuf":
        return array.astype(float)
    if array.dtype.kind in "mMb":
        raise TypeError(
            f"{name!r} holds {'True and False' if array.dtype.kind == 'b' else 'dates or times'}, not scores."
        )
    codes: dict[object, object] = {label: code for code, label in coding.labels.items()}
    cells = [_plain_cell(cell) for cell in array.tolist()]
    return np.array([codes.get(cell, cell) for cell in cells] if codes else cells, dtype=object)


def with_labelled_codes(values: Iterable[Any], labels: Mapping[Any, str]) -> list[Any]:
    """Declared values, and the codes of any that are given by their labels."""
    given, codes, names = list(values), list(labels), Spellings(labels.values())
    return given + [codes[place] for each in given if isinstance(each, str) for place in names.matching(each)]


def read_sample(name: str, source: Any, declared: Declared, coding: Coding | None = None) -> Sample:
    """The numbers in a list or column. `doubt_about` has yet to check them. A table's call gives its `coding`."""
    is_lone = coding is None
    coding, names = coding or coding_of(source), (name, getattr(source, "name", name))
    column = Column(name, _cells_in(name, source, coding))
    column.declare_missing(with_labelled_codes(declared.missing_in(*names), coding.labels))
    if column.styles and not hasattr(source, "iloc"):
        # In a list, "1,5" may be one score or two.
        example = column.texts(next(iter(column.styles.values())))[0]
        raise TypeError(
            f"{name!r} holds numbers that are stored as text, such as {example!r}. Write them without quotation marks."
        )
    read = column.as_numbers(
        Tidying(), decimal=None, usual=column.decimal_marks or {"."}, locate=partial(locate, source)
    )
    if read.dtype == object:
        raise _refuse_text(
            name, source, read, declared, has_numbers=bool(column.holds(NUMBER).any()), is_lone=is_lone
        )
    values = read.astype(float)
    if len(infinite := np.flatnonzero(np.isinf(values))):
        raise ValueError(
            f"{name!r} holds an infinite value ({locate(source, infinite)}). Look for a division by zero where "
            "it was computed."
        )
    record: list[Fact] = [coding.missing] if coding.missing else []
    # 1 = yes and 2 = no turns a result round.
    points = sorted(each for each in coding.labels.items() if _is_point(each[0], coding))
    record += [Labelled(name, points[0], points[-1])] if len(points) > 1 else []
    if (coded := column.holds(DECLARED)).any():
        record.append(Missing(name, tuple(column.texts(column.kinds == DECLARED)), int(coded.sum())))
    vouched = with_labelled_codes([*declared.real_in(*names), *coding.real], coding.labels)
    real = frozenset(value for each in vouched if (value := number_in(as_text(each))) is not None)
    return Sample(name, values, source, coding, np.isnan(values) & ~coded, real, tuple(record))


def _is_point(code: object, coding: Coding) -> bool:
    return code not in coding.off_scale and not isinstance(code, str)


def _refuse_text(
    name: str, source: Any, cells: Cells, declared: Declared, *, has_numbers: bool, is_lone: bool
) -> WrongKind:
    places = np.flatnonzero([isinstance(cell, str) for cell in cells])
    words = list(dict.fromkeys(cells[places]))
    if not has_numbers:
        return WrongKind(
            f"{name!r} holds text ({quoted(words, most=5)}), not scores. Choose a column of numbers, or turn the "
            "answers into numbers.",
            *[Mend("it is a grouping column, which says who was in which group", call="ttest_from_table")]
            * is_lone,
        )
    found = [
        f"{reprlib.repr(cells[place])} ({locate(source, places[[each]])})"
        for each, place in enumerate(places[:8])
    ]
    return WrongKind(
        f"{name!r} has text among its numbers, in {count_of(len(places), 'cell')}: "
        f"{format_list(found + [''] * (len(places) - len(found)), most=8)}. Replace each with the number "
        "that it stands for: dropping answers would bias the result.",
        *(
            Mend(
                f"{reprlib.repr(word)} means that no answer was given",
                {"missing": declared.entries([word], name)},
            ).leaving_out(int((cells == word).sum()), int((cells == cells).sum()), "score")
            for word in words[:3]
        ),
        Mend("the words stand for numbers", call="recode"),
    )


def doubt_about(samples: Sequence[Sample], declared: Declared, *, slips: bool = True) -> Refusal | None:
    """The question about codes or `slips` among samples of one measure."""
    if all(sample.coding.is_computed for sample in samples):
        return None
    values = np.concatenate([sample.values for sample in samples])
    doubted = {
        *suspect_values(values, slips=slips),
        *(code for each in samples for code in each.coding.off_scale),
    }
    for sample in samples if len(samples) > 1 else ():
        # Two samples that lie far apart may hide a long code between them.
        alone = (code for code in suspect_values(sample.values, slips=False) if abs(code) > 90)
        doubted.update(
            code for code in alone if not ((values != code) & (abs(values / code - 1) < 0.25)).any()
        )
    for sample in samples:
        points = {code for code in sample.coding.labels if _is_point(code, sample.coding)}
        unsettled = [code for code in doubted - sample.real - points if not isinstance(code, str)]
        if found := [typed(each) for each in np.unique(sample.values[np.isin(sample.values, unsettled)])]:
            guess = "That may be a code for a missing answer, or a slip, which is best corrected in the data."
            return question_about(found, samples, declared, f"apart from the other scores. {guess}")
    return None


def question_about(found: list[float], samples: Sequence[Sample], declared: Declared, why: str) -> Refusal:
    """Ask whether some values are scores, for all the `samples` that hold them."""
    places = {each: at for each in samples if len(at := np.flatnonzero(np.isin(each.values, found)))}
    first, count = next(iter(places)), sum(map(len, places.values()))
    labels, total = first.coding.labels, sum(int((~np.isnan(each.values)).sum()) for each in samples)
    shown = format_list(
        (f"{value:.12g}" + (f" ({labels[value]!r})" if value in labels else "") for value in found), most=8
    )
    names = [each.name for each in places]
    entries, it_is = declared.entries(found, *names), "it is" if len(found) == 1 else "each is"
    # Qualtrics leaves such a gap when an answer is added to a question.
    is_answer = found == [1] and 1 in labels
    return (WrongKind if labels.keys() & set(found) else Refusal)(
        f"{quoted(names, most=4)} hold{'s' * (len(names) == 1)} {shown} in {count_of(count, 'cell')} "
        f"({locate(first.source, places[first])}{f' of {first.name!r}' * (len(names) > 1)}), {why}",
        *[Mend(f"{it_is} an answer, but the codes are unevenly spaced", {"columns": names}, "recode")]
        * is_answer,
        Mend(f"{it_is} to be left out", {"missing": entries}).leaving_out(count, total, "score"),
        Mend(f"{it_is} a real score", {"real": entries}, effect=f"keeps all {count_of(total, 'score')}"),
    )


def require_same_unit(name: str, number: float, coding: Coding, values: Array, *mends: Mend) -> None:
    """Refuse a proportion that is compared with percentages."""
    if coding.is_percentage and 0 < number <= 1 and (np.abs(values) > 1).any():
        example, given, meant = map(format_input, (values[np.abs(values) > 1][0], number, 100 * number))
        raise Refusal(
            f"{name!r} holds percentages, such as {example} for {example}%, so {given} would mean {given}% and not "
            f"{meant}%.",
            *mends,
        )
