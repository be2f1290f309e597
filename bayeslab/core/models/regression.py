"""Linear regression with the Jeffreys–Zellner–Siow prior (Liang, Paulo, Molina, Clyde and Berger, 2008)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from .. import arguments
from ..arguments import Array, Rows, Values
from ..design import Sensitivity
from ..listing import Listing
from ..record import Fact
from ..wording import count_of, format_to_precision
from .averaging import Average, zellner_siow
from .cells import Cells, Factor
from .classical import FTest, Interval, combination
from .evidence import Evidence, over_scales
from .linear import USUAL_COVARIATE_SCALE, Models, checked_scale
from .strata import NEGLIGIBLE, Strata, Stratum
from .terms import Model, Term, beta_binomial, term_name


def _overall(n: int, predictors: int, r_squared: float) -> FTest:
    return FTest.of("all predictors", r_squared, 1 - r_squared, predictors, n - predictors - 1)


class Variable(NamedTuple):
    """A column, in the rows that were analysed."""

    name: str
    mean: float
    sd: float
    lowest: float
    highest: float

    def shown(self) -> dict[str, str]:
        numbers = (format_to_precision(each, self.sd) for each in self[1:])
        return dict(zip(("Variable", "Mean", "SD", "Lowest", "Highest"), (self.name, *numbers), strict=True))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Regression(Models):
    """The models that some predictors can make. `regression` makes one from a table."""

    outcome: str
    scores: Array
    #: The values of each column that a term names.
    variables: Mapping[str, Array]
    terms: Model
    controls: Model = ()
    scale: float
    #: For a column with two categories: the one coded 0, and the one coded 1.
    codings: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    record: tuple[Fact, ...] = ()

    MOST_MODELS, _AT_ONCE = 2**15, 512
    _WEIGHING = (
        "Models had a beta-binomial(1, 1) prior, which gives each number of predictors the same probability."
    )
    test_name = "linear regression"

    def __post_init__(self) -> None:
        arguments.assign(
            self, scale=checked_scale("scale", self.scale, USUAL_COVARIATE_SCALE), n=len(self.scores)
        )
        every = self.controls + self.terms
        x, z = np.column_stack([self.column(term) for term in every]), self.scores - self.scores.mean()
        means, sds = x.mean(axis=0), x.std(axis=0)
        for term, sd, size in zip(every, sds, np.abs(x).max(axis=0), strict=True):
            if sd <= 1e-13 * size:
                raise ValueError(
                    f"{term_name(term)!r} is the same for everyone, so it can predict nothing. Leave it out."
                )
        x = (x - means) / sds
        columns = {term: np.array([place]) for place, term in enumerate(every)}
        stratum = Stratum(self.n - 1, x.T @ x, x.T @ z[:, None], np.array([[z @ z]]), columns)
        stratum.require_independent()
        arguments.assign(self, _strata=Strata((stratum,), self.n, frozenset(every)))
        if 1 - self.r_squared <= NEGLIGIBLE:
            raise ValueError(
                f"The predictors give {self.outcome!r} exactly, so there is no error to measure effects against. "
                "Check whether it was computed from them."
            )

    def column(self, term: Term) -> Array:
        """A term's values. Those of a product are made from centred variables."""
        if len(term) == 1:
            return self.variables[term[0]]
        return np.asarray(
            np.prod([self.variables[name] - self.variables[name].mean() for name in term], axis=0)
        )

    def _averages(self, models: Sequence[Model]) -> list[Average]:
        return self._strata.averages(models, self.scale, self.scale)

    def _log_weights(self, models: Sequence[Model]) -> Array:
        return beta_binomial(models, len(self.terms))

    def explained_by(self, model: Model) -> float:
        return max(1 - float(self._strata.unexplained([self.controls + model])[0]), 0)

    @cached_property
    def r_squared(self) -> float:
        """The share of the outcome's variance that the full model explains."""
        return self.explained_by(self.terms)

    @property
    def overall(self) -> FTest:
        """The classical test of the full model, controls included, against the intercept."""
        return _overall(self.n, len(self.controls + self.terms), self.r_squared)

    def _estimate(self, term: Term, model: Model) -> Interval:
        sd = float(self.column(term).std())
        size = Interval.of(
            f"slope of {term_name(term)}", *combination(self._strata, model, {term: np.array([1 / sd])})
        )
        # A product is one of z-scores, and is not itself standardised.
        sds = np.prod([self.variables[name].std(ddof=1) for name in term])
        return size._replace(standardised=float(size.value * sds / self.scores.std(ddof=1)))

    def simple_slopes(self, product: Term, model: Model) -> tuple[str, str, dict[float, Interval]]:
        """A product's predictor and moderator, and the slope of the first at two values of the second, in `model`.

        Those are its two codes, or else one SD on each side of its mean, as far as anybody's values reach.
        """
        predictor, moderator = sorted(product, key=lambda name: name in self.groupings)
        values, slopes = self.variables[moderator], {}
        reach = np.inf if moderator in self.groupings else values.std(ddof=1)
        for value in np.clip(
            [values.mean() - reach, values.mean() + reach], values.min(), values.max()
        ).tolist():
            # A square's slope changes twice as fast.
            weights = {(predictor,): 1, product: product.count(moderator) * (value - values.mean())}
            scaled = {term: np.array([weight / self.column(term).std()]) for term, weight in weights.items()}
            slopes[value] = Interval.of(predictor, *combination(self._strata, self.controls + model, scaled))
        return predictor, moderator, slopes

    @cached_property
    def slopes(self) -> dict[Term, float]:
        """Each term's coefficient in the full model."""
        return dict(zip(self.controls + self.terms, (each.value for each in self.estimates()), strict=True))

    @cached_property
    def residuals(self) -> Array:
        """What the full model leaves of each score."""
        left = self.scores - sum(slope * self.column(term) for term, slope in self.slopes.items())
        return np.asarray(left - left.mean())

    @cached_property
    def groupings(self) -> dict[str, Rows]:
        """For each predictor or control with only two values: which of them each person has."""
        ends = {name: (each == each.min(), each == each.max()) for name, each in self.variables.items()}
        return {name: high.astype(np.intp) for name, (low, high) in ends.items() if (low | high).all()}

    def as_ancova(self, grouping: str) -> Cells:
        """Two groups, with the amounts whose slopes no product lets differ. What the other terms explain is gone."""
        terms = [set(term) for term in self.controls + self.terms]
        # Each two groupings are checked once.
        done = list(self.groupings)[: list(self.groupings).index(grouping) + 1]
        amounts = {
            name: each
            for name, each in self.variables.items()
            if name not in done and {name, grouping} not in terms
        }
        between, groups = (Factor(grouping, ("0", "1")),), self.groupings[grouping]
        scores = sum((self.slopes[name,] * each for name, each in amounts.items()), self.residuals)
        return Cells(outcome="", between=between, groups=groups, scores=scores[:, None], covariates=amounts)

    def alone(self, predictor: str) -> tuple[float, float]:
        """A predictor's plain correlation with the outcome, and log BF10 if it were the only one, with no controls."""
        r = float(np.corrcoef(self.variables[predictor], self.scores)[0, 1])
        return r, regression_from_summary(n=self.n, predictors=1, r_squared=r * r, scale=self.scale).log_bf10

    def estimates(self) -> Listing[Interval]:
        """The slope of each term in the full model, by least squares."""
        every = self.controls + self.terms
        caption = f"Least squares in the full model, in units of {self.outcome}. R² = {self.r_squared:.3f}."
        return Listing((self._estimate(term, every) for term in every), caption)

    def coefficients(self) -> Listing[Interval]:
        """The intercept and the slopes of the full model, by least squares."""
        every, slopes = self.controls + self.terms, self.estimates()
        to_zero = {term: np.array([-self.column(term).mean() / self.column(term).std()]) for term in every}
        shift, se, df = combination(self._strata, every, to_zero)
        se = np.sqrt(se**2 + (1 - self.r_squared) * self.scores.var() / df)
        return Listing(
            [Interval.of("intercept", self.scores.mean() + shift, se, df), *slopes], slopes.caption
        )

    def descriptives(self) -> Listing[Variable]:
        """The outcome and each predictor, in the rows that were analysed."""
        rows = (
            Variable(name, *map(float, (values.mean(), values.std(ddof=1), values.min(), values.max())))
            for name, values in {self.outcome: self.scores, **self.variables}.items()
        )
        return Listing(rows, f"N = {self.n:,}.")


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class RegressionSummary(Evidence):
    """A published regression against the intercept alone. `regression_from_summary` makes one."""

    n: int
    predictors: int
    r_squared: float
    scale: float
    log_bf10: float
    error: float = 0.0
    record: tuple[Fact, ...] = ()

    @property
    def classical(self) -> FTest:
        """The F test of all the predictors together."""
        return _overall(self.n, self.predictors, self.r_squared)

    def sensitivity(self, *, scales: Values = None) -> Sensitivity:
        """The Bayes factor as the prior's scale runs through `scales`, from 0.05 to 1.5 if left out."""
        same = partial(
            regression_from_summary, n=self.n, predictors=self.predictors, r_squared=self.r_squared
        )
        return over_scales(lambda scale: same(scale=scale), scales, "scale", self.scale)


