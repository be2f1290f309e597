"""The checks on raw scores, through the tests that use them."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import bayeslab as bl
from bayeslab.core import record as facts
from bayeslab.core.samples.suspects import suspect_values

RATINGS = [1, 2, 3, 4, 5, 6, 7] * 3
SCORES = [3.1, 4.7, 5.2, 2.8, 4.4, 6.0, 3.9, 5.5]


@pytest.mark.parametrize(
    ("scores", "codes"),
    [
        (SCORES, [-99]),
        (SCORES, [-999, 99, 999]),
        (SCORES, [77, 88, 99.9]),
        ([3, 4], [-99]),
        ([3, 4], [999]),
        ([-1.2, 0.4, 2.2, -0.7, 1.1], [-99]),
        (RATINGS, [-9, -1, 9]),
        ([1, 2, 3, 4, 5] * 2, [9]),
        ([0, 1, 2, 3, 4] * 2, [9, 9]),
        ([1, 1, 1, 0] * 5, [-1]),
        (range(18, 66), [99]),
        (range(310, 600, 10), [999]),
        (range(400, 700, 10), [99]),
        (range(200, 2000, 100), [-99, 9999]),
    ],
)
def test_codes_are_noticed(scores, codes):
    assert suspect_values(np.array([*scores, *codes, np.nan])) == sorted(set(codes))


@pytest.mark.parametrize(
    "scores",
    [
        [100, 100, 100, 100, 99, 98, 97],
        [100, 102, 104, 101, 88],
        [90, 91, 92, 90, 99],
        [55, 60, 58, 62, 66, 77, 88, 99],
        [97, 98, 99],
        [*range(0, 91, 5), 99],
        [*range(400, 950, 25), 999],
        [*RATINGS, 8, 9],
        [*[0, 1, 2, 3, 5] * 5, 9],
        [*[0, 1, 2, 3] * 5, -1],
        [-120, 40, 85, -30, -99],
        [*[0, 0, 0, 1] * 5, -1],
        [*[1, 3, 5, 7] * 6, 9],
    ],
)
def test_real_scores_are_left_alone(scores):
    assert suspect_values(np.array(scores, dtype=float)) == []


def test_ordinary_samples_are_seldom_questioned():
    rng = np.random.default_rng(1)
    draws = [
        lambda n: rng.normal(100, 15, n),
        lambda n: rng.normal(65, 15, n).clip(0, 100),
        lambda n: rng.lognormal(6.3, 0.3, n),
        lambda n: rng.normal(0, 40, n),
        lambda n: rng.poisson(3, n),
    ]
    for draw in draws:
        questioned = [
            bool(suspect_values(draw(n).round().astype(float), slips=False)) for n in (8, 20, 60) * 200
        ]
        assert np.mean(questioned) < 0.01


def test_a_code_must_be_declared_one_way_or_the_other():
    scores = [*SCORES, -99]
    with pytest.raises(ValueError, match=r"position 9.*missing=\[-99\].*real=\[-99\]"):
        bl.TTest.one_sample(scores)
    assert bl.TTest.one_sample(scores, missing=-99).n1 == 8
    assert bl.TTest.one_sample(scores, real=[-99]).n1 == 9
    with pytest.raises(ValueError, match="missing answer"):
        bl.Correlation.from_data(range(9), scores)


@pytest.mark.parametrize(
    "sample",
    [
        [1, None, 2, 4],
        [1, " ", 2, 4],
        [1, "Refused", 2, 4],
        (Decimal(1), float("nan"), 2, 4),
        np.ma.array([1, 50, 2, 4], mask=[0, 1, 0, 0]),
        pd.Series([1, None, 2, 4], dtype="Int64"),
    ],
)
def test_missing_values_are_left_out_and_counted(sample):
    test = bl.TTest.one_sample(sample, missing=["refused"])
    assert test.scores[0].tolist() == [1, 2, 4]
    assert test.record[-1] == facts.Incomplete(1, "score")


def test_the_callers_array_is_not_changed():
    scores = np.array([*SCORES, -99])
    bl.TTest.one_sample(scores, missing=[-99])
    assert scores[-1] == -99


@pytest.mark.parametrize(
    ("sample", "message"),
    [
        ([1, "often", 3], r"'often' \(position 2\)"),
        (pd.Series(["1", "often", "3"], name="q1"), r"'q1'.* 1 cell: 'often' \(index 1\)"),
        ([1, *["x"] * 20], "20 cells.*12 more"),
        (["1", "2"], "stored as text"),
        (["prime", "control"], "grouping column"),
        (np.array([True, False]), "True and False"),
        ("anxiety", r'table\["anxiety"\]'),
        (pd.DataFrame({"a": [1, 2]}), "one list or column"),
        (pd.Series(pd.to_datetime(["2024-01-01"])), "dates"),
        ([1, np.inf], r"infinite value \(position 2\)"),
    ],
)
def test_what_is_not_scores(sample, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bl.TTest.one_sample(sample)


@pytest.mark.parametrize("test", [bl.TTest.independent, bl.TTest.paired])
@pytest.mark.parametrize(
    ("name", "codes"), [("x", [0, 1]), ("x", [1, 2, 3]), ("Condition", [10, 20, 30, 40])]
)
def test_a_grouping_column_is_not_a_sample(test, name, codes):
    table = pd.DataFrame({"score": SCORES, name: np.resize(codes, 8)})
    with pytest.raises(ValueError, match=r"grouping column.*ttest_from_table"):
        test(table["score"], table[name])
    assert test(table["score"], table[name], real=codes).n1 == 8


def test_low_ratings_and_point_biserial_correlations_are_accepted():
    assert bl.TTest.independent([1, 2, 1, 1, 2, 1], [2, 3, 5, 4, 1, 3]).df == 10
    assert bl.Correlation.from_data([0, 1] * 4, SCORES).n == 8


def test_pairs_must_line_up():
    column = pd.Series(SCORES)
    with pytest.raises(ValueError, match="equal length"):
        bl.TTest.paired(SCORES, SCORES[1:])
    with pytest.raises(ValueError, match="different rows"):
        bl.TTest.paired(column[:4], column[4:])


TIMES = [512, 498, 730, 470, 905, 520, 388, 615, 1201, 525, 450, 662]


@pytest.mark.parametrize(
    ("first", "second", "wrong"),
    [
        ([*TIMES, -1], TIMES, [-1]),
        ([*TIMES, -2, -2], TIMES, [-2]),
        ([*TIMES, 0], TIMES, [0]),
        ([*TIMES, 0.512], TIMES, [0.512]),
        ([*TIMES, -612], TIMES, [-612]),
        ([*RATINGS, 55], RATINGS, [55]),
        ([*RATINGS, 11, 34], RATINGS, [11, 34]),
        ([1.1, 1.3, 1234, 1.25], [0.9, 1.2, 1098, 1.4], [1234]),
        ([9999] * 8, SCORES, [9999]),
        ([55] * 8, SCORES, [55]),
        ([each * 1000 for each in SCORES], SCORES, [2800, 3100, 3900, 4400, 4700, 5200, 5500, 6000]),
        ([*range(40, 96, 2), *[99] * 6], [*range(51, 101, 2)], [99]),
    ],
)
def test_impossible_scores_are_named_with_both_mends(first, second, wrong):
    with pytest.raises(bl.Refusal) as refusal:
        bl.TTest.independent(first, second, variances="equal")
    # To drop a whole group is not the first offer.
    order = -1 if set(first) <= set(wrong) else 1
    assert [mend.options for mend in refusal.value.mends][::order] == [{"missing": wrong}, {"real": wrong}]
    assert bl.TTest.independent(first, second, variances="equal", real=[*wrong, 1098]).n1 == len(first)


def test_a_huge_effect_and_a_wider_group_are_not_slips():
    rng = np.random.default_rng(1)
    assert bl.TTest.independent(rng.normal(50, 2, 6), rng.normal(10, 2, 60), variances="equal").t > 30
    for _ in range(50):
        assert bl.TTest.independent(rng.normal(0, 3, 15), rng.normal(0, 1, 60), variances="equal").n1 == 15


@pytest.mark.parametrize(
    ("scores", "code"),
    [([96, 112, 85, 104, 121, 99, 78, 108, 93, 101, 115, 90], 0), ([0, 1, 1, 0, 1] * 5, 9)],
    ids=["0 among IQs", "9 among 0 and 1"],
)
def test_a_lone_small_code_is_refused_where_no_score_comes_near_it(scores, code):
    with pytest.raises(bl.Refusal) as caught:
        bl.TTest.one_sample([*scores, code])
    assert caught.value.mends[0].options == {"missing": [code]}


@pytest.mark.parametrize("seed", range(20))
def test_any_scores_are_judged_whatever_their_order_and_only_their_own_values_are_named(seed):
    rng = np.random.default_rng(seed)
    odd = [0, 1, -1, 9, 99, -999, 0.5, 1e-12, 1e15, -3e80, 1e-80, 123456.789, np.nan]
    for _ in range(40):
        scores = np.append(
            rng.choice(odd, rng.integers(6)), rng.choice(odd) * rng.poisson(2, rng.integers(12))
        )
        found = suspect_values(scores)
        assert found == suspect_values(rng.permutation(scores)) and set(found) <= set(scores)


@pytest.mark.parametrize("unit", [1e-200, 1e-13, 1e-6, 1e12, 1e200])
def test_measurements_in_any_unit_are_seldom_questioned(unit):
    rng = np.random.default_rng(1)
    samples = [unit * rng.normal(mean, 1, n) for mean in (0.3, 1, 5) for n in (6, 20, 100) for _ in range(20)]
    assert np.mean([bool(suspect_values(each)) for each in samples]) <= 0.02
