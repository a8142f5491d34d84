"""A table is read the same however it was saved, or the refusal says what to set."""

import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from pcabook import datasets
from pcabook.files import read_table

rng = np.random.default_rng(15)
VALUES = rng.normal(size=(12, 1)) + 0.3 * rng.normal(size=(12, 3))
TABLE = pd.DataFrame(VALUES * [2, 9, 400] + [10, 50, 1500], columns=["a", "b", "mass"])
TABLE = TABLE.round({"a": 2, "b": 1}).astype({"mass": int})
TABLE.index = pd.Index(["Köln", "Bühl", "Döbeln", *"DEFGHIJKL"], name="site")
CLEAN = TABLE.to_csv(lineterminator="\n")
HEAD, BODY = CLEAN.split("\n", 1)
TEXT = TABLE.astype(str)
FULL_WIDTH = str.maketrans("0123456789.", "０１２３４５６７８９．")
COMMENTS = [f"{name} is a pleasant place. " * 5 for name in TABLE.index]


def written(sep=",", decimal=".", **changes):
    return TABLE.assign(**changes).to_csv(sep=sep, decimal=decimal)


def grouped(mark):
    return [f"{mass:,}".replace(",", mark) for mass in TABLE["mass"]]


def spoiled(word, column="b"):
    return TEXT[column].mask(TEXT.index == "E", word)


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", **settings):
        text = content if isinstance(content, str) else content.to_csv()
        (tmp_path / "table.csv").write_text(text, encoding=encoding, newline="")
        return read_table(tmp_path / "table.csv", **settings)

    return read


def assert_clean(found):
    pd.testing.assert_frame_equal(
        found.measurements, TABLE.astype(float), check_names=False
    )


SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "old line ends": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace("Bühl", "Bühl\0"),
    "empty rows": f"\n{HEAD}\n\n,,,\n{BODY},,,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the names": HEAD + "\n" + BODY.replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", " , "),
    "semicolons and decimal commas": written(";", ","),
    "quoted decimal commas": written(decimal=","),
    "tabs": written("\t"),
    "aligned": TABLE.reset_index().to_string(index=False),
    "R": TABLE.to_csv(sep=" ", index_label=False, quoting=2),
    "thousands commas": written(mass=grouped(",")),
    "thousands points": written(";", ",", mass=grouped(".")),
    "thousands spaces": written(mass=grouped("\u202f")),
    "signs": written(a=TEXT["a"] + " %", b="$" + TEXT["b"], mass=TEXT["mass"] + " €"),
    "title": "Survey\n\n" + CLEAN,
    "padded title": "Survey,,,\n" + CLEAN,
    "details": "By,us\nRows,12\n" + CLEAN,
    "group headings": ",Size,Size,Weight\n" + CLEAN,
    "units": f"{HEAD}\n,cm,cm,g\n{BODY}",
    "no units": f"{HEAD}\n,-,-,-\n{BODY}",
    "named units": f"{HEAD}\nUnit,-,cm,g\n{BODY}",
    "spaces after quotes": TABLE.to_csv(quoting=2).replace('",', '" ,'),
    "full-width digits": written(b=spoiled(TEXT["b"]["E"].translate(FULL_WIDTH))),
    "long text": TABLE.reset_index().set_axis(COMMENTS).to_csv(),
    "county codes": written(STATE_FIPS=[4, 1, 56] * 4),
    "names repeated": CLEAN.replace("\nG,", f"\n{HEAD}\nG,"),
    "footnote": CLEAN + "\nSource: a survey, 2024\n",
    "named identifier": written(PatientID=rng.permutation(900)[:12]),
    "running number": written(No=range(101, 113)),
    "saved index": TABLE.reset_index().to_csv(),
    "dates": written(day=[f"{day}.03.2024" for day in range(10, 22)]),
    "idle columns": written(same=7, blank="", rare=[1, 2] + [""] * 10),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_an_ordinary_file_needs_only_its_path(read, text):
    assert_clean(read(text))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings(read, encoding):
    assert_clean(read(CLEAN, encoding))


