"""A guess at which column holds people's ids, for a table whose owner has not said.

The constants were set on the simulated studies and the real data sets of benchmarks/checks.py.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from ..core.arguments import Array, Rows
from ..core.numerals import MISSING_MARKS
from .files.formats import TABLE_SUFFIXES
from .levels import combined, factorized

_PERSON = re.compile(
    r"((participant|subject|subj|sub|respondent|person|patient|student|worker|pp|ppt|vpn?|pid|pno|id"
    r"|ppn|proband|teilnehmer|versuchsperson|proefpersoon|sujet)"
    r"|(response|record|prolific)(?= ?p?id))"
    r"( ?(private|public))?( ?(p?id|no|nr|num|number|code))?"
)
_GROUP = re.compile(r"\b(group|grp|gp|gruppe|arm|site|study|experiment|sample|cohort|sex|gender|treatment)\b")
_TRAIT = re.compile(r"\b(age|sex|gender|alter|geschlecht|leeftijd|geslacht)\b")
_OCCASION = re.compile(
    r"\b(trial|durchgang|item|stim\w*|block|session|wave|phase|visit|time|hour|day|week|month|quarter|year|yr|date|age|index|order|rank"
    r"|row|zip\w*|post ?code)s?\b"
)
_FACTOR = re.compile(
    r"\b(cond|condition|cell|version|liste?|lijst|dose|level|type|category|treat|trt|seed|period|counterbalanc\w+"
    r"|(group|gr?p|treatment|class|klas(se)?|school|location|locatie|standort)(?! id))\b|^run$"
)
_DATE_OR_TIME = re.compile(
    r"\d+[-/.]\d+[-/.]\d|\d:\d\d|\d{4}-\d\d$|\d\W+[^\W\d]{3,9}\W+\d|[^\W\d]{3,9} \d+,? \d{4}"
)
#: A date with a time of day, which some programs give each participant in place of an id.
_TIME_STAMP = re.compile(r"\d{4}.*[ T_]\d\d?[:h]\d\d")
#: Such as S07, R_3kX, an email address or a long random key, but not 3min30sec or 18-24.
_TEXT_CODE = re.compile(
    r"(?!\d+(min|sec|ms|[hmsy]|yrs?|st|nd|rd|th)(?![a-z]))([^\W\d]+[ -])?\w*\d\w*|\S+@\S+|\w{12,}"
)

#: Ids stand near the start or the end, so of a very wide table only so many columns at each are looked at.
_COLUMNS_AT_EACH_END = 50
#: A pattern counts once honest columns would show it less often than this.
_BY_CHANCE = 1e-3
#: Regions, jobs or ages differ by up to this share of the variance in a large survey. People differ by more.
_SLIGHT_DIFFERENCES = 0.1
#: People's numbers of rows have an SD under this share of their mean. Those of countries or of counts have not.
_MOST_UNEVEN = 0.6
#: The points that a column needs. They and the weights in `Candidate.points` were found by a search on those files.
_POINTS_NEEDED = 9


def _words(name: object) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)))).casefold()


def names_people(column: object) -> bool:
    """Whether a column has one of the customary names for participants' ids."""
    return bool(_PERSON.fullmatch(_words(column))) and not re.search(r"\d", str(column))


def names_group(column: object) -> bool:
    """Whether a column is named for something of which a person has only one."""
    return bool(_GROUP.search(_words(column)))


def names_occasion(column: object) -> bool:
    """Whether a column is named for something else that repeats, such as trials, months or postcodes."""
    return bool(_OCCASION.search(_words(column)))


