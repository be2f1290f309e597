"""A table of linear models, or one Bayes factor from it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.listing import Listing
from ..core.models import Anova, Comparison, Effect, Models, RegressionSummary
from ..core.models.terms import Model, Term, is_part, term_name
from ..core.priors import Cauchy
from ..core.wording import bounded, format_favoured, format_list, format_log_bf, share, verdict
from .account import Account, Check, TextListing, numerical_error, own_curves, tells
from .designs import design_of
from .family_of_tests import Pairs
from .figures import Sketch
from .findings import CLEAR, Finding, Subject, in_words
from .names import Names
from .phrases import counted, is_share, sentences
from .regression import jzs_prior

_MOST_MODELS_LISTED, _MOST_NAMED = 10, 3
_AMONG = {
    "matched": "the models that have the term with the matched models that lack it",
    "all": "all the models that have the term with all those that lack it",
}


class _OfModels(Account):
    """What every result from a table of models shares."""

    #: The terms that the result tests, and those that all its models hold.
    tested: Model
    given: Model

    def __init__(self, result: Any, names: Names) -> None:
        self.result, self.names = result, names
        self.models: Models = getattr(result, "models", result)
        self.design = design_of(self.models, names)

    def cautions(self) -> str:
        return self.design.cautions(self.tested, self.given)

    def _with_detail(self, found: Finding, pair: Comparison) -> Finding:
        """A finding with the classical test and the estimates of the two nested models behind it."""
        design, opening = self.design, "The classical test"
        if len(self.models.controls + self.models.terms) > 1:
            opening = f"Adding {design.terms(pair.added)} to {design.model(pair.smaller)}"
        test = f"{opening} gave {design.statistics(pair)}." if pair.classical else ""
        return replace(
            found,
            is_oversized=bool(pair.classical and pair.classical.corrected_p < CLEAR),
            detail=sentences(test, design.size(pair, found) if len(pair.added) == 1 else ""),
        )

    def _held(self, terms: Model, tested: Model) -> tuple[str, ...]:
        """The words for what was held fixed. An interaction's own parts go without saying."""
        every = self.models.controls + terms
        return tuple(
            self.design.term(each)
            for each in every
            if any(self.design.is_adjusted_for(term, each) for term in tested)
            and not any(is_part(each, term) for term in tested)
        )

    def _unadjusted(self, tested: Model, model: Model) -> str:
        """The variables that `model` lacks, or that do not touch the `tested` terms."""
        idle = tuple(
            each
            for each in self.models.terms
            if len(each) == 1
            and each not in tested
            and not (each in model and all(self.design.is_adjusted_for(term, each) for term in tested))
        )
        return f"with no adjustment for {self._some(idle)}" * bool(idle)

    def _some(self, terms: Model) -> str:
        return self.design.terms(terms) if len(terms) <= _MOST_NAMED else "the other terms"

    def _of_effect(self, effect: Effect) -> Finding:
        design, terms = self.design, self.models.terms
        subject, averaged = design.subject(effect.term), effect.averaged
        found = Finding(
            source=effect,
            log_evidence=effect.log_bf10,
            subject=subject,
            term=effect.term * effect.is_matched,
            kind="inclusion" * (len(terms) > 1 + len(effect.given)),
        )
        if not effect.is_matched:
            # The models on the two sides differ in more than this term, so no estimate or F test is theirs.
            sides = f"the models with {subject.effect}, and whatever comes with it,", "all the other models"
            return replace(found, hypotheses=sides)
        alone = effect.leading.log_bf10
        asides = (
            f"averaged over models with and without {self._some(averaged)}" * bool(averaged),
            self._unadjusted((effect.term,), terms),
            # The verdict then rests on how the models were weighed.
            f"but {format_favoured(alone)} between the likeliest model and its match alone"
            * (found.verdict != verdict(alone)),
        )
        found = replace(
            found,
            given=self._held(effect.held, (effect.term,)),
            estimated=effect.direction if found.verdict > 0 else 0,
            aside=", ".join(filter(None, asides)),
        )
        return self._with_detail(found, effect.leading)

    def _of_comparison(self, pair: Comparison) -> Finding:
        design, is_turned = self.design, pair.larger != pair.h1
        if not pair.added:
            sides = design.model(pair.h1), design.model(pair.h0)
            where = Subject(where=f"as an account of {design.outcome}")
            return Finding(source=pair, log_evidence=pair.log_bf10, hypotheses=sides, subject=where)
        joint = Subject(effect=f"a joint effect of {design.terms(pair.added)} on {design.outcome}")
        found = Finding(
            source=pair,
            aside=self._unadjusted(pair.added, pair.larger),
            log_evidence=-pair.log_bf10 if is_turned else pair.log_bf10,
            is_turned=is_turned,
            term=pair.added[0] * (len(pair.added) == 1),
            subject=design.subject(pair.added[0]) if len(pair.added) == 1 else joint,
            given=self._held(pair.smaller, pair.added),
            estimated=pair.direction,
        )
        return self._with_detail(found, pair)

    @abstractmethod
    def _claims(self) -> list[Finding]:
        """The result's own findings."""

    def _interactions_above(self) -> list[Finding]:
        """Findings on the interactions that are built on what was tested, and are not among `_claims`."""
        return []

    @cached_property
    def _ordered(self) -> list[Finding]:
        """A supported interaction comes first, and the terms under it make no claim."""
        every = [*(each for each in self._interactions_above() if each.verdict > 0), *self._claims()]
        supported = [each.term for each in every if each.is_interaction]

        def rank(each: Finding) -> tuple[int, bool, float]:
            return (
                -len(each.term) * each.is_interaction,
                each.term in self.models.adjustments,
                -each.log_evidence,
            )

        return [
            replace(each, is_qualified=True, detail="")
            if any(
                is_part(term, other)
                for term in getattr(each.source, "added", [each.term])
                if term
                for other in supported
            )
            else each
            for each in sorted(every, key=rank)
        ]

    @cached_property
    def _simple_effects(self) -> dict[Term, Pairs]:
        """For each supported interaction of factors: the pairs of its simplest factor whose scores all vary."""
        models, families = self.models, {}
        for found in self._ordered:
            if isinstance(models, Anova) and found.is_interaction:
                # Pairs between people would be adjusted for covariates, which an interaction within them is not.
                factors = sorted(
                    models.factors_named(found.term),
                    key=lambda each: (
                        bool(models.covariates) and each not in models.within,
                        len(each.levels),
                    ),
                )
                # Two levels lie √2 of an ANOVA's standardised effects apart.
                prior = Cauchy(scale=float(f"{models.scale * 2**0.5:.3g}"))
                for factor in factors:
                    by = [each.name for each in factors if each != factor]
                    with suppress(ValueError):
                        families[found.term] = Pairs(
                            models.pairs(factor.name, by=by, h1=prior, variances="equal"), self.names
                        )
                        break
        return families

    def findings(self) -> list[Finding]:
        findings = []
        for found in self._ordered:
            family = self._simple_effects.get(found.term)
            findings += [found, *(family.findings() if family else ())]
        return findings

    def results(self) -> str:
        simply = {
            term: sentences(each.own_cautions(), each.results())
            for term, each in self._simple_effects.items()
        }
        told = [
            replace(found, detail=sentences(found.detail, simply.get(found.term, "")))
            for found in self._ordered
            if not (found.is_qualified and self.result is self.models)
        ]
        return sentences(in_words(told, "term"), self._closing(), self.design.overview())

    def _closing(self) -> str:
        return ""

    def display(self) -> str:
        return sentences(*(str(found) for found in self._ordered), self.priors(), Account.reading(self))

    def _two_models(self, h1: Model, h0: Model) -> str:
        return f"We compared {self.design.model(h1)} (H1) against {self.design.model(h0)} (H0)."

    def _averaging(self, among: str) -> str:
        terms, held = self.models.terms, self.design.terms(self.given)
        if len(terms) == 1:
            return self._two_models(terms, ())
        is_cut = among == "matched" and any(len(term) > 1 for term in terms)
        return sentences(
            f"We compared {counted(self.models.count or 0, 'model')}, {self.design.WEIGHING}. An inclusion Bayes "
            f"factor weighs the presence of a term (H1) against its absence (H0), by comparing {_AMONG[among]}"
            f"{', omitting any with an interaction built on it' * is_cut} (van den Bergh et al., 2020).",
            f"In testing any other term, the models on both sides held {held}." * bool(held),
        )

    def priors(self) -> str:
        return self.design.priors()

    def _follow_up(self) -> str:
        return sentences(
            *(
                sentences(each.method(), each.priors(), each.reading())
                for each in self._simple_effects.values()
            )
        )

    def reading(self) -> str:
        is_qualified = any(each.is_qualified for each in self._ordered)
        return sentences(
            numerical_error(self.result.error) if is_qualified else super().reading(), self._follow_up()
        )

    def conventions(self) -> str:
        is_averaged = any(found.kind == "inclusion" for found in self._ordered)
        return sentences(
            "Beside an inclusion Bayes factor, the classical test and the estimates are from one probable model "
            "and its match, which the text names." * is_averaged,
            self.design.conventions(),
        )

    def tables(self) -> Sequence[TextListing]:
        return [*self.design.tables(), *(each.table() for each in self._simple_effects.values())]

    def _model_table(self) -> TextListing:
        rows = self.models.table()
        listed = [row for place, row in enumerate(rows) if place < _MOST_MODELS_LISTED or not row.terms]
        cut = f" Only the best {_MOST_MODELS_LISTED} of the {len(rows):,} models are listed, with the null."
        return Listing(
            (row.shown() | {"Model": self._sum(row.terms), "BF01": ""} for row in listed),
            f"BF10 compares each model with {self.design.model(())}.{cut * (len(listed) < len(rows))}",
            title=f"Comparison of the models for {self.design.outcome}",
        )

    def _sum(self, terms: Model) -> str:
        return " + ".join(map(self.design.term, terms)) or self.models.name(())

    def sketches(self) -> Sequence[Sketch]:
        told = tuple(found.term for found in self._ordered if found.term and not found.is_qualified)
        return self.design.sketches(told or self.tested)


