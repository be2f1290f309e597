"""Posteriors, predictions, pooling, robustness and reports."""

import math
import pickle

import numpy as np
import pytest
from scipy import integrate, stats

import bayeslab as bl
from bayeslab.core.data.t_distribution import noncentral_t_cdf
from bayeslab.core.wording import format_bf

DEFAULT = bl.Cauchy(scale=0.707)
POSITIVE = DEFAULT.truncated(lower=0)
ANXIETY = bl.TTest(t=3.36, n1=51, design="paired", names=("prime", "control"))
STUDIES = [
    ([bl.TTest(t=t, n1=n) for t, n in [(2.1, 20), (-0.4, 300), (9, 12)]], POSITIVE, None),
    ([bl.Estimate(mean=m, se=s) for m, s in [(4, 2), (90, 0.5), (-3, 9)]], bl.Normal(sd=5), None),
    ([bl.Binomial(successes=k, trials=30) for k in (0, 11, 30)], bl.Beta(a=0.5, b=0.5), bl.Point(0.5)),
    (
        [bl.Correlation(r=r, n=n) for r, n in [(0.3, 40), (0.9, 5), (0.1, 900)]],
        bl.StretchedBeta(kappa=1),
        None,
    ),
]


def test_raw_scores_and_summaries_give_scipys_t():
    x, y = np.random.default_rng(1).normal(0.4, 1, (2, 15))
    assert bl.TTest.one_sample(x, mu=0.2).t == pytest.approx(stats.ttest_1samp(x, 0.2).statistic)
    assert bl.TTest.paired(x, y).p_value == pytest.approx(stats.ttest_rel(x, y).pvalue)
    known = stats.ttest_ind(x, y[:9]).statistic
    assert bl.TTest.independent(x, y[:9]).t == pytest.approx(known)
    assert bl.TTest.independent(x * 1e-200, y[:9] * 1e-200).t == pytest.approx(known)
    summary = bl.TTest.from_summary(
        mean1=x.mean(), sd1=x.std(ddof=1), n1=15, mean2=y[:9].mean(), sd2=y[:9].std(ddof=1), n2=9
    )
    assert summary.t == pytest.approx(known)
    assert bl.Correlation.from_data(x, y).r == pytest.approx(stats.pearsonr(x, y).statistic)


def test_a_pair_with_a_missing_value_is_left_out_and_counted():
    data = bl.TTest.paired([1, 2, math.nan, 4, 6], [2, 4, 5, 5, 9])
    assert (data.n1, round(data.t, 4)) == (4, -3.6556)
    assert "excluded one pair" in bl.bayes_factor(data, DEFAULT).report()


def test_conjugate_posteriors():
    belief, known = (
        bl.posterior(bl.Binomial(successes=7, trials=20), bl.Beta(a=0.5, b=3)),
        stats.beta(7.5, 16),
    )
    assert (belief.mean, belief.sd) == pytest.approx((known.mean(), known.std()))
    assert belief.pdf([0, 0.3, 1]) == pytest.approx(known.pdf([0, 0.3, 1]))
    assert belief.interval(0.9) == pytest.approx(known.interval(0.9), abs=1e-6)
    assert belief.truncated(lower=0.5).probability(upper=0.6) == pytest.approx(
        1 - known.sf(0.6) / known.sf(0.5)
    )


@pytest.mark.parametrize(("studies", "h1", "h0"), STUDIES, ids=["t", "estimate", "count", "r"])
def test_all_the_evidence_is_the_firsts_times_the_rests_given_the_first(studies, h1, h0):
    first = bl.bayes_factor(studies[0], h1, h0).log_bf10
    rest = bl.bayes_factor(studies[1:], bl.posterior(studies[0], h1), h0).log_bf10
    assert first + rest == pytest.approx(bl.bayes_factor(studies, h1, h0).log_bf10, rel=1e-9)
    in_steps = bl.posterior(studies[2], bl.posterior(studies[:2], h1))
    assert (
        pickle.loads(pickle.dumps(in_steps)).median
        == in_steps.median
        == pytest.approx(bl.posterior(studies[::-1], h1).median, rel=1e-5)
    )


