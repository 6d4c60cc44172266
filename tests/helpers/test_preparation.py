"""Scaling, features, splits and metrics."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh

seeds = st.integers(0, 10**6)


@given(seeds)
def test_standardizer_matches_scikit_learn_and_converts_back(seed):
    random = np.random.RandomState(seed)
    train, test = random.randn(2, 12, 3) * [100, 1, 0.01] + 5
    y = random.randn(12)
    scaler = lh.Standardizer.fit(train)
    assert scaler.transform(test) == pytest.approx(StandardScaler().fit(train).transform(test))
    model = lh.ridge(scaler.transform(train), y, 0.5)
    assert scaler.to_raw_units(model).predict(test) == pytest.approx(model.predict(scaler.transform(test)))


@pytest.mark.parametrize("column", [[0.1] * 3, [0.1] * 1001, [0.1, 0.3 - 0.2, 0.1]])
def test_a_constant_column_gets_scale_one(column):
    assert lh.Standardizer.fit(column).transform([0.2])[0, 0] == pytest.approx(0.1)


@pytest.mark.parametrize("values", [[1e-200, 3e-200], [1e200, 3e200], [1.7e9, 1.7e9 + 1]])
def test_small_but_real_spreads_are_kept(values):
    assert lh.Standardizer.fit(values).transform(values).ravel() == pytest.approx([-1, 1])


@given(seeds)
def test_metrics_match_scikit_learn(seed):
    y, y_pred = np.random.RandomState(seed).randn(2, 9)
    ours = [score(y, y_pred) for score in (lh.mse, lh.rmse, lh.mae, lh.r2)]
    names = ("mean_squared_error", "root_mean_squared_error", "mean_absolute_error", "r2_score")
    assert ours == pytest.approx([getattr(metrics, name)(y, y_pred) for name in names])


def test_r2_of_a_constant_target_is_nan():
    assert np.isnan(lh.r2([0.1] * 3, [0.1, 0.2, 0.1]))


def test_integers_do_not_overflow():
    big = np.array([100_000, 2_000_000], dtype=np.int32)
    assert lh.polynomial_features(big, 2)[:, 1].tolist() == [1e10, 4e12]
    assert lh.mse(big, -big) == (4e10 + 16e12) / 2
    assert lh.mae(np.uint8([200]), np.uint8([100])) == 100


def test_one_hot_leaves_out_the_reference_and_refuses_strangers():
    assert lh.one_hot(["b", "a", "c"], ["a", "b", "c"]).tolist() == [[1, 0], [0, 0], [0, 1]]
    with pytest.raises(ValueError, match="'d' is not one of"):
        lh.one_hot(["d"], ["a", "b"])


@given(seeds, st.integers(3, 80))
def test_every_split_uses_each_row_once_and_keeps_its_promise(seed, n):
    keys = np.random.RandomState(seed).permutation(np.arange(n) % max(3, n // 4))
    shares = (0.7, 0.15, 0.15)
    by_time, by_group = lh.time_split(keys, shares), lh.group_split(keys.astype(str), shares, seed)
    for parts in (lh.random_split(n, shares, seed), by_time, by_group, [b for _, b in lh.k_fold(n, 3, seed)]):
        assert sorted(np.concatenate(parts)) == list(range(n)) and min(map(len, parts)) > 0
    assert keys[by_time[0]].max() < keys[by_time[1]].min() <= keys[by_time[1]].max() < keys[by_time[2]].min()
    assert sum(len(set(keys[part])) for part in by_group) == len(set(keys))
    assert all(sorted([*train, *held]) == list(range(n)) for train, held in lh.k_fold(n, 3, seed))


def test_shares_and_dates():
    assert [len(part) for part in lh.random_split(100, (0.7, 0.15, 0.15))] == [70, 15, 15]
    days = pd.Series(pd.to_datetime(["2026-03-01", "2025-01-01", "2026-01-01"]))
    assert [part.tolist() for part in lh.time_split(days, (0.6, 0.4))] == [[1, 2], [0]]


@given(seeds)
def test_one_large_group_goes_to_training(seed):
    groups = np.repeat(["a", "b", "c"], [68, 245, 79])
    assert len(lh.group_split(groups, (0.7, 0.15, 0.15), seed)[0]) == 245


@pytest.mark.parametrize("categories", ["ab", iter("ab"), {"a": 1, "b": 2}])
def test_one_hot_takes_any_iterable_of_categories(categories):
    assert lh.one_hot(["b", "a"], categories).tolist() == [[1], [0]]


@pytest.mark.parametrize(("values", "categories"), [([["a"], ["b"]], ["a", "b"]), ("a", ["a"]), (["a"], 3)])
def test_one_hot_explains_another_shape(values, categories):
    with pytest.raises(ValueError, match="single column"):
        lh.one_hot(values, categories)
