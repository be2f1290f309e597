"""Checks that cry wolf get switched off, so honest files must pass, and faulty ones be caught."""

import numpy as np
import pandas as pd
import pytest
from tables import studies

import bayeslab as bl
from bayeslab.course import course_root

each_measure = pytest.mark.parametrize("measure", studies.MEASURES)


def refusal_of(frame, path, paired=False):
    frame.to_csv(path, index=False)
    try:
        table = bl.read_table(path, quiet=True)
        assert len(table) == len(frame)
        if "group" in table:
            bl.ttest_from_table(table, outcome="score", group="group", levels=("a", "b"), variances="equal")
        elif paired:
            bl.TTest.paired(table["a"], table["b"])
        else:
            test = bl.TTest.independent(table["a"], table["b"], variances="equal")
            assert (test.n1, test.n2, test.notes) == (frame["a"].count(), frame["b"].count(), ())
    except bl.Refusal as refusal:
        return refusal
    return None


@each_measure
def test_honest_files_lose_no_row_and_are_seldom_refused(measure, tmp_path):
    rng = np.random.default_rng(1)
    refusals = [
        refusal_of(make(rng, measure), tmp_path / "study.csv", paired=make is studies.wide_study)
        for make in (studies.long_study, studies.wide_study, studies.side_by_side) * 70
    ]
    assert np.mean([each is not None for each in refusals]) <= 0.02


def test_trials_are_caught_and_their_people_named(tmp_path):
    rng = np.random.default_rng(2)
    refusals = [
        refusal_of(studies.trial_study(rng, each), tmp_path / "study.csv")
        for each in [*studies.MEASURES] * 50
    ]
    assert (
        np.mean([each is not None and each.mends[0].options.get("id") == "who" for each in refusals]) >= 0.95
    )


def test_slipped_keys_are_caught_and_named(tmp_path):
    rng, caught = np.random.default_rng(3), []
    for measure in [*studies.MEASURES] * 75:
        frame, slip = studies.with_slip(rng, measure)
        refusal = refusal_of(frame, tmp_path / "study.csv")
        caught.append(refusal is not None and refusal.mends[0].options == {"missing": [slip]})
    assert np.mean(caught) >= 0.95


@each_measure
def test_a_summary_under_the_data_is_never_counted_unseen(measure, tmp_path):
    rng, path = np.random.default_rng(4), tmp_path / "study.csv"
    for _ in range(25):
        frame = studies.wide_study(rng, measure)
        frame = (
            frame.drop(columns="code", errors="ignore")
            .set_index(studies.ids(rng, len(frame)))
            .rename_axis("no")
        )
        foot = (
            frame[["a", "b"]]
            .agg(list(rng.permutation(["mean", "std", "sum"])[: rng.integers(1, 4)]))
            .round(3)
        )
        foot.index = [["", "", ""], ["Ø", "σ", "Σ"], ["平均", "標準偏差", "合計"]][rng.integers(3)][
            : len(foot)
        ]
        pd.concat([frame, foot]).to_csv(path, index_label="no")
        try:
            table = bl.read_table(path, quiet=True)
        except bl.Refusal as refusal:
            table = bl.read_table(path, quiet=True, **refusal.mends[0].options)
        assert table["a"].tolist() == frame["a"].tolist()


@pytest.mark.parametrize("path", sorted((course_root() / "data").glob("*.csv")), ids=lambda path: path.name)
def test_the_courses_own_scores_pass(path):
    table = bl.read_table(path)
    assert len(table) == len(pd.read_csv(path))
    for name in table.select_dtypes("number"):
        assert bl.TTest.one_sample(table[name], independent_rows=True).n1 == table[name].count()


@pytest.mark.parametrize("measure", ["times", "ratings"])
@pytest.mark.parametrize("under_each", [True, False])
def test_means_that_carry_their_groups_label_are_not_counted(measure, under_each, tmp_path):
    rng, path = np.random.default_rng(5), tmp_path / "study.csv"
    for _ in range(5):
        frame = pd.DataFrame({"arm": np.repeat(["a", "b"], 14), "score": studies.MEASURES[measure](rng, 28)})
        both = pd.concat([frame, frame.groupby("arm", as_index=False).mean().round(2)])
        (both.sort_values("arm", kind="stable") if under_each else both).to_csv(path, index=False)
        with pytest.raises(bl.Refusal) as caught:
            bl.read_table(path)
        table = bl.read_table(path, quiet=True, **caught.value.mends[0].options)
        assert table["score"].tolist() == frame["score"].tolist()