def test_pooled_counts_equal_one_large_count():
    studies, h1, h0 = STUDIES[2]
    whole = bl.bayes_factor(bl.Binomial(successes=41, trials=90), h1, h0)
    assert bl.bayes_factor(studies, h1, h0).bf10 == pytest.approx(whole.bf10)


def test_likelihoods_match_scipy():
    assert ANXIETY.likelihood([0, 0.5]) == pytest.approx(stats.nct.pdf(3.36, 50, [0, 0.5 * math.sqrt(51)]))
    assert bl.Estimate(mean=4.5, se=2.3).likelihood(2) == pytest.approx(stats.norm.pdf(4.5, 2, 2.3))
    assert bl.Binomial(successes=3, trials=9).likelihood([0, 0.4]) == pytest.approx(
        stats.binom.pmf(3, 9, [0, 0.4])
    )


@pytest.mark.parametrize(("studies", "h1", "h0"), STUDIES, ids=["t", "estimate", "count", "r"])
def test_a_prediction_is_a_distribution_whose_heights_give_the_bayes_factor(studies, h1, h0):
    data, expected = studies[0], bl.predictive(studies[0], h1)
    assert expected.height / bl.predictive(data, h0 or bl.Point(0)).height == pytest.approx(
        bl.bayes_factor(data, h1, h0).bf10
    )
    assert expected.probability() == pytest.approx(1)
    if isinstance(data, bl.Binomial):
        assert expected.probability(3, 8) == pytest.approx(
            stats.betabinom.pmf(range(3, 9), 30, 0.5, 0.5).sum()
        )
    else:
        assert expected.probability(-0.2, 0.8) == pytest.approx(integrate.quad(expected.pdf, -0.2, 0.8)[0])


def test_the_noncentral_t_matches_scipy_wherever_scipy_answers():
    rng = np.random.default_rng(0)
    df, t = (
        np.exp(rng.uniform(0, 12, 3000)).round(),
        rng.choice([-1, 1], 3000) * np.exp(rng.uniform(-3, 6, 3000)),
    )
    noncentrality = t + np.sqrt(1 + t * t / (2 * df)) * rng.uniform(-5, 5, 3000)
    found, known = noncentral_t_cdf(t, df, noncentrality), stats.nct.cdf(t, df, noncentrality)
    assert np.isfinite(found).all()
    assert np.isfinite(known).mean() > 0.9
    assert np.nanmax(np.abs(found - known)) < 1e-9


def test_a_robustness_curve_keeps_the_cut_and_finds_its_peak_between_the_scales():
    curve = bl.sensitivity(ANXIETY, POSITIVE, scales=[0.707, 0.2, 0.43])
    assert curve.bf10.round(2).tolist() == [39.38, 37.62, 44.53]
    dense = bl.sensitivity(ANXIETY, POSITIVE, scales=np.linspace(0.3, 0.5, 401))
    assert curve.peak_scale == pytest.approx(dense.scales[dense.bf10.argmax()], abs=5e-4)
    assert curve.peak.bf10 >= dense.bf10.max()
    assert "from 0.2 to 0.707" in curve.report()
    assert all(each in curve.report() for each in ("BF10 = 37.62", "BF10 = 44.62"))
    assert bl.sensitivity(ANXIETY, POSITIVE, scales=[1, 2]).peak_scale == 1
    assert bl.sensitivity(ANXIETY, [DEFAULT, POSITIVE]).peak.h1 == POSITIVE


def test_a_report_has_all_that_a_paper_needs():
    report = bl.bayes_factor(ANXIETY, POSITIVE).report()
    for part in (
        "paired-samples t test",
        "t(50) = 3.36",
        "d = 0.47",
        "bayeslab",
        "(location = 0, scale = 0.707) truncated to δ > 0",
        "(H0), δ = 0",
        "(prime minus control) in standard deviations of the paired differences",
        "BF10 = 39.38",
        "Assuming that there is an effect",
    ):
        assert part in report


