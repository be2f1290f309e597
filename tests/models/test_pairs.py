"""Pairs, simple effects, and any other family of tests."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import bayeslab as bl
from bayeslab import plot

WIDE = bl.Cauchy(scale=0.707)
SCALES = {"scale": 0.5, "variances": "equal"}


@pytest.mark.parametrize(
    ("factor", "by"), [("a", []), ("a", ["p"]), ("p", []), ("p", ["b", "a"]), ("b", "a")]
)
def test_each_pair_is_the_contrast_with_other_cells_weighed_equally(study, factor, by):
    table = study(1, {"a": 3, "b": 2}, {"p": 3})
    design = {"outcome": "y", "between": ["a", "b"], "within": ["p"], "id": "id", "variances": "equal"}
    rows = bl.anova(table, **design, scale=0.5).pairs(factor, by=by, h1=WIDE, variances="equal")
    cells = table[["a", "b", "p"]].drop_duplicates()
    levels = cells[factor].nunique()
    assert len(rows) == levels * (levels - 1) / 2 * np.prod([cells[each].nunique() for each in by])
    for row in rows[:: 1 + len(rows) // 3]:
        here = cells[(cells[list(by)] == list(row.at)).all(axis=1)] if by else cells
        weights = {
            cell: sign
            for level, sign in zip(row.levels, (1, -1), strict=True)
            for cell in here[here[factor] == level].itertuples(index=False, name=None)
        }
        contrast = bl.contrast(table, **design, weights=weights)
        assert row.log_bf10 == approx(bl.bayes_factor(contrast, WIDE).log_bf10)
        assert row.result.data.value == approx(contrast.value / (len(weights) / 2))


@pytest.mark.parametrize(("levels", "odds"), [(2, 1), (3, 0.587401), (5, 0.319508)])
def test_the_prior_odds_depend_on_the_number_of_levels(study, levels, odds):
    rows = bl.anova(study(2, {"a": levels}), outcome="y", between="a", **SCALES).pairs(
        "a", h1=WIDE, variances="equal"
    )
    frame = pd.DataFrame(rows)
    assert frame["prior_odds"].tolist() == approx([odds] * len(rows), rel=2e-6)
    assert frame["posterior_odds"].tolist() == approx((frame["bf10"] * odds).tolist(), rel=2e-6)


def test_covariates_are_adjusted_for_as_least_squares_would(study):
    table = study(3, {"a": 3})
    table["u"] += 2 * (table["a"] == "a0")
    models = bl.anova(table, outcome="y", between="a", covariates="u", covariate_scale=0.354, **SCALES)
    data = models.pairs("a", h1=WIDE, variances="equal")[0].result.data
    x = np.column_stack([pd.get_dummies(table["a"]), table["u"]]).astype(float)
    fit, (squares,), *_ = np.linalg.lstsq(x, table["y"])
    weights, sd = np.array([1, -1, 0, 0]), np.sqrt(squares / (len(x) - 4))
    se = sd * np.sqrt(weights @ np.linalg.solve(x.T @ x, weights))
    assert (data.value, data.se, data.df, data.d) == approx(
        (weights @ fit, se, len(x) - 4, weights @ fit / sd)
    )


@pytest.mark.parametrize("h1", [WIDE.truncated(lower=0), bl.Normal(mean=0.4, sd=0.2), bl.Point(0.5)])
def test_a_prior_with_a_direction_needs_an_order(study, h1):
    models = bl.anova(study(4, {"a": 3}), outcome="y", between="a", **SCALES)
    with pytest.raises(bl.Refusal, match="order"):
        models.pairs("a", h1=h1)
    rows = models.pairs("a", h1=h1, order=["a2", "a0", "a1"], variances="equal")
    assert [row.levels for row in rows] == [("a2", "a0"), ("a2", "a1"), ("a0", "a1")]
    with pytest.raises(ValueError, match="each level"):
        models.pairs("a", h1=h1, order=["a2", "a0"])


def test_a_pair_keeps_the_check_on_sds():
    noise = np.random.default_rng(5).normal(size=(3, 40)) * [[1], [1], [6]]
    table = pd.DataFrame({"a": np.repeat(["x", "y", "z"], 40), "y": noise.ravel()})
    with pytest.raises(bl.Refusal, match="SD"):
        bl.anova(table, outcome="y", between="a", **SCALES).pairs("a", h1=WIDE)


def test_any_labelled_data_make_a_family():
    tests = {f"<b>{r}": bl.Correlation(r=r, n=80) for r in (0.5, 0.1, -0.3)}
    flat = bl.StretchedBeta(kappa=1)
    family = pickle.loads(pickle.dumps(bl.family_of_tests(tests, flat)))
    assert [row.bf10 for row in family] == [bl.bayes_factor(each, flat).bf10 for each in tests.values()]
    assert (1 + family[0].prior_odds) ** -3 == approx(0.5)
    assert "<b>0" not in family._repr_html_() and bl.format_bf(family[0].posterior_odds) in str(family)
    assert list(plot.family(family).lines[-1].get_xdata()) == approx(
        np.log([r.posterior_odds for r in family])
    )
    assert bl.family_of_tests(tests, flat, prior_odds=2)[1].posterior_odds == approx(2 * family[1].bf10)
    with pytest.raises(ValueError, match="another kind"):
        bl.family_of_tests(tests | {"t": bl.TTest(t=1, n1=9)}, flat)


def test_a_pair_at_the_ceiling_is_named():
    scores = pd.DataFrame({"id": range(12), "easy": 1.0, "easier": 1.0, "hard": np.linspace(0.3, 0.9, 12)})
    roles = {"outcome": "value", "within": "task", "id": "id", "sphericity": "not assumed"}
    models = bl.anova(scores.melt("id", var_name="task"), scale=0.5, **roles)
    with pytest.raises(ValueError, match="'easy' and 'easier'") as refusal:
        models.pairs("task", h1=bl.Cauchy(scale=0.707))
    assert "hard" not in str(refusal.value)


def test_pairs_within_one_of_two_groups_are_seldom_asked_about_equal_sds():
    rng, asked = np.random.default_rng(2), 0
    people = pd.DataFrame({"id": range(49), "arm": np.repeat(["therapy", "waiting"], [35, 14])})
    roles = {"between": "arm", "within": "time", "id": "id", "variances": "equal", "sphericity": "assumed"}
    for _ in range(60):
        wide = people.join(pd.DataFrame(rng.normal(size=(49, 3)), columns=["pre", "post", "later"]))
        models = bl.anova(wide.melt(["id", "arm"], var_name="time"), outcome="value", scale=0.5, **roles)
        try:
            models.pairs("time", by="arm", h1=bl.Cauchy(scale=0.707))
        except bl.Refusal:
            asked += 1
    assert asked <= 3
