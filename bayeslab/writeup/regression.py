"""What a regression says about its data and its terms."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..core.listing import Listing
from ..core.models import Comparison, Regression
from ..core.models.assumptions import BROKEN_BELOW, slopes_test, unequal_slopes
from ..core.models.terms import Model, Term
from ..core.wording import (
    bounded,
    format_favoured,
    format_input,
    format_list,
    format_p,
    format_to_precision,
    verdict,
)
from .account import TextListing
from .designs import Design, design_of
from .figures import Sketch, as_axis, relabelled
from .findings import Finding, Subject
from .names import Names, within
from .phrases import about_spreads, estimate, is_share, sentences


def jzs_prior(scale: float) -> str:
    return (
        "Standardised coefficients had the Jeffreys–Zellner–Siow prior, a multivariate Cauchy centred on 0, with "
        f"scale {format_input(scale)}."
    )


def _headed(heading: Sequence[str], labels: Sequence[str], table: Listing[Any]) -> list[dict[str, str]]:
    """A result's own table, with a manuscript's headings and the user's labels."""
    rows = zip(labels, table.cells, strict=True)
    return [dict(zip(heading, (label, *cells[1:]), strict=True)) for label, cells in rows]


class Predictors(Design):
    models: Regression
    WEIGHING = (
        "under a beta-binomial(1, 1) prior on the models, by which a predictor gains credit as more of the others "
        "prove to matter"
    )

    def __init__(self, models: Regression, names: Names) -> None:
        roles = ["control" if (name,) in models.controls else "predictor" for name in models.variables]
        super().__init__(models, names, list(models.variables), roles)
        self.codings = {name: names.distinct(levels, of=name) for name, levels in models.codings.items()}

    @cached_property
    def _below(self) -> float:
        # Among many dummy variables, some would fail by chance.
        return BROKEN_BELOW / max(len(self.models.groupings), 1)

    def _place(self, name: str, value: float) -> str:
        """Write "in the control group", or "where age was 31.20"."""
        if coding := self.codings.get(name):
            return within(coding[int(value)], "group")
        return f"where {self.shown[name]} was {format_to_precision(value, self.models.variables[name].std())}"

    @cached_property
    def _unparallel(self) -> dict[str, Model]:
        """The sentences on each pair of groups whose slopes differ, with the terms that they bear on."""
        found: dict[str, Model] = {}
        for name in self.models.groupings:
            cells = self.models.as_ancova(name)
            places = [self._place(name, value) for value in np.unique(self.models.variables[name])]
            unequal = unequal_slopes(cells, test := slopes_test(cells), self._below)
            if words := self._unequal_slopes(test, unequal, f"groups of {self.shown[name]}", places):
                found[words] = tuple((each,) for each in (name, *cells.covariates))
        return found

    def subject(self, term: Term) -> Subject:
        if len(term) == 1:
            is_average = any(term in terms for terms in self._unparallel.values())
            return replace(self._association(term), where="on average" * is_average)
        names = format_list(self.shown[name] for name in dict.fromkeys(term))
        is_square = len(set(term)) == 1
        interaction = (
            f"{'quadratic term' if is_square else 'interaction'} of {names} in predicting {self.outcome}"
        )
        return Subject(
            effect=f"{'a' if is_square else 'an'} {interaction}",
            higher=f"the {interaction} was positive",
            lower=f"the {interaction} was negative",
            instead=("positive", "negative", "absent"),
        )

    def cautions(self, tested: Model, given: Model) -> str:
        told = [words for words, terms in self._unparallel.items() if set(terms) & set(tested)]
        for name, codes in self.models.groupings.items():
            if (name,) in tested:
                groups = [self.models.residuals[codes == code] for code in (0, 1)]
                told.append(about_spreads(groups, [np.array([1, -1])], self._below))
        return sentences(*told)

    def statistics(self, pair: Comparison) -> str:
        if not (pair.classical and (size := pair.estimate)):
            return str(pair.classical)
        beta, t = (format_to_precision(each or 0, 1) for each in (size.standardised, size.value / size.se))
        b = estimate(size.value, size.lower, size.upper)
        return f"b = {b}, β = {beta}, t({size.df}) = {t}, {format_p(pair.classical.p)}"

    def size(self, pair: Comparison, found: Finding) -> str:
        (term,) = pair.added
        if len(term) > 1:
            return self._simple_slopes(term, pair.larger) * (found.verdict > 0)
        r, log_bf10 = self.models.alone(term[0])
        sign = (verdict(log_bf10) > 0) * (1 if r > 0 else -1)
        is_alike = abs(log_bf10 - found.log_evidence) < math.log(10) and sign * found.direction >= 0
        if sign == found.direction or is_alike:
            return ""
        return (
            f"On its own, {self.term(term)} had a zero-order correlation with {self.outcome} of "
            f"r = {bounded(f'{r:.2f}')} ({format_favoured(log_bf10)}, for a slope against none)."
        )

    def _simple_slopes(self, term: Term, model: Model) -> str:
        predictor, moderator, slopes = self.models.simple_slopes(term, model)
        each = (
            f"{estimate(size.value, size.lower, size.upper)}, {self._place(moderator, at)}"
            for at, size in slopes.items()
        )
        others = dict.fromkeys(
            name
            for each in self.models.controls + model
            if predictor in each
            for name in each
            if name not in term or (each == (name, name) and each != term)
        )
        held = f" with {format_list(map(self.shown.get, others))} held at the overall mean," * bool(others)
        return f"In that model,{held} the slope of {self.shown[predictor]} was {', and '.join(each)}."

    def overview(self) -> str:
        models = self.models
        return f"The full model (N = {models.n:,}) had {is_share('R²', models.r_squared)}, {models.overall}."

    def setup(self) -> str:
        models = self.models
        has_products = any(len(term) > 1 for term in models.controls + models.terms)
        controls = f", controlling for {self.terms(models.controls)} in every model" * bool(models.controls)
        return sentences(
            f"We used a Bayesian linear regression (Liang et al., 2008) of {self.outcome} on "
            f"{self.terms(models.terms)}{controls}.",
            self._coding(),
            "Interactions were products of mean-centred variables, and their β is that of a product of z scores. "
            "Simple slopes are at a moderator's two values, or else one SD on each side of its mean, within its range."
            * has_products,
        )

    def priors(self) -> str:
        return jzs_prior(self.models.scale)

    def conventions(self) -> str:
        return (
            "Coefficients (b; standardised, β) are least-squares estimates, each given the model's other predictors, "
            "and their intervals are confidence intervals (CI)."
        )

    def tables(self) -> list[TextListing]:
        models = self.models
        variables = (self.outcome, *self.shown.values())
        described = _headed(("Variable", "M", "SD", "Minimum", "Maximum"), variables, models.descriptives())
        labels = ("Intercept", *map(self.term, models.controls + models.terms))
        coefficients = _headed(("Predictor", "b", "SE", "95% CI", "β"), labels, models.coefficients())
        return [
            Listing(
                described, sentences(f"N = {models.n:,}.", self._coding()), title="Descriptive statistics"
            ),
            Listing(
                coefficients,
                sentences(
                    f"Least-squares estimates. CI = confidence interval. {is_share('R²', models.r_squared)}.",
                    "Only the products are centred, so each of their parts has its slope at the other's mean."
                    * any(len(term) > 1 for term in models.controls + models.terms),
                ),
                title=f"Coefficients of the full model for {self.outcome}",
            ),
        ]

    def _moderation(self, product: Term) -> Sketch:
        predictor, name, _ = self.models.simple_slopes(product, self.models.terms)
        x, moderator = self.shown[predictor], self.shown[name]

        def draw(plot: Any) -> Any:
            ax = plot.scores(self.models, by=product)
            ax.get_legend().get_title().set_text(as_axis(moderator))
            for label, level in zip(ax.get_legend().get_texts(), self.codings.get(name, ()), strict=False):
                label.set_text(as_axis(level))
            return relabelled(ax, x=as_axis(x), y=as_axis(self.outcome))

        marks = moderator if name in self.models.groupings else f"whether {moderator} was above its mean"
        note = (
            f"Dots are scores, marked by {marks}. The lines are the full model's, "
            "with any other predictors at their means."
        )
        return Sketch(
            "data", f"Simple slopes of {self.outcome} on {x} at two values of {moderator}", note, draw
        )

    def sketches(self, terms: Model) -> list[Sketch]:
        by, is_adjusted = terms[0], len(self.models.controls + self.models.terms) > 1
        if len(set(by)) > 1:
            return [self._moderation(by)]
        x, y = (each + " (residual)" * is_adjusted for each in (self.term(by), self.outcome))
        note = "Both are residuals, after regression on all the other predictors." * is_adjusted
        return [
            Sketch(
                "data",
                f"Scatter plot of {y} against {x}",
                sentences(
                    note,
                    "The line is the least-squares fit.",
                    "An even selection of the participants is drawn." * (self.models.n > 2000),
                ),
                lambda plot: relabelled(plot.scores(self.models, by=by), x=as_axis(x), y=as_axis(y)),
            )
        ]


design_of.register(Regression, Predictors)
