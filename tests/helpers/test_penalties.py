from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Lasso, LassoLars, Ridge
from test_exact import solve_in_fractions

import linreg_helpers as lh
from linreg_helpers import datasets, penalties


def correlated(seed, n, d, difference):
    random = np.random.RandomState(seed)
    X = random.randn(n, 1) + difference * random.randn(n, d) + random.randn(d)
    return X, X @ random.randn(d) + random.randn(n) + 10


def slopes(model, X, y):
    e = model.predict(X) - y
    return X.T @ e / len(y), e.mean()


problems = st.builds(
    correlated,
    st.integers(0, 10**6),
    st.integers(2, 40),
    st.integers(1, 25),
    st.sampled_from([1, 1e-2, 1e-4, 1e-7, 0]),
)
penalty_sizes = st.sampled_from([1e-5, 1e-3, 0.1, 3])


@given(problems, penalty_sizes)
def test_ridge_gradient_vanishes(problem, penalty):
    model = lh.ridge(*problem, penalty)
    dw, db = slopes(model, *problem)
    assert np.append(dw + penalty * model.w, db) == pytest.approx(0, abs=1e-9)


@given(problems, penalty_sizes)
def test_lasso_meets_its_optimality_conditions(problem, penalty):
    model = lh.lasso(*problem, penalty)
    dw, db = slopes(model, *problem)
    used = model.w != 0
    assert np.append(dw[used] + penalty * np.sign(model.w[used]), db) == pytest.approx(0, abs=1e-7)
    assert np.all(np.abs(dw[~used]) <= penalty + 1e-7)


def in_any_units(seed, n, d, copies):
    """Whole numbers, some columns exact mixes of others, and then each column times a power of two."""
    random = np.random.RandomState(seed)
    X = random.randint(-9, 10, (n, d)).astype(float)
    X = np.column_stack([X, X @ random.randint(-1, 2, (d, copies))])
    return X * 2.0 ** random.randint(-27, 28, d + copies), random.randint(-9, 10, n).astype(float)


def centred_fractions(*arrays):
    exact = [np.vectorize(Fraction, otypes=[object])(values) for values in arrays]
    return [values - values.sum(axis=0) / len(values) for values in exact]


awkward = st.builds(
    in_any_units, st.integers(0, 10**6), st.integers(2, 9), st.integers(1, 4), st.integers(0, 3)
)


@given(awkward, penalty_sizes)
def test_ridge_matches_exact_fractions_in_any_units(problem, penalty):
    X, y = centred_fractions(*problem)
    w, _ = solve_in_fractions(
        X.T @ X + len(y) * Fraction(penalty) * np.eye(X.shape[1], dtype=object), X.T @ y
    )
    size = np.abs(problem[0]).max(axis=0)
    assert lh.ridge(*problem, penalty).w * size == pytest.approx(w.astype(float) * size, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("size", [1, 1e4, 1e8, 1e12])
def test_ridge_shares_equally_between_identical_columns(size):
    x, noise = np.random.RandomState(0).randn(2, 50)
    slope = np.polyfit(x * size, y := 3 * x + noise, 1)[0]
    shrunk = slope * np.var(x * size) / (2 * np.var(x * size) + 0.1)
    assert lh.ridge(np.c_[x, x] * size, y, 0.1).w == pytest.approx([shrunk, shrunk], rel=1e-9, abs=0)


def test_ridge_with_many_more_features_than_rows():
    random = np.random.RandomState(0)
    X, y = random.randn(50, 2000), random.randn(50)
    assert lh.ridge(X, y, 0.1).w == pytest.approx(Ridge(alpha=5).fit(X, y).coef_, abs=1e-12)


@given(awkward, penalty_sizes)
def test_lasso_meets_its_conditions_in_any_units(problem, penalty):
    X, y = centred_fractions(*problem)
    w = lh.lasso(*problem, penalty).w
    slope = (X.T @ (X @ np.vectorize(Fraction, otypes=[object])(w) - y) / len(y)).astype(float)
    miss = np.where(w == 0, np.abs(slope) - penalty, np.abs(slope + penalty * np.sign(w)))
    assert np.all(miss <= 1e-6 * problem[0].std(axis=0) * problem[1].std())


@pytest.mark.parametrize("degree", [2, 3])
def test_lasso_on_raw_powers_of_ames_areas(degree):
    ames = datasets.ames()
    powers, price = lh.polynomial_features(ames.living_sqft, degree), ames.price_usd.to_numpy()
    model = lh.lasso(powers, price, 0.1)
    X, y = centred_fractions(powers, price.astype(float))
    exact, _ = solve_in_fractions(
        X.T @ X, X.T @ y - len(y) * Fraction(0.1) * np.sign(model.w).astype(int).astype(object)
    )
    assert model.w == pytest.approx(exact.astype(float), rel=1e-8, abs=0)


def test_lasso_says_when_its_weights_are_not_unique():
    x, other, noise = np.random.RandomState(0).randn(3, 40)
    assert not lh.lasso(np.c_[x, x, other], 3 * x + noise).unique
    assert lh.lasso(np.c_[x, 2 * x, other], 3 * x + noise).unique, "the larger copy is cheaper, and takes all"


def test_both_agree_with_scikit_learn():
    X, y = correlated(0, 50, 6, 1)
    for ours, theirs in [(lh.ridge, Ridge(alpha=50 * 0.3)), (lh.lasso, Lasso(alpha=0.3, tol=1e-13))]:
        model, reference = ours(X, y, 0.3), theirs.fit(X, y)
        assert np.append(model.w, model.b) == pytest.approx(np.append(reference.coef_, reference.intercept_))
        assert np.array_equal(model.w == 0, reference.coef_ == 0)


def test_lasso_on_raw_ames_columns():
    ames = datasets.ames()
    X, y = ames.select_dtypes("number").drop(columns="price_usd").to_numpy(float), ames.price_usd.to_numpy()
    model = lh.lasso(X, y, 1000)
    used = model.w != 0
    assert slopes(model, X, y)[0][used] == pytest.approx(-1000 * np.sign(model.w[used]), rel=1e-6)


@pytest.mark.parametrize("solver", [lh.ridge, lh.lasso])
def test_no_penalty_is_least_squares_and_a_huge_one_leaves_the_mean(solver):
    X, y = correlated(1, 20, 3, 1)
    assert solver(X, y, 0).w == pytest.approx(np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0])
    assert solver(X, y, 1e12).b == pytest.approx(y.mean())