@tells(Models)
class WholeTable(_OfModels):
    def __init__(self, result: Models, names: Names) -> None:
        super().__init__(result, names)
        self.tested, self.given = result.terms, result.adjustments

    @cached_property
    def _effects(self) -> list[Effect]:
        return [self.models.effect(term, given=list(self.given)) for term in self.tested]

    def _claims(self) -> list[Finding]:
        return list(map(self._of_effect, self._effects))

    def _closing(self) -> str:
        under = format_list(
            (self.design.term(each.term) for each in self._ordered if each.is_qualified), last="or"
        )
        return (
            under
            and f"We draw no separate conclusion about {under}, which a supported interaction qualifies."
        )

    def method(self) -> str:
        return sentences(self.design.setup(), self._averaging("matched"))

    def reading(self) -> str:
        return sentences(
            "BF10 is how many times as likely the data are under H1 as under H0, and BF01 is its reciprocal.",
            numerical_error(
                max([each.error for each in self._effects] + [row.error for row in self.models.table()])
            ),
            self._follow_up(),
        )

    def display(self) -> str:
        leading = ""
        if (
            self.models.count
            and any(len(term) > 1 for term in self.tested)
            and self._ordered[0].is_interaction
        ):
            leading = f"{self._ordered[0]} It qualifies the terms that it is built on."
        return sentences(self.design.setup(), self.design.overview(), self.priors(), leading)

    def check(self, robustness: Any) -> Check:
        told = (found for found in self._ordered if not found.is_qualified)
        return own_curves(
            robustness, {term_name(each.term): (self.design.term(each.term), each.source) for each in told}
        )

    def tables(self) -> Sequence[TextListing]:
        if len(self.tested) == 1:
            return super().tables()
        rows, qualified = [], [found.term for found in self._ordered if found.is_qualified]
        for each in self._effects:
            pair, test = each.leading, each.leading.classical
            assert test
            rows.append(
                {
                    "Term": self.design.term(each.term) + " (qualified)" * (each.term in qualified),
                    "Added to": self._sum(pair.smaller),
                    "BF10": format_log_bf(each.log_bf10),
                    "BF01": format_log_bf(-each.log_bf10),
                    **test.as_corrected(),
                }
            )
        note = sentences(
            "BF10 is the inclusion Bayes factor over matched models, and BF01 is its reciprocal. Each F test is of "
            "adding the term to the model beside it.",
            "A qualified term is part of a supported interaction, and its row comes from models that lack that."
            * bool(qualified),
        )
        title = f"Evidence for each term in the models for {self.design.outcome}"
        return [*super().tables(), self._model_table(), Listing(rows, note, title=title, stubs=2)]