def regression_from_summary(
    *, n: int, predictors: int, r_squared: float, scale: float | None = None
) -> RegressionSummary:
    """The Bayes factor for a regression over the intercept alone, from what a paper prints.

    Parameters
    ----------
    n, predictors
        The number of people, and of predictors without the intercept.
    r_squared
        The model's R², not the adjusted R².
    scale
        The scale of the Cauchy prior on standardised coefficients. The usual one is 0.354.

    Notes
    -----
    BF10 is the average of (1 + ng)^((n − p − 1)/2) · (1 + ng(1 − R²))^(−(n − 1)/2) over g, which is
    inverse-gamma(1/2, scale²/2) (Liang et al., 2008). It is tested against R's ``linearReg.R2stat``.
    To compare two models of the same data, divide their Bayes factors.

    Examples
    --------
    >>> round(regression_from_summary(n=53, predictors=3, r_squared=0.29, scale=0.5).bf10, 1)
    38.4
    """
    predictors, n = arguments.count("predictors", predictors, least=1), arguments.count("n", n, least=3)
    arguments.require(
        n >= predictors + 2,
        n,
        f"With {count_of(predictors, 'predictor')}, n must be at least {predictors + 2}",
    )
    r_squared = arguments.number("r_squared", r_squared)
    arguments.require(
        0 <= r_squared < 1,
        r_squared,
        "r_squared must be at least 0 and below 1 (write 29% as 0.29, and do not use adjusted R²)",
    )
    scale = checked_scale("scale", scale, USUAL_COVARIATE_SCALE)
    log_bf10 = zellner_siow(n, np.array([float(predictors)]), np.array([1 - r_squared]), scale)[0]
    return RegressionSummary(
        n=n, predictors=predictors, r_squared=r_squared, scale=scale, log_bf10=float(log_bf10)
    )
