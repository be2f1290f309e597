"""Values that cannot be scores like the rest: codes for a missing answer, and slips of the hand.

A far value is judged by a Bayes factor: how much likelier it is as a mistyped score, or a code, than as a score.
The constants were set on the simulated studies of benchmarks/checks.py, and on the real columns that it leaves out.
"""

import math
from collections.abc import Iterator

import numpy as np

from ..arguments import Array

_NINES = (99, 999, 9999, 99999, 999999, 99.9, 99.99, 999.9, 999.99)
_LONG_CODES = (*_NINES, 66, 77, 88, 97, 98, 666, 777, 888, 997, 998, 7777, 8888, 9997, 9998)
#: The Bayes factor at which a value is asked about. With k far values it is k ** `_SEVERAL` times as high, since they
#: are more often a long tail than so many slips.
_ODDS, _SEVERAL = 2.5, 6
#: How common other faults are, beside a last key struck twice or a lost decimal point: another key struck twice; a key
#: struck with its neighbour; a stray key, a wrong sign or another unit.
_TWICE, _BESIDE, _MISTAKE = 0.3, 0.05, 0.003
#: The same for a code of nines; another customary code; and any number at all that is `_FAR` times the largest score.
_NINES_CODE, _OTHER_CODE, _ANYTHING, _FAR = 0.1, 0.002, 0.001, 5
#: A fault lies beyond a gap of this share of its size.
_GAP = 0.28
#: So many scores show how long the tail is. Up to `_SMALL` steps from 0, it is not measured in logs.
_TAIL, _SMALL = 10, 20
#: Values that are so many times the rest, or so small a part of them, are in another unit, however many they are.
_OTHER_UNIT = 100
#: Timeouts stored as 0 outnumber by this factor the scores below a third of the median, such as anticipations.
_PILE = 3
#: A mean under this share of the scores' average size shows centred or standardised scores, which nobody typed.
_CENTRED = 0.01