def test_an_unfinished_lasso_is_an_error(monkeypatch):
    monkeypatch.setattr(penalties, "MOST_ROUNDS", 1)
    with pytest.raises(ValueError, match="could not reach"):
        lh.lasso(*correlated(3, 30, 25, 1e-2), 1e-4)


def with_a_stand_in(seed, size):
    """One row has the same huge number in both columns, and the truth is (3, −3)."""
    random = np.random.RandomState(seed)
    X = random.randn(50, 2)
    X[7] = size
    return X, X @ [3, -3] + 0.01 * random.randn(50)


@pytest.mark.parametrize("size", [9999, 999999, 999999999, 99999999999])
@pytest.mark.parametrize("seed", range(5))
def test_lasso_with_a_huge_row_matches_exact_fractions(seed, size):
    X, y = with_a_stand_in(seed, size)
    model = lh.lasso(X, y, 0.01)
    X, y = centred_fractions(X, y)
    exact, _ = solve_in_fractions(X.T @ X, X.T @ y - len(y) * Fraction(0.01) * np.array([1, -1], object))
    assert model.w == pytest.approx(exact.astype(float), rel=1e-4)


@pytest.mark.parametrize("solver", [lh.ridge, lh.lasso])
def test_a_penalty_that_is_too_small_to_hold_the_weights_gets_a_caution(solver):
    assert "unreliable" in repr(solver(*with_a_stand_in(0, 999999999), 0.01))
    assert not solver(*with_a_stand_in(0, 9), 0.01).caution


def test_ridge_needs_no_caution_for_copies_that_its_penalty_holds():
    x, noise = np.random.RandomState(0).randn(2, 40)
    assert not lh.ridge(np.c_[x, x], x + noise).caution


@pytest.mark.parametrize("penalty", [0.003, 0.1])
def test_lasso_with_many_more_features_than_rows(penalty):
    random = np.random.RandomState(0)
    X = random.randn(40, 600)
    y = X[:, :8].sum(axis=1) + random.randn(40)
    assert lh.lasso(X, y, penalty).w == pytest.approx(LassoLars(penalty).fit(X, y).coef_, abs=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_lasso_with_a_huge_row_that_includes_the_label(seed):
    random = np.random.RandomState(seed)
    X = random.randn(50, 3)
    y = X @ [3, -2, 2] + random.randn(50)
    X[7] = y[7] = 999999999
    w = lh.lasso(X, y, 0.01).w
    X, y = centred_fractions(X, y)
    exact, _ = solve_in_fractions(X.T @ X, X.T @ y - len(y) * Fraction(0.01) * np.array([1, -1, 1], object))
    assert w == pytest.approx(exact.astype(float), abs=1e-4)


@pytest.mark.parametrize("solver", [lh.ridge, lh.lasso])
def test_any_kind_of_number_is_a_penalty(solver):
    x = np.arange(100)
    assert solver(x, x, np.int8(2)).w == solver(x, x, Fraction(2)).w == solver(x, x, 2.0).w


def test_lasso_gives_no_weight_to_rounding():
    assert lh.lasso([0.3, 0.1 + 0.2, 0.3], [1, 4, 9], 1e-20).w == 0


def test_ridge_says_when_its_penalty_overflows():
    x = np.arange(10)
    assert lh.ridge(x, x, 1e307).b == 4.5
    with pytest.raises(ValueError, match="penalty of 1e.308 is too large"):
        lh.ridge(x, x, 1e308)


@pytest.mark.parametrize(("n", "d", "difference"), [(600, 150, 10), (150, 150, 10), (80, 300, 0.3)])
def test_lasso_when_many_weights_enter_and_leave(n, d, difference):
    X, y = correlated(0, n, d, difference)
    model = lh.lasso(X, y, 0.01)
    dw, _ = slopes(model, X, y)
    used = model.w != 0
    assert used.sum() > 50
    assert dw[used] == pytest.approx(-0.01 * np.sign(model.w[used]), abs=1e-9)
    assert np.all(np.abs(dw[~used]) <= 0.01)
    assert not model.caution


@pytest.mark.parametrize("n", [10, 200])
def test_lasso_leaves_its_arguments_alone(n):
    X, y = correlated(0, n, 4, 1)
    X.flags.writeable = y.flags.writeable = False
    assert lh.lasso(X, y).w.any()
