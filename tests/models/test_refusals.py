"""Bad input is refused by name, and each mend leads to the right answer."""

from functools import partial

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from pytest import approx

import bayeslab as bl
from bayeslab.core import record as facts

anova = partial(bl.anova, outcome="y", scale=0.5, covariate_scale=0.354)
regression = partial(bl.regression, outcome="y", scale=0.354)


def refusal(call, table, match, **options):
    with pytest.raises(bl.Refusal, match=match) as caught:
        call(table, **options)
    return caught.value


def evidence(models):
    return approx([row.log_bf10 for row in models.table()], abs=0.002)


def groups(names, sizes, seed=0):
    levels = [name for name, size in zip(names, sizes, strict=True) for _ in range(size)]
    return pd.DataFrame({"g": levels, "y": np.random.default_rng(seed).normal(20, 3, len(levels)).round(1)})


def test_an_empty_cell_is_named(uneven):
    refusal(anova, uneven.iloc[:-5], "a = 'a2', b = 'b3'", between=["a", "b"])


def test_a_cell_may_hold_one_person_but_a_level_may_not(uneven):
    models = anova(uneven.iloc[:-4], between=["a", "b"])
    assert models.means()[-1][1:4] == (1, 8, None) and "nan" not in models.report()
    table = groups(["red", "green", "blue"], [8, 8, 1])
    (mend,) = refusal(anova, table, "'blue' has only one score", between="g").mends
    assert anova(table, between="g", **mend.options).n == 16


@pytest.mark.parametrize(
    ("levels", "mark"),
    [
        (["a", "b"], "NA"),
        (["a", "b"], "Prefer not to say"),
        (["a", "b"], -99),
        ([1, 2], 99),
        ([1, 2, 3], 9),
        ([1, 2], -1),
    ],
)
def test_a_mark_among_the_levels_is_refused_until_it_is_declared(levels, mark):
    table = groups([*levels, mark], [8] * len(levels) + [3])
    missing, real = refusal(anova, table, str(mark), between="g").mends
    without = anova(table, between="g", **missing.options)
    assert [row.log_bf10 for row in without.table()] == evidence(anova(table.iloc[:-3], between="g"))
    assert without.record[-1] == facts.Incomplete(3, "participant", (("g", 3),))
    assert len(anova(table, between="g", **real.options).means()) == len(levels) + 1


@pytest.mark.parametrize(
    "levels",
    [
        [-1, 1],
        [-1, 0, 1],
        [3, 6, 9],
        [33, 66, 99],
        ["CS+", "CS-"],
        ["none", "some"],
        ["drug a", "drug b"],
        ["1-2", "12"],
        ["congruent", "incongruent"],
        ["female", "male"],
        ["t1", "t10"],
        ["low", "low dose"],
        ["1.1", "1.10"],
    ],
)
def test_honest_levels_pass(levels):
    table = groups(levels, [20] + [6] * (len(levels) - 1))
    assert anova(table, between="g", variances="equal").between[0].levels == tuple(map(str, levels))


def test_a_code_in_a_factor_leaves_the_same_score_alone():
    table = groups([1, 2, 99], [8, 8, 2]).assign(y=np.arange(90, 108))
    missing, _ = refusal(anova, table, "99", between="g").mends
    assert (
        anova(table, between="g", **missing.options).n == anova(table, between="g", missing={"g": 99}).n == 16
    )


@pytest.mark.parametrize(
    ("right", "other"), [("Control", " control."), ("non-smoker", "Non smoker"), ("1", "01"), (1, "1.0")]
)
def test_spellings_of_one_level_are_one_group(right, other):
    models = anova(groups([right, other, "x"], [6, 2, 8]), between="g")
    assert [(mean.cell, mean.n) for mean in models.means()] == [(str(right), 8), ("x", 8)]


@pytest.mark.parametrize(
    ("right", "slip"),
    [("control", "contrl"), ("control", "cotnrol"), ("female", "F"), ("placebo", "placebos")],
)
def test_a_likely_misspelling_is_asked_about(right, slip):
    table = groups([right, slip, "other"], [6, 2, 8])
    same, different = refusal(anova, table, slip, between="g").mends
    assert [(mean.cell, mean.n) for mean in anova(table, between="g", **same.options).means()] == [
        (right, 8),
        ("other", 8),
    ]
    assert len(anova(table, between="g", **different.options).means()) == 3


def test_capitals_can_be_said_to_matter():
    assert len(anova(groups(["AA", "Aa", "aa"], [6] * 3), between="g", real=["AA", "Aa", "aa"]).means()) == 3


