"""A row is left out, or a value changed, only on proof or on the learner's word."""

import gzip
import re
from ast import literal_eval
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_read_table import BOTH, CLEAN, NAMED, VALUES, column, in_empty_folder, read, refusal, save  # noqa: F401

from linreg_helpers import datasets
from linreg_helpers.datasets.table import peek_table, read_table


def pasted(message):
    """Each line that the message offers for chapter 12, as Python reads it."""
    return [literal_eval(line) for line in re.findall(r"reading = (\{.*\})", message)]


def csv(rows, header="name,area,price"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def samples(seed=0, n=30):
    random = np.random.RandomState(seed)
    x = random.uniform(1, 20, n).round(1)
    return np.column_stack([x, (40 + 0.7 * x + 3 * random.randn(n)).round(1)])


def named(values):
    return [[f"p{i}", *row] for i, row in enumerate(values)]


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


STATISTICS = {
    "Mean": np.mean,
    "SD": lambda v, axis: np.std(v, axis, ddof=1),
    "Keskiarvo": np.mean,
    "標準偏差": np.std,
    "Summa": np.sum,
    "Mediaani": np.median,
    "Max": np.max,
    "N": lambda v, axis: np.array([len(v)] * 2),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "foot",
    [
        ["Mean", "SD"],
        ["Keskiarvo", "標準偏差", "Mediaani"],
        ["標準偏差"],
        ["N", "Mean", "Max"],
        ["Summa"],
        ["Max"],
    ],
)
def test_arithmetic_knows_a_summary_in_any_language(foot, seed, capsys):
    values = samples(seed)
    rows = named(values) + [[label, *STATISTICS[label](values, axis=0).round(2)] for label in foot]
    assert read(csv(rows)).to_numpy().tolist() == values.tolist()
    assert "Left out row" in capsys.readouterr().out


def test_a_summary_label_in_place_of_a_number():
    values = samples()
    foot = [["Mean", values[:, 1].mean().round(2)], ["SD", values[:, 1].std(ddof=1).round(2)]]
    assert read(csv([*values, *foot], "area,price")).to_numpy().tolist() == values.tolist()


@pytest.mark.parametrize("label", ["Min Li", "Average", "Max", "All", "Total Recall"])
def test_a_word_alone_drops_nothing(label, capsys):
    assert len(read(csv([*named(samples()), [label, 8, 58]]))) == 31
    assert capsys.readouterr().out == ""


def test_a_row_that_adds_up_in_one_column_only_is_a_sample():
    assert (
        len(
            read(
                csv([*zip(range(1, 7), [2.1, 3.9, 6.2, 8, 9.9, 12.1], strict=True), (21, 43.1)], "area,price")
            )
        )
        == 7
    )


@pytest.mark.parametrize("place", [0, 4, 12])
@pytest.mark.parametrize("statistic", [np.sum, np.mean])
def test_an_unlabelled_summary_is_asked_about_wherever_it_stands(place, statistic):
    values = samples(n=12)
    text = csv(np.insert(values, place, statistic(values, axis=0).round(2), axis=0), "area,price")
    skip, keep = pasted(message := refusal(text))
    assert f"skip_rows=[{place + 2}]" in message and f"keep_rows=[{place + 2}]" in message
    assert read(text, **skip).to_numpy().tolist() == values.tolist() and len(read(text, **keep)) == 13


def test_unlabelled_subtotals_and_a_stale_total_are_asked_about():
    blocks = np.split(samples(), 3)
    text = csv(np.vstack([[*block, block.sum(axis=0).round(1)] for block in blocks]), "area,price")
    assert pasted(refusal(text))[0] == {"skip_rows": [12, 23, 34]}
    assert pasted(refusal(NAMED + "TOTAL:,1,2\n")) == [{"skip_rows": [5]}, {"keep_rows": [5]}]
    values = samples()
    foot = [["Mean", *values.mean(axis=0).round(2)], ["Skewness", 0.21, -0.4]]
    assert pasted(refusal(csv(named(values) + foot)))[0] == {"skip_rows": [33]}


@pytest.mark.parametrize("n", range(3, 12))
def test_points_on_a_straight_line_are_samples(n):
    assert len(read(csv([(i, 2 * i + 1) for i in range(1, n + 1)], "area,price"))) == n


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=12),
    with_names=st.booleans(),
)
def test_a_sample_is_never_dropped(rows, with_names):
    text = csv(named(rows)) if with_names else csv(rows, "area,price")
    options = {}
    while True:
        try:
            assert read(text, **options).to_numpy().tolist() == [list(row) for row in rows]
            return
        except ValueError as error:
            options = pasted(str(error))[1]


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
    assert f"missing=[{stand_in}]" in notice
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
def test_an_encoding_is_right_or_asked_for(encoding, names, towns, plain_names):
    names = ["town", "price"] if plain_names else names
    path = save(csv(zip(towns, [5, 9, 2], strict=True), ",".join(names)), encoding)
    try:
        table = read_table(path, names[1:], categories=names[:1])
    except ValueError as error:
        assert plain_names and encoding != "cp1252"
        (line,) = [line for line in str(error).splitlines() if towns[0] in line]
        table = read_table(path, names[1:], categories=names[:1], **pasted(line)[0])
    assert table[names[0]].tolist() == towns


