"""Chapter 12 on files other than its example."""

import re

import numpy as np
import pandas as pd
import pytest
from chapters import code_cells, lesson_cells, printed, read, run
from matplotlib import font_manager
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell

import linreg_helpers as lh
from linreg_course import scenes
from linreg_course.chapters.ch12_your_own_data import figures as table_plots
from linreg_course.drawing.still.backdrop import draw_scene, scene_figure
from linreg_course.drawing.still.fonts import house_fonts
from linreg_course.drawing.still.style import in_house_style
from linreg_helpers import datasets, explore, plots


def shop_table(n=120):
    random = np.random.RandomState(0)
    table = pd.DataFrame(random.uniform(1, 9, (n, 20)).round(2), columns=[f"f{j}" for j in range(20)])
    table["面积 <b>$a$"] = table["f0"]
    table["shop"] = random.choice(list("ABCDEFGH"), n)
    table["day"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(random.permutation(n), "D")
    table["sales"] = 3 * table["f0"] + 7
    return table


@pytest.mark.parametrize(
    ("file", "choices"),
    [
        ("one.csv", 'numbers=["面积 <b>$a$"], split="group", split_by="SHOP"'),
        (
            "all.xlsx",
            'numbers=[f"f{j}" for j in range(20)], categories="shop", dates="day", split="time", split_by="day"',
        ),
    ],
)
def test_the_chapter_runs_with_only_its_two_cells_changed(file, choices, tmp_path):
    (shop_table().to_csv if file.endswith("csv") else shop_table().to_excel)(tmp_path / file)
    before = (tmp_path / file).read_bytes()
    notebook = read(12)
    for cell in code_cells(notebook):
        cell.source = cell.source.replace("datasets.example_file()", repr(file))
        if "datasets.Study(" in cell.source:
            cell.source = f'study = datasets.Study(target="sales", {choices})'

    text = printed(*run(notebook, tmp_path).cells)
    assert re.search(r"(面积 <b>\$a\$|f0): 1 more +\+3.0", text) and "outside the training range" in text
    assert "Ames" not in text and not re.search(r"\de\+\d", text.partition("held-out rows")[2])
    assert datasets.load_model(*tmp_path.glob("results/*.json")).source == f"120 rows of {file}"
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert "<b>$a$" not in "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert (tmp_path / file).read_bytes() == before


@pytest.mark.parametrize(("file", "words"), [("shpo.csv", "There is no file"), ("shop.csv", "no column")])
def test_no_result_of_an_earlier_file_is_shown(file, words, tmp_path):
    """After a whole run on the example, name another file and run on, past every error."""
    shop_table().to_csv(tmp_path / "shop.csv")
    notebook = read(12)
    again = [
        new_code_cell(cell.source.replace("datasets.example_file()", repr(file)))
        for cell in lesson_cells(notebook)
    ]
    notebook.cells += again
    run(notebook, tmp_path, allow_errors=True)

    results = [output for cell in again[3:] for output in cell.outputs]
    assert len(results) == len(again[3:])
    assert all(output.output_type == "error" and words in output.evalue for output in results)


def test_a_prepared_file_is_read_again_when_anything_changes(tmp_path, capsys):
    file, study = tmp_path / "shop.csv", datasets.Study("sales", "f0")
    shop_table().assign(f0=lambda table: table.f0.mask(table.index == 3)).to_csv(file)
    first = datasets.prepare(study, file)
    assert "Left out 1 of 120 rows" in repr(first) and capsys.readouterr().out == ""
    assert first.y_test == pytest.approx(3 * first.X_test[:, 0] + 7)

    shop_table().to_csv(file)
    assert len(datasets.prepare(study, file).table) == 120
    assert datasets.prepare(datasets.Study("sales", ["f0", "f1"]), file).X_train.shape == (84, 2)
    with pytest.raises(ValueError, match="has no sheets"):
        datasets.prepare(study, file, sheet="Sales")


@pytest.mark.parametrize(
    ("choices", "table", "words"),
    [
        ({"numbers": ["f0", " SALES"]}, shop_table(), "both the target and a feature"),
        ({"numbers": "f0", "categories": "F0"}, shop_table(), "listed twice"),
        ({}, shop_table(), "at least one feature"),
        ({"numbers": "f0", "split": "time"}, shop_table(), "needs split_by"),
        ({"numbers": "f0", "split_by": "day"}, shop_table(), "needs None"),
        (
            {"numbers": "f0", "split": "group", "split_by": "shop"},
            shop_table().assign(shop="A"),
            "'shop' has fewer",
        ),
        ({"numbers": "f0", "penalty": -1}, shop_table(), "penalty is 0, or a positive"),
        ({"numbers": "f0"}, shop_table().assign(sales=np.arange(120) % 2), "0 or 1.*logistic regression"),
        ({"numbers": "f0"}, shop_table(5), "only 5 usable rows"),
        ({"numbers": [f"f{j}" for j in range(20)]}, shop_table(20), "too few for 20 weights"),
        ({"numbers": "f0"}, shop_table().assign(sales=0.1), "nothing to predict"),
        (
            {"categories": "shop"},
            shop_table(200).assign(shop=np.arange(200).astype(str)),
            "140 different values",
        ),
    ],
)
def test_plain_explanations(prepare, choices, table, words):
    with pytest.raises(ValueError, match=words):
        prepare(table.drop(columns="day"), "sales", **choices)


def test_a_count_is_told_of_poisson_regression(prepare):
    counts = np.random.RandomState(0).poisson(3, 120)
    assert "Poisson regression" in repr(prepare(shop_table().assign(sales=counts), "sales", "f0"))
    assert "Poisson" not in repr(prepare(shop_table(), "sales", "f0"))


def test_a_change_in_place_spoils_no_later_cell():
    study = datasets.Study("Price ($)", "Year built")

    def results():
        data = datasets.prepare(study, datasets.example_file())
        return [
            data.X_train.sum(),
            data.table.sum().sum(),
            data.weights.table.sum().sum(),
            data.model.model.b,
        ]

    before = results()
    data = datasets.prepare(study, datasets.example_file())
    data.X_train -= 1000
    data.table["Price ($)"] /= 1000
    data.weights.table.iloc[0] = 0
    assert data.X_train.max() < 1100 and results() == before


def test_the_equation_has_enough_digits_to_be_used(prepare):
    data = prepare(pd.DataFrame({"t": 1.7e9 + np.arange(19), "y": np.arange(19) / 3}), "y", "t")
    text = data.encoder.equation(lh.least_squares(data.X_train, data.y_train))
    b, w = map(float, re.findall(r"-?\d+\.\d+", text))
    assert w * data.X_train[:, 0] + b == pytest.approx(data.y_train, abs=1e-4)


def test_one_far_point_does_not_flatten_the_residuals():
    x, e = np.random.RandomState(0).randn(2, 300)
    x[0], e[1] = 9999, -500
    ax = Figure().subplots()
    table_plots._draw_residuals(ax, x, e, table_plots._inside_fences(x))
    dots, crosses = ax.lines
    assert max(np.abs([*ax.get_xlim(), *ax.get_ylim()])) < 5
    assert (len(dots.get_xdata()), len(crosses.get_xdata())) == (298, 2)


def test_residuals_are_drawn_against_the_time_and_each_feature(prepare):
    data = prepare(shop_table(), "sales", "f1", "shop", split="time", split_by="day", logs="f1")
    features, residuals = data.comparison.feature_residuals()
    assert "against day, log(f1), shop." in repr(plots.residuals_by_feature(features, residuals))
    assert np.sqrt(np.mean(residuals**2)) == pytest.approx(data.comparison.table["rmse"]["with your changes"])


def test_chinese_needs_no_font_on_the_machine_and_a_name_that_no_font_can_draw_gets_a_stand_in(monkeypatch):
    families = house_fonts()
    own = [font for font in font_manager.fontManager.ttflist if font.name in families]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    x, y = datasets.toy_houses()
    for name, drawn in [("房间面积（平方米）", "房间面积（平方米）"), ("방", "feature")]:
        scene = scenes.training(x, y, x, y, name, "prix $é$")
        fit = in_house_style(scene_figure)(scene)[1][1]
        assert (fit.get_xlabel(), fit.get_ylabel()) == (drawn, "prix $é$")
        draw_scene(scene)  # a missing letter would give a warning, which is an error here


def test_large_tables_are_drawn_as_a_sample():
    table = shop_table(20_000)
    X = table[["f0", "f1"]]
    explorer = explore.training(X, table.sales, X, table.sales)
    assert "sample" in explorer.stage.scene.panels[1].title and len(explorer.canvas.view) < 20_000
    assert len(plots.overview(table, ["f0"], "sales").png) < 100_000
