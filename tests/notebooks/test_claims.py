"""What the lessons conclude from one seed holds for most of 100 others."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize
from scipy.stats import linregress
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.neighbors import KNeighborsRegressor

import linreg_helpers as lh
from linreg_course.catalogue import BY_NAME
from linreg_helpers import datasets, plots

ames = datasets.ames()
AREA, PRICE = ames["living_sqft"].to_numpy(), ames["price_usd"].to_numpy() / 1000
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


def the_best_pupils_get_worse_and_the_worst_get_better(seed):
    skill, luck, other_luck = np.random.RandomState(seed).randn(3, 1000) * [[8], [6], [6]]
    order, change = np.argsort(skill + luck), other_luck - luck
    return change[order[-100:]].mean() < -4 and change[order[:100]].mean() > 4


def more_points_close_the_gap_but_leave_the_bias(seed):
    (x, y), (x_new, y_new) = datasets.noisy_wave(240, seed), datasets.noisy_wave(200, 100)
    few = np.random.RandomState(seed).permutation(240)[:15]
    line, free, free_on_few = (
        lh.mse(y_new, np.polyval(np.polyfit(x[rows], y[rows], degree), x_new))
        for degree, rows in [(1, ...), (9, ...), (9, few)]
    )
    return free < 0.13 < 0.3 < line and free_on_few > 1.5 * free


def some_neighbours_beat_one_and_very_many(seed):
    (x, y), (x_new, y_new) = datasets.noisy_wave(60, seed), datasets.noisy_wave(200, 100)
    one, some, many = (
        lh.mse(y_new, KNeighborsRegressor(k).fit(x[:, None], y).predict(x_new[:, None])) for k in (1, 7, 40)
    )
    return some < min(one, many)


def outliers_tilt_least_squares_far_more_than_huber(seed):
    x, y = datasets.toy_houses(seed=seed)
    typos = y + 40 * np.isin(np.arange(50), [49, 47, 44])
    huber = optimize.least_squares(lambda p: p[0] * x + p[1] - typos, [0, 0], loss="huber", f_scale=3).x[0]
    clean, tilted = np.polyfit(x, y, 1)[0], np.polyfit(x, typos, 1)[0]
    return abs(huber - clean) < abs(tilted - clean) / 3


def only_the_true_skill_removes_the_schools_confounding(seed):
    skill, chance, luck, last_luck = np.random.RandomState(seed).randn(4, 1000) * [[10], [1], [4], [4]]
    hours = 8 - 0.2 * skill + chance
    marks = 50 + 2 * hours + skill + luck
    alone, rough, exact = (
        lh.least_squares(np.column_stack([hours, *controls]), marks).w[0]
        for controls in ([], [skill + last_luck], [skill])
    )
    return alone < -1.7 and abs(rough) < 0.7 and abs(exact - 2) < 0.3


def cross_validation_prefers_a_collider(seed):
    hours, luck, other_luck = np.random.RandomState(seed).randn(3, 500) * [[2], [4], [2]]
    marks = 2 * hours + luck
    X, rows = np.column_stack([hours, marks + 3 * hours + other_luck]), lh.random_split(500, seed=seed)
    return held_out(X, marks, *rows) < held_out(hours, marks, *rows) and lh.least_squares(X, marks).w[0] < 0


def accuracy_prefers_missing_a_rare_class(seed):
    ill = np.arange(5000) % 100 == 0
    reading = (np.random.RandomState(seed).randn(5000) + 2 * ill)[:, None]
    p = LogisticRegression(C=np.inf).fit(reading, ill).predict_proba(reading)[:, 1]
    usual, low = p >= 0.5, p >= 0.02
    return (
        usual[ill].mean() < 0.3
        and low[ill].mean() > 0.5
        and np.mean(low == ill) < 0.97 < np.mean(usual == ill)
    )


def test_the_trainings_effect_survives_without_the_five_best_earners():
    men = datasets.job_training().query("group != 'survey'").sort_values("earnings_1978")[:-5]
    assert lh.uncertainty(men["group"] == "trained", men["earnings_1978"]).intervals()[0, 0] > 0


def test_a_straight_line_sorts_the_penguins_as_well():
    birds = datasets.penguins().query("species != 'Gentoo'")
    x, y = birds["bill_length_mm"], birds["species"] == "Chinstrap"
    assert np.mean((lh.least_squares(x, y).predict(x) >= 0.5) == y) >= 0.95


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
        the_best_pupils_get_worse_and_the_worst_get_better,
        more_points_close_the_gap_but_leave_the_bias,
        some_neighbours_beat_one_and_very_many,
        outliers_tilt_least_squares_far_more_than_huber,
        only_the_true_skill_removes_the_schools_confounding,
        cross_validation_prefers_a_collider,
        accuracy_prefers_missing_a_rare_class,
    ],
)
def test_it_holds_for_nine_seeds_in_ten(claim):
    assert sum(map(claim, range(100))) >= 90


@pytest.mark.parametrize(
    ("repeats", "worst_left_out", "plain", "with_ridge"),
    [(True, 0, 12.9, 2.5), (True, 10, 5.5, 2.1), (False, 0, 8.8, 2.5)],
)
def test_chapter_8s_table_of_trials(repeats, worst_left_out, plain, with_ridge):
    meats = datasets.meats() if repeats else datasets.meats().drop_duplicates()
    X, fat = meats.drop(columns="fat_percent").to_numpy(), meats["fat_percent"].to_numpy()
    scores = []
    for seed in range(100):
        train, test = np.split(np.random.RandomState(seed).permutation(len(fat)), [110])
        Z = scaled(X, train)
        ridge = RidgeCV(110 * np.geomspace(1e-9, 1, 10), gcv_mode="svd").fit(Z[train], fat[train])
        models = [lh.least_squares(Z[train], fat[train]), ridge]
        misses = np.array([model.predict(Z[test]) - fat[test] for model in models])
        kept = np.argsort(-np.abs(misses[0]))[worst_left_out:]
        scores.append(np.sqrt(np.mean(misses[:, kept] ** 2, axis=1)))
    assert np.median(scores, axis=0).round(1).tolist() == [plain, with_ridge]
    assert all(without > penalised for without, penalised in scores)


def test_a_tenth_of_the_readings_is_a_close_rival_to_ridge():
    meats, scores = datasets.meats(), []
    X, fat = meats.drop(columns="fat_percent").to_numpy(), meats["fat_percent"].to_numpy()
    for seed in range(100):
        train, test = np.split(np.random.RandomState(seed).permutation(len(fat)), [110])
        Z = scaled(X, train)
        ridge = RidgeCV(110 * np.geomspace(1e-9, 1, 10), gcv_mode="svd").fit(Z[train], fat[train])
        scores.append([held_out(Z[:, ::10], fat, train, test), lh.rmse(fat[test], ridge.predict(Z[test]))])
    assert np.median(scores, axis=0).round(1).tolist() == [2.9, 2.5]
    assert sum(fewer > penalised for fewer, penalised in scores) == 87


def test_a_square_turns_the_cars_interaction_round_but_not_the_houses():
    def with_and_without_a_square(x, group, y):
        columns = [x, group, x * group]
        return [lh.least_squares(np.column_stack(some), y).w[2] for some in (columns, [*columns, x**2])]

    pounds, origin, mpg = datasets.arrays("cars", "weight_lb", "origin", "mpg")
    without, with_square = with_and_without_a_square(pounds / 1000, origin == "America", mpg)
    assert with_square < 0 < without
    assert min(with_and_without_a_square(AREA, ames["year_built"] >= 1980, 1000 * PRICE)) > 50


def test_cements_weight_is_positive_for_any_half_of_the_recipes():
    concrete = datasets.concrete()
    X, y = concrete.drop(columns=["mix", "strength_mpa"]).to_numpy(), concrete["strength_mpa"].to_numpy()
    halves = [lh.group_split(concrete["mix"], (0.5, 0.5), seed)[0] for seed in range(100)]
    assert min(lh.least_squares(X[rows], y[rows]).w[0] for rows in halves) > 0.05


def test_centring_before_squaring_rounds_the_cars_valley():
    (horsepower,) = datasets.arrays("cars", "horsepower")
    r = np.corrcoef(horsepower, (horsepower - horsepower.mean()) ** 2)[0, 1]
    assert round((1 + r) / (1 - r)) == 5


def test_folds_of_60_houses_usually_promise_too_much():
    too_low = 0
    for seed in range(200):
        few, others = few_houses(seed, 60)
        pooled = np.mean([held_out(FOUR[few], PRICE[few], *fold, lh.mse) for fold in lh.k_fold(60)])
        too_low += pooled < held_out(FOUR, PRICE, few, others, lh.mse)
    assert 135 < too_low < 165


def test_most_sets_of_40_houses_do_show_the_fireplaces():
    fireplaces = ames["fireplaces"].to_numpy()
    draws = [few_houses(seed, 40)[0] for seed in range(300)]
    assert round(linregress(fireplaces, PRICE).slope, 1) == 58.5
    assert 0.87 < np.mean([linregress(fireplaces[few], PRICE[few]).pvalue < 0.05 for few in draws]) < 0.95


def test_overfitting_survives_uncorrelated_columns_and_the_huge_weights_do_not():
    (x, y), (x_new, y_new) = datasets.noisy_wave(15, 4), datasets.noisy_wave(200, 100)
    Q, R = np.linalg.qr(np.vander(x, 13, increasing=True))
    w = Q.T @ y
    assert np.abs(w).max() < 3
    assert lh.mse(y_new, np.vander(x_new, 13, increasing=True) @ np.linalg.solve(R, w)) == pytest.approx(
        317.146
    )


def test_the_huber_line_is_the_learners_own_and_cannot_resist_a_far_point():
    x, y = datasets.toy_houses()
    y[[-1, -3, -6]] += 40
    w, b = BY_NAME["huber_line"].reference(x, y, 3, 0.05, 3000)
    assert f"δ = 3: w = {w:.2f}, b = {b:.2f}" in plots.resistant_line(x, y, 3).description
    assert "δ = 0.001: w = 2.55, b = 4.26" in plots.resistant_line(x, y, 0.001).description  # the lowest MAE
    x, y = datasets.toy_houses()
    far = plots.resistant_line(np.append(x, 300), np.append(y, 0), 3).description
    assert abs(float(re.findall(r"w = (\S+),", far)[1])) < 0.1
