"""What undermines a result is said before it, and only then."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from writeup.cases import POSITIVE, SPREAD, WIDE

import bayeslab as bl
from bayeslab.writeup import cautions_of, findings_of
from bayeslab.writeup.runs import unmarked

NORMAL = stats.zscore(stats.norm.ppf((np.arange(40) + 0.5) / 40), ddof=1)


def mixed_ancova(slope):
    """The groups differ in age, and the change from t1 to t2 depends on age alone."""
    rng, arm = np.random.default_rng(3), np.repeat(["drug", "placebo"], 40)
    age = rng.normal(size=80) + 2 * (arm == "drug")
    t1, t2 = rng.normal(size=(2, 80)) + np.outer([0, slope], age)
    wide = pd.DataFrame({"id": range(80), "arm": arm, "age": age, "t1": t1, "t2": t2})
    long, roles = (
        wide.melt(["id", "arm", "age"], var_name="time"),
        {"between": "arm", "within": "time", "id": "id"},
    )
    return wide, bl.anova(long, outcome="value", covariates="age", scale=0.5, covariate_scale=0.354, **roles)


def test_an_interaction_that_a_covariate_does_not_adjust_says_so_and_so_do_its_simple_effects():
    wide, models = mixed_ancova(1)
    x = np.column_stack([np.ones(80), wide["arm"] == "drug", wide["age"]])
    without, within = (np.linalg.lstsq(x[:, :count], wide["t1"] - wide["t2"])[1][0] for count in (2, 3))
    assert f"F(1, 77) = {(without - within) / (within / 77):.2f}" in cautions_of(models)
    interaction, first, second, *_ = findings_of(models)
    assert "no adjustment for age" in str(interaction)
    assert first.source.data.value - second.source.data.value == approx(interaction.source.estimate.value)
    assert not cautions_of(mixed_ancova(0)[1])


def test_pairs_and_joint_effects_under_a_crossover_claim_no_plain_absence():
    cells = [(a, b, (a == b) + each) for a in "xy" for b in "xy" for each in NORMAL]
    models = bl.anova(
        pd.DataFrame(cells, columns=["arm", "site", "y"]), outcome="y", between=["arm", "site"], scale=0.5
    )
    pairs = models.pairs("arm", h1=WIDE)
    assert str(models.classical()[-1]) in cautions_of(pairs) and "over site" in str(findings_of(pairs)[0])
    assert not cautions_of(models.pairs("arm", by="site", h1=WIDE))
    joint = models.compare(["arm", "site"])
    assert not findings_of(joint)[-1].verdict and bl.format_bf(joint.bf01) in joint.report()


def test_unequal_sds_lead_the_paragraph_where_the_test_went_on():
    def table(sd):
        return pd.DataFrame({"a": sd * NORMAL, "b": NORMAL + 0.5, "c": NORMAL + 1.5}).melt(var_name="arm")

    for sd in (1.2, 4):
        models = bl.anova(table(sd), outcome="value", between="arm", scale=0.5)
        two = bl.TTest.independent(sd * NORMAL[::4], NORMAL, variances="equal")
        results = models, models.pairs("arm", h1=WIDE, variances="equal"), bl.bayes_factor(two, WIDE)
        assert [bool(cautions_of(each)) for each in results] == [sd == 4] * 3


def test_many_pairs_with_one_sd_are_seldom_said_to_differ_in_it():
    rng, arm = np.random.default_rng(5), np.repeat(list("abcdef"), 12)
    tables = (pd.DataFrame({"arm": arm, "y": rng.normal(size=72)}) for _ in range(100))
    every = (bl.anova(each, outcome="y", between="arm", scale=0.5, variances="equal") for each in tables)
    assert sum(bool(cautions_of(each.pairs("arm", h1=WIDE, variances="equal"))) for each in every) <= 6


def test_a_contrast_of_two_groups_gives_the_caution_that_their_t_test_gives():
    few = 1.6 * stats.zscore(NORMAL[::8], ddof=1)
    table = pd.DataFrame({"arm": ["a"] * 5 + ["b"] * 40, "y": [*few, *NORMAL]})
    contrast = bl.contrast(table, outcome="y", between="arm", weights={"a": 1, "b": -1}, variances="equal")
    test = bl.TTest.independent(few, NORMAL, variances="equal")
    assert cautions_of(bl.bayes_factor(contrast, WIDE)) == cautions_of(bl.bayes_factor(test, WIDE)) != ""


def test_an_interaction_gets_its_simple_effects_although_one_occasions_sds_differ_by_chance():
    arm, rng = np.repeat(["drug", "placebo"], [45, 15]), np.random.default_rng(6)
    scores = rng.normal(size=(60, 3)) + rng.normal(size=(60, 1)) + np.outer(arm == "drug", [0, 1, 2])
    long = pd.DataFrame(scores).assign(id=range(60), arm=arm).melt(["id", "arm"], var_name="time")
    models = bl.anova(long, outcome="value", between="arm", within="time", id="id", scale=0.5)
    assert [each.direction for each in findings_of(models)[1:4]] == [0, 1, 1]


def test_a_rare_outcome_in_three_groups_is_not_called_unrelated():
    rare = bl.contingency([[35, 4965], [13, 4987], [12, 4988]], fixed="rows")
    assert (
        rare.bf01 > 10 and cautions_of(rare) and "absence" not in rare.report() and "0.70%" in rare.report()
    )
    assert not cautions_of(bl.contingency([[20, 4980], [19, 4981], [21, 4979]], fixed="rows"))


@pytest.mark.parametrize(("trials", "is_pulled"), [(5000, False), (500_000, True)])
def test_a_very_rare_outcome_says_that_its_odds_ratio_is_pulled_in(trials, is_pulled):
    data = bl.TwoProportions(successes1=30, trials1=trials, successes2=5, trials2=trials)
    assert bool(cautions_of(bl.bayes_factor(data, bl.Normal(sd=1)))) == is_pulled


@pytest.mark.parametrize(("unit", "tau", "is_off"), [(1, 0.3, True), (1, 30, False), (1e-4, 0.3, True)])
def test_a_prior_for_the_spread_of_studies_in_other_units_is_said_to_be(unit, tau, is_off):
    studies = [bl.Estimate(mean=mean * unit, se=10 * unit) for mean in (80, -30, 60, -10, 45)]
    meta = bl.MetaAnalysis(studies, heterogeneity=bl.Normal(sd=tau).truncated(lower=0))
    assert ("τ" in cautions_of(meta.averaged_evidence(bl.Normal(sd=30 * unit)))) == is_off
    in_sds = bl.MetaAnalysis([bl.TTest(t=t, n1=50) for t in (2, 2.1)], heterogeneity=SPREAD)
    assert not cautions_of(in_sds.averaged_evidence(WIDE))


def test_a_long_family_counts_apart_the_tests_that_ran_against_the_prediction():
    tests = {f"outcome {t}": bl.TTest(t=t, n1=50, n2=50) for t in (2.5, -6, -5, -7, -4, -5.5, 0.01, 0.02)}
    family = bl.family_of_tests(tests, POSITIVE)
    assert sum(each.is_contrary for each in findings_of(family)) == 5
    assert "in four" in family.report() and "in two" in family.report()
    assert "outcome -7" in family.report() and "outcome -4" not in family.report()


def moderated(moderator):
    rng = np.random.default_rng(1)
    x, m = rng.normal(size=400), moderator(rng)
    table = pd.DataFrame({"x": x, "m": m, "y": x * (0.2 + 0.3 * m) + m + rng.normal(size=400)})
    return table, bl.regression(table, outcome="y", predictors=["x", "m", ("x", "m")], scale=0.354)


@pytest.mark.parametrize(
    "moderator", [lambda rng: rng.exponential(size=400) ** 2, lambda rng: 3.0 * rng.integers(2, size=400)]
)
def test_simple_slopes_are_told_and_drawn_at_values_that_people_have(moderator):
    table, models = moderated(moderator)
    x, m = table["x"], table["m"]
    fit = np.linalg.lstsq(np.column_stack([np.ones(400), x, m, x * m]), table["y"])[0]
    lines = [each.get_xydata() for each in bl.write_up(models).figures()[0].figure.axes[0].lines]
    places = m.min(), m.max() if m.nunique() == 2 else m.mean() + m.std()
    for at, line in zip(places, (each for each in lines if len(each) == 2), strict=True):
        assert np.polyfit(*line.T, 1) == approx([fit[1] + fit[3] * at, fit[0] + fit[2] * at])
        assert f"{fit[1] + fit[3] * at:.2f}, 95% CI" in models.report()


def test_the_slopes_of_a_square_are_those_of_its_curve():
    x = np.random.default_rng(1).normal(size=99)
    table = pd.DataFrame({"x": x, "y": x**2 + np.random.default_rng(2).normal(size=99)})
    report = bl.regression(table, outcome="y", predictors=["x", ("x", "x")], scale=0.354).report()
    slope = np.polyder(np.poly1d(np.polyfit(x, table["y"], 2)))
    assert all(f"{slope(x.mean() + side * x.std(ddof=1)):.2f}, 95% CI" in report for side in (-1, 1))


def regression_on(predictors, controls=(), **columns):
    return bl.regression(
        pd.DataFrame(columns), outcome="y", predictors=predictors, controls=controls, scale=0.354
    )


def test_simple_slopes_name_another_moderator_that_they_hold_fixed():
    rng, g = np.random.default_rng(0), np.repeat([1, 0], 150)
    x, w = rng.normal(size=300), rng.normal(size=300) + 3 * g
    y = x * (0.6 * w - g) + rng.normal(size=300)
    found = findings_of(regression_on(["x", "g", "w", ("x", "g"), ("x", "w")], x=x, g=g, w=w, y=y))
    details = {each.term: unmarked(each.detail) for each in found}
    assert "with w held" in details["x", "g"] and "with g held" in details["x", "w"]


def test_a_regression_on_groups_says_when_their_sds_or_slopes_differ():
    rng, g = np.random.default_rng(0), np.repeat(["patient", "control"], [20, 140])
    x, w, noise = rng.normal(size=(3, 160))
    for factor in (1, 4):
        assert bool(cautions_of(regression_on("g", g=g, y=noise * np.where(g == "patient", factor, 1)))) == (
            factor == 4
        )
    y = x * np.where(g == "patient", 1, -1) + noise
    assert all(cautions_of(regression_on("x", "g", x=x, g=each, y=y)) for each in (g, 1 + (g == "patient")))
    assert cautions_of(regression_on(["x", "g", "w", ("g", "w")], x=x, g=g, w=w, y=y).effect("x"))
    assert not cautions_of(regression_on(["x", "g", ("g", "x")], x=x, g=g, y=y))


def test_a_tie_is_said_to_be_over_and_above_only_what_both_sides_hold():
    rng = np.random.default_rng(14)
    a = rng.normal(size=200)
    models = regression_on(["a", "b"], a=a, b=a + 0.2 * rng.normal(size=200), y=a + rng.normal(size=200))
    (tie,), (held,) = map(findings_of, (models.effect("b"), models.compare(["a", "b"], ["a"])))
    assert (tie.verdict, tie.given, held.verdict, len(held.given)) == (0, (), -1, 1)


@pytest.mark.parametrize(
    ("h1", "h0"),
    [
        (WIDE.truncated(lower=0.1), WIDE.truncated(lower=-0.1, upper=0.1)),
        (bl.Normal(mean=0.35, sd=0.3), None),
        (bl.posterior(bl.TTest(t=2.1, n1=15, n2=15), WIDE), None),
    ],
)
def test_an_effect_opposite_to_the_prediction_is_said_to_be_whichever_hypothesis_wins(h1, h0):
    for t in (-6, 6):
        assert ("opposite" in bl.bayes_factor(bl.TTest(t=t, n1=200, n2=200), h1, h0).report()) == (t < 0)


def test_several_studies_or_tests_keep_each_ones_caution_under_its_name():
    wide, even = (bl.TTest.independent(sd * NORMAL[::4], NORMAL, variances="equal") for sd in (3, 1))
    pooled, meta = bl.bayes_factor([even, wide], WIDE), bl.MetaAnalysis([even, wide], heterogeneity=SPREAD)
    for result in (
        pooled,
        meta.averaged_evidence(WIDE),
        bl.family_of_tests({"Study 1": even, "Study 2": wide}, WIDE),
    ):
        assert "Study 2" in cautions_of(result) and "Study 1" not in cautions_of(result)


def test_simple_effects_carry_the_cautions_of_their_pairs():
    signs = [(a, b, c) for a in (1, -1) for b in (1, -1) for c in (1, -1)]
    cells = [(a, b, c, a * ((b > 0) + c / 2) + each) for a, b, c in signs for each in NORMAL]
    models = bl.anova(pd.DataFrame(cells, columns=[*"abcy"]), outcome="y", between=[*"abc"], scale=0.5)
    caution = cautions_of(models.pairs("a", by="b", h1=WIDE))
    assert caution and caution in models.effect(("a", "b")).report()
    repeated = mixed_ancova(1)[1]
    assert cautions_of(repeated) in cautions_of(repeated.pairs("time", h1=WIDE))


def test_changes_from_a_baseline_of_zero_still_get_simple_effects():
    rng, arm = np.random.default_rng(0), np.repeat(["drug", "placebo"], 30)
    scores = (rng.normal(size=(60, 3)) + np.outer(arm == "drug", [0, 1, 2])) * [0, 1, 1]
    long = pd.DataFrame(scores).assign(id=range(60), arm=arm).melt(["id", "arm"], var_name="time")
    models = bl.anova(
        long, outcome="value", between="arm", within="time", id="id", scale=0.5, sphericity="assumed"
    )
    assert any(each.direction for each in findings_of(models)[1:])


def test_a_verdict_that_rests_on_the_prior_over_models_gives_the_two_models_own():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.normal(size=(120, 6)), columns=list("abcdef"))
    table["y"] = 0.5 * table[list("abcde")].sum(axis=1) + rng.normal(size=120)
    models = bl.regression(table, outcome="y", predictors=list("abcdef"), scale=0.354)
    for name, is_given in (("f", True), ("a", False)):
        own = models.compare(list("abcdef"), against=[each for each in "abcdef" if each != name])
        (found,) = findings_of(models.effect(name))
        assert found.verdict == 1 and (bl.format_bf(max(own.bf10, own.bf01)) in str(found)) == is_given


@pytest.mark.parametrize("counts", [[[0, 15], [5, 9995]], [[9990, 10], [30, 0]]])
def test_an_estimate_that_the_prior_would_reverse_is_not_given(counts):
    result = bl.contingency(counts, fixed="rows")
    assert f"{result.odds_ratio().median:.2f}" not in result.report()
    plain = bl.contingency([[0, 15], [6, 9]], fixed="rows")
    assert f"{plain.odds_ratio().median:.2f}" in plain.report()


def test_a_regression_with_unequal_slopes_gives_each_groups_own():
    rng, sex = np.random.default_rng(3), np.repeat(["female", "male"], [150, 50])
    x, noise = rng.normal(size=(2, 200))
    table = pd.DataFrame({"x": x, "sex": sex, "y": np.where(sex == "male", -0.6, 0.7) * x + noise})
    cautions = cautions_of(bl.regression(table, outcome="y", predictors=["x", "sex"], scale=0.354))
    for name, own in table.groupby("sex"):
        assert f"{stats.linregress(own['x'], own['y']).slope:.2f} in the {name}" in cautions


def test_h0_winning_against_a_clear_f_test_claims_no_absence():
    clear, plain = (
        bl.regression_from_summary(n=400, predictors=10, r_squared=each, scale=0.354) for each in (0.06, 0.02)
    )
    assert clear.bf01 > 10 and ["absence" in each.report() for each in (clear, plain)] == [False, True]


def test_a_comparison_names_the_factor_that_it_ignores():
    cells = {
        ("drug", "old"): (0.5, 1),
        ("drug", "young"): (4.5, 8),
        ("none", "old"): (0, 8),
        ("none", "young"): (4, 1),
    }
    rows = [(*cell, mean + each) for cell, (mean, step) in cells.items() for each in NORMAL[::step]]
    table = pd.DataFrame(rows, columns=["arm", "cohort", "y"])
    models = bl.anova(table, outcome="y", between=["arm", "cohort"], scale=0.5, variances="equal")
    (found,) = findings_of(models.compare(["arm"]))
    assert found.direction == -1 and "cohort" in str(found)


def test_an_ancova_gives_no_direction_to_a_covariate_beside_its_square_and_refuses_one_times_a_group():
    rng, arm = np.random.default_rng(3), np.repeat(["drug", "placebo", "waiting"], 60)
    age = rng.normal(45, 12, 180)
    z = (age - 45) / 12
    table = pd.DataFrame({"arm": arm, "age": age, "square": age**2, "mixed": age * (arm == "placebo")})
    table["y"] = 0.5 * z * z + 0.5 * z + rng.normal(size=180)
    roles = {"outcome": "y", "between": "arm", "scale": 0.5, "covariate_scale": 0.354}
    _, *curve = findings_of(bl.anova(table, covariates=["age", "square"], **roles))
    assert [(each.verdict, each.direction) for each in curve] == [(1, 0)] * 2
    assert findings_of(bl.anova(table, covariates="age", **roles))[-1].direction == 1
    with pytest.raises(ValueError, match=r"'mixed'.*'age'.*'arm'"):
        bl.anova(table, covariates=["mixed", "age"], **roles)


def test_studies_that_agree_show_no_spread_although_h1_is_on_the_wrong_side():
    meta = bl.MetaAnalysis([bl.TTest(t=t, n1=200, n2=200) for t in (4, 4.1)], heterogeneity=SPREAD)
    free = meta.evidence_for_heterogeneity(WIDE)
    assert (
        free.bf01 > 1
        and f"BF01 = {free.bf01:.2f}" in meta.averaged_evidence(WIDE.truncated(upper=0)).report()
    )


def test_an_inconclusive_replication_says_if_it_ran_the_other_way():
    earlier = bl.posterior(bl.TTest(t=2.5, n1=40, n2=40), WIDE)
    reverse, same = (
        findings_of(bl.bayes_factor(bl.TTest(t=t, n1=100, n2=100), earlier))[0] for t in (-5, 1.5)
    )
    assert not reverse.verdict and not same.verdict
    assert "opposite" in str(reverse) and "opposite" not in str(same)


@pytest.mark.parametrize("crossover", [0, 1.5])
def test_a_crossover_of_two_categories_leads_a_regression_that_lacks_their_interaction(crossover):
    rows = [(a, b, crossover * (a == b) + each) for a in (0, 1) for b in (0, 1) for each in NORMAL]
    table = pd.DataFrame(rows, columns=["drug", "female", "y"])
    models = bl.regression(table, outcome="y", predictors=["drug", "female"], scale=0.354)
    assert cautions_of(models).count("F(1, 156)") == bool(crossover)
