"""The words for t-tests and contrasts."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np

from ..core.data import Contrast, TTest
from ..core.data.item_contrast import ItemContrast
from ..core.data.t_statistic import TStatistic, pooled_sd, sd_of
from ..core.models.assumptions import BROKEN_BELOW
from ..core.models.classical import Interval
from ..core.spreads import BEYOND_CHANCE, are_two
from ..core.wording import format_input, format_list, format_p, format_to_precision
from .account import TextListing
from .figures import Sketch, as_axis, relabelled
from .findings import compared
from .names import Names, called, within
from .phrases import about_spreads, estimate, sentences
from .runs import unmarked
from .vocabulary import (
    ORDER,
    Vocabulary,
    described,
    described_row,
    descriptives_table,
    outcome_words,
    spread_of,
    vocabulary_of,
)

_MOST_WEIGHTS_NAMED = 6


def t_statistics(data: TStatistic) -> str:
    df = f"{data.df:.2f}" if data.df % 1 else f"{data.df:.0f}"
    size = format_to_precision(data.d, 4 / math.sqrt(data.effective_n))
    return f"t({df}) = {format_to_precision(data.t, 1)}, {format_p(data.p_value)}, d = {size}"


def scores_sketch(
    data: TStatistic | ItemContrast, names: Sequence[str], outcome: str, note: str = ""
) -> list[Sketch]:
    """The picture of a test's raw scores, if it has them."""
    if not data.scores:
        return []
    shown = replace(data, names=tuple(map(unmarked, names)), outcome=unmarked(outcome))
    thinned = "An even selection of the scores is drawn." * (max(map(len, data.scores)) > 2000)
    return [
        Sketch(
            "data",
            f"Individual values and means of {outcome}",
            sentences("Dots are scores. Diamonds are means, with 95% confidence intervals.", note, thinned),
            lambda plot: relabelled(plot.scores(shown), x="", y=as_axis(outcome)),
        )
    ]


def contrast_spreads(data: Contrast, tests: int = 1) -> str:
    """The caution on SDs for one of so many `tests`. It is always given where the user was asked."""
    comparisons = [np.array(data.group_weights)]
    below = 1 if are_two(comparisons) else max(BROKEN_BELOW / tests, BEYOND_CHANCE)
    return about_spreads(data.group_scores, comparisons, below)


def _compared(value: float) -> tuple[str, str]:
    return ("higher" if value > 0 else "lower", "than") if value else ("the same", "as")


def _table(
    heading: str, outcome: str, names: Sequence[str], data: TStatistic, weights: Sequence[str] = ()
) -> list[TextListing]:
    spread = spread_of(data.descriptives)
    rows = (
        {heading: name} | described_row(each, spread) | {"Weight": weight}
        for name, each, weight in zip(names, data.descriptives, weights or repeat(""), strict=False)
    )
    return descriptives_table(outcome, list(rows))


def _raw_difference(data: TTest) -> str:
    """The difference in the scores' own units, if the means are known."""
    if not data.means:
        return ""
    if data.n2 is None:
        sd = sd_of(data.samples()[0]) if data.scores else data.sds[0]
    else:
        sd = pooled_sd(data.sds, (2, 2) if data.variances == "unequal" else (data.n1, data.n2))
    size = Interval.of("", data.d * sd, sd / math.sqrt(data.effective_n), data.df)
    return f", a difference of {estimate(size.value, size.lower, size.upper)}"


def _of_t(data: TStatistic, *, is_adapted: bool = False) -> dict[str, Any]:
    """The words that every t statistic has."""
    opening = "adapted from " * is_adapted
    sources = {"source": f"{opening}Rouder et al., 2009", "informed_source": f"{opening}Gronau et al., 2020"}
    return sources | {"people": data.people, "has_p": True}


@vocabulary_of.register
def _t_test(data: TTest, names: Names) -> Vocabulary:
    if data.n2 is None and data.design != "paired" and len(data.names) < 2:
        return _one_sample(data, names)
    return _two_conditions(data, names)


