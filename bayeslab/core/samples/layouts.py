"""The scores of each simple design: one sample, pairs, two measures or two groups."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..arguments import Array
from ..declared import Codes, Declared
from ..record import Fact, incomplete
from ..refusal import Mend, Refusal
from ..spelling import folded, typed
from ..wording import count_of, format_input, format_list
from .coding import source_of
from .sample import Sample, doubt_about, read_sample, require_same_unit

_GROUP_CODES = frozenset([-1, 0, 1, 2, 3])
_GROUP_NAME = re.compile(r"group|grp|condition|cond|arm|sex|gender")


class Scores(NamedTuple):
    """Checked scores with none missing, their names, and what was left out."""

    names: tuple[str, ...]
    values: tuple[Array, ...]
    record: tuple[Fact, ...]

    @classmethod
    def of(
        cls, names: Sequence[str], values: Sequence[Array], record: Iterable[Fact], *, paired: int = 0
    ) -> "Scores":
        """Without the missing ones. If they are `paired`, at least so many whole pairs are needed."""
        if paired:
            values = [np.where(np.isnan(values).any(axis=0), np.nan, each) for each in values]
        kept = tuple(each[~np.isnan(each)] for each in values)
        for name, each in zip(names, kept, strict=True):
            if len(each) < (paired or 2):
                what = "complete pairs" if paired else f"scores in {name!r}"
                raise ValueError(
                    f"At least {paired or 2} {what} are needed, but there {'is' if len(each) == 1 else 'are'} "
                    f"{len(each)}."
                )
            each.flags.writeable = False
        return cls(tuple(names), kept, tuple(dict.fromkeys(record)))


def sample_names(*samples: object, names: Iterable[str] | None) -> tuple[str, ...]:
    """The names given, or else the columns' own if they differ, or else x and y."""
    if names is not None:
        given = (names,) if isinstance(names, str) else tuple(map(str, names))
        if len(set(given)) != len(samples) or len(given) != len(samples):
            raise ValueError(f"names must hold {count_of(len(samples), 'different name')}, not {given}.")
        return given
    own = [getattr(sample, "name", None) for sample in samples]
    return ("x", "y")[: len(samples)] if None in own or len(set(own)) < len(own) else tuple(map(str, own))


