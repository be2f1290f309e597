"""What reports say must not mislead."""

import math
import re

import numpy as np
import pytest

import bayeslab as bl
from bayeslab import plot
from bayeslab.core import record as facts

DEFAULT = bl.Cauchy(scale=0.707)
FACIAL_FEEDBACK = bl.TTest(t=-0.9, n1=53, n2=57)


@pytest.mark.parametrize(
    "h1",
    [
        bl.Normal(mean=0.35, sd=0.1).truncated(lower=0),
        bl.StudentT(location=0.35, scale=0.102, df=3).truncated(lower=0),
        bl.Normal(sd=0.05),
        bl.Uniform(lower=0.2, upper=0.8),
        bl.Point(0.4),
        bl.posterior(bl.TTest(t=6, n1=200, n2=200), DEFAULT),
    ],
    ids=["shifted", "expert", "narrow", "uniform", "point", "earlier data"],
)
def test_an_informed_prior_does_not_pull_the_estimate(h1):
    result = bl.bayes_factor(FACIAL_FEEDBACK, h1)
    assert (result.estimation.median, *result.estimation.interval()) == pytest.approx(
        (-0.15, -0.51, 0.2), abs=5e-3
    )
    for part in ("d = -0.17", "-0.15", "[-0.51, 0.20]", "scale = 0.707"):
        assert part in result.report()


def test_a_wide_prior_on_0_is_kept_for_the_estimate():
    whole = bl.Cauchy(scale=0.43)
    assert bl.bayes_factor(FACIAL_FEEDBACK, whole.truncated(lower=0)).estimation.prior == whole


@pytest.mark.parametrize(
    ("data", "h1", "h0", "known"),
    [
        (bl.Estimate(mean=-50, se=26), bl.Uniform(lower=0, upper=200), None, (-100.96, 0.96)),
        (
            bl.Binomial(successes=0, trials=9),
            bl.Beta(a=80, b=20),
            bl.Point(0.5),
            (1 - 0.975**0.1, 1 - 0.025**0.1),
        ),
        (bl.Correlation(r=-0.3, n=900), bl.Uniform(lower=0.2, upper=0.6), None, (-0.358, -0.239)),
    ],
)
def test_so_it_is_for_every_kind_of_data(data, h1, h0, known):
    assert bl.bayes_factor(data, h1, h0).estimation.interval() == pytest.approx(known, rel=5e-3)


def test_a_report_gives_means_and_sds_from_scores_and_from_summaries():
    x, y = [4, 6, 5, 9], [1, 2, 6]
    raw = bl.TTest.independent(x, y, names=("drug", "placebo"))
    typed = bl.TTest.from_summary(
        mean1=6, sd1=2.16, n1=4, mean2=3, sd2=2.65, n2=3, names=raw.names, outcome="extra_sleep"
    )
    for data in (raw, typed):
        assert [(name, mean, round(sd, 2), n) for name, mean, sd, n in data.descriptives] == [
            ("drug", 6, 2.16, 4),
            ("placebo", 3, 2.65, 3),
        ]
        assert all(
            number in bl.bayes_factor(data, DEFAULT).report() for number in ("6.00", "2.16", "3.00", "2.65")
        )
    assert "extra sleep" in bl.bayes_factor(typed, DEFAULT).report()
    differences = bl.TTest.from_summary(mean1=1, sd1=2, n1=9, design="paired", names=("post", "pre"))
    assert differences.descriptives == (("the differences", 1, 2, 9),)
    assert FACIAL_FEEDBACK.descriptives == ()


def test_a_report_carries_exclusions_and_no_log():
    data = bl.TTest(
        t=2,
        n1=9,
        study="Pilot",
        record=(facts.Respelt("arm", (("Title", "title"),), 1, False), facts.Unpaired(12)),
    )
    report = bl.bayes_factor(data, DEFAULT).report()
    assert "12 participants" in report
    assert "title" in str(data)
    assert "title" not in report
    assert "Pilot, we excluded 12" in bl.bayes_factor([bl.TTest(t=1, n1=9), data], DEFAULT).report()


@pytest.mark.parametrize(
    ("data", "h1"),
    [
        (bl.TTest(t=-0.754, n1=48, n2=54), DEFAULT.truncated(lower=0)),
        (bl.TTest(t=2, n1=100), DEFAULT),
        (bl.TTest(t=3, n1=100), bl.Normal(mean=-0.3, sd=1)),
    ],
)
def test_a_robustness_report_gives_both_extremes_each_for_the_side_that_it_favours(data, h1):
    curve = bl.sensitivity(data, h1, scales=np.geomspace(0.05, 30, 12))
    said = [
        float(value.replace(",", "")) ** (1 if side == "10" else -1)
        for side, value in re.findall(r"BF(\d\d) = ([\d,.]*\d)", curve.report())
    ]
    assert sorted(said) == pytest.approx([curve.bf10.min(), curve.peak.bf10], rel=0.005)


@pytest.mark.parametrize(
    "names", [("Control ", "Prime"), ("CONTROL.", "prime"), ("control", "primed"), ("con trol", "pri_me")]
)
def test_studies_in_opposite_directions_are_not_pooled_however_they_are_spelt(names):
    first = bl.TTest(t=2.5, n1=30, n2=30, names=("prime", "control"))
    turned = bl.TTest(t=-2.4, n1=30, n2=30, names=names)
    with pytest.raises(ValueError, match="other way round"):
        bl.bayes_factor([first, turned], DEFAULT)
    with pytest.raises(ValueError, match="other way round"):
        bl.bayes_factor(turned, bl.posterior(first, DEFAULT))
    aligned = bl.TTest(t=2.4, n1=30, n2=30, names=names[::-1])
    assert bl.bayes_factor([first, aligned], DEFAULT).bf10 == pytest.approx(38.0, abs=0.05)


@pytest.mark.parametrize("names", [("A", "a"), ("1", "-1"), ("1.5", "15"), ("A+", "A-")])
def test_names_that_only_look_alike_stay_apart(names):
    first, second = (bl.TTest(t=t, n1=30, names=names) for t in (1, 2))
    assert bl.bayes_factor([first, second], DEFAULT).bf10 > 0
    with pytest.raises(ValueError, match="other way round"):
        bl.bayes_factor([first, bl.TTest(t=2, n1=30, names=names[::-1])], DEFAULT)


def test_no_bayes_factor_or_height_is_shown_as_0():
    claim = bl.bayes_factor(
        bl.TTest(t=0.3, n1=200, n2=200), bl.posterior(bl.TTest(t=5.2, n1=40, n2=40), DEFAULT)
    )
    assert (bl.format_bf(claim.bf10), bl.format_bf(claim.bf01)) == ("1.01 × 10⁻⁴", "9,891")
    huge = bl.bayes_factor(bl.TTest(t=60, n1=1000, n2=1000), DEFAULT)
    shown = [huge.bf01, round(huge.bf01, 2), bl.format_bf(huge.bf01), bl.predictive(huge.data, huge.h0)]
    assert all("× 10⁻" in str(each) for each in [*shown, plot.description_of(plot.predictions(huge))])
    with pytest.warns(RuntimeWarning, match="log_bf10"):
        assert bl.bayes_factor(bl.TTest(t=[1, 60], n1=1000, n2=1000), DEFAULT).bf01[1] == 0
    for impossible in (0, -1, math.nan):
        with pytest.raises(ValueError, match="Bayes factor"):
            bl.format_bf(impossible)
