"""A row is left out, or a value changed, only on proof or on the learner's word."""

import gzip
import re
from ast import literal_eval
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from test_read_table import BOTH, CLEAN, VALUES, column, in_empty_folder, read, refusal, save  # noqa: F401

from linreg_course.tables import peek_table, read_table
from linreg_helpers import datasets


def pasted(message):
    """Each line that the message offers for chapter 12, as Python reads it."""
    return [literal_eval(line) for line in re.findall(r"reading = (\{.*\})", message)]


def csv(rows, header="name,area,price"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def samples(seed=0, n=30):
    random = np.random.RandomState(seed)
    x = random.uniform(1, 20, n).round(1)
    return np.column_stack([x, (40 + 0.7 * x + 3 * random.randn(n)).round(1)])


@pytest.mark.parametrize("top", ["", "A title\n\n", "# measured twice, by hand, in May\n"])
def test_a_file_with_no_header_keeps_its_first_sample(top):
    text = top + "1,9\n2,4\n3,6\n4,8\n"
    assert list(peek_table(save(text))) == ["column 1", "column 2"] and len(peek_table("my.csv")) == 4
    assert np.polyfit(*read(text, ["column 1", "column 2"]).to_numpy().T, 1)[0] == pytest.approx(-0.1)
    assert "Its columns are: 'column 1', 'column 2'" in refusal(text, ["1", "9"])


def test_years_and_labels_beside_numbers():
    assert list(peek_table(save("2020,2021\n5,6\n7,9\n"))) == ["2020", "2021"]
    assert read("land,2020,2021\nPeru,5,6\nChad,7,9\n", ["2021"])["2021"].tolist() == [6, 9]
    assert read("Ann,5,6\nBob,7,9\n", ["column 3"])["column 3"].tolist() == [6, 9]


def test_skipped_rows_are_skipped_before_the_header_is_looked_for():
    text, columns = "Notes\n\nData:  y  x\n  3  1\n  5  2\n  7  3\n", ["column 1", "column 2"]
    assert read(text, columns, skip_rows=[1, 3]).to_numpy().tolist() == [[3, 1], [5, 2], [7, 3]]
    assert list(peek_table("my.csv", skip_rows=[1, 3])) == columns
    message = refusal(text, ["y", "x"], skip_rows=[1])
    assert "quotation" not in message and pasted(message) == [{"skip_rows": [1, 3]}]


@pytest.mark.parametrize("second", ["Yearly\nm,x,y", "m,x,y", "year,total x,total y", "year,x,y,z"])
def test_a_second_table_is_not_merged_with_the_first(second):
    text = f"m,x,y\n1,1,2\n2,2,4\n3,3,6\n\n{second}\n2020,10,5\n2021,20,9\n"
    message = refusal(text, ["x", "y"])
    first_alone, both = pasted(message)
    assert "A second table starts" in message
    assert read(text, ["x", "y"], **first_alone).to_numpy().tolist() == [[1, 2], [2, 4], [3, 6]]
    assert len(read(text, ["x", "y"], **both)) == 5


def test_a_header_on_every_page_needs_one_answer():
    text = CLEAN + "area,price\n1,2\narea,price\n3,4\n"
    assert read(text, **pasted(refusal(text))[1]).to_numpy().tolist() == [*VALUES, [1, 2], [3, 4]]


@pytest.mark.parametrize("label", ["#ff0000", "#monday", "# 4"])
def test_a_comment_stands_only_above_the_header(label, capsys):
    assert len(read(f"# a comment\nname,area,price\nred,1,2\n{label},3,4\nblue,6,5\n")) == 3
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("separator", ",; ")
def test_two_decimal_marks_in_one_file_are_asked_about(separator):
    text = 't|litres\n"20,5"|21.345\n"22,5"|23.912\n'.replace("|", separator)
    point, comma = pasted(refusal(text, ["t", "litres"]))
    assert read(text, ["t", "litres"], **point).to_numpy().tolist() == [[20.5, 21.345], [22.5, 23.912]]
    assert read(text, ["t", "litres"], **comma).to_numpy().tolist() == [[20.5, 21345], [22.5, 23912]]
    assert "could mean two numbers" in refusal(text, ["litres"])


def test_a_question_mark_among_labels_is_pointed_out(capsys):
    text = column(["a", "?", "b"])
    assert len(read(text, [], categories=["x"])) == 3
    assert read(text, [], categories=["x"], **pasted(capsys.readouterr().out)[0])["x"].tolist() == ["a", "b"]


def test_a_gap_can_be_marked_for_one_column():
    text = "area,price\n0,5\n3,0\n4,9\n"
    assert read(text, missing={"Price": [0]}).to_numpy().tolist() == [[0, 5], [4, 9]]
    assert read(text, missing=[0]).to_numpy().tolist() == [[4, 9]]


def test_a_value_that_a_quarter_of_the_rows_have_is_no_stand_in(capsys):
    values = samples(n=32)
    values[::4, 1] = -200
    assert len(read(csv(values, "area,price"))) == 32
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("labels", [["AA", "Aa", "aa"], ["AaBb", "aabb", "AABB"], ["M", "m"], ["mW", "MW"]])
def test_case_is_the_meaning_of_a_symbol(labels, capsys):
    assert read(column(labels), [], categories=["x"])["x"].tolist() == labels
    assert "apart" in capsys.readouterr().out


def test_two_digit_years():
    born = column(["15/03/55", "20/07/71", "13/01/05"])
    past, future = pasted(refusal(born, [], dates=["x"]))
    assert read(born, [], dates=["x"], **past)["x"].dt.year.tolist() == [1955, 1971, 2005]
    assert read(born, [], dates=["x"], **future)["x"].dt.year.tolist() == [2055, 1971, 2005]
    text = column(["24/01/15", "23/12/31"])
    assert {"year_first": True} in pasted(refusal(text, [], dates=["x"]))
    assert read(text, [], dates=["x"], year_first=True)["x"].astype(str).tolist() == [
        "2024-01-15",
        "2023-12-31",
    ]


@pytest.mark.parametrize(
    ("value", "day"),
    [
        ("Jan-22", "2022-01-01"),
        ("202401", "2024-01-01"),
        ("3 Sept 2024", "2024-09-03"),
        ("3 September 2024", "2024-09-03"),
    ],
)
def test_more_dates(value, day):
    assert read(column([value]), [], dates=["x"])["x"].tolist() == [pd.Timestamp(day)]


@pytest.mark.parametrize("stand_in", [-200, -999, 9999, -99.9])
def test_a_stand_in_for_a_gap_is_pointed_out(stand_in, capsys):
    values = samples()
    values[[3, 9, 20], 1] = stand_in
    assert len(read(text := csv(values, "area,price"))) == 30
    notice = capsys.readouterr().out
    assert f'missing={{"price": [{stand_in}]}}' in notice
    assert read(text, **pasted(notice)[0]).to_numpy().tolist() == np.delete(values, [3, 9, 20], 0).tolist()


def test_other_marks_for_a_gap_and_answers_that_add_up():
    text = "area;price\n1,234;***\n2,345;7\n3,456;NR\n4,567;9\n5,678;8\n"
    reading = pasted(refusal(text))[1]
    reading = pasted(refusal(text, **reading))[0]
    assert reading == {"decimal": ",", "missing": ["***", "NR"]}
    assert read(text, **reading).to_numpy().tolist() == [[2.345, 7], [4.567, 9], [5.678, 8]]


@pytest.mark.parametrize(
    ("encoding", "names", "towns"),
    [
        ("big5", ["城市", "價格"], ["台北", "高雄", "新竹"]),
        ("shift_jis", ["都市", "価格"], ["東京", "大阪", "さいたま"]),
        ("gbk", ["城市", "价格"], ["北京", "上海", "广州"]),
        ("cp1252", ["Stadt", "Größe"], ["Köln", "München", "Zürich"]),
    ],
)
@pytest.mark.parametrize("plain_names", [False, True])
def test_an_encoding_is_right_or_shown(encoding, names, towns, plain_names, capsys):
    names = ["town", "price"] if plain_names else names
    path = save(csv(zip(towns, [5, 9, 2], strict=True), ",".join(names)), encoding)
    try:
        table = read_table(path, names[1:], categories=names[:1])
        said = capsys.readouterr().out
        assert repr(table[names[0]].iloc[0]) in said
    except ValueError as error:
        said = str(error)
    assert "encoding=" in said
    if encoding in ("big5", "shift_jis"):
        table = read_table(path, names[1:], categories=names[:1], encoding=encoding)
    assert table[names[0]].tolist() == towns


ORDINARY = {
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  area   price\n    50   150.5 \n    80   230\n    65   199\n",
    "aligned, with spaces in the values": "town        area  price\n"
    "New York      50  150.5\nLos Angeles   80  230\nRome          65  199\n",
    "spaces and quotes": 'area price town\n50 150.5\t"New York"\n80 230\t"Rome"\n65 199\t"Los Angeles"\n',
    "names in a comment": "# area price\n50 150.5\n80 230\n65 199\n",
    "comments": "# made by hand, in May, 2026\n# area, price\n" + CLEAN,
    "notes": CLEAN + "#end\n\nSource: the land registry\n",
    "units": CLEAN.replace("price\n", "price\nm²,k$\n"),
    "a long file with a quoted line break": 'area,price,note\n50,150.5,"two\nlines"\n80,230,'
    + "x" * 320_000
    + "\n65,199,\n",
}


@pytest.mark.parametrize("text", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_files(text):
    assert read(text).to_numpy().tolist() == VALUES
    assert {"area", "price"} <= {name.lstrip("#") for name in peek_table("my.csv")}
    Path("my.csv.gz").write_bytes(gzip.compress(text.encode()))
    assert read_table("my.csv.gz", BOTH).to_numpy().tolist() == VALUES


def test_a_gap_between_spaces_is_refused():
    assert "Row 3 has 2 fields" in refusal("area price rooms\n50 150 2\n230 3\n65 199 4\n")


def test_packed_files_keep_the_limit():
    Path("big.gz").write_bytes(gzip.compress(bytes(101_000_000), 1))
    with pytest.raises(ValueError, match="limit of 100 MB"):
        read_table("big.gz", BOTH)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["$7,361", "$12,000"], [7361, 12000]),
        (["$1,200.50", "($500)", "-$3", "$(4)", "7"], [1200.5, -500, -3, -4, 7]),
        (["5%", "-12.5 %"], [0.05, -0.125]),
        (["(500)", "20"], [-500, 20]),
        (["1.234,50 €", "3 €"], [1234.5, 3]),
    ],
)
def test_money_and_percentages(values, expected, capsys):
    assert read(column(values), ["x"])["x"].tolist() == expected
    assert "and the others likewise" in capsys.readouterr().out


