"""The ways in which a row can differ in form from a participant's."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arguments import Rows
from ...core.samples.column import EMPTY, MARK, NUMBER, WORD, Column, Mask
from .grid import CODE, ROWS_SAMPLED, Grid
from .heading import MOST_SUBHEADINGS

# These were set on the files in tests/untidy/ and the studies in tests/tables/, and checked on R's data sets.
#: Numbered people go up by 0 or 1 from row to row at least this often, and seldom start again.
_COUNTING_UP, _STARTING_AGAIN = 0.7, 0.15
#: A word that opens no more rows than this may be "Mean" under each group, and so no group's name.
_MOST_USES_OF_A_LABEL = 3
#: So many ids of one pattern show what an id looks like.
_FEWEST_IDS = 5
#: A lone cell with more words than this is a sentence, and nobody's name.
_MOST_WORDS_IN_A_NAME = 4
#: Groups that might each end in a summary: named in the first few columns, few, and of a fair size.
_GROUP_COLUMNS, _MOST_GROUPS, _SMALLEST_GROUP = 4, 8, 5

_DIGITS = re.compile(r"\d+")


def _if_few(rows: Mask) -> Mask:
    """What most rows share is the table's form, and no break in it."""
    return rows & bool(2 * rows.sum() <= len(rows))


@dataclass(frozen=True)
class Body(Grid):
    """The rows under the names, in the columns that belong to the table."""

    def count(self, *kinds: int, among: Mask | slice = slice(None)) -> Rows:
        """How many cells of these kinds each row has."""
        return np.asarray(sum((self.kinds[among] == kind).sum(axis=0, dtype=np.int16) for kind in kinds))

    @cached_property
    def numeric(self) -> Mask:
        return np.array([each.is_numeric and NUMBER in each.kinds for each in self.columns])

    @property
    def groupings(self) -> list[Column]:
        few = (each for each in self.columns[:_GROUP_COLUMNS] if 2 <= len(each.kinds) <= _MOST_GROUPS)
        return [each for each in few if np.bincount(each.places).min() >= _SMALLEST_GROUP]

    @cached_property
    def set_apart(self) -> Mask:
        """Rows below an empty one, unless all are."""
        steps = np.diff(self.rows, prepend=self.rows[0])
        return np.asarray(steps > max(np.median(steps), 1))

    @cached_property
    def is_labelled(self) -> bool:
        """Whether the first column says whose or what each row is, and does not hold scores."""
        first = self.columns[0]
        # A random key such as 0314e524 reads as infinity.
        steps = np.diff(first.numbers[np.isfinite(first.numbers)])
        counts_up = (
            len(steps) > 1
            and np.mean((steps == 0) | (steps == 1)) >= _COUNTING_UP
            and np.mean(steps < 0) < _STARTING_AGAIN
            and steps.any()
        )
        return len(self.columns) > 1 and bool(not first.is_numeric or first.holds_codes or counts_up)

    @cached_property
    def _uses(self) -> Rows:
        """How many rows open as each one does."""
        return np.bincount(self.columns[0].places)[self.columns[0].places]

    @cached_property
    def rare_labels(self) -> Mask:
        """Rows that open with a word which names no run of rows, as a group's name would."""
        places = self.columns[0].places
        runs_on = np.bincount(places[1:][np.diff(places) == 0], minlength=len(self))[places] > 0
        rare = (self.kinds[0] == WORD) & (~runs_on | (self._uses <= _MOST_USES_OF_A_LABEL))
        return _if_few(rare if 2 * rare.sum() <= len(rare) else rare & (self._uses == 1))

    @property
    def no_labels(self) -> Mask:
        return _if_few(self.columns[0].holds(EMPTY, MARK) & self.is_labelled)

    @cached_property
    def no_ids(self) -> Mask:
        """Rows that open with a word, where the others have ids of one pattern, such as 7 or P07."""
        first = self.columns[0]
        ids = np.flatnonzero(first.where(lambda form: form.kind == NUMBER or form.has_digit))
        patterns = {_DIGITS.sub("", cell) for cell in first.texts(ids[:ROWS_SAMPLED])}
        are_ids = len(patterns) == 1 and len(ids) >= min(_FEWEST_IDS, len(self) / 2)
        return self.rare_labels & (are_ids and self.is_labelled)

    @cached_property
    def remarks(self) -> Mask:
        """Lone cells of text that are nobody's label and nobody's answer."""
        width = len(self.columns)
        found = (self.count(WORD, CODE) == 1) & (self.count(EMPTY) == width - 1) & (width > 1)
        no_id = self.columns[0].holds(WORD) & (
            (self.is_labelled and self.columns[0].is_numeric) | self.no_ids
        )
        for place in np.flatnonzero(found & ~no_id & ~self.set_apart).tolist():
            text = self.opening(place)
            is_sentence = len(text.split()) > _MOST_WORDS_IN_A_NAME or ": " in text
            found[place] = is_sentence or not any(map(str.isalnum, text))
        return np.asarray(found)

    @cached_property
    def headings(self) -> Mask:
        """Rows with words where the numbers should be, which do not recur as answers would."""
        words = self.count(WORD, CODE, among=self.numeric)
        found = (self.count(NUMBER) == 0) & (2 * words > self.numeric.sum()) & ~self.remarks
        after_break = self.set_apart | np.roll(self.remarks, 1)
        is_new = (self._uses == 1) & ((self.kinds[0] != CODE) | self.columns[0].is_numeric)
        return np.asarray(found & (after_break | self.no_ids | ((words > 1) & is_new)))

    @property
    def subheadings(self) -> int:
        """How many rows directly under the names hold their wording or their units."""
        for place in range(min(MOST_SUBHEADINGS, len(self))):
            if any('"ImportId"' in cell for cell in self.row(place)):
                return place + 1
        if self.is_labelled and not self.count(NUMBER, WORD, CODE)[0]:
            # Dashes, for columns that have no unit.
            return 1
        if self.count(NUMBER)[0] or not self.count(WORD, CODE, among=self.numeric)[0]:
            return 0
        # A participant who gave no number still has a group or an answer in common with others.
        if any(
            each.holds(WORD)[0] and not each.is_numeric and (each.places[1:] == each.places[0]).sum() > 2
            for each in self.columns[1:]
        ):
            return 0
        label, others = self.kinds[0, 0], self.kinds[0, 1:ROWS_SAMPLED]
        is_nobody = label == EMPTY or (label != CODE and np.isin(others, (NUMBER, CODE, EMPTY)).all())
        are_units = all(cell[0] + cell[-1] in ("()", "[]") for cell in filter(None, self.row(0)))
        return int((self.is_labelled and is_nobody) or are_units)

    def short_rows(self, needed: int) -> Mask:
        """Rows with too few cells. At the foot of a table, they are only the ends of its longer columns."""
        short = (self.widths < needed) & bool(self.separator)
        foot = np.logical_and.accumulate(short[::-1])[::-1]
        is_tapering = (np.diff(self.widths[foot]) <= 0).all() and (foot.sum() > 1 or self.widths[-1] == 1)
        # Between spaces, an empty cell leaves no trace of which column it was in.
        return np.asarray(short & ~(foot & is_tapering & (self.separator != " ")))