def is_serial(numbers: Array) -> bool:
    """Whether whole numbers count up from 1, or from 101 or the like, with few gaps."""
    distinct = np.unique(numbers[~np.isnan(numbers)])
    if len(distinct) < 3 or (distinct != np.round(distinct)).any():
        return False
    return bool(0 <= distinct[0] % 100 <= 2 and np.mean(np.diff(distinct) == 1) >= 0.75)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column of whole numbers or of text."""

    name: Any
    values: Any
    #: For each row that has a value: its place in the table, in `values`, and among the groups.
    rows: Rows
    places: Rows
    groups: Rows

    def in_table(self, length: int) -> Rows:
        """`places`, for every row of the table."""
        places = np.full(length, -1)
        places[self.rows] = self.places
        return places

    @cached_property
    def units(self) -> Rows:
        """The same value in another group may be another person."""
        return combined([self.places, self.groups], len(self.rows))

    @cached_property
    def counts(self) -> Rows:
        return np.bincount(self.units)

    def mostly(self, matches: Callable[[str], object]) -> bool:
        texts = map(str, self.values[:50] if self.values.dtype == object else ())
        return sum(bool(matches(text)) for text in texts) >= 0.8 * len(self.values[:50])

    @cached_property
    def is_text_code(self) -> bool:
        return self.mostly(_TEXT_CODE.fullmatch)

    @property
    def could_be_people(self) -> bool:
        return self.mostly(_TIME_STAMP.search) or not (
            names_occasion(self.name)
            or _FACTOR.search(_words(self.name))
            or self.mostly(_DATE_OR_TIME.search)
        )

    @property
    def could_be_factor(self) -> bool:
        return 2 <= len(self.values) <= (8 if self.values.dtype == object else 4) and "trial" not in _words(
            self.name
        )

    @cached_property
    def looks_like_ids(self) -> bool:
        """Whether its values are codes, names, serial numbers, or long numbers that are far apart and not round."""
        if self.values.dtype == object:
            return self.is_text_code or len(self.values) >= 8
        whole = np.sort(self.values)
        return is_serial(whole) or bool(
            whole[0] >= 1000 and np.mean(whole % 10 == 0) < 0.5 and np.median(np.diff(whole)) > 20
        )

    @property
    def is_even(self) -> bool:
        """Whether its values have more nearly equal counts than any that were drawn at random."""
        group = np.zeros(len(self.counts), dtype=np.intp)
        group[self.units] = self.groups
        sizes = np.bincount(group)
        mean = (np.bincount(group, self.counts) / np.maximum(sizes, 1))[group]
        # Values that never came up are not seen, so counts near 1 are even in any case.
        freedom, variance = len(mean) - np.count_nonzero(sizes), mean - 1
        if freedom < 1 or variance.min() < 0.5 or not np.ptp(self.counts):
            return bool(not np.ptp(self.counts) and freedom >= 5)
        return bool(
            special.chdtr(freedom, ((self.counts - mean) ** 2 / variance).sum() + 1 / mean.mean())
            < _BY_CHANCE
        )

    @cached_property
    def is_in_blocks(self) -> bool:
        """Whether each value's rows follow one another within their group."""
        in_order = self.units[np.argsort(self.groups, kind="stable")]
        return bool(np.count_nonzero(np.diff(in_order)) < len(self.counts) <= 0.75 * len(self.rows))

    @property
    def is_nested(self) -> bool:
        """Whether each value keeps to one group, though it has rows enough to stray."""
        largest = np.bincount(self.groups).max() / len(self.rows)
        return (
            len(self.counts) == len(self.values)
            and largest ** (len(self.rows) - len(self.counts)) < _BY_CHANCE
        )

    def scores_alike(self, scores: Array) -> bool:
        """Whether each value has a level of score of its own, beyond a smooth trend such as age gives."""
        ranks = pd.Series(scores[self.rows]).rank().dropna()
        rank_of_value = pd.factorize(self.values, sort=True)[0]
        each = ranks.groupby([self.groups[ranks.index], rank_of_value[self.places[ranks.index]]])
        sizes, within = each.size(), len(ranks) - each.ngroups
        # Steps from one value to the next, in which a trend hardly shows.
        steps = each.mean().groupby(level=0).diff() ** 2 / (1 / sizes + 1 / sizes.shift())
        if not (steps.count() and within and (noise := (each.var(ddof=0) * sizes).sum() / within)):
            return False
        allowed = 1 + _SLIGHT_DIFFERENCES * sizes.mean()
        return bool(
            special.fdtrc(steps.count() * 2 / 3, within, steps.mean() / noise / allowed) < 10 * _BY_CHANCE
        )

    def numbers(self, units: Rows) -> bool:
        """Whether it tells apart the rows of each of the `units`, as trial numbers do."""
        pairs = combined([units[self.rows], self.places], len(self.rows))
        return bool(pairs.max(initial=-1) + 1 == (units >= 0).sum())

    @property
    def has_stray_repeats(self) -> bool:
        """Whether nearly every row has an id of its own, as where a row was entered twice."""
        n = len(self.rows)
        if len(self.values) < 9 or not 0.75 * n <= len(self.counts) < n:
            return False
        if self.values.dtype == object:
            return self.is_text_code and len({re.sub(r"\d+", "", each)[:1] for each in self.values[:50]}) == 1
        if is_serial(self.values):
            # Ranks with ties are as dense, but ids come in their order.
            return bool(np.mean(np.diff(self.values) == 1) > 0.7)
        # Drawn at random from so many numbers, none would repeat.
        return bool(self.looks_like_ids and 500 * n * n < np.ptp(self.values) < 10 * self.values.min())

    def mixes(self, trait: "Candidate", length: int) -> bool:
        """Whether its values' rows differ in something of which a person has one. Ages that number them are waves."""
        units = combined([self.in_table(length), trait.in_table(length)], length).max() + 1
        return bool(1.25 * len(self.counts) < units < len(self.rows))

    def points(self, scores: Array, others: Sequence["Candidate"]) -> int:
        """How strongly it suggests people who have several rows each. Fewer than four values are a factor."""
        if len(self.values) < 4 or np.mean(self.counts > 1) < 0.5:
            return 0
        # The levels of a factor are not numbered 107, and words that keep to their groups are names.
        is_personal = (
            self.is_nested if self.values.dtype == object else self.looks_like_ids and self.values.min() > 99
        )
        # Lists and orders are dealt out in turn, and eight is a usual number of them.
        are_several = len(self.values) >= 8 + bool(np.array_equal(self.places[8:], self.places[:-8]))
        points = (
            3 * (self.is_even + self.looks_like_ids + (self.is_text_code or bool(is_personal)))
            + 2 * (bool(self.counts.std() < _MOST_UNEVEN * self.counts.mean()) + are_several)
            + (self.is_in_blocks + bool(self.is_nested) + (len(self.values) >= 14))
        )
        if points < _POINTS_NEEDED - 2:
            # The remaining signs take longest, and could not make up for it.
            return points
        traits = (each for each in others if _TRAIT.search(_words(each.name)))
        own_ids = (each for each in others if len(each.values) == len(each.rows) > 0.9 * len(self.rows))
        return (
            points
            + 2 * self.scores_alike(scores)
            - 4 * any(self.mixes(each, len(scores)) for each in traits)
            - 3 * any(names_people(each.name) or each.is_text_code for each in own_ids)
        )


