"""keep_rows, and the grammar of its rules."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bayeslab as bl
from bayeslab.core import record as facts
from bayeslab.tables import record_of
from bayeslab.tables.steps.rules import written_name, written_value

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
TABLE = pd.DataFrame(
    {
        "age": [17, 25, 40, np.nan, 33, 65],
        "attention check": ["passed", "Passed ", "failed", "passed", None, "passed"],
        "exclude": [np.nan, np.nan, 1, np.nan, 0, np.nan],
        "day": [
            "2026-03-01 10:00",
            "2026-03-01 18:00",
            "2026-03-02",
            "2026-03-05",
            "2026-04-01",
            "2026-04-02",
        ],
        "score": [3, 5, 4, 6, 2, 70],
    }
)


def kept(rule, table=TABLE):
    return bl.keep_rows(table, rule).index.tolist()


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        ("age >= 18 and `attention check` == 'passed'", [1, 5]),
        ("AGE ≥ 18 AND `Attention  check` = “PASSED”", [1, 5]),
        ("18 <= age < 65", [1, 2, 4]),
        ("age in (17, 25.0) or age is missing", [0, 1, 3]),
        ("age not in [17, 25, 99]", [2, 4, 5]),
        ("not (age < 18 or age > 60) & score != 5", [2, 4]),
        ("age < 20 or age > 30 and score < 4", [0, 4]),
        ("`attention check` == passed", [0, 1, 3, 5]),
        ("exclude is not missing", [2, 4]),
        ("score > age", [5]),
        ("day <= '2026-03-01'", [0, 1]),
        ("age > 100 or score < 10", [0, 1, 2, 3, 4]),
    ],
)
def test_rules(rule, rows):
    assert kept(rule) == rows


def test_the_record_reaches_the_report_with_its_counts():
    adults = bl.keep_rows(bl.keep_rows(TABLE, "age >= 18", reason="consent"), "age < 90")
    report = bl.bayes_factor(bl.TTest.one_sample(adults["age"]), bl.Cauchy(scale=1)).report()
    first, second = record_of(adults)
    assert first == facts.Excluded(2, 6, facts.Condition("age", ">=", (18,)), "consent", undecided=1)
    assert (second.count, second.of) == (0, 4)
    assert all(part in report for part in ("18", "consent", "2 of 6"))
    assert not TABLE.attrs


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("`attention check` == 'pased'", "'passed' and 'failed'"),
        ("`attention check` in ('passed', 'faild')", "'passed' and 'failed'"),
        ("age > 100", "'17', '25'"),
        ("aeg > 18", "'age'"),
        ("attention check == 'passed'", "backticks"),
        ("age > 17,5", "point"),
        ("`attention check` > 3", "text"),
        ("age >= 18 and", "ends"),
        ("(age >= 18", "bracket"),
        ("__import__('os').system('x')", "rule"),
        ("not " * 100 + "age > 1", "limit"),
        ("age > 1 or " * 5000, "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_cause(rule, named):
    with pytest.raises(ValueError, match=named):
        kept(rule)


@pytest.mark.parametrize(
    ("rule", "lenient"),
    [
        ("exclude != 1", [0, 1, 3, 4, 5]),
        ("not exclude == 1", [0, 1, 3, 4, 5]),
        ("exclude != 1 and score > 2.5 or score == 2", [0, 1, 3, 4, 5]),
        ("exclude != 1 and score != 3", [1, 3, 4, 5]),
    ],
)
def test_a_mostly_blank_column_needs_a_choice(rule, lenient):
    with pytest.raises(bl.Refusal, match="missing") as refusal:
        kept(rule)
    assert [kept(mend.options["rule"]) for mend in refusal.value.mends] == [lenient, [4]]


def test_spss_values_answer_to_code_and_label(spss_file):
    labels = {"sex": {1: "man", 2: "woman"}, "q": dict(enumerate("abcde", 1))}
    table = bl.read_table(spss_file({"sex": [1, 2, 2, 1], "q": [1, 3, 5, 4]}, variable_value_labels=labels))
    for rule in (
        "sex == 2",
        "sex == 'Woman'",
        "sex > 1",
        "sex in (2)",
        "q in ('c', 5)",
        "q >= 'c' and q != 'd'",
    ):
        assert kept(rule, table) == [2, 3]
    with pytest.raises(bl.Refusal, match=r"woman \(2\)"):
        kept("sex == 0", table)


def test_a_proportion_is_not_compared_with_percentages(read):
    table = bl.keep_rows(read("acc,rt\n55%,0.4\n40%,0.7\n90%,0.6\n0.4%,0.9\n"), "rt > 0")
    with pytest.raises(bl.Refusal, match="50") as refusal:
        kept("rt > 0.5 and acc > 0.5", table)
    assert [kept(mend.options["rule"], table) for mend in refusal.value.mends] == [[4], [3, 4]]
    assert kept("acc > 50", table) == [2, 4]
    with pytest.raises(bl.Refusal, match="50"):
        kept("acc > '0.5'", table)


PIECES = [
    "age",
    "score",
    "`attention check`",
    "day",
    "'passed'",
    "25",
    "0.5",
    "1e9",
    "50%",
    "'",
    "`",
    "(",
    ")",
    ",",
    "==",
    "!=",
    "<",
    ">=",
    "in",
    "is",
    "missing",
    "not",
    "and",
    "or",
]


@seeded
@given(
    st.one_of(
        st.text(),
        st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join),
        st.tuples(
            *[st.sampled_from(PIECES[:9]), st.sampled_from(PIECES[14:18]), st.sampled_from(PIECES[:9])]
        ).map(" ".join),
    )
)
def test_any_text_gives_rows_or_a_clear_error(rule):
    try:
        rows = kept(rule)
    except ValueError as error:
        assert type(error).__module__ in ("builtins", bl.Refusal.__module__) and str(error).endswith(".")
    else:
        assert rows and set(rows) <= set(TABLE.index)


@seeded
@given(st.text(min_size=1), st.text(st.characters(categories=("L", "P", "S")), min_size=1))
def test_any_name_and_any_category_can_be_written(name, category):
    table = pd.DataFrame({name: [f"{category} x", "other"]})
    assert kept(f"{written_name(name)} == {written_value(f'{category} x')}", table) == [0]


COMPARISONS = st.builds(
    "{} {} {}".format, st.sampled_from("ab"), st.sampled_from(["<", "<=", "==", "!=", ">"]), st.integers(1, 3)
)


@seeded
@given(
    st.recursive(
        COMPARISONS,
        lambda part: (
            st.builds("not {}".format, part)
            | st.builds("({}) {} {}".format, part, st.sampled_from(["and", "or"]), part)
        ),
        max_leaves=5,
    )
)
def test_rules_mean_what_they_mean_in_python(rule):
    table = pd.DataFrame([(a, b) for a in range(5) for b in range(5)] + [(9, 9)], columns=["a", "b"])
    expected = [row for row, values in table.iterrows() if eval(rule, dict(values)) or values["a"] == 9]
    assert kept(f"{rule} or a == 9", table) == expected


def test_a_rule_does_not_keep_a_row_for_a_code_nor_call_it_too_low_or_too_high():
    table = pd.DataFrame({"age": [17, 25, 999, 19, 31, 22]})
    with pytest.raises(bl.Refusal, match="999") as caught:
        bl.keep_rows(table, "age >= 18")
    missing, real = (mend.options for mend in caught.value.mends)
    assert bl.keep_rows(table, "age >= 18", **missing)["age"].tolist() == [25, 19, 31, 22]
    assert len(bl.keep_rows(table, "age >= 18 or age is missing", **missing)) == 5
    assert len(bl.keep_rows(table, "age >= 18", **real)) == 5
    times = pd.DataFrame({"rt": [450, -999, 180, 620, 530, 710]})
    for rows, rule in ((table, "18 <= age < 100"), (times, "rt >= 200")):
        with pytest.raises(bl.Refusal, match="999"):
            bl.keep_rows(rows, rule)
    assert record_of(bl.keep_rows(times, "rt >= 200", missing=[-999]))[-1].undecided == 1
    assert [len(bl.keep_rows(times, rule)) for rule in ("rt > 0", "rt != -999 and rt >= 200")] == [5, 4]


def test_a_rule_on_trials_says_how_many_people_remain():
    table = pd.DataFrame({"who": list("aabbcc"), "rt": [310, 420, 150, 120, 180, 390]})
    assert record_of(bl.keep_rows(table, "rt > 200", id="who"))[0].people == (3, 2)
    assert record_of(bl.keep_rows(table, "rt > 200"))[0].people is None