def _one_sample(data: TTest, names: Names) -> Vocabulary:
    outcome, mean = outcome_words(data.names[0] if data.names else data.outcome, names)
    baseline = format_input(data.mu) if data.mu or data.means else "the test value"
    is_known = data.design or data.mu
    statistics = t_statistics(data)
    details = f" ({described(data.descriptives[0], spread_of(data.descriptives))})" if data.means else ""
    return Vocabulary(
        test="one-sample t test" if is_known else "one-sample or paired t test",
        meaning=f"{mean} minus {baseline}, in standard deviations" if is_known else data.parameter.meaning,
        size="the standardised difference",
        quantity=f"the standardised difference of {mean} from {baseline}",
        effect=f"a difference between {mean} and {baseline}",
        higher=f"{mean} was above {baseline}",
        lower=f"{mean} was below {baseline}",
        instead=("above it", "below it", "equal to it"),
        nothing="no difference",
        observed=f"In the sample (N = {data.n1:,}), the mean{details} was {' '.join(_compared(data.t))} {baseline}, "
        f"{statistics}.",
        statistics=f"N = {data.n1:,}, {statistics}",
        **_of_t(data),
        tables=_table("Variable", outcome, [outcome], data),
        sketches=scores_sketch(data, [" "], outcome, "The dashed line is the test value."),
    )


def _two_conditions(data: TTest, names: Names) -> Vocabulary:
    is_paired, is_welch = data.n2 is None, data.variances == "unequal"
    noun, (outcome, mean) = "condition" if is_paired else "group", outcome_words(data.outcome, names)
    is_unnamed = data.names in ((), ("x", "y"))
    shown = names.distinct(data.names or ORDER, noun, defaults=ORDER * is_unnamed)
    (in_one, in_other), (one, other) = ([words(name, noun) for name in shown] for words in (within, called))
    between = f"between {one} and {other}"
    statistics = "Welch's " * is_welch + t_statistics(data)
    sizes = f"N = {data.n1:,}" if is_paired else f"n = {data.n1:,} and {data.n2:,}"
    rows, first, second, sample = data.descriptives, "", "", sizes
    if len(rows) == 2:
        first, second = (f" ({described(each, spread_of(rows), with_n=not is_paired)})" for each in rows)
        sample = sizes * is_paired
    elif rows:
        second = f" (difference: {described(rows[0], spread_of(rows))})"
    higher, than = _compared(data.t)
    unit = "standard deviations of the paired differences" if is_paired else "pooled standard deviations"
    assumptions = "" if is_paired else "The groups were assumed to have equal variances."
    if is_welch:
        unit = "standard deviations (the square root of the mean of the two variances)"
        assumptions = (
            "The variances were free to differ: under both hypotheses, one group's share of their sum had a "
            "uniform prior."
        )
    return Vocabulary(
        test=f"{'paired' if is_paired else 'independent'}-samples t test"
        + " for unequal variances" * is_welch,
        meaning=f"the mean difference ({shown[0]} minus {shown[1]}) in {unit}",
        size="the standardised difference",
        quantity=f"the standardised difference in {mean} {between}",
        effect=f"a difference in {mean} {between}",
        **compared(mean, in_one, in_other),
        observed=f"In the sample{f' ({sample})' * bool(sample)}, the mean was {higher} {in_one}{first} "
        f"{than} {in_other}{second}{_raw_difference(data)}, {statistics}.",
        statistics=f"{sizes}, {statistics}",
        **_of_t(data, is_adapted=is_welch),
        assumptions=assumptions,
        caution=about_spreads(data.scores, [np.array([1, -1])], 1)
        if data.scores and not (is_paired or is_welch)
        else "",
        tables=_table(noun.title(), outcome, shown if len(rows) == 2 else ["Difference"], data),
        sketches=scores_sketch(data, shown, outcome, "Lines join each participant's scores." * is_paired),
    )