def test_codes_are_categories():
    table = pd.DataFrame({"g": np.repeat([1, 2, 3], 4), "y": [4, 6, 5, 7, 10, 12, 9, 11, 5, 7, 4, 6]})
    assert anova(table, between="g").compare("g").bf10 == approx(54.135, abs=0.001)


@pytest.mark.parametrize("drop_row", [False, True])
def test_a_missing_repeated_score_leaves_the_person_out(drop_row):
    scores = [10, 12, 15, 14, 15, 19, 9, 12, 12, 16, 16, 20, 12, 15, 16, 11, None, 13]
    table = pd.DataFrame({"id": np.repeat(range(6), 3), "time": [1, 2, 3] * 6, "y": scores})
    result = anova(table.dropna() if drop_row else table, within="time", id="id").compare("time")
    assert result.bf10 == approx(42.83, rel=0.002)
    assert "excluded one participant" in result.report()
    assert result.record[-1] == facts.Incomplete(1, "participant", (("y", 1),))


@pytest.mark.parametrize(("column", "value"), [("y", -99), ("y", 5150), ("u", 999)])
def test_codes_and_impossible_scores_are_refused(study, column, value):
    table = study(1, {"a": 2})
    table.loc[7, column] = value
    for call in (partial(anova, between="a", covariates="u"), partial(regression, predictors=["a", "u"])):
        missing, _ = refusal(call, table, f"'{column}' holds {value}").mends
        assert [row.log_bf10 for row in call(table, **missing.options).table()] == evidence(
            call(table.drop(7))
        )


def test_trials_are_not_people(study):
    trials = study(2, {"a": 2}, {"p": 2, "trial": 5}, people=20).drop(columns="trial")
    for design in ({"between": "a"}, {"between": "a", "within": "p", "id": "id"}):
        mend = refusal(anova, trials, "more than one row", **design).mends[0]
        assert anova(getattr(bl, mend.call)(trials, **mend.options), **design).n == 20
    refusal(regression, trials, "more than one row", predictors="u")
    answers = trials.assign(y=trials["y"] > trials["y"].median())
    refusal(bl.contingency_from_table, answers, "each person once", outcome="y", group="a")


def test_a_factor_on_the_wrong_side_is_moved(study):
    table, design = study(3, {"a": 2}, {"p": 2}), {"between": ["a"], "within": ["p"], "id": "id"}
    for wrong in ({"between": ["a", "p"]}, {"within": ["a", "p"]}):
        mend = refusal(anova, table, "was given as", id="id", **wrong).mends[0]
        assert [row.log_bf10 for row in anova(table, id="id", **mend.options).table()] == evidence(
            anova(table, **design)
        )
    assert refusal(anova, table, "id", within="p").mends[0].options == {"id": "id"}
    restarted = table.assign(id=table.groupby(["a", "p"]).cumcount())
    mend = refusal(anova, restarted, "was given as between", **design).mends[1]
    assert [row.log_bf10 for row in anova(restarted, **design, **mend.options).table()] == evidence(
        anova(table, **design)
    )


def test_a_stray_repeated_level_does_not_cost_most_of_the_people(study):
    table, design = study(4, {}, {"p": 3}), {"within": "p", "id": "id"}
    table = table[(table["p"] != "p2") | (table["id"] < 5)]
    mends = refusal(anova, table, "'p2' has 5 rows", **design).mends
    assert [anova(table, **design, **mend.options).n for mend in mends] == [36, 5]


def test_labelled_codes_are_not_taken_for_amounts(tmp_path):
    table = groups([1, 2, 3, 4, 5], [6] * 5).rename(columns={"g": "status"})
    labels = dict(enumerate(["single", "married", "divorced", "widowed", "cohabiting"], 1))
    pyreadstat.write_sav(table, tmp_path / "people.sav", variable_value_labels={"status": labels})
    read = bl.read_table(tmp_path / "people.sav", quiet=True)
    factor, amounts = refusal(regression, read, "categories", predictors="status").mends
    assert bl.anova(read, **factor.options).between[0].levels == tuple(labels.values())
    assert regression(read, predictors="status", **amounts.options).n == 30


def test_a_covariate_has_one_value_a_person(study):
    table, design = study(4, {}, {"p": 2}), {"within": "p", "id": "id", "covariates": "u"}
    once = table.assign(u=table["u"].where(table["p"] == "p0"))
    assert anova(once, **design).table() == anova(table, **design).table()
    table.loc[5, "u"] += 1
    with pytest.raises(ValueError, match=r"'u' varies within a person.*'2'"):
        anova(table, **design)