@pytest.mark.parametrize(
    "name, label, others",
    [
        ("cars", None, 4),
        ("digits", None, 3),  # Three pixels are always blank.
        ("fertility", "country", 2),
        ("food", "country", 0),
        ("pearson", None, 0),
        ("pectin", None, 0),
        ("penguins", None, 4),
        ("wine", None, 1),
    ],
)
def test_the_books_own_files_raise_no_alarm(name, label, others):
    path = Path(datasets.__file__).with_name(f"{name}.csv")
    found, expected = read_table(path), pd.read_csv(path, index_col=label)
    assert found.descriptions.shape == (len(expected), others)
    expected = expected.drop(columns=found.descriptions.columns)
    assert np.allclose(found.measurements, expected, rtol=1e-12, equal_nan=True)


ORDINARY = {
    "answers": np.r_[rng.integers(1, 6, (200, 12)), [[3] * 12]],
    "centred answers": rng.integers(-3, 4, (60, 8)),
    "sparse counts": rng.poisson(rng.gamma(0.4, 3, (60, 40))),
    "counts": rng.poisson(rng.lognormal(3, 2, (1500, 1)) * np.ones(6)),
    "few rows": np.array([[71, 12], [99, 40], [80, 19], [76, 33]]),
    "sorted first column": np.c_[np.arange(20) ** 2, rng.normal(size=(20, 2))],
    "repeated rows": np.repeat(rng.normal(size=(9, 5)).round(3), 3, axis=0),
    "straight lines": (VALUES[:, :1] + VALUES[:, 1:2] * np.arange(9) / 8).round(2),
    "a repeat after gaps": np.r_[VALUES, [[np.nan] * 3], VALUES[-1:]].round(6),
    "nearly consecutive": np.c_[np.r_[20:30, 31, 32], VALUES.round(3)],
    "slow curves": rng.normal(0, 0.02, (300, 6)).cumsum(0).cumsum(1).round(2),
}


@pytest.mark.parametrize("values", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_numbers_are_all_kept(read, values):
    text = pd.DataFrame(values).add_prefix("v").to_csv(index=False, na_rep="NA")
    assert np.array_equal(read(text).measurements, values, equal_nan=True)


def test_a_workbook_gives_its_one_table_or_asks_which(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["By us"]}).to_excel(book, sheet_name="About")
        TABLE.to_excel(book, sheet_name="2023", startrow=2, startcol=1)
    assert_clean(read_table(path))
    with pd.ExcelWriter(path, mode="a") as book:
        (TABLE / 1000).to_excel(book, sheet_name="2024")
    with pytest.raises(ValueError, match="Set sheet .*'2023', '2024'"):
        read_table(path)
    assert np.allclose(read_table(path, sheet="2024").measurements, TABLE / 1000)


def test_an_error_in_a_workbook_is_named(tmp_path):
    TABLE.assign(b=spoiled("#DIV/0!")).to_excel(tmp_path / "book.xlsx")
    with pytest.raises(ValueError, match="'b' has '#DIV/0!'"):
        read_table(tmp_path / "book.xlsx")


def test_variables_may_be_in_rows_with_text_beside_and_above_them(read):
    turned = TEXT.assign(arm=list("xy") * 6).T
    turned.insert(0, "meaning", ["length", "width", "weight", "treatment"])
    found = read(turned, transpose=True)
    assert_clean(found)
    assert list(found.descriptions["arm"]) == list("xy") * 6


def test_numbers_may_be_names_and_there_may_be_none(read):
    years = read(TABLE.set_axis([1990, 2000, 2010], axis=1)).measurements
    assert list(years) == ["1990", "2000", "2010"] and len(years) == 12
    assert read(pd.DataFrame(VALUES)).measurements.shape == (12, 3)
    with pytest.raises(ValueError, match="header=1.*header=0"):
        read(BODY)
    assert np.array_equal(read(BODY, header=0).measurements, TABLE)


@pytest.mark.parametrize("sep, mark", [(",", "."), (";", "."), ("\t", ",")])
def test_a_mark_that_may_be_either_is_not_guessed(read, sep, mark):
    text = written(sep, a=[2, 6, 4] * 4, b=[3, 5] * 6, mass=grouped(mark))
    with pytest.raises(ValueError, match="decimals or thousands"):
        read(text)
    assert np.allclose(read(text, thousands=mark).measurements["mass"], TABLE["mass"])
    assert read(text, decimal=mark).measurements.loc["Bühl", "mass"] == 1.324


