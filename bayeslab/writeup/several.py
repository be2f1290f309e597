"""The words for several studies: pooled, or with random effects."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..core.data import Data
from ..core.data.random_effects import RandomEffects
from ..core.data.studies import Studies
from ..core.inference import BayesFactor, MetaAnalysis
from ..core.inference.meta_analysis import Heterogeneity
from ..core.listing import Listing
from ..core.models.assumptions import BROKEN_BELOW
from ..core.priors import Continuous
from ..core.wording import format_interval, format_p, format_to_precision
from .figures import Sketch, relabelled
from .findings import FAR, Finding, Subject
from .names import Names
from .phrases import counted, each_labelled, estimate, roughly, sentences
from .priors import hypothesis
from .runs import unmarked
from .vocabulary import Vocabulary, vocabulary_of

_SPREAD = Subject(effect="a spread among the studies' true effects", where="allowing for a mean effect")
_Z_95 = 1.959964


def _q(q: float, df: int, p: float) -> str:
    return f"Q({df}) = {q:.2f}, {format_p(p)}"


def _all_of(each: Sequence[Vocabulary]) -> str:
    """Write "three studies (total N = 325)"."""
    people = [words.people or 0 for words in each]
    return counted(len(each), "study", "studies") + f" (total N = {sum(people):,})" * all(people)


def _shared(studies: Sequence[Data], each: Sequence[Vocabulary]) -> Vocabulary:
    """The words that are true of every study."""
    first = replace(each[0], sketches=(), tables=())
    if len({(words.quantity, words.meaning) for words in each}) > 1:
        first = replace(
            first,
            meaning=studies[0].parameter.meaning,
            quantity=first.size,
            **vars(Subject()),
        )
    if len({(words.test, words.assumptions) for words in each}) > 1:
        tests = " or ".join(dict.fromkeys(study.test_name.replace("t-test", "t test") for study in studies))
        first = replace(first, test=tests, assumptions="")
    return first


def pooled_vocabulary(studies: Studies, names: Names) -> Vocabulary:
    """The words for one study, or of several that share an effect."""
    each = [vocabulary_of(study, names) for study in studies]
    if len(each) == 1:
        return each[0]
    first, labels = _shared(studies, each), [names(name, "study") for name in studies.names]
    credit = "; Rouder & Morey, 2011" * ("Rouder" in first.source)
    test = studies.disagreement()
    do_disagree = test[2] < BROKEN_BELOW
    return replace(
        first,
        where="assuming one effect common to all the studies",
        caution=sentences(
            f"The studies disagreed, {_q(*test)}, so a result that assumes one common effect may be true of none "
            "of them." * do_disagree,
            each_labelled(labels, (words.caution for words in each)),
        ),
        observed=f"This result pools {_all_of(each)}"
        f"{f', whose test of heterogeneity gave {_q(*test)}' * (not do_disagree)}.",
        assumptions=sentences(
            f"All studies were assumed to share one true value (a fixed-effect model{credit}).",
            first.assumptions,
        ),
        tables=[
            Listing(
                (
                    {"Study": label, "Result": words.statistics}
                    for label, words in zip(labels, each, strict=True)
                ),
                title="Results of the pooled studies",
                stubs=2,
            )
        ],
    )


@vocabulary_of.register
def _meta_analysis(data: MetaAnalysis, names: Names) -> Vocabulary:
    studies, labels = (
        [vocabulary_of(study, names) for study in data.studies],
        [names(name, "study") for name in data.names],
    )
    each, fit, is_raw = _shared(data.studies, studies), data.classical, data.parameter.wide_prior is None
    number = partial(format_to_precision, spread=data.ses.min())
    rows = (
        {
            "Study": label,
            "N": f"{study.people:,}" if study.people else "",
            "Estimate" if is_raw else "d": number(mean),
            "SE": number(se),
            "95% CI": format_interval(mean, mean - _Z_95 * se, mean + _Z_95 * se)[1],
        }
        for label, study, mean, se in zip(labels, studies, data.means, data.ses, strict=True)
    )
    mean = estimate(fit.mean, fit.mean - _Z_95 * fit.se, fit.mean + _Z_95 * fit.se)
    entered = (
        "its estimate with its standard error" if is_raw else "its d with the large-sample standard error"
    )
    q, do_disagree = _q(*fit[3:]), fit.p_value < BROKEN_BELOW
    return replace(
        each,
        test=data.test_name,
        meaning=f"the mean over studies of {each.meaning}",
        size="the mean effect",
        quantity=f"the mean over studies of {each.quantity}",
        where="on average over the studies",
        caution=sentences(
            f"The studies disagreed, {q}, so a result about their mean need not hold for each of them."
            * do_disagree,
            _other_spread(data),
            each_labelled(labels, (words.caution for words in studies)),
        ),
        observed=f"Over the {_all_of(studies)}, the classical (DerSimonian–Laird) mean effect was {mean}"
        f"{f', and the test of heterogeneity gave {q}' * (not do_disagree)}.",
        statistics=data.summary(),
        source="Gronau et al., 2017",
        informed_source="",
        assumptions=f"Each study entered as {entered}. The true effects were taken to be normally distributed, with "
        f"standard deviation τ; under both hypotheses, {hypothesis(data.heterogeneity, 'τ')}"
        + ", or with equal probability was 0, so that the four models (common or random effects, each with or "
        "without a mean effect) began with a quarter each" * data.is_averaged + ".",
        conventions="Heterogeneity was tested by weighing the prior of τ against τ = 0, with μ as for its estimate."
        * isinstance(data.heterogeneity, Continuous),
        further=partial(_spread, data, labels),
        tables=[
            Listing(rows, "CI = confidence interval.", title="Estimates of the studies in the meta-analysis")
        ],
    )


@vocabulary_of.register
def _heterogeneity(data: Heterogeneity, names: Names) -> Vocabulary:
    return Vocabulary(
        test="random-effects meta-analysis",
        meaning=data.parameter.meaning,
        size="their standard deviation",
        quantity=data.parameter.meaning,
        effect=_SPREAD.effect,
        observed=f"Over the {counted(len(data.means), 'study', 'studies')}, the classical test gave "
        f"{_q(*RandomEffects(data.means, data.ses).classical()[3:])}.",
        statistics=data.summary(),
        source="Gronau et al., 2017",
        assumptions=f"Under both hypotheses, the mean effect {hypothesis(data.effect, 'μ')}.",
    )


def _other_spread(data: MetaAnalysis) -> str:
    """In raw units, the prior of τ can be of quite another size than the studies' spread."""
    expected, fit = float(data.heterogeneity.quantile(0.5)), data.classical
    if (
        data.parameter.wide_prior
        or not expected
        or fit.tau / FAR < expected < FAR * (np.ptp(data.means) + data.ses.max())
    ):
        return ""
    return (
        f"The prior of τ expected the true effects to have an SD of about {roughly(expected)}, whereas the "
        f"estimates had one of {roughly(data.means.std(ddof=1))}. So the result rests on a spread of quite another "
        "size than was seen."
    )


def _spread(data: MetaAnalysis, labels: Sequence[str], result: BayesFactor) -> tuple[str, list[Sketch]]:
    view = replace(data.view(), names=tuple(map(unmarked, labels)))
    forest = Sketch(
        "forest",
        "Forest plot of the studies",
        "Squares are the studies' estimates, with 95% confidence intervals, and larger squares mark more precise "
        "studies. The diamond is the posterior median of the mean effect, with its 95% credible interval.",
        lambda plot: relabelled(
            plot.raw_scores.draw_forest(view, None, result.estimation), x=view.label, y=""
        ),
    )
    if not isinstance(data.heterogeneity, Continuous):
        return "", [forest]
    # Under an H1 on the wrong side, a large τ would be the only way to reach the studies.
    test = data.evidence_for_heterogeneity(result.estimation.prior)
    spread = data.posterior_of_heterogeneity(result.estimation.prior)
    words = sentences(
        Finding(source=test, log_evidence=test.log_bf10, subject=_SPREAD).sentence,
        f"Assuming that the true effects differ, the posterior median of their standard deviation τ was "
        f"{spread.estimate()}.",
    )
    return words, [forest]