def grain(values: Array) -> float:
    """The last decimal place that values use: 1, 0.1, 0.01 and so on. A few thousand of them show it."""
    values = values[:: len(values) // 3000 + 1]
    # Fields in teslas are not whole numbers, although they round to 0.
    size = min(np.abs(values).max(initial=0), 1) or 1
    for decimals in range(9):
        if (np.abs(values - np.round(values, decimals)) < 1e-11 * size).all():
            return 10.0**-decimals
    return float(1e-9 * size)


def _is_timeout(count: int, others: Array) -> bool:
    """Whether so many zeros are timeouts among response times. A count or an amount may really be nothing."""
    low, n, step, median = others.min(), len(others), grain(others), np.median(others)
    # Times seldom tie, while the logs of small counts do.
    if n < 10 or low <= 0 or 2 * count >= n or len(np.unique(others)) < min(n / 2, 25):
        return False
    early = (others < median / 3).sum()
    is_pile = median > 100 * step and count >= 5 and count > _PILE * early and early < n / 50
    # On a scale of up to 100 points, 0 may be its end, so it must lie much further out.
    return bool(
        is_pile or (low > max(10 * step, (1 if low > 100 * step else 3) * others.std()) and 4 * count < n)
    )


def _is_code(code: float, count: int, others: Array) -> bool:
    """Whether a value that occurs `count` times is a code by custom, even if it is not far from the `others`."""
    if not code:
        return _is_timeout(count, others)
    low, high, n, step = others.min(), others.max(), len(others), grain(others)
    are_ratings = low >= 0 and n >= 10 and step == 1 and (low == high or 1 in np.diff(np.unique(others)))
    if code < 0:
        # Differences would pass through the values between, and would not pile up at 0 or, as right answers do, at 1.
        is_scale = are_ratings and 3 * count < n and (high <= 10 or (code == -1 and n >= 20))
        is_floor = (high == 1 and others.mean() > 0.6) or (high > 5 and (others == 0).sum() >= 4 * count)
        is_apart = low - code >= (1 if is_floor else 2 if low >= 1 else 3)
        return bool(low >= 0 and ((is_scale and is_apart) or code < -9 or (low - code > 6 * step and n >= 4)))
    if code == 9:
        # Counts start at 0 and have a long tail, so a lone 9 among them is no surprise.
        top = 7 if n >= (20 if low == 1 else 30) else 6 if n >= 20 else 5
        return bool(are_ratings and high <= (top if low >= 1 else 5 if count > 1 else 2 * (n >= 20)))
    # Among the scores, a code shows only as a spike that its neighbours do not share.
    near = np.unique(others[np.abs(others - code) <= 5 * step], return_counts=True)[1]
    return bool(code in _NINES and count > 3 * near.max(initial=1) and low < code - 20 and code < 1.25 * high)


def _customary_codes(values: Array) -> list[float]:
    customary = np.isin(values, [*_NINES, *(-code for code in _LONG_CODES), *range(-9, 1), 9])
    others, codes = values[~customary], []
    suspects, counts = np.unique(values[customary], return_counts=True)
    if not len(others):
        return [float(code) for code in suspects if len(suspects) == 1 and abs(code) in _NINES]
    # Nearest first: one that proves to be a score widens the range that the next is judged against.
    for place in np.argsort(np.abs(suspects - others[0])):
        if _is_code(suspects[place], counts[place], others):
            codes.append(float(suspects[place]))
        else:
            others = np.append(others, [suspects[place]] * counts[place])
    return codes


def _origins(value: float, step: float) -> Iterator[tuple[float, float]]:
    """Each score that may have been meant, with the chance of that mistake times the span of scores that lead there."""
    typed, own = f"{value:.12g}", min(step, grain(np.array([value])))
    for place in range(1, len(typed) * ("e" not in typed)):
        if typed[place - 1 : place + 1].isdigit():
            meant = float(typed[:place] + typed[place + 1 :])
            apart = abs(int(typed[place]) - int(typed[place - 1]))
            if apart or typed[place] == "0":
                # Honest numbers often have 00 in them.
                yield meant, step * (_BESIDE if apart in (0, 1, 9) else _MISTAKE)
            else:
                yield meant, step * (_TWICE if typed[place + 1 :] else 1)
    for unit in 10.0 ** -np.arange(1, 7):
        yield value * unit, unit if value % 1 == 0 and step < 2 * unit else _MISTAKE * own * unit
    yield from ((value * factor, _MISTAKE * own * abs(factor)) for factor in (-1, 1000))


def _densities(value: float, meant: Array, rest: Array) -> tuple[float, Array]:
    """The density of `value` as the next record along the tail of the `rest`, and of each `meant` as one of them."""
    # On this scale small counts keep their steps and amounts are logs, so most tails fall off exponentially.
    knee = max(_SMALL * grain(rest), np.median(np.abs(rest - np.median(rest)))) * np.sign(value - rest[0])
    scores, k = np.sort(np.arcsinh(rest / knee)), min(len(rest) - 1, _TAIL)
    # Ties hide some of the tail's length, and a few scores can be close by luck.
    rung = np.diff(np.unique(scores))[-4:].min() if np.ptp(scores) else 1 / _SMALL
    reach = max((scores[-k:] - scores[-k - 1]).sum(), k * rung / 2) + 1 / _SMALL
    # An exponential whose rate is known only from k scores predicts a Lomax distribution.
    record = k / reach * (1 + (np.arcsinh(value / knee) - scores[-1]) / reach) ** -(k + 1)
    spread = scores.std() + rung / 2
    t_with_3_df = 0.37 * (1 + ((np.arcsinh(meant / knee) - scores.mean()) / spread) ** 2 / 3) ** -2
    return record / math.hypot(knee, value), t_with_3_df / spread / np.hypot(knee, meant)


def _bayes_factor(value: float, rest: Array, *, are_typed: bool) -> float:
    """For a slip or a code, against one more score like the `rest`."""
    meant, chances = np.array(list(_origins(value, grain(rest)))).T
    as_score, as_meant = _densities(value, meant, rest)
    # Large amounts are often rounded more than small ones.
    nearest = np.append(rest[-4:] if value > rest[0] else rest[:4], value)
    width = max(grain(nearest), 1000 * grain(nearest / 1000))
    as_fault = chances @ as_meant * are_typed
    as_fault += _NINES_CODE if abs(value) in _NINES else _OTHER_CODE * (abs(value) in _LONG_CODES)
    if abs(value) > _FAR * np.abs(rest).max():
        as_fault += _ANYTHING * width / abs(value)
    return float(as_fault / max(as_score * width, 1e-200))


def _far_values(values: Array, *, slips: bool, are_typed: bool) -> list[float]:
    """The faults at the two ends of sorted values."""
    n, lower, upper = len(values), values[:-1], values[1:]
    gaps = np.flatnonzero(upper - lower > _GAP * np.maximum(np.abs(lower), np.abs(upper))) + 1
    # The innermost gap first, so that several slips do not hide one another. Groups may be unequal.
    for far, rest in [
        *((values[gap:], values[:gap]) for gap in gaps[(4 * gaps >= n) & (gaps >= 2)][-8:]),
        *((values[:gap][::-1], values[gap:]) for gap in gaps[(2 * gaps <= n) & (n - gaps >= 2)][:8][::-1]),
    ]:
        size, found, is_code = np.abs(rest).max(), np.unique(far), np.isin(abs(far), _LONG_CODES).all()
        is_other_unit = min(found[0], rest[0]) > 0 and not rest[0] / _OTHER_UNIT < far[0] < _OTHER_UNIT * size
        # Nothing at all is an honest score. So is something beside it, 1 among shares, and a digit among counts.
        is_digit = abs(far[0]) < 10 and size < 30 and far[0] % 1 == 0 and grain(rest) == 1
        is_small = not far[0] or not size or far[0] == 1 > size or is_digit
        is_one_fault = is_code or is_other_unit or (len(found) == 1 and abs(far[0]) > _FAR * size)
        if rest[0] < 0 < rest[-1] and abs(far[0]) < 2 * size:
            # Around 0, a gap is no sign: it is wide beside the values, but not beside their spread.
            continue
        if is_code or (slips and len(rest) > 2 and not is_small and (is_one_fault or 4 * len(far) <= n)):
            needed = _ODDS * (1 if is_one_fault else len(far)) ** _SEVERAL
            if _bayes_factor(far[0], rest, are_typed=are_typed and grain(rest) > 1e-7) > needed:
                return [*found.tolist(), *_far_values(rest, slips=slips, are_typed=are_typed)]
    return []


def suspect_values(values: Array, *, slips: bool = True) -> list[float]:
    """The codes among scores, such as -99, and the `slips`, such as 55 among ratings."""
    values = np.sort(values[~np.isnan(values)])
    are_typed = bool(len(values)) and abs(values.mean()) >= _CENTRED * np.abs(values).mean()
    codes = _customary_codes(values) if are_typed else []
    return sorted([*codes, *_far_values(values[~np.isin(values, codes)], slips=slips, are_typed=are_typed)])
