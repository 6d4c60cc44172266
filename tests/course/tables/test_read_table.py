"""Text files: each way of saving a table gives the right values, or an error that says what to do."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from linreg_course.tables import cells, peek_table, read_table
from linreg_course.tables import text as text_files
from linreg_helpers import datasets

CLEAN = "area,price\n50,150.5\n80,230\n65,199\n"
VALUES = [[50, 150.5], [80, 230], [65, 199]]
BOTH = ["area", "price"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(text, encoding="utf-8"):
    Path("my.csv").write_bytes(text.encode(encoding))
    return "my.csv"


def read(text, columns=BOTH, **options):
    return read_table(save(text), columns, **options)


def column(values, separator=";"):
    return f"id{separator}x\n" + "".join(f'r{i}{separator}"{value}"\n' for i, value in enumerate(values))


def refusal(text, columns=BOTH, **options):
    with pytest.raises(ValueError) as error:
        read(text, columns, **options)
    return str(error.value)


def test_example_file_agrees_with_pandas_and_is_left_untouched(capsys):
    path = datasets.example_file()
    before = path.read_bytes(), path.stat().st_mtime_ns
    table = read_table(path, ["Price ($)", "Neighborhood"], categories=["Neighborhood"], dates=["Month sold"])
    expected = pd.read_csv(path, parse_dates=["Month sold"]).dropna(subset=table.columns)
    assert list(table) == ["Price ($)", "Neighborhood", "Month sold"]
    assert [dtype.kind for dtype in table.dtypes] == ["f", "O", "M"]
    assert list(table.index) == list(expected.index + 2)
    for name in table:
        assert table[name].tolist() == expected[name].tolist()
    assert "totals" not in capsys.readouterr().out
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


SAME_TABLE = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Houses, sold, in, 2026\nprice\n\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n , \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on data only": "area,price\n50,150.5,\n80,230,\n65,199,\n",
    "trailing separator on header only": CLEAN.replace("price", "price,"),
    "saved index": ",area,price\n0,50,150.5\n1,80,230\n2,65,199\n",
    "case and spaces": CLEAN.replace("area,price", " AREA\xa0, Ｐrice "),
    "quotes": '"area", "price"\n"50", "150.5"\n80, 230\n65, 199\n',
    "other order": "price,area\n150.5,50\n230,80\n199,65\n",
    "mess in other columns": "area,a,a,price\n50,,#REF!,150.5\n80,NA,12 m2,230\n65,inf,,199\n",
    "decimal commas": "area;price\n50;150,5\n80;230\n65;199\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_same_as_the_clean_file(text, capsys):
    table = read(text)
    assert list(table) == BOTH
    assert table.to_numpy().tolist() == VALUES
    assert list(table.dtypes) == ["float64"] * 2
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["面积", "价格"], encoding) for encoding in ("utf-8", "utf-8-sig", "gbk", "utf-16")]
    + [(["Fläche (m²)", "Preis (€)"], encoding) for encoding in ("utf-8", "cp1252", "utf-16")],
)
def test_encodings(names, encoding):
    table = read_table(save(CLEAN.replace("area,price", ",".join(names)), encoding), names)
    assert list(table) == names
    assert table.to_numpy().tolist() == VALUES


def test_other_encodings_can_be_named():
    path = save(CLEAN.replace("area", "площадь"), "cp1251")
    assert read_table(path, ["площадь"], encoding="cp1251")["площадь"].tolist() == [50, 80, 65]
    for encoding in (None, "utf-8", "no such"):
        with pytest.raises(ValueError, match="encoding="):
            read_table(path, ["площадь"], encoding=encoding)


def test_a_guessed_encoding_is_announced_with_a_label(capsys):
    path = save("town,cena Kč,área\nBrno,1,3\nPlzeň,2,5\n", "cp1250")
    read_table(path, ["área"], categories=["town"])
    notice = capsys.readouterr().out
    assert "read as cp1252" in notice and "'Plzeò'" in notice and 'pass encoding="cp1250"' in notice
    assert read_table(path, [], categories=["town"], encoding="cp1250")["town"].tolist() == ["Brno", "Plzeň"]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("first", ["BMI", "MZ", "ID3"])
def test_a_name_is_not_taken_for_another_kind_of_file(first):
    assert read(CLEAN.replace("area", first), [first])[first].tolist() == [50, 80, 65]


def test_utf8_full_of_punctuation_stays_utf8():
    assert list(peek_table(save("Fläche (m²),Preis (€)\n" + '<>{}"",-$%\n' * 3000)))[0] == "Fläche (m²)"


def test_index_is_the_spreadsheet_row():
    table = read('sep=,\nTitle\n\narea,price,note\n50,1,"two\nlines"\n\n80,2,\n')
    assert list(table.index) == [4, 6]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["89,5", "1,234"], [89.5, 1.234]),
        (["1.234,50", "1.234"], [1234.5, 1234]),
        (["1,234.50", "1,234"], [1234.5, 1234]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1234.567", "1.234"], [1234.567, 1.234]),
        (["1\u202f234,5", "1 000"], [1234.5, 1000]),
        (["1’234.5", "12,34,567"], [1234.5, 1234567]),
        (["−3", "+.5", "1E-3", "１２"], [-3, 0.5, 0.001, 12]),
    ],
)
def test_the_column_settles_the_decimal_mark(values, expected):
    assert read(column(values), ["x"])["x"].tolist() == expected


@pytest.mark.parametrize(("value", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)])
def test_doubtful_numbers_need_decimal(value, point, comma):
    text = column(["7", value])
    message = refusal(text, ["x"])
    assert f"Row 3, column 'x': '{value}'" in message
    assert f'For {point}, pass decimal="."' in message and f'For {comma}, pass decimal=","' in message
    assert read(text, ["x"], decimal=".")["x"].tolist() == [7, point]
    assert read(text, ["x"], decimal=",")["x"].tolist() == [7, comma]


def test_a_point_between_commas_is_decimal_with_a_notice(capsys):
    assert read(column(["1.234"], ","), ["x"])["x"].tolist() == [1.234]
    assert "decimal=" in capsys.readouterr().out
    assert "decimal=" in refusal(column(["1,234"], ","), ["x"])


def test_conflicting_decimal_marks():
    assert "Row 3, column 'x': '2,5'" in refusal(column(["1.5", "2,5", "3.5"]), ["x"])
    assert "Row 2, column 'x': '1.5'" in refusal(column(["1.5"]), ["x"], decimal=",")


@pytest.mark.parametrize(
    "value",
    ["12 m2", "#DIV/0!", "inf", "-Infinity", "1e999", "5%", "(5", "1_0", "10²", "1 2", "1.2.3", "TRUE"],
)
def test_bad_numbers_name_row_column_and_value(value):
    assert f"Row 3, column 'x': '{value}'" in refusal(column(["1", value, "3"]), ["x"])


def test_a_text_column_points_to_categories():
    assert "categories=" in refusal(column(["North", "South"]), ["x"])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["2026-04-03", "2026/4/30", "20260501"], ["2026-04-03", "2026-04-30", "2026-05-01"]),
        (["03/04/2026", "30.04.2026"], ["2026-04-03", "2026-04-30"]),
        (["03/04/2026", "4/30/26"], ["2026-03-04", "2026-04-30"]),
        (["01/01/2026", "02/02/2026"], ["2026-01-01", "2026-02-02"]),
        (["3 Apr 2026", "April 4, 2026", "05-Apr-26"], ["2026-04-03", "2026-04-04", "2026-04-05"]),
        (["2026年4月3日", "2026-05", "2027"], ["2026-04-03", "2026-05-01", "2027-01-01"]),
        (["4/30/2026 1:05 PM", "2026-04-30T12:00:00+02:00"], ["2026-04-30 13:05", "2026-04-30 10:00"]),
    ],
)
def test_dates(values, expected):
    assert read(column(values), ["x"], dates=["x"])["x"].tolist() == list(map(pd.Timestamp, expected))


def test_doubtful_dates_need_day_first():
    text = column(["03/04/2026"])
    message = refusal(text, [], dates=["x"])
    assert "For 03 April 2026, pass day_first=True" in message
    assert "For 04 March 2026, pass day_first=False" in message
    assert read(text, [], dates=["x"], day_first=True)["x"].tolist() == [pd.Timestamp("2026-04-03")]
    assert read(text, [], dates=["x"], day_first=False)["x"].tolist() == [pd.Timestamp("2026-03-04")]
    assert "day_first" in refusal(column(["26/04/30"]), [], dates=["x"])


def test_day_first_leaves_iso_dates_alone_and_is_never_overruled():
    assert read(column(["2026-04-03"]), [], dates=["x"], day_first=True)["x"].iloc[0].month == 4
    assert "'4/30/2026'" in refusal(column(["4/30/2026"]), [], dates=["x"], day_first=True)
    assert "another order" in refusal(column(["30/4/2026", "4/30/2026"]), [], dates=["x"])


@pytest.mark.parametrize(
    "value", ["45000", "202613", "2026.5", "2026-02-30", "today", "Apr 3", "12:30", "2026-01-01 25:00"]
)
def test_bad_dates(value):
    assert f"Row 3, column 'x': '{value}'" in refusal(column(["2026-01-01", value]), [], dates=["x"])


def test_categories_take_their_commonest_spelling(capsys):
    values = ["north ", "North", "North", "Cafe\u0301", "Café", "007", "7"]
    table = read(column(values), ["X"], categories="x")
    assert table["X"].tolist() == ["North"] * 3 + ["Café"] * 2 + ["007", "7"]
    assert "read 'north' as 'North'" in capsys.readouterr().out


def test_none_and_na_can_be_categories(capsys):
    table = read(column(["None", "NA", "", "#N/A", "EU"]), [], categories=["x"])
    assert table["x"].tolist() == ["None", "NA", "EU"]
    printed = capsys.readouterr().out
    assert "kept 'None', 'NA'" in printed
    assert "Left out 2 of 5 rows" in printed
    assert "Row 3, column 'x': '#REF!'" in refusal(column(["a", "#REF!"]), [], categories=["x"])


def test_gaps_are_left_out_and_counted(capsys):
    table = read(CLEAN + "70,\nNA,n/a\n90,NaN\n")
    assert table.to_numpy().tolist() == VALUES
    assert capsys.readouterr().out == (
        "Left out 3 of 6 rows with empty or NA cells ('area': 1, 'price': 3): rows 5, 6, 7.\n"
    )


@pytest.mark.parametrize("options", [{}, {"dates": ["price"]}, {"categories": ["price"]}])
def test_an_empty_column_is_named(options):
    assert "('price': 2)" in refusal("area,price\n1,\n2,\n", **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN + "89,5,300\n", "Row 5 has 3 fields, but the header has 2. It reads '89,5,300'"),
        ("area,price\n89,5,300\n70,5,200\n", "Row 2 has 3 fields"),
        ("area,price,\n50,150,\n80,230,\n89,5,300,\n", "Row 4 has 4 fields"),
        ("area,price,note\n50,150,\n80,230,x\n89,5,300,\n", "Row 4 has 4 fields"),
        (CLEAN + '70,"200\n90,300\n', "Row 5 has a cell that does not end"),
        (CLEAN + '70,"200\n' + "90,300\n" * 20_000, "Row 5 has a cell that does not end"),
        (CLEAN + "7\x000,200\n", "NUL"),
    ],
    ids=range(7),
)
def test_broken_rows_are_refused(text, expected):
    assert expected in refusal(text)


def test_short_rows_and_swallowed_rows_get_a_notice(capsys):
    read("area,price,rooms\n50,150,2\n230,3\n")
    assert "Check row 3" in capsys.readouterr().out
    read('area,price,note\n50,150,"\n80,230,"\n65,199,\n')
    assert "Check row 2: a stray quotation mark" in capsys.readouterr().out


def test_unknown_and_doubled_names_list_the_columns():
    assert refusal("Houses\n" + CLEAN.replace(",", ";"), ["aera", "price"]) == (
        "'my.csv' has no column named 'aera'. Did you mean 'area'? Its columns are: 'area', 'price'."
    )
    assert "'area', 'price'" in refusal(CLEAN, ["x"])
    assert "'area', 'price', 'price'" in refusal("area,price,price\n1,2,3\n")
    assert "chosen twice" in refusal(CLEAN, ["area", "Area"])
    assert read("x,X\n1,2\n", ["X", "x"]).to_numpy().tolist() == [[2, 1]]


@pytest.mark.parametrize(
    ("text", "expected"), [("", "is empty"), ("\n \n", "is empty"), (CLEAN[:11], "no data")]
)
def test_empty_files(text, expected):
    assert expected in refusal(text)


def test_a_missing_file_lists_its_neighbours():
    for name in ("b.XLSX", "~$b.XLSX", "a.csv", "lesson.ipynb"):
        Path(name).touch()
    with pytest.raises(ValueError) as error:
        read_table("my.csv", BOTH)
    assert (
        str(error.value)
        == f"There is no file 'my.csv'. The table files in '{Path.cwd()}' are: 'a.csv', 'b.XLSX'."
    )
    with pytest.raises(ValueError, match="folder does not exist"):
        peek_table("nowhere/my.csv")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("data\new.csv", r"Python reads \n as one special character. Write / in place of each backslash"),
        ("data\\sales.csv", "a backslash does not separate folders"),
        ("\u202amy.csv", "invisible character in it (LEFT-TO-RIGHT EMBEDDING)"),
        ("my\xa0file.csv", "invisible character in it (NO-BREAK SPACE)"),
    ],
)
def test_a_name_that_is_not_what_it_seems(name, cause):
    with pytest.raises(ValueError) as error:
        read_table(name, BOTH)
    assert cause in str(error.value) and str(Path.cwd()) in str(error.value)


def test_the_process_keeps_its_limit_on_a_field():
    limit = csv.field_size_limit(1000)
    try:
        assert len(read(f'area,price,note\n1,2,"{"x," * 1000}"\n')) == 1
        assert csv.field_size_limit() == 1000
    finally:
        csv.field_size_limit(limit)


def test_a_header_far_down_is_told_the_limit():
    for top in ("a note\n" * 120, "\n" * 120):
        assert "first 100 rows" in refusal(top + CLEAN)
        assert read(top + CLEAN, skip_rows=range(1, 121)).to_numpy().tolist() == VALUES


def test_five_hundred_columns_raise_no_warning():
    table = pd.DataFrame(np.random.RandomState(0).rand(20, 500)).add_prefix("x")
    text = table.to_csv(index=False, sep=";", decimal=",") + "?;" * 499 + "?\n"
    assert read(text, list(table)).to_numpy().tolist() == table.to_numpy().tolist()


def test_long_numbers_are_exact():
    text = "x,y\n000000000000000012.5,-3.4028234663852886e+38\n0.5,0.1234567890123456789\n"
    assert read(text, ["x"])["x"].tolist() == [12.5, 0.5]
    assert read(text, ["y"], missing=[-3.4028234663852886e38])["y"].tolist() == [0.1234567890123456789]


def test_a_late_oddity_in_a_large_file_is_read_by_the_same_rules():
    """pandas reads a large file in parts, and may give each part another type."""
    table = read("area,price\n" + "1.5,2\n2.5,1\n" * 300_000 + '?,3\n"1,234.5",$4\n')
    assert len(table) == 600_001 and table.iloc[-1].tolist() == [1234.5, 4]


def test_size_limits(monkeypatch):
    with open("big.csv", "wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        read_table("big.csv", BOTH)
    monkeypatch.setattr(text_files, "MAX_CELLS", 100)
    assert "100 cells" in refusal(CLEAN + "," * 100)


@pytest.mark.parametrize(
    "options",
    [
        {"columns": []},
        {"columns": None},
        {"columns": [0, 1]},
        {"columns": [""]},
        {"decimal": ";"},
        {"day_first": "yes"},
        {"last_row": "end"},
        {"missing": {"prize": [0]}},
        {"decimal": {"price": ";"}},
        {"sheet": "Data"},
        {"categories": ["area"], "dates": ["area"]},
    ],
)
def test_senseless_arguments_are_named(options):
    assert next(iter(options)) in refusal(CLEAN, **options)


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_peek_finds_the_header(text):
    preview = peek_table(save(text))
    assert {"area", "price"} <= set(map(cells.fold, preview.columns))
    assert list(preview.index) == list(read(text).index)


def test_peek_skips_notes_and_shows_five_rows():
    preview = peek_table(save("Source,registry\nExported by,me\n\narea,price\n" + "007,NA\n" * 9))
    assert list(preview) == BOTH
    assert preview.to_numpy().tolist() == [["007", "NA"]] * 5


def test_peek_keeps_markup_as_text():
    html = peek_table(save("<b>,$a$\n<i>,1\n"))._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<i>" not in html
    assert "mathjax_ignore" in html