PRE, POST = [12, 31, 18, 25, 37, 22, 15, 29, 34, 20], [19, 28, 14, 33, 41, 26, 17, 36, 30, 23]


@pytest.mark.parametrize(
    ("ids", "foot"),
    [
        (range(1, 11), "11,24.3,26.7"),
        (["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"], "Mediaan,23.5,27"),
        (range(1, 11), "11,23.82,27.09"),
        (range(1, 11), "11,243,267"),
    ],
    ids=["an id filled down", "a median under names", "means that are out of date", "sums beside an id"],
)
def test_a_summary_whose_label_could_be_an_id_is_not_counted(ids, foot, read):
    text = "\n".join(
        ["who,pre,post", *(",".join(map(str, row)) for row in zip(ids, PRE, POST, strict=True)), foot]
    )
    try:
        table = read(text)
    except bl.Refusal as refusal:
        table = read(text, **refusal.mends[0].options)
    assert table["pre"].tolist() == PRE


def test_a_last_score_of_zero_is_no_part_of_the_sum_below_it(read):
    scores = [8, 4, 3, 5, 9, 2, 6, 7, 3, 4, 11, 5, 0]
    assert read("\n".join(map(str, ["errors", *scores, sum(scores)])))["errors"].tolist() == scores


ODD_IDS = {
    "random numbers": lambda rng, n: rng.choice(900_000, n, replace=False) + 100_000,
    "words": lambda rng, n: np.array(["".join(rng.choice(list("abcdefgh"), 6)) for _ in range(n)]),
    "time stamps": lambda rng, n: np.array([f"2026-03-{k + 1:02}_10h{k + 7:02}" for k in range(n)]),
}


@pytest.mark.parametrize("kind", ODD_IDS)
@pytest.mark.parametrize("design", ["between", "within"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_unequal_numbers_of_trials_are_caught_under_ids_that_do_not_count_up(
    kind, design, shuffled, tmp_path
):
    rng = np.random.default_rng(6)
    person = np.repeat(np.arange(20), rng.integers(4, 20, 20))
    in_first = person % 2 if design == "between" else rng.integers(2, size=len(person))
    scores = rng.normal(500, 50, 20)[person] + rng.normal(0, 50, len(person))
    frame = pd.DataFrame(
        {
            "wer": ODD_IDS[kind](rng, 20)[person],
            "group": np.where(in_first, "a", "b"),
            "score": scores.round(),
        }
    )
    refusal = refusal_of(frame.sample(frac=1, random_state=1) if shuffled else frame, tmp_path / "study.csv")
    assert refusal.mends[0].options["id"] == "wer"


HONEST_COLUMNS = {
    "six versions in turn": lambda rng, score: {"version": np.arange(60) % 6 + 1},
    "sessions beside ids": lambda rng, score: {"id": np.arange(60) + 1, "session": np.arange(60) // 6 + 1},
    "age bands that matter": lambda rng, score: {
        "age": pd.qcut(score + rng.normal(0, 8, 60), 5, ["18-29", "30-39", "40-49", "50-59", "60+"])
    },
    "young and old": lambda rng, score: {"age": rng.integers(18, 30, 60) + np.repeat([0, 45], 30)},
    "the scale that split the groups": lambda rng, score: {
        "anxiety": rng.integers(1, 6, 60) + np.repeat([0, 5], 30)
    },
    "a related scale": lambda rng, score: {"mood": (score / 4 + rng.normal(size=60)).round()},
}


@pytest.mark.parametrize("kind", HONEST_COLUMNS)
def test_factors_and_covariates_are_not_taken_for_people(kind, tmp_path):
    rng = np.random.default_rng(7)
    score = rng.normal(50, 10, 60).round(1)
    frame = pd.DataFrame(
        {**HONEST_COLUMNS[kind](rng, score), "group": np.repeat(["a", "b"], 30), "score": score}
    )
    assert refusal_of(frame, tmp_path / "study.csv") is None
