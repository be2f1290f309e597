"""From each awkward file to a result, with menus alone. The expected values come from pandas and scipy."""

import numpy as np
import obstacles
import pandas as pd
import pyreadstat
import pytest
from obstacles import ITEMS
from pytest import approx
from scipy import stats

GROUPS = {"Groups": "group", "First group": "prime"}
CONDITIONS = {"Scores": "rt", "Conditions": "colour", "First condition": "different"}


def t_between(table, scores):
    is_primed = table["group"] == "prime"
    return stats.ttest_ind(scores[is_primed], scores[~is_primed], nan_policy="omit").statistic


def t_within(trials, summary="mean"):
    each = trials.pivot_table(index="pid", columns="colour", values="rt", aggfunc=summary)
    return stats.ttest_rel(each["different"], each["same"]).statistic


def stress(table):
    return table[ITEMS].assign(**{ITEMS[1]: 8 - table[ITEMS[1]]}).mean(axis=1)


SCALE = {
    "Items": ITEMS,
    "Reversed items": [ITEMS[1]],
    "Lowest possible answer": "1",
    "Highest possible answer": "7",
}


def test_a_row_filter(me, folder):
    kept = obstacles.one_row_each(folder).query("age >= 18 and attention == 'passed'")
    rule = {"Column": "age", "Value": "18", "Column 2": "attention", "Values 2": ["passed"]}
    me.open("people.csv").step("keep_rows", rule | {"Reason, for the paper": "as preregistered"})
    assert f"{len(kept)} rows from {len(kept)} people" in me.page.text
    me.analyse("two groups", {"Scores": "post", **GROUPS}).either_way()
    assert me.reproduced().data.t == approx(t_between(kept, kept["post"]))
    assert "as preregistered" in me.result.report()


@pytest.mark.parametrize(
    ("answers", "query"),
    [
        ({"Column": "dose", "Rule": "is none of", "Values": ["low", "high"]}, "dose == 'none'"),
        ({"Column": "pre", "Rule": "is below", "Value": "19,5"}, "pre < 19.5"),
        ({"Column": "id", "Rule": "is none of", "Values": ["3", "17"]}, "id not in (3, 17)"),
        ({"Column": "age", "Rule": "is not missing"}, "age == age"),
        (
            {
                "Column": "age",
                "Value": "30",
                "Column 2": "dose",
                "Values 2": ["low"],
                "Keep rows that meet": "any",
            },
            "age >= 30 or dose == 'low'",
        ),
    ],
)
def test_rules_from_menus(me, folder, answers, query):
    table = obstacles.one_row_each(folder)
    assert (
        me.open("people.csv").step("keep_rows", answers).table["id"].tolist()
        == table.query(query)["id"].tolist()
    )


@pytest.mark.parametrize("summary", ["mean", "median"])
def test_averaging_trials(me, folder, summary):
    right = obstacles.one_row_a_trial(folder).query("correct == 1")
    me.open("trials.csv").step("keep_rows", {"Column": "correct", "Values": ["1"]})
    me.step(
        "per_person", {"Participant": "pid", "Conditions": ["colour"], "Scores": ["rt"], "Average": summary}
    )
    assert "24 rows from 12 people" in me.page.text
    assert me.analyse("paired", CONDITIONS).either_way().reproduced().data.t == approx(
        t_within(right, summary)
    )


def test_trials_are_not_counted_as_people_and_the_mend_averages_them(me, folder):
    means = obstacles.one_row_a_trial(folder).groupby(["group", "pid"])["rt"].mean()
    me.open("trials.csv").analyse("two groups", {"Scores": "rt", "Groups": "group"})
    assert "'pid'" in me.trouble["design"]
    data = me.mend("per_person").either_way().reproduced().data
    assert data.t == approx(stats.ttest_ind(means["young"], means["old"]).statistic)


def test_one_file_for_each_participant(me, folder):
    trials = obstacles.one_file_each(folder)
    me.open("raw/p01.csv", {"Stack more files under it": [f"raw/p{each:02}.csv" for each in range(2, 13)]})
    me.analyse("paired", {"Participant": "file", **CONDITIONS}).mend("per_person").either_way()
    assert me.reproduced().data.t == approx(t_within(trials))


def test_a_condition_that_only_the_files_names_give(me, folder):
    for (person, colour), rows in (trials := obstacles.trials()).groupby(["pid", "colour"]):
        rows[["trial", "rt"]].to_csv(folder / f"p{person}_{colour}.csv", index=False)
    first, *more = sorted(path.name for path in folder.glob("*.csv"))
    me.open(first, {"Stack more files under it": more})
    me.step("split_column", {"Column": "file", "Split at": ["_", "."], "Part 1": "who", "Part 2": "colour"})
    me.analyse("paired", {"Participant": "who", **CONDITIONS}).mend("per_person").either_way()
    assert me.reproduced().data.t == approx(t_within(trials))