def test_redundant_and_constant_predictors_are_named():
    table = pd.DataFrame(
        {"y": [4, 3, 7, 6, 10, 7, 13, 12], "x1": range(1, 9), "x2": [3, 1, 4, 2, 6, 3, 7, 5]}
    )
    table = table.assign(
        total=table["x1"] + table["x2"], other=[2, 7, 1, 8, 2, 8, 1, 8], flat=0.3, copy=2 * table["y"]
    )
    with pytest.raises(ValueError, match=r"^'x1', 'x2' and 'total' are redundant"):
        regression(table, predictors=["x1", "x2", "other", "total"])
    for pair in (["x1", "x2"], ["x2", "total"]):
        assert regression(table, predictors=pair, scale=2**0.5 / 4).compare(pair).bf10 == approx(
            320.999, abs=0.001
        )
    for predictors, cause in (
        (["x1", "flat"], "'flat' is the same"),
        (["copy"], "exactly"),
        (["x1", "x1"], "twice"),
    ):
        with pytest.raises(ValueError, match=cause):
            regression(table, predictors=predictors)
    with pytest.raises(ValueError, match="too few people"):
        regression(table.iloc[:4], predictors=["x1", "x2", "other"])


def test_a_covariate_that_repeats_a_factor_is_redundant(study):
    table = study(5, {"a": 2})
    with pytest.raises(ValueError, match="'a' and 'u' are redundant"):
        anova(table.assign(u=(table["a"] == "a1") * 1.0), between="a", covariates="u")


def test_scores_without_variation_are_refused(study):
    table, design = study(6, {}, {"p": 2}), {"within": "p", "id": "id"}
    same_effect, ranks = table["u"] + (table["p"] == "p1"), table.groupby("id")["y"].rank()
    for y, cause in (3.5, "same value"), (same_effect, "same effect of p"), (ranks, "same mean"):
        with pytest.raises(ValueError, match=cause):
            anova(table.assign(y=y), **design)


def test_many_categories_are_sent_to_anova(study):
    table = study(7, {"a": 3})
    (mend,) = refusal(regression, table, "3 categories", predictors=["u", "a"]).mends
    assert getattr(bl, mend.call)(table, **mend.options).terms == (("u",), ("a",))
    coded = table.assign(group=table["a"].str[1].astype(int))
    _, amounts = refusal(regression, coded, "codes 0, 1 and 2", predictors="group").mends
    assert regression(coded, predictors="group", **amounts.options).n == 36


def test_a_product_needs_its_parts(study):
    (mend,) = refusal(regression, study(8, {"a": 2}), "lack 'a'", predictors=["u", ("u", "a")]).mends
    assert mend.options == {"predictors": ["a"]}


def test_every_model_is_fitted_to_the_same_rows(study):
    table = study(9, {"a": 2})
    table.loc[:2, "u"], table.loc[5, "a"] = np.nan, None
    models = regression(table, predictors=["a", "u"])
    assert models.compare("a").bf10 == approx(regression(table.dropna(), predictors="a").compare("a").bf10)
    assert "excluded four participants" in models.report()
    assert models.record[-1] == facts.Incomplete(4, "participant", (("a", 1), ("u", 3)))


def test_unequal_groups_with_unequal_sds_are_refused():
    table = groups("abc", [12, 30, 60])
    table.loc[:11, "y"] = 60 + 4 * (table["y"] - 20)
    table.loc[12:, "y"] += 40
    (mend,) = refusal(anova, table, r"g = 'a' \(n = 12\)", between="g").mends
    assert anova(table, between="g", **mend.options).n == 102
    assert anova(table.groupby("g").head(12), between="g").n == 36


def test_a_scale_has_no_default(uneven):
    (mend,) = refusal(bl.anova, uneven, "no default", outcome="y", between="a").mends
    assert mend.options == {"scale": 0.5}


def test_terms_that_are_unknown_or_ambiguous_are_refused(uneven):
    models = anova(uneven, between=["a", "b"])
    with pytest.raises(ValueError, match=r"no term 'c'.*\('a', 'b'\)"):
        models.compare(["c"])
    with pytest.raises(TypeError, match="square brackets"):
        models.compare(("a", "b"))
    assert "without a and b" in str(models.compare([("a", "b")]))


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[0.4, 0.6], [0.5, 0.5]], "whole number"),
        ([[4, -1], [2, 3]], "at least 0"),
        ([[4, np.nan], [2, 3]], "missing"),
        ([[4, None], [2, 3]], "must all be numbers"),
        ([[4, 1], [2]], "equal length"),
        ([4, 1], "a table"),
        ([[4, 0], [2, 0]], "at least 2 columns"),
        ([[4, 1, 5], [2, 3, 5], [6, 4, 10]], "totals"),
    ],
)
def test_bad_counts(counts, cause):
    with pytest.raises(ValueError, match=cause):
        bl.contingency(counts, fixed="rows")