@pytest.mark.parametrize(
    "word", ["about 5", "#DIV/0!", "inf", "<0.1", "5%", "4,5", "-", "10²", "1½"]
)
def test_a_stray_cell_is_named_and_each_remedy_works(read, word):
    text = written(b=spoiled(word))
    with pytest.raises(ValueError, match=f"'b' has '{word}' in row.* 'E'"):
        read(text)
    assert read(text, na_values=[word]).measurements.isna().sum().tolist() == [0, 1, 0]
    assert read(text, leave_out_rows=["E"]).measurements.shape == (11, 3)
    assert read(text, leave_out_columns=["b"]).measurements.shape == (12, 2)


@pytest.mark.parametrize("spelling", ["-999", "-999.00", "−999", "-9.99e2"])
def test_a_gap_code_stops_until_it_is_declared(read, spelling):
    text = written(b=spoiled(spelling))
    with pytest.raises(ValueError, match=r"na_values=\[-999\].*keep=\[-999\]"):
        read(text)
    for code in -999, "-999,0":
        assert np.isnan(read(text, na_values=[code]).measurements.loc["E", "b"])
    assert read(text, keep=[-999]).measurements.loc["E", "b"] == -999


@pytest.mark.parametrize("top", [5, 6, 7])
def test_a_small_code_is_noticed_among_answers(read, top):
    answers = np.random.default_rng(top).integers(1, top + 1, size=(80, 6))
    answers[[3, 50, 70], [0, 4, 4]] = 9
    with pytest.raises(ValueError, match=r"na_values=\[9\]"):
        read(pd.DataFrame(answers).add_prefix("q"))


def test_one_refusal_lists_every_problem(read):
    text = written(a=spoiled("low", "a"), b=spoiled("9999"), mass=spoiled("x", "mass"))
    with pytest.raises(ValueError) as refusal:
        read(text + "M,1,2\n", leave_out_columns=["colour"])
    assert all(s in str(refusal.value) for s in ["low", "9999", "'x'", "'M'", "colour"])


@pytest.mark.parametrize("line", ["M,9,5,48.1,1400", "M,48.1,1400"])
def test_a_row_with_shifted_cells_is_refused(read, line):
    with pytest.raises(ValueError, match="too few or too many cells: 'M'"):
        read(CLEAN + line)
    assert_clean(read(CLEAN + line, leave_out_rows=["M"]))


def test_a_second_table_is_not_joined_to_the_first(read):
    with pytest.raises(ValueError, match="'a' has 'x'"):
        read(CLEAN + "\nsite,x,y,z\n" + BODY)


def summary(name, rows, how="sum"):
    return rows.agg(how).round(2).to_frame(name).T


TOP, REST = TABLE[:5], TABLE[5:]
SUMMARIES = {
    "below": [TABLE, summary("Yhteensä", TABLE), summary("平均", TABLE, "mean")],
    "above": [summary("Monde", TABLE), TABLE],
    "among": [TOP, summary("Monde", TABLE), REST],
    "groups": [TOP, summary("N", TOP), REST, summary("S", REST), summary("Σ", TABLE)],
    "by name": [TABLE, summary("Median", TABLE, "median")],
}


@pytest.mark.parametrize("parts", SUMMARIES.values(), ids=SUMMARIES)
def test_summary_rows_are_named_and_left_out_unless_kept(read, parts):
    table = pd.concat(parts)
    extra = table.index.difference(TABLE.index)
    assert_clean(found := read(table))
    assert all(repr(name) in " ".join(found.notes) for name in extra)
    assert len(read(table, keep=extra).measurements) == len(table)


@pytest.mark.parametrize("how", ["sum", "mean"])
def test_a_summary_column_becomes_a_description(read, how):
    table = TABLE.assign(alle=TABLE.agg(how, axis=1).round(2))
    assert_clean(found := read(table))
    assert np.array_equal(found.descriptions["alle"], table["alle"])
    assert "alle" in read(table, keep=["alle"]).measurements


def test_decimal_commas_are_read_in_a_description_beside_whole_numbers(read):
    whole = TABLE.assign(b=TABLE["b"].round().astype(int))
    found = read(whole.to_csv(sep=";", decimal=","), leave_out_columns="a")
    assert found.descriptions["a"].tolist() == TABLE["a"].tolist()


def test_a_total_is_found_although_one_of_its_parts_is_left_out(read):
    found = read(pd.concat([TABLE, summary("Monde", TABLE)]), leave_out_rows=["E"])
    assert list(found.measurements.index) == list(TABLE.index.drop("E"))