def cell_names(cells: Sequence[str], names: Names) -> list[str]:
    """A cell is named by its levels, with slashes between them."""
    levels = [cell.split(" / ") for cell in cells]
    if len(set(map(len, levels))) > 1:
        return list(names.distinct(tuple(cells), "condition"))
    shown: list[dict[str, str]] = []
    for column in zip(*levels, strict=True):
        raws = tuple(dict.fromkeys(column))
        shown.append(dict(zip(raws, names.distinct(raws, "condition"), strict=True)))
    return ["/".join(words[level] for words, level in zip(shown, cell, strict=True)) for cell in levels]


def contrast_subject(
    data: Contrast | ItemContrast, cells: Sequence[str], names: Names, noun: str
) -> dict[str, Any]:
    """The fields of a `Subject`. Where the weights set some cells against others, they name those."""
    (outcome, mean), weighted = (
        outcome_words(data.outcome, names),
        list(zip(cells, data.weights, strict=True)),
    )
    plus, minus = ([cell for cell, weight in weighted if side * weight > 0] for side in (1, -1))
    if len(set(data.weights) - {0}) > 2 or (" / " in data.names[0] and len(plus + minus) > 2):
        weights = f" ({listed_weights(cells, data)})" * (len(plus + minus) <= _MOST_WEIGHTS_NAMED)
        contrast = f"the contrast on {outcome}{weights}"
        higher, lower = (f"{contrast} was {sign}" for sign in ("positive", "negative"))
        return {"effect": f"an effect of {contrast}", "higher": higher, "lower": lower}
    one, other = (
        within(side[0], noun)
        if len(side) == 1
        else f"in the {format_list(side, most=100)} {noun}s on average"
        for side in (plus, minus)
    )
    return {"effect": f"a difference between {mean} {one} and that {other}", **compared(mean, one, other)}


def listed_weights(cells: Sequence[str], data: Contrast | ItemContrast) -> str:
    weighted = zip(cells, data.weights, strict=True)
    return "; ".join(f"{cell}: {format_input(weight)}" for cell, weight in weighted if weight)


@vocabulary_of.register
def _contrast(data: Contrast, names: Names) -> Vocabulary:
    (outcome, _), cells = outcome_words(data.outcome, names), cell_names(data.names, names)
    noun = "group" if data.design == "between" and " / " not in data.names[0] else "condition"
    weights, listed = [format_input(weight) for weight in data.weights], listed_weights(cells, data)
    covariates = format_list(names(name, "covariate") for name in data.adjusted_for)
    statistics, spread = t_statistics(data), spread_of(data.descriptives)
    means = [
        f"{format_to_precision(mean, spread)} for {cell}"
        for cell, mean in zip(cells, data.means, strict=True)
    ]
    return Vocabulary(
        test={"between": "between-subjects", "within": "within-subjects"}.get(data.design, "mixed")
        + " contrast",
        meaning=f"the weighted sum of the means ({listed}) in {data.unit}{data.scaling}",
        size="the standardised contrast",
        quantity=f"the standardised contrast on {outcome}",
        **contrast_subject(data, cells, names, noun),
        where=f"over and above {covariates}" * bool(covariates),
        caution=contrast_spreads(data),
        observed=f"In the sample (N = {data.people:,}), the means were {format_list(means)}. The weighted sum of the "
        f"{'adjusted ' * bool(covariates)}means was "
        f"{estimate(data.value, *data.interval())}, {statistics}.",
        statistics=f"N = {data.people:,}, {statistics}",
        **_of_t(data, is_adapted=True),
        assumptions="The groups were assumed to have equal variances." * (data.design != "within"),
        tables=_table("Condition", outcome, cells, data, weights),
        sketches=scores_sketch(data, cells, outcome, "Each condition's weight stands above its name."),
    )
