"""ANOVA and ANCOVA, between and within people (Rouder, Morey, Speckman and Province, 2012)."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from .. import arguments
from ..arguments import Array, Values, listed
from ..listing import Listing
from ..priors import Prior
from ..refusal import Mend, Refusal
from ..wording import Sentence, format_list, format_to_precision
from .assumptions import ASSUME_SPHERICITY, slopes_test, unequal_slopes
from .averaging import Average
from .cells import Cells, Factor, cell_label, cells_of, coding, shape_of
from .classical import FTest, Interval, combination
from .family_of_tests import FamilyOfTests, Pairing, corrected_odds, family_of_tests
from .linear import USUAL_COVARIATE_SCALE, USUAL_SCALE, Models, checked_scale
from .strata import NEGLIGIBLE
from .terms import Model, Term, find_term, term_name


class Mean(NamedTuple):
    """People's scores in one cell, with the 95% confidence interval of their mean."""

    cell: str
    n: int
    mean: float
    #: These three are None for a cell with one person.
    sd: float | None
    lower: float | None
    upper: float | None
    #: The mean if the cell's people had average covariates, or None if there are no covariates.
    adjusted: float | None
    levels: tuple[str, ...]

    def shown(self) -> dict[str, str]:
        spread = (self.sd or abs(self.mean) / 10 or 1) * 4 / math.sqrt(self.n)
        mean, sd, lower, upper, adjusted = (
            "" if each is None else format_to_precision(each, spread)
            for each in (self.mean, self.sd, self.lower, self.upper, self.adjusted)
        )
        return {
            "Cell": self.cell,
            "n": f"{self.n:,}",
            "Mean": mean,
            "SD": sd,
            "95% CI": sd and f"[{lower}, {upper}]",
            "Adjusted mean": adjusted,
        }


def _has_direction(prior: Prior) -> bool:
    quantiles = prior.quantile([0.05, 0.25, 0.4, 0.6, 0.75, 0.95])
    return not np.allclose(quantiles, -quantiles[::-1], atol=0)