def test_a_difference_for_each_person_from_their_trials(me, folder):
    trials = obstacles.one_row_a_trial(folder)
    each = (
        np.log(trials.set_index(["group", "pid", "colour"])["rt"]).groupby(level=[0, 1, 2]).mean().unstack()
    )
    cost = each["different"] - each["same"]
    me.open("trials.csv").step("compute_column", {"Compute": "log", "A": "rt"})
    me.step("per_person", {"Participant": "pid", "Conditions": ["colour"], "Scores": ["log"]})
    me.step("to_wide", {"Conditions": ["colour"], "Scores": "log"})
    me.step("compute_column", {"A": "log different", "B": "log same", "Name of the new column": "cost"})
    me.analyse("two groups", {"Scores": "cost", "Groups": "group"}).either_way()
    assert me.reproduced().data.t == approx(stats.ttest_ind(cost["young"], cost["old"]).statistic)


def test_columns_to_rows_still_counts_people(me, folder):
    table = obstacles.people()
    table.drop(columns="id").to_csv(folder / "wide.csv", index=False)
    me.open("wide.csv").step("to_long", {"A column for each condition": ["pre", "post"]})
    assert "96 rows from 48 people" in me.page.text
    me.analyse("paired", {"Scores": "score", "Conditions": "condition"}).either_way()
    assert me.reproduced().data.t == approx(stats.ttest_rel(table["pre"], table["post"]).statistic)


def test_scale_ends_exported_as_words(me, folder):
    table = obstacles.labelled_ends(folder)
    me.open("survey.csv").step("score_scale", SCALE)
    assert "Not at all" in me.trouble["step 1"]
    me.mend("recode").press("Use the number in each label")
    me.analyse("two groups", {"Scores": "score", **GROUPS}).either_way()
    assert me.reproduced().data.t == approx(t_between(table, stress(table)))


def test_an_old_workbook(me, folder):
    table = obstacles.old_workbook(folder)
    me.open("old.xls").analyse("two groups", {"Scores": "post", **GROUPS}).either_way()
    assert me.reproduced().data.t == approx(t_between(table, table["post"]))


def test_several_at_once(me, folder, reopen):
    kept = obstacles.all_at_once(folder).query("attention == 'passed'")
    me.open("study.xls", {"Sheet": "Study 1", "Columns that hold data": "A:F"})
    me.step("recode", {"Columns": ["group"], "ctrl": "control"})
    me.step("recode", {"Columns": ITEMS}).press("Use the number in each label")
    me.step("score_scale", SCALE | {"Fewest items answered": "2"})
    assert "99" in me.trouble["step 3"]
    me.mend("missing").step("keep_rows", {"Column": "attention", "Values": ["passed"]})
    me.analyse("two groups", {"Scores": "score", **GROUPS}).either_way()
    assert me.reproduced().data.t == approx(t_between(kept, stress(kept)))
    assert reopen().result.log_bf10 == me.result.log_bf10


def test_excluding_people_by_their_accuracy_before_their_wrong_trials(me, folder):
    trials = obstacles.one_row_a_trial(folder)
    kept = trials[trials.groupby("pid")["correct"].transform("mean") >= 0.88].query("correct == 1")
    assert 2 < kept["pid"].nunique() < 12
    me.open("trials.csv").step(
        "compute_column", {"Compute": "mean", "A": "correct", "Separately for each": ["pid"]}
    )
    rule = {"Column": "mean", "Rule": ">=", "Value": "88%", "Column 2": "correct", "Values 2": ["1"]}
    me.step("keep_rows", rule).analyse("paired", {"Participant": "pid", **CONDITIONS})
    assert me.mend("per_person").either_way().reproduced().data.t == approx(t_within(kept))


def test_a_column_that_averaging_removed_is_named(me, folder):
    obstacles.one_row_a_trial(folder)
    me.open("trials.csv").analyse("two groups", {"Scores": "rt", "Groups": "group"}).mend("per_person")
    assert "colour" not in me.control("Groups")[1].options
    assert "colour" in me.page.text


@pytest.mark.parametrize(
    ("kind", "answers"),
    [
        ("keep_rows", {"Column": "age", "Rule": ">=", "Value": "18"}),
        ("compute_column", {"A": "age", "B": "pre"}),
    ],
)
def test_a_number_in_words_can_be_recoded_from_any_step(me, folder, kind, answers):
    table = obstacles.people().astype({"age": str})
    table.loc[0, "age"] = "twenty"
    table.to_csv(folder / "x.csv", index=False)
    me.open("x.csv").step(kind, answers).mend("recode").answer({"twenty": "20"})
    assert not me.trouble and me.table["age"].iloc[0] == 20


def test_long_columns_give_short_conditions(me, folder):
    table = obstacles.survey()
    table.to_csv(folder / "x.csv", index=False)
    me.open("x.csv").analyse(
        "anova", {"How is the table laid out?": "wide", "A column for each condition": ITEMS}
    )
    assert me.reproduced().within[0].levels == ("tense", "calm", "worried")
    assert f"{table[ITEMS[1]].mean():.2f}" in me.page.text


