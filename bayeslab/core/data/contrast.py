"""A planned comparison: a weighted sum of the means of a design's cells."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy import special

from .. import arguments
from ..arguments import Array, Values
from ..samples.sample import is_constant
from ..spreads import require_one_sd
from ..wording import format_list
from .base import Data, Parameter
from .t_statistic import (
    DEFAULT_PRIOR,
    LARGEST_T,
    NO_VARIATION,
    Descriptives,
    TStatistic,
    checked_t,
    moments_of,
    pooled_sd,
    sd_of,
)
from .views import Columns, View

# Weights such as 0.33, 0.33, 0.33 and -1 were meant to cancel, but would let the overall mean into the test.
_ROUNDING = 1e-9


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Contrast(TStatistic):
    """A planned comparison between or within people. `bayeslab.contrast` makes one from a table."""

    df: Values
    #: The N for which t = d√N: 1 / Σ(w²/n), for the rescaled `group_weights`.
    effective_n: Values
    #: "between", "within" or "mixed".
    design: str
    #: One for each cell, as are `names`, `means`, `sds` and `scores`.
    weights: tuple[float, ...]
    sizes: tuple[int, ...]
    #: The standard error of `value`.
    se: float
    #: For each group of people, its weight as rescaled for δ, and each person's score or weighted sum of scores.
    group_weights: tuple[float, ...]
    group_scores: tuple[Array, ...]
    #: Across how many between factors the groups' weights cancel. 2 makes δ a difference of differences.
    order: int
    #: The covariates for which the groups' means were adjusted.
    adjusted_for: tuple[str, ...] = ()

    STATISTICS: ClassVar[tuple[str, ...]] = ("t", "df", "effective_n")

    def __post_init__(self) -> None:
        self._store(t=checked_t(self.t), df=self.df, effective_n=self.effective_n)

    @classmethod
    def from_cells(
        cls,
        groups: Sequence[Array],
        weights: Array,
        *,
        variances: str | None,
        covariates: Mapping[str, Array] | None = None,
        group_names: Sequence[str] = (),
        **wording: Any,
    ) -> Self:
        """From each group's scores, with a line for each person and a column for each repeated condition.

        `weights` has an axis for each between factor, and a last one for those conditions. `covariates` have a
        value for each person, group after group.
        """
        between, within = _split(weights.reshape(len(groups), -1))
        sums = tuple(scores @ within for scores in groups)
        if all(
            is_constant(each, float(np.abs(scores * within).max()))
            for each, scores in zip(sums, groups, strict=True)
        ):
            named = zip(wording.get("names", ()), weights.ravel(), strict=False)
            compared = format_list(repr(name) for name, weight in named if weight) or "these cells"
            raise ValueError(
                f"In comparing {compared}, there is {NO_VARIATION}. If that "
                "is a floor or a ceiling, describe it, and test the other conditions without it."
            )
        sizes = tuple(map(len, sums))
        if variances not in (None, "equal"):
            raise ValueError(
                'A contrast assumes one SD for all groups, so variances can only be "equal". To compare two '
                'groups without that assumption, use a t-test with variances="unequal".'
            )
        # A covariate raises all of a person's scores alike, so it drops out of a comparison within people.
        adjusting = covariates if covariates and abs(within.sum()) > _ROUNDING else {}
        sums, imbalance = _adjusted(sums, between, adjusting) if adjusting else (sums, 0.0)
        if variances is None:
            of = "people's weighted sums of scores" * (len(within) > 1)
            require_one_sd(sums, [between], list(map(repr, group_names or range(1, len(sums) + 1))), of=of)
        df, noise = sum(sizes) - len(sizes) - len(adjusting), float(np.sum(between**2 / sizes)) + imbalance
        se = pooled_sd(tuple(map(sd_of, sums)), sizes) * math.sqrt(noise * (df + len(adjusting)) / df)
        order, unit = _unit(between.reshape(weights.shape[:-1]))
        cells = [column for scores in groups for column in scores.T.copy()]
        for each in (*cells, *sums):
            each.flags.writeable = False
        return cls(
            t=float(between @ [each.mean() for each in sums]) / se,
            df=df,
            effective_n=unit**2 / noise,
            design="within" if len(between) == 1 else "between" if len(within) == 1 else "mixed",
            weights=tuple(weights.ravel().tolist()),
            sizes=tuple(map(len, cells)),
            se=se,
            group_weights=tuple((between / unit).tolist()),
            group_scores=sums,
            order=order,
            adjusted_for=tuple(adjusting),
            **moments_of(*cells),
            **wording,
        )

    @property
    def value(self) -> float:
        """The weighted sum of the means, in the outcome's units."""
        return float(self.t * self.se)

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The confidence interval of `value`."""
        margin = float(special.stdtrit(self.df, (1 + arguments.share("level", level)) / 2)) * self.se
        return self.value - margin, self.value + margin

    @property
    def descriptives(self) -> tuple[Descriptives, ...]:
        """The name, mean, SD and n of each cell."""
        return tuple(map(Descriptives, self.names, self.means, self.sds, self.sizes))

    @property
    def people(self) -> int:
        return sum(map(len, self.group_scores))

    @property
    def unit(self) -> str:
        """What δ is measured in."""
        if self.design == "between":
            return "pooled standard deviations" + " after adjustment" * bool(self.adjusted_for)
        return "pooled " * (self.design == "mixed") + "standard deviations of each person's weighted sum"

    @property
    def scaling(self) -> str:
        """What the groups' weights were rescaled to stand for, to follow `unit`."""
        kind = (
            "an average over the groups",
            "a difference between two averages",
            "a difference of differences",
        )
        return f", with the groups' weights scaled to give {kind[min(self.order, 2)]}" * (
            self.design != "within"
        )

    @property
    def parameter(self) -> Parameter:
        shares = sorted(filter(None, np.divide(self.weights, np.abs(self.weights).max())), reverse=True)
        pattern = format_list((f"{share:.4g}" for share in shares), most=100)
        meaning = f"a sum of means with weights in the pattern {pattern}, in {self.unit}{self.scaling}"
        return Parameter("δ", meaning, "Contrast δ (SDs)", wide_prior=DEFAULT_PRIOR)

    @property
    def test_name(self) -> str:
        return f"planned contrast {'between and within' if self.design == 'mixed' else self.design} people"

    def summary(self) -> str:
        return f"t({self.df}) = {self._format_t()}, n = {self.people:,}"

    @property
    def signs(self) -> dict[str, float]:
        return {name: weight for name, weight in zip(self.names, self.weights, strict=True) if weight}

    def view(self) -> View:
        captions = tuple(f"× {weight:.3g}" for weight in self.weights)
        return Columns(self.names, self.scores, self.outcome, self.design == "within", captions=captions)

    def samples(self) -> tuple[Array, ...]:
        if self.adjusted_for:
            raise TypeError(
                "The evidence cannot be followed person by person once covariates are adjusted for."
            )
        return self.group_scores

    def from_moments(self, n: Array, mean: Array, squares: Array) -> tuple[NDArray[np.bool_], Data]:
        weights, df = np.array(self.group_weights), (n - 1).sum(axis=0)
        effective_n = 1 / (weights**2 @ (1 / n))
        t = weights @ mean * np.sqrt(effective_n * df / squares.sum(axis=0))
        usable = np.abs(t) <= LARGEST_T
        return usable, replace(self, t=t[usable], df=df[usable], effective_n=effective_n[usable])


