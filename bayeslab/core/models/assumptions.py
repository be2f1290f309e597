"""Two assumptions of an ANOVA that its Bayes factors depend on: sphericity, and parallel slopes."""

import numpy as np
from scipy import special

from ..arguments import Array
from ..refusal import Mend, Refusal
from .cells import Cells, coding
from .classical import FTest, type_three
from .strata import NEGLIGIBLE
from .terms import Term, term_name

#: Unequal slopes, or studies that disagree, open the paragraph if their test gives p below this.
BROKEN_BELOW = 0.05
#: Sphericity counts as broken if ε is below the first, and its test gives p below the second.
_LEAST_EPSILON, _BEYOND_CHANCE = 0.75, 0.01
#: Below the first p-value a Bayes factor can favour an effect, and below the second it does so strongly.
#: benchmarks/sphericity.py gives the rates that follow.
_SUGGESTIVE, _CLEAR = 0.05, 0.001
ASSUME_SPHERICITY = Mend(
    "you want these models all the same",
    {"sphericity": "assumed"},
    effect="goes on, and opens their paragraph with the broken assumption",
)


def broken_epsilon(cells: Cells, term: Term) -> float | None:
    """Greenhouse and Geisser's ε, if the repeated measures behind a term are clearly not spherical."""
    fit = cells.strata.holding(term).fit(cells.terms)
    count, epsilon = len(fit.residual), type_three(cells.strata, cells.terms, term).epsilon
    if epsilon >= _LEAST_EPSILON:
        return None
    # Mauchly's test needs more people than conditions. John's does not, but has less power with few conditions.
    statistic = fit.df * count * (1 / epsilon - 1) / 2
    if fit.df >= count:
        roots = np.linalg.eigvalsh(fit.residual * count / np.trace(fit.residual)).clip(NEGLIGIBLE)
        statistic = ((2 * count**2 + count + 2) / (6 * count) - fit.df) * np.log(roots).sum()
    return epsilon if special.chdtrc(count * (count + 1) / 2 - 1, statistic) < _BEYOND_CHANCE else None


def _multivariate_p(cells: Cells, term: Term) -> float:
    """Wilks's test, by Bartlett's approximation. It finds an effect that lies where people differ little."""
    stratum = cells.strata.holding(term)
    full, reduced = stratum.fit(cells.terms), stratum.fit(each for each in cells.terms if each != term)
    count, added = len(full.residual), reduced.df - full.df
    if full.df < count:
        return 1.0
    floor = NEGLIGIBLE * np.trace(reduced.residual) * np.eye(count)
    gain = np.linalg.slogdet(reduced.residual + floor)[1] - np.linalg.slogdet(full.residual + floor)[1]
    return float(special.chdtrc(count * added, (full.df - (count - added + 1) / 2) * gain))


def require_sphericity(cells: Cells, sphericity: str | None) -> None:
    """Refuse repeated measures that are not spherical, if a test that allows for it tells another story."""
    if sphericity not in (None, "assumed", "not assumed"):
        raise ValueError(f'sphericity must be "assumed" or "not assumed", not {sphericity!r}.')
    for term in cells.terms if sphericity is None and cells.within else ():
        if (epsilon := broken_epsilon(cells, term)) is None:
            continue
        test = type_three(cells.strata, cells.terms, term)
        is_overstated = test.p < _SUGGESTIVE and test.corrected_p > _CLEAR
        if is_overstated or (test.p >= _SUGGESTIVE and _multivariate_p(cells, term) < _BEYOND_CHANCE):
            raise Refusal(
                f"People differ far more in some comparisons of the repeated conditions than in others (ε = "
                f"{epsilon:.2f}, where 1 is sphericity). These models assume sphericity, and here that could "
                f"{'overstate the evidence for' if is_overstated else 'hide'} an effect of {term_name(term)}. A "
                "planned contrast does not assume it, and nor do tests of pairs.",
                Mend(
                    "you predicted a pattern, such as a trend",
                    call="contrast",
                    effect="tests that pattern alone",
                ),
                Mend(
                    "you want to know which conditions differ",
                    {"sphericity": "not assumed"},
                    effect="goes on to the means and the tests of pairs alone",
                ),
                ASSUME_SPHERICITY,
            )


def unequal_slopes(cells: Cells, test: FTest | None, below: float = BROKEN_BELOW) -> dict[str, Array]:
    """Each covariate's slope in each group, if their `slopes_test` gave p `below` this. A group with none has nan."""
    if not test or test.p >= below:
        return {}
    x, y = np.column_stack(list(cells.covariates.values())), cells.scores.mean(axis=1)
    z, slopes = np.column_stack([np.ones(len(x)), (x - x.mean(axis=0)) / x.std(axis=0)]), []
    for group in range(len(cells.sizes)):
        fit, _, rank, _ = np.linalg.lstsq(z[cells.groups == group], y[cells.groups == group], rcond=1e-9)
        slopes.append(np.where(rank == len(fit), fit[1:] / x.std(axis=0), np.nan))
    return dict(zip(cells.covariates, np.array(slopes).T, strict=True))


def _within_groups(cells: Cells, scores: Array) -> tuple[Array, Array]:
    """The covariates, in SDs, and the columns of `scores`, each as distances from its group's mean."""
    covariates = np.column_stack([each / each.std() for each in cells.covariates.values()])
    x, y = (
        each - (cells.group_sums(each) / cells.sizes[:, None])[cells.groups] for each in (covariates, scores)
    )
    return x, y


def repeated_slopes_test(cells: Cells, repeated: Term) -> FTest | None:
    """The F test of a repeated effect that depends on the covariates, which the models take to be constant."""
    x, z = _within_groups(cells, cells.scores @ coding(cells.within, repeated))
    error, df = float(np.sum((z - x @ np.linalg.lstsq(x, z)[0]) ** 2)), len(z) - len(cells.sizes) - x.shape[1]
    total, count = float(np.sum(z**2)), z.shape[1]
    return (
        FTest.of("slopes", total - error, max(error, NEGLIGIBLE * total), count * x.shape[1], count * df)
        if df > 0
        else None
    )


def slopes_test(cells: Cells) -> FTest | None:
    """The F test of slopes that differ between the groups. There is none without covariates, or enough people."""
    if not cells.covariates or not cells.between:
        return None
    both = np.hstack(_within_groups(cells, cells.scores.mean(axis=1, keepdims=True)))

    def fit(rows: Array) -> tuple[float, int]:
        slopes, _, rank, _ = np.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=1e-9)
        return float(np.sum((rows[:, -1] - rows[:, :-1] @ slopes) ** 2)), min(int(rank), len(rows) - 1)

    shared, used = fit(both)
    error, own = np.sum([fit(both[cells.groups == group]) for group in range(len(cells.sizes))], axis=0)
    df1, df2 = int(own) - used, len(both) - len(cells.sizes) - int(own)
    if min(df1, df2) < 1:
        return None
    return FTest.of("slopes", max(shared - error, 0), max(error, NEGLIGIBLE * shared), df1, df2)
