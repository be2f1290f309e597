"""Files whose values could end up under the wrong names, or that hold no table."""

from pathlib import Path

import pytest

import bayeslab as bl
from bayeslab.core.record import SetAside
from bayeslab.core.samples.coding import coding_of

TESTS = Path(__file__).parents[1]


def test_separators_within_names_are_asked_about():
    with pytest.raises(bl.Refusal, match=r"5 cells.*more than 3.*name contains ','"):
        bl.read_table(TESTS / "misread" / "commas_in_names.csv")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id;rt; ms;acc\n1;520;1\n2;480;0\n", "name contains ';'"),
        ("id,x,remark\n1,3\n2,5\n", "under 'remark'"),
        ("age\tx\tnote\n1\t20\t3.5\t\n2\t31\t4.5\t\n", "row number"),
        ("age,x,note\n7,20,3,\n2,31,4,\n12,20,4,\n", "row number"),
    ],
)
@pytest.mark.parametrize("rows", [None, (2, 3)])
def test_names_that_are_out_of_step_with_every_row(content, cause, rows, read):
    with pytest.raises(bl.Refusal, match=cause) as refusal:
        read(content, rows=rows)
    (mend,) = refusal.value.mends
    assert read(content, rows=rows, **mend.options).notna().iloc[:, :2].all(axis=None)


@pytest.mark.parametrize(
    "content", ["g,x\na,3,\na,4,\nb,5,\n", "g,x\n2.5,3,\n1.5,4,\n7,5,\n", "g,x,\na,3\nb,4\nc,5\n"]
)
def test_a_closing_separator_that_can_shift_nothing_passes(content, read):
    assert read(content)["x"].tolist() == [3, 4, 5]


def test_a_title_with_more_commas_than_the_table_is_no_row_of_names(read):
    assert read("Study 2, wave 1, final\nid,x\n1,3\n2,5\n3,4\n").columns.tolist() == ["id", "x"]


def test_rs_quoted_row_names_get_a_column_of_their_own(read):
    assert read('"mpg"\t"note"\n"Fiat"\t32.4\t\n"Volvo"\t21.4\t\n', "cars.txt")["mpg"].tolist() == [
        32.4,
        21.4,
    ]


def test_remarks_without_a_name():
    table = bl.read_table(TESTS / "misread" / "remarks_without_a_name.csv")
    assert (table.columns.tolist(), table["code"].iloc[0]) == (["code", "arm", "mood", "column D"], "S1")


@pytest.mark.parametrize(
    "content",
    [
        "mood,\nNA,left early\n25,fine\n23,fine\n21,ok\n",
        "code,mood,\nS1,absent,left early\nS2,25,fine\nS3,23,fine\nS4,21,ok\n",
        "arm,mood,,\nx,absent,ill,phoned\nx,25,fine,ok\ny,23,fine,ok\ny,21,ok,ok\n",
        "arm,mood,\nx,sad,left early\nx,glad,fine\ny,glad,fine\ny,calm,ok\n",
    ],
)
def test_a_first_person_without_a_number_is_not_the_heading(content, read):
    table = read(content)
    assert "mood" in table and len(table) == 4


def test_a_line_break_from_excel_makes_no_new_level(workbook, read):
    rows = [["arm_x000D_", "x"], ["drug_x000D_\n", "3_x000D_"], ["drug", 4], ["placebo", 6]]
    expected = {"arm": ["drug", "drug", "placebo"], "x": [3, 4, 6]}
    assert bl.read_table(workbook(Data=rows)).to_dict("list") == expected
    assert read("".join(f'"{arm}",{x}\n' for arm, x in rows)).to_dict("list") == expected


def test_a_very_long_cell_is_read(read):
    page = '<div class=""a"">x, y</div>\n' * 10_000
    table = read(f'"rt","stimulus"\n"520","{page}"\n"480","+"\n')
    assert table["rt"].tolist() == [520, 480]
    assert table["stimulus"][2] == page.replace('""', '"').strip()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("export.xls", "\n<html><body><table><tr><td>1</td></tr>\n<tr><td>2</td></tr></table>", "web page"),
        ("export.xls", '<?xml version="1.0"?>\n<Workbook>\n</Workbook>', "web page"),
        ("data.csv", "<!DOCTYPE html>\n<title>Sign in</title>", "web page"),
        ("trials.txt", '[\n {"rt": 520, "key": "f"},\n {"rt": 480, "key": "j"}\n]', "JSON"),
        ("study.jasp", "PK", "Export Data"),
        ("study.OMV", "PK", "jamovi.*Export"),
        ("study-1-1.edat3", "x", "E-DataAid.*File ▸ Export"),
    ],
)
def test_what_is_no_table_says_how_to_get_one(name, content, advice, read):
    with pytest.raises(ValueError, match=advice):
        read(content, name)


def test_e_primes_log():
    with pytest.raises(ValueError, match="E-DataAid"):
        bl.read_table(TESTS / "misread" / "eprime_log.txt")