@dataclass(frozen=True, repr=False, eq=False)
class Anova(Models):
    """The models of a factorial design. `anova` makes one from a table."""

    cells: Cells
    _: KW_ONLY
    scale: float
    covariate_scale: float | None = None
    #: Whether the user declined to assume sphericity, which every model does.
    pairs_only: bool = False

    MOST_MODELS, _AT_ONCE = 1000, 1
    _WEIGHING = "All models were equally probable beforehand."

    def __post_init__(self) -> None:
        cells = self.cells
        kind = "mixed " if cells.between and cells.within else "repeated-measures " if cells.within else ""
        shape = " × ".join(map(str, shape_of(self.factors))) if len(self.factors) > 1 else "one-way"
        arguments.assign(
            self,
            scale=checked_scale("scale", self.scale, USUAL_SCALE),
            terms=cells.terms,
            controls=(),
            adjustments=tuple((name,) for name in cells.covariates),
            outcome=cells.outcome,
            n=len(cells.groups),
            record=cells.record,
            test_name=f"{shape} {kind}{'ANCOVA' if cells.covariates else 'ANOVA'}",
        )
        if cells.covariates or self.covariate_scale is not None:
            scale = checked_scale("covariate_scale", self.covariate_scale, USUAL_COVARIATE_SCALE)
            arguments.assign(self, covariate_scale=scale)
        arguments.assign(self, _strata=cells.strata)
        self._require_error()

    def _require_error(self) -> None:
        strata = self._strata.strata
        strata[0].require_independent()
        for repeated, stratum in zip(self.cells.repeated_terms, strata, strict=True):
            if np.trace(stratum.fit(self.terms).residual) > NEGLIGIBLE * self._strata.total:
                continue
            cause = (
                f"Everyone in a group shows exactly the same effect of {term_name(repeated)} on {self.outcome!r}"
                if repeated
                else f"The covariates and groups predict {self.outcome!r} perfectly"
                if self.covariates
                else f"Everyone in a group has the same {'mean of ' * bool(self.within)}{self.outcome!r}"
            )
            raise ValueError(
                f"{cause}, so there is no variation to measure effects against. Check whether the scores were "
                "copied, computed from another column, or ranked or standardised within each person."
            )

    @property
    def between(self) -> tuple[Factor, ...]:
        return self.cells.between

    @property
    def within(self) -> tuple[Factor, ...]:
        return self.cells.within

    @property
    def factors(self) -> tuple[Factor, ...]:
        return self.between + self.within

    @property
    def covariates(self) -> tuple[str, ...]:
        return tuple(self.cells.covariates)

    def _varied(self, tested: Model) -> tuple[str, float]:
        if tested and self.covariate_scale and self._strata.covariates.issuperset(tested):
            return "covariate scale", self.covariate_scale
        return "scale", self.scale

    def _averages(self, models: Sequence[Model]) -> list[Average]:
        if self.pairs_only:
            raise Refusal(self._only_pairs, ASSUME_SPHERICITY)
        return self._strata.averages(models, self.scale, self.covariate_scale or USUAL_COVARIATE_SCALE)

    @property
    def _only_pairs(self) -> str:
        return (
            "Sphericity was not assumed, so no models are compared. Tests of pairs do without it, as in "
            f".pairs({self.within[0].name!r}, h1=bl.Cauchy(scale=0.707))."
        )

    def _parts(self) -> list[Sentence | Listing[Any]]:
        return [Sentence(self._only_pairs), self.means()] if self.pairs_only else super()._parts()

    def _log_weights(self, models: Sequence[Model]) -> Array:
        return np.zeros(len(models))

    def samples(self, *factors: str) -> dict[tuple[str, ...], Array]:
        """People's scores for each combination of levels of `factors`, averaged over any other repeated factor."""
        return {levels: scores for levels, scores, _ in self._samples(factors)}

    def factors_named(self, names: Sequence[str]) -> list[Factor]:
        """The factors with these names, or all of them if there are none."""
        known: dict[Term, Factor] = {(factor.name,): factor for factor in self.factors}
        return list(dict.fromkeys(known[find_term(name, tuple(known))] for name in names)) or list(
            self.factors
        )

    def _samples(self, names: Sequence[str]) -> list[tuple[tuple[str, ...], Array, Values]]:
        """Each cell's levels, its people's scores, and which people those are."""
        chosen, found = self.factors_named(names), []
        between, within = cells_of(self.between), cells_of(self.within)
        for levels in cells_of(chosen):
            wanted = dict(zip(chosen, levels, strict=True))
            groups, columns = (
                np.array(
                    [
                        all(wanted.get(f, level) == level for f, level in zip(side, cell, strict=True))
                        for cell in cells
                    ]
                )
                for side, cells in ((self.between, between), (self.within, within))
            )
            people = groups[self.cells.groups]
            found.append((levels, self.cells.scores[people][:, columns].mean(axis=1), people))
        return found

    @cached_property
    def covariates_part(self) -> Array:
        """What each person's covariates add to their scores, in the full model."""
        return self._covariates_part_under(self.terms)

    def _covariates_part_under(self, model: Model) -> Array:
        parts = (
            self._slope(name, model).value * (each - each.mean())
            for name, each in self.cells.covariates.items()
            if (name,) in model
        )
        return sum(parts, np.zeros(self.n))

    def means(self, *factors: str) -> Listing[Mean]:
        """The observed mean of every cell, or with `factors` named, of each combination of their levels."""
        rows = []
        for levels, scores, people in self._samples(factors):
            n, mean = len(scores), float(scores.mean())
            spread: tuple[float | None, float | None, float | None] = None, None, None
            if n > 1:
                sd = float(scores.std(ddof=1))
                interval = Interval.of("", mean, sd / math.sqrt(n), n - 1)
                spread = sd, interval.lower, interval.upper
            adjusted = mean - float(self.covariates_part[people].mean()) if self.covariates else None
            rows.append(Mean(", ".join(levels), n, mean, *spread, adjusted, levels))
        by = format_list(factor.name for factor in self.factors_named(factors))
        return Listing(rows, f"Means of {self.outcome} by {by}")

    def means_under(self, model: Model, factor: str) -> list[float]:
        """A factor's means in one model, at average covariates, with other factors' cells weighed equally."""
        cells = self.cells
        scores = cells.scores - self._covariates_part_under(model)[:, None]
        x = np.hstack([coding(self.factors, term) for term in ((), *model) if term not in self.adjustments])
        roots = np.repeat(np.sqrt(cells.sizes), scores.shape[1])
        fitted = x @ np.linalg.lstsq(x * roots[:, None], cells.group_sums(scores).ravel() / roots)[0]
        others = tuple(place for place, each in enumerate(self.factors) if each.name != factor)
        return list(fitted.reshape(shape_of(self.factors)).mean(axis=others).tolist())

    @cached_property
    def equal_slopes(self) -> FTest | None:
        """The F test of the assumption that all groups share the covariates' slopes, if it can be made."""
        return slopes_test(self.cells)

    @cached_property
    def unequal_slopes(self) -> dict[str, Array]:
        """Each covariate's slope in each group. It is empty unless the groups clearly differ in them."""
        return unequal_slopes(self.cells, self.equal_slopes)

    def slope(self, covariate: str) -> Interval:
        """A covariate's slope in the full model, which all groups share."""
        return self._slope(find_term(covariate, tuple((name,) for name in self.covariates))[0], self.terms)

    def _slope(self, name: str, model: Model) -> Interval:
        weight = np.array([1 / self.cells.covariates[name].std()])
        return Interval.of(f"slope of {name}", *combination(self._strata, model, {(name,): weight}))

    def _estimate(self, term: Term, model: Model) -> Interval | None:
        if term[0] in self.covariates:
            return self._slope(term[0], model)
        factors = self.factors_named(term)
        if max(shape_of(factors)) > 2:
            return None
        differences = [" − ".join(factor.levels) for factor in factors]
        name = differences[0] if len(term) == 1 else " × ".join(f"({each})" for each in differences)
        # Each orthonormal contrast is a difference divided by √2.
        return Interval.of(name, *combination(self._strata, model, {term: np.array([2 ** (len(term) / 2)])}))

    def estimates(self) -> Listing[Interval]:
        """Each covariate's slope, and the difference behind each effect of factors with two levels."""
        return Listing(
            filter(None, (self._estimate(term, self.terms) for term in self.terms)),
            "Least squares in the full model, with cells weighed equally. An interaction is a difference of "
            "differences. For a factor with more than two levels, see the means, or test a contrast.",
        )

    def pairs(
        self,
        factor: str,
        *,
        h1: Prior,
        by: str | Sequence[str] = (),
        order: Sequence[object] | None = None,
        variances: str | None = None,
    ) -> FamilyOfTests:
        """Test every pair of a factor's levels, each as `bayeslab.contrast` would, adjusted for any covariates.

        Parameters
        ----------
        h1
            The prior on each pair's δ, first level minus second. The usual one is ``Cauchy(scale=0.707)``.
        by
            Other factors, at each level of which the pairs are tested: simple effects. The cells of any factor
            that remains weigh equally.
        order
            The levels, so that each pair is the earlier minus the later. A prior with a direction needs it.
        variances
            "equal" goes on with groups whose SDs differ enough to mislead.

        Notes
        -----
        With k levels, each pair's H0 has the prior probability 0.5^(2/k) (Westfall, Johnson and Utts, 1997).
        """
        (own,), others = self.factors_named([factor]), self.factors_named(listed(by)) if by else []
        if own in others:
            raise ValueError(
                f"{own.name!r} is the factor whose levels are compared, so it cannot be in by too."
            )
        levels = own.levels if order is None else tuple(own.levels[own.find(each)] for each in listed(order))
        if sorted(levels) != sorted(own.levels):
            raise ValueError(
                f"order must hold each level of {own.name!r} once, as in order={list(own.levels)}."
            )
        if order is None and isinstance(h1, Prior) and _has_direction(h1):
            raise Refusal(
                "This prior predicts a direction, so it needs the order of the levels: each pair is the earlier "
                "level minus the later.",
                Mend("that is the order that you predicted", {"order": list(levels)}),
            )
        cells = np.array(cells_of(self.factors), dtype=object).T
        columns, tests, places = dict(zip(self.factors, cells, strict=True)), {}, []
        for at, pair in product(cells_of(others), combinations(levels, 2)):
            here = np.all([columns[each] == level for each, level in zip(others, at, strict=True)], axis=0)
            first, second = (here & (columns[own] == level) for level in pair)
            label = " − ".join(cell_label([own], [level]) for level in pair)
            label += f" ({cell_label(others, at)})" * bool(at)
            tests[label] = self.cells.contrast(
                first / first.sum() - second / second.sum(), variances=variances
            )
            places.append({"levels": pair, "at": at})
        found = family_of_tests(tests, h1, prior_odds=corrected_odds(len(levels) / 2))
        rows = (row._replace(**place) for row, place in zip(found, places, strict=True))  # type: ignore[arg-type]
        family = FamilyOfTests(rows, found.caption)
        family.pairing = Pairing(self, own.name, tuple(each.name for each in others))
        return family
