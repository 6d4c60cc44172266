import numpy as np
import pandas as pd
import pytest

import linreg_helpers as lh

FITS = [lh.least_squares, lh.ridge, lh.lasso, lh.gradient_descent, lh.minibatch_descent]
x, y = [1, 2, 3], [2, 3, 5]


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    ("X", "labels", "message"),
    [
        ([1, np.nan, 3], y, "missing value .* row 1"),
        (x, [1, 2, np.inf], "y has infinity in row 2"),
        ([1, "2", 3], y, "holds '2'"),
        ([1, None, 3], y, "holds None"),
        (pd.Series([1, None, 3], dtype="Int64"), y, "missing|NA"),
        (np.ma.array(x, mask=[0, 1, 0]), y, "masked"),
        (np.array(x, dtype="datetime64[ns]"), y, "only numbers"),
        ([1j, 2, 3], y, "only numbers"),
        ([], [], "empty"),
        ([[1, 2], [3]], [1, 2], "differ in length"),
        (x, [1, 2], "3 rows but y has 2"),
        (x, np.ones((3, 2)), "one number per sample"),
        (np.ones((3, 1, 1)), y, "one row per sample"),
    ],
)
def test_bad_data_is_refused(fit, X, labels, message):
    with pytest.raises(ValueError, match=message):
        fit(X, labels)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lh.gradient_descent(x, y, learning_rate=0), "learning_rate"),
        (lambda: lh.gradient_descent(x, y, learning_rate="0.1"), "learning_rate"),
        (lambda: lh.gradient_descent(x, y, steps=2.5), "steps"),
        (lambda: lh.gradient_descent(x, y, steps=10**12), "1,000,000"),
        (lambda: lh.minibatch_descent(x, y, batch_size=0), "batch_size"),
        (lambda: lh.minibatch_descent(x, y, decay=-1), "decay"),
        (lambda: lh.ridge(x, y, penalty=-1), "penalty"),
        (lambda: lh.lasso(x, y, penalty=np.nan), "penalty"),
        (lambda: lh.least_squares(x, y, intercept="no"), "True or False"),
        (lambda: lh.polynomial_features([1e200], 2), "too large"),
        (lambda: lh.random_split(10, (80, 20)), "shares"),
        (lambda: lh.random_split(1), "at least 2 rows"),
        (lambda: lh.group_split(["a", "a"]), "at least 2 groups"),
        (lambda: lh.group_split(["a", np.nan, "b"]), "missing"),
        (lambda: lh.time_split(["1/2/2026", "1/1/2027"]), "numbers or dates"),
        (lambda: lh.time_split(pd.to_datetime(["2026-01-01", None])), "missing"),
        (lambda: lh.k_fold(3, 5), "k must"),
        (lambda: lh.mse(y, [1]), "one prediction per label"),
        (lambda: lh.least_squares(np.eye(3), y).predict(x), "double brackets"),
    ],
)
def test_senseless_settings_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series, pd.DataFrame, lambda v: np.c_[v]])
def test_every_container_gives_the_same_model(form):
    model = lh.least_squares(form(x), form(y))
    assert model.w.shape == (1,) and type(model.b) is float
    assert model.predict(form(x)) == pytest.approx([11 / 6, 20 / 6, 29 / 6])
    assert lh.mse(form(y), model.predict(x)) == pytest.approx(1 / 18)


@pytest.mark.parametrize("fit", FITS)
def test_inputs_are_never_modified(fit):
    X, labels = np.array([[1.0], [2], [3]]), np.array(y, float)
    fit(X, labels)
    assert (X.ravel().tolist(), labels.tolist()) == (x, y)


def test_reordered_columns_are_refused():
    table = pd.DataFrame({"area": x, "age": [5, 1, 2]})
    for use in (lh.least_squares(table, y).predict, lh.Standardizer.fit(table).transform):
        with pytest.raises(ValueError, match="in that order"):
            use(table[["age", "area"]])


def test_rows_in_another_order_are_refused():
    table = pd.DataFrame({"area": [3, 1, 2], "price": y})
    for call in (lh.least_squares, lh.mse):
        with pytest.raises(ValueError, match="different orders"):
            call(table.sort_values("area").area, table.price)
    with pytest.raises(ValueError, match="the fit used"):
        lh.least_squares(table[["area"]], y).predict(table.price)
