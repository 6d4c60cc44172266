import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Lasso, Ridge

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
    assert solver(X, y, 0).w == pytest.approx(lh.least_squares(X, y).w)
    assert solver(X, y, 1e12).b == pytest.approx(y.mean())


def test_an_unfinished_lasso_is_an_error(monkeypatch):
    monkeypatch.setattr(penalties, "MOST_SWEEPS", 1)
    with pytest.raises(ValueError, match="could not reach"):
        lh.lasso(*correlated(3, 30, 25, 1e-2), 1e-4)
