"""The workbench as a whole: what it keeps, what it refuses, and what it never does twice."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import obstacles
import pandas as pd
import pytest
from pytest import approx

import bayeslab as bl
from bayeslab import plot
from bayeslab.workbench import boxes
from bayeslab.workbench.bench import TABS
from bayeslab.workbench.folder import list_tables, store_upload
from bayeslab.workbench.labels import shortened
from bayeslab.workbench.view import Workbench

TESTS = Path(__file__).parents[1]
GROUPS = {"Scores": "post", "Groups": "group"}


@pytest.fixture
def analysed(me, folder):
    obstacles.one_row_each(folder)
    return me.open("people.csv").analyse("two groups", GROUPS).either_way()


def upload(me, contents):
    for name, content in contents.items():
        for start in range(0, len(content) or 1, 100):
            me.bench.receive(name, start, content[start : start + 100])
    me.act("uploaded", sizes={name: len(content) for name, content in contents.items()})
    return me


def test_it_opens_on_a_worked_example_and_writes_nothing(me, folder):
    assert me.bench.run("end").made("test").result.value.bf10 == approx(17.26, abs=5e-3)
    assert "20 rows from 10 people" in me.page.text
    assert not list(folder.iterdir())


def test_choices_come_back_in_a_new_kernel(analysed, reopen):
    analysed.answer({"Scale": "0,5", "H1 predicts": "in prime than"})
    again = reopen()
    assert again.result.h1 == bl.Cauchy(scale=0.5).truncated(lower=0)
    assert again.control("Scale")[1].shown == "0.5"


def test_an_analysis_in_the_first_stored_format_still_opens(folder, reopen):
    kept = obstacles.all_at_once(folder).query("attention == 'passed'")
    stress = kept[obstacles.ITEMS].assign(**{obstacles.ITEMS[1]: 8 - kept[obstacles.ITEMS[1]]}).mean(axis=1)
    shutil.copy(TESTS / "workbench/version_1.json", folder / "workbench.json")
    assert reopen().reproduced().data.means == approx(
        stress.groupby(kept["group"]).mean()[["prime", "control"]].tolist()
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "damaged"),
        ("[1]", "damaged"),
        (json.dumps({"format": "bayeslab workbench", "version": 1, "analyses": [], "open": 0}), "damaged"),
        (json.dumps({"format": "bayeslab workbench", "version": 99}), "newer"),
    ],
)
def test_a_file_that_is_not_understood_is_never_replaced(me, folder, reopen, text, words):
    (folder / "workbench.json").write_text(text)
    with pytest.raises(ValueError, match=words):
        reopen()
    me.act("new")
    assert words in me.bench.notice
    assert (folder / "workbench.json").read_text() == text


def test_steps_are_changed_moved_removed_and_brought_back(analysed, folder):
    raw = (folder / "people.csv").read_bytes()
    analysed.step("compute_column", {"A": "post", "B": "pre"}).step(
        "keep_rows", {"Column": "difference", "Value": "0"}
    )
    kept = len(analysed.table)
    assert len(analysed.answer({"Value": "2"}).table) < kept < 48
    analysed.act("move_up", card="step 2")
    assert list(analysed.trouble) == ["step 2"] and "step 1" not in analysed.cards
    analysed.act("remove", card="step 2")
    assert len(analysed.table) == 48
    for _ in range(3):
        analysed.act("undo")
    assert len(analysed.table) == kept
    assert (folder / "people.csv").read_bytes() == raw


def test_an_unfinished_step_is_never_skipped(analysed):
    analysed.step("keep_rows", {"Column": "age"}).act("tab", tab="Analyse")
    assert "test" not in analysed.cards and "BF" not in analysed.page.text


def test_a_change_never_reads_the_file_again_but_an_edit_of_the_file_does(me, folder, monkeypatch):
    reads, read_table = [], bl.read_table
    monkeypatch.setattr(
        bl, "read_table", lambda *given, **options: reads.append(1) or read_table(*given, **options)
    )
    table = obstacles.one_row_each(folder)
    me.open("people.csv")
    me.cards  # noqa: B018
    reads.clear()
    me.answer({"Whose is each row?": ""}).step("keep_rows", {"Column": "age", "Value": "10"})
    (folder / "other.csv").write_text("a,b\n1,2\n")
    data = me.analyse("two groups", GROUPS).either_way().result.data
    assert me.answer({"Scale": "1"}).result.data is data
    assert not reads
    table.head(30).to_csv(folder / "people.csv", index=False)
    assert me.result.data.n1 == 15
    (folder / "people.csv").rename(folder / "renamed.csv")
    assert "file" in me.trouble and "test" not in me.cards
    assert me.answer({"File": "renamed.csv"}).result.data.n1 == 15


def test_files_that_keys_pass_over_leave_no_analysis_and_keep_the_offer(analysed, folder):
    mine, before = analysed.bench.analysis["id"], len(analysed.bench.analyses)
    for name in ("a.csv", "b.csv", "c.csv"):
        obstacles.people(seed=9).to_csv(folder / name, index=False)
        analysed.act("file", analysis=mine, value=name)
    assert len(analysed.bench.analyses) == before + 1
    assert analysed.bench.analysis["cards"] == {"file": {"file": "c.csv"}}
    assert analysed.bench.offer[1] == {"do": "reuse", "of": mine}


def test_another_file_starts_another_analysis_which_may_reuse_the_steps(analysed, folder):
    analysed.step("keep_rows", {"Column": "age", "Value": "18"})
    upload(analysed, {"second.csv": obstacles.people(seed=9).to_csv(index=False).encode()})
    assert len(analysed.table) == 48 and not analysed.bench.analysis["cards"].get("design")
    analysed.act(**analysed.bench.offer[1])
    analysed.act("tab", tab="Analyse")
    assert analysed.table["age"].min() >= 18 and list(analysed.trouble) == ["test"]
    analysed.act("open", value=analysed.bench.shelf["analyses"][1]["id"])
    assert (
        analysed.result.data.scores[0][0]
        == obstacles.people().query("age >= 18 and group == 'prime'")["post"].iloc[0]
    )


def test_a_prediction_follows_its_words_and_passes_to_no_other_comparison(analysed):
    before = analysed.answer({"H1 predicts": "in prime than"}).result
    after = analysed.answer({"First group": "control"}).result
    assert (after.data.t, after.bf10) == approx((-before.data.t, before.bf10))
    assert "H1 predicts" in analysed.answer({"Scores": "pre"}).trouble["test"]


@pytest.mark.parametrize(
    ("answers", "label"),
    [({"Scale": "0"}, "Scale"), ({"Scale": "wide"}, "Scale"), ({"Centre": "1,234"}, "Centre")],
)
def test_a_bad_number_is_refused_beside_its_box_and_the_result_goes(analysed, answers, label):
    control = analysed.answer(answers).control(label)[1]
    assert control.problem and control.shown == answers[label]
    assert control.problem in analysed.page.text and "BF10" not in analysed.page.text


def test_a_prior_against_its_own_prediction_is_refused(analysed):
    assert "sign" in analysed.answer({"H1 predicts": "in prime than", "Centre": "-0.5"}).trouble["test"]


def test_an_unforeseen_error_replaces_the_result_too(analysed, monkeypatch):
    monkeypatch.setattr(bl, "sensitivity", lambda *_, **__: 1 / 0)
    assert "ZeroDivisionError" in analysed.answer({"Scale": "1"}).trouble["test"]
    assert "BF10" not in analysed.page.text


def test_a_page_that_cannot_be_drawn_offers_a_way_back(folder, monkeypatch):
    workbench = Workbench(folder / "workbench.json")
    monkeypatch.setattr(plot, "scores", lambda *_, **__: 1 / 0)
    assert "ZeroDivisionError" in workbench.answer([{"do": "tab", "tab": "Analyse"}])
    assert "20 rows" in workbench.answer([{"do": "tab", "tab": "Prepare"}])


@pytest.mark.parametrize(("scores", "mu"), [("0.4\n0.7\n0.6", 0.5), ("40\n70\n60", 50)])
def test_a_percentage_is_read_in_the_units_of_its_column(me, scores, mu):
    upload(me, {"x.csv": f"right\n{scores}".encode()}).analyse(
        "one sample", {"Scores": "right", "Test value": "50%"}
    )
    assert me.either_way().result.data.mu == mu


@pytest.mark.parametrize(("option", "n"), [("missing", 23), ("real", 24)])
def test_a_mend_stays_in_view(me, folder, option, n):
    table = obstacles.people()
    table.loc[0, "post"] = -99
    upload(me, {"x.csv": table.to_csv(index=False).encode()}).analyse("two groups", GROUPS).mend(option)
    assert "(-99)" in me.page.text
    assert me.either_way().reproduced().data.n1 == n


@pytest.fixture
def nines(me):
    """9 is a code among the ratings, and a real score among the errors."""
    rng = np.random.default_rng(0)
    table = obstacles.people().assign(rating=[9, 9, *rng.integers(1, 6, 46)], errors=rng.integers(3, 15, 48))
    assert (table["errors"][2:] == 9).any()
    return upload(me, {"x.csv": table.to_csv(index=False).encode()})


def test_a_code_in_one_column_is_still_a_score_in_the_next_one_analysed(nines):
    nines.analyse("two groups", {"Scores": "rating", "Groups": "group"}).mend("missing").either_way()
    assert nines.result.data.people == 46
    assert nines.answer({"Scores": "errors"}).reproduced().data.people == 48
    assert nines.answer({"Codes for a missing score": "9", "Scores": "rating"}).result.data.people == 46


def test_a_code_is_still_a_score_in_a_predictor_that_is_added_later(nines):
    nines.analyse("regression", {"Score to predict": "post", "Predictors": ["rating"]}).mend("missing")
    assert nines.answer({"Predictors": ["rating", "errors"]}).mend("missing").reproduced().n == 46
    assert "rating → 9" in nines.page.text


def test_a_code_is_still_a_score_in_the_other_column_of_a_correlation_or_a_difference(nines):
    nines.analyse("correlation", {"First score": "errors", "Second score": "rating"}).mend("missing")
    assert nines.either_way().reproduced().data.n == 46
    nines.step("compute_column", {"A": "errors", "B": "rating"}).mend("missing")
    nines.analyse("one sample", {"Scores": "difference", "Test value": "0"}).either_way()
    assert nines.reproduced().data.people == 46


def test_the_same_people_in_both_groups_lead_to_a_paired_test_or_are_vouched_for(me):
    me.analyse("two groups", {})
    assert me.mend("independent_rows").reproduced().bf10 == approx(1.27, abs=5e-3)
    me.act("unsettle", card="design", settled=me.cards["design"].values["settled"][0])
    assert me.mend("id").reproduced().bf10 == approx(17.26, abs=5e-3)


def test_a_mended_rule_lasts_only_until_the_rule_is_changed(me, folder):
    obstacles.people().assign(exclude=[1] * 3 + [0] * 2 + [None] * 43).to_csv(folder / "x.csv", index=False)
    me.open("x.csv").step("keep_rows", {"Column": "exclude", "Rule": "is none of", "Values": ["1"]})
    assert len(me.mend("rule").answer({"Reason, for the paper": "why"}).table) == 45
    assert len(me.answer({"Rule": "is not missing"}).table) == 5


def test_mends_move_a_factor_merge_spellings_and_change_the_design(me, folder):
    long = obstacles.people().melt(["id", "dose", "age"], ["pre", "post"], "time", "y")
    long.to_csv(folder / "long.csv", index=False)
    me.open("long.csv").analyse("anova", {"Scores": "y", "Factors within people": ["time", "dose"]}).mend(
        "between"
    )
    assert [[factor.name for factor in side] for side in (me.reproduced().between, me.result.within)] == [
        ["dose"],
        ["time"],
    ]

    table = obstacles.people()
    table.loc[1, "group"] = "contrl"
    table.to_csv(folder / "wide.csv", index=False)
    me.open("wide.csv").analyse(
        "regression", {"Score to predict": "post", "Predictors": ["group", "dose", "age"]}
    )
    while me.trouble:
        me.act("mend", card="design", mend=str(me.cards["design"].mends[0]))
    assert me.reproduced().between[-1].name == "dose" and "age" in me.result.covariates
    assert me.answer({"Scale for factors": "1"}).result.scale == 1


def test_each_stacked_file_may_need_rows_of_its_own(me):
    upload(
        me,
        {
            name: (TESTS / "untidy/two_tables.csv").read_bytes() + end
            for name, end in (("a.csv", b""), ("b.csv", b"\n"))
        },
    )
    rows = len(me.mend("rows").mend("rows").table)
    assert (
        rows
        == 2 * len(upload(me, {"c.csv": (TESTS / "untidy/two_tables.csv").read_bytes()}).mend("rows").table)
        > 4
    )


def test_a_file_that_is_refused_is_shown_as_it_is(me):
    upload(me, {"x.csv": b"pre,post\n1,2\n3,4\n5,6,surprise,7\n8\n9,1\n"})
    assert "read" in me.trouble and "surprise" in me.page.text.partition("The file as it is")[2]


def untidy_cases():
    return pd.read_csv(TESTS / "untidy/cases.tsv", sep="\t", keep_default_na=False).to_dict("records")


@pytest.mark.parametrize("case", untidy_cases(), ids=lambda case: case["file"])
def test_every_refusal_of_an_untidy_file_is_mended_by_buttons(me, case):
    upload(me, {case["file"]: (TESTS / "untidy" / case["file"]).read_bytes()})

    def press_mends():
        for _ in range(4):
            for name, form in me.cards.items():
                assert "bl." not in form.problem and "=" not in form.problem
                if form.mends:
                    me.act("mend", card=name, mend=str(form.mends[0]))
                    break

    press_mends()
    given, wide = case["arguments"].split("|"), {"How is the table laid out?": "wide"}
    if case["test"] == "groups":
        me.analyse(
            "two groups", dict(zip(["Scores", "Groups", "First group", "Second group"], given, strict=True))
        )
    elif case["test"] == "one_sample":
        me.analyse("one sample", {"Scores": given[0], "Test value": given[1]})
    else:
        design, noun = ("pairs", "condition") if case["test"] == "paired" else ("two groups", "group")
        me.analyse(design, wide | {f"First {noun}'s column": given[0], f"Second {noun}'s column": given[1]})
    press_mends()
    result = me.either_way().reproduced()
    assert not case["bf10"] or result.bf10 == approx(float(case["bf10"]), rel=1e-3)


@pytest.mark.parametrize(
    "odd", ['it\'s "x"', r"$\frac{$ 5", "<b>bold</b> <script>", "back\\slash\\n\\", "größe {0} `a`"]
)
def test_odd_names_stay_text_in_the_page_the_figures_and_the_script(me, odd):
    table = obstacles.people()[["group", "post"]].assign(group=lambda each: each["group"] + odd)
    upload(me, {f"{odd}.csv": table.rename(columns=lambda name: name + odd).to_csv(index=False).encode()})
    me.step(
        "keep_rows",
        {"Column": f"group{odd}", "Values": [f"prime{odd}", f"control{odd}"], "Reason, for the paper": odd},
    )
    me.analyse(
        "two groups", {"Scores": f"post{odd}", "Groups": f"group{odd}", "H1 predicts": f"in prime{odd} than"}
    )
    assert me.reproduced().data.names == (f"prime{odd}", f"control{odd}")
    for tab in TABS:
        me.act("tab", tab=tab)
        page = me.page
        assert "script" not in page.tags and ("bold" not in odd or "<b>bold</b>" in page.text)


def test_the_report_and_its_figures_use_the_papers_own_names(analysed):
    analysed.act("tab", tab="Report")
    analysed.answer(
        {"post": "worry", "prime": "reminded", "Why this prior?": "because we knew no better"}
    ).reproduced()
    text = analysed.page.text
    paper = analysed.cards["report"].made.value
    assert all(words in paper.text for words in ("worry", "reminded", "we knew no better"))
    assert "prime" not in paper.text and text.lower().count("reminded") > paper.text.lower().count("reminded")
    # A name for a column that is no longer analysed is kept, and does no harm.
    assert "worry" not in analysed.answer({"Scores": "pre"}).cards["report"].made.value.text
    assert "worry" in analysed.answer({"Scores": "post"}).cards["report"].made.value.text


@pytest.mark.parametrize(
    ("text", "limits", "value"),
    [
        ("0,5", {}, 0.5),
        ("0,707", {}, 0.707),
        ("1.414", {}, 1.414),
        ("−2", {}, -2),
        ("1/4", {}, 0.25),
        ("30%", {}, 0.3),
        ("30%", {"in_percent": True}, 30),
        ("1,200", {"whole": True}, 1200),
        ("1.200", {"whole": True}, 1200),
    ],
)
def test_a_number_is_read_as_meant_and_shown_as_read(text, limits, value):
    read, shown = boxes.number(text, **limits)
    assert read == value == boxes.number(shown, **limits)[0]


@pytest.mark.parametrize("text", ["", "1/0", "1e999", "nan", "1,414", "2.5.1"])
def test_what_is_no_clear_number_is_refused(text):
    with pytest.raises(ValueError):
        boxes.number(text)


def test_codes_are_split_as_people_type_them():
    assert boxes.codes(" -99,-98; 8 9, no answer, −1.5, 0,5,")[0] == [-99, -98, 8, 9, "no answer", -1.5, 0.5]
    with pytest.raises(ValueError, match="8, 9"):
        boxes.codes("8,9")


def test_long_names_stay_short_and_distinguishable():
    names = [*obstacles.ITEMS, *(f"{'x' * 70}{number}{'y' * 70}" for number in range(3)), "age"]
    labels = shortened(names, 30)
    assert len(set(labels.values())) == len(names) and max(map(len, labels.values())) <= 30
    assert labels[obstacles.ITEMS[1]].endswith("calm")


def test_the_menu_lists_data_files_only(folder):
    for name, text in {
        "notes.txt": "We ran it.\nIt worked.\nGood.",
        "rt.txt": "a b\n1 2\n3 4",
        "~$a.xlsx": "",
        "a.py": "",
    }.items():
        (folder / name).write_text(text)
    listed = list_tables(folder)
    assert [way for way in listed if not way.endswith(".csv")] == ["rt.txt"]


def test_files_uploaded_together_are_stacked(me):
    upload(
        me,
        {
            f"p{person}.csv": rows.to_csv(index=False).encode()
            for person, rows in obstacles.trials().groupby("pid")
        },
    )
    assert me.table["file"].nunique() == 12 and len(me.table) == 240


def test_a_failed_upload_says_so_and_saves_nothing(analysed, folder):
    assert "not saved" in upload(analysed, {"numpy.py": b"x = 1"}).bench.notice
    assert not list(folder.glob("*.py"))


@pytest.mark.parametrize(
    ("given", "saved"),
    [
        ("../../up.csv", "up.csv"),
        ("C:\\My data (1).CSV", "C_My data (1).csv"),
        ("Mood_March 9, 2026_10.15.csv", "Mood_March 9, 2026_10.15.csv"),
        ("con.old.csv", "file_con.old.csv"),
        (".hidden.csv", "hidden.csv"),
        ("NUL.csv", "file_NUL.csv"),
        ("$'\".csv", "data.csv"),
        ("é" * 300 + ".csv", "é" * 100 + ".csv"),
    ],
)
def test_an_upload_gets_a_safe_name(folder, given, saved):
    assert store_upload(folder, given, b"x") == saved
    assert [path.name for path in folder.glob("[!.]*")] == [saved]


def test_an_upload_never_overwrites(folder):
    (folder / "a-2.csv").mkdir()
    names = [store_upload(folder, "a.csv", content) for content in (b"1", b"2", b"1", b"2")]
    assert names == ["a.csv", "a-3.csv", "a.csv", "a-3.csv"]
    assert [(folder / name).read_bytes() for name in names[:2]] == [b"1", b"2"]


def test_the_other_explorers_do_not_wait_for_pandas():
    check = "import sys, bayeslab_lessons.own_data.explorers; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
