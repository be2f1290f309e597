"""Two hypotheses about one parameter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.inference import BayesFactor
from ..core.priors import Continuous, Point, Prior, Restricted
from ..core.wording import (
    bounded,
    format_favoured,
    format_input,
    format_list,
    format_log_bf,
    times_as_likely,
    verdict,
)
from .account import Account, Check, TextListing, own_curve, tells
from .figures import Sketch, relabelled
from .findings import FAR, Finding, Subject
from .names import Names
from .phrases import roughly, sentences
from .priors import prior_in_words
from .robustness import robustness_in_words
from .several import pooled_vocabulary


def _side(prior: Prior, null: float, sure: float) -> int:
    """The side of `null` on which a prior puts more than the probability `sure`, or 0."""
    return int(prior.probability(upper=null) < 1 - sure) - int(prior.probability(lower=null) < 1 - sure)


@tells(BayesFactor)
class Hypotheses(Account):
    result: BayesFactor

    def __init__(self, result: BayesFactor, names: Names) -> None:
        result.studies[0].require_single("A write-up")
        self.result, self.words = result, pooled_vocabulary(result.studies, names)
        self.parameter = result.studies[0].parameter

    @property
    def record(self) -> Sequence[Any]:
        return self.result.studies.record

    def cautions(self) -> str:
        return sentences(self.words.caution, self._other_size())

    def _number(self, words: str) -> str:
        return bounded(words) if self.parameter.upper == 1 else words

    def _region(self, prior: Prior) -> str:
        """Where a prior puts the parameter, to follow its name. It is empty if that is anywhere."""
        pieces = prior.pieces if isinstance(prior, Continuous) else ()
        (low, high), limits = prior.support, self.parameter
        ends = [self._number(format_input(end)) for piece in pieces or [(low, high)] for end in piece]
        if len(pieces) != 1:
            return (
                f"lay outside the range from {ends[1]} to {ends[2]}" * (len(pieces) == 2)
                if pieces
                else f"was {ends[0]}"
            )
        if low > limits.lower and high < limits.upper:
            return f"lay between {ends[0]} and {ends[1]}"
        return (
            f"was above {ends[0]}" if low > limits.lower else f"was below {ends[1]}" * (high < limits.upper)
        )

    def _between_regions(self, found: Finding) -> Finding:
        h1, h0 = self.result.h1, self.result.h0
        one, other = (
            _side(each, 0, 1 - 1e-12) * (set(each.support) <= {self.parameter.lower, 0, self.parameter.upper})
            for each in (h1, h0)
        )
        if one * other < 0:
            return replace(found, predicted=one, estimated=one, rival=other)
        regions = [self._region(h1), self._region(h0)]
        regions = [
            region if region and regions[0] != regions[1] else f"had {self._prior(prior)}"
            for region, prior in zip(regions, (h1, h0), strict=True)
        ]
        subjects = (self.words.quantity, "it")[:: -1 if found.verdict < 0 else 1]
        first, second = (f"the hypothesis that {a} {b}" for a, b in zip(subjects, regions, strict=True))
        centre, (low, high) = self.result.studies.peak[0], h0.support
        is_contrary = (h1.support[0] >= high and centre < low) or (h1.support[1] <= low and centre > high)
        return replace(found, hypotheses=(first, second), is_contrary=bool(is_contrary))

    def _against_point(self, found: Finding, null: float) -> Finding:
        h1, limits = self.result.h1, self.parameter
        if null:
            value, quantity = self._number(format_input(null)), self.words.quantity
            subject = Subject(
                effect=f"a difference between {quantity} and {value}",
                nothing=f"a value of {value}",
                higher=f"{quantity} was above {value}",
                lower=f"{quantity} was below {value}",
                instead=("above it", "below it", "equal to it"),
                where=found.subject.where,
            )
            found = replace(found, subject=subject)
        if not limits.lower < null < limits.upper:
            return found
        side = int(h1.support[0] >= null) - int(h1.support[1] <= null)
        # A flat prior predicts nothing, although most of it may lie on one side.
        lean = side or _side(h1, null, 0.8) * (h1 != limits.wide_prior)
        whole = h1.family if isinstance(h1, Restricted) else h1
        is_apart = not h1.support[0] <= null <= h1.support[1]
        is_shifted = whole != limits.wide_prior and abs(whole.quantile(0.5) - null) > 1e-9
        is_continuous = isinstance(h1, Continuous)
        if not side and is_continuous and found.verdict > 0:
            found = replace(found, estimated=_side(self.result.under_h1, null, 0.95))
        return replace(
            found,
            predicted=lean,
            is_contrary=lean * (self.result.studies.peak[0] - null) < 0,
            estimated=side or found.estimated,
            predicts_a_size=bool(lean) and (is_apart or is_shifted),
            kind=("one-sided" if side else "two-sided" * (not lean)) * is_continuous,
        )

    def finding(self, subject: Subject) -> Finding:
        """The finding in these words, with no detail."""
        h0 = self.result.h0
        if self.parameter.wide_prior is None and self.parameter.lower < 0:
            subject = replace(
                subject, expected=f"of about {roughly(self._typical)} in size, which the prior expected"
            )
        found = Finding(
            source=self.result,
            log_evidence=self.result.log_bf10,
            subject=subject,
            is_oversized=self._misfit > 0,
        )
        return self._against_point(found, h0.value) if isinstance(h0, Point) else self._between_regions(found)

    @property
    def _typical(self) -> float:
        return sum(map(abs, self.result.h1.interval(0.5))) / 2

    @property
    def _misfit(self) -> int:
        """1 if a prior in raw units expected far larger effects than were seen, -1 if far smaller, or else 0."""
        if self.parameter.wide_prior or self.parameter.lower == 0 or self.result.h0 != Point(0):
            return 0
        centre, width = self.result.studies.peak
        is_too_wide = self._typical > FAR * self.result.studies.largest_size
        return int(is_too_wide) - int(abs(centre) - 2 * width > FAR * self._typical)

    def _other_size(self) -> str:
        if not self._misfit:
            return ""
        centre, width = map(roughly, self.result.studies.peak)
        consequence = (
            "the result is about far larger effects than were seen, and is no evidence against smaller ones"
            if self._misfit > 0
            else "neither hypothesis predicted it"
        )
        return (
            f"The prior expected effects of about {roughly(self._typical)} in size, whereas the estimate was about "
            f"{centre} (SE = {width})."
            + f" So {consequence}."
            * (self._misfit < 0 or verdict(self.result.log_bf10) < 1)
        )

    def _despite_h0(self, found: Finding) -> str:
        """H0 can win although the data tell against it too."""
        (low, high), limits = self.result.h0.support, self.parameter
        if found.verdict >= 0 or found.is_contrary or not limits.lower < low <= high < limits.upper:
            return ""
        lower, upper = self.result.estimation.interval()
        return (
            "The credible interval excludes what H0 allows, so there may be an effect of another size than H1 expected."
            * (upper < low or high < lower)
        )

    @cached_property
    def _further(self) -> tuple[str, list[Sketch]]:
        return self.words.further(self.result)

    @cached_property
    def _estimating_prior(self) -> str:
        belief, is_flat = self.result.estimating
        return "a flat prior" if is_flat else self._prior(belief.prior)

    def findings(self) -> list[Finding]:
        found, belief = self.finding(self.words), self.result.estimation
        prior = "the prior of H1" if belief.prior == self.result.h1 else self._estimating_prior
        detail = sentences(
            self.words.observed,
            f"Assuming that {self.parameter.presence}, and estimating under {prior}, the posterior median of "
            f"{self.words.size} {self.parameter.symbol} was {self._number(belief.estimate())}.",
            self._despite_h0(found),
            self._further[0],
        )
        return [replace(found, detail=detail)]

    def _prior(self, prior: Prior) -> str:
        words = prior_in_words(prior, self.parameter.symbol)
        # Values of the parameter, unlike the prior's own settings, may have to drop their leading zero.
        return re.sub(r"truncated to [^(]*", lambda values: self._number(values[0]), words)

    def method(self) -> str:
        words, h1, (low, high) = self.words, self.result.h1, self.result.h0.support
        is_interval = self.parameter.lower < low < high < self.parameter.upper
        sources = "; ".join(sorted(filter(None, [words.credit(h1), "Morey & Rouder, 2011" * is_interval])))
        return sentences(
            f"We used a Bayesian {words.test}{f' ({sources})' * bool(sources)}, in which {self.parameter.symbol} is "
            f"{words.meaning}.",
            words.assumptions,
        )

    def priors(self) -> str:
        symbol = self.parameter.symbol
        h0, h1 = (
            self._number(each.describe(symbol))
            if isinstance(each, Point)
            else f"{symbol} had {self._prior(each)}"
            for each in (self.result.h0, self.result.h1)
        )
        return f"Under the null hypothesis (H0), {h0}. Under the alternative (H1), {h1}."

    def display(self) -> str:
        result, first, symbol = self.result, self.result.studies[0], self.parameter.symbol
        data = format_list((f"[{each.summary()}]" for each in result.studies), most=30)
        opening = f"We pooled {len(result.studies):,} studies, assuming that they share one effect: {data}."
        if len(result.studies) == 1:
            opening = f"We ran a Bayesian {first.test_name}: {first.summary()}."
        other_way = f"; BF10 = {format_log_bf(result.log_bf10)}" * (result.log_bf10 < 0)
        return sentences(
            opening,
            f"Here {symbol} is {self.words.meaning}.",
            f"We weighed H1 ({result.h1.describe(symbol)}) against H0 ({result.h0.describe(symbol)}).",
            f"The data were {times_as_likely(result.log_bf10)} ({format_favoured(result.log_bf10)}{other_way}).",
        )

    def conventions(self) -> str:
        is_plain = self.result.h0 == Point(0) and not _side(self.result.h1, 0, 0.8)
        return sentences(
            "Credible intervals are equal-tailed.",
            self.words.conventions,
            "Cohen's d is in the same units as δ." * (self.parameter.symbol == "δ"),
            "Classical tests are two-sided, against an effect of 0." * (self.words.has_p and not is_plain),
        )

    def check(self, robustness: Any) -> Check:
        if (curve := own_curve(robustness, self.result)).scales is not None:
            return super().check(curve)
        others = tuple(each for each in curve.results if each.h1 != self.result.h1)
        return Check(robustness_in_words(replace(curve, results=others or curve.results)))

    def tables(self) -> Sequence[TextListing]:
        return self.words.tables

    def sketches(self) -> Sequence[Sketch]:
        updating = Sketch(
            "posterior",
            f"Prior and posterior distributions of {self.words.quantity}",
            f"The broken line is {self._estimating_prior}, and the solid line is the posterior of "
            f"{self.parameter.symbol}. The shaded area is the 95% credible interval.",
            lambda plot: relabelled(plot.prior_and_posterior(self.result.estimation)),
        )
        return [*self.words.sketches, *self._further[1], updating]
