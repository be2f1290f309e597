"""Rows that are not all different people, and averaging them."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import bayeslab as bl
from bayeslab.core import record as facts
from bayeslab.course import course_root
from bayeslab.tables import record_of

PRIOR = bl.Cauchy(scale=0.707)


def trials(seed=1, people=12, each=10, restart=False):
    rng, person = np.random.default_rng(seed), np.repeat(np.arange(people), each)
    return pd.DataFrame(
        {
            "pid": person % (people // 2) + 1 if restart else person + 1,
            "group": np.where(person < people // 2, "a", "b"),
            "age": rng.integers(18, 60, people)[person],
            "rt": (rng.normal(600, 40, people)[person] + rng.normal(0, 60, len(person))).round(),
        }
    )


def compare(table, **options):
    return bl.ttest_from_table(table, outcome="rt", group="group", levels=("a", "b"), **options)


def test_the_mend_for_trials_gives_the_peoples_own_test():
    table = trials()
    with pytest.raises(bl.Refusal, match="'pid'") as refusal:
        compare(table)
    averaging, vouching = refusal.value.mends
    means = table.groupby("pid")["rt"].mean().to_numpy()
    test = compare(getattr(bl, averaging.call)(table, **averaging.options))
    assert test.t == pytest.approx(bl.TTest.independent(means[:6], means[6:]).t)
    assert test.record == (facts.Averaged("rt", "mean", True, 10, 10, 120),)
    assert compare(table, **vouching.options).n1 == 60


@pytest.mark.parametrize(
    "test",
    [
        lambda table, **options: bl.TTest.paired(table["post"], table["pre"], **options),
        lambda table, **options: bl.TTest.one_sample(table["post"] - table["pre"], **options),
        lambda table, **options: bl.TTest.independent(table["post"][:8], table["post"][8:], **options),
        lambda table, **options: bl.Correlation.from_data(table["post"], table["pre"], **options),
    ],
    ids=["paired", "one sample", "two groups", "correlation"],
)
@pytest.mark.parametrize("form", ["{}", "VP{:02}", "p{}@example.org"])
def test_a_repeated_id_in_a_wide_table_stops_every_test(test, form, read):
    rng = np.random.default_rng(1)
    rows = [
        f"{form.format(id)},{rng.normal():.2f},{rng.normal():.2f}\n" for id in [1, 2, 3, 3, *range(4, 16)]
    ]
    table = read("kennung,pre,post\n" + "".join(rows))
    with pytest.raises(bl.Refusal, match=r"'kennung'.*rows 4 and 5"):
        test(table)
    assert test(table, independent_rows=True).scores
    assert test(table.drop(index=5)).scores


def test_lists_and_tables_that_were_averaged_in_pandas_are_not_questioned(read):
    table = read(trials().to_csv(index=False))
    assert bl.TTest.one_sample(list(table["rt"]), mu=600).n1 == 120
    assert bl.TTest.one_sample(table.groupby("pid")["rt"].mean(), mu=600).n1 == 12
    with pytest.raises(bl.Refusal):
        bl.TTest.one_sample(pickle.loads(pickle.dumps(table))["rt"], mu=600)


def test_the_sleep_data_are_not_taken_for_two_groups():
    table = bl.read_table(course_root() / "data/sleep.csv").rename(columns={"patient": "no"})
    design = {"outcome": "extra_sleep", "group": "drug", "levels": ("drug 2", "drug 1")}
    for rows in (table.drop(index=4), table.drop(index=11), table):
        with pytest.raises(bl.Refusal) as refusal:
            bl.ttest_from_table(rows, **design)
    same, different = (bl.ttest_from_table(table, **design, **mend.options) for mend in refusal.value.mends)
    assert [round(bl.bayes_factor(each, PRIOR).bf10, 2) for each in (same, different)] == [17.26, 1.27]
    with pytest.raises(bl.Refusal, match="paired"):
        bl.TTest.independent(table["extra_sleep"][:10], table["extra_sleep"][10:])


def test_people_numbered_from_1_in_each_group_stay_apart():
    people = bl.per_person(trials(restart=True), id="pid", outcome="rt", by=["group"])
    assert list(people) == ["pid", "group", "age", "rt", "trials"]
    assert people["rt"].tolist() == trials().groupby("pid")["rt"].mean().tolist()


def test_raw_trials_are_checked_before_a_mean_hides_a_code():
    table = trials(each=30)
    table.loc[(table["group"] == "a") & (table.index % 10 == 0), "rt"] = -1
    with pytest.raises(bl.Refusal, match="-1") as refusal:
        bl.per_person(table, id="pid", outcome="rt", by="group")
    people = bl.per_person(
        table, id="pid", outcome="rt", by="group", summary="median", **refusal.value.mends[0].options
    )
    assert people["rt"].tolist() == table[table["rt"] > 0].groupby("pid")["rt"].median().tolist()
    assert people["trials"].tolist() == [27] * 6 + [30] * 6
    assert all(count in " ".join(compare(people).notes) for count in ("18 trials", "342", "27 to 30"))


def test_trials_of_nobody_are_counted_apart_and_spellings_merged():
    table = pd.DataFrame({"who": ["s1", "S1 ", "s2", "s2", None, "NA"], "rt": [5, 7, 3, 4, 6, 5]})
    people = bl.per_person(table, id="who", outcome="rt")
    assert people["rt"].tolist() == [6, 3.5]
    assert facts.Incomplete(2, "trial", (("who", 2),)) in record_of(people)


@pytest.mark.parametrize("options", [{"summary": "sum"}, {"by": "pid"}, {"outcome": "pid"}, {"id": "nobody"}])
def test_bad_requests(options):
    with pytest.raises(ValueError, match=r"summary|column"):
        bl.per_person(trials(), **{"id": "pid", "outcome": "rt"} | options)


def test_a_column_of_cells_is_not_taken_for_people():
    rng, cell = np.random.default_rng(1), np.repeat(np.arange(6), 10)
    table = pd.DataFrame(
        {"cell": cell + 1, "group": np.where(cell < 3, "a", "b"), "dose": cell % 3, "rt": rng.normal(cell, 1)}
    )
    assert compare(table).n1 == 30


MISREAD = Path(__file__).parents[1] / "misread"


def test_a_declared_column_is_the_only_one_that_is_taken_for_people():
    table = bl.identify(bl.read_table(MISREAD / "screen_sizes.csv"), "Participant Private ID")
    with pytest.raises(bl.Refusal) as refusal:
        bl.TTest.one_sample(table["rt"], mu=670)
    test = bl.TTest.one_sample(bl.per_person(table, **refusal.value.mends[0].options)["rt"], mu=670)
    assert (test.n1, round(bl.bayes_factor(test, PRIOR).bf01, 2)) == (30, 1.47)
    assert compare(bl.identify(trials().assign(row=range(120)), "row")).n1 == 60


@pytest.mark.parametrize("name", ["group", "Bedingung"])
def test_averaging_asks_before_it_merges_people_who_share_a_number(name):
    table = trials(people=36, restart=True).assign(cond=["x", "y"] * 180).rename(columns={"group": name})
    average = partial(bl.per_person, table, id="pid", outcome="rt", by="cond")
    with pytest.raises(bl.Refusal, match=name) as refusal:
        average()
    pair = partial(bl.ttest_from_table, outcome="rt", group="cond", levels=("x", "y"), id="pid")
    assert [pair(average(**mend.options)).n1 for mend in refusal.value.mends] == [36, 18]
    assert (
        pair(bl.per_person(bl.identify(table, "pid", between=name), id="pid", outcome="rt", by="cond")).n1
        == 36
    )


def test_a_group_that_stands_only_in_the_baseline_row_counts_for_the_person():
    whole = trials(each=2).assign(visit=["baseline", "end"] * 12)
    table = whole.assign(group=whole["group"].where(whole["visit"] == "baseline"))
    mixed = partial(bl.anova, outcome="rt", between="group", within="visit", id="pid", scale=0.5)
    assert mixed(table).table() == mixed(whole).table()
    assert bl.to_wide(table, id="pid", outcome="rt", by="visit")["group"].tolist() == ["a"] * 6 + ["b"] * 6
    assert bl.per_person(table, id="pid", outcome="rt", by="group")["trials"].tolist() == [2] * 12


def test_an_unnamed_factor_is_offered_before_it_is_averaged_away():
    table = trials(each=2).assign(time=["pre", "post"] * 12)
    anova = partial(bl.anova, table, outcome="rt", between="group", scale=0.5)
    with pytest.raises(bl.Refusal) as refusal:
        anova()
    assert anova(**refusal.value.mends[0].options).within[0].name == "time"


def test_postcodes_durations_months_and_indexes_are_not_ids():
    table = bl.read_table(MISREAD / "postcodes.csv")
    assert bl.TTest.paired(table["a"], table["b"]).n1 == 300
    rng, day = np.random.default_rng(1), np.arange(120)
    durations = [f"{each // 60}min{each % 60}sec" for each in rng.integers(100, 400, 120)]
    for columns in (
        {"took": durations, "code": day + 1},
        {"Month": day // 24 + 5, "Day": day % 24 + 1},
        {"index": day % 30 + 1},
        {"plz": rng.choice(rng.integers(10_000, 99_999, 400), 120)},
    ):
        assert compare(trials().drop(columns=["pid", "age"]).assign(**columns)).n1 == 60


@pytest.mark.parametrize("counter", ["id", "row"])
def test_a_column_that_numbers_the_rows_hides_no_trials(counter):
    with pytest.raises(bl.Refusal, match="'who'"):
        compare(trials().rename(columns={"pid": "who"}).assign(**{counter: range(1, 121)}))


def test_trials_are_caught_after_pandas_has_renumbered_the_rows(read):
    table = read(trials().to_csv(index=False))
    for rows in (table, table[table["rt"] > 550]):
        with pytest.raises(bl.Refusal, match="'pid'"):
            bl.TTest.one_sample(rows.reset_index(drop=True)["rt"], mu=600)


@pytest.mark.parametrize(
    "ids", [["ann", "bob", "cy", "dee", "ed", "flo", "gus", "hal"], [f"{k * 7919:x}z" for k in range(9, 17)]]
)
@pytest.mark.parametrize("name", ["Name", "run_id"])
def test_a_few_people_with_names_or_keys_for_ids_are_caught(ids, name):
    table = trials(people=8).assign(**{name: np.repeat(ids, 10)}).drop(columns=["pid", "age"])
    for rows in (table, table.sample(frac=0.8, random_state=1)):
        with pytest.raises(bl.Refusal, match=name):
            compare(rows)


def test_ids_that_only_head_their_blocks_stop_a_test():
    table = (
        trials().assign(pid=lambda table: table["pid"].mask(table["pid"].duplicated())).drop(columns="age")
    )
    for rows in (table, bl.identify(table, "pid")):
        with pytest.raises(bl.Refusal) as refusal:
            compare(rows)
        assert (
            bl.fill_down(rows, **refusal.value.mends[0].options)["pid"].tolist() == trials()["pid"].tolist()
        )


def test_ids_that_differ_in_a_closing_zero_or_equal_a_missing_code_are_kept(read):
    for ids, missing in (([f"1.{k}" for k in range(1, 13)], ()), (range(90, 102), [99])):
        table = read(
            trials().assign(pid=np.repeat(ids, 10)).rename(columns={"pid": "kid"}).to_csv(), missing=missing
        )
        assert len(bl.per_person(table, id="kid", outcome="rt")) == 12


def test_two_files_with_one_participant_number_are_asked_about():
    table = trials().assign(
        file=lambda table: table["pid"].map("p{}.csv".format), pid=lambda table: table["pid"].replace(5, 4)
    )
    with pytest.raises(bl.Refusal) as refusal:
        bl.per_person(table, id="pid", outcome="rt")
    assert [
        len(bl.per_person(table, id="pid", outcome="rt", **mend.options)) for mend in refusal.value.mends
    ] == [12, 11]


def test_people_who_are_numbered_afresh_are_neither_merged_by_recoding_nor_miscounted():
    table = trials(restart=True)
    recode = partial(bl.recode, bl.identify(table, "pid", between="group"), "group", {"a": "b"})
    with pytest.raises(bl.Refusal) as refusal:
        recode()
    assert len(bl.per_person(recode(**refusal.value.mends[0].options), id="pid", outcome="rt")) == 12
    assert record_of(bl.keep_rows(table, "age > 25", id="pid"))[0].people is None


def test_a_rule_on_a_value_given_at_baseline_takes_whole_people():
    whole = trials(each=2)
    table = bl.identify(whole.assign(age=whole["age"].where(whole.index % 2 == 1)), "pid")
    with pytest.raises(bl.Refusal) as refusal:
        bl.keep_rows(table, "age >= 30")
    filled, strict = refusal.value.mends
    assert bl.keep_rows(bl.fill_down(table, **filled.options), "age >= 30").index.equals(
        whole.query("age >= 30").index
    )
    assert 2 * len(bl.keep_rows(table, **strict.options)) == len(whole.query("age >= 30"))


def test_trials_are_not_taken_for_cells_with_their_times_as_counts():
    table = trials().assign(trial=np.arange(120) % 10, correct=np.arange(120) % 7 > 0).drop(columns="age")
    for rows in (table, table.rename(columns={"pid": "who"})):
        with pytest.raises(bl.Refusal, match="more than one row in one group"):
            bl.contingency_from_table(rows, outcome="correct", group="group")


def test_a_misspelt_id_can_be_declared_and_stays_out_of_the_record():
    table = pd.DataFrame({"who": ["PI", "P1", "P2", "P2"], "rt": [5, 7, 3, 4]})
    assert len(bl.per_person(table, id="who", outcome="rt", same=[("PI", "P1")])) == 2
    assert record_of(bl.keep_rows(table, "who != 'P2'", id="who", same=[("PI", "P1")]))[0].pairs == ()


@pytest.mark.parametrize(
    "name", ["study_id", "StudyID", "sample", "experiment_code", "school_id", "group_id"]
)
def test_ids_that_are_named_after_the_study_are_caught_and_stay_out_of_reports(name):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {name: np.repeat(range(1001, 1021), 5), "g": np.repeat(["a", "b"], 50), "y": rng.normal(size=100)}
    )
    with pytest.raises(bl.Refusal, match=name):
        bl.ttest_from_table(table, outcome="y", group="g", levels=("a", "b"))
    kept = bl.keep_rows(table, f"{name} != 1017")
    result = bl.ttest_from_table(kept, outcome="y", group="g", levels=("a", "b"), independent_rows=True)
    assert name.replace("_", " ") in str(result.notes)
    assert "1017" not in str(result.notes)


def test_a_long_random_id_that_was_entered_twice_is_caught():
    rng = np.random.default_rng(0)
    ids = rng.integers(10**7, 10**8, 30)
    ids[5] = ids[7]
    table = pd.DataFrame({"sona": ids, "g": ["a", "b"] * 15, "y": rng.normal(size=30)})
    with pytest.raises(bl.Refusal, match="sona"):
        bl.ttest_from_table(table, outcome="y", group="g", levels=("a", "b"))


def test_a_level_for_no_answer_is_caught_however_it_is_spaced():
    groups = ["a"] * 20 + ["b"] * 20 + ["No  answer"] * 3
    table = pd.DataFrame({"g": groups, "y": np.random.default_rng(0).normal(size=43)})
    with pytest.raises(bl.Refusal, match=r"No +answer"):
        bl.anova(table, outcome="y", between=["g"])
