"""Pairs, simple effects, or any other family of tests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from ..core.data import Contrast
from ..core.listing import Listing
from ..core.models import FamilyOfTests
from ..core.models.assumptions import BROKEN_BELOW
from ..core.models.family_of_tests import Member, Pairing
from ..core.wording import format_list
from .account import Account, Check, TextListing, account_of, own_curves
from .anova import Factorial
from .figures import Sketch, relabelled
from .findings import Finding, in_words
from .hypotheses import Hypotheses
from .names import Names
from .phrases import counted, each_labelled, estimate, sentences
from .runs import unmarked
from .t_tests import contrast_spreads, t_statistics

_MOST_PAIRS_IN_WORDS = 4


class SeveralTests(Account):
    result: FamilyOfTests

    def __init__(self, result: FamilyOfTests, names: Names) -> None:
        self.result, self.tests = result, [Hypotheses(row.result, names) for row in result]
        self.labels = [names(row.label, "test") for row in result]

    @property
    def record(self) -> Sequence[Any]:
        return list(dict.fromkeys(fact for test in self.tests for fact in test.record))

    def cautions(self) -> str:
        return each_labelled(self.labels, (test.cautions() for test in self.tests))

    def _observed(self, test: Hypotheses) -> str:
        return test.words.statistics

    def _finding(self, row: Member, test: Hypotheses, label: str) -> Finding:
        is_unique = sum(each.words.effect == test.words.effect for each in self.tests) == 1
        found = test.finding(test.words if is_unique else replace(test.words, where=f"for {label}"))
        return replace(found, detail=f"The result was {self._observed(test)}.")

    def findings(self) -> list[Finding]:
        return [
            replace(
                found,
                aside=f"posterior odds for H1 = {row.shown()['Posterior odds']}" * (row.prior_odds != 1),
            )
            for row, found in zip(
                self.result, map(self._finding, self.result, self.tests, self.labels), strict=True
            )
        ]

    def method(self) -> str:
        words = self.tests[0].words
        source = words.credit(self.result[0].result.h1)
        tests = " or ".join(dict.fromkeys(each.words.test for each in self.tests))
        return sentences(
            f"We ran {counted(len(self.result), 'test')}, each a Bayesian {tests}{f' ({source})' * bool(source)}, "
            f"in which {self.tests[0].parameter.symbol} is {words.size}.",
            words.assumptions * all(each.words.assumptions == words.assumptions for each in self.tests),
        )

    def priors(self) -> str:
        return self.tests[0].priors()

    def _correction(self) -> tuple[str, str]:
        """What the prior odds correct for, if anything, and what they do not."""
        allowed = "so that, if the tests are independent, every H0 is true with probability .5"
        return allowed * self.result.is_corrected, "tests outside this family"

    def reading(self) -> str:
        allowed, left = self._correction()
        return (
            f"The prior odds of each H1 were {self.result[0].shown()['Prior odds']}"
            f"{f', {allowed} (Westfall et al., 1997)' * bool(allowed)}. They do not correct for {left}, or for "
            "choosing the tests after seeing the data."
        )

    def conventions(self) -> str:
        return (
            "Posterior odds are the Bayes factor times the prior odds. The p values and intervals of these tests are "
            "two-sided and uncorrected."
        )

    def check(self, robustness: Any) -> Check:
        rows = zip(self.result, self.labels, strict=True)
        return own_curves(robustness, {row.label: (label, row.result) for row, label in rows})

    def table(self, of: str = "test", heading: str = "Result") -> TextListing:
        rows = (
            {"Test": "", heading: self._observed(test)} | row.shown() | {"Test": label}
            for row, test, label in zip(self.result, self.tests, self.labels, strict=True)
        )
        return Listing(rows, "Odds are those of H1 against H0.", title=f"Evidence for each {of}", stubs=2)

    def tables(self) -> Sequence[TextListing]:
        return [self.table()]

    def sketches(self) -> Sequence[Sketch]:
        rows = zip(self.result, self.labels, strict=True)
        shown = FamilyOfTests(row._replace(label=unmarked(label)) for row, label in rows)
        title, note = (
            "Bayes factor and posterior odds of each test",
            "Values above 1 favour H1, and below 1, H0.",
        )
        return [Sketch("evidence", title, note, lambda plot: relabelled(plot.family(shown)))]


class Pairs(SeveralTests):
    """These are worded by their design, which knows the factors that their cells belong to."""

    def __init__(self, result: FamilyOfTests, names: Names) -> None:
        super().__init__(result, Names({}))
        pairing = cast(Pairing, result.pairing)
        self.design, self.factor, self.by = Factorial(pairing.models, names), pairing.factor, pairing.by
        self.rest = [name for name in self.design.levels if name not in (self.factor, *self.by)]
        self.labels, self.first = list(map(self._label, result)), cast(Contrast, result[0].result.data)
        self.each_level = f"at each level of {format_list(map(self.design.shown.get, self.by))}" * bool(
            self.by
        )

    def _label(self, row: Member) -> str:
        levels, shown = self.design.levels, self.design.shown
        at = ", ".join(
            f"{shown[name]}: {levels[name][level]}" for name, level in zip(self.by, row.at, strict=True)
        )
        return " minus ".join(levels[self.factor][level] for level in row.levels) + f" ({at})" * bool(at)

    def cautions(self) -> str:
        return sentences(
            self.design.unequal_slopes() * bool(self.first.adjusted_for),
            self.design.repeated_slopes(((self.factor,),)),
            self.own_cautions(),
        )

    def own_cautions(self) -> str:
        """Those that the models' own paragraph does not give."""
        models = self.design.models
        every = zip(models.terms, models.classical(), strict=True) if self.rest else ()
        tests = [(term, test) for term, test in every if self.factor in term and set(term) & set(self.rest)]
        crossing = (
            f"A classical test suggested that the effect of {self.design.shown[self.factor]} depended on "
            f"{format_list(self.design.shown[name] for name in term if name != self.factor)}, {test}, so a result on "
            "average over that need not hold at any of its levels."
            for term, test in tests
            if test.corrected_p < BROKEN_BELOW / len(tests)
        )
        spreads = (contrast_spreads(cast(Contrast, row.result.data), len(self.result)) for row in self.result)
        return sentences(*crossing, next(filter(None, spreads), ""))

    def results(self) -> str:
        return in_words(self.findings(), "pair", _MOST_PAIRS_IN_WORDS)

    def _observed(self, test: Hypotheses) -> str:
        data = cast(Contrast, test.result.data)
        return estimate(data.value, *data.interval())

    def _finding(self, row: Member, test: Hypotheses, label: str) -> Finding:
        averaged = f"on average over {format_list(map(self.design.shown.get, self.rest))}" * bool(self.rest)
        where = ", ".join(filter(None, [self.design.places(self.by, row.at), averaged]))
        return replace(
            test.finding(replace(self.design.pair(self.factor, *row.levels), where=where)),
            given=tuple(self.design.shown[name] for name in self.first.adjusted_for),
            detail=f"The difference was {self._observed(test)}, {t_statistics(cast(Contrast, row.result.data))}.",
        )

    def method(self) -> str:
        shown = self.design.shown
        is_repeated = any(each.name == self.factor for each in self.design.models.within)
        unit = (
            "pooled " * (self.first.design != "within")
            + "standard deviations"
            + " of the paired differences" * is_repeated
        )
        return sentences(
            "We compared the levels of",
            sentences(shown[self.factor], self.each_level),
            f"in {counted(len(self.result), 'Bayesian test')} of a pair (adapted from Rouder et al., 2009), where δ is "
            f"the difference in {self.design.outcome} in {unit}.",
            "The levels of the other factors weighed equally." * bool(self.rest),
        )

    def _correction(self) -> tuple[str, str]:
        levels = len(self.design.levels[self.factor])
        left = f"repeating the comparison {self.each_level}, for " * bool(self.by)
        return f"to allow for the pairs of {counted(levels, 'level')}" * (
            levels > 2
        ), f"{left}other factors or outcomes"

    def conventions(self) -> str:
        return sentences(super().conventions(), self.design.assumptions())

    def table(self, of: str = "", heading: str = "Difference") -> TextListing:
        return super().table(
            sentences("pair of levels of", self.design.shown[self.factor], self.each_level), heading
        )

    def tables(self) -> Sequence[TextListing]:
        return [*self.design.tables(), self.table()]

    def sketches(self) -> Sequence[Sketch]:
        return [*self.design.sketches(((self.factor, *self.by),)), *super().sketches()]


@account_of.register
def _family(result: FamilyOfTests, names: Names) -> Account:
    return (Pairs if result.pairing else SeveralTests)(result, names)
