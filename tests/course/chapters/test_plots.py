"""Still figures keep their subject in view when a learner changes the numbers."""

import numpy as np
import pytest
from scene_cases import HOUSES

import linreg_helpers as lh
from linreg_course.drawing.still import picture
from linreg_helpers import datasets, plots


@pytest.fixture
def axes_of(monkeypatch):
    figures, drawn = [], picture.drawn
    monkeypatch.setattr(picture, "drawn", lambda figure: figures.append(figure) or drawn(figure))
    return lambda _picture: [ax for ax in figures[-1].axes if ax.name != "3d"]


def in_view(ax, line):
    places = (line.get_transform() - ax.transAxes).transform(line.get_xydata())
    return np.all(np.abs(places - 0.5) <= 0.501)


def dots(axes):
    return [(ax, line) for ax in axes for line in ax.lines if line.get_linestyle() == "None"]


@pytest.mark.parametrize("data", ["ten times the price", "square feet and dollars", "falling, and unsorted"])
@pytest.mark.parametrize("name", ["cost_landscape", "eigen_directions", "four_rates", "houses", "slopes"])
def test_houses_on_another_scale(axes_of, name, data):
    marks = dots(axes_of(getattr(plots, name)(*HOUSES[data])))
    assert marks and all(in_view(*mark) for mark in marks)


@pytest.mark.parametrize("data", HOUSES)
def test_the_four_rates_are_what_their_titles_say(axes_of, data):
    x, y = HOUSES[data]
    rates = [float(ax.get_title("left").split(":")[1]) for ax in axes_of(plots.four_rates(x, y))[:4]]
    slow, right, zigzag, divergent = (
        1 - np.array(rates) * np.linalg.eigvalsh([[np.mean(x * x), x.mean()], [x.mean(), 1]])[1]
    )
    assert slow > 0.95 and 0 < right < 0.7 and -1 < zigzag < -0.5 and divergent < -1


def test_a_line_far_from_the_houses_is_still_drawn(axes_of):
    (ax,) = axes_of(plots.residual_gaps(*HOUSES["toy"], w=20, b=-50))
    assert ax.get_ylim()[0] < -50 and ax.get_ylim()[1] > 150


def test_no_penalty_shrinks_nothing(axes_of):
    (ax,) = axes_of(shown := plots.shrinkage(penalty=0))
    assert "coincide" in shown.description and ax.get_xlim()[1] >= 3
    assert all(np.allclose(*line.get_data()) for line in ax.lines[1:])


@pytest.mark.parametrize("rows", [8, 12, 40, 1000])
def test_validation_curves_show_their_lowest_points_and_no_penalty(axes_of, rows):
    ames = datasets.ames().select_dtypes("number").sample(frac=1, random_state=0)
    X, y = ames.drop(columns="price_usd").to_numpy(float), ames["price_usd"].to_numpy() / 1000
    Z, penalties = lh.Standardizer.fit(X[:rows]).transform(X), np.geomspace(0.01, 100, 9)

    def score(solver, penalty):
        return lh.mse(y[rows:], solver(Z[:rows], y[:rows], penalty).predict(Z[rows:]))

    errors = {solver.__name__: [score(solver, p) for p in penalties] for solver in (lh.ridge, lh.lasso)}
    (ax,) = axes = axes_of(plots.validation_curves(penalties, errors, score(lh.ridge, 0)))
    assert all(in_view(*mark) for mark in [(ax, ax.lines[0]), *dots(axes)])


@pytest.mark.parametrize("end", [1e300, 1.7e308, np.inf, np.nan])
def test_a_diverging_loss_leaves_the_chart(axes_of, end):
    runs = {"Correct": np.geomspace(900, 0.04, 200), "Fast": [*np.geomspace(900, 1e290, 199), end]}
    axes = axes_of(shown := plots.loss_curves(runs))
    assert "Fast leaves the chart" in shown.description and in_view(axes[0], axes[0].lines[1])


def test_a_diverging_parameter_history_can_be_drawn():
    x, y = HOUSES["toy"]
    assert plots.parameter_history(x, y, lh.gradient_descent(x, y, 4, 2000)).png


def test_a_description_follows_the_data():
    said = plots.error_by_degree(np.arange(1, 4), [1, 5, 9], np.array([4, 2, 3])).description
    assert said == (
        "Training MSE goes from 1 to 9, and is lowest at degree 1. "
        "Validation MSE goes from 4 to 3, and is lowest at degree 2."
    )
    assert "falls by 2" in plots.slope_and_intercept(-2, 5).description
    assert "exactly one round" in plots.folds(lh.k_fold(12, 3)).description
    assert "exactly one round" not in plots.folds([([0], [1]), ([0, 1], [2])]).description
    assert "arch" not in plots.anscombe(datasets.anscombe().assign(y2=np.arange(11))).description
    upside_down = datasets.penguins().assign(bill_depth_mm=lambda table: -table["bill_depth_mm"])
    assert "slope is +0.09" in plots.penguins(upside_down).description


def test_curves_are_drawn_from_left_to_right_and_described_by_their_numbers(axes_of):
    (ax,) = axes_of(shown := plots.curves([2, 0, 1], {"a": [3, 1, 7]}, axes=("x", "y")))
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [1, 7], [2, 3]]
    assert shown.description.endswith("a: from 1 to 3. Its highest value is 7, at 1.")
    with pytest.raises(ValueError, match="x has 3 numbers, and 'a' has 2"):
        plots.curves([0, 1, 2], {"a": [1, 2]}, axes=("x", "y"))


def test_a_histogram_shades_exactly_its_tails(axes_of):
    values = np.random.RandomState(0).randn(2000)
    (ax,) = axes_of(plots.histograms({"luck": values}, "slope", mark=("ours", -1.7), mirror=True))
    every, shaded = ([bar.get_height() for bar in bars] for bars in ax.containers)
    assert sum(every) == 2000 and sum(shaded) == np.sum(np.abs(values) >= 1.7)
    assert all(part in (0, whole) for part, whole in zip(shaded, every, strict=True))


@pytest.mark.parametrize(
    ("index", "words"),
    [(np.s_[1, 2], "hold 5."), (np.s_[:, 0], "hold 0, 3."), (np.s_[5:], "Nothing is picked")],
)
def test_the_primer_draws_what_the_brackets_pick(index, words):
    assert words in plots.pick_from(np.arange(6).reshape(2, 3))[index].description