@tells(Effect)
class OneEffect(_OfModels):
    def __init__(self, result: Effect, names: Names) -> None:
        super().__init__(result, names)
        self.tested, self.given = (result.term,), result.given

    def cautions(self) -> str:
        return self.design.cautions(self.tested, self.models.adjustments)

    def _claims(self) -> list[Finding]:
        return [self._of_effect(self.result)]

    def _interactions_above(self) -> list[Finding]:
        above = (term for term in self.models.terms if is_part(self.result.term, term))
        return [self._of_effect(self.models.effect(term, given=list(self.given))) for term in above]

    def method(self) -> str:
        return sentences(self.design.setup(), self._averaging(self.result.among))

    def check(self, robustness: Any) -> Check:
        is_of_table = isinstance(robustness, Mapping)
        return super().check(robustness.get(term_name(self.result.term)) if is_of_table else robustness)

    def tables(self) -> Sequence[TextListing]:
        return [*super().tables(), self._model_table()]


@tells(Comparison)
class TwoModels(_OfModels):
    def __init__(self, result: Comparison, names: Names) -> None:
        super().__init__(result, names)
        self.tested, self.given = result.tested or result.models.terms, result.larger

    def _claims(self) -> list[Finding]:
        return [self._of_comparison(self.result)]

    def _interactions_above(self) -> list[Finding]:
        larger, terms, found = self.result.larger, self.models.terms, []
        for term in terms:
            if term not in larger and any(is_part(each, term) for each in self.result.added):
                base = [each for each in terms if each in larger or is_part(each, term)]
                found.append(self._of_comparison(self.models.compare([*base, term], against=base)))
        return found

    def _closing(self) -> str:
        result = self.result
        before, after = map(self.models.explained_by, (result.smaller, result.larger))
        if before is None or after is None or not result.added or not self.models.controls + result.smaller:
            return ""
        return f"Adding {self.design.terms(result.added)} raised R² from {share(before)} to {share(after)}."

    def cautions(self) -> str:
        lone = (
            f"{side} had an interaction without {self.design.terms(lacking)}, on which it is built."
            for side, model in (("H1", self.result.h1), ("H0", self.result.h0))
            if (
                lacking := tuple(
                    part
                    for part in self.models.terms
                    if part not in model and any(is_part(part, each) for each in model)
                )
            )
        )
        return sentences(super().cautions(), *lone)

    def display(self) -> str:
        return sentences(self._two_models(self.result.h1, self.result.h0), super().display())

    def method(self) -> str:
        if self.result.h1 == self.result.h0:
            raise ValueError("This compares a model with itself, so there is nothing to write up.")
        return sentences(self.design.setup(), self._two_models(self.result.h1, self.result.h0))


@tells(RegressionSummary)
class PrintedRegression(Account):
    def __init__(self, result: RegressionSummary, names: Names) -> None:
        self.result, self.outcome = result, names("outcome", "what was predicted", default="the outcome")

    def findings(self) -> list[Finding]:
        result = self.result
        is_short = round(result.r_squared, 2) == result.r_squared
        explained = (
            f"R² = {bounded(f'{result.r_squared:.2f}')}" if is_short else is_share("R²", result.r_squared)
        )
        predictors = "predictor" if result.predictors == 1 else counted(result.predictors, "predictor")
        found = Finding(
            source=result,
            log_evidence=result.log_bf10,
            subject=Subject(effect=f"an association between the {predictors} and {self.outcome}"),
            is_oversized=result.classical.p < CLEAR,
            detail=f"In the sample (N = {result.n:,}), the model had {explained}, {result.classical}.",
        )
        return [found]

    def method(self) -> str:
        return (
            "We used a Bayesian linear regression (Liang et al., 2008), computed from R² and N, to compare the model "
            f"with {counted(self.result.predictors, 'predictor')} (H1) against the intercept alone (H0)."
        )

    def priors(self) -> str:
        return jzs_prior(self.result.scale)