def test_names_in_angle_brackets_are_no_web_page(read):
    assert read("<header>,<division>\n1,2\n").shape == (1, 2)


@pytest.mark.parametrize("rows", [None, (4, 47)])
def test_the_wording_of_questions_is_kept(rows, spss_file):
    table = bl.read_table(TESTS / "files" / "qualtrics.csv", rows=rows)
    wording = (TESTS / "files" / "qualtrics.csv").read_text(encoding="utf-8").splitlines()[1]
    assert len(coding_of(table["anxiety"]).wording) > 10 and coding_of(table["anxiety"]).wording in wording
    assert not bl.tables.record_of(table)
    table = bl.read_table(spss_file({"q1": [1, 2]}, column_labels=["How tense?"]))
    assert coding_of(table["q1"]).wording == "How tense?"


def with_stale_mean(person):
    trials = "".join(f"{trial},{480 + (37 * trial + 11 * person) % 90},1\n" for trial in range(1, 13))
    return f"trial,rt,ok\n{trials}Mean,999.5,0.83\n"


def test_summaries_can_be_left_out_of_every_stacked_file_at_once(text_file):
    paths = [text_file(with_stale_mean(person), f"p{person}.csv") for person in range(21)]
    with pytest.raises(bl.Refusal, match=r"p0\.csv.*p1\.csv") as refusal:
        bl.read_table(paths)
    drop, *_, keep = refusal.value.mends
    assert (drop.options, drop.drops) == ({"summaries": "drop"}, 21 / 273)
    table = bl.read_table(paths, **drop.options)
    assert (len(table), bl.tables.record_of(table)) == (252, (SetAside(21, "summary", 21),))
    assert len(bl.read_table(paths, **keep.options)) == 273


def test_an_answer_about_summaries_settles_nothing_else(text_file):
    paths = [text_file(with_stale_mean(person), f"p{person}.csv") for person in range(2)]
    paths.append(text_file(with_stale_mean(2).replace("\n3,", "\n", 1), "short.csv"))
    with pytest.raises(bl.Refusal, match=r"short\.csv.*too few cells in row 4"):
        bl.read_table(paths, summaries="drop")
    with pytest.raises(ValueError, match='summaries must be "drop" or "keep"'):
        bl.read_table(paths, summaries=True)


def test_choosing_rows_by_a_mend_does_not_let_previews_in_unasked(read):
    rows = "".join(
        f"R_{row},{'Survey Preview' if row == 1 else 'IP'},{row % 5 + 1}\n" for row in range(1, 13)
    )
    content, options = f"ResponseId,Status,x\n{rows}Mean,,9.5\n", {}
    for _ in range(2):
        with pytest.raises(bl.Refusal) as refusal:
            read(content, **options)
        options |= refusal.value.mends[0].options
    assert set(read(content, **options)["Status"]) == {"IP"}


@pytest.mark.parametrize(
    "name", ["hidden_rows.xlsx", "filtered.sav", "short_row.csv", "mean_sd_and_test.csv"]
)
def test_a_mend_leaves_out_as_many_rows_as_it_says(name):
    with pytest.raises(bl.Refusal) as refusal:
        bl.read_table(TESTS / "untidy" / name)
    sizes = {
        mend.drops: len(bl.read_table(TESTS / "untidy" / name, **mend.options))
        for mend in refusal.value.mends
    }
    assert len(sizes) == 2 and all(str(sizes[0]) in mend.effect for mend in refusal.value.mends)
    assert [1 - size / sizes[0] for size in sizes.values()] == pytest.approx(list(sizes))


def test_a_remark_among_the_rows_does_not_make_half_of_them_the_first_offer(read):
    rows = [f"{row},{row % 7 + 2}" for row in range(1, 21)]
    content = "\n".join(["id,x", *rows[:10], "The fire alarm went off here,", *rows[10:]])
    with pytest.raises(bl.Refusal) as refusal:
        read(content)
    assert len(read(content, **refusal.value.mends[0].options)) == 20


def test_whole_means_without_a_label_are_asked_about(read):
    with pytest.raises(bl.Refusal, match="row 8"):
        read("g,x,y\na,3,8\na,4,9\na,5,10\nb,2,9\nb,6,7\nb,4,11\n,4,9\n")


def test_numbers_without_names_are_not_one_column_of_text(read):
    with pytest.raises(ValueError, match="starts with data"):
        read("1,3,4\n2,5,6\n3,4,4\n")


def test_a_row_of_dashes_for_units_is_nobody(read):
    assert read("id,age,x\n,-,-\nP1,20,3\nP2,31,4\nP3,25,4\n")["id"].tolist() == ["P1", "P2", "P3"]


def test_random_keys_that_spell_huge_numbers_stay_keys(read):
    keys = ["55ebd4b0", "0314e524", "0314e524", "3d1fcb21", "388ec003"]
    assert read("key,x\n" + "\n".join(f"{key},{x}" for x, key in enumerate(keys)))["key"].tolist() == keys
