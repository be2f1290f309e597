"""Files in which going on without a question would give another number, or a false report."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import bayeslab as bl

Y, G = np.random.default_rng(0).normal(50, 10, 60).round(1), ["a", "b"] * 30
AGREEMENT = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"]


@pytest.fixture
def saved(read):
    return lambda **columns: read(pd.DataFrame(columns).to_csv(index=False), quiet=True)


def compare(table):
    return bl.ttest_from_table(table, outcome="y", group="g", levels=("a", "b"))


def mends_of(call, *given, **options):
    with pytest.raises(bl.Refusal) as refusal:
        call(*given, **options)
    return refusal.value.mends


@pytest.mark.parametrize("test", [bl.TTest.paired, bl.Correlation.from_data])
def test_two_files_are_paired_by_their_rows_only_if_their_ids_agree(test, saved):
    before = saved(pid=range(60), y=Y)
    assert test(saved(pid=range(60), y=Y[::-1])["y"], before["y"]).scores[0].size == 60
    with pytest.raises(ValueError, match="different order"):
        test(saved(pid=range(59, -1, -1), y=Y[::-1])["y"], before["y"])


def test_a_timeout_among_right_and_wrong_answers_is_not_averaged(saved):
    table = saved(pid=np.repeat(range(6), 10), acc=([1] * 8 + [0, -1]) * 6)
    first = mends_of(bl.per_person, table, id="pid", outcome="acc")[0]
    assert bl.per_person(table, id="pid", outcome="acc", **first.options)["acc"].mean() == approx(8 / 9)


def test_a_dash_beside_a_plus_and_a_zero_is_not_read_as_missing(saved):
    assert saved(valence=["+", "-", "0"] * 20, y=Y)["valence"].count() == 60


def test_a_number_that_is_one_values_code_and_anothers_label_is_asked_about(spss_file):
    labels = {"dose": {1: "0", 2: "1", 3: "2"}}
    table = bl.read_table(spss_file({"dose": [1, 2, 3] * 4}, variable_value_labels=labels))
    for rule, left in (("dose != 1", [{"0", "2"}, {"1", "2"}]), ("dose > 1", [{"2"}, {"1", "2"}])):
        assert [
            set(bl.keep_rows(table, **each.options)["dose"]) for each in mends_of(bl.keep_rows, table, rule)
        ] == left


def test_declared_people_stay_people_when_columns_become_rows(saved):
    table = bl.identify(saved(who=range(30), pre=Y[:30], post=Y[30:]), "who")
    long = bl.to_long(table, {"pre": "a", "post": "b"}, factors=["g"], outcome="y")
    assert mends_of(compare, long)[0].options == {"id": "who"}


def test_several_answers_in_a_cell_do_not_turn_thousands_into_decimals(saved):
    assert (
        mends_of(saved, race=["1,2", "1", "2,3", "2"], rt=["1,250", "850", "1,025", "990"])[0].call
        == "read_table"
    )


@pytest.mark.parametrize(("rule", "kept"), [("day != '2026-03-01'", 40), ("day in ('2026-03-02')", 20)])
def test_a_day_holds_all_its_times_under_every_sign(rule, kept, saved):
    assert (
        len(bl.keep_rows(saved(day=[f"2026-03-0{day} 09:00:00" for day in (1, 2, 3)] * 20, y=Y), rule))
        == kept
    )


def test_what_is_left_out_of_counts_is_counted_in_people(saved):
    table = saved(g=list("aabbac"), o=["y", "n", "y", "n", None, "y"], n=[30, 10, 15, 25, 17, 9])
    table = bl.keep_rows(table, "g != 'c'")
    cells, people = bl.contingency_from_table(table, outcome="o", group="g", counts="n").record
    assert cells.are_cells and people.count == 17
    assert bl.binomial_from_table(table, outcome="o", success="y", counts="n").record[-1].count == 17


def test_percentages_are_not_offered_as_counts(saved):
    table = saved(g=list("aabb"), o=list("ynyn"), share=["75%", "25%", "40%", "60%"])
    assert not any(
        "counts" in each.options
        for each in mends_of(bl.contingency_from_table, table, outcome="o", group="g")
    )


@pytest.mark.parametrize("label", ["Does not apply to me", "Not sure", "Can't choose"])
def test_a_last_label_that_is_no_answer_is_not_the_top_of_the_scale(label, spss_file):
    labels = {"y": dict(enumerate([*AGREEMENT, label], 1))}
    file = spss_file({"g": G, "y": [1, 2, 3, 4, 5, 6, 4, 3, 2, 4] * 6}, variable_value_labels=labels)
    assert "missing" in mends_of(compare, bl.read_table(file))[0].options


def test_a_first_answer_beside_a_gap_in_the_codes_is_not_dropped_first(spss_file):
    labels = {"y": dict(zip((1, 4, 5, 6, 7), AGREEMENT, strict=True))}
    file = spss_file({"g": G, "y": [1, 4, 5, 6, 7, 5, 6, 4, 6, 7] * 6}, variable_value_labels=labels)
    assert mends_of(compare, bl.read_table(file))[0].call == "recode"


def test_z_scores_by_person_do_not_merge_people_who_share_a_number(saved):
    groups = np.repeat(["old", "young"], 30)
    table = saved(pid=np.tile(np.repeat(range(3), 10), 2), group=groups, rt=10 * Y + 300 * (groups == "old"))
    for each in (table, bl.identify(table, "pid")):
        score = partial(bl.compute_column, each, "z", "rt", by="pid", name="z")
        afresh, same = (score(**mend.options).groupby("group")["z"].mean() for mend in mends_of(score))
        assert afresh.tolist() == approx([0, 0]) and same["old"] > 0.5


def test_numbers_in_different_units_are_asked_about(saved):
    table = saved(x=["1.5 h", "5 min", "2 h", "3 min"], age=["25 years", "31 yrs", "19", "40y"])
    assert bl.compute_column(table, "number", "age", name="n")["n"].tolist() == [25, 31, 19, 40]
    (mend,) = mends_of(bl.compute_column, table, "number", "x", name="n")
    assert bl.compute_column(table, "number", "x", name="n", **mend.options)["n"].tolist() == [1.5, 5, 2, 3]


def test_a_value_given_only_at_baseline_first_asks_whose_the_rows_are(saved):
    def at_baseline(values):
        return [cell for value in values for cell in (value, None, None)]

    ages, groups = [16, 17, *range(20, 38)], ["a", None, *["a", "b"] * 9]
    table = saved(record_id=np.repeat(range(20), 3), y=Y, age=at_baseline(ages), g=at_baseline(groups))
    for first in (mends_of(bl.keep_rows, table, "age >= 18")[0], mends_of(compare, table)[0]):
        assert (first.call, first.options) == ("identify", {"id": "record_id"})
    test = compare(bl.per_person(bl.identify(table, "record_id"), id="record_id", outcome="y"))
    assert (test.n1, test.n2) == (10, 9)


def test_no_address_or_id_reaches_a_report(saved):
    table = bl.identify(
        saved(pid=range(1001, 1061), ip=[f"192.0.2.{each}" for each in range(60)], g=G, y=Y), "pid"
    )
    marked = bl.compute_column(table, "match", "pid", 1017, name="bad")
    for rule in ("ip != '192.0.2.3'", "bad == 0", "pid >= 1004"):
        report = bl.bayes_factor(compare(bl.keep_rows(marked, rule)), bl.Cauchy(scale=0.707)).report()
        assert not any(each in report for each in ("192.0", "1017", "1004", "1,017"))


def test_a_large_file_of_another_program_shows_a_bar(spss_file, capsys):
    for rows, has_bar in ((100, False), (150_000, True)):
        bl.read_table(spss_file({"x": np.random.default_rng(1).normal(size=rows)}))
        assert bool(capsys.readouterr().err) == has_bar


@pytest.mark.parametrize("by", ["pid", "g"])
def test_groups_whose_means_a_step_has_set_to_zero_are_not_compared(by, saved):
    trials = saved(pid=np.repeat(range(10), 6), g=np.repeat(["a", "b"], 30), half=[0, 1] * 30, rt=Y)
    scored = bl.compute_column(trials, "z", "rt", by=by, name="y")
    assert not mends_of(compare, bl.per_person(scored, id="pid", outcome="y", by="g"))
    halves = bl.per_person(scored, id="pid", outcome="y", by="half")
    assert bl.ttest_from_table(halves, outcome="y", group="half", levels=(0, 1), id="pid").n1 == 10


def test_a_join_keeps_the_second_tables_exclusions_and_people_who_share_a_number_apart(saved):
    kept = bl.keep_rows(saved(pid=range(60), y=Y), "y < 65")
    joined = bl.join_table(saved(pid=range(60), g=G), kept, on="pid", unmatched="keep")
    assert f"excluded {(Y >= 65).sum()} of 60" in " ".join(compare(joined).notes)
    people = bl.identify(saved(pid=np.repeat(range(30), 2), g=G, y=Y), "pid", between="g")
    join = partial(
        bl.join_table, people, saved(pid=range(30), g="a", age=range(20, 50)), bring="age", unmatched="keep"
    )
    assert join(**mends_of(join, on="pid")[0].options)["age"].count() == 30


def test_files_are_not_named_in_a_report_nor_stacked_twice(text_file):
    files = [
        text_file(pd.DataFrame({"g": G[:20], "y": each, "rt": 10 * each}).to_csv(index=False), f"{name}.csv")
        for name, each in zip(("berg", "koch", "diaz", "copy"), [*Y.reshape(3, 20), Y[:20]], strict=True)
    ]
    table = bl.keep_rows(bl.identify(bl.read_table(files[:3]), None), "file != 'koch.csv'")
    assert "koch" not in " ".join(compare(table).notes)
    with pytest.raises(ValueError, match=r"berg.*copy"):
        bl.read_table(files)


@pytest.mark.parametrize("rule", ["check != 'faild'", "check not in ('fail')", "passed != 'no'"])
def test_a_misspelt_exclusion_is_not_one_that_nobody_meets(rule, saved):
    table = saved(check=["passed"] * 55 + ["failed"] * 5, passed=[1] * 55 + [0] * 5)
    assert not mends_of(bl.keep_rows, table, rule)
    assert len(bl.keep_rows(table, "check != 'pilot' and passed != 2")) == 60


@pytest.mark.parametrize("bound", ["<18", "under 18", "65+"])
def test_a_bound_is_not_read_as_its_number(bound, saved):
    assert mends_of(bl.compute_column, saved(age=[bound, "20 years", "25"]), "number", "age", name="n")


def test_a_code_for_no_response_is_not_marked_as_a_wrong_answer(saved):
    mark = partial(
        bl.compute_column,
        saved(resp=[1, 2, -99, 2, 1, 1] * 10, key=[1, 2, 1, 2, 1, 1] * 10),
        "match",
        "resp",
        "key",
        name="ok",
    )
    assert mark(**mends_of(mark)[0].options)["ok"].mean() == 1


def test_a_few_shared_ids_do_not_make_a_paired_test_the_first_offer(saved):
    assert mends_of(compare, saved(pid=[0, 0, 2, 2, 4, 4, *range(6, 60)], g=G, y=Y))[0].options == {
        "independent_rows": True
    }


def test_averaging_keeps_the_conditions_by_which_pandas_picked_the_columns(saved):
    table = saved(pid=np.repeat(range(10), 6), g=G, y=Y)
    first = mends_of(bl.TTest.independent, *(each["y"] for _, each in table.groupby("g")))[0]
    assert len(bl.per_person(table, **first.options)) == 20


def test_minus_one_among_totals_with_a_floor_is_a_code():
    totals = np.random.default_rng(1).negative_binomial(1, 0.2, 100)
    assert mends_of(bl.TTest.one_sample, [*totals, -1])[0].options == {"missing": [-1]}
