"""Totals and means among the rows of data, known by their arithmetic.

The thresholds were set on the files in tests/untidy/ and the simulated studies in tests/tables/, and then
checked on R's data sets: `benchmarks/honest_files.py` gives the rates.
"""

import math
from typing import NamedTuple

import numpy as np

from ...core.arguments import Array, Rows
from ...core.samples.column import Mask, runs_of
from ...core.samples.suspects import grain

#: A mean, an SD, a sum, a count and both extremes.
_MOST_AT_FOOT = 6
#: Unusual labels that marked no summary this often are just the names of small groups.
_MOST_FALSE_LEADS = 20
#: No table has a longer run of summaries.
_LONGEST_RUN = 50
#: A row is left out unasked if a participant would match so seldom: where a word stands for its id, and otherwise.
_SURE_WITHOUT_ID, _SURE = 1e-4, 1e-5
#: It is asked about if one would match so seldom: where a gap or an odd label marks it at the foot, where any
#: of the odd labels further up would, and where nothing marks it.
_DOUBT_AT_FOOT, _DOUBT_ABOVE, _DOUBT_UNMARKED = 0.2, 0.01, 0.001
#: The chance that is granted to a row below a gap whose numbers match nothing but are no scores, such as a p-value.
_ALIEN_BELOW_GAP = 0.1
#: A run of summaries grows only if that makes it so many times less likely: a last score of 0 leaves a sum as it is.
_WORTH_ANOTHER_ROW = 20


class _Fit(NamedTuple):
    #: How often a participant's scores would match statistics of the others so closely. Infinite if one does not.
    chance: float
    #: Whether a number has more decimals than any score, or lies far outside their range.
    is_alien: bool


def _is_median(value: float, scores: Array, within: float) -> bool:
    # Counting is much quicker than sorting, and nearly always settles it.
    below, above = np.count_nonzero(scores < value - within), np.count_nonzero(scores > value + within)
    return bool(2 * max(below, above) <= len(scores) and abs(np.median(scores) - value) <= within)


def _fit(row: Array, data: Array) -> _Fit:
    chance, is_alien = 1.0, False
    for value, column in zip(row, data.T, strict=True):
        scores = column if (is_known := np.isfinite(column)).all() else column[is_known]
        if math.isnan(value) or (n := len(scores)) < 3:
            continue
        mean, low, high = scores.mean(), scores.min(), scores.max()
        sd = float(np.linalg.norm(scores - mean)) / math.sqrt(n - 1)
        step, shown = grain(scores), grain(np.array([value]))
        unlike, rounding = shown < step or not 2 * low - high <= value <= 2 * high - low, 0.501 * shown
        is_alien |= unlike
        computed = np.array([mean, n * mean, sd, sd * math.sqrt(1 - 1 / n), sd / math.sqrt(n), sd**2])
        if np.abs(computed - value).min() > rounding and not (unlike and _is_median(value, scores, rounding)):
            # A match with one of these is allowed, but too common by luck to show anything.
            if value not in (low, high, n) and not _is_median(value, scores, 0):
                return _Fit(math.inf, is_alien)
        elif sd and value not in scores and (unlike or sd > 5 * step):
            # The chance of a score in so narrow a window, under a t distribution with 3 degrees of freedom.
            window = min(shown, step) / n if abs(value - mean) < 1e-9 else shown
            density = 0.4 / sd / (1 + ((value - mean) / sd) ** 2 / 3) ** 2
            chance *= min(2 * window * density / (n + 1 if unlike else 1), 1)
    return _Fit(chance, is_alien)


def are_means(row: Array, data: Array) -> bool:
    """Whether a row has numbers, and each is the mean of its column."""
    pairs = [
        (value, column[np.isfinite(column)])
        for value, column in zip(row, data.T, strict=True)
        if value == value
    ]
    return bool(pairs) and all(
        len(scores) > 1 and math.isclose(value, scores.mean()) for value, scores in pairs
    )


def _rows(numbers: Array, rows: Mask) -> Array:
    """Some rows, with each column still in one piece."""
    return numbers if rows.all() else np.compress(rows, numbers.T, axis=1).T


