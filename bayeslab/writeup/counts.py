"""A table of counts, and two proportions."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.data import TwoProportions
from ..core.inference import BayesFactor
from ..core.listing import Listing
from ..core.models import Contingency
from ..core.wording import (
    VERDICT_AT,
    bounded,
    format_favoured,
    format_input,
    format_log_bf,
    format_p,
    format_percent,
    format_to_precision,
    verdict,
)
from .account import Account, TextListing, tells
from .figures import Sketch, relabelled
from .findings import CLEAR, Finding, Subject, compared
from .names import Names, called, within
from .phrases import estimate, sentences
from .runs import unmarked
from .vocabulary import ORDER, Vocabulary, vocabulary_of

#: An overall log odds of -10 is pulled up by its prior as 10 more cases would pull it. That is said from this share of
#: the real cases on.
_MOST_PULL = 0.25


def _percent(share: float) -> str:
    # A rare outcome needs more than one decimal.
    return f"{format_to_precision(100 * share, 100 * share)}%" if 0 < share < 0.01 else format_percent(share)


def _rate(count: float, total: float) -> str:
    return f"{_percent(count / total)} ({count:,.0f} of {total:,.0f})"


def _classical(table: Contingency) -> str:
    """χ², or Fisher's test where the counts are too small for that."""
    if table.classical.smallest_expected < 5 and (p := table.fisher_p) is not None:
        return f"Fisher's exact {format_p(p)}"
    return str(table.classical)


def _odds_ratio(result: BayesFactor) -> tuple[str, list[Sketch]]:
    median, lower, upper = map(format_log_bf, (result.estimation.median, *result.estimation.interval()))
    return f"That is an odds ratio of {median}, 95% credible interval [{lower}, {upper}].", []


@vocabulary_of.register
def _two_proportions(data: TwoProportions, names: Names) -> Vocabulary:
    shown = names.distinct(data.names or ORDER, "group")
    success = names(
        data.success or "success",
        "what was counted",
        of=data.outcome,
        default="successes" * (not data.success),
    )
    outcome = f" for {names(data.outcome, 'outcome')}" if data.outcome else ""
    proportion = f"the proportion of {f'“{success}”' if data.success else success}{outcome}"
    (in_one, in_other), (one, other) = (
        [words(name, "group") for name in shown] for words in (within, called)
    )
    first, second = _rate(data.successes1, data.trials1), _rate(data.successes2, data.trials2)
    counts = np.array(
        [[data.successes1, data.trials1 - data.successes1], [data.successes2, data.trials2 - data.successes2]]
    )
    table = Contingency(counts=counts, rows=ORDER, columns=ORDER, fixed="rows", concentration=1)
    test = f", {_classical(table)}" if counts.any(axis=0).all() else ""
    rarer, cases = counts.sum(axis=0).min(), counts.sum()
    is_pulled = 5 <= rarer < math.log(cases / rarer - 1) / _MOST_PULL if 0 < 2 * rarer < cases else False
    drawn = replace(data, names=tuple(map(unmarked, shown)), success=unmarked(success) * bool(data.success))
    return Vocabulary(
        test="test of two proportions",
        meaning=f"the log odds ratio ({shown[0]} minus {shown[1]})",
        size="the log odds ratio",
        quantity=f"the log odds ratio between {one} and {other}",
        effect=f"a difference in {proportion} between {one} and {other}",
        **compared(proportion, in_one, in_other),
        observed=f"In the sample, {proportion} was {first} {in_one} and {second} {in_other}{test}.",
        caution="So few cases had one of the two outcomes that the prior on the overall log odds pulled the odds ratio "
        "towards 1, and the result may understate a difference." * bool(is_pulled),
        statistics=f"{first} against {second}",
        people=data.trials1 + data.trials2,
        source="Kass & Vaidyanathan, 1992",
        assumptions="The cases were assumed to be independent. Under both hypotheses, the overall log odds had a "
        "standard normal prior.",
        conventions="The χ² test has no continuity correction." * ("χ²" in test),
        has_p=bool(test),
        further=_odds_ratio,
        sketches=[
            Sketch(
                "data",
                "Observed proportions in each group",
                "Bars are 95% Jeffreys intervals.",
                lambda plot: relabelled(plot.scores(drawn), x=""),
            )
        ],
    )