def _unit(between: Array) -> tuple[int, float]:
    """Across how many factors the groups' weights cancel, and what to divide them by for δ."""
    rounding = _ROUNDING * np.abs(between).max()
    order = sum(bool(np.abs(between.sum(axis=axis)).max() <= rounding) for axis in range(between.ndim))
    larger_side = max(between[between > 0].sum(), -between[between < 0].sum())
    return order, float(larger_side) / 2 ** max(order - 1, 0)


def _adjusted(
    sums: Sequence[Array], between: Array, covariates: Mapping[str, Array]
) -> tuple[tuple[Array, ...], float]:
    """The scores at average covariates, and the variance that their estimated slopes add to the contrast."""
    ends = np.cumsum([len(each) for each in sums])[:-1]
    x = np.column_stack([(each - each.mean()) / each.std() for each in covariates.values()])
    centred = np.vstack([each - each.mean(axis=0) for each in np.split(x, ends)])
    scores, gram = np.concatenate(sums), centred.T @ centred
    gap = between @ [each.mean(axis=0) for each in np.split(x, ends)]
    adjusted = scores - x @ np.linalg.solve(gram, centred.T @ scores)
    return tuple(np.split(adjusted, ends)), float(gap @ np.linalg.solve(gram, gap))


def require_contrast(weights: Array) -> None:
    """Refuse weights that compare nothing, or that do not cancel."""
    largest = float(np.abs(weights).max())
    if not largest:
        raise ValueError("All the weights are 0, so there is nothing to compare.")
    if abs(weights.sum()) > _ROUNDING * largest:
        raise ValueError(
            f"The weights add up to {weights.sum():.3g}. They must add up to 0, or the test would depend on the "
            "overall mean. Write a third as 1/3, not as 0.33."
        )


def _split(weights: Array) -> tuple[Array, Array]:
    """A weight for each group and one for each repeated condition, whose products are `weights`."""
    require_contrast(weights)
    if len(weights) == 1:
        return np.ones(1), weights[0]
    group, condition = np.unravel_index(np.abs(weights).argmax(), weights.shape)
    between, within = weights[:, condition], weights[group] / weights[group, condition]
    if np.abs(np.outer(between, within) - weights).max() > _ROUNDING * np.abs(weights).max():
        raise ValueError(
            "These weights compare the repeated conditions in a different way in each group, so no one score for "
            "each person can test them. Give every group the same pattern of weights, times a number of its own."
        )
    return between, within
