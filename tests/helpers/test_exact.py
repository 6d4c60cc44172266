from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

import linreg_helpers as lh
from linreg_helpers import datasets


def solve_in_fractions(matrix, target):
    """Some solution of a consistent system, by Gauss-Jordan elimination."""
    rows = np.column_stack([matrix, target])
    answer, pivots = np.full(matrix.shape[1], Fraction(0)), []
    for j in range(matrix.shape[1]):
        top = len(pivots)
        i = next((i for i in range(top, len(rows)) if rows[i, j]), None)
        if i is not None:
            rows[[top, i]] = rows[[i, top]]
            pivot_row = rows[top] / rows[top, j]
            rows -= np.outer(rows[:, j], pivot_row)
            rows[top] = pivot_row
            pivots.append(j)
    answer[pivots] = rows[: len(pivots), -1]
    return answer, len(pivots)


def shortest_fit_in_fractions(X, y):
    X, y = (np.vectorize(Fraction, otypes=[object])(values) for values in (X, y))
    x_mean, y_mean = X.sum(axis=0) / len(y), y.sum() / len(y)
    gram = (X - x_mean).T @ (X - x_mean)
    mix, rank = solve_in_fractions(gram @ gram, (X - x_mean).T @ y)
    w = gram @ mix
    return w.astype(float), float(y_mean - x_mean @ w), rank


@given(seed=st.integers(0, 10**6), n=st.integers(1, 9), d=st.integers(1, 4), copies=st.integers(0, 3))
def test_matches_exact_fractions_in_any_units_with_or_without_dependent_columns(seed, n, d, copies):
    random = np.random.RandomState(seed)
    X = random.randint(-9, 10, (n, d)).astype(float)
    X = np.column_stack([X, X @ random.randint(-1, 2, (d, copies)) + random.randint(0, 50, copies)])
    X = X * 2.0 ** random.randint(-30, 30, d + copies)
    y = random.randint(-9, 10, n).astype(float)
    w, b, rank = shortest_fit_in_fractions(X, y)

    model = lh.least_squares(X, y)
    size = np.abs(X).max(axis=0)
    assert model.w * size == pytest.approx(w * size, rel=1e-7, abs=1e-7)
    assert model.predict(X) == pytest.approx(X @ w + b, abs=1e-8)
    assert model.unique == (rank == d + copies)


def test_a_large_offset_costs_nothing():
    assert lh.least_squares(1.7e9 + np.arange(4), [5, 7, 9, 11]).w == pytest.approx([2], rel=1e-12)


def test_a_small_column_beside_a_large_one_keeps_its_weight():
    X = np.column_stack([np.array([1, 2, 3, 4]) * 1e6, [0.03, 0.05, 0.02, 0.04]])
    assert lh.least_squares(X, X @ [1e-6, 100]).w == pytest.approx([1e-6, 100], rel=1e-10)


@pytest.mark.parametrize("repeats", [1, 5000])
def test_celsius_and_kelvin_share_the_weight_and_say_so(repeats):
    c = np.tile([19.1, 19.2, 19.3, 19.4], repeats)
    y = 2 * c + 1 + np.tile([0.1, -0.1, -0.1, 0.1], repeats)
    model = lh.least_squares(np.column_stack([c, c + 273.15]), y)
    assert model.w == pytest.approx([1, 1], rel=1e-9)
    assert "not unique" in repr(model)


def test_celsius_and_kelvin_share_the_weight_after_standardising_too():
    c = np.array([19.1, 19.2, 19.3, 19.4])
    X, y = np.column_stack([c, c + 273.15]), 2 * c + 1 + np.array([0.1, -0.1, -0.1, 0.1])
    scaler = lh.Standardizer.fit(X)
    model = scaler.to_raw_units(lh.least_squares(scaler.transform(X), y))
    assert model.w == pytest.approx([1, 1], rel=1e-9)
    assert not model.unique


@pytest.mark.parametrize(
    "rescale",
    [
        lambda C: C - C[0],
        lambda C: (C - C.min(0)) / np.ptp(C, 0),
        lambda C: (C - C[40:].mean(0)) / C[40:].std(0),
    ],
)
def test_no_rescaling_hides_that_two_columns_are_one(rescale):
    c, noise = np.random.RandomState(0).randn(2, 200)
    c = np.round(36.8 + 0.4 * c, 1)
    Z, y = rescale(np.column_stack([c, c + 273.15])), 2 * c + noise
    model = lh.least_squares(Z, y)
    assert model.w == pytest.approx([np.polyfit(Z[:, 0], y, 1)[0] / 2] * 2) and not model.unique


def test_near_copies_are_called_unreliable():
    area = datasets.ames().living_sqft.to_numpy(np.float32)
    assert "unreliable" in repr(lh.least_squares(np.column_stack([area, area * 0.0929]), area**0.5))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units(unit):
    model = lh.least_squares(np.array([1, 2, 3]) * unit, [2, 3, 5])
    assert (model.w[0] * unit, model.b) == pytest.approx((3 / 2, 1 / 3))


@pytest.mark.parametrize("column", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [0] * 3])
def test_a_constant_column_gets_weight_zero(column):
    model = lh.least_squares(np.column_stack([[1, 2, 3], column]), [2, 3, 5])
    assert (*model.w, model.b) == pytest.approx((3 / 2, 0, 1 / 3))


def test_through_the_origin():
    model = lh.least_squares([1, 2, 3], [2, 3, 5], intercept=False)
    assert (model.w[0], model.b) == pytest.approx((23 / 14, 0))


def test_more_features_than_rows_gives_the_pseudo_inverse_solution():
    random = np.random.RandomState(0)
    X, y = random.randn(20, 200), random.randn(20)
    assert lh.least_squares(X, y, intercept=False).w == pytest.approx(np.linalg.pinv(X) @ y, abs=1e-10)


def test_agrees_with_scikit_learn_on_ames():
    ames = datasets.ames()
    X = np.column_stack([lh.polynomial_features(ames.living_sqft, 2), ames.year_built])
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = LinearRegression().fit(Z, ames.price_usd).predict(Z)
    assert lh.least_squares(X, ames.price_usd).predict(X) == pytest.approx(expected, rel=1e-9)


def test_a_model_prints_as_its_equation():
    assert repr(lh.least_squares([1, 2, 3], [-1, -4, -7])) == "ŷ = -3·x + 2"
    assert repr(lh.Model(np.array([1.0, -2.0]), -0.5, ("area", "age"))) == "ŷ = 1·area - 2·age - 0.5"