ORDINARY = {
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  area   price\n    50   150.5 \n    80   230\n    65   199\n",
    "aligned, with spaces in the values": "town        area  price\n"
    "New York      50  150.5\nLos Angeles   80  230\nRome          65  199\n",
    "spaces and quotes": 'area price town\n50 150.5\t"New York"\n80 230\t"Rome"\n65 199\t"Los Angeles"\n',
    "names in a comment": "# area price\n50 150.5\n80 230\n65 199\n",
    "comments": "# made by hand, in May, 2026\n# area, price\n"
    "area,price\n50,150.5\n# doubtful, 3, 4\n80,230\n#end\n65,199\n",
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


def test_one_brand_called_total_is_a_sample():
    rows = named(samples())
    rows[7][0] = "Total"
    assert len(read(csv(rows))) == 30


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
        (["5%", "-12.5 %"], [5, -12.5]),
        (["(500)", "20"], [-500, 20]),
        (["1.234,50 €", "3 €"], [1234.5, 3]),
    ],
)
def test_money_and_percentages(values, expected, capsys):
    assert read(column(values), ["x"])["x"].tolist() == expected
    assert "and the others likewise" in capsys.readouterr().out


def test_mixed_units_are_refused():
    assert "'€4' is in another unit" in refusal(column(["$5", "€4", "$6"]), ["x"])


def test_variables_in_rows_are_named_as_such():
    assert "variables are in rows" in refusal("area,50,80,65\nprice,150.5,230,199\n")


def test_capital_t_and_small_t_in_chapter_12():
    random = np.random.RandomState(0)
    path = save(csv(np.c_[random.rand(30, 2), np.arange(30), random.rand(30)], "T,v,t,y"))
    data = datasets.prepare(datasets.Study("y", ["T", "t"]), path)
    assert data.table["t"].tolist() == list(range(30))
    assert data.encoder.new_rows([{"T": 0.5, "t": 9}]).tolist() == [[0.5, 9]]
    assert list(datasets.prepare(datasets.Study("T", "t"), path).table) == ["t", "T"]


def test_messages_fit_chapter_12():
    path, study = save(column(["12 m2", "14 m2"])), datasets.Study("x", categories="id")
    with pytest.raises(ValueError, match="no reading option 'decimals'. Did you mean 'decimal'"):
        datasets.prepare(study, path, decimals=",")
    with pytest.raises(ValueError, match="Keep just the number") as error:
        datasets.prepare(study, path)
    assert "categories" not in str(error.value)


@pytest.mark.parametrize("seed", range(10))
def test_small_whole_numbers_match_by_chance_and_are_kept(seed, capsys):
    """Many rows of 0s and 1s equal the rounded mean, or the sum of their neighbours."""
    values = np.random.RandomState(seed).randint(0, 2 + seed, (300, 2))
    grades = [["Good", "Average", "Poor"][i % 3] for i in range(300)]
    rows = [[*row, grade] for row, grade in zip(named(values), grades, strict=True)]
    assert read(csv(rows, "name,area,price,grade")).to_numpy().tolist() == values.tolist()
    assert read(csv([*named(values), ["Total", *values.sum(axis=0)]])).to_numpy().tolist() == values.tolist()
    assert pasted(refusal(csv([*values, values.sum(axis=0)], "area,price")))[0] == {"skip_rows": [302]}