@tells(Contingency)
class Counts(Account):
    result: Contingency

    def __init__(self, result: Contingency, names: Names) -> None:
        self.result, self.names, self.raw = result, names, result.factors
        groups, outcomes = self.raw
        self.is_named = bool(result.group) or bool(names.given("rows") or names.given("columns"))
        self.group, self.outcome = (
            names(each.name, role, default="" if result.group else f"the {each.name[:-1]} variable")
            for each, role in ((groups, "groups"), (outcomes, "outcome"))
        )
        self.groups, self.outcomes = (names.distinct(each.levels, of=each.name) for each in self.raw)
        self.is_pair = result.counts.shape == (2, 2)
        #: In a 2 × 2 table: the group that comes first, and the outcome that is counted.
        self.first = groups.find(result.higher) if result.higher else 0
        self.counted = outcomes.find(result.of) if result.of else 0

    def _in(self, row: int) -> str:
        name = self.groups[row]
        return f"in {name}" if unmarked(name).startswith(("row ", "column ")) else within(name, "group")

    @property
    def _proportion(self) -> str:
        level = self.outcomes[self.counted]
        if unmarked(level).startswith(("row ", "column ")):
            return f"the proportion in {level}"
        is_named = self.result.outcome or self.names.given(self.raw[1].name)
        return f"the proportion of “{level}” {f'for {self.outcome}' if is_named else 'outcomes'}"

    def _share(self, row: int) -> float:
        return float(self.result.by_group[row, self.counted] / self.result.by_group[row].sum())

    @property
    def _subject(self) -> Subject:
        association = f"an association between {self.group} and {self.outcome}"
        return Subject(
            effect=association, **compared(self._proportion, self._in(self.first), self._in(1 - self.first))
        )

    @property
    def _is_oversized(self) -> bool:
        """Whether H0 won although the data tell against it too, as they do with a rare outcome."""
        return (
            verdict(self.result.log_bf10) < 0 and self.result.classical.p < CLEAR and not self.result.higher
        )

    def cautions(self) -> str:
        own, other = self.result.log_bf10, self.result.on_log_odds
        if not other and self._is_oversized:
            return (
                f"The groups differed by the classical test ({format_p(self.result.classical.p)}), but by far fewer "
                "percentage points than the prior expected. So the result is no evidence against so small a difference."
            )
        if (
            not other
            or verdict(own) == verdict(other.log_bf10)
            or abs(own - other.log_bf10) < 2 * math.log(VERDICT_AT)
        ):
            return ""
        reading = (
            "too weak to choose between a difference and none",
            "for a difference over none",
            "for no difference over one",
        )
        return (
            f"The verdict depends on how the difference is measured: a {'one-sided ' * bool(self.result.higher)}test "
            f"of the log odds ratio, with a standard normal prior (Kass & Vaidyanathan, 1992), gave "
            f"{format_favoured(other.log_bf10)}, "
            f"{reading[verdict(other.log_bf10)]}."
        )

    def _observed(self, row: int) -> str:
        line = self.result.by_group[row]
        return f"{_rate(line[self.counted], line.sum())} {self._in(row)}"

    def findings(self) -> list[Finding]:
        result = self.result
        found = Finding(
            source=result,
            log_evidence=result.log_bf10,
            subject=self._subject,
            is_oversized=self._is_oversized,
        )
        if not self.is_pair:
            return [
                replace(found, detail=f"{self._departure()} The classical test gave {_classical(result)}.")
            ]
        first, second = self.first, 1 - self.first
        chosen = {"first": self.raw[0].levels[first], "of": self.raw[1].levels[self.counted]}
        gap = result.difference(**chosen)
        difference, ratio = (
            estimate(*each[1:], kind="credible interval") for each in (gap, result.odds_ratio(**chosen))
        )
        is_contrary = bool(result.higher) and self._share(first) < self._share(second) and found.verdict < 1
        side = int(np.sign(gap.median))
        estimates = (
            f"Assuming that there is a difference, its posterior median ({self.groups[first]} minus "
            f"{self.groups[second]}) was {bounded(difference)}, and that of the odds ratio was {ratio}."
        )
        # The prior fills an empty cell, which in a small group can outweigh a rare outcome.
        if not result.counts.all() and side * (self._share(first) - self._share(second)) < 0:
            side = 0
            estimates = "We give no estimate of the difference, because the prior would reverse it."
        detail = sentences(
            f"In the sample, {self._proportion} was {self._observed(first)} and {self._observed(second)}, "
            f"{_classical(result)}.",
            estimates,
        )
        kind = "one-sided" if result.higher else "two-sided"
        return [
            replace(
                found,
                predicted=int(bool(result.higher)),
                estimated=1 if result.higher else side,
                is_contrary=is_contrary,
                kind=kind,
                detail=detail,
            )
        ]

    def _departure(self) -> str:
        """Where the groups differ most, which is the nearest that a larger table has to a direction."""
        counts = self.result.by_group
        shares = counts / counts.sum(axis=1, keepdims=True)
        column = int((np.ptp(shares, axis=0) ** 2 / shares.mean(axis=0)).argmax())
        low, high = (
            f"{_percent(shares[row, column])} {self._in(row)}" for row in shares[:, column].argsort()[[0, -1]]
        )
        return f"In the sample, the proportion of “{self.outcomes[column]}” ranged from {low} to {high}."

    def method(self) -> str:
        plan = (
            "only the total as fixed (joint multinomial sampling)"
            if self.result.fixed == "total"
            else f"the total at each level of {self.group} as fixed (independent multinomial sampling)"
        )
        return (
            f"We used a Bayesian test of the {len(self.groups)} × {len(self.outcomes)} contingency table (Gunel & "
            f"Dickey, 1974), whose model treats {plan}."
        )

    def priors(self) -> str:
        is_one_sided = bool(self.result.higher)
        h1 = self._subject.higher if is_one_sided else "they were associated"
        return (
            f"Under the null hypothesis (H0), {self.group} and {self.outcome} were independent. Under the "
            f"alternative (H1), {h1}, and the proportions had a Dirichlet prior with concentration "
            f"{format_input(self.result.concentration)}{', truncated to that order' * is_one_sided}."
        )

    def display(self) -> str:
        return sentences(str(self.findings()[0]), self.method(), self.priors(), self.reading())

    def conventions(self) -> str:
        is_one_sided = bool(self.result.higher)
        return sentences(
            f"Estimates used the prior of H1{' without its truncation' * is_one_sided}, and credible intervals are "
            "equal-tailed." * self.is_pair,
            f"The classical test is two-sided{', with no continuity correction' * ('χ²' in _classical(self.result))}."
            * self.is_pair,
        )

    def tables(self) -> Sequence[TextListing]:
        # The space keeps the heading apart from an outcome of the same name.
        rows = (
            {f"{self.group if self.is_named else 'Group'} ": name}
            | {
                each: f"{count:,.0f} ({_percent(count / line.sum())})"
                for each, count in zip(self.outcomes, line, strict=True)
            }
            | {"Total": f"{line.sum():,.0f}"}
            for name, line in zip(self.groups, self.result.by_group, strict=True)
        )
        title = f"Counts of {self.outcome} by {self.group}" if self.is_named else "Observed counts"
        return [Listing(rows, "Percentages are of each row's total.", title=title)]

    def sketches(self) -> Sequence[Sketch]:
        groups, outcomes = (tuple(map(unmarked, each)) for each in (self.groups, self.outcomes))
        group, outcome = (unmarked(each) * self.is_named for each in (self.group, self.outcome))
        result = self.result
        fixed = "total" if result.fixed == "total" else "rows"
        shown = replace(
            result,
            counts=result.by_group,
            rows=groups,
            columns=outcomes,
            group=group,
            outcome=outcome,
            fixed=fixed,
            higher="",
            of="",
        )
        bars = Sketch(
            "data",
            "Observed proportions in each group",
            "The numbers are counts.",
            lambda plot: relabelled(plot.scores(shown)),
        )
        posteriors = Sketch(
            "posterior",
            f"Posterior distributions of {self._proportion}",
            "The distributions assume that the groups differ, in either direction.",
            lambda plot: relabelled(plot.proportions(shown, of=outcomes[self.counted]), x="Proportion"),
        )
        return [bars, *[posteriors] * self.is_pair]
