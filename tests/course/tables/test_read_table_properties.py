"""Whatever is written comes back exactly, or is refused: it never comes back as something else."""

import contextlib
import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_course.tables import peek_table, read_table
from linreg_course.tables.text import _count_fields

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "my.csv"


def save(path, rows, separator=";", ending="\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))


@quick
@given(
    # Two rows at most, so that none can be taken for the total of the others.
    rows=st.lists(
        st.tuples(st.floats(allow_nan=False, allow_infinity=False), st.text(',;\t|" ab\r\n', max_size=6)),
        min_size=1,
        max_size=2,
    ),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from([[], [["A title"]], [["a", "b", "c", "d"], []]]),
)
def test_floats_survive_any_layout(path, rows, separator, decimal, encoding, above):
    body = [[note, repr(x).replace(".", decimal)] for x, note in rows]
    save(path, [*above, ["note", "x"], *body], separator, "\r\n", encoding)
    table = read_table(path, ["x"], decimal=decimal, encoding=encoding)
    assert table["x"].tolist() == [x for x, _ in rows]
    assert table.index[-1] == len(above) + 1 + len(rows)


@quick
@given(
    numbers=st.lists(st.integers(-(10**8), 10**8), min_size=1, max_size=2),
    places=st.integers(0, 4),
    marks=st.sampled_from([(",", "."), (".", ","), (" ", ","), ("", ","), ("", "."), ("'", ".")]),
)
def test_the_decimal_mark_is_right_or_asked_for(path, numbers, places, marks):
    values = [number / 10**places for number in numbers]
    local = str.maketrans({",": marks[0], ".": marks[1]})
    save(path, [["id", "x"], *(["a", f"{value:,.{places}f}".translate(local)] for value in values)])
    try:
        table = read_table(path, ["x"])
    except ValueError as error:
        assert "decimal=" in str(error)
        table = read_table(path, ["x"], decimal=marks[1])
    assert table["x"].tolist() == values


@quick
@given(
    days=st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), min_size=1, max_size=4),
    form=st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%Y-%m-%d", "%d %b %Y"]),
)
def test_the_date_order_is_right_or_asked_for(path, days, form):
    save(path, [["id", "x"], *(["a", day.strftime(form)] for day in days)])
    try:
        table = read_table(path, [], dates=["x"], last_year=2060)
    except ValueError as error:
        assert "day_first=" in str(error)
        table = read_table(path, [], dates=["x"], day_first=form.startswith("%d"), last_year=2060)
    assert table["x"].dt.date.tolist() == days


PIECES = [*',,,;\t\n\n\r" .-x01é\0', "Total", "Average", "NA", "1e308", "2026-01-02", "3/4/26", " 1:05"]


@quick
@given(
    header=st.sampled_from(["", "x,y\n", "x;y;z\n"]),
    body=st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    options=st.sampled_from([{}, {"categories": ["y"]}, {"dates": ["y"]}, {"categories": ["x", "y"]}]),
)
def test_any_text_gives_a_full_table_or_a_message_of_ours(path, header, body, options):
    path.write_bytes((header + body).encode())
    for attempt in (lambda: read_table(path, ["x", "y"], **options), lambda: peek_table(path)):
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                assert attempt().notna().all(axis=None)
        except ValueError as error:
            assert "my.csv" in str(error) or str(error).startswith(
                ("Row ", "Are these samples", "A second table")
            )


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text('a,,""\r\n\n ', max_size=14))
def test_the_quick_count_of_fields_agrees_with_pythons_parser(text):
    text += "\n"
    expected = [len(row) for row in csv.reader(io.StringIO(text, ""), skipinitialspace=True)]
    assert [max(count, 1) for count in _count_fields(text.encode(), ",")] == [
        max(count, 1) for count in expected
    ]
