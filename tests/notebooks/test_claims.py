"""What the lessons conclude from one seed holds for most of 100 others."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import linregress

import linreg_helpers as lh
from linreg_helpers import datasets

ames = datasets.ames()
AREA, PRICE = ames["living_sqft"].to_numpy(), ames["price_usd"].to_numpy() / 1000
TEN = ames.select_dtypes("number").drop(columns="price_usd").to_numpy(dtype=float)
FOUR = ames[["living_sqft", "basement_sqft", "garage_sqft", "year_built"]].to_numpy(dtype=float)


def held_out(X, y, train, test, metric=lh.rmse, penalty=0):
    return metric(y[test], lh.ridge(X[train], y[train], penalty).predict(X[test]))


def few_houses(seed, n):
    return np.split(np.random.RandomState(seed).permutation(len(PRICE)), [n])


def scaled(X, rows):
    return lh.Standardizer.fit(X[rows]).transform(X)


def memorising_is_worse_on_new_houses(seed):
    (x, y), (x_new, y_new) = datasets.toy_houses(seed=seed), datasets.toy_houses(200, seed=seed + 100)
    memorised = y[np.abs(x_new[:, None] - x).argmin(axis=1)]
    return lh.mae(y_new, memorised) > 1.2 * lh.mae(y_new, lh.least_squares(x, y).predict(x_new))


def a_typo_moves_the_mse_far_more_than_the_mae(seed):
    x, y = datasets.toy_houses(seed=seed)
    y_pred, typo = lh.least_squares(x, y).predict(x), y + 40 * (x == 10)
    return lh.mse(typo, y_pred) > 3 * lh.mse(y, y_pred) and lh.mae(typo, y_pred) < 1.5 * lh.mae(y, y_pred)


def the_line_removes_most_of_the_baselines_error(seed):
    (x, y), (train, _, test) = datasets.toy_houses(seed=seed), lh.random_split(50, (0.7, 0.14, 0.16), seed)
    return held_out(x, y, train, test, lh.mse) < 0.4 * np.mean((y[test] - y[train].mean()) ** 2)


def area_cuts_the_miss_by_about_30_percent(seed):
    rows = lh.random_split(len(PRICE), seed=seed)
    return 0.65 < held_out(AREA, PRICE, *rows) / held_out(0 * AREA, PRICE, *rows) < 0.8


def multicollinearity_spoils_weights_but_not_predictions(seed):
    first, own, noise = np.random.RandomState(seed).randn(3, 30, 40)
    spreads = []
    for r in (0, 0.99):
        X = np.stack([first, r * first + np.sqrt(1 - r**2) * own], axis=-1)
        w = np.array(
            [np.linalg.lstsq(rows, rows.sum(axis=1) + e)[0] for rows, e in zip(X, noise, strict=True)]
        )
        spreads.append([w[:, 0].std(), w.sum(axis=1).std()])
    weights, predictions = np.divide(spreads[1], spreads[0])
    return weights > 4 and predictions < 1.2


def standardising_turns_hundreds_of_steps_into_a_few(seed):
    random = np.random.RandomState(seed)
    y = (X := random.randn(400, 2) * [10, 0.5]) @ [3, -2] + 5 + 0.2 * random.randn(400)
    raw, quick = (lh.gradient_descent(F, y, lh.max_stable_rate(F) / 2, 500).cost for F in (X, scaled(X, ...)))
    return quick[5] < 1.1 * quick[-1] < raw[-1]


def degrees_3_to_6_are_best_and_12_has_huge_weights(seed):
    (x, y), (x_new, y_new) = datasets.noisy_wave(15, seed), datasets.noisy_wave(200, 100)
    models = [lh.least_squares(lh.polynomial_features(x, degree), y) for degree in range(1, 13)]
    errors = [lh.mse(y_new, m.predict(lh.polynomial_features(x_new, len(m.w)))) for m in models]
    return 3 <= np.argmin(errors) + 1 <= 6 and np.abs(models[-1].w).max() > 900


def scaling_before_the_split_is_a_small_leak(seed):
    few, others = few_houses(seed, 60)
    honest, leaky = (held_out(scaled(FOUR, rows), PRICE, few, others, penalty=1) for rows in (few, ...))
    return abs(leaky / honest - 1) < 0.07


def choosing_before_the_split_invents_skill(seed):
    random, (train, test) = np.random.RandomState(seed), lh.random_split(100, (0.7, 0.3), seed)
    X, y = random.randn(100, 2000), random.randn(100)
    chosen = [np.argsort(np.abs(scaled(X, r)[r].T @ (y[r] - y[r].mean())))[-15:] for r in (..., train)]
    leaky, honest = (held_out(X[:, columns], y, train, test, lh.r2) for columns in chosen)
    return leaky > 0 > honest


def a_random_split_hides_that_degree_8_cannot_forecast(seed):
    ppm = datasets.co2()["co2_ppm"].to_numpy()
    return (
        held_out(lh.polynomial_features(np.linspace(-1, 1, 360), 8), ppm, *lh.random_split(360, seed=seed))
        < 2.6
    )


def neighbourhood_helps_only_where_it_is_known(seed):
    place = ames["neighborhood"].to_numpy(dtype=str)
    X = np.column_stack([AREA, place[:, None] == np.unique(place)])
    splits = lh.random_split(len(PRICE), seed=seed), lh.group_split(place, seed=seed)
    known, new = (held_out(AREA, PRICE, *rows) - held_out(X, PRICE, *rows) for rows in splits)
    return known > 12 and new < 4


def four_features_need_little_or_no_penalty(seed):
    few, _ = few_houses(seed, 60)
    X, y = FOUR[few], PRICE[few]
    scores = [
        sum(held_out(scaled(X, a), y, a, b, lh.mse, p) for a, b in lh.k_fold(60)) for p in (0, 0.1, 1, 10)
    ]
    return np.argmin(scores) < 2


def the_bootstrap_is_near_the_true_standard_error(seed):
    (x, y), rows = datasets.toy_houses(seed=seed), np.random.RandomState(seed).randint(50, size=(500, 50))
    x, y = x[rows] - x[rows].mean(axis=1, keepdims=True), y[rows]
    return 0.1 < np.std(np.sum(x * y, axis=1) / np.sum(x * x, axis=1)) < 0.19


def noise_columns_get_a_promising_r2_but_fail_the_f_test(seed):
    random = np.random.RandomState(seed)
    fit = sm.OLS(random.randn(50), sm.add_constant(random.randn(50, 20))).fit()
    return fit.rsquared > 0.2 and fit.f_pvalue > 0.05


def test_few_houses_usually_cannot_show_the_effect_of_land():
    land = ames["lot_sqft"].to_numpy()
    assert (
        sum(linregress(land[few := few_houses(s, 10)[0]], PRICE[few]).pvalue > 0.05 for s in range(100)) > 65
    )


@pytest.mark.parametrize(
    "claim",
    [
        memorising_is_worse_on_new_houses,
        a_typo_moves_the_mse_far_more_than_the_mae,
        the_line_removes_most_of_the_baselines_error,
        area_cuts_the_miss_by_about_30_percent,
        multicollinearity_spoils_weights_but_not_predictions,
        standardising_turns_hundreds_of_steps_into_a_few,
        degrees_3_to_6_are_best_and_12_has_huge_weights,
        scaling_before_the_split_is_a_small_leak,
        choosing_before_the_split_invents_skill,
        a_random_split_hides_that_degree_8_cannot_forecast,
        neighbourhood_helps_only_where_it_is_known,
        four_features_need_little_or_no_penalty,
        the_bootstrap_is_near_the_true_standard_error,
        noise_columns_get_a_promising_r2_but_fail_the_f_test,
    ],
)
def test_it_holds_for_nine_seeds_in_ten(claim):
    assert sum(map(claim, range(100))) >= 90


@pytest.mark.parametrize(("n", "helped", "typical"), [(40, 79, "8%"), (20, 88, "22%")])
def test_chapter_8s_table_of_gains(n, helped, typical):
    penalties, gains = [0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10], []
    for seed in range(100):
        few, others = few_houses(seed, n)
        scores = np.zeros(len(penalties))
        for rest, hidden in lh.k_fold(n, k=n):
            Z = scaled(TEN[few], rest)
            scores += [held_out(Z, PRICE[few], rest, hidden, lh.mse, penalty) for penalty in penalties]
        plain, chosen = (
            held_out(scaled(TEN, few), PRICE, few, others, lh.mse, p) for p in (0, penalties[scores.argmin()])
        )
        gains.append(1 - chosen / plain)
    assert (np.sum(np.array(gains) > 0), f"{np.median(gains):.0%}") == (helped, typical)