def test_totals_of_scattered_columns_are_found(read):
    table = pd.DataFrame(rng.integers(100, 999, (12, 5)), columns=list("abcde"))
    found = read(table.assign(odd=table.a + table.c + table.e, even=table.b + table.d))
    assert list(found.descriptions) == ["odd", "even"]


def test_choosing_columns_keeps_the_row_names(read):
    found = read(CLEAN, columns=["a", "Mass"])
    assert list(found.measurements) == ["a", "mass"] and list(found.descriptions) == [
        "b"
    ]
    assert list(found.measurements.index) == list(TABLE.index)


def test_a_row_is_left_out_by_the_name_it_is_given(read):
    numbered = TABLE.reset_index(drop=True)
    assert "7" not in read(numbered, leave_out_rows=[7]).measurements.index
    with pytest.raises(ValueError, match="not '12'"):
        read(numbered, leave_out_rows=[12])
    twins = TABLE.set_axis(list("yzx") + list("xabcdefgh"))
    for name in "x (row 3)", 3:
        left = read(twins, leave_out_rows=[name]).measurements
        assert np.array_equal(left, TABLE.drop("Döbeln"))


def test_labels_stay_text(read):
    labels = ["=1+1", "007", "NA", "a,b", "1e3", *"abcdefg"]
    assert list(read(TABLE.set_axis(labels)).measurements.index) == labels


@pytest.mark.parametrize("text", ["", HEAD, "a,b\n1,2\n", 'a,b\n1,2\n"3,4\n5,6\n'])
def test_what_is_no_table_is_refused(read, text):
    with pytest.raises(ValueError, match="numbers|measurements|quote"):
        read(text)


def test_a_missing_broken_or_huge_file_is_refused(tmp_path):
    path = tmp_path / "table.xlsx"
    with pytest.raises(ValueError, match="Cannot open table.xlsx"):
        read_table(path)
    path.write_text(CLEAN, encoding="utf-8")
    with pytest.raises(ValueError, match="Cannot open table.xlsx"):
        read_table(path)
    with path.open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(path)


def test_a_small_file_with_too_many_cells_is_refused(read, tmp_path):
    with pytest.raises(ValueError, match="4 million cells"):
        read("," * 3000 + "\n1" * 3000)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ6000"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="4 million cells"):
        read_table(tmp_path / "far.xlsx")


