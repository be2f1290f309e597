"""Whether groups' SDs differ too much for one pooled SD. Every test of means asks here."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from .arguments import Array
from .refusal import Mend, Refusal

#: The pooled standard error may be this many times too large or too small. At the limit, a test at 5% errs
#: in 1.4% or 12% of studies.
MOST_SE_RATIO = 1.25
#: Among three or more groups, SDs differ beyond chance below this p-value. It was set so that under 2% of the
#: studies with one SD in benchmarks/unequal_spreads.py are asked about, also with skewed scores.
BEYOND_CHANCE = 0.005


def shares_of(comparison: Array, sizes: Array) -> Array:
    """How much each group's variance counts in a `comparison`, which has a column of weights for each of its df."""
    scaled = comparison.reshape(len(sizes), -1) / np.sqrt(sizes)[:, None]
    return np.asarray((np.linalg.qr(scaled)[0] ** 2).mean(axis=1))


def se_ratio(sds: Array, sizes: Array, shares: Array) -> float:
    """The pooled standard error of a comparison, over the one that each group's own SD gives."""
    variances = (sds / sds.max()) ** 2
    pooled = np.average(variances, weights=sizes - 1)
    # One person shows no spread.
    separate = shares @ np.where(sizes > 1, variances, pooled)
    return float(np.sqrt(pooled / separate)) if separate > 1e-30 else np.inf


def _chance(groups: Sequence[Array], shares: Array) -> float:
    """The p-value for the groups that count in the comparison being as spread out as the rest.

    It is Brown and Forsythe's test, on distances to the median, which skewed scores do not upset.
    """
    # The two scores of a pair are equally far from their median, whatever the spread.
    used = [place for place, each in enumerate(groups) if len(each) > 2]
    distances = [np.linalg.norm(groups[each] - np.median(groups[each], axis=0), axis=1) for each in used]
    if len(used) < 2 or not shares[used].sum():
        return 1.0
    sizes, means = np.array([[len(each), each.mean()] for each in distances]).T
    weights, df = shares[used] / shares[used].sum() - (sizes - 1) / (sizes - 1).sum(), (sizes - 1).sum()
    if not (noise := sum(len(each) * each.var() for each in distances) / df):
        return 0.0
    along = (weights @ means) ** 2 / max(weights**2 @ (1 / sizes), 1e-30)
    # One far wider group outside the comparison distorts it too, and shows best among all of them.
    overall = sizes @ (means - np.average(means, weights=sizes)) ** 2 / (len(used) - 1)
    return float(
        min(special.fdtrc(1, df, along / noise), 5 * special.fdtrc(len(used) - 1, df, overall / noise))
    )


def unequal_sds(
    groups: Sequence[Array], comparisons: Sequence[Array], below: float
) -> tuple[Array, float] | None:
    """The groups' SDs and `se_ratio`, if pooling distorts one of `comparisons`, and they differ at a p `below` this."""
    groups = [each.reshape(len(each), -1) for each in groups]
    sizes = np.array([len(each) for each in groups], dtype=float)
    unit = max(np.abs(each).max() for each in groups) or 1.0
    groups = [each / unit for each in groups]
    sds = np.sqrt([each.var(axis=0).mean() for each in groups] * sizes / np.maximum(sizes - 1, 1))
    for comparison in comparisons if sds.any() else ():
        ratio = se_ratio(sds, sizes, shares := shares_of(comparison, sizes))
        if _distorts(ratio) and (below >= 1 or _chance(groups, shares) < below / len(comparisons)):
            return sds * unit, ratio
    return None


def are_two(comparisons: Sequence[Array]) -> bool:
    """Whether there are two groups, and both count. They follow the t-test's rule, which does not allow for chance."""
    return all(len(each) == 2 and each.all() for each in comparisons)


def require_one_sd(
    groups: Sequence[Array],
    comparisons: Sequence[Array],
    names: Sequence[str],
    *,
    of: str = "",
    checks: int = 1,
) -> None:
    """Refuse `groups`, each with a line for each person, if pooling their SDs would distort one of `comparisons`.

    `of` says what the scores are, and `checks` how many times one study is brought here.
    """
    if found := unequal_sds(groups, comparisons, 1 if are_two(comparisons) else BEYOND_CHANCE / checks):
        raise Refusal(
            f"{_cause(found[0], np.array(list(map(len, groups))), names, found[1], of)} Look for outliers, consider a "
            "transformation such as the logarithm, or compare two groups at a time with a t-test for "
            "unequal variances.",
            _EQUAL,
        )


def require_one_sd_of_two(sds: Sequence[float], sizes: Sequence[int], names: Sequence[str]) -> None:
    """The same for a t-test, which can do without the assumption."""
    spreads, people = np.array(sds), np.array(sizes, dtype=float)
    if _distorts(ratio := se_ratio(spreads, people, people[::-1] / people.sum())):
        raise Refusal(
            f"{_cause(spreads, people, names, ratio, '')} Allowing unequal variances is the safer choice.",
            Mend("the variances may differ (recommended)", {"variances": "unequal"}),
            _EQUAL,
        )


_EQUAL = Mend("you have good reason to assume that they are equal", {"variances": "equal"})


def _distorts(ratio: float) -> bool:
    return not 1 / MOST_SE_RATIO <= ratio <= MOST_SE_RATIO


def _cause(sds: Array, sizes: Array, names: Sequence[str], ratio: float, of: str) -> str:
    widest, narrowest = (
        f"{sds[each]:.3g} for {names[each]} (n = {sizes[each]:,.0f})"
        for each in (int(sds.argmax()), int(np.where(sizes > 1, sds, np.inf).argmin()))
    )
    return (
        f"The groups differ in the SD{of and f' of {of}'}: from {widest} to {narrowest}. A test that assumes equal "
        f"variances would {'overstate' if ratio < 1 else 'understate'} the evidence for a difference, because its "
        f"standard error is {ratio:.2f} times the one that allows for this."
    )
