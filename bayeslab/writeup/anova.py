"""What an ANOVA says about its data and its terms."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..core.data.t_statistic import Descriptives
from ..core.models import Anova, Comparison, Factor
from ..core.models.assumptions import BROKEN_BELOW, broken_epsilon, repeated_slopes_test
from ..core.models.cells import cells_of
from ..core.models.products import products_among
from ..core.models.strata import RANDOM_SCALE
from ..core.models.terms import Model, Term
from ..core.record import Coded
from ..core.spreads import BEYOND_CHANCE, are_two
from ..core.wording import bounded, format_input, format_list, format_to_precision
from .account import TextListing
from .designs import Design, design_of
from .figures import Sketch, as_axis, relabelled
from .findings import Finding, Subject, compared
from .names import Names, within
from .phrases import about_spreads, estimate, finest, is_share, sentences
from .runs import unmarked
from .vocabulary import described_row, descriptives_table

_MOST_MEANS_IN_WORDS, _MOST_CELLS_DRAWN, _MOST_LINES = 6, 24, 4


class Factorial(Design):
    models: Anova
    WEIGHING = "all equally probable beforehand"

    def __init__(self, models: Anova, names: Names) -> None:
        factors = [factor.name for factor in models.factors]
        roles = ["factor"] * len(factors) + ["covariate"] * len(models.covariates)
        super().__init__(models, names, [*factors, *models.covariates], roles)
        self.levels = {
            name: dict(zip(levels, names.distinct(levels, of=name), strict=True))
            for name, levels in models.factors
        }
        for fact in models.record:
            if isinstance(fact, Coded):
                self.codings[fact.column] = names.distinct((fact.zero, fact.one), of=fact.column)

    def place(self, factor: str, level: str) -> str:
        """Write "in the control group"."""
        is_repeated = any(each.name == factor for each in self.models.within)
        name = self.levels[factor][level]
        # A bare code or answer says nothing without its factor, and nor does a name that two factors share.
        is_shared = sum(name in each.values() for each in self.levels.values()) > 1
        if re.fullmatch(r"[\d.]+|[A-Z]", unmarked(name)) and len(self.levels) > 1:
            return f"at {self.shown[factor]} {name}"
        if is_shared or unmarked(name).casefold() in ("yes", "no"):
            return f"where {self.shown[factor]} was “{name}”"
        return within(name, "condition" if is_repeated else "group")

    def places(self, factors: Sequence[str], levels: Sequence[str]) -> str:
        """The same for one level of each of some factors."""
        if len(factors) < 2:
            return "".join(map(self.place, factors, levels))
        each = zip(factors, levels, strict=True)
        return (
            f"where {format_list(f'{self.shown[name]} was “{self.levels[name][at]}”' for name, at in each)}"
        )

    def pair(self, factor: str, first: str, second: str) -> Subject:
        """The difference between two levels."""
        one, other = self.place(factor, first), self.place(factor, second)
        return Subject(
            effect=f"a difference between {self.mean} {one} and that {other}",
            **compared(self.mean, one, other),
        )

    @cached_property
    def _in_products(self) -> set[str]:
        """Covariates that only have a slope together, as age and its square do."""
        return {name for names in products_among(self.models.cells.covariates) for name in names}

    def subject(self, term: Term) -> Subject:
        if term in self.models.adjustments:
            where = "on average over the groups" * bool(self.models.unequal_slopes)
            subject = replace(self._association(term), where=where)
            return replace(subject, higher="", lower="") if term[0] in self._in_products else subject
        if len(term) > 1:
            # Its simple effects say which way it goes.
            interaction = (
                f"an interaction of {format_list(self.shown[name] for name in term)} on {self.outcome}"
            )
            return Subject(effect=interaction, higher="", lower="")
        levels = list(self.levels[term[0]])
        effect, pair = (
            f"{'main ' * (len(self.levels) > 1)}effect of {self.term(term)}",
            self.pair(term[0], levels[0], levels[-1]),
        )
        higher, lower = (f"{each} (the {effect})" for each in (pair.higher, pair.lower))
        return replace(
            pair,
            effect=f"{'a' if len(self.levels) > 1 else 'an'} {effect} on {self.outcome}",
            higher=higher,
            lower=lower,
        )

    def is_adjusted_for(self, term: Term, other: Term) -> bool:
        return other not in self.models.adjustments or not any(
            each.name in term for each in self.models.within
        )

    def unequal_slopes(self) -> str:
        models = self.models
        factors = [factor.name for factor in models.between]
        places = [self.places(factors, levels) for levels in cells_of(models.between)]
        return self._unequal_slopes(models.equal_slopes, models.unequal_slopes, "groups", places)

    def repeated_slopes(self, tested: Model) -> str:
        """The sentences on repeated effects that depend on a covariate."""
        cells = self.models.cells
        terms = [each for each in cells.repeated_terms[1:] if any(set(each) <= set(term) for term in tested)]
        tests = {term: repeated_slopes_test(cells, term) for term in terms if cells.covariates}
        return sentences(
            *(
                f"The effect of {self.term(term)} depended on {self.terms(self.models.adjustments)}, "
                f"{test}. The models do "
                "not adjust effects within participants, so that dependence may account for an interaction."
                for term, test in tests.items()
                if test and test.p < BROKEN_BELOW / len(tests)
            )
        )

    def _spreads(self) -> str:
        """Equal groups hardly distort the overall test, but one that is far wider can hide the others' differences."""
        cells = self.models.cells
        scores = cells.scores.mean(axis=1) - self.models.covariates_part
        groups = [scores[cells.groups == group] for group in range(len(cells.sizes))]
        comparisons = [np.array([1, -1])] if len(groups) == 2 else list(np.eye(len(groups)))
        return about_spreads(groups, comparisons, 1 if are_two(comparisons) else BEYOND_CHANCE)

    def cautions(self, tested: Model, given: Model) -> str:
        epsilons = {term: broken_epsilon(self.models.cells, term) for term in tested}
        broken = format_list(
            f"{self.term(term)} (ε = {bounded(f'{each:.2f}')})" for term, each in epsilons.items() if each
        )
        return sentences(
            self.unequal_slopes() * any(term in given for term in self.models.adjustments),
            self.repeated_slopes(tested),
            self._spreads(),
            f"The data broke the assumption of sphericity for {broken}, so the evidence there may be over- or "
            "understated. The F tests are corrected for it, and tests of pairs do not assume it."
            * bool(broken),
        )

    def statistics(self, pair: Comparison) -> str:
        assert pair.classical
        return f"{pair.classical}, {is_share('partial η²', pair.classical.partial_eta_squared)}"

    def size(self, pair: Comparison, found: Finding) -> str:
        (term,), size = pair.added, pair.estimate
        amount = estimate(size.value, size.lower, size.upper) if size else ""
        if term in self.models.adjustments:
            return f"The slope was {amount}." * (term[0] not in self._in_products)
        if len(term) == 1:
            return f"{self._means(term[0], pair.larger)}{f', a difference of {amount}' * bool(size)}."
        differences = " × ".join(
            f"{self.shown[name]} ({' minus '.join(self.levels[name].values())})" for name in term
        )
        kind = "difference of differences" if len(term) == 2 else "interaction contrast"
        opening = "The" if pair.larger == self.models.terms else "In that model, the"
        return f"{opening} {kind}, {differences}, was {amount}." * bool(size)

    @cached_property
    def _spread(self) -> float:
        return finest((each.sd, each.n) for each in self.models.means())

    def _number(self, value: float) -> str:
        return format_to_precision(value, self._spread)

    def _means(self, factor: str, model: Model) -> str:
        """A factor's means in one model. With unequal cells or covariates, they are not those observed."""
        observed = self.models.means(factor)
        means = self.models.means_under(model, factor)
        are_observed = np.allclose(means, [each.mean for each in observed], rtol=0, atol=self._spread / 500)
        told = []
        for mean, each in zip(means, observed, strict=True):
            details = [f"observed M = {self._number(each.mean)}"] * (not are_observed)
            details += [f"SD = {self._number(each.sd)}"] if each.sd is not None else []
            told.append(
                sentences(
                    self._number(each.mean if are_observed else mean),
                    self.place(factor, each.levels[0]),
                    f"({', '.join(details)})" * bool(details),
                )
            )
        subject = "The mean" if are_observed else "In that model, the adjusted mean"
        if len(told) <= _MOST_MEANS_IN_WORDS:
            return f"{subject} was {format_list(told)}"
        return f"{subject} ranged from {told[means.index(min(means))]} to {told[means.index(max(means))]}"

    def overview(self) -> str:
        return f"There were {self.models.n:,} participants."

    def _listed(self, factors: Sequence[Factor], role: str) -> list[str]:
        each = [
            f"{self.shown[name]} ({format_list(self.levels[name].values(), most=30)})" for name, _ in factors
        ]
        return (
            [f"{format_list(each)} as {'a ' * (len(each) == 1)}{role}{'s' * (len(each) > 1)}"] if each else []
        )

    def setup(self) -> str:
        models = self.models
        parts = self._listed(models.between, "between-subjects factor") + self._listed(
            models.within, "within-subjects factor"
        )
        if models.covariates:
            role = "covariates" if len(models.covariates) > 1 else "a covariate"
            parts.append(
                f"{format_list((self.shown[name] for name in models.covariates), most=100)} as {role}"
            )
        listed = ", and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        return sentences(
            f"We used a Bayesian {models.test_name} (Rouder et al., 2012) on {self.outcome}, with {listed}.",
            self._coding(),
        )

    def priors(self) -> str:
        models = self.models
        scales = format_input(models.scale)
        if models.covariates and models.covariate_scale:
            scales += f" for factors and {format_input(models.covariate_scale)} for covariates"
        slopes = " and random slopes for all but the highest-order within-subjects term (van den Bergh et al., 2023)"
        random = (
            f"Every model had random intercepts for participants{slopes * (len(models.within) > 1)}, with prior scale "
            f"{RANDOM_SCALE:g}."
        )
        return sentences(
            random * bool(models.within),
            f"Standardised fixed effects had Cauchy priors centred on 0, with scale {scales}.",
        )

    def assumptions(self) -> str:
        """What the groups were assumed to share."""
        test = self.models.equal_slopes
        checked = f"; the test of unequal slopes gave {test}" if test else ", which could not be tested"
        slopes = f" and parallel slopes{checked}" * bool(self.models.covariates)
        return f"The groups were assumed to have equal variances{slopes}." * bool(self.models.between)

    def conventions(self) -> str:
        return sentences(
            "Within-subjects F tests of more than one degree of freedom have the Greenhouse–Geisser correction, ε."
            * any(len(factor.levels) > 2 for factor in self.models.within),
            "Differences, slopes and adjusted means are least-squares estimates, with confidence intervals (CI).",
            self.assumptions(),
        )

    def tables(self) -> list[TextListing]:
        rows = [
            {
                self.shown[name]: self.levels[name][level]
                for name, level in zip(self.levels, each.levels, strict=True)
            }
            | described_row(Descriptives("", each.mean, each.sd or 0, each.n), self._spread)
            | {"Adjusted M": "" if each.adjusted is None else self._number(each.adjusted)}
            for each in self.models.means()
        ]
        note = "Adjusted means are from the full model, at the covariates' means." * bool(
            self.models.covariates
        )
        return descriptives_table(self.outcome, rows, note, len(self.levels))

    def _renamed(self) -> Anova:
        def factors(side: Sequence[Factor]) -> tuple[Factor, ...]:
            return tuple(
                Factor(unmarked(self.shown[name]), tuple(map(unmarked, self.levels[name].values())))
                for name, _ in side
            )

        cells = self.models.cells
        covariates = {unmarked(self.shown[name]): values for name, values in cells.covariates.items()}
        renamed = replace(
            cells,
            outcome=unmarked(self.outcome),
            between=factors(cells.between),
            within=factors(cells.within),
            covariates=covariates,
        )
        return replace(self.models, cells=renamed)

    def sketches(self, terms: Model) -> list[Sketch]:
        # The last factor gets the lines, which should join the same people.
        every = [factor.name for factor in (*self.models.within, *self.models.between)]
        by = [name for name in every if any(name in term for term in terms)] or every
        cells = math.prod(len(self.levels[name]) for name in by)
        # Too many cells for one picture get a picture for each factor.
        pictures = [by] if cells <= _MOST_CELLS_DRAWN else [[name] for name in by]
        means = [self._sketch(each) for each in pictures if len(self.levels[each[0]]) <= _MOST_CELLS_DRAWN]
        has_room = len(self.models.cells.sizes) <= _MOST_LINES
        return means + [
            self._slopes_sketch(self.shown[name]) for name in self.models.unequal_slopes if has_room
        ]

    def _slopes_sketch(self, covariate: str) -> Sketch:
        return Sketch(
            "slopes",
            f"Scatter plot of {self.outcome} against {covariate}",
            "Each line has its group's own least-squares slope.",
            lambda plot: relabelled(plot.scores(self._renamed(), by=unmarked(covariate))),
        )

    def _sketch(self, by: Sequence[str]) -> Sketch:
        shown = [unmarked(self.shown[name]) for name in by]
        has_lines = len(by) > 1 and len(self.levels[by[-1]]) <= _MOST_LINES
        return Sketch(
            "data",
            f"Individual values and means of {self.outcome} by {format_list(self.shown[name] for name in by)}",
            sentences(
                "Dots are scores. Larger symbols are observed means, with 95% confidence intervals.",
                "An even selection of the scores is drawn." * (self.models.cells.scores.size > 4000),
            ),
            lambda plot: relabelled(
                plot.scores(self._renamed(), by=shown),
                x=as_axis(", ".join(shown[: -1 if has_lines else None])),
            ),
        )


design_of.register(Anova, Factorial)