DOUBTFUL = {
    "age": range(20, 32),
    "dose": np.arange(12) / 2,
    "code": rng.permutation(90)[:12],
    "Duration (in seconds)": rng.permutation(900)[:12],
    "Rank": [1, 2, 2, *range(4, 13)],
    **dict.fromkeys(["AreaKey", "iso_num", "pidnum"], np.arange(12) ** 2),
    "group": rng.permutation(90)[:12],
    "when": [f"{month:02}.2024" for month in rng.permutation(12) + 1],
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_column_that_may_be_a_code_is_asked_about(read, name):
    text = written(**{name: DOUBTFUL[name]})
    with pytest.raises(ValueError, match=re.escape(f"Are '{name}' measurements")):
        read(text)
    assert name in read(text, keep=[name]).measurements
    assert name in read(text, columns=["a", name]).measurements
    assert_clean(read(text, leave_out_columns=[name]))


def test_row_names_that_are_numbers_are_not_analysed(read):
    names = rng.permutation(12) / 4 + 1962
    assert list(read(TABLE.set_axis(names)).measurements) == list(TABLE)
    turned = TABLE.set_axis(names).T.rename_axis("gene")
    assert list(read(turned, transpose=True, header=1).measurements) == list(TABLE)


def test_a_middling_row_is_not_taken_for_a_mean(read):
    marks = (7.5 + rng.normal(0, 0.3, (9, 1)) + rng.normal(0, 0.1, (9, 12))).round(1)
    marks = np.insert(marks, 4, marks[:4].mean(axis=0).round(1), axis=0)
    assert len(read(pd.DataFrame(marks).add_prefix("v")).measurements) == 10


def test_rows_that_differ_mainly_in_size_are_not_taken_for_totals(read):
    draw = np.random.default_rng(1)
    growth = np.exp(draw.normal(0.01, 0.01, (60, 1)) * np.arange(12))
    people = pd.DataFrame(draw.lognormal(1, 1.5, (60, 1)) * growth).round(1)
    people = people.add_prefix("y").add_prefix("land", axis=0)
    found = read(pd.concat([people, summary("Welt", people)]))
    assert list(found.measurements.index) == list(people.index)


def test_a_short_line_of_a_transposed_file_is_a_column_to_leave_out(read):
    text = TABLE.T.to_csv() + "depth,1,5,2\n"
    with pytest.raises(ValueError, match="cells: 'depth'.*leave_out_columns"):
        read(text, transpose=True)
    assert_clean(read(text, transpose=True, leave_out_columns=["depth"]))


def test_sd_is_a_summary_only_below_a_mean(read):
    spread = summary("SD", TABLE, "std")
    assert "SD" in read(pd.concat([TABLE, spread])).measurements.index
    assert_clean(read(pd.concat([TABLE, summary("Mean", TABLE, "mean"), spread])))


def test_names_are_not_shifted_onto_other_columns(read):
    text = "# a b mass\n" + TABLE.to_csv(sep=" ", header=False, index=False)
    with pytest.raises(ValueError, match="too many names.*header=0"):
        read(text)
    assert np.array_equal(read(text, header=0).measurements, TABLE)


def test_eurostats_flags_are_dropped(read):
    table = TEXT.assign(a=TEXT["a"] + " p", b=spoiled(": c"))
    found = read(table.rename_axis("geo\\TIME_PERIOD").to_csv(sep="\t"))
    assert np.array_equal(found.measurements["a"], TABLE["a"])
    assert found.measurements["b"].count() == 11 and "flags" in found.notes[0]


def test_a_gap_code_used_once_is_noticed(read):
    answers = ORDINARY["answers"].copy()
    answers[3, 0], answers[9, 1] = 98, -9
    with pytest.raises(ValueError, match=r"na_values=\[-9,98\]"):
        read(pd.DataFrame(answers).add_prefix("q"))


def test_an_address_does_not_name_the_rows(read):
    table = TABLE.reset_index()
    table.insert(0, "IPAddress", [f"10.0.0.{i}" for i in range(12)])
    assert_clean(read(table.to_csv(index=False)))


def test_a_few_groups_do_not_name_the_rows(read):
    assert read(TABLE.set_axis(list("xyz") * 4)).measurements.index[0] == "row 1"


@pytest.mark.parametrize("word", ["n.d.", "ND", "-", "<LOD"])
@pytest.mark.parametrize("layout", ["{0}\n{1}{2}", "{0}\n{2}{1}"])
def test_a_first_or_last_row_without_numbers_is_not_skipped(read, layout, word):
    text = layout.format(HEAD, f"M,{word},,{word}\n", BODY)
    with pytest.raises(ValueError, match=f"'a' has '{word}' in row.* 'M'"):
        read(text)
    assert read(text, na_values=[word]).measurements.loc["M"].isna().all()
    assert_clean(read(text, leave_out_rows=["M"]))


@pytest.mark.parametrize(
    "line", [",2019,2020,2019", ",(1),(2),(3)", "LOD,0.1,0.5,10", "WORLD,170,900,25000"]
)
def test_a_row_that_may_be_no_observation_is_asked_about(read, line):
    text, name = f"{HEAD}\n{line}\n{BODY}", line.split(",")[0] or "row 1"
    with pytest.raises(ValueError, match=f"Are '{name}' measurements.*leave_out_rows"):
        read(text)
    assert_clean(read(text, leave_out_rows=[name]))
    assert name in read(text, keep=[name, -1]).measurements.index


def test_a_world_that_adds_up_needs_no_question(read):
    assert_clean(read(pd.concat([TABLE, summary("World", TABLE)])))


def test_group_headings_above_years_are_not_taken_for_the_names(read):
    rows = TABLE.assign(c=TABLE["a"] ** 2).to_csv(header=False)
    text = ",Exports,,Imports,\nsite,2019,2020,2019,2020\n" + rows
    with pytest.raises(ValueError, match="Set header=2"):
        read(text)
    assert read(text, header=2).measurements.shape == (12, 4)


def test_what_rows_have_in_common_is_no_sign_of_a_mean(read):
    makes = np.random.default_rng(0).uniform(1, 9, (4, 12)).round(4)
    models = np.c_[np.tile([10, 14, 12], 4), makes.repeat(3, axis=0)]
    assert len(read(pd.DataFrame(models).add_prefix("v")).measurements) == 12
