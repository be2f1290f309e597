"""Rows that are not all different people, and ids that are not all one person."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special

from ...core.arguments import Array, Rows
from ...core.declared import Declared
from ...core.refusal import Mend, Refusal
from ...core.spelling import FILE_ROW, format_rows
from ...core.wording import count_of
from ..id_columns import Candidate, candidates, likeliest_people, names_group, names_occasion, names_people
from ..levels import Levels, combined
from ..people import Identity, People, rows_are_people
from ..selection import Selection
from .doubtful_levels import about_blocks

#: People's scores in two groups count as related below this one-sided p-value. It only decides whether ids that
#: may have been numbered afresh are asked about.
_RELATED = 0.01
#: A column with more values than this is no factor.
_MOST_LEVELS = 8
#: The two reasons why one id may have several levels of a column.
AFRESH = "different people share an id, because each group is numbered afresh"
SAME_PEOPLE = "the same people had each level"


class RepeatedPeople(Refusal):
    """A person in `column` seems to have several rows."""

    def __init__(self, cause: str, *mends: Mend, column: str = "") -> None:
        super().__init__(cause, *mends)
        self.column = column


def averaging_of(scores: Sequence[str], factors: Sequence[str], declared: Declared) -> dict[str, object]:
    """The keywords of `per_person` that prepare these columns for their test."""
    options = {"outcome": scores[0] if len(scores) == 1 else list(scores), "by": list(factors)}
    return {name: value for name, value in options.items() if value != []} | declared.options


@dataclass(frozen=True)
class Headcount:
    """The rows that a test would count as its people."""

    table: pd.DataFrame
    #: Each row's group or condition, or -1 if the test does not use it.
    cells: Rows
    scores: Array
    #: The people as the user declared them. Only without them are other columns suspected.
    people: People | None
    #: The columns that hold no ids.
    besides: Collection[object]
    #: The keywords of `per_person`, or None if the answers are categories, which have no average.
    averaging: Mapping[str, object] | None
    #: Whether the call itself names the ids, so that it cannot be told that every row is a different person.
    is_by_id: bool = False

    @classmethod
    def of(cls, chosen: Selection) -> "Headcount":
        scores = next((each.values for each in chosen.samples.values()), np.zeros(len(chosen.table)))
        gaps = [np.isnan(scores), *(each.places < 0 for each in chosen.levels.values() if not chosen.scores)]
        cells = np.where(np.any(gaps, axis=0), -1, chosen.cells)
        averaging = averaging_of(chosen.scores, chosen.factors, chosen.declared) if chosen.scores else None
        return cls(
            chosen.table, cells, scores, chosen.people, chosen.declared.used, averaging, chosen.id is not None
        )

    @cached_property
    def _others(self) -> list[Candidate]:
        return candidates(self.table, self.cells, self.besides)

    @cached_property
    def suspects(self) -> People | None:
        """The declared people, or else the likeliest ones among the columns that repeat."""
        if self.people or (name := likeliest_people(self._others, self.scores)) is None:
            return self.people
        return People.of(self.table, Identity(name))

    def _vouching(self) -> list[Mend]:
        effect = f"counts {(self.cells >= 0).sum():,} people"
        return (
            []
            if self.is_by_id
            else [Mend("every row is a different person", {"independent_rows": True}, "", effect)]
        )

    def within_cells(self, *, could_repeat: bool = False) -> Iterator[Refusal]:
        """People who have several rows in one cell. If the test `could_repeat`, a factor may not have been named."""
        named = [] if self.people else [each.name for each in self._others if names_people(each.name)]
        for ids in [self.people.ids] if self.people else [Levels.of(self.table, name) for name in named[:1]]:
            yield from about_blocks(ids, self.table)
        if not (people := self.suspects):
            return
        units = combined([people.places, self.cells], len(self.table))
        counts, (id, between) = np.bincount(units[units >= 0]), people.identity
        if counts.max(initial=0) <= 1:
            return
        mends = []
        for each in self._others if could_repeat else ():
            if (
                each.could_be_factor
                and len(counts) * len(each.values) <= 1.2 * counts.sum()
                and each.numbers(units)
            ):
                case, effect = (
                    f"each person had every level of {each.name!r}",
                    f"counts {people.count():,} people",
                )
                mends = [Mend(case, {"within": [each.name], "id": id}, effect=effect)]
        if self.averaging is not None:
            # Columns that were picked out with pandas do not say what set them apart.
            by = [
                each.name
                for each in self._others
                if 1 < len(each.values) == len(each.counts) == self.cells.max() + 1
            ]
            options = {
                "id": id,
                **({"by": by[:1]} if by else {}),
                **self.averaging,
                **({"between": between} if between else {}),
            }
            effect = f"averages {counts.sum():,} rows into {len(counts):,}, by {id!r}"
            mends.append(Mend("the rows are trials or repeated measures", options, "per_person", effect))
        first, more = units == (counts > 1).argmax(), people.count(np.append(counts > 1, False)[units]) - 1
        yield RepeatedPeople(
            f"In {id!r}, the id {people.id_in(first)!r} has more than one "
            f"row{' in one group' * bool(self.cells.max())} "
            f"({format_rows(self.table.index[first])})"
            + f", and so it is for {count_of(more, 'other id')}"
            * bool(more)
            + ". The test must count each person once, or it would overstate the evidence. A row that was entered "
            "twice should be removed."
            + " With several answers from each, compare people's own rates with a t-test."
            * (self.averaging is None)
            + " If another column says whose each row is, choose that one." * (not self.people),
            *mends,
            *self._vouching(),
            column=id,
        )

    def across_cells(self, pairing: Callable[[str], Mend | None]) -> Iterator[Refusal]:
        """Ids that stand in several cells, so that the groups may be the same people. `pairing` gives the mend."""
        if self.is_by_id or self.cells.max() < 1:
            return
        for name, places, is_id in self._id_columns():
            known = (places >= 0) & (self.cells >= 0)
            visits, sizes = np.bincount(places[known]), np.bincount(self.cells[known])
            visits = np.sort(visits[visits > 0])[::-1]
            shared = int((visits > 1).sum())
            # If each group is numbered from 1, every group has all the ids of the smaller ones.
            is_afresh = np.array_equal(visits, (sizes[:, None] > np.arange(len(visits))).sum(axis=0))
            if shared < max(1, 0 if is_id else 0.75 * len(visits)):
                continue
            if not is_afresh or np.ptp(visits) == 0 or _are_related(places, self.cells, self.scores):
                mend, single = pairing(name), float(np.mean(visits == 1))
                effect = (
                    f"matches the rows of {count_of(shared, 'participant')}"
                    + f", and leaves out {len(visits) - shared:,}" * bool(single)
                )
                yield RepeatedPeople(
                    f"{shared:,} of the {len(visits):,} values of {name!r} stand in more than one group. Are they "
                    "the same people? If so the test must be paired, or have a factor within people, and can give "
                    "a very different answer. An id that was mistyped should be corrected.",
                    *([replace(mend, effect=effect, drops=single)] if mend and shared > 1 else []),
                    *self._vouching(),
                    column=name,
                )

    def _id_columns(self) -> Iterator[tuple[str, Rows, bool]]:
        """Each column that may hold ids, with its places, and whether it surely does."""
        if self.people:
            yield self.people.identity.id, self.people.places, True
            return
        # Beside two columns of scores, a plain count may only number the rows.
        are_stacked = self.table.index.is_unique or self.table.index.name != FILE_ROW
        for each in sorted(self._others, key=lambda each: not names_people(each.name)):
            is_possible = (
                len(each.values) >= 5 and each.could_be_people and (are_stacked or each.is_text_code)
            )
            if each.counts.max() == 1 and (names_people(each.name) or is_possible):
                yield each.name, each.in_table(len(self.table)), names_people(each.name)


def about_rows(chosen: Selection, *, could_repeat: bool = False) -> Iterator[Refusal]:
    """Whether a test of the `chosen` columns would count anyone twice."""
    if not chosen.people and rows_are_people(chosen.table):
        return

    def pairing(id: str) -> Mend | None:
        if could_repeat and len(chosen.factors) == 1:
            return Mend(
                "they are the same people", {"between": (), "within": tuple(chosen.factors), "id": id}
            )
        return Mend("they are the same people", {"id": id}) if chosen.only_named and chosen.scores else None

    count = Headcount.of(chosen)
    yield from count.within_cells(could_repeat=could_repeat)
    yield from count.across_cells(pairing)


def _are_related(places: Rows, cells: Rows, scores: Array) -> bool:
    """Whether those who have one id in two cells score alike in both, as one person would."""
    known = (places >= 0) & (cells >= 0) & (cells < 2)
    means = pd.Series(scores[known]).groupby([places[known], cells[known]]).mean().unstack().dropna()
    if means.shape[1] < 2 or len(means) < 5 or means.nunique().min() < 2:
        return False
    r = np.clip(means.corr().to_numpy()[0, 1], -0.999, 0.999)
    return bool(special.ndtr(-np.arctanh(r) * np.sqrt(len(means) - 3)) < _RELATED)


def about_shared_ids(chosen: Selection, people: People, averaged_over: Sequence[str]) -> Iterator[Refusal]:
    """Whether averaging would merge different people, because each group is numbered afresh."""
    if people.count() == len(chosen.table):
        return
    table, scores = chosen.table, Headcount.of(chosen).scores
    units = combined([people.places, chosen.cells], len(table))
    besides = [*chosen.declared.used, *averaged_over, people.identity.id, *people.identity.between]
    for each in candidates(table, np.minimum(units, 0), besides):
        # A column with many values, such as the file, matters only if nearly everyone has one of their own.
        is_factor = len(each.values) <= _MOST_LEVELS
        if not is_factor and not people.count() < len(each.values) <= 1.25 * people.count():
            continue
        levels = each.in_table(len(table))
        # Files that were joined group by group show it in their order, whatever the column is called.
        is_outermost = each.is_in_blocks and not names_occasion(each.name)
        is_group = names_group(each.name) or (
            is_outermost and not _are_related(people.places, levels, scores)
        )
        rows = people.first_clash(np.where(levels < 0, np.nan, levels)) if is_group else None
        if rows is not None and combined([units, levels], len(table)).max() > units.max() + is_factor:
            apart = f"counts {combined([people.places, levels], len(table)).max() + 1:,} people"
            yield Refusal(
                f"The id {people.id_in(rows)!r} has more than one level of {each.name!r} "
                f"({format_rows(table.index[rows])}). If those are different people, averaging would merge them.",
                Mend(AFRESH, {"between": [each.name]}, effect=apart),
                Mend(SAME_PEOPLE, {"within": [each.name]}, effect=f"counts {people.count():,} people"),
            )