def candidates(table: pd.DataFrame, groups: Rows, besides: Collection[object]) -> list[Candidate]:
    """The columns that are not `besides`, in the rows that have one of the `groups`."""
    found, width = [], table.shape[1]
    for place, name in enumerate(table.columns):
        is_central = _COLUMNS_AT_EACH_END <= place < width - _COLUMNS_AT_EACH_END
        if name in besides or (is_central and not names_people(name)):
            continue
        cells = table.iloc[:, place]
        is_amount = cells.dtype.kind == "f" and (cells.dropna().head(100) % 1 > 0).any()
        if cells.dtype.kind in "mMc" or (is_amount and not names_people(name)):
            continue
        places, distinct = factorized(cells)
        values = np.array(distinct, dtype=float if cells.dtype.kind in "iuf" else object)
        if values.dtype == object:
            texts = [str(each).strip().casefold() for each in distinct]
            merged, values = pd.factorize(
                np.array([None if each in MISSING_MARKS else each or None for each in texts], dtype=object)
            )
            places = np.append(merged, -1)[places]
        if len(rows := np.flatnonzero((places >= 0) & (groups >= 0))):
            places, present = pd.factorize(places[rows])
            found.append(Candidate(name, values[present], rows, places, groups[rows]))
    return found


def likeliest_people(columns: Sequence[Candidate], scores: Array) -> Any:
    """The name of the column that most looks like people who have several rows in one group, if any does."""
    repeating = [each for each in columns if each.counts.max() > 1 and len(each.values) > 2]
    if named := [each for each in repeating if names_people(each.name)]:
        return max(named, key=lambda each: len(each.values)).name
    suspects = {
        each.name: (points, len(each.values))
        for each in repeating
        if each.could_be_people
        and ((points := each.points(scores, columns)) >= _POINTS_NEEDED or each.has_stray_repeats)
    }
    return max(suspects, key=suspects.__getitem__, default=None)


def may_hold_ids(table: pd.DataFrame, column: str) -> bool:
    """Whether a column's values could tell who took part, and so must not be printed in a paper."""
    found = candidates(table[[column]], np.zeros(len(table), dtype=np.intp), ())
    # Dates of birth, addresses and the names of files tell as much as ids do.
    return any(
        len(each.values) > max(3, 0.8 * len(each.rows))
        or each.mostly(lambda text: text.endswith(TABLE_SUFFIXES))
        or (
            each.could_be_people
            and each.looks_like_ids
            and len(each.values) >= (4 if each.is_text_code else 8)
        )
        for each in found
    )


def named_people(table: pd.DataFrame) -> str:
    """The column that is named as ids are, unless it is empty or may only number another column's trials."""
    columns = candidates(table, np.zeros(len(table), dtype=np.intp), ())
    named = [each.name for each in columns if names_people(each.name)]
    likeliest = likeliest_people(columns, np.zeros(len(table))) if named else None
    return next((name for name in named if likeliest in (None, name)), "")