def start_of_foot(numbers: Array, set_apart: Mask) -> int:
    """Where a run of unlabelled summaries starts at the foot, or the number of rows if there is none."""
    start, least, count = len(numbers), 1.0, len(numbers)
    for place in range(count - 1, max(count - _MOST_AT_FOOT, 2 * count // 3 - 1, 3) - 1, -1):
        chance = 1.0
        for row in numbers[place:]:
            fit = _fit(row, numbers[:place])
            chance *= (
                min(fit.chance, _ALIEN_BELOW_GAP if set_apart[place] else 1) if fit.is_alien else fit.chance
            )
            if math.isinf(chance):
                break
        if chance < min(least, _DOUBT_AT_FOOT if set_apart[place] else _DOUBT_UNMARKED):
            start, least = place, chance / _WORTH_ANOTHER_ROW
    return start


def group_summaries(numbers: Array, groups: Rows) -> Mask:
    """Rows that carry a group's label like its members, but come after them and sum them up."""
    found, lasts, chance = np.zeros(len(groups), dtype=bool), [], 1.0
    for group in range(groups.max() + 1):
        rows, members = np.flatnonzero(groups == group), _rows(numbers, groups == group)
        found[rows[start_of_foot(members, np.zeros_like(found)) :]] = True
        chance *= _fit(members[-1], members[:-1]).chance
        lasts.append(rows[-1])
        # One match may be luck, but not one in every group.
        if math.isinf(chance) and not found[lasts].all():
            break
    found &= found[lasts].all()
    found[lasts] |= chance < _DOUBT_UNMARKED
    return found


def _has_computed_decimals(numbers: Array) -> Mask:
    """Rows with fractions in several columns of whole scores, if the last row is one of them.

    A group's mean, or one that was not brought up to date, matches no statistic of all the rows.
    """
    ends = np.abs(numbers[-_LONGEST_RUN:] - np.round(numbers[-_LONGEST_RUN:])) > 1e-9
    if (ends[-1] & (ends.sum(axis=0) <= _MOST_AT_FOOT)).sum() < 2:
        return np.zeros(len(numbers), dtype=bool)
    is_fraction, is_known = np.abs(numbers - np.round(numbers)) > 1e-9, ~np.isnan(numbers)
    whole = is_fraction.sum(axis=0) <= np.minimum(is_known.sum(axis=0) // 8, _MOST_AT_FOOT)
    fractions = is_fraction[:, whole].sum(axis=1)
    found = (fractions >= 2) & (2 * fractions > is_known[:, whole].sum(axis=1))
    # People do write halves and quarters.
    quarters = 4 * numbers[found][:, whole]
    return np.asarray(found & (found[-1] and (np.abs(quarters - np.round(quarters)) > 1e-9).any()))


def summary_rows(numbers: Array, no_id: Mask, odd_label: Mask, set_apart: Mask) -> tuple[Mask, Mask]:
    """The rows that are surely summaries, and those that may be.

    `numbers` has a column for each numeric one. `no_id` marks a word in place of an id, `odd_label` a label
    that is rare or absent, and `set_apart` a row below an empty one.
    """
    odd, sure, doubtful = no_id | odd_label, np.zeros_like(no_id), no_id.copy()
    foot = np.flatnonzero(~odd)[start_of_foot(_rows(numbers, ~odd), set_apart[~odd]) :]
    odd[foot] = doubtful[foot] = True
    everyone, leads, top, has_found = _rows(numbers, ~odd), odd.sum(), 0, False
    for count, (start, stop) in enumerate(runs_of(odd)):
        is_foot = stop == len(odd)
        # A summary is of the rows since the last one or, at either end, of them all.
        references, top = [numbers[top:start], *([everyone] if is_foot or not start else [])], stop
        if count > _MOST_FALSE_LEADS and not (is_foot or has_found):
            continue
        for place in range(start, min(stop, start + _LONGEST_RUN)):
            chance, is_alien = min(_fit(numbers[place], data) for data in references)
            if no_id[place]:
                sure[place] = chance < _SURE_WITHOUT_ID or (chance <= 1 and sure[start:place].any())
                # A lone odd id, with whole scores that sum up nothing, is somebody's.
                is_plain = math.isinf(chance) and not is_alien and grain(np.nan_to_num(numbers[place])) == 1
                doubtful[place] = not (is_plain and no_id.sum() == 1)
            else:
                sure[place] = is_alien and chance < _SURE and len(everyone) >= 5
                doubtful[place] |= (
                    (chance < _DOUBT_AT_FOOT or is_alien) if is_foot else chance * leads < _DOUBT_ABOVE
                )
            doubtful[place] |= is_foot and (sure[start:place] | doubtful[start:place]).any()
            has_found |= sure[place] or doubtful[place]
    return sure, (doubtful | _has_computed_decimals(numbers)) & ~sure
