"""What the files of SPSS, Stata and R share: variables with names, labels and declared missing values."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ...core.arguments import Array
from ...core.numerals import NO_ANSWER
from ...core.samples.coding import Coding
from ...core.samples.column import Cells, Column, Mask, Tidying
from ...core.spelling import folded

#: Up to so many labels name groups. More, or four on a variable that is marked as a scale, are ratings.
MOST_GROUPS = 4
#: More labels than this name things, such as countries, and have no ends to lie beyond.
_LONGEST_SCALE = 20


@dataclass
class Variable:
    """A column, and what its file says of it."""

    column: Column
    wording: str = ""
    #: By their codes.
    labels: Mapping[Any, str] = field(default_factory=dict)
    #: The lowest and highest value of each range that is declared missing.
    missing: Sequence[tuple[Any, Any]] = ()
    #: With no more labels than this, it shows them in place of its codes.
    most_groups: float = MOST_GROUPS
    #: A factor's levels.
    order: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        absent = within(self.missing, self.labels)
        self.labels = {
            code: label.strip() for code, label in self.labels.items() if code not in absent and label.strip()
        }

    def __getitem__(self, rows: Mask) -> "Variable":
        return replace(self, column=self.column[rows])

    def declared_missing(self) -> list[Any]:
        """The values in the column that the file declares to be missing."""
        if not self.missing:
            return []
        return within(self.missing, [*self.column.values.tolist(), *self.column.texts()])

    def labelled(self, cells: Cells, tidying: Tidying) -> tuple[Cells, Coding]:
        """Show the labels of groups, and keep the numbers of rating scales."""
        labels, name = self.labels, self.column.name
        present = set(pd.unique(cells[pd.notna(cells)])) if labels else set()
        off_scale = _off_scale(labels, cells)
        if len(set(labels.values())) < len(labels):
            labels = {code: labels[code] for code in off_scale}
        shown: Collection[Any] = ()
        if present and present <= set(labels) and len(labels.keys() - off_scale) <= self.most_groups:
            shown = present
            tidying.add("Replaced codes by their labels in", name)
        elif present & set(labels):
            tidying.add("Kept the numbers, not their labels, in", name)
            # As text, a code for "don't know" cannot be averaged by mistake.
            if shown := present & off_scale:
                tidying.add(
                    "Showed the labels of codes outside the scale, which are not declared missing, in", name
                )
        if shown:
            cells = np.fromiter((labels[cell] if cell in shown else cell for cell in cells.tolist()), object)
        coding = Coding(
            labels, frozenset(off_scale), self.column.is_percentage, self.wording, order=self.order
        )
        return cells, coding


def within(ranges: Sequence[tuple[Any, Any]], values: Collection[Any]) -> list[Any]:
    """The values that lie in any of these ranges of numbers or of text."""
    return [
        value
        for low, high in ranges
        for value in values
        if isinstance(value, str) == isinstance(low, str) and low <= value <= high
    ]


def as_dates(seconds: Array, since: str) -> Cells:
    """Moments as text, without the time if it is midnight."""
    known, texts = np.abs(seconds) < 1e13, np.full(len(seconds), "", dtype=object)
    # numpy's dates, unlike Python's, reach past the year 9999.
    moments = np.datetime64(since, "s") + seconds[known].astype("timedelta64[s]")
    texts[known] = [each.replace("T", " ").removesuffix(" 00:00:00") for each in moments.astype(str).tolist()]
    return texts


def _off_scale(labels: Mapping[Any, str], cells: Cells) -> set[Any]:
    """The labelled codes that mean no answer, or that lie outside the evenly spaced run which holds most cases."""
    # Only its words can show that the code after a scale's last point is not one more point.
    unanswered = {code for code, label in labels.items() if NO_ANSWER.fullmatch(label)}
    unanswered |= {code for code in sorted(labels)[5:][-1:] if folded(labels[code]) in ("notsure", "unsure")}
    codes = sorted(labels.keys() - unanswered)
    if not codes or len(codes) > _LONGEST_SCALE or cells.dtype.kind not in "iuf" or isinstance(codes[0], str):
        return unanswered
    values = cells[~np.isnan(cells)]
    unlabelled = values[~np.isin(values, list(labels))]
    runs = [codes[first : last + 1] for first, last in combinations(range(len(codes)), 2)]
    runs = [
        run
        for run in runs
        if np.ptp(np.diff(run)) < 1e-9 and ((unlabelled >= run[0]) & (unlabelled <= run[-1])).all()
    ]
    if not runs:
        # A lone label well beyond unlabelled scores, such as 8 beside 1 to 5, is no end of their scale.
        is_beyond = (
            len(codes) == 1
            and len(unlabelled)
            and not unlabelled.min() - 1 <= codes[0] <= unlabelled.max() + 1
        )
        return unanswered | set(codes if is_beyond else ())
    scale = max(runs, key=lambda run: (np.count_nonzero((values >= run[0]) & (values <= run[-1])), len(run)))
    return unanswered | (set(codes) - set(scale))