def test_a_percentage_can_be_read_as_it_is_written():
    assert read(column(["5%", "12.5%"]), ["x"], percent_as_fraction=False)["x"].tolist() == [5, 12.5]


def test_mixed_units_are_refused():
    assert "'€4' is in another unit" in refusal(column(["$5", "€4", "$6"]), ["x"])


def test_variables_in_rows_are_named_as_such():
    assert "variables are in rows" in refusal("area,50,80,65\nprice,150.5,230,199\n")


def test_capital_t_and_small_t_in_chapter_12():
    random = np.random.RandomState(0)
    path = save(csv(np.c_[random.rand(30, 2), np.arange(30), random.rand(30)], "T,v,t,y"))
    data = datasets.prepare(datasets.Study("y", ["T", "t"]), path)
    assert data.table["t"].tolist() == list(range(30))
    assert (
        data.model.predict({"t": 9, "T": 0.5}).table["prediction"][1]
        == data.model.model.predict([[0.5, 9]])[0]
    )
    assert list(datasets.prepare(datasets.Study("T", "t"), path).table) == ["t", "T"]


def test_messages_fit_chapter_12():
    path, study = save(column(["12 m2", "14 m2"])), datasets.Study("x", categories="id")
    with pytest.raises(ValueError, match="no reading option 'decimals'. Did you mean 'decimal'"):
        datasets.prepare(study, path, decimals=",")
    with pytest.raises(ValueError, match="Keep just the number") as error:
        datasets.prepare(study, path)
    assert "categories" not in str(error.value)