def test_a_column_of_zeros_changes_nothing_and_is_mentioned():
    for fixed, bf10 in ("rows", 41.3488), ("total", 72.0831):
        result = bl.contingency([[9, 0, 0, 3], [2, 5, 0, 6]], fixed=fixed)
        assert result.bf10 == approx(bf10, abs=1e-4) and "column 3" in result.notes[0]


def test_a_row_for_each_cell_is_not_four_people():
    table = pd.DataFrame(
        {"arm": ["new", "new", "old", "old"], "well": ["yes", "no"] * 2, "n": [26, 45, 10, 51]}
    )
    mend, _ = refusal(bl.contingency_from_table, table, "cells", outcome="well", group="arm").mends
    result = bl.contingency_from_table(table, outcome="well", group="arm", **mend.options)
    assert result.counts.tolist() == [[26, 45], [10, 51]]


def test_a_huge_effect_is_no_slip_but_a_group_in_another_unit_is():
    table = groups(["a", "b", "c"], [8, 8, 8]).assign(y=lambda table: table["y"] - 20)
    in_last = table["g"] == "c"
    assert anova(table.assign(y=table["y"] + 5000 * in_last), between="g").effect("g").log_bf10 > 50
    refusal(anova, table.assign(y=(table["y"] + 20) * np.where(in_last, 1000, 1)), "8 cells", between="g")


def test_two_levels_alone_are_never_taken_for_one():
    assert anova(groups(["typical", "atypical"], [30, 6]), between="g", variances="equal").n == 36


def test_a_code_that_was_struck_twice_can_be_joined_to_its_level():
    table = groups([1, 2, 22, 3], [9, 8, 2, 9])
    same, _ = refusal(anova, table, "22", between="g").mends
    mended = anova(table, between="g", **same.options)
    assert [row.log_bf10 for row in mended.table()] == evidence(
        anova(table.replace({"g": {22: 2}}), between="g")
    )


@pytest.mark.parametrize("name", ["Freq", "Anzahl"])
def test_counts_that_a_third_factor_splits_are_not_taken_for_people(name):
    cells = pd.MultiIndex.from_product(
        [["f", "m"], ["new", "old"], ["yes", "no"]], names=["sex", "arm", "well"]
    )
    table = cells.to_frame(index=False).assign(**{name: [30, 10, 12, 25, 14, 7, 9, 40]})
    test = partial(bl.contingency_from_table, outcome="well", group="arm")
    counted = test(table, **refusal(test, table, name).mends[0].options)
    assert counted.counts.tolist() == [[44, 17], [21, 65]]


def test_totals_in_one_margin_are_refused_but_proportional_rows_are_not():
    for counts in ([[26, 45, 71], [10, 51, 61]], [[26, 45], [10, 51], [36, 96]]):
        with pytest.raises(ValueError, match="totals"):
            bl.contingency(counts, fixed="rows")
    assert bl.contingency([[10, 20], [20, 40], [30, 60]], fixed="rows").bf10 < 1


@pytest.mark.parametrize(
    "made", [lambda x, w: x * w, lambda x, w: x**2, lambda x, w: ((x - 5) * (w - 4.9)).round(2)]
)
def test_a_product_that_was_computed_beforehand_is_refused_unless_it_is_only_controlled_for(made):
    x, w, other, y = np.random.default_rng(2).normal(5, size=(4, 150))
    table = pd.DataFrame({"x": x, "w": w, "both": made(x, w), "other": other, "y": y})
    with pytest.raises(ValueError, match=r"'both' is the product.*\('x', '[wx]'\)"):
        bl.regression(table, outcome="y", predictors=["x", "w", "both"], scale=0.354)
    assert (
        bl.regression(table, outcome="y", predictors="other", controls=["x", "w", "both"], scale=0.354).count
        == 2
    )


def test_dummy_variables_and_close_correlates_are_no_products():
    rng = np.random.default_rng(3)
    table = pd.get_dummies(rng.integers(4, size=60), prefix="site", dtype=int).iloc[:, 1:]
    table = table.assign(x=rng.lognormal(size=60), near=lambda each: each["x"] + rng.normal(0, 0.01, 60))
    table = table.assign(abroad=table["site_1"] + table["site_2"] * (table["x"] > 1), y=rng.normal(size=60))
    assert len(bl.regression(table, outcome="y", predictors=list(table)[:-1], scale=0.354).terms) == 6