class Lists:
    """The lists or columns that one test was given, and what the user declared of them."""

    def __init__(
        self,
        given: Sequence[object],
        names: Iterable[str] | None,
        missing: Codes,
        real: Codes,
        independent_rows: bool,
    ) -> None:
        used = dict(zip(sample_names(*given, names=names), given, strict=True))
        self._sources, self._independent = list(map(source_of, given)), independent_rows
        known = [*used, *(each.name for each in given if hasattr(each, "name"))]
        known += [name for source in self._sources if source for name in source.columns]
        self._declared = Declared.of(dict.fromkeys(known), missing, real, used=used)
        self._samples = [read_sample(name, cells, self._declared) for name, cells in used.items()]

    def one(self, mu: float) -> Scores:
        """One sample, to be compared with `mu`."""
        (sample,), (source,) = self._samples, self._sources
        if mu not in sample.real:
            require_same_unit(
                sample.name,
                mu,
                sample.coding,
                sample.values,
                Mend(f"you mean {format_input(100 * mu)}%", {"mu": typed(round(100 * mu, 9))}),
                Mend(f"you mean {format_input(mu)}%", {"real": [mu]}),
            )
        record, absent = self._checked([self._samples]), np.isnan(sample.values).sum()
        if sample.padding and source and not source.lists_people():
            source.require_no_summary(sample, self._declared)
            absent -= sample.padding
        return self._scores(*record, *incomplete(absent, "score"))

    def pairs(self) -> Scores:
        """Two scores of one kind from each person."""
        self._require_one_measure()
        return self._complete_pairs([self._samples], least=2)

    def variables(self) -> Scores:
        """Two different measures of each person."""
        return self._complete_pairs([[each] for each in self._samples], least=3)

    def groups(self) -> Scores:
        """Scores from two separate groups."""
        self._require_one_measure()
        record = self._checked([self._samples], as_groups=True)
        gaps = [np.isnan(sample.values) for sample in self._samples]
        absent = sum(each.sum() for each in gaps)
        if self._are_side_by_side:
            for sample, source in zip(self._samples, self._sources, strict=True):
                if sample.padding and source:
                    source.require_no_summary(sample, self._declared)
            # Each person may have a row of their own, with a score in one of the two columns.
            is_staggered = (gaps[0] | gaps[1]).all()
            padding = sum(each.padding for each in self._samples)
            absent = (gaps[0] & gaps[1]).sum() if is_staggered else absent - padding
        return self._scores(*record, *incomplete(absent, "score"))

    def _scores(self, *record: Fact, paired: int = 0) -> Scores:
        names, values = [each.name for each in self._samples], [each.values for each in self._samples]
        return Scores.of(names, values, record, paired=paired)

    def _checked(self, measures: Iterable[Sequence[Sample]], *, as_groups: bool = False) -> list[Fact]:
        """Ask about the people and then about the values, as for a table. Returns what has been recorded."""
        record: list[Fact] = []
        for source in filter(None, dict.fromkeys(self._sources)):
            columns = [each.source for each in self._samples if source_of(each.source) is source]
            if not self._independent:
                source.require_people(columns, self._declared, as_groups=as_groups)
            record += source.facts(columns)
        for measure in measures:
            if doubt := doubt_about(measure, self._declared):
                raise doubt
        return [*record, *(fact for sample in self._samples for fact in sample.record)]

    @property
    def _are_side_by_side(self) -> bool:
        first, second = (sample.source for sample in self._samples)
        are_columns = hasattr(first, "iloc") and hasattr(second, "iloc")
        return are_columns and self._sources[0] is self._sources[1] and bool(first.index.equals(second.index))

    def _complete_pairs(self, measures: Iterable[Sequence[Sample]], *, least: int) -> Scores:
        first, second = self._samples
        if len(first.values) != len(second.values):
            raise ValueError(
                f"Pairs need lists of equal length, but {first.name!r} has {len(first.values):,} values and "
                f"{second.name!r} has {len(second.values):,}. Mark a missing score with None, so that the pairs "
                "line up."
            )
        are_columns = hasattr(first.source, "iloc") and hasattr(second.source, "iloc")
        one, other = self._sources
        ids = (
            (one.ids_of(first.source), other.ids_of(second.source))
            if one and other and one is not other
            else ()
        )
        if are_columns and (
            not first.source.index.equals(second.source.index) or (ids and all(ids) and ids[0] != ids[1])
        ):
            raise ValueError(
                f"{first.name!r} and {second.name!r} come from different rows, or from rows in a different order, so "
                "their positions may not be the same people. Match them by their ids with bl.join_table or "
                "bl.ttest_from_table, or pass list(column) if the order is right."
            )
        broken = np.isnan(first.values + second.values).sum()
        return self._scores(*self._checked(measures), *incomplete(broken, "pair"), paired=least)

    def _require_one_measure(self) -> None:
        """Refuse group codes that stand where scores should, and percentages beside proportions."""
        for sample, other in (self._samples, self._samples[::-1]):
            if codes := self._group_codes(sample, other):
                raise Refusal(
                    f"{sample.name!r} holds only {format_list(map(format_input, codes))}, so it looks like a grouping "
                    "column, not scores.",
                    Mend("it says who was in which group", call="ttest_from_table"),
                    Mend("they are scores", {"real": self._declared.entries(codes, sample.name)}),
                )
            are_shares = not other.coding.is_percentage and not (np.abs(other.values) > 1).any()
            if sample.coding.is_percentage and (sample.values > 1).any() and are_shares:
                raise Refusal(
                    f"{sample.name!r} holds percentages, and {other.name!r} holds proportions from 0 to 1. Write both "
                    "in the same way."
                )

    def _group_codes(self, sample: Sample, other: Sample) -> list[float]:
        codes, rest = (np.unique(each.values[~np.isnan(each.values)]) for each in (sample, other))
        is_one_scale = bool(sample.coding.labels) and sample.coding.labels == other.coding.labels
        if not 6 <= len(sample.values) == len(other.values) or not 2 <= len(codes) <= 8 or is_one_scale:
            return []
        one_table = self._are_side_by_side
        are_codes = len(codes) <= (3 if one_table else 2) and set(codes) <= _GROUP_CODES
        # Ratings with a floor look like codes too, so the other sample must be of another kind.
        unlike = len(rest) > 7 or (rest != np.round(rest)).any() or np.abs(rest).max(initial=0) > 10
        looks_so = are_codes and (unlike or (one_table and len(codes) == 2 and len(rest) > 3))
        named_so = _GROUP_NAME.fullmatch(folded(getattr(sample.source, "name", "")))
        return list(map(typed, codes)) if (named_so or looks_so) and not set(codes) <= sample.real else []
