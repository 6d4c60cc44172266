"""Chapter 12's weights and their intervals, against statsmodels and by simulation."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.signal import lfilter
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh
from linreg_course.study.digits import shown, shown_with_a_digit
from linreg_course.study.encoder import Encoder
from linreg_course.study.order import in_natural_order
from linreg_course.study.weights import Weights
from linreg_helpers import datasets
from linreg_helpers.datasets import Study


def printed_numbers(report, start):
    line = next(line for line in str(report).splitlines() if line.startswith(start)).removeprefix(start)
    return [float(text.replace(",", "")) for text in re.findall(r"[+-]?\d[\d,]*\.?\d*", line)]


def weights_of(table, *arguments, **choices):
    """Without a file, for speed."""
    encoder = Encoder.fit(Study(*arguments, **choices), table)
    model = lh.least_squares(encoder.matrix(table), encoder.study.labels(table))
    return Weights(encoder, model, table, "")


def drifting(random, memory, *shape):
    return lfilter([1], [1, -memory], random.randn(*shape[:-1], shape[-1] + 100))[..., 100:]


def test_declared_columns_agree_with_a_statsmodels_formula(prepare):
    cars = datasets.cars()
    data = prepare(
        cars, "mpg", ["horsepower", "weight_lb"], "origin",
        logs=["MPG", "weight_lb"], squares="horsepower", interactions=[("origin", "weight_lb")],
    )  # fmt: skip
    hp, lb = (
        int(data.train[name].quantile(0.5, interpolation="lower")) for name in ("horsepower", "weight_lb")
    )
    formula = f"np.log(mpg) ~ horsepower + I((horsepower - {hp})**2) + np.log(weight_lb / {lb}) * C(origin)"
    theirs = smf.ols(formula, cars).fit(cov_type="HC3", use_t=True)
    for start, name, step in [
        (f"horsepower: 1 more, at {hp}", "horsepower", 1),
        ("weight_lb: 10% more", f"np.log(weight_lb / {lb})", np.log(1.1)),
        ("origin: Japan, not America", "C(origin)[T.Japan]", 1),
    ]:
        wanted = 100 * np.expm1(step * np.array([theirs.params[name], *theirs.conf_int().loc[name]]))
        assert printed_numbers(data.weights, start) == pytest.approx(wanted, abs=np.ptp(wanted) / 30)
    new = cars.head(3).assign(horsepower=70)  # its square follows
    assert data.model.predict(new).table["prediction"].tolist() == pytest.approx(
        np.exp(theirs.predict(new)).tolist()
    )


def test_the_whole_table_is_statsmodels(prepare):
    data = prepare(datasets.cars(), "mpg", ["horsepower", "weight_lb"], "origin")
    theirs = sm.OLS(data.y, sm.add_constant(data.X, prepend=False)).fit(cov_type="HC3", use_t=True)
    wanted = np.column_stack([theirs.params, theirs.bse, theirs.conf_int(), theirs.pvalues])
    assert data.weights.table.to_numpy() == pytest.approx(wanted, rel=1e-8)
    assert list(data.weights.table) == ["weight", "standard_error", "low", "high", "p_value"]
    assert list(data.weights.table.index) == [*data.encoder.names, "bias"]


def test_clustered_errors_are_those_of_refitting_without_each_group():
    random, group = np.random.RandomState(0), np.arange(60) % 7
    table = pd.DataFrame({"g": group.astype(str), "x": 5 + random.randn(60), "y": random.randn(60)})
    refits = np.array([np.polyfit(table["x"][group != g], table["y"][group != g], 1) for g in range(7)])
    wanted = np.sqrt(6 / 7 * np.sum((refits - np.polyfit(table["x"], table["y"], 1)) ** 2, axis=0))
    found = weights_of(table, "y", "x", split="group", split_by="g").table["standard_error"]
    assert found.to_numpy() == pytest.approx(wanted)


def test_a_penalised_model_shows_the_weights_that_predict_and_no_intervals(prepare):
    cars, names = datasets.cars(), ["horsepower", "weight_lb"]
    data = prepare(cars, "mpg", names, penalty=0.3)
    scaler = StandardScaler().fit(cars[names])
    theirs = Ridge(alpha=0.3 * len(cars)).fit(scaler.transform(cars[names]), cars["mpg"])
    weights = data.weights.table["weight"]
    assert weights[names].to_numpy() == pytest.approx(theirs.coef_ / scaler.scale_)
    by_hand = cars[names] @ weights[names] + weights["bias"]
    assert data.model.predict(cars).table["prediction"].tolist() == pytest.approx(by_hand.tolist())
    assert data.weights.table.drop(columns="weight").isna().all(axis=None)
    assert "no intervals" in repr(data.weights)


def test_weights_that_cannot_be_checked_have_no_interval():
    a, c, noise = np.random.RandomState(0).randn(3, 60)
    table = pd.DataFrame(
        {"a": a, "twin": a + 1, "c": c, "flat": 1.0, "kind": ["x"] * 59 + ["y"], "y": c + noise}
    )
    weights = weights_of(table, "y", ["a", "twin", "c", "flat"], "kind")
    assert weights.table.dropna().index.tolist() == ["c"]
    assert "cannot be checked" in repr(weights)


@pytest.mark.parametrize(
    ("n", "memory", "fewest_given"),
    [(60, 0, 0.9), (200, 0.5, 0.9), (400, 0.8, 0.9), (60, 0.7, 0), (200, 0.8, 0), (200, 1, 0)],
)
def test_intervals_in_time_hold_or_are_withheld(n, memory, fewest_given):
    random, p_values = np.random.RandomState(0), []
    for _ in range(200):
        x, y = drifting(random, memory, 2, n)
        table = pd.DataFrame({"t": np.arange(n) * 1.0, "x": x, "y": y}).sample(frac=1, random_state=0)
        p_values.append(weights_of(table, "y", ["x", "t"], split="time", split_by="t").table["p_value"]["x"])
    assert np.isfinite(p_values).mean() >= fewest_given
    assert np.mean(np.array(p_values) < 0.05) <= 0.1


@pytest.mark.parametrize("count", [4, 30])
@pytest.mark.parametrize(
    "choices",
    [
        {"split": "group", "split_by": "shop"},
        {"split": "time", "split_by": "t", "series": "shop"},
        {"split": "time", "split_by": "t", "series": "shop", "categories": "shop"},
    ],
)
def test_a_useless_feature_of_a_panel_is_rarely_clear(count, choices):
    random, p_values = np.random.RandomState(0), []
    shop, t = np.divmod(np.arange(count * 12), 12)
    for _ in range(150):
        x, y = drifting(random, 0.95, 2, count, 12).reshape(2, -1)
        table = pd.DataFrame({"shop": shop.astype(str), "t": t * 1.0, "x": x, "y": y})
        p_values.append(weights_of(table, "y", "x", **choices).table["p_value"]["x"])
    assert np.isfinite(p_values).all() and np.mean(np.array(p_values) < 0.05) <= 0.09


def test_a_category_keeps_one_reference(prepare):
    """The commonest value of the training rows is not that of all the rows."""
    kind = ["a"] * 18 + ["b"] * 22
    table = pd.DataFrame({"t": 2000 + np.arange(40), "kind": kind, "y": np.random.RandomState(0).rand(40)})
    data = prepare(table, "y", categories="kind", split="time", split_by="t")
    assert data.encoder.names == data.weights.table.index[:-1].tolist() == ["(kind is b, not a)"]


@pytest.mark.parametrize(
    "values",
    [
        ["Jan", "FEB.", "April", "Sept", "december"],
        ["Mon", "Tuesday", "Fri", "Sun"],
        ["-3", "-1", "2", "2,5", "10"],
        ["Q2", "Q10", "r1"],
        ["2月", "10月"],
        ["apple", "Mango", "May"],
    ],
)
def test_natural_order(values):
    assert in_natural_order(reversed(values)) == values


@pytest.mark.parametrize(
    ("value", "within", "text"),
    [
        (2178070.4, 51234, "2,178,000"),
        (-1206.45, 11000, "-1,000"),
        (0.370866, 6, "0.4"),
        (1.23456e-7, 2e-9, "0.0000001235"),
        (-0.01, 5, "0.0"),
    ],
)
def test_digits(value, within, text):
    assert shown(value, within) == text


def test_the_end_of_an_interval_is_not_rounded_to_zero():
    assert [shown_with_a_digit(end, 115, "+") for end in (-231.4, 0.42)] == ["-230", "+0.4"]