def test_an_item_that_should_be_reversed_is_pointed_out(me, folder):
    table = obstacles.survey()
    table.rename(columns=dict(zip(ITEMS, ["tense", "calm", "worried"], strict=True))).to_csv(
        folder / "x.csv", index=False
    )
    me.open("x.csv").step("score_scale", {"Items": ["tense", "calm", "worried"]})
    assert "'calm' run against" in me.page.text
    assert (
        "run against"
        not in me.answer(
            SCALE | {"Items": ["tense", "calm", "worried"], "Reversed items": ["calm"]}
        ).page.text
    )


def test_times_that_psychopy_wrote_as_lists(me, folder):
    trials = obstacles.trials()
    trials.loc[3, "rt"] = np.nan
    listed = (trials["rt"] / 1000).map("[{}]".format).replace("[nan]", "[]")
    trials.assign(rt=listed).to_csv(folder / "x.csv", index=False)
    me.open("x.csv").step("per_person", {"Participant": "pid", "Conditions": ["colour"], "Scores": ["rt"]})
    me.mend("compute_column")
    me.analyse("paired", CONDITIONS | {"Scores": "rt number"}).either_way()
    assert me.reproduced().data.t == approx(t_within(trials))


def test_a_group_that_is_named_only_at_the_top_of_its_block_can_be_mended(me, folder):
    table = obstacles.people().sort_values("dose")
    table.assign(dose=table["dose"].mask(table["dose"].duplicated())).to_csv(folder / "x.csv", index=False)
    me.open("x.csv").analyse("anova", {"Scores": "post", "Factors between people": ["dose"]}).mend(
        "keep_rows"
    )
    assert me.table["dose"].tolist() == ["high", "low", "none"]


@pytest.mark.parametrize("afresh", [[], ["group"]])
def test_the_paper_counts_the_people_whom_a_rule_removed(me, folder, afresh):
    obstacles.one_row_a_trial(folder)
    me.open("trials.csv", {"Whose is each row?": "pid", "Groups in which the ids start again": afresh})
    me.step("keep_rows", {"Column": "pid", "Rule": "is none of", "Values": ["2", "5"]})
    me.analyse("paired", CONDITIONS).mend("per_person").either_way().reproduced()
    text = me.bench.run("end").made("report").value.text
    assert "40 of 240 observations" in text and "10 of 12 participants" in text


def test_right_and_wrong_trials_lead_from_a_count_to_each_persons_rate(me, folder):
    rates = obstacles.one_row_a_trial(folder).groupby(["group", "pid"])["correct"].mean()
    me.open("trials.csv").analyse("counts", {"Answers": "correct", "Groups": "group"}, "A category")
    data = me.mend("per_person").either_way().reproduced().data
    assert data.t == approx(stats.ttest_ind(rates["young"], rates["old"]).statistic)

    me.act("remove", card="step 1")
    answers = {"Answers": "correct", "The answer to count": "1", "Rate under H0": "0.5"}
    me.analyse("proportion", answers, "A category").mend("per_person").answer({"Test value": "0.5"})
    assert me.either_way().reproduced().data.t == approx(stats.ttest_1samp(rates, 0.5).statistic)


def test_what_was_declared_missing_stays_out_of_an_average_that_is_added_later(me, folder):
    trials = obstacles.trials()
    practice = trials.groupby("pid").head(2).assign(colour="NULL")
    # A response that timed out looks like any other.
    trials.loc[::7, "rt"] = 700
    pd.concat([practice, trials]).to_csv(folder / "x.csv", index=False)
    design = {"Scores": "rt", "Factors within people": ["colour"], "Participant": "pid"}
    me.open("x.csv").analyse("anova", design | {"Codes for a missing score": "700"})
    me.mend("missing").mend("per_person")
    used = trials[trials["rt"] != 700]
    assert me.reproduced().classical()[0].f == approx(t_within(used) ** 2)
    assert f"({len(used)} in all)" in me.bench.run("end").made("report").value.text


def test_z_scores_of_people_who_share_a_number(me, folder):
    groups, rt = np.repeat(["old", "young"], 30), np.random.default_rng(0).normal(500, 50, 60)
    table = pd.DataFrame(
        {"pid": np.tile(np.repeat([1, 2, 3], 10), 2), "group": groups, "rt": rt + 300 * (groups == "old")}
    )
    table.to_csv(folder / "trials.csv", index=False)
    me.open("trials.csv").step(
        "compute_column", {"Compute": "z-score", "A": "rt", "Separately for each": ["pid"]}
    )
    assert me.mend("between").table.groupby("group")["z"].mean().tolist() == approx([0, 0])


def test_answers_whose_codes_have_a_gap(me, folder):
    answers = dict(zip((1, 4, 5, 6, 7), ["never", "seldom", "sometimes", "often", "always"], strict=True))
    table = pd.DataFrame({"group": ["prime", "control"] * 30, "y": [1, 4, 5, 6, 7, 5, 6, 4, 6, 7] * 6})
    pyreadstat.write_sav(table, str(folder / "survey.sav"), variable_value_labels={"y": answers})
    me.open("survey.sav").analyse("two groups", {"Scores": "y", **GROUPS}).mend("recode")
    me.answer({label: str(place) for place, label in enumerate(answers.values(), 1)}).either_way()
    assert me.reproduced().data.t == approx(t_between(table, table["y"].rank(method="dense")))