def test_a_one_sided_report_estimates_without_the_cut():
    data = bl.TTest(t=-0.43, n1=51)
    lower, upper = bl.posterior(data, DEFAULT).interval()
    report = bl.bayes_factor(data, POSITIVE).report()
    assert lower < 0
    assert f"[{lower:.2f}, {upper:.2f}]" in report
    assert "BF01 = 8.88" in report


def test_a_result_is_a_sentence_and_no_bare_number():
    result = bl.bayes_factor(bl.TTest(t=np.float64(2), n1=np.int64(9), names=("<b>$a", "b$")), DEFAULT)
    assert "np." not in repr([result, result.bf10, result.bf01, result.posterior_probability(prior_h1=0.1)])
    assert "&lt;b&gt;$a" in result._repr_html_()
    assert result.posterior_probability(prior_h1=0.2) == pytest.approx(result.bf10 / (result.bf10 + 4))
    with pytest.raises(TypeError):
        float(result)
    with pytest.raises(AttributeError):
        result.log_bf10 = 0


def test_labels_name_their_scale():
    result = bl.bayes_factor(bl.TTest(t=-0.43, n1=51), DEFAULT)
    assert result.label(scale="jeffreys").startswith("substantial evidence for H0 over H1 (Jeffreys")
    assert result.label(scale="jasp").startswith("moderate evidence for H0 over H1 (JASP")
    assert result.label(scale="schmalz").startswith("some evidence for H0 over H1 (the scale of Schmalz")


def test_bayes_factors_as_text():
    values = [0.00012, 0.35351, 0.99996, 39.384, 999.999, 1234.5678, 9.999e8]
    assert [format_bf(value) for value in values] == [
        "1.20 × 10⁻⁴",
        "0.354",
        "1.00",
        "39.38",
        "1,000",
        "1,235",
        "1.00 × 10⁹",
    ]


@pytest.mark.parametrize("trials", [600, 100_000])
def test_the_chance_of_a_long_range_of_counts(trials):
    data = bl.Binomial(successes=1, trials=trials)
    for lower, upper in [
        (0, 501),
        (1, trials - 1),
        (trials - 550.5, math.inf),
        (0.1 * trials, 0.95 * trials),
    ]:
        counts = np.arange(math.ceil(lower), min(upper, trials) + 1)
        known = stats.betabinom.pmf(counts, trials, 0.5, 3).sum()
        assert bl.predictive(data, bl.Beta(a=0.5, b=3)).probability(lower, upper) == pytest.approx(
            known, abs=1e-8
        )
        known = stats.binom.pmf(counts, trials, 0.003).sum()
        assert bl.predictive(data, bl.Point(0.003)).probability(lower, upper) == pytest.approx(
            known, rel=1e-6, abs=1e-300
        )


def test_many_pooled_studies_give_the_sum_of_their_logs():
    rng = np.random.default_rng(2)
    sizes = rng.integers(2, 90, 300)
    studies = [bl.TTest(t=rng.normal(0.3 * math.sqrt(n)), n1=n) for n in sizes]
    known = sum(
        stats.nct.logpdf(each.t, each.df, 0.3 * math.sqrt(each.n1)) - stats.t.logpdf(each.t, each.df)
        for each in studies
    )
    assert bl.bayes_factor(studies, bl.Point(0.3)).log_bf10 == pytest.approx(known)
    curve = bl.sensitivity(studies, POSITIVE, scales=[0.3, 0.31, 1])
    assert curve.log_bf10 == pytest.approx(
        [bl.bayes_factor(studies, each.h1).log_bf10 for each in curve.results]
    )
    assert pickle.loads(pickle.dumps(curve)).report() == curve.report()
