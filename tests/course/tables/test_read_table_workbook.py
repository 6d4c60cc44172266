"""Workbooks: typed cells, sheets, formulas and damage."""

import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlwt
from odf import opendocument
from odf.table import TableRow

from linreg_course.tables import peek_table, read_table, workbook
from linreg_helpers import datasets

BOTH = ["area", "price"]
ROWS = [BOTH, [50, 1.234], [80, 2.345]]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save("my.xlsx")
    return "my.xlsx"


def rewrite(path, old, new):
    """Edit the first sheet's XML, for what other programs write and openpyxl does not."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    xml = parts["xl/worksheets/sheet1.xml"].decode().replace("<v></v>", "<v/>").replace(" />", "/>")
    assert old in xml
    parts["xl/worksheets/sheet1.xml"] = xml.replace(old, new).encode()
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_stored_numbers_are_never_in_doubt(decimal):
    assert read_table(save(Data=ROWS), BOTH, decimal=decimal).to_numpy().tolist() == ROWS[1:]


def test_numbers_stored_as_text_follow_the_rules_for_text():
    assert read_table(save(Data=[*ROWS, ["65", " 89,5"]]), BOTH)["price"].tolist() == [1.234, 2.345, 89.5]
    with pytest.raises(ValueError, match="(?s)Row 4.*decimal="):
        read_table(save(Data=[*ROWS, [65, "1,234"]]), BOTH)


def test_offset_table_with_title_notes_and_total():
    rows = [["Houses"], [], *([None, *row] for row in ROWS), [], ["Total", 130, 3.579, "a note"]]
    table = read_table(save(Data=rows), BOTH)
    assert table.to_numpy().tolist() == ROWS[1:]
    assert list(table.index) == list(peek_table("my.xlsx").index[:2]) == [4, 5]


def test_date_cells_and_numbers_as_names_or_labels():
    days = [datetime(2026, 4, 3), datetime(2026, 3, 4, 12, 30)]
    path = save(Data=[["day", 2026, "zone"], [days[0], 5, 1], [days[1], 6, True]])
    table = read_table(path, ["2026"], categories=["zone"], dates=["day"], day_first=True)
    assert table.to_dict("list") == {"2026": [5, 6], "zone": ["1", "TRUE"], "day": days}
    with pytest.raises(ValueError, match="'2026-04-03'.*dates="):
        read_table(path, ["day"])


@pytest.mark.parametrize("value", ["#DIV/0!", "#NAME?", True, "12 m2"])
def test_bad_cells_are_not_taken_for_gaps(value):
    with pytest.raises(ValueError) as error:
        read_table(save(Data=[*ROWS, [65, value]]), BOTH)
    assert f"ROW 4, COLUMN 'PRICE': '{value}'".upper() in str(error.value).upper()


@pytest.mark.parametrize("saved", ["<v/>", "<v>0</v>"])
def test_formulas_that_were_never_calculated(saved):
    path = save(Data=[*ROWS, [65, "=A4*2"]])
    rewrite(path, "<v/>", saved)
    with pytest.raises(ValueError, match=r"Row 4, column 'price': '=A4\*2' is a formula"):
        read_table(path, BOTH)
    assert read_table(path, ["area"])["area"].tolist() == [50, 80, 65]


def test_formulas_give_their_saved_results(capsys):
    path = save(Data=[*ROWS, [65, "=A4*2"], [70, '=""']])
    rewrite(path, "A4*2</f><v/>", "A4*2</f><v>130</v>")
    rewrite(path, '<c r="B5">', '<c r="B5" t="str">')
    assert read_table(path, BOTH)["price"].tolist() == [1.234, 2.345, 130]
    assert "Left out 1 of 4 rows" in capsys.readouterr().out


def test_a_wrong_declared_range_loses_no_rows():
    path = save(Data=ROWS)
    rewrite(path, 'ref="A1:B3"', 'ref="A1:A2"')
    assert read_table(path, BOTH).to_numpy().tolist() == ROWS[1:]


def test_the_columns_choose_the_sheet(capsys):
    path = save(Notes=[["Read me"]], Data=ROWS, Empty=[])
    assert read_table(path, BOTH).to_numpy().tolist() == ROWS[1:]
    assert list(peek_table(path)) == BOTH
    assert "Showing sheet 'Data'" in capsys.readouterr().out
    with pytest.raises(ValueError, match="Sheet 'Data' has: 'area', 'price'"):
        read_table(path, ["rooms"])
    with pytest.raises(ValueError, match="Sheet 'Empty' of 'my.xlsx' is empty"):
        read_table(path, BOTH, sheet="Empty")


def test_two_matching_sheets_need_a_choice():
    path = save(Old=ROWS, New=[BOTH, [1, 2]])
    with pytest.raises(ValueError, match="(?s)'Old', 'New'.*sheet="):
        read_table(path, BOTH)
    assert read_table(path, BOTH, sheet="new").to_numpy().tolist() == [[1, 2]]
    with pytest.raises(ValueError, match="Its sheets are: 'Old', 'New'"):
        read_table(path, BOTH, sheet="Newer")


@pytest.mark.parametrize("name", ["my.xls", "my.ods"])
def test_other_kinds_of_workbook(name):
    rows = [["Houses", None, None], [None] * 3, [*BOTH, "sold"]]
    rows += [[50, 1.234, datetime(2024, 1, 15)], [80, 2.345, "3 Sept 2024"]]
    if name == "my.ods":
        pd.DataFrame(rows).to_excel(name, header=False, index=False)
    else:
        page = (book := xlwt.Workbook()).add_sheet("Data")
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                page.write(i, j, value, xlwt.easyxf(num_format_str="yyyy-mm-dd" if j == 2 else "general"))
        book.save(name)
    table = read_table(name, BOTH, dates=["sold"])
    assert table[BOTH].to_numpy().tolist() == ROWS[1:] and list(table.index) == [4, 5]
    assert table["sold"].astype(str).tolist() == ["2024-01-15", "2024-09-03"]


@pytest.mark.parametrize("place", ["XFD1048576", "AU1048576"])
def test_a_stray_cell_is_refused_before_the_sheet_is_loaded(place, monkeypatch):
    book = openpyxl.load_workbook(save(Data=ROWS))
    book.active[place] = "stray"
    book.save("my.xlsx")
    monkeypatch.delattr(workbook, "CalamineWorkbook")
    with pytest.raises(ValueError, match="row 1,048,576.*stray cell far from the table"):
        read_table("my.xlsx", BOTH)


def test_a_far_cell_that_is_only_formatted_does_no_harm():
    book = openpyxl.load_workbook(save(Data=ROWS))
    book.active["XFD1048576"].number_format = "0.0"
    book.save("my.xlsx")
    assert read_table("my.xlsx", BOTH).to_numpy().tolist() == ROWS[1:]


GROUPED = [["town", *BOTH], ["A", 1, 9], [None, 2, 4], [None, 4, 1], ["B", 8, 7], [None, 3, 2], [None, 9, 6]]


def grouped_xlsx():
    book = openpyxl.load_workbook(save(Data=GROUPED))
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("A5:A6")
    book.active.row_dimensions[3].hidden = book.active.row_dimensions[5].hidden = True
    book.save("my.xlsx")
    return "my.xlsx"


def grouped_xls():
    book = xlwt.Workbook()
    page = book.add_sheet("Data")
    for i, row in enumerate(GROUPED):
        for j, value in enumerate(row):
            if value is not None:
                page.write_merge(i, i + {"A": 2, "B": 1}.get(value, 0), j, j, value)
    page.row(2).hidden = page.row(4).hidden = True
    book.save("my.xls")
    return "my.xls"


def grouped_ods():
    pd.DataFrame(GROUPED).to_excel("my.ods", header=False, index=False)
    book = opendocument.load("my.ods")
    rows = book.getElementsByType(TableRow)
    rows[1].firstChild.setAttribute("numberrowsspanned", 3)
    rows[4].firstChild.setAttribute("numberrowsspanned", 2)
    rows[2].setAttribute("visibility", "collapse")
    rows[4].setAttribute("visibility", "filter")
    book.save("my.ods")
    return "my.ods"


@pytest.mark.parametrize("make", [grouped_xlsx, grouped_xls, grouped_ods])
def test_a_label_fills_its_merged_range_and_hidden_rows_are_counted(make, capsys):
    table = read_table(make(), BOTH, categories=["town"])
    assert table["town"].tolist() == ["A", "A", "A", "B", "B"]
    notices = capsys.readouterr().out
    assert "Left out 1 of 6 rows" in notices
    assert "Used 2 of the sheet's hidden or filtered rows: rows 3, 5" in notices


def test_a_percentage_means_the_same_in_a_workbook_and_in_its_csv():
    rates = [i / 100 for i in range(1, 21)]
    book = openpyxl.load_workbook(save(Data=[["rate", "y"], *([rate, 300 - 2000 * rate] for rate in rates)]))
    for cell in book.active["A"]:
        cell.number_format = "0%"
    book.save("my.xlsx")
    model = datasets.prepare(datasets.Study("y", ["rate"]), "my.xlsx").model
    Path("new.csv").write_text("rate\n5.0%\n")
    assert model.predict("new.csv").table["prediction"].tolist() == pytest.approx([200])


def test_damaged_workbooks():
    Path("old.xls").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))
    with pytest.raises(ValueError, match="save it as .xlsx or CSV"):
        read_table("old.xls", BOTH)
    Path("cut.xlsx").write_bytes(Path(save(Data=ROWS)).read_bytes()[:1000])
    rewrite("my.xlsx", "</sheetData>", "")
    for path in ("cut.xlsx", "my.xlsx"):
        with pytest.raises(ValueError, match="damaged"):
            read_table(path, BOTH)


def test_the_limit_applies_to_the_unpacked_size():
    archive = zipfile.ZipFile(save(Data=ROWS), "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/media/large.bin", "w") as part:
        for _ in range(101):
            part.write(bytes(1_000_000))
    with pytest.raises(ValueError, match="Unpacked.*limit of 100 MB"):
        read_table("my.xlsx", BOTH)
